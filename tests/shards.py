#!/usr/bin/env python3
"""Checks that the shards of a run together give what the whole run does.

With no arguments it makes a specification from a seed, whose theorems lean on one another.
"""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

AXIOMS = r"""\begin{axdef} sum : \nat \fun \nat \where
  sum~0 = 0 \\ \forall n : \nat @ sum (n + 1) = sum~n + n + 1 \end{axdef}
\begin{theorem}{Gauss} \forall n : \nat @ 2 * sum~n = n * (n + 1) \end{theorem}
"""


def write_problem(seed: int, folder: Path) -> list[str]:
    """Each theorem is false, presumes Gauss, names an earlier one, or is made a lemma."""
    chance = random.Random(seed)
    text, script = AXIOMS, "prove Gauss by intros ; induction n ; auto\n"
    bounds: dict[str, int] = {}
    for number, kind in enumerate(chance.sample(["false", "gap", "use", "lemma"] * 2, 8)):
        name, size = f"T{chance.randrange(100)}x{number}", chance.randrange(50, 99)
        claim = rf"\forall k : \nat @ k + {size} > {number}"
        if kind == "false":
            claim = rf"\forall k : \nat @ k \neq {size}"
        elif kind == "gap":
            claim = (rf"\forall k : \nat @ 2 * (sum (k + {size}) - sum~k)"
                     f" = {2 * size} * k + {size * (size + 1)}")
        elif kind == "use" and bounds:
            earlier = chance.choice(sorted(bounds))
            claim = rf"2 * sum~{bounds[earlier]} = {bounds[earlier] * (bounds[earlier] + 1)}"
            script += f"prove {name} by auto only with {earlier}\n"
        else:
            claim = rf"2 * sum~{size} = {size * (size + 1)} \land {size} > {number}"
            script += f"lemma {name} by use Gauss with {size} ; auto\n"
            bounds[name] = size
        text += rf"\begin{{theorem}}{{{name}}} {claim} \end{{theorem}}" + "\n"
    (folder / "sums.tex").write_text(text)
    (folder / "sums.zt").write_text(script)
    return [str(folder / "sums.tex"), "--script", str(folder / "sums.zt")]


def prove(arguments: list[str], out: Path) -> dict[str, Entry]:
    command = ["zetac", "prove", *arguments, "--json", "--timeout", "60", "--out", str(out)]
    printed = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    return {goal["name"]: goal | {"ms": 0} for goal in printed["goals"]}


def transcripts(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.proof")}


def gate(arguments: list[str], folders: list[Path]) -> Any:
    command = ["zetac", "audit", *map(str, folders), "--complete", "--json", "--against"]
    audit = subprocess.run(command + arguments, stdout=subprocess.PIPE)
    printed = json.loads(audit.stdout)
    return audit.returncode, printed["missing"], printed["failed"]


def report(folders: list[Path], out: Path) -> Any:
    command = ["zetac", "report", *map(str, folders), "--json", "--out", str(out)]
    merged = subprocess.run(command, stdout=subprocess.PIPE)
    return merged.returncode, json.loads(merged.stdout)["summary"] | {"transcripts": 0}


def compare(arguments: list[str], count: int, folder: Path) -> None:
    whole = prove(arguments, folder / "whole")
    proofs = transcripts(folder / "whole")
    outs = [folder / str(index) for index in range(1, count + 1)]
    shards = [prove([*arguments, "--shard", f"{out.name}/{count}", "-j", out.name], out)
              for out in outs]
    sizes = [len(shard) for shard in shards]
    assert max(sizes) - min(sizes) <= 1 and sum(sizes) == len(whole), sizes
    merged = {name: entry for shard in shards for name, entry in shard.items()}
    assert merged == whole, [(merged.get(name), whole[name]) for name in whole
                             if merged.get(name) != whole[name]]
    assert {name for out in outs for name in transcripts(out)} == set(proofs)
    for out in outs:
        assert transcripts(out).items() <= proofs.items(), out
        for entry in json.loads((out / "results.json").read_text())["goals"]:
            assert entry["verdict"] == whole[entry["name"]]["verdict"], entry
        if transcripts(out):
            subprocess.run(["zetac-audit", str(out)], stdout=subprocess.DEVNULL, check=True)
    assert gate(arguments, outs) == gate(arguments, [folder / "whole"])
    assert report(outs, folder / "page") == report([folder / "whole"], folder / "page")
    abroad = [name for shard in shards for name, entry in shard.items()
              if not shard.keys() >= set(entry.get("cites", []))]
    verdicts = sorted({entry["verdict"] for entry in whole.values()})
    print(", ".join(verdicts) + ("; some cite another shard's goals" if abroad else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("count", type=int)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="a file, and then flags")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        compare(asked.arguments or write_problem(asked.seed, Path(name)), asked.count, Path(name))


if __name__ == "__main__":
    main()
