"""Small formulas that several algorithms share, written with care for rounding."""

from math import exp, inf, log

from ..hints import Any, Iterable, Point, Sequence, Vector
from .primitives import dist, fsum, ordered
from .ties import proportions

LARGEST_FLOAT = 1.7976931348623157e308


def mean(values: Point) -> float:
    """The average. That of equal values is exactly that value, which sum / n can miss."""
    first = values[0]
    if first == values[-1] and values.count(first) == len(values):
        return first
    return fsum(values) / len(values)


def weighted_mean(values: Point, weights: Point) -> float:
    """sum_i w_i x_i / sum_i w_i, never rounded to outside the range of the values."""
    average = fsum([w * x for w, x in zip(weights, values)]) / fsum(weights)
    return min(max(average, min(values)), max(values))


def scatter(values: Point, center: float) -> float:
    """sum_i (x_i - center)^2: the squared distance from the values to the center repeated."""
    root = dist(values, [center] * len(values))
    return root * root


def midpoint(low: float, high: float) -> float:
    """A threshold t halfway between two values, with low <= t < high."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low  # there is no float between neighbours


def tidy_midpoint(low: float, high: float) -> float:
    """The same, but the short decimal that a reader expects, if only rounding missed it.

    >>> midpoint(0.1, 0.2), tidy_midpoint(0.1, 0.2)
    (0.15000000000000002, 0.15)
    """
    middle = midpoint(low, high)
    decimal = round(middle * 1e9) / 1e9 if abs(middle) < 1e6 else middle
    return (
        decimal if abs(decimal - middle) < 1e-15 * abs(middle) and low < decimal < high else middle
    )


def softmax(scores: Point) -> Vector:
    """exp(s_c) / sum_k exp(s_k). Taking the top score from each first prevents overflow."""
    top = max(scores)
    return proportions([exp(score - top) for score in scores])


def log_or_minus_inf(x: float) -> float:
    return log(x) if x > 0 else -inf


def count_at_most(increasing: Point, x: float) -> int:
    """How many of the sorted values are <= x, by binary search."""
    low, high = 0, len(increasing)
    while low < high:
        middle = (low + high) // 2
        if increasing[middle] <= x:
            low = middle + 1
        else:
            high = middle
    return low


def distinct(values: Iterable[Any]) -> list[Any]:
    """The different values other than None, in order: numbers, and then strings."""
    found = set(values)
    found.discard(None)
    numbers = [value for value in found if not isinstance(value, str)]
    return ordered(numbers) + ordered([value for value in found if isinstance(value, str)])


def count_each(values: Iterable[Any]) -> dict[Any, float]:
    """{value: how many times it occurs}."""
    counts: dict[Any, float] = {}
    for value in values:
        if value in counts:
            counts[value] += 1
        else:
            counts[value] = 1
    return counts


def group_by(keys: Sequence[Any], positions: Iterable[int]) -> dict[Any, list[int]]:
    """{key: the positions that have it}.

    >>> group_by("abab", [0, 1, 2])
    {'a': [0, 2], 'b': [1]}
    """
    groups: dict[Any, list[int]] = {}
    for position in positions:
        key = keys[position]
        if key in groups:
            groups[key].append(position)
        else:
            groups[key] = [position]
    return groups


def add(u: Point, v: Point) -> Vector:
    return [a + b for a, b in zip(u, v)]


def add_multiple(u: Point, factor: float, v: Point) -> Vector:
    """u + factor * v."""
    return [a + factor * b for a, b in zip(u, v)]
