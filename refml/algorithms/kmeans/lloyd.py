"""Lloyd's iteration (Lloyd 1957; Harrington, chapter 10).

Give each point to its nearest centre, and move each centre to the mean of its points. Neither
move can raise the SSE, so in the end nothing changes. That end is a local minimum, and often not
the best one.
"""

from ...hints import Metric, Point, Sequence, Steps
from ..arithmetic import count_each, mean
from ..distances import euclidean
from ..primitives import dot, ordered
from ..ties import TOLERANCE, first_least, tie_limit


class Clustering:
    """Points divided into k clusters, none of them empty, each with its mean as its centre."""

    def __init__(self, points: Sequence[Point], labels: list[int], k: int) -> None:
        self.labels = labels
        self.members: list[list[Point]] = [[] for _ in range(k)]
        for point, label in zip(points, labels):
            self.members[label].append(point)
        self.centers = [centroid(members) for members in self.members]
        self.sse = sum(map(cluster_sse, self.members, self.centers))
        self.rounds, self.converged = 0, True


def lloyd(
    points: Sequence[Point],
    centers: Sequence[Point],
    max_iter: int,
    distance: Metric = euclidean,
    guess: "list[int] | None" = None,
) -> Steps[Clustering]:
    """Iterate from the given centres. There must be at least as many distinct points.

    The mean minimises squared Euclidean distance only. With any other `distance` the SSE may
    rise, and the iteration may go round in circles until `max_iter`. A `guess` at the labels
    only saves time.
    """
    labels = assign(points, centers, distance, guess or [0] * len(points))
    for rounds in range(1, max_iter + 1):
        now = Clustering(points, fill_empty(points, labels, centers), len(centers))
        centers = now.centers
        yield {"step": "round", "round": rounds, "centers": centers, "sse": now.sse}
        labels = assign(points, centers, distance, now.labels)
        now.rounds, now.converged = rounds, labels == now.labels
        if now.converged:
            break
    return now


def nearest_center(centers: Sequence[Point], distance: Metric, point: Point) -> int:
    return first_least([distance(center, point) for center in centers])


def assign(
    points: Sequence[Point], centers: Sequence[Point], distance: Metric, guess: list[int]
) -> list[int]:
    """Each point's nearest centre."""
    if distance is euclidean:
        return assign_quickly(points, centers, guess)
    return [nearest_center(centers, distance, point) for point in points]


def fill_empty(points: Sequence[Point], labels: list[int], centers: Sequence[Point]) -> list[int]:
    """Give each empty cluster the point that is farthest from its centre, and can be spared."""
    used = set(labels)
    for empty in [label for label in range(len(centers)) if label not in used]:
        sizes = count_each(labels)
        scores = [
            -euclidean(point, centers[label]) if sizes[label] > 1 else 1.0
            for point, label in zip(points, labels)
        ]
        labels[first_least(scores)] = empty
    return labels


def centroid(points: Sequence[Point]) -> Point:
    return tuple([mean(column) for column in zip(*points)])


def cluster_sse(points: Sequence[Point], center: Point) -> float:
    distances = [euclidean(point, center) for point in points]
    return dot(distances, distances)


def best_run(
    points: Sequence[Point],
    starts: Sequence[Sequence[Point]],
    max_iter: int,
    distance: Metric = euclidean,
) -> Steps[Clustering]:
    """Run from each of several starts, and keep the lowest SSE. The first wins a tie."""
    best = None
    for number, start in enumerate(starts, 1):
        yield {"step": "start", "start": number, "centers": start}
        run = yield from lloyd(points, start, max_iter, distance)
        if best is None or tie_limit(run.sse) < best.sse:
            best = run
    assert best is not None
    return best


def assign_quickly(
    points: Sequence[Point], centers: Sequence[Point], guess: list[int]
) -> list[int]:
    """`nearest_center` for every point, without measuring to centres that cannot win.

    If a point is d from the centre that we guess, any centre more than 2d from that one is more
    than d from the point: the triangle inequality.
    """
    tied = 1 + TOLERANCE  # distances within this factor of each other tie
    rivals = [  # for each centre, (half the gap, label) of the others, nearest first
        ordered([(euclidean(a, b) / 2 / tied, j) for j, b in enumerate(centers) if j != i])
        for i, a in enumerate(centers)
    ]
    labels = []
    for point, own in zip(points, guess):
        best = own
        least = d = euclidean(centers[own], point)
        for half_gap, other in rivals[own]:
            if half_gap > d:
                break
            rival = euclidean(centers[other], point)
            if rival * tied < least or (other < best and rival <= least * tied):
                best, least = other, rival
        labels.append(best)
    return labels
