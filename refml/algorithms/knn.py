"""k-nearest neighbours (Fix and Hodges 1951; Harrington, chapter 2).

There is nothing to learn. To predict, find the k training points nearest the query (`scan`),
give each a vote (`votes`), and count the votes (`class_shares`) or average them (`average`).
"""

from ..hints import Metric, Point, Row, Sequence, Vector
from .arithmetic import weighted_mean
from .primitives import ordered
from .ties import proportions, tie_limit


def scan(points: Sequence[Row], distance: Metric, k: int, query: Row) -> list[tuple[float, int]]:
    """The query's neighbours, as (distance, row number), found by measuring to every point.

    >>> scan([[0], [3], [4], [9]], lambda u, v: abs(u[0] - v[0]), 2, [5])
    [(1, 2), (2, 1)]
    """
    distances = [distance(point, query) for point in points]
    reach = upper_bound(distances, k)
    return nearest([(d, row) for row, d in enumerate(distances) if d <= reach], k)


def nearest(candidates: list[tuple[float, int]], k: int) -> list[tuple[float, int]]:
    """The k nearest candidates, nearest first, and any others that tie with the k-th."""
    candidates = ordered(candidates)
    reach = tie_limit(candidates[k - 1][0])
    return [candidate for candidate in candidates if candidate[0] <= reach]


def votes(k: int, by_distance: bool, neighbors: list[tuple[float, int]]) -> list[tuple[int, float]]:
    """(row number, vote) for each neighbour.

    Each has one vote, except that those tied for the last place share the votes that are left.
    So the order of the training rows does not matter.

    >>> votes(2, False, [(1.0, 7), (2.0, 3), (2.0, 5)])
    [(7, 1.0), (3, 0.5), (5, 0.5)]
    """
    last = neighbors[k - 1][0]
    certain = len([d for d, _ in neighbors if tie_limit(d) < last])
    share = (k - certain) / (len(neighbors) - certain)
    weights = [1.0] * certain + [share] * (len(neighbors) - certain)
    if by_distance:
        weights = [w * closeness(d, neighbors[0][0]) for w, (d, _) in zip(weights, neighbors)]
    return [(row, weight) for (_, row), weight in zip(neighbors, weights)]


def closeness(distance: float, least: float) -> float:
    """1 / distance, scaled so that the nearest gets 1. An exact match leaves the rest with 0."""
    return 1.0 if distance == least else least / distance


def class_shares(labels: list[int], n_classes: int, cast: list[tuple[int, float]]) -> Vector:
    """Classification: each class's share of the votes."""
    totals = [0.0] * n_classes
    for row, vote in cast:
        totals[labels[row]] += vote
    return proportions(totals)


def average(targets: Point, cast: list[tuple[int, float]]) -> float:
    """Regression: the mean of the neighbours' targets, weighted by their votes."""
    return weighted_mean([targets[row] for row, _ in cast], [vote for _, vote in cast])


def upper_bound(distances: Vector, k: int) -> float:
    """The k nearest of all are no farther than the k nearest of a few. That saves sorting all."""
    few = distances[::16] if len(distances) >= 16 * k else distances
    return tie_limit(ordered(few)[k - 1])
