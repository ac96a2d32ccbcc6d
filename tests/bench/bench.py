#!/usr/bin/env python3
"""Measures the time and peak memory of whole commands, start-up included, against their targets.

Usage: bench.py BUILD, from the project's root. The exit status is 1 if a target is missed.
"""

import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import batches
import exploring
import generating
import proofs
import runs
import searching
import specifications
from measuring import successful_run, timed_run, watched_run

TIMED_RUNS = 11
WATCHED_RUNS = 5
GROWTH_RUNS = 3
GROWTH_MEGABYTES = [1, 5, 20]

TRIVIAL = r"\begin{theorem}{Trivial} \vdash? \forall n : \nat @ n + 1 > 0 \end{theorem}"

# How much more a byte of the largest file may cost than a byte of the smallest.
GROWTH_TARGET = 2

# How many times faster than the first run a rerun must be, with nothing changed.
RERUN_TARGET = 5
RERUN_EXAMPLE = "examples/puzzles.tex"
RERUN_SUMMARIES = "3 goals: 3 refuted.", "3 goals: 3 refuted; 3 replayed."

# How many times faster the kernel alone must replay proofs than they were found. The last is easy
# goals, which take little search and cite laws that are replayed too: its figure is only a guard.
REPLAY_TARGETS: dict[proofs.Search, float] = {
    proofs.library: 5,
    proofs.till: 5,
    proofs.seats: 1.5,
}

ORACLE_COUNTS = [30_000, 300_000]

# Runs in a second of processor time. The aim is 100,000; the lower figures only guard what is
# reached.
ORACLE_TARGETS: dict[runs.Writer, int] = {
    runs.as_csv: 100_000,
    runs.as_json_lines: 75_000,
    runs.as_csv_of_failures: 60_000,
    runs.as_log: 100_000,
}
ORACLE_GROWTH_TARGET = 1.1  # of memory, from the fewest runs to the most


@dataclass(frozen=True)
class Benchmark:
    arguments: str
    summary: str  # the last line that it must print
    seconds: float
    megabytes: float
    runs: int = TIMED_RUNS


BENCHMARKS = [
    Benchmark("prove examples/partitions.tex", "4 goals: 2 proved, 2 refuted.", 0.3, 100),
]


