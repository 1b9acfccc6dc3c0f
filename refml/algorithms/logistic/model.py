"""The logistic model: a weighted sum of the columns is the log of the odds.

Two classes need one score, which speaks for the second class. More need a score each.
"""

from math import exp

from ...hints import Any, Line, Point, Sequence, Vector
from ..arithmetic import softmax
from ..ties import proportions
from .lines import line_dot


def scores(coefficients: Sequence[Any], intercepts: Point, row: Line) -> Vector:
    """z = b + sum_j w_j x_j, for each set of weights."""
    return [b + line_dot(row, weights) for weights, b in zip(coefficients, intercepts)]


def probabilities(z: Point) -> Vector:
    """P(class | row), from the row's scores."""
    return proportions([sigmoid(-z[0]), sigmoid(z[0])]) if len(z) == 1 else softmax(z)


def sigmoid(z: float) -> float:
    """1 / (1 + e^-z), arranged so that the power cannot overflow.

    >>> sigmoid(0), sigmoid(-800)
    (0.5, 0.0)
    """
    if z >= 0:
        return 1 / (1 + exp(-z))
    odds = exp(z)
    return odds / (1 + odds)
