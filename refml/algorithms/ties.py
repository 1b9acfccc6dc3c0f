"""When two scores tie, and which one wins.

0.1 + 0.2 and 0.3 differ in the last bit, and which way depends on the order of the sum and on
the machine. So scores within a relative 1e-12 tie, and the first of them wins.
"""

from ..hints import Point, Vector

TOLERANCE = 1e-12


def tie_limit(score: float, scale: float = 0.0) -> float:
    """The largest number that ties with `score`.

    A score that is the difference of larger numbers has their rounding error, not its own:
    give their size as `scale`.
    """
    return score + TOLERANCE * max(abs(score), scale)


def first_least(scores: Point, scale: float = 0.0) -> int:
    """The position of the first score that ties with the least.

    >>> first_least([0.5, 0.1 + 0.2, 0.3])
    1
    """
    limit = tie_limit(min(scores), scale)
    position = 0
    while scores[position] > limit:
        position += 1
    return position


def proportions(weights: Point) -> Vector:
    """Each weight's share of the total. Those that tie for the largest come out exactly equal.

    >>> proportions([0.3, 0.1 + 0.2])
    [0.5, 0.5]
    """
    total, largest = sum(weights), max(weights)
    tied = largest * (1 - TOLERANCE)
    return [(largest if weight >= tied else weight) / total for weight in weights]


def first_most(shares: Vector) -> int:
    """The position of the first of the largest `proportions`."""
    return shares.index(max(shares))
