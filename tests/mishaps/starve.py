#!/usr/bin/env python3
"""Runs a command under ever larger caps on its address space, until it has all that it needs.

Each run must end as an uncapped one does, or say that memory ran out, or leave things undecided. It
prints which of these were seen. ASan cannot run under such a cap.
"""

import argparse
import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path

import outcomes

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE

Run = subprocess.CompletedProcess[str]


def run(command: list[str], cap: int, typed: str = "") -> Run:
    return subprocess.run(command, input=typed, capture_output=True, text=True,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))


def least_cap(program: str) -> int:
    """Below this the system cannot load it, and no code of ours has a say."""
    low, high = MEGABYTE, 64 * MEGABYTE
    while high - low > 16 * KILOBYTE:
        middle = (low + high) // 2
        loads = run([program, "--version"], middle).returncode == 0
        low, high = (low, middle) if loads else (middle, high)
    return high


def caps(least: int, growth: float) -> Iterator[int]:
    extra = 0
    while extra < 1024 * MEGABYTE:
        yield least + extra
        extra += max(32 * KILOBYTE, int(extra * growth))


def ending(capped: Run, whole: Run, is_json: bool) -> str:
    said = capped.stdout + capped.stderr
    if capped.returncode == 2:
        assert "memory" in capped.stderr, capped
        return "refused"
    assert capped.returncode in (whole.returncode, outcomes.UNDECIDED), capped
    if is_json:
        outcomes.check_verdicts(capped.stdout, whole.stdout)
    if "memory" in said or "cannot be used" in said:
        return "hampered"
    assert capped.returncode == whole.returncode, capped
    assert is_json or capped.stdout == whole.stdout, capped
    return "finished"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--growth", type=float, default=0.25, help="from one cap to the next")
    parser.add_argument("--over", type=Path, help="a folder that out begins as a copy of")
    parser.add_argument("--typed", default="", help="the standard input")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    asked = parser.parse_args()

    outcomes.reset_folder(asked.over)
    before = outcomes.read_folder()
    whole = run(asked.command, resource.getrlimit(resource.RLIMIT_AS)[1], asked.typed)
    seen = set()
    for cap in caps(least_cap(asked.command[0]), asked.growth):
        try:
            outcomes.reset_folder(asked.over)
            seen.add(ending(run(asked.command, cap, asked.typed), whole, "--json" in asked.command))
            if asked.over:
                outcomes.check_transcripts(before, before)
        except AssertionError as failure:
            raise SystemExit(f"under ulimit -v {cap // KILOBYTE}: {failure}")
        if "finished" in seen:
            break
    print(", ".join(word for word in ("refused", "hampered", "finished") if word in seen))


if __name__ == "__main__":
    main()
