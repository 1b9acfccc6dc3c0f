"""How well points sit in their clusters (Rousseeuw 1987).

SSE always falls as k rises, so it cannot choose k alone. The silhouette has a peak.
"""

from ...hints import Point, Sequence
from ..arithmetic import mean
from ..distances import euclidean


def silhouette(clusters: Sequence[Sequence[Point]]) -> float:
    """The mean of (b - a) / max(a, b) over the points of two or more clusters: from -1 to 1.

    a is a point's mean distance to the others in its cluster, and b its mean distance to the
    points of the next best cluster. A point alone in its cluster scores 0.

    >>> silhouette([[[0], [2]], [[8]]]) == (6 / 8 + 4 / 6 + 0) / 3
    True
    """
    scores = []
    for own, members in enumerate(clusters):
        for point in members:
            sums = [sum([euclidean(point, other) for other in cluster]) for cluster in clusters]
            a = sums[own] / max(len(members) - 1, 1)
            b = min([sums[i] / len(clusters[i]) for i in range(len(clusters)) if i != own])
            scores.append((b - a) / max(a, b) if len(members) > 1 and a != b else 0.0)
    return mean(scores)
