#!/usr/bin/env python3
"""Checks that each folder includes only what the architecture allows it.

Usage: layering.py ROOT. The order of the folders is FOLDERS in ROOT's Makefile.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# Here even a subfolder reaches another only through the headers at the top level.
SEALED = ("evaluator", "solvers", "tactics", "analyses")
PLUGIN_HEADERS = ("zetac_finder.h", "plugins/zetac_finder.h")
KERNEL_HEADERS = re.compile(
    r"(assert|ctype|errno|gmp|inttypes|limits|std[a-z]+|string|sys/[a-z]+)\.h"
)


def objection(file: Path, header: str, folders: list[str]) -> str | None:
    """Why `file` may not include the project's `header`, if it may not."""
    folder = file.parts[0]
    parts = PurePosixPath(header).parts
    if ".." in parts:
        return "includes are written from the root"
    if parts[0] == folder:
        crosses = len(parts) > 2 and len(file.parts) > 2 and parts[1] != file.parts[1]
        return f"it is private to {folder}/{parts[1]}" if crosses and folder in SEALED else None
    if folder == "plugins":
        return None if header in PLUGIN_HEADERS else "a plugin sees only the plugin header"
    if header in PLUGIN_HEADERS and folder == "solvers":
        return None
    if parts[0] not in folders[: folders.index(folder)]:
        return f"{parts[0]} does not come before {folder}"
    if len(parts) != 2 or header.endswith("private.h"):
        return f"it is private to {parts[0]}"
    return None


def violations(root: Path) -> Iterator[str]:
    makefile = (root / "Makefile").read_text(encoding="utf-8")
    folders = re.findall(r"^FOLDERS = (.*)", makefile, re.MULTILINE)[0].split()
    for folder in [*folders, "plugins"]:
        for path in sorted((root / folder).rglob("*.[ch]")):
            text = path.read_text(encoding="utf-8")
            for opening, header in re.findall(r'^\s*#\s*include\s*([<"])([^>"]*)', text, re.M):
                reason = None
                if opening == '"' and "/" not in header and path.with_name(header).exists():
                    continue
                if opening == '"' or (root / header).exists():
                    reason = objection(path.relative_to(root), header, folders)
                elif folder == "kernel" and not KERNEL_HEADERS.fullmatch(header):
                    reason = "the kernel uses only the C library and GMP"
                if reason:
                    yield f"{path.relative_to(root)} includes {header}, but {reason}"


def main() -> int:
    found = list(violations(Path(sys.argv[1])))
    for violation in found:
        print(violation)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