def measure(benchmark: Benchmark, build: Path) -> bool:
    command = [str(build / "zetac"), *benchmark.arguments.split()]
    timings = [timed_run(command, benchmark.summary) for _ in range(benchmark.runs)]
    wall, processor = (statistics.median(times) for times in zip(*timings))
    megabytes = max(watched_run(command) for _ in range(min(benchmark.runs, WATCHED_RUNS)))
    met = wall < benchmark.seconds and megabytes < benchmark.megabytes
    print(f"zetac {benchmark.arguments}")
    print(f"  time    {wall:.3f} s (target {benchmark.seconds} s), {processor:.3f} s of processor")
    print(f"  memory  {megabytes:.1f} MB (target {benchmark.megabytes} MB)")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def measure_start(build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "trivial.tex"
        path.write_text(TRIVIAL, encoding="utf-8")
        return measure(Benchmark(f"prove {path}", "1 goal: 1 proved.", 0.02, 100), build)


def run_twice(build: Path) -> list[tuple[float, float]]:
    """Wall and processor seconds of a run into a new folder, and of the same again."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build / "zetac"), "prove", RERUN_EXAMPLE, "--out", folder]
        return [timed_run(command, summary) for summary in RERUN_SUMMARIES]


def measure_rerun(build: Path) -> bool:
    timings = [run_twice(build) for _ in range(TIMED_RUNS)]
    least = [[min(times) for times in zip(*turn)] for turn in zip(*timings)]
    met: bool = all(first >= RERUN_TARGET * again for first, again in zip(*least))
    print(f"zetac prove {RERUN_EXAMPLE} --out DIR")
    for clock, first, again in zip(["wall", "processor"], *least):
        ratio = f"{first / again:.0f} times faster (target {RERUN_TARGET})"
        print(f"  {clock:9}  {first:.3f} s, and again {again:.3f} s: {ratio}")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def search_and_replay(search: proofs.Search, build: Path) -> tuple[float, float]:
    """Processor seconds of each. The search must prove every goal."""
    seconds = []

    def run(command: list[str]) -> None:
        seconds.append(successful_run(command)[1])

    with tempfile.TemporaryDirectory() as folder:
        search(run, build, Path(folder))
        run([str(build / "zetac-audit"), "--kernel-only", "-j1", folder])
    return seconds[0], seconds[1]


def measure_replay(search: proofs.Search, target: float, build: Path) -> bool:
    timings = [search_and_replay(search, build) for _ in range(GROWTH_RUNS)]
    found, replayed = (min(times) for times in zip(*timings))
    met: bool = found >= target * replayed
    print(f"zetac-audit, on the proofs of {search.__name__}")
    print(f"  search {found:.3f} s of processor, replay {replayed:.3f} s:",
          f"{found / replayed:.1f} times faster (target {target})")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def check_cost(build: Path, path: Path) -> tuple[float, float]:
    """Processor seconds and peak megabytes."""
    command = [str(build / "zetac"), "check", str(path)]
    return min(timed_run(command, ".")[1] for _ in range(GROWTH_RUNS)), watched_run(command)


def measure_growth(shape: specifications.Shape, build: Path) -> bool:
    print(f"zetac check, on {shape.__name__}")
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "generated.tex"
        for size in GROWTH_MEGABYTES:
            path.write_text(specifications.text(shape, size * 10**6), encoding="utf-8")
            seconds, megabytes = check_cost(build, path)
            print(f"  {size:3} MB  {seconds:.2f} s of processor, {megabytes:.0f} MB")
            rates.append((seconds / size, megabytes / size))
    slower, larger = (last / first for first, last in zip(rates[0], rates[-1]))
    met = max(slower, larger) < GROWTH_TARGET
    print(f"  a byte costs {slower:.2f} times the time and {larger:.2f} times the memory")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def measure_oracle(write: runs.Writer, target: int, build: Path) -> bool:
    print(f"zetac oracle, on runs {write.__name__}")
    rates, peaks = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "runs"
        subject = (["examples/Turnstile.mch", "--trace"] if write is runs.as_log
                   else ["examples/bank.tex", "--op", "SafeTransfer", "--runs"])
        command = [str(build / "zetac"), "oracle", *subject, str(path)]
        for count in ORACLE_COUNTS:
            summary = write(path, count)
            seconds = min(timed_run(command, summary)[1] for _ in range(GROWTH_RUNS))
            rates.append(count / seconds)
            peaks.append(watched_run(command))
            print(f"  {count:7} runs  {rates[-1]:.0f} a second, {peaks[-1]:.1f} MB")
    met = rates[-1] >= target and peaks[-1] < ORACLE_GROWTH_TARGET * peaks[0]
    print(f"  {'met' if met else 'MISSED'} (at least {target} a second, in constant memory)")
    return met


def measure_generation(build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return measure(Benchmark(generating.arguments(folder), f"Wrote {folder}/test_demoney.c.",
                                 generating.SECONDS, generating.MEGABYTES, generating.RUNS), build)


def main() -> int:
    build = Path(sys.argv[1])
    results = [measure(benchmark, build) for benchmark in BENCHMARKS]
    results += [measure_start(build), batches.measure(build)]
    results.append(measure_rerun(build))
    results += [measure_replay(search, target, build) for search, target in REPLAY_TARGETS.items()]
    shapes = [specifications.tables, specifications.names]
    results += [measure_growth(shape, build) for shape in shapes]
    results += [measure_oracle(write, target, build) for write, target in ORACLE_TARGETS.items()]
    results += [exploring.measure(model, build) for model in exploring.MODELS]
    results += [searching.measure(finders, build) for finders in searching.TARGETS]
    results.append(measure_generation(build))
    results += [generating.measure_hunt(script, build) for script in generating.HUNTS]
    results += [generating.measure_score(program, build) for program in generating.SURVIVORS]
    results.append(subprocess.call([Path(__file__).with_name("reporting.py"), build]) == 0)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
