"""False conjectures about numbers, whose counterexamples are too rare to meet by chance.

A system confines each of some random expressions to a narrow band around its value at a planted
point, and claims that no point lies in all the bands. A puzzle claims that an arrangement which is
known to exist does not.
"""

import bisect
import json
import math
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

Number = int | float
SAMPLES = 2000  # of an expression, to find how wide its band must be
SEED = 1
SECONDS = 3  # for each conjecture

# The least share that each choice of finders must refute.
TARGETS = {"anneal": 0.90, "enumerate,z3,anneal": 0.95}


@dataclass(frozen=True)
class Expression:
    text: str
    value: Callable[[list[Number]], Number]


Form = Callable[[random.Random, list[int]], Expression]


def cubic(rng: random.Random, places: list[int]) -> Expression:
    """Three products, of two or three unknowns each."""
    a, b, c, d, e = places
    products = [[a, b, rng.choice([a, c])], [c, d], [e, *rng.choices(places, k=rng.randint(1, 2))]]
    weights = [1, rng.randint(2, 9), rng.choice([-3, -2, -1, 1, 2])]
    terms = list(zip(weights, products))
    return Expression(
        " + ".join(f"({w}) * " + " * ".join(f"v{p}" for p in ps) for w, ps in terms),
        lambda v: sum(w * math.prod(v[p] for p in ps) for w, ps in terms),
    )


def rippled(rng: random.Random, places: list[int]) -> Expression:
    """Quotients and remainders, which make small ripples, steps, or great leaps."""
    a, b, c, d, e = places
    k, m, n = rng.randint(2, 9), rng.randint(11, 19), rng.randint(15, 60)
    ripples = Expression(
        rf"(v{a} * v{b} - v{c} * v{c}) \div {n + 10} + (v{d} * v{e}) \mod {m + k}",
        lambda v: (v[a] * v[b] - v[c] * v[c]) // (n + 10) + v[d] * v[e] % (m + k),
    )
    leaps = Expression(
        rf"{k} * v{a} + v{b} \mod {n} - (v{c} * v{d}) \div (21 + v{e} \mod {m})",
        lambda v: k * v[a] + v[b] % n - v[c] * v[d] // (21 + v[e] % m),
    )
    steps = Expression(
        rf"(v{a} * v{b}) \div (28 + (v{c} * v{c}) \mod {m}) - (v{d} \div {k}) * (v{e} \div 4)",
        lambda v: v[a] * v[b] // (28 + v[c] * v[c] % m) - (v[d] // k) * (v[e] // 4),
    )
    return rng.choice([ripples, leaps, steps])


def rational(rng: random.Random, places: list[int]) -> Expression:
    if rng.random() < 0.7:
        return cubic(rng, places)
    a, b, c, d, e = places
    return Expression(
        f"(v{a} * v{b} * v{c}) / (2 + v{d} * v{d}) - v{e} * v{e} * v{a}",
        lambda v: v[a] * v[b] * v[c] / (2 + v[d] * v[d]) - v[e] * v[e] * v[a],
    )


@dataclass(frozen=True)
class Family:
    form: Form
    limit: int  # of each unknown's magnitude
    is_real: bool
    share: float  # of all points, that lie in one band
    sizes: tuple[int, ...]

    def point(self, rng: random.Random, size: int) -> list[Number]:
        draw = rng.uniform if self.is_real else rng.randint
        return [draw(-self.limit, self.limit) for _ in range(size)]

    def band(self, rng: random.Random, planted: list[Number]) -> str:
        size = len(planted)
        expression = self.form(rng, rng.sample(range(size), 5))
        values = sorted(expression.value(self.point(rng, size)) for _ in range(SAMPLES))
        value = expression.value(planted)
        place = bisect.bisect(values, value)
        reach = round(SAMPLES * self.share / 2)
        least = min(value, values[max(place - reach, 0)])
        greatest = max(value, values[min(place + reach, SAMPLES) - 1])
        if self.is_real:
            return rf"{least - 0.01:.2f} \leq {expression.text} \leq {greatest + 0.01:.2f}"
        return rf"{least} \leq {expression.text} \leq {greatest}"

    def claim(self, rng: random.Random, size: int) -> str:
        planted = self.point(rng, size)
        names = [f"v{place}" for place in range(size)]
        bands = [self.band(rng, planted) for _ in range(round(size * 0.72))]
        if self.is_real:
            bands += [rf"{name} * {name} \leq {self.limit**2}" for name in names]
        domain = r"\real" if self.is_real else rf"(-{self.limit}) \upto {self.limit}"
        return rf"\forall {', '.join(names)} : {domain} @ \lnot (" + " \\land\n".join(bands) + ")"


