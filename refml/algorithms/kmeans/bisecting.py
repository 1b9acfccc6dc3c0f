"""Bisecting k-means (Steinbach, Karypis and Kumar 2000; Harrington, chapter 10).

Start with one cluster, and cut one in two until there are k. A cut is never undone, so a point
may end in a cluster whose centre is not its nearest. To predict, we repeat the cuts.
"""

from math import inf

from ...hints import Point, Sequence, Steps
from .. import finish
from ..distances import euclidean
from ..generator import Random
from ..ties import first_least
from .lloyd import Clustering, best_run, centroid, cluster_sse, nearest_center
from .starts import plus_plus


class Bisection:
    """One cluster's SSE, the best two `halves` found for it, and the `gain`: the fall in SSE.

    A cluster of equal points has no halves.
    """

    def __init__(self, points: Sequence[Point], tries: int, max_iter: int, random: Random) -> None:
        self.points, self.sse = points, cluster_sse(points, centroid(points))
        self.halves, self.gain = None, -inf
        if any(point != points[0] for point in points):
            starts = [plus_plus(points, 2, random) for _ in range(tries)]
            self.halves = finish(best_run(points, starts, max_iter))
            self.gain = self.sse - self.halves.sse


def bisect(
    points: Sequence[Point], k: int, by_gain: bool, tries: int, max_iter: int, random: Random
) -> Steps[tuple[Clustering, list[tuple[int, list[Point]]]]]:
    """(The clusters, the cuts). Each cut is (the cluster that was cut, its two new centres).

    We cut the cluster that has most to gain or, without `by_gain`, the one with the largest SSE.
    """
    offers = [Bisection(points, tries, max_iter, random)]
    cuts, rounds, converged = [], 0, True
    while len(offers) < k:
        scores = [inf if not o.halves else -o.gain if by_gain else -o.sse for o in offers]
        chosen = first_least(scores)
        halves, gain = offers[chosen].halves, offers[chosen].gain
        assert halves is not None  # there are at least k distinct points
        cuts.append((chosen, halves.centers))
        rounds, converged = rounds + halves.rounds, converged and halves.converged
        parts: list[list[Point]] = [[], []]
        for point in offers[chosen].points:
            parts[nearest_center(halves.centers, euclidean, point)].append(point)
        offers[chosen], second = [Bisection(part, tries, max_iter, random) for part in parts]
        offers.append(second)
        yield {
            "step": "bisect",
            "cluster": chosen,
            "gain": gain,
            "centers": halves.centers,
            "sse": sum([offer.sse for offer in offers]),
        }
    result = Clustering(points, [follow_cuts(cuts, point) for point in points], k)
    result.rounds, result.converged = rounds, converged
    return result, cuts


def follow_cuts(cuts: list[tuple[int, list[Point]]], point: Point) -> int:
    """The point's cluster. At each cut the first half keeps the label, and the second is new."""
    label = 0
    for new_label, (cluster, centers) in enumerate(cuts, 1):
        if cluster == label and nearest_center(centers, euclidean, point) == 1:
            label = new_label
    return label
