"""Specifications of any size, in shapes that load different parts of the reader."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

SENSORS = ["speed?", "temp?", "load?", "flow?", "pressure?"]
MODES = ["idle", "spooling", "running", "cooling", "failed"]
LATEX = {"<": "<", "<=": r"\leq", ">": ">", ">=": r"\geq"}
OPPOSITES = [("<", ">="), ("<=", ">")]
MISMATCHES = [("<", ">"), ("<=", ">=")]
LIMIT = 10000
ENGINE = [rf"\begin{{zed}} MODE ::= {' | '.join(MODES)} \end{{zed}}",
          r"\begin{schema}{Engine} mode : MODE \end{schema}"]

Shape = Callable[[random.Random], Iterator[str]]


class Condition(NamedTuple):
    z: str
    smt: str


def decision(rng: random.Random, is_flawed: bool) -> tuple[Condition, Condition]:
    """A condition and its negation. A flawed comparison leaves a gap or an overlap at its bound."""
    if rng.random() < 0.2:
        modes = rng.sample(MODES, rng.randint(1, 3))
        listed = ", ".join(modes)
        either = f"(or {' '.join(f'(= mode {mode})' for mode in modes)})"
        return (Condition(rf"mode \in \{{ {listed} \}}", either),
                Condition(rf"mode \notin \{{ {listed} \}}", f"(not {either})"))
    terms = [(rng.randint(1, 3), name) for name in rng.sample(SENSORS, rng.randint(1, 3))]
    span = LIMIT * sum(factor for factor, _ in terms)
    bound = rng.randint(span // 5, span * 4 // 5)
    total = " + ".join(f"{factor} * {name}" if factor > 1 else name for factor, name in terms)
    products = " ".join(f"(* {factor} {name})" for factor, name in terms)
    below, above = (
        Condition(f"{total} {LATEX[sign]} {bound}", f"({sign} (+ 0 {products}) {bound})")
        for sign in rng.choice(MISMATCHES if is_flawed else OPPOSITES))
    return below, above


def guards(rng: random.Random, is_flawed: bool, most: int = 15) -> list[list[Condition]]:
    """The leaves of a random decision tree, which has at most one flaw."""
    leaves: list[list[Condition]] = [[]]
    count = rng.randint(3, most)
    flaw = rng.randrange(count) if is_flawed else None
    for place in range(count):
        leaf = leaves.pop(rng.randrange(len(leaves)))
        leaves += [[*leaf, side] for side in decision(rng, place == flaw)]
    return leaves


def table_schema(number: int, table: list[list[Condition]]) -> str:
    cases = " \\lor \\\\\n".join(
        "(" + r" \land ".join(condition.z for condition in guard)
        + rf" \land mode' = {MODES[action % len(MODES)]} \land action! = {action})"
        for action, guard in enumerate(table))
    return (rf"\begin{{schema}}{{Table{number}}} \Delta Engine \\ action! : \nat \\"
            f"\n{', '.join(SENSORS)} : 0 \\upto {LIMIT} \\where\n{cases}\n\\end{{schema}}")


def tables(rng: random.Random) -> Iterator[str]:
    """Operations whose cases are the leaves of random decision trees."""
    yield from ENGINE
    for number in itertools.count():
        yield table_schema(number, guards(rng, False))


def names(rng: random.Random) -> Iterator[str]:
    """Small paragraphs of every kind, which declare many names and use earlier ones."""
    for new in itertools.count():
        old = rng.randint(0, new)
        yield (
            rf"\begin{{zed}} [ID{new}] \\"
            rf" KIND{new} ::= none{new} | one{new} \ldata ID{old} \rdata \end{{zed}}"
            "\n"
            rf"\begin{{axdef}} most{new} : \nat \where most{new} \geq most{old} \end{{axdef}}"
            "\n"
            rf"\begin{{schema}}{{Store{new}}} held : ID{new} \pfun KIND{old}"
            rf" \where \# held \leq most{old} \end{{schema}}"
            "\n"
            rf"\begin{{zed}} Clear{new} \defs [\Delta Store{old} | held' = \emptyset] \end{{zed}}"
            "\n"
            rf"\begin{{theorem}}{{Fits{new}}}"
            rf" \vdash? \forall Store{old} @ \pre Clear{new} \end{{theorem}}"
        )


def text(shape: Shape, size: int) -> str:
    """The first paragraphs of `shape` that make at least `size` bytes."""
    paragraphs = []
    for paragraph in shape(random.Random(1)):
        paragraphs.append(f"{paragraph}\n")
        size -= len(paragraph) + 1
        if size <= 0:
            break
    return "".join(paragraphs)
