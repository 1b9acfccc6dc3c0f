"""Naive Bayes for a table: categorical columns, Gaussian columns, or some of each.

Learning reduces each column, within each class, to a summary: {category: count}, or the moments
(count, mean, sum of squared deviations), or None if the class has no value there.
"""

from math import log, pi

from ...hints import Any, Point, Row, Sequence, Vector
from ..arithmetic import count_each, mean, scatter
from . import log_smoothed, merge_counts


def terms(likelihoods: Sequence[Any], row: Row) -> list[tuple[int, Vector]]:
    """A term for each column that has something to say.

    A missing value, an unseen category and a constant column have not: they are skipped.
    """
    found = []
    for column, value in enumerate(row):
        if value is not None and likelihoods[column] is not None:
            logs = likelihoods[column].logs(value)
            if logs is not None:
                found.append((column, logs))
    return found


class Frequencies:
    """A categorical column: P(value | class) is how often the class had that value."""

    def __init__(self, table: dict[Any, Vector]) -> None:
        self.table = table

    def logs(self, value: Any) -> "Vector | None":
        return self.table.get(value)


class Gaussians:
    """A numeric column: each class has a bell curve of its own.

    log p(x | class) = -log(2 pi variance) / 2 - (x - mean)^2 / (2 variance)
    """

    def __init__(self, means: Vector, variances: Vector) -> None:
        self.means, self.variances = means, variances
        self.curves = [(m, 2 * v, -log(2 * pi * v) / 2) for m, v in zip(means, variances)]

    def logs(self, x: float) -> Vector:
        return [peak - (x - m) * (x - m) / width for m, width, peak in self.curves]


def frequencies(summaries: Sequence[Any], categories: Row, alpha: float) -> Frequencies:
    """The likelihood of a categorical column, from its summary in each class."""
    table: dict[Any, Vector] = {value: [] for value in categories}
    for summary in summaries:
        counts = summary or {}
        total = sum(counts.values())
        for value in categories:
            table[value].append(log_smoothed(counts.get(value, 0), total, alpha, len(categories)))
    return Frequencies(table)


def gaussians(summaries: Sequence[Any], ddof: int, smoothing: float) -> "Gaussians | None":
    """The likelihood of a numeric column, from its summary in each class. None if it is constant.

    A class whose values are all equal would have a curve of no width. So we add to each
    variance `smoothing` times the variance of the whole column.
    """
    whole: Any = None
    for summary in summaries:
        whole = merge(whole, summary)
    extra = smoothing * whole[2] / whole[0] if whole else 0
    if extra == 0:
        return None
    moments = [summary or whole for summary in summaries]
    return Gaussians(
        [center for _, center, _ in moments],
        [squares / max(count - ddof, 1) + extra for count, _, squares in moments],
    )


def summarize(values: Row, categorical: bool) -> Any:
    """The summary of one column within one class.

    >>> summarize(["a", "b", None, "a"], True), summarize([1.0, 1.0], False)
    ({'a': 2, 'b': 1}, (2, 1.0, 0.0))
    """
    if categorical:
        counts = count_each(values)
        counts.pop(None, None)
        return counts or None
    known = [x for x in values if x is not None] if None in values else values
    if not known:
        return None
    center = mean(known)
    return len(known), center, scatter(known, center)


def merge(old: Any, new: Any) -> Any:
    """The summary of two batches together."""
    if old is None or new is None:
        return old or new
    return merge_counts(old, new) if isinstance(old, dict) else merge_moments(old, new)


def merge_moments(old: Point, new: Point) -> Point:
    """Chan, Golub and LeVeque (1979). It never takes one large square from another."""
    (n, mean_n, squares_n), (m, mean_m, squares_m) = old, new
    gap = mean_m - mean_n
    return n + m, mean_n + gap * m / (n + m), squares_n + squares_m + gap * gap * n * m / (n + m)
