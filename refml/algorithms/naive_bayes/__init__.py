"""Naive Bayes (Harrington, chapter 4).

    P(class | row) is in proportion to P(class) * product_j P(x_j | class)

"Naive" is the assumption that, within a class, the columns are independent. A long product of
probabilities underflows, so we add logarithms instead. Each factor becomes a term: (column,
[log P(x_j | class) for each class]).

The variants differ only in their terms: `columns` has them for categories and measurements, and
`words` for counts. Learning is counting, so two batches of rows can be learnt apart and merged.
"""

from math import inf

from ...hints import Any, Point, Vector
from ..arithmetic import log_or_minus_inf, softmax


def posterior(log_prior: Vector, terms: list[tuple[Any, Vector]]) -> Vector:
    """P(class | row). If the terms rule out every class, they are ignored.

    >>> from math import log
    >>> posterior([log(0.2), log(0.8)], [("x", [log(0.4), log(0.1)])])
    [0.5, 0.5]
    """
    scores = log_joint(log_prior, terms)
    return softmax(scores if max(scores) > -inf else log_prior)


def log_joint(log_prior: Vector, terms: list[tuple[Any, Vector]]) -> Vector:
    """log P(class) + sum_j log P(x_j | class), for each class."""
    return list(map(sum, zip(log_prior, *[logs for _, logs in terms])))


def log_priors(class_counts: Point, alpha: float) -> Vector:
    """log P(class): the share of the training rows that each class has."""
    total = sum(class_counts)
    return [log_smoothed(count, total, alpha, len(class_counts)) for count in class_counts]


def log_smoothed(count: float, total: float, alpha: float, outcomes: int) -> float:
    """log(count / total), as if each possible outcome had been seen `alpha` more times (Laplace).

    With nothing seen and nothing added, all outcomes are equally likely.
    """
    if total == alpha == 0:
        alpha = 1
    return log_or_minus_inf((count + alpha) / (total + alpha * outcomes))


def merge_counts(old: dict[Any, float], new: dict[Any, float]) -> dict[Any, float]:
    merged = old.copy()
    for value, count in new.items():
        merged[value] = merged.get(value, 0) + count
    return merged
