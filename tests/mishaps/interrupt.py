#!/usr/bin/env python3
"""Brings a mishap on a command at seeded points, and checks what is left and that it resumes.

The command must have --json and --out out. It prints the kinds of call that were struck.
"""

import argparse
import json
import os
import random
import signal
import subprocess
from pathlib import Path

import outcomes

LOG = Path("calls.log")
SABOTEUR = Path(os.environ["BUILD"], "tests", "saboteur.so")

Run = subprocess.CompletedProcess[str]


def run(command: list[str], **sabotage: str) -> Run:
    LOG.write_text("")
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    settings = {"LD_PRELOAD": str(SABOTEUR), "SABOTAGE_LOG": str(LOG), "ASAN_OPTIONS": sanitizer}
    return subprocess.run(command, env=os.environ | settings | sabotage, capture_output=True,
                          text=True)


def choose_points(calls: list[str], mishap: str, count: int) -> list[int]:
    """Up to `count` of each kind of call."""
    chance = random.Random(1)
    kinds = sorted(set(calls) if mishap == "kill" else set(calls) & {"run write", "run rename"})
    places = [[at for at, call in enumerate(calls) if call == kind] for kind in kinds]
    return [at for some in places for at in chance.sample(some, min(count, len(some)))]


def check_ending(struck: Run, whole: Run, mishap: str, call: str) -> None:
    if mishap == "full":
        assert struck.returncode == 2, struck
        assert "error: cannot write out/" in struck.stderr, struck
        assert "No space left on device" in struck.stderr, struck
        assert not any(map(outcomes.is_draft, outcomes.read_folder())), "a draft is left"
    elif call.startswith("run"):
        assert struck.returncode == -signal.SIGKILL, struck
    else:
        assert struck.returncode in (whole.returncode, outcomes.UNDECIDED), struck
        assert "crashed" in struck.stdout + struck.stderr, struck
        outcomes.check_verdicts(struck.stdout, whole.stdout)


def check_resumption(command: list[str], whole: Run, after: outcomes.Folder, call: str) -> None:
    left = outcomes.read_folder()
    resumed = run(command)
    assert resumed.returncode == whole.returncode, resumed
    printed, right = json.loads(resumed.stdout), json.loads(whole.stdout)
    if call.startswith("fork"):
        # A goal whose lemma was lost with its worker may have found another proof.
        assert list(outcomes.findings(printed)) == list(outcomes.findings(right)), resumed
        return
    assert outcomes.essence(printed) == outcomes.essence(right), resumed
    now = outcomes.read_folder()
    assert now == after, [name for name in now | after if now.get(name) != after.get(name)]
    for goal in printed.get("goals", []):
        file = goal["name"].replace("/", ".") + ".proof"
        assert goal.get("replayed") or left.get(file, "") != after.get(file), f"{file} is redone"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=1, help="for each kind of call")
    parser.add_argument("--over", type=Path, help="a folder that out begins as a copy of")
    parser.add_argument("mishap", choices=["kill", "full"])
    parser.add_argument("command", nargs=argparse.REMAINDER)
    asked = parser.parse_args()

    outcomes.reset_folder(asked.over)
    before = outcomes.read_folder()
    whole = run(asked.command)
    calls = LOG.read_text().splitlines()
    after = outcomes.read_folder()
    points = choose_points(calls, asked.mishap, asked.points)
    for point in points:
        try:
            outcomes.reset_folder(asked.over)
            struck = run(asked.command, SABOTAGE=asked.mishap, SABOTAGE_AT=str(point))
            check_ending(struck, whole, asked.mishap, calls[point])
            if calls[point].startswith("run"):
                outcomes.check_transcripts(before, after)
            if not asked.over and any(outcomes.OUT.glob("*.proof")):
                subprocess.run(["zetac-audit", "out"], stdout=subprocess.DEVNULL, check=True)
            check_resumption(asked.command, whole, after, calls[point])
        except AssertionError as failure:
            raise SystemExit(f"at call {point} ({calls[point]}): {failure}")
    print(", ".join(sorted({calls[point] for point in points})))


if __name__ == "__main__":
    main()
