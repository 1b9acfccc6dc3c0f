"""k-means. The methods are in `algorithms/kmeans/`."""

from ..algorithms.arithmetic import group_by
from ..algorithms.generator import Random
from ..algorithms.kmeans import bisecting, lloyd, split_merge, starts
from ..algorithms.kmeans.silhouette import silhouette
from ..algorithms.ties import first_least
from ..errors import InputError, warn
from ..hints import Any, Point, Sequence, Stage, Steps
from . import rules
from .base import Predictor
from .metrics import measure
from .schema import read_row
from .table import Table, as_list, as_table
from .training import Accepts, read_columns

STARTS = {"k-means++": starts.plus_plus, "random": starts.random_rows, "box": starts.bounding_box}
MERGE_RULES = {"nearest": split_merge.center_gap, "sse": split_merge.sse_increase}
SILHOUETTE_ROWS = 1000


class Clusterer(Predictor):
    TASK = "clustering"
    PARAMETERS = {
        "n_clusters": rules.whole(1),
        "n_init": rules.either(rules.whole(1), rules.one_of("auto")),
        "max_iter": rules.whole(1),
        "random_state": rules.SEED,
    }
    n_clusters: int
    n_init: Any

    def fit_predict(self, X: Any, y: Any = None) -> list[int]:
        """Fit, and return each row's cluster."""
        return list(self.fit(X).labels_)

    def _points(self, X: Any) -> list[Point]:
        self.schema_, columns = read_columns(as_table(X), Accepts("numbers", False))
        points: list[Point] = list(zip(*columns))
        k = self.n_clusters
        if len(set(points[: 2 * k])) < k and len(set(points)) < k:
            raise InputError(
                f"n_clusters is {k}, and X has only {len(set(points))} distinct points"
            )
        return points

    def _tries(self, points: list[Point], k: int) -> int:
        """With "auto", up to 10 starts while they are cheap."""
        tries: int = self.n_init
        if self.n_init == "auto":
            tries = min(max(200_000 // (len(points) * len(points[0]) * k), 1), 10)
        return tries if k > 1 else 1

    def _keep(self, result: lloyd.Clustering) -> None:
        self.cluster_centers_, self.labels_, self.inertia_ = (
            [list(center) for center in result.centers],
            result.labels,
            result.sse,
        )
        self.n_iter_, self.converged_ = result.rounds, result.converged
        if not result.converged:
            warn(f"k-means did not converge in {result.rounds} rounds; raise max_iter")


class KMeans(Clusterer):
    """Finds `n_clusters` centres that make the sum of squared distances (SSE) small.

    init           "k-means++", "random" (rows), "box" (anywhere in the bounding box), a list of
                   centres, or a function (rows, n_clusters, seed) that returns one
    n_init         how many starts to try; "auto" is up to 10 on small data, and 1 on large
    refine         after Lloyd, split one cluster and merge two others while the SSE falls.
                   "nearest" merges the nearest centres, and "sse" the pair that costs least.
                   None is plain Lloyd. "auto" is "sse", or None if centres were given.
    metric         the distance that assigns points: "euclidean", "manhattan", "chebyshev" or a
                   function. With any but the first, the SSE may rise and the fit may not settle.
    max_iter       the most rounds in one run of Lloyd
    random_state   the seed

    `fit` sets `cluster_centers_`, `labels_`, `inertia_` (the SSE), `n_iter_` and `converged_`.

    >>> model = KMeans(2).fit([[0], [1], [10], [11]])
    >>> sorted(model.cluster_centers_), model.inertia_
    ([[0.5], [10.5]], 1.0)
    """

    PARAMETERS = dict(
        Clusterer.PARAMETERS,
        init=rules.either(
            rules.one_of("k-means++", "random", "box"),
            (lambda value: isinstance(value, (list, tuple, Table)), "a list of centres"),
            rules.FUNCTION,
        ),
        refine=rules.one_of("auto", "nearest", "sse", None),
        metric=rules.either(rules.one_of("euclidean", "manhattan", "chebyshev"), rules.FUNCTION),
    )

    def __init__(
        self,
        n_clusters: int = 8,
        init: Any = "k-means++",
        *,
        refine: "str | None" = "auto",
        n_init: "int | str" = "auto",
        metric: Any = "euclidean",
        max_iter: int = 1000,
        random_state: int = 0,
    ) -> None:
        self.n_clusters, self.init, self.refine, self.n_init = n_clusters, init, refine, n_init
        self.metric, self.max_iter, self.random_state = metric, max_iter, random_state

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Steps[None]:
        points, random, distance = self._points(X), Random(self.random_state), measure(self.metric)
        given = not (isinstance(self.init, str) or callable(self.init))
        tries = 1 if given else self._tries(points, self.n_clusters)
        firsts = [self._start(points, random) for _ in range(tries)]
        best = yield from lloyd.best_run(points, firsts, self.max_iter, distance)
        refine = (None if given else "sse") if self.refine == "auto" else self.refine
        if refine:
            rule = MERGE_RULES[refine]
            best = yield from split_merge.refine(
                points, best, rule, self.max_iter, distance, random
            )
        self._keep(best)

    def _start(self, points: list[Point], random: Random) -> Sequence[Point]:
        centers = self.init
        if isinstance(centers, str):
            return STARTS[centers](points, self.n_clusters, random)
        if callable(centers):
            centers = centers([list(p) for p in points], self.n_clusters, random.below(2**32))
        try:
            start = [read_row(self.schema_, center) for center in as_list(centers, "it")]
        except InputError as error:
            raise InputError(f"init must give centres that are like the rows of X: {error}")
        if len(start) != self.n_clusters:
            raise InputError(
                f"init gives {len(start)} centres, and n_clusters is {self.n_clusters}"
            )
        return start

    def _stages(self) -> list[Stage]:
        centers = list(map(tuple, self.cluster_centers_))
        nearest: Stage = lloyd.nearest_center, (centers, measure(self.metric))
        return [self._reader(), nearest]


class BisectingKMeans(Clusterer):
    """Starts with one cluster, and cuts one in two until there are `n_clusters`.

    `strategy` says which to cut: "largest_reduction" (where the SSE falls most) or "largest_sse".
    `n_init` is the number of starts for each cut. The rest is as in `KMeans`. `predict` repeats
    the cuts, so a row's centre is not always its nearest.

    >>> BisectingKMeans(3).fit([[0], [4], [5], [6], [10], [100], [110]]).inertia_
    52.0
    """

    PARAMETERS = dict(
        Clusterer.PARAMETERS, strategy=rules.one_of("largest_reduction", "largest_sse")
    )
    cuts_: list[tuple[int, list[Point]]]

    def __init__(
        self,
        n_clusters: int = 8,
        strategy: str = "largest_reduction",
        *,
        n_init: "int | str" = "auto",
        max_iter: int = 1000,
        random_state: int = 0,
    ) -> None:
        self.n_clusters, self.strategy, self.n_init = n_clusters, strategy, n_init
        self.max_iter, self.random_state = max_iter, random_state

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Steps[None]:
        points, k, by_gain = self._points(X), self.n_clusters, self.strategy == "largest_reduction"
        result, self.cuts_ = yield from bisecting.bisect(
            points, k, by_gain, self._tries(points, k), self.max_iter, Random(self.random_state)
        )
        self._keep(result)

    def _stages(self) -> list[Stage]:
        return [self._reader(), (bisecting.follow_cuts, (self.cuts_,))]


def choose_k(X: Any, ks: Any = None, random_state: int = 0) -> dict[str, Any]:
    """Fit `KMeans` for each of `ks` (by default 1 to 10), and suggest the best silhouette.

    Returns {"k": [...], "sse": [...], "silhouette": [...], "suggested": k}. One cluster has no
    silhouette, so that is None. Above 1,000 rows, it is measured on a random 1,000.

    >>> choose_k([[0], [1], [10], [11], [20], [21]], [1, 2, 3, 4])["suggested"]
    3
    """
    table = as_table(X)
    if ks is None:
        _, columns = read_columns(table, Accepts("numbers", False))
        ks = range(1, min(10, len(set(zip(*columns)))) + 1)
    models = [KMeans(k, random_state=random_state).fit(table) for k in as_list(ks, "ks")]
    return compare_ks(models, table, random_state)


def compare_ks(models: list[Any], X: Table, random_state: int) -> dict[str, Any]:
    if not models:
        raise InputError("there is no number of clusters to try")
    ks = [model.n_clusters for model in models]
    points = list(zip(*read_columns(X, Accepts("numbers", False))[1]))
    sample = Random(random_state).shuffled(range(len(points)))[:SILHOUETTE_ROWS]
    scores = []
    for model in models:
        clusters = [[points[i] for i in rows] for rows in group_by(model.labels_, sample).values()]
        scores.append(silhouette(clusters) if len(clusters) > 1 else None)
    best = first_least([2.0 if score is None else -score for score in scores])
    sse = [model.inertia_ for model in models]
    return {"k": ks, "sse": sse, "silhouette": scores, "suggested": ks[best]}
