#!/usr/bin/env python3
"""Checks that the manual agrees with the tree.

Usage: manual.py links ROOT        every link, path, flag and C name that a page gives exists
       manual.py reference ROOT    the reference pages list just what the code has

The second needs zetac on the PATH.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"`([^`]+)`")
SUFFIXES = ".c", ".h", ".py", ".tex", ".zt", ".template"
C_STRING = r'"((?:[^"\\]|\\.)+)"'


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def prose(page: Path) -> str:
    return FENCED.sub("", read(page))


@cache
def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page: Path) -> Iterator[tuple[str, Path, str]]:
    """Each link within the tree: as it is written, its file, and its anchor."""
    for link in re.findall(r"\]\((?!\w+:)([^)]*)\)", CODE.sub("", prose(page))):
        name, _, anchor = link.partition("#")
        yield link, (page.parent / name).resolve() if name else page, anchor


def broken_links(page: Path) -> Iterator[str]:
    for link, file, anchor in links(page):
        if not file.exists():
            yield f"links to {link}, which does not exist"
        elif anchor and anchors(file).count(anchor) != 1:
            yield f"links to {link}, which has no one heading of that name"


def broken_names(page: Path, root: Path, source: set[str]) -> Iterator[str]:
    """`source` has the words of the code. Only the architecture speaks of C's names."""
    for code in CODE.findall(prose(page)):
        for path, folder in re.findall(r"(?<!\S)((\.?\w+)/[\w./*-]*)", code):
            if folder != "build" and (root / folder).is_dir() and not any(root.glob(path)):
                yield f"names {path}, which does not exist"
        flag = re.match(r"--([a-z][a-z-]+)", code)
        if flag and not {flag[0], f'"{flag[1]}"'} & source:
            yield f"names {flag[0]}, which no program has"
        is_c_name = page.name == "architecture.md" and re.fullmatch(r"\w+", code)
        if is_c_name and "NAME" not in code and not {code, f'"{code}"'} & source:
            yield f"names {code}, which is not in the code"


def source_text(root: Path) -> str:
    folders = [path for path in root.glob("[a-z]*") if path.name not in ("build", "tests")]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in SUFFIXES]
    return "\n".join(map(read, [*files, *root.glob("tools/*")]))


def check_links(root: Path) -> Iterator[str]:
    text = source_text(root)
    source = {*re.findall(r'"[a-z-]+"|--[a-z-]+|\w+', text)}
    index = root / "docs/README.md"
    manual = sorted(root.glob("docs/*.md"))
    for page in [*root.glob("*.md"), *manual, *sorted(root.glob("examples/**/*.md"))]:
        for fault in [*broken_links(page), *broken_names(page, root, source)]:
            yield f"{page.relative_to(root)} {fault}"
    for page in sorted({*manual} - {file for _, file, _ in links(index)} - {index}):
        yield f"docs/README.md does not list {page.name}"
    for name in sorted({*re.findall(r"docs/[\w-]+\.md", text)}):
        if not (root / name).exists():
            yield f"the code names {name}, which does not exist"


def section(page: Path, heading: str) -> str:
    """The prose under a heading of the second level."""
    return prose(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def words(text: str) -> set[str]:
    """All that stands between spaces in its code."""
    return {word for code in CODE.findall(text) for word in code.replace(r"\|", "|").split()}


def first_words(text: str) -> set[str]:
    """The word that starts each piece of code in the first column of its tables."""
    cells = re.findall(r"^\| (.*?) \|", text, re.MULTILINE)
    return {code.split()[0] for cell in cells for code in CODE.findall(cell)}


def found_in(folder: Path, pattern: str) -> set[str]:
    """The strings of a table in C, wherever in the folder it is."""
    found = {text for file in folder.rglob("*.c") for text in re.findall(pattern, read(file))}
    assert found, f"nothing in {folder} matches {pattern}"
    return {text.replace("\\\\", "\\") for text in found}


def tactics(root: Path) -> set[str]:
    shell = ["zetac", "shell", str(root / "examples/bank.tex")]
    output = subprocess.check_output(shell, input="help tactics\n", encoding="utf-8")
    return set(" ".join(re.findall(r"^[a-z_ ]+$", output, re.MULTILINE)).split())


def compare(page: Path, listed: set[str], wanted: set[str], known: set[str]) -> Iterator[str]:
    """The page must list all that is wanted, and only what is known."""
    for word in sorted(wanted - listed):
        yield f"{page.name} lacks {word}"
    for word in sorted(listed - known):
        yield f"{page.name} lists {word}, which the code lacks"


def check_tactics(root: Path) -> Iterator[str]:
    page = root / "docs/tactics.md"
    tables = "Combining tactics", "Built-in tactics", "Standard tactics"
    listed = first_words("".join(section(page, heading) for heading in tables)) - {"A"}
    known = tactics(root)
    yield from compare(page, listed, known, known)


def check_kernel(root: Path) -> Iterator[str]:
    page = root / "docs/logic.md"
    rules = found_in(root / "kernel", r"\[RULE_\w+\] = \{" + C_STRING)
    listed = first_words(section(page, "Rules").split("| Formula |")[0])
    yield from compare(page, listed, rules, rules)

    page = root / "docs/transcripts.md"
    kinds = found_in(root / "kernel", r"\[TERM_\w+\] = \{" + C_STRING)
    listed = words(prose(page))
    yield from compare(page, listed, rules | kinds, listed)


def check_z(root: Path) -> Iterator[str]:
    """The commands of LaTeX, but for Greek letters, and the toolkit's named functions."""
    page = root / "docs/z.md"
    listed = {*re.findall(r"\\[a-zA-Z]+", section(page, "Operators"))}
    anywhere = {*re.findall(r"\\[a-zA-Z]+", prose(page))}
    wanted = found_in(root / "notation", r'\{"[^α-ωΑ-Ω"]+", "(\\\\[a-zA-Z]+)", TOKEN_')
    known = found_in(root / "notation", r'"(\\\\[a-zA-Z]+)"')
    yield from compare(page, listed | (anywhere & wanted), wanted, known)

    toolkit = read(root / "theories/toolkit.tex")
    functions = {*re.findall(r"^  ([a-z]\w+)(?:\[.*?\])? (?:==|:) ", toolkit, re.MULTILINE)}
    table = section(page, "The toolkit").split("| On |")[1].split("\n\n")[0]
    yield from compare(page, words(table), functions, functions)


def check_b(root: Path) -> Iterator[str]:
    """Every keyword and operator is listed, and every word in capitals is still read."""
    page = root / "docs/b.md"
    headings = "Components", "Predicates and expressions", "Substitutions", "Definitions"
    listed = words("".join(section(page, heading) for heading in headings))
    listed |= {part for word in listed for part in re.findall(r"\w+|\W", word)}
    wanted = found_in(root / "notation", r"\[BT?_\w+\] = \{?" + C_STRING)
    keywords = {word for word in listed if re.fullmatch(r"[A-Z]{2}[A-Z_]*[A-Z]1?", word)}
    known = found_in(root / "notation", r'"([A-Z_1]+)"') | (listed - keywords)
    yield from compare(page, listed, wanted, known)


def main() -> int:
    root = Path(sys.argv[2]).resolve()
    checks = {"links": [check_links], "reference": [check_tactics, check_kernel, check_z, check_b]}
    faults = [fault for check in checks[sys.argv[1]] for fault in check(root)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
