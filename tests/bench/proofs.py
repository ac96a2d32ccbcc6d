"""Searches for proofs, each of which leaves its transcripts in a folder to be replayed."""

import re
from collections.abc import Callable
from pathlib import Path

TRANSCRIPT = re.compile(rb'zetac-transcript \d+\n.*?\nproved "([^"]+)".*?\nend\n', re.S)
CITATION = re.compile(rb'^lemma "([^"]+)"', re.M)

# Runs the command of the search, and times it.
Runner = Callable[[list[str]], None]

# Takes the build folder and an empty one.
Search = Callable[[Runner, Path, Path], None]


def prove(run: Runner, build: Path, folder: Path, arguments: list[str]) -> None:
    run([str(build / "zetac"), "prove", *arguments, "--kernel-only", "-j1", "--out", str(folder)])


def library(run: Runner, build: Path, folder: Path) -> None:
    """A law that another cites goes under lemmas/, so that the audit replays each just once."""
    index = folder / "laws.index"
    run([str(build / "zetac-library"), str(build / "lib/zetac/theories"), str(index)])
    content = index.read_bytes()
    cited = set(CITATION.findall(content))
    (folder / "lemmas").mkdir()
    for transcript in TRANSCRIPT.finditer(content):
        place = folder / "lemmas" if transcript[1] in cited else folder
        (place / f"{transcript[1].decode()}.proof").write_bytes(transcript[0])


def till(run: Runner, build: Path, folder: Path) -> None:
    prove(run, build, folder,
          ["examples/till.tex", "--refine", "Retrieve", "--script", "examples/till.zt"])


def seats(run: Runner, build: Path, folder: Path) -> None:
    prove(run, build, folder, ["examples/seats.tex", "--refine", "Retrieve", "--op", "Book1"])
