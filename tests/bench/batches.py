"""Measures a batch of decision tables, from Z text to checked verdicts, beside the z3 program."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import specifications
from measuring import watched_run

TABLES = 1000
GROWTH = 10
RUNS = 5
FLAWED_SHARE = 0.2
MOST_DECISIONS = 15
LONG_TABLES = 100
MOST_DECISIONS_IF_LONG = 150

MOST_OF_Z3 = 1
MOST_FOR_CHECK = 1 / 7  # of z3's time
MOST_FOR_AUDIT = 1 / 3  # of the time to prove and store
MOST_FOR_GROWTH = 13
MOST_MEGABYTES = 500

# Of -j 2 over -j 1. The aim is 1.7. Short tables take so little proof that reading them, which one
# core does, is an eighth of the work: their figure only guards what is reached.
LEAST_SPEEDUP = 1.7
LEAST_SPEEDUP_IF_SHORT = 1.5


def write(stem: Path, count: int, decisions: int = MOST_DECISIONS) -> None:
    """STEM.tex, and STEM.smt2 with the same two questions about each table."""
    rng = random.Random(1)
    tables = [specifications.guards(rng, rng.random() < FLAWED_SHARE, decisions)
              for _ in range(count)]
    paragraphs = itertools.chain(
        specifications.ENGINE, itertools.starmap(specifications.table_schema, enumerate(tables)))
    stem.with_suffix(".tex").write_text("\n".join(paragraphs) + "\n", encoding="utf-8")

    lines = [f"(declare-datatypes () ((MODE {' '.join(specifications.MODES)})))",
             "(declare-const mode MODE)"]
    lines += [f"(declare-const {name} Int) (assert (<= 0 {name} {specifications.LIMIT}))"
              for name in specifications.SENSORS]
    for table in tables:
        names = [f"case{i}" for i in range(len(table))]
        cases = " ".join(f"({name} (and {' '.join(condition.smt for condition in guard)}))"
                         for name, guard in zip(names, table))
        overlaps = " ".join(f"(and {name} (or {' '.join(names[:i])}))"
                            for i, name in enumerate(names) if i > 0)
        lines += [f"(push) (assert (let ({cases}) {question})) (check-sat) (pop)"
                  for question in (f"(not (or {' '.join(names)}))", f"(or {overlaps})")]
    stem.with_suffix(".smt2").write_text("\n".join(lines) + "\n", encoding="utf-8")


def run(command: list[str]) -> tuple[float, str]:
    """Wall seconds and standard output. Exit status 1 only says that a goal is refuted."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exits with {done.returncode}\n{done.stderr}")
    return seconds, done.stdout


def results(output: str) -> list[dict[str, object]]:
    return [{**goal, "ms": None} for goal in json.loads(output)["goals"]]


def require_agreement(ours: str, theirs: str) -> None:
    answers = [{"unsat": "proved", "sat": "refuted"}[word] for word in theirs.split()]
    if [goal["verdict"] for goal in results(ours)] != answers:
        sys.exit("zetac and z3 disagree about a table")


def measure(build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        small, large, long, proofs = (Path(folder) / name
                                      for name in ("small", "large", "long", "proofs"))
        write(small, TABLES)
        write(large, GROWTH * TABLES)
        write(long, LONG_TABLES, MOST_DECISIONS_IF_LONG)

        def prove(stem: Path, *flags: str) -> list[str]:
            return [str(build / "zetac"), "prove", f"{stem}.tex", "--json", "--kernel-only",
                    "--obligations", "total,deterministic", *flags]

        def store() -> tuple[float, str]:
            shutil.rmtree(proofs, ignore_errors=True)
            return run(prove(small, "-j2", "--out", str(proofs)))

        contenders: dict[str, Callable[[], tuple[float, str]]] = {
            "z3": lambda: run(["z3", f"{small}.smt2"]),
            "check": lambda: min(run([str(build / "zetac"), "check", f"{small}.tex"])
                                 for _ in range(RUNS)),
            "one": lambda: run(prove(small, "-j1")),
            "two": lambda: run(prove(small, "-j2")),
            "store": store,
            "audit": lambda: run([str(build / "zetac-audit"), "-j2", str(proofs)]),
            "long, one": lambda: run(prove(long, "-j1")),
            "long, two": lambda: run(prove(long, "-j2")),
            "large": lambda: run(prove(large, "-j2")),
        }
        rounds = [{name: start() for name, start in contenders.items()} for _ in range(RUNS)]
        best = {name: min(times[name][0] for times in rounds) for name in contenders}
        said = {name: output for name, (_, output) in rounds[0].items()}
        require_agreement(said["two"], said["z3"])
        require_agreement(said["large"], run(["z3", f"{large}.smt2"])[1])
        if any(results(said[f"{kind}one"]) != results(said[f"{kind}two"])
               for kind in ("", "long, ")):
            sys.exit("-j 1 and -j 2 give different results")
        if not said["audit"].endswith(f"\n{2 * TABLES} accepted, 0 rejected.\n"):
            sys.exit("the audit does not accept every transcript")
        megabytes = watched_run(prove(large, "-j2"))
    return report(best, megabytes)


def report(best: dict[str, float], megabytes: float) -> bool:
    rows = [
        ("prove -j 2", "two", "z3", "z3's time", MOST_OF_Z3),
        ("prove -j 2", "two", "one", "the time of -j 1", 1 / LEAST_SPEEDUP_IF_SHORT),
        ("long tables, -j 2", "long, two", "long, one", "the time of -j 1", 1 / LEAST_SPEEDUP),
        (f"{GROWTH} times the tables", "large", "two", "the time", MOST_FOR_GROWTH),
        ("check", "check", "z3", "z3's time", MOST_FOR_CHECK),
        ("zetac-audit", "audit", "store", "the time of prove --out", MOST_FOR_AUDIT),
    ]
    print(f"zetac, on {2 * TABLES} obligations of decision tables")
    for label, ours, peer, unit, most in rows:
        print(f"  {label:19} {best[ours]:5.2f} s: {best[ours] / best[peer]:.3f} times {unit},",
              f"{best[peer]:.2f} s (target {most:.3f})")
    print(f"  {GROWTH} times the tables take {megabytes:.0f} MB (target {MOST_MEGABYTES})")
    has_cores = len(os.sched_getaffinity(0)) > 1
    met = megabytes < MOST_MEGABYTES and (
        not has_cores or all(best[ours] <= most * best[peer] for _, ours, peer, _, most in rows))
    print(f"  {'met' if met else 'MISSED'}{'' if has_cores else ' (no time counts on one core)'}")
    return met
