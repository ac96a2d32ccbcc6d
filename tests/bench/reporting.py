#!/usr/bin/python3
"""Measures the report of 10,000 goals: writing the page, and using it in Chromium.

Usage: reporting.py BUILD. It is a program of its own, as it needs the Python that has Selenium.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import batches

sys.path.append(str(Path(__file__).parents[1]))
from browser import start_browser  # noqa: E402

TABLES = 5000
RUNS = 3
MOST_SECONDS_TO_OPEN = 2
MOST_SECONDS_TO_SEARCH = 0.2

SEARCH = """
    const start = performance.now();
    const search = document.getElementById("search");
    search.value = "table49 total";
    search.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return (performance.now() - start) / 1000;
"""


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if f"{2 * TABLES} goals: " not in done.stdout:
        sys.exit(f"{command[1]} did not finish: {done.stderr}")
    return time.perf_counter() - start


def use(page: Path) -> tuple[float, float]:
    """Seconds to load it all, and for the first search."""
    with start_browser() as browser:
        start = time.perf_counter()
        browser.get(page.as_uri())
        return time.perf_counter() - start, browser.execute_script(SEARCH)


def main() -> int:
    zetac = str(Path(sys.argv[1], "zetac"))
    with tempfile.TemporaryDirectory() as folder:
        batches.write(Path(folder, "tables"), TABLES)
        proving = seconds_of([zetac, "prove", f"{folder}/tables.tex", "--obligations",
                              "total,deterministic", "--out", f"{folder}/proofs"])
        writing = seconds_of([zetac, "report", f"{folder}/proofs", "--out", folder])
        page = Path(folder, "index.html")
        opening, searching = (min(times) for times in zip(*(use(page) for _ in range(RUNS))))
        megabytes = page.stat().st_size / 1e6
    met = opening < MOST_SECONDS_TO_OPEN and searching < MOST_SECONDS_TO_SEARCH
    print(f"zetac report, on {2 * TABLES} goals that took {proving:.1f} s to prove")
    print(f"  writing    {writing:.1f} s, {megabytes:.0f} MB")
    print(f"  opening    {opening:.2f} s (target {MOST_SECONDS_TO_OPEN} s)")
    print(f"  searching  {searching:.2f} s (target {MOST_SECONDS_TO_SEARCH} s)")
    print(f"  {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
