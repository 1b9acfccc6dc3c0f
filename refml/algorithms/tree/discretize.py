"""Cutting a numeric column into intervals. Each method returns the cuts, in increasing order.

A value that equals a cut belongs to the interval below it.
"""

from math import log2

from ...hints import Point, Vector
from ..arithmetic import add, add_multiple, count_at_most, distinct, tidy_midpoint
from ..primitives import order_by, ordered
from ..ties import first_least
from .criteria import Entropy
from .impurity import entropy, information_gain


def equal_width(values: Point, n_bins: int) -> Vector:
    """Intervals of the same length.

    >>> equal_width([0, 1, 9], 3)
    [3.0, 6.0]
    """
    low, high = min(values), max(values)
    cuts = [low + (high - low) * i / n_bins for i in range(1, n_bins)]
    return distinct([cut for cut in cuts if cut < high])


def equal_frequency(values: Point, n_bins: int) -> Vector:
    """Intervals with the same number of values, as nearly as equal values allow.

    >>> equal_frequency([1, 2, 3, 50], 2)
    [2.5]
    """
    values = ordered(values)
    gaps = [i for i in range(1, len(values)) if values[i - 1] < values[i]]
    cuts = []
    for part in range(1, n_bins if gaps else 0):
        ideal = part * len(values) / n_bins
        passed = count_at_most(gaps, ideal)
        around = gaps[max(passed - 1, 0) : passed + 1]
        i = around[first_least([abs(gap - ideal) for gap in around])]
        cuts.append(tidy_midpoint(values[i - 1], values[i]))
    return distinct(cuts)


def by_entropy(values: Point, labels: list[int], n_classes: int) -> Vector:
    """Cut where the gain is greatest, and again in each part, while it pays (Fayyad and Irani)."""
    cuts, pending = [], [order_by(values, range(len(values)))]
    while pending:
        rows = pending.pop()
        cut, parts = best_cut(values, labels, n_classes, rows)
        if cut is not None and pays(*parts):
            cuts.append(cut)
            below = count_at_most([values[row] for row in rows], cut)
            pending += [rows[:below], rows[below:]]
    return ordered(cuts)


def best_cut(
    values: Point, labels: list[int], n_classes: int, rows: list[int]
) -> "tuple[float | None, list[Vector]]":
    """For rows sorted by value: (the cut with most gain, if any; each part's class weights)."""
    here, left = Entropy(labels, n_classes, dict.fromkeys(rows, 1.0)), [0.0] * n_classes
    # The sweep updates `left`.
    offers = [(here.remainder(left), around) for around in here.sweep(values, rows, left)]
    if not offers:
        return None, [here.whole]
    cut = tidy_midpoint(*offers[first_least([remainder for remainder, _ in offers])][1])
    left = here.totals([row for row in rows if values[row] <= cut])
    return cut, [left, add_multiple(here.whole, -1, left)]


def pays(left: Vector, right: Vector) -> bool:
    """Minimum description length: a cut must save more bits than it takes to describe."""
    whole = add(left, right)
    n = sum(whole)
    k, k_left, k_right = [len([w for w in part if w > 0]) for part in (whole, left, right)]
    # log2(3^k - 2), where 3^k itself might be too large for a float
    choices = k * log2(3) + log2(1 - 2 * (1 / 3) ** k)
    codes = k * entropy(whole) - k_left * entropy(left) - k_right * entropy(right)
    return k > 1 and n * information_gain([left, right]) > log2(n - 1) + choices - codes
