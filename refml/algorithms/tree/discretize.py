"""Cutting a numeric column into intervals. Each method returns the cuts, in increasing order.

A value that equals a cut belongs to the interval below it.
"""

from math import log2

from ...hints import Point, Vector
from ..arithmetic import count_at_most, distinct, tidy_midpoint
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
        here = Entropy(labels, n_classes, dict.fromkeys(rows, 1.0))
        i = best_cut(here, values, rows)
        if i and pays(here.totals(rows[:i]), here.totals(rows[i:]), here.whole):
            cuts.append(tidy_midpoint(values[rows[i - 1]], values[rows[i]]))
            pending += [rows[:i], rows[i:]]
    return ordered(cuts)


def best_cut(here: Entropy, values: Point, rows: list[int]) -> int:
    """How many of the sorted rows fall below the cut with most gain; 0 if they cannot be cut."""
    whole = here.totals(rows)
    sweep = here.sweep(values, rows, [0.0] * len(whole))
    offers = [(i, here.remainder(left, whole)) for i, left in sweep]
    return offers[first_least([remainder for _, remainder in offers])][0] if offers else 0


def pays(left: Vector, right: Vector, whole: Vector) -> bool:
    """Minimum description length: a cut must save more bits than it takes to describe."""
    n = sum(whole)
    k, k_left, k_right = [len([w for w in part if w > 0]) for part in (whole, left, right)]
    # log2(3^k - 2), where 3^k itself might be too large for a float
    choices = k * log2(3) + log2(1 - 2 * (1 / 3) ** k)
    codes = k * entropy(whole) - k_left * entropy(left) - k_right * entropy(right)
    return k > 1 and n * information_gain([left, right]) > log2(n - 1) + choices - codes
