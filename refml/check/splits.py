"""Every way to split a node's rows, and the impurity that each leaves.

A *tally* sums up some rows: their class counts or, in regression, (1, y, y^2) added up.
Its *cost* is its impurity times its number of rows, so the costs of branches add.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations
from operator import add, mul, sub
from typing import Any, NamedTuple

from .claims import Rows
from .exact import DIGITS, Precision, as_whole_numbers

Tally = tuple[int, ...]

MOST_CATEGORIES = 10  # of which every subset is tried
BIT = 10**50  # entropy is counted in whole parts of a bit


class Rival(NamedTuple):
    cost: Fraction
    column: int
    how: Any  # a threshold, or groups of categories


class Criterion:
    """Gini impurity, entropy or squared error, of any rows of one y."""

    def __init__(self, name: str, labels: list[Any]) -> None:
        self.name, self.labels, self.regression = name, labels, name == "squared_error"
        self.cost = cache(COSTS[name])
        if self.regression:
            [[targets]], scale = as_whole_numbers([labels])
            self.tallies: list[Tally] = [(1, y, y * y) for y in targets]
            self.unit = Fraction(1, scale * scale)
        else:
            classes = sorted(set(labels))
            self.tallies = [tuple(int(label == c) for c in classes) for label in labels]
            self.unit = Fraction(1, BIT if name == "entropy" else 1)

    def tally(self, rows: list[int]) -> Tally:
        return merge(self.tallies[i] for i in rows)

    def size(self, tally: Tally) -> int:
        return tally[0] if self.regression else sum(tally)

    def noise(self) -> int:
        """Costs this close are equal. Only logarithms are inexact."""
        return 1000 if self.name == "entropy" else 0

    def rounding(self, rows: list[int], precision: Precision) -> Fraction:
        """How far an honest cost can be off, at a node with these rows."""
        error = self.cost(self.tally(rows)) * (precision.slack + len(rows) * precision.epsilon)
        if self.regression:
            largest = max(abs(self.tallies[i][1]) for i in rows)
            error += 2 * len(rows) * precision.error_of_mean(len(rows), largest) ** 2
        return error


def gini_cost(counts: Tally) -> Fraction:
    n = sum(counts)
    return Fraction(n * n - sum(map(mul, counts, counts)), n)


def entropy_cost(counts: Tally) -> Fraction:
    return Fraction(n_log_n(sum(counts)) - sum(map(n_log_n, counts)))


def squared_error_cost(tally: Tally) -> Fraction:
    n, total, squares = tally
    return Fraction(n * squares - total * total, n)


COSTS = {"gini": gini_cost, "entropy": entropy_cost, "squared_error": squared_error_cost}


@cache
def n_log_n(n: int) -> int:
    bits = DIGITS.divide(Decimal(max(n, 1)).ln(DIGITS), Decimal(2).ln(DIGITS))
    return int(DIGITS.multiply(bits, n * BIT))


@dataclass
class Search:
    """The splits that a tree was free to choose from."""

    X: Rows
    criterion: Criterion
    categorical: set[int]
    multiway: bool
    least: int  # rows in a branch

    def rivals(self, rows: list[int]) -> Iterator[Rival]:
        for column in range(len(self.X[0])):
            tallies = self.by_value(rows, column)
            if len(tallies) < 2:
                continue
            if column not in self.categorical:
                yield from self.thresholds(column, tallies)
            elif self.multiway:
                yield from self.rival(column, [[v] for v in tallies], list(tallies.values()))
            elif self.can_order(rows):
                yield from self.ordered_subsets(column, tallies)
            elif len(tallies) <= MOST_CATEGORIES:
                yield from self.subsets(column, tallies)

    def unsearched(self, rows: list[int]) -> list[int]:
        """The columns with too many categories for `rivals`."""
        if self.multiway or self.can_order(rows):
            return []
        return [
            j for j in sorted(self.categorical) if len(self.by_value(rows, j)) > MOST_CATEGORIES
        ]

    def can_order(self, rows: list[int]) -> bool:
        """Is the best subset sure to be a cut in the order of the means (Breiman et al. 1984)?"""
        two = len({self.criterion.labels[i] for i in rows}) <= 2
        return self.least == 1 and (two or self.criterion.regression)

    def by_value(self, rows: list[int], column: int) -> dict[Any, Tally]:
        found: dict[Any, Tally] = {}
        for i in rows:
            value, tally = self.X[i][column], self.criterion.tallies[i]
            found[value] = tuple(map(add, found[value], tally)) if value in found else tally
        return found

    def thresholds(self, column: int, tallies: dict[Any, Tally]) -> Iterator[Rival]:
        values = sorted(tallies)
        for low, high, sides in zip(values, values[1:], cuts([tallies[v] for v in values])):
            middle = low / 2 + high / 2
            yield from self.rival(column, middle if low <= middle < high else low, sides)

    def ordered_subsets(self, column: int, tallies: dict[Any, Tally]) -> Iterator[Rival]:
        whole = merge(tallies.values())
        part = 1 if self.criterion.regression else whole.index(max(whole))
        means = {v: Fraction(t[part], self.criterion.size(t)) for v, t in tallies.items()}
        values = sorted(means, key=means.__getitem__)
        for count, sides in enumerate(cuts([tallies[v] for v in values]), start=1):
            yield from self.rival(column, [values[:count], values[count:]], sides)

    def subsets(self, column: int, tallies: dict[Any, Tally]) -> Iterator[Rival]:
        values = list(tallies)
        for count in range(1, len(values)):
            for chosen in combinations(values[1:], count):
                groups = [[v for v in values if v not in chosen], list(chosen)]
                yield from self.rival(column, groups, [merge(map(tallies.get, g)) for g in groups])

    def rival(self, column: int, how: Any, branches: list[Tally]) -> list[Rival]:
        """The split with these branches, or nothing if one is too small."""
        if self.least > 1 and min(map(self.criterion.size, branches)) < self.least:
            return []
        first, *others = map(self.criterion.cost, branches)
        return [Rival(sum(others, first), column, how)]


def cuts(tallies: list[Tally]) -> Iterator[list[Tally]]:
    """The two sides of each cut of the list."""
    whole = merge(tallies)
    left: Tally = (0,) * len(whole)
    for tally in tallies[:-1]:
        left = tuple(map(add, left, tally))
        yield [left, tuple(map(sub, whole, left))]


def merge(tallies: Iterable[Any]) -> Tally:
    return tuple(map(sum, zip(*tallies)))
