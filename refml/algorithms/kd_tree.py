"""A k-d tree finds the same neighbours as `knn.scan` without measuring to every point.

After Friedman, Bentley and Finkel (1977). Space is cut into boxes, and a box that is farther away
than the k-th neighbour found so far is never opened. That holds for Euclidean, Manhattan and
Chebyshev distance, and it pays when there are few columns.

The tree is a list of boxes. A leaf is (None, None, its row numbers). Any other box is
(axis, cut, [lower box, upper box]), with the lower half's points <= cut <= the upper half's.
"""

from math import inf

from ..hints import Any, Metric, Point, Sequence
from .knn import nearest
from .primitives import order_by
from .ties import tie_limit

LEAF_SIZE = 24


def build(points: Sequence[Point]) -> list[tuple[Any, Any, list[int]]]:
    """Halve each box at the median of its widest side, until it holds few points."""
    columns = list(zip(*points))
    boxes: list[tuple[Any, Any, list[int]]] = [(None, None, list(range(len(points))))]
    for index, (_, _, rows) in enumerate(boxes):  # the list grows as we go
        if len(rows) > LEAF_SIZE:
            axis = widest_axis([points[row] for row in rows[:: len(rows) // LEAF_SIZE]])
            rows, half = order_by(columns[axis], rows), len(rows) // 2
            boxes[index] = (axis, columns[axis][rows[half]], [len(boxes), len(boxes) + 1])
            boxes += [(None, None, rows[:half]), (None, None, rows[half:])]
    return boxes


def widest_axis(sample: Sequence[Point]) -> int:
    widths = [max(column) - min(column) for column in zip(*sample)]
    return widths.index(max(widths))


def search(
    boxes: list[tuple[Any, Any, list[int]]],
    points: Sequence[Point],
    distance: Metric,
    k: int,
    query: Point,
) -> list[tuple[float, int]]:
    """The query's neighbours, as (distance, row number)."""
    found: list[tuple[float, int]] = []
    reach = inf  # how far away a point may be, and still be a neighbour
    pending = [(0, query)]  # (a box, the spot in it that is nearest the query)
    while pending:
        box, spot = pending.pop()
        if distance(spot, query) > tie_limit(reach):
            continue
        axis, cut, contents = boxes[box]
        while axis is not None:  # go down on the query's side, and leave the other for later
            side = 0 if query[axis] < cut else 1
            across = list(spot)
            across[axis] = cut
            pending.append((contents[1 - side], across))
            axis, cut, contents = boxes[contents[side]]
        close = [(d, row) for row in contents if (d := distance(points[row], query)) <= reach]
        found += close
        # Points that only tie for the last place cannot shorten the reach.
        if close and len(found) >= k and tie_limit(min(close)[0]) < reach:
            found = nearest(found, k)
            reach = tie_limit(found[k - 1][0])
    return nearest(found, k)
