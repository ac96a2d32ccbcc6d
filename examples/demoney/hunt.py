#!/usr/bin/env python3
"""Generates a CUnit suite from Demoney.mch, and runs it on purse.c and on each of its mutants.

It fails unless purse.c passes and every mutant dies. CC names the compiler.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mutants import MUTANTS, Mutant

HERE = Path(__file__).resolve().parent
OBSERVERS = ["getBalance", "getMaxBalance", "getMaxDebit",
             "isUserAuthenticated", "isBankAuthenticated"]
GENERATION = ["testgen", str(HERE / "Demoney.mch"), "--coverage", "condition",
              *(f"--observe={observer}" for observer in OBSERVERS),
              "--emit", "cunit", "--mapping", str(HERE / "purse.map")]
FAILURE = re.compile(r":\d+: (\S+), step .*; requirements? (.*)")

# The requirements of each test that failed.
Failures = dict[str, list[str]]


def generate(zetac: str, data: str, folder: Path) -> None:
    done = subprocess.run([zetac, *GENERATION, "--data", data, "--out", folder],
                          stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}zetac testgen ended with status {done.returncode}")
    print(*(line for line in done.stdout.splitlines() if " calls; " in line), flush=True)


def compile_c(*arguments: str | Path, source: str = "") -> None:
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.run([*compiler, "-I", HERE, *arguments], input=source, text=True, check=True)


def failures(suite: Path, purse: str) -> Failures:
    """Links the compiled suite with the source of a purse, and runs it."""
    program = suite.with_suffix("")
    compile_c(suite, "-x", "c", "-", "-lcunit", "-o", program, source=purse)
    done = subprocess.run([program], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    found = {test: tags.split(", ") for test, tags in FAILURE.findall(done.stdout)}
    if done.returncode != (1 if found else 0):
        sys.exit(f"{done.stdout}the tests ended with status {done.returncode}")
    return found


def mutated(purse: str, mutant: Mutant) -> str:
    if purse.count(mutant.right) != 1:
        sys.exit(f"purse.c must have `{mutant.right}` just once")
    return purse.replace(mutant.right, mutant.wrong)


def fate(mutant: Mutant, failed: Failures) -> str:
    """The requirements whose tests kill it, with its own first."""
    if not failed:
        return "SURVIVES"
    counts = Counter(tag for tags in failed.values() for tag in tags)
    ranked = sorted(counts, key=lambda tag: (tag != mutant.requirement, -counts[tag], tag))
    shown = ", ".join(f"{tag} ({counts[tag]})" for tag in ranked[:2])
    return f"{shown} and {len(ranked) - 2} more" if ranked[2:] else shown


def show(fault: str, requirement: str, killers: str) -> None:
    print(f"{fault:39}{requirement:12}{killers}", flush=True)


def hunt(folder: Path) -> bool:
    suite = folder / "test_demoney.o"
    compile_c("-c", suite.with_suffix(".c"), "-o", suite)
    purse = (HERE / "purse.c").read_text(encoding="utf-8")
    if failed := failures(suite, purse):
        sys.exit(f"purse.c itself fails {', '.join(failed)}")
    print("purse.c passes.\n")
    show("mutant", "breaks", "killed by tests of")
    dead = 0
    for mutant in MUTANTS:
        failed = failures(suite, mutated(purse, mutant))
        show(mutant.fault, mutant.requirement, fate(mutant, failed))
        dead += bool(failed)
    print(f"\n{dead} of {len(MUTANTS)} mutants die.")
    return dead == len(MUTANTS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    built = HERE.parent.parent / "build/zetac"
    parser.add_argument("--zetac", default=str(built) if built.exists() else "zetac",
                        help="the program to use (default: the one built here, or else on PATH)")
    parser.add_argument("--data", choices=["one", "boundary"], default="boundary",
                        help="the data criterion; `one` is quicker, and weaker")
    parser.add_argument("--out", type=Path, help="a folder to keep the generated tests in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.out or Path(scratch)).resolve()
        generate(options.zetac, options.data, folder)
        return 0 if hunt(folder) else 1


if __name__ == "__main__":
    sys.exit(main())
