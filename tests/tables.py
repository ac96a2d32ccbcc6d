#!/usr/bin/env python3
"""Checks `direct` against brute force, on random small tables with every construct that it decides.

It must decide each obligation, as a walk through all the values does, and each transcript must
replay. The zetac and zetac-audit on the PATH are used.
"""

import argparse
import itertools
import json
import operator
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Point = dict[str, Any]

# Z text, and its value at a point.
Phrase = tuple[str, Callable[[Point], Any]]

LEVELS = ["low", "mid", "high"]
RELATIONS = {"<": operator.lt, r"\leq": operator.le, "=": operator.eq, r"\neq": operator.ne}
PRELUDE = r"""\begin{zed} LEVEL ::= low | mid | high \\ Digit == 0 \upto 3 \end{zed}
\begin{axdef} edge : 1 \upto 2 \end{axdef}
\begin{schema}{Tank} level : LEVEL \end{schema}
\begin{schema}{Calm} level : LEVEL; x? : \num \where level = low \lor x? > 2 \end{schema}
"""
POINTS = [{"level": level, "x?": x, "y?": y, "edge": edge}
          for level, x, y, edge in itertools.product(LEVELS, range(4), range(-2, 3), (1, 2))]


def number(rng: random.Random, depth: int) -> Phrase:
    choice = rng.randrange(7 if depth else 2)
    if choice == 0:
        name = rng.choice(["x?", "y?", "edge"])
        return name, lambda point: point[name]
    if choice == 1:
        value = rng.randrange(4)
        return str(value), lambda point: value
    (a, first), (b, second), k = number(rng, depth - 1), number(rng, depth - 1), rng.randint(2, 3)
    if choice == 2:
        c, holds = condition(rng, 0)
        return (rf"(\IF {c} \THEN {a} \ELSE {b})",
                lambda point: first(point) if holds(point) else second(point))
    phrases: list[Phrase] = [
        (f"({a} - {b})", lambda point: first(point) - second(point)),
        (f"({k} * {a} + {b})", lambda point: k * first(point) + second(point)),
        (rf"({a} \div {k})", lambda point: first(point) // k),
        (rf"({a} \mod {k})", lambda point: first(point) % k),
    ]
    return phrases[choice - 3]


def condition(rng: random.Random, depth: int = 1) -> Phrase:
    choice = rng.randrange(6 if depth else 3)
    if choice == 0:
        some = rng.sample(LEVELS, 2)
        return rf"level \in \{{{', '.join(some)}\}}", lambda point: point["level"] in some
    if choice == 1:
        return "Calm", lambda point: point["level"] == "low" or point["x?"] > 2
    (a, first), (b, second) = number(rng, depth), number(rng, depth)
    if choice == 3:
        return (rf"{a} \in Digit \setminus \{{{b}\}}",
                lambda point: 0 <= first(point) <= 3 and first(point) != second(point))
    if choice == 4:
        (c, left), (d, right) = condition(rng, 0), condition(rng, 0)
        return rf"({c} \iff {d})", lambda point: left(point) == right(point)
    sign = rng.choice(list(RELATIONS))
    return f"{a} {sign} {b}", lambda point: RELATIONS[sign](first(point), second(point))


def negated(phrase: Phrase) -> Phrase:
    return rf"\lnot ({phrase[0]})", lambda point: not phrase[1](point)


def table(rng: random.Random, name: str) -> tuple[str, dict[str, bool]]:
    """A schema, and whether it is total and deterministic. Its guards are a tree's, but for one."""
    guards: list[list[Phrase]] = [[]]
    for _ in range(rng.randint(1, 4)):
        guard, test = guards.pop(rng.randrange(len(guards))), condition(rng)
        guards += [[*guard, test], [*guard, negated(test)]]
    if rng.random() < 0.6:
        rng.choice(guards)[-1] = condition(rng)
    cases = [(guard, rng.choice(LEVELS), number(rng, 1)) for guard in guards]
    outcomes = [{(level, value(point)) for guard, level, (_, value) in cases
                 if all(holds(point) for _, holds in guard)} for point in POINTS]
    body = " \\lor\n".join(
        "(" + r" \land ".join([*(text for text, _ in guard), f"level' = {level}", f"{out} = z!"])
        + ")" for guard, level, (out, _) in cases)
    text = (rf"\begin{{schema}}{{{name}}} \Delta Tank; x? : Digit; y? : -2 \upto 2; z! : \num"
            f"\n\\where {body} \\end{{schema}}\n")
    return text, {f"{name}/total": all(outcomes),
                  f"{name}/deterministic": all(len(outcome) <= 1 for outcome in outcomes)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    tables = [table(rng, f"Table{n}") for n in range(arguments.count)]
    truths = {goal: holds for _, goals in tables for goal, holds in goals.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tables.tex"
        path.write_text(PRELUDE + "".join(text for text, _ in tables), encoding="utf-8")
        output = subprocess.run(
            ["zetac", "prove", path, "--obligations", "total,deterministic", "--json", "--by",
             "direct refuting", "--finders", "none", "--timeout", "600", "--out", folder],
            stdout=subprocess.PIPE, check=False).stdout
        verdicts = {goal["name"]: goal["verdict"] for goal in json.loads(output)["goals"]}
        wrong = [goal for goal, holds in truths.items()
                 if verdicts[goal] != ("proved" if holds else "refuted")]
        for goal in wrong:
            print(f"{goal} is {verdicts[goal]}:\n{tables[int(goal[5:].split('/')[0])][0]}")
        subprocess.run(["zetac-audit", folder], stdout=subprocess.DEVNULL, check=True)
    print(f"{sum(truths.values())} true and {len(truths) - sum(truths.values())} false;",
          f"{len(wrong)} not so decided")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
