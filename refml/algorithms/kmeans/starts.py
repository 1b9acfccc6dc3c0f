"""Three ways to choose the first k centres. There must be at least k distinct points."""

from ...hints import Point, Sequence
from ..distances import euclidean
from ..generator import Random


def plus_plus(points: Sequence[Point], k: int, random: Random) -> list[Point]:
    """k-means++ (Arthur and Vassilvitskii 2007): spread the centres out.

    A point's chance of being the next centre goes with its squared distance from those so far.
    """
    centers = [points[random.below(len(points))]]
    gaps = [euclidean(point, centers[0]) for point in points]
    while len(centers) < k:
        widest = max(gaps)  # dividing by it keeps tiny squares from underflowing
        new = points[random.pick([(gap / widest) * (gap / widest) for gap in gaps])]
        centers.append(new)
        gaps = [d if (d := euclidean(p, new)) < gap else gap for p, gap in zip(points, gaps)]
    return centers


def random_rows(points: Sequence[Point], k: int, random: Random) -> list[Point]:
    """k different points, drawn at random (Forgy 1965)."""
    centers: list[Point] = []
    for point in random.shuffled(points):
        if len(centers) < k and point not in centers:
            centers.append(point)
    return centers


def bounding_box(points: Sequence[Point], k: int, random: Random) -> list[Point]:
    """k places drawn uniformly from the smallest box that holds the points (Harrington)."""
    sides = [(min(column), max(column)) for column in zip(*points)]
    return [[random.uniform(low, high) for low, high in sides] for _ in range(k)]
