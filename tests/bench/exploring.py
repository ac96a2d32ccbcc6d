"""Measures `zetac explore` beside Spin, on machines whose states can be counted by arithmetic."""

import math
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from measuring import successful_run, watched_run

RUNS = 3
BYTES_A_STATE = 48
SPEEDUP = 1.7  # of -j 2 over -j 1


@dataclass(frozen=True)
class Model:
    name: str
    states: int
    ratio: float  # the most time with -j 2, as a share of Spin's

    def path(self, suffix: str) -> str:
        return str(Path(__file__).resolve().with_name(self.name + suffix))


MODELS = [
    Model("Locks", 9**7, 0.5),
    Model("Scheduler", 2**12 + 12 * 3**11, 0.5),
    Model("Shuffle", math.factorial(10), 1),
]


def verifier(model: Model, folder: str) -> list[str]:
    """Compiles Spin's breadth-first search, and gives its command, with a large enough table."""
    for command in (["spin", "-a", model.path(".pml")],
                    ["gcc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-DBFS", "-o", "pan", "pan.c"]):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return [f"{folder}/pan", "-w23", "-n"]


def wall_seconds(command: list[str], *expected: str) -> float:
    start = time.perf_counter()
    output, _ = successful_run(command)
    if not all(text in output for text in expected):
        sys.exit(f"{' '.join(command)} should say: {', '.join(expected)}\n{output}")
    return time.perf_counter() - start


def measure(model: Model, build: Path) -> bool:
    def explore(jobs: int) -> list[str]:
        return [str(build / "zetac"), "explore", "-j", str(jobs), model.path(".mch")]

    with tempfile.TemporaryDirectory() as folder:
        pan = verifier(model, folder)
        rounds = [(wall_seconds(pan, f" {model.states} states, stored", "errors: 0"),
                   *(wall_seconds(explore(jobs), f"\n{model.states} states") for jobs in (1, 2)))
                  for _ in range(RUNS)]
    spin, one, two = (min(times[column] for times in rounds) for column in range(3))
    size = watched_run(explore(2)) * 1e6 / model.states
    has_cores = len(os.sched_getaffinity(0)) > 1
    met = size <= BYTES_A_STATE and (
        not has_cores or (two <= model.ratio * spin and one >= SPEEDUP * two))
    print(f"zetac explore, on the {model.states} states of {model.name}.mch")
    print(f"  Spin  {spin:.2f} s")
    print(f"  -j 1  {one:.2f} s, {one / spin:.2f} of Spin's")
    print(f"  -j 2  {two:.2f} s, {two / spin:.2f} of Spin's (target {model.ratio}), "
          f"{one / two:.2f} times as fast as -j 1 (target {SPEEDUP})")
    print(f"  {size:.0f} bytes a state (target {BYTES_A_STATE})")
    print(f"  {'met' if met else 'MISSED'}{'' if has_cores else ' (no time counts on one core)'}")
    return met
