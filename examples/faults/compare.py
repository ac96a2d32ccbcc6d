#!/usr/bin/env python3
"""Seeds faults in card.c, one at a time, and shows which test data catches each.

`zetac partition` makes the data from card.tex, the faulty program runs on it, and `zetac oracle`
judges the runs. It fails unless the right program passes and hardened data beats plain data.
"""

import argparse
import csv
import io
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
OPERATION = [str(HERE / "card.tex"), "--op", "Ride"]
GIVEN = ["balance", "spent", "rider?", "zones?"]
RESULTS = ["balance'", "spent'", "gate!", "paid!"]
SUITES: dict[str, list[str]] = {
    "plain": [],
    "sampled": ["--samples", "2"],
    "hardened": ["--harden"],
}

Rows = list[list[str]]


class Fault(NamedTuple):
    slip: str
    right: str
    wrong: str


FAULTS = [
    Fault("the first zone is charged twice", "(zones - 1) *", "zones *"),
    Fault("only one further zone is charged", "(zones - 1) *", "(zones > 1) *"),
    Fault("brackets are missing from the half fare",
          "(FIRST_ZONE + further) / 2", "FIRST_ZONE / 2 + further"),
    Fault("each part of the fare is halved alone",
          "(FIRST_ZONE + further) / 2", "FIRST_ZONE / 2 + further / 2"),
    Fault("a case falls through", "/ 2;\n        break;", "/ 2;"),
    Fault("the cap is for each ride", "DAILY_CAP - card->spent", "DAILY_CAP"),
    Fault("a ride that passes the cap is free", "? fare : room", "? fare : 0"),
    Fault("the balance must cover the uncapped fare",
          "card->balance < due", "card->balance < fare"),
    Fault("an exact balance is refused", "card->balance < due", "card->balance - due <= 0"),
    Fault("an empty card is always refused",
          "card->balance < due", "!card->balance || card->balance < due"),
    Fault("=+ is typed for +=", "spent += due", "spent =+ due"),
    Fault("a refusal empties the card", "        return (Gate){.opens = false",
          "        card->balance = 0;\n        return (Gate){.opens = false"),
    Fault("the card is charged in whole pounds",
          "card->balance -= due", "card->balance -= due / 100 * 100"),
    Fault("the further zones are kept in a signed char", "long further", "signed char further"),
]


def test_data(zetac: str, flags: list[str]) -> Rows:
    command = [zetac, "partition", *OPERATION, "--format", "csv", *flags]
    table = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8-sig", check=True).stdout
    return [[row[name] for name in GIVEN] for row in csv.DictReader(io.StringIO(table))]


def build(source: str, program: Path) -> None:
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.run([*compiler, "-w", "-x", "c", "-", "-o", program],
                   input=source, text=True, check=True)


def seeded(source: str, fault: Fault) -> str:
    if source.count(fault.right) != 1:
        sys.exit(f"card.c must have `{fault.right}` just once")
    return source.replace(fault.right, fault.wrong)


def fails(zetac: str, program: Path, rows: Rows) -> bool:
    """Whether the oracle fails any of the program's runs."""
    runs = program.with_suffix(".csv")
    with runs.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(GIVEN + RESULTS)
        for row in rows:
            writer.writerow(row + subprocess.check_output([program, *row], text=True).split())
    judged = subprocess.run([zetac, "oracle", *OPERATION, "--runs", runs],
                            capture_output=True, text=True)
    if judged.returncode not in (0, 1):
        sys.exit(f"the oracle gave no verdict:\n{judged.stdout}{judged.stderr}")
    return judged.returncode == 1


def show(title: str, cells: list[str]) -> None:
    print(f"{title:45}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    built = HERE.parent.parent / "build/zetac"
    parser.add_argument("--zetac", default=str(built) if built.exists() else "zetac",
                        help="the program to use (default: the one built here, or else on PATH)")
    zetac = parser.parse_args().zetac
    source = (HERE / "card.c").read_text(encoding="utf-8")
    suites = {name: test_data(zetac, flags) for name, flags in SUITES.items()}
    caught = dict.fromkeys(suites, 0)
    show("", list(suites))
    show("rows", [str(len(rows)) for rows in suites.values()])
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "card"
        build(source, program)
        if any(fails(zetac, program, rows) for rows in suites.values()):
            sys.exit("card.c itself fails")
        for fault in FAULTS:
            build(seeded(source, fault), program)
            found = {name: fails(zetac, program, rows) for name, rows in suites.items()}
            caught = {name: caught[name] + found[name] for name in suites}
            show(fault.slip, ["caught" if is_found else "-" for is_found in found.values()])
    show(f"faults caught, of {len(FAULTS)}", [str(count) for count in caught.values()])
    if caught["hardened"] <= caught["plain"]:
        sys.exit("hardened data caught no more than plain data")


if __name__ == "__main__":
    main()
