#!/usr/bin/env python3
"""Runs unit test programs and case files, and ends with one count for all of them.

A case file (tests/commands/*/*.txt) is a terminal session, replayed in a new empty folder:

    # A comment.
    === name.tex
    The text of a file to create.
    $ zetac prove name.tex
    What the command prints, on both streams. ... stands for any text within a line,
    ...
    and alone on a line for any number of lines.
    [exit 1]

Each command is one test, run by bash with the build's programs on its PATH. A line that ends
with a backslash continues it. Without an [exit N] line it must succeed. $ROOT is the checkout,
$BUILD is the build folder, and `examples` and `theories` are links to the checkout's.
A pipeline fails if any part does, so use `sed -n 1p` and not `head`, which may kill its writer.

A page of the manual (*.md) is a case file too: its ```console blocks are one session, and a
block that has a name after its language, as in ```latex name.tex, is a file to create.
"""

import argparse
import difflib
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS_BEFORE_GIVING_UP = 600

# A sanitizer's own exit status is 1, which would pass for a refutation. The usual quarantine of
# 256 MB makes each fork slow.
SANITIZERS = {
    "ASAN_OPTIONS": "exitcode=99:quarantine_size_mb=16",
    "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1",
}


@dataclass
class Section:
    line: int
    heading: str
    body: list[str] = field(default_factory=list)


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    complaints: list[str] = field(default_factory=list)

    def fail(self, complaint: str, count: int = 1) -> None:
        self.failed += count
        self.complaints.append(complaint)


def execute(command: list[str], folder: Path, build: Path) -> tuple[int, str]:
    search_path = f"{build}{os.pathsep}{os.environ['PATH']}"
    places = {"ROOT": str(ROOT), "BUILD": str(build), "PATH": search_path}
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | SANITIZERS | places | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        encoding="utf-8", errors="replace", start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=SECONDS_BEFORE_GIVING_UP)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            output = f"no end in {SECONDS_BEFORE_GIVING_UP} s\n"
        return process.wait(), output


def run_units(program: Path, build: Path) -> Tally:
    status, output = execute([str(program.resolve())], ROOT, build)
    summary = re.search(r"^ +tests +\d+ +\d+ +(\d+) +(\d+)", output, re.MULTILINE)
    tally = Tally(passed=int(summary[1]) if summary else 0)
    if status != 0 or not summary:
        failures = int(summary[2]) if summary else 0
        tally.fail(f"{program} exits {status}:\n{output}", max(failures, 1))
    return tally


def session_lines(path: Path) -> Iterator[tuple[int, str]]:
    is_page, in_block = path.suffix == ".md", False
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if is_page and line.startswith("```"):
            file = line.partition(" ")[2]
            in_block = line == "```console" or bool(file)
            if file:
                yield number, f"=== {file}"
        elif in_block or not is_page:
            yield number, line


def read_sections(path: Path) -> list[Section]:
    sections: list[Section] = []
    for number, line in session_lines(path):
        if sections and sections[-1].heading.endswith("\\"):
            sections[-1].heading += "\n" + line
        elif line.startswith(("$ ", "=== ", "# ")) or not sections:
            sections.append(Section(number, line))
        else:
            sections[-1].body.append(line)
    return sections


def matches(expected: str, output: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in expected.splitlines()
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in output.splitlines())) is not None


def run_command(section: Section, folder: Path, build: Path) -> list[str]:
    """How the command's output differs from what is expected: no lines if it does not."""
    command = section.heading.removeprefix("$ ")
    status, output = execute(["bash", "-o", "pipefail", "-c", command], folder, build)
    expected = "\n".join(section.body).rstrip()
    actual = output.rstrip()
    if status != 0:
        actual = f"{actual}\n[exit {status}]".lstrip("\n")
    if matches(expected, actual) and (status == 0 or expected.endswith(f"[exit {status}]")):
        return []
    lines = expected.splitlines(), actual.splitlines()
    return list(difflib.unified_diff(*lines, "expected", "actual", lineterm=""))


def run_cases(path: Path, build: Path) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for name in "examples", "theories":
            (folder / name).symlink_to(ROOT / name)
        for section in read_sections(path):
            if section.heading.startswith("=== "):
                file = folder / section.heading.removeprefix("=== ")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text("\n".join(section.body).rstrip() + "\n", encoding="utf-8")
            elif section.heading.startswith("$ "):
                if difference := run_command(section, folder, build):
                    place = f"{path}:{section.line}: {section.heading}"
                    tally.fail("\n".join([place, *difference]))
                else:
                    tally.passed += 1
            elif any(section.body):
                tally.fail(f"{path}:{section.line}: the text after this belongs to no command")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("tests", type=Path, nargs="+", help="unit test programs and case files")
    arguments = parser.parse_args()

    def run(path: Path) -> Tally:
        return (run_cases if path.suffix else run_units)(path, arguments.build.resolve())

    passed = failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for path, tally in zip(arguments.tests, pool.map(run, arguments.tests)):
            print(f"{'FAIL' if tally.failed else 'ok  '} {tally.passed:4} {path}", flush=True)
            for complaint in tally.complaints:
                print(complaint)
            passed += tally.passed
            failed += tally.failed
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
