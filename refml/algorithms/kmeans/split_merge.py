"""Getting Lloyd's iteration out of a poor local minimum, without changing k.

The usual fault is two centres in one true cluster, and one centre across two others. No small
move mends that. So: merge two clusters, split a third, run Lloyd, and keep it if the SSE fell.
"""

from ...hints import Callable, Metric, Point, Sequence, Steps
from .. import finish
from ..distances import euclidean
from ..generator import Random
from ..primitives import order_by, ordered
from ..ties import tie_limit
from .bisecting import Bisection
from .lloyd import Clustering, centroid, lloyd

PATIENCE = 3  # we stop when this many of the most promising moves have all failed


def refine(
    points: Sequence[Point],
    best: Clustering,
    merge_rule: Callable[[Clustering, int, int], float],
    max_iter: int,
    distance: Metric,
    random: Random,
) -> Steps[Clustering]:
    """Make moves until none of the most promising helps. A move needs three clusters."""
    improved = len(best.centers) >= 3
    while improved:
        improved = False
        for split, a, b, start in promising_moves(best, merge_rule, max_iter, random):
            trial = finish(lloyd(points, start, max_iter, distance, best.labels))
            improved = tie_limit(trial.sse) < best.sse
            yield {
                "step": "move",
                "split": split,
                "merge": [a, b],
                "merge_cost": sse_increase(best, a, b),
                "centers": trial.centers,
                "sse": trial.sse,
                "kept": improved,
            }
            if improved:
                best = trial
                break
    return best


def promising_moves(
    now: Clustering,
    merge_rule: Callable[[Clustering, int, int], float],
    max_iter: int,
    random: Random,
) -> list[tuple[int, int, int, list[Point]]]:
    """(Cluster to split, two to merge, the centres after that), by merge cost less split gain."""
    k = len(now.centers)
    pairs = ordered([(merge_rule(now, a, b), a, b) for b in range(k) for a in range(b)])
    moves, costs = [], []
    for split, members in enumerate(now.members):
        offer = Bisection(members, 1, max_iter, random)
        if offer.halves:
            _, a, b = next(pair for pair in pairs if split not in pair[1:])
            centers: list[Point] = list(now.centers)
            centers[a] = centroid(now.members[a] + now.members[b])
            centers[split], centers[b] = offer.halves.centers
            moves.append((split, a, b, centers))
            costs.append(sse_increase(now, a, b) - offer.gain)
    return [moves[i] for i in order_by(costs, range(len(moves)))[:PATIENCE]]


def center_gap(now: Clustering, a: int, b: int) -> float:
    """The first merge rule: the two clusters whose centres are nearest."""
    return euclidean(now.centers[a], now.centers[b])


def sse_increase(now: Clustering, a: int, b: int) -> float:
    """The second: the two whose merging adds least to the SSE, n m / (n + m) * gap^2 (Ward)."""
    n, m, gap = len(now.members[a]), len(now.members[b]), center_gap(now, a, b)
    return n * m / (n + m) * gap * gap
