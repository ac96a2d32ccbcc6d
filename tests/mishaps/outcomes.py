"""What a run printed and stored, in forms that can be compared with those of another run."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

OUT = Path("out")
UNDECIDED = 3

# How long it took, and whether it was done before.
INCIDENTAL = {"ms", "seconds", "replayed", "outdated", "by"}
FINDINGS = {"verdict", "status", "accepted", "complete", "disjoint", "invariant", "value"}

Folder = dict[str, Any]


def essence(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: essence(part) for key, part in value.items() if key not in INCIDENTAL}
    return [essence(part) for part in value] if isinstance(value, list) else value


def findings(value: Any, owner: str = "") -> Iterator[tuple[str, Any]]:
    """Each verdict in a JSON value, under the names of what holds it."""
    if isinstance(value, list):
        for part in value:
            yield from findings(part, owner)
    elif isinstance(value, dict):
        label = next((value[key] for key in ("name", "path", "row", "change") if key in value), "")
        for key, part in value.items():
            if key in FINDINGS:
                yield f"{owner}{label}:{key}", part
            else:
                yield from findings(part, f"{owner}{label}:")


def check_verdicts(printed: str, right: str) -> None:
    """Whatever both outputs of --json decide, they decide alike."""
    known = dict(findings(json.loads(right)))
    for name, found in findings(json.loads(printed)):
        is_open = found == "unknown" or (found is False and name.endswith(":complete"))
        assert is_open or known.get(name, found) == found, f"{name} is {found}"


def is_draft(name: str) -> bool:
    return Path(name).name.startswith(".")


def read_folder() -> Folder:
    return {
        str(path.relative_to(OUT)):
            essence(json.loads(path.read_text())) if path.suffix == ".json" else path.read_bytes()
        for path in OUT.rglob("*") if path.is_file()
    }


def reset_folder(earlier: Path | None) -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    if earlier:
        shutil.copytree(earlier, OUT)


def check_transcripts(before: Folder, after: Folder) -> None:
    """Each is as it was `before` a run or would be `after` it, and none that it keeps is lost."""
    now = read_folder()
    for name in (now | before):
        if name.endswith(".proof"):
            allowed = before.get(name), after.get(name)
            is_replaced = name not in now and allowed[0] != allowed[1]
            assert is_replaced or now.get(name) in allowed, f"{name} is lost or damaged"