FAMILIES = {
    "cubic": Family(cubic, 100, False, 0.014, (5, 8, 12, 20, 30)),
    "rippled": Family(rippled, 500, False, 0.003, (5, 6, 7, 8, 10)),
    "real": Family(rational, 10, True, 0.005, (5, 8, 12, 16, 24)),
}


def queens(size: int, arrow: str) -> str:
    return (
        rf"\forall row : 1 \upto {size} {arrow} 1 \upto {size} @ \exists a, b : 1 \upto {size} |"
        r" a < b @ row~a = row~b \lor row~a + a = row~b + b \lor row~a - a = row~b - b"
    )


def costas(size: int) -> str:
    return (
        rf"\forall dot : 1 \upto {size} \bij 1 \upto {size} @ \exists a, b, gap : 1 \upto {size} |"
        rf" a < b \land b + gap \leq {size} @ dot~(a + gap) + dot~b = dot~(b + gap) + dot~a"
    )


def intervals(size: int) -> str:
    leap = "(tone~({0} + 1) - tone~{0}) * (tone~({0} + 1) - tone~{0})"
    return (
        rf"\forall tone : \iseq (1 \upto {size}) | \# tone = {size} @"
        rf" \exists a, b : 1 \upto {size - 1} | a < b @ {leap.format('a')} = {leap.format('b')}"
    )


def magic(side: int) -> str:
    cells = side * side
    lines = [range(1 + row * side, 1 + (row + 1) * side) for row in range(side)]
    lines += [range(1 + column, 1 + cells, side) for column in range(side)]
    lines += [range(1, 1 + cells, side + 1), range(side, cells, side - 1)]
    total = side * (cells + 1) // 2
    sums = [" + ".join(f"cell~{place}" for place in line) + rf" \neq {total}" for line in lines]
    return rf"\forall cell : 1 \upto {cells} \bij 1 \upto {cells} @ " + " \\lor\n".join(sums)


def ascending(rng: random.Random, size: int) -> str:
    """A rising sequence, with a band for its squares and one for the products of its neighbours."""
    planted = sorted(rng.sample(range(1, 250), size))
    bands = []
    for gap in (0, 1):
        total = sum(planted[place] * planted[place + gap] for place in range(size - gap))
        text = " + ".join(f"s~{place + 1} * s~{place + 1 + gap}" for place in range(size - gap))
        bands.append(rf"{total - total // 1000} \leq {text} \leq {total + total // 1000}")
    return (
        rf"\forall s : \seq (1 \upto 250) | \# s = {size} \land"
        rf" (\forall a : 2 \upto {size} @ s~(a - 1) < s~a) @ \lnot ({bands[0]} \land {bands[1]})"
    )


def claims(rng: random.Random) -> Iterator[tuple[str, str]]:
    """The name and the predicate of each."""
    for name, family in FAMILIES.items():
        for size in family.sizes:
            for copy in "ab":
                yield f"{name}{size}{copy}", family.claim(rng, size)
    for size, arrow in ((20, r"\fun"), (32, r"\fun"), (28, r"\inj"), (44, r"\inj")):
        yield f"queens{size}", queens(size, arrow)
    for name, puzzle, sizes in (
        ("costas", costas, (9, 11)),
        ("intervals", intervals, (10, 12)),
        ("magic", magic, (4, 5)),
    ):
        for size in sizes:
            yield f"{name}{size}", puzzle(size)
    for size in (7, 10):
        yield f"ascending{size}", ascending(rng, size)


def text(seed: int) -> str:
    return "".join(
        f"\\begin{{theorem}}{{{name}}}\n\\vdash? {claim}\n\\end{{theorem}}\n"
        for name, claim in claims(random.Random(seed))
    )


def measure(finders: str, build: Path) -> bool:
    print(f"zetac prove --timeout {SECONDS} --finders {finders}, on false numeric conjectures")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "numeric.tex"
        path.write_text(text(SEED), encoding="utf-8")
        command = [str(build / "zetac"), "prove", str(path), "--json", "-j1"]
        command += ["--timeout", str(SECONDS), "--finders", finders]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    goals = json.loads(done.stdout)["goals"]
    missed = [goal["name"] for goal in goals if goal["verdict"] != "refuted"]
    share = 1 - len(missed) / len(goals)
    is_sound = all(goal["verdict"] in ("refuted", "unknown") for goal in goals)
    met = share >= TARGETS[finders] and is_sound
    print(f"  refuted {share:.0%} of {len(goals)} (target {TARGETS[finders]:.0%})")
    print(f"  median {statistics.median(goal['ms'] for goal in goals):.0f} ms;",
          f"not refuted: {', '.join(missed) or 'none'}")
    print(f"  {'met' if met else 'MISSED'}")
    return met
