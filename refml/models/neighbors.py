"""k-nearest neighbours. The method is in `algorithms/knn.py`."""

from ..algorithms import distances, kd_tree, knn
from ..errors import InputError
from ..hints import Any, Iterable, Row, Stage, Step, Vector
from . import rules
from .base import Predictor, most_probable
from .metrics import measure
from .table import as_table
from .training import Accepts, read_columns, read_labels, read_numbers

BOXED = ("euclidean", "manhattan", "chebyshev")  # the metrics that a k-d tree can search


class KNeighbors(Predictor):
    PARAMETERS = {
        "n_neighbors": rules.whole(1),
        "weights": rules.one_of("uniform", "distance"),
        "metric": rules.either(rules.one_of("cosine", "hamming", *BOXED), rules.FUNCTION),
        "algorithm": rules.one_of("auto", "brute", "kd_tree"),
    }
    points_: list[Row]

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: str = "uniform",
        metric: Any = "euclidean",
        algorithm: str = "auto",
    ) -> None:
        self.n_neighbors, self.weights = n_neighbors, weights
        self.metric, self.algorithm = metric, algorithm

    def kneighbors(self, X: Any, n_neighbors: Any = None, return_distance: bool = True) -> Any:
        """(Distances, training row numbers) of each row's nearest neighbours, nearest first.

        Each list has exactly `n_neighbors` entries; of equally distant rows, the first are given.
        """
        stages = self.stages()[: -2 if self.TASK == "regression" else -3]
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        self._check(k)
        search, arguments = stages[-1]
        found = self._run(stages[:-1] + [(search, arguments[:-1] + (k,))], X)
        rows = [[row for _, row in neighbors[:k]] for neighbors in found]
        return ([[d for d, _ in each[:k]] for each in found], rows) if return_distance else rows

    def _learn_points(self, X: Any) -> None:
        kinds = "both" if self.metric == "hamming" or callable(self.metric) else "numbers"
        self.schema_, columns = read_columns(as_table(X), Accepts(kinds, False, smallest=0))
        self.points_ = list(zip(*columns))
        self._check(self.n_neighbors)

    def _check(self, k: int) -> None:
        rules.check("n_neighbors", k, rules.whole(1))
        if k > len(self.points_):
            raise InputError(f"n_neighbors is {k}, and there are only {len(self.points_)} rows")
        if self.algorithm == "kd_tree" and self.metric not in BOXED:
            raise InputError("a k-d tree needs the euclidean, manhattan or chebyshev metric")
        if not (self.schema_.all_numeric or self.metric == "hamming" or callable(self.metric)):
            raise InputError(f"the {self.metric} metric needs numbers; fit the model again")

    def _voting_stages(self) -> list[Stage]:
        k, points, distance = self.n_neighbors, self.points_, measure(self.metric)
        self._check(k)
        stages = [self._reader()]
        if self.metric == "cosine":
            points = [distances.direction(point) for point in points]
            stages.append((distances.direction, ()))
        if self._uses_tree():
            stages.append((kd_tree.search, (kd_tree.build(points), points, distance, k)))
        else:
            stages.append((knn.scan, (points, distance, k)))
        return stages + [(knn.votes, (k, self.weights == "distance"))]

    def _uses_tree(self) -> bool:
        """Each column doubles the rows that a tree needs before it can skip any."""
        if self.algorithm != "auto":
            return self.algorithm == "kd_tree"
        enough = max(100, 8 * self.n_neighbors, 2 ** min(self.n_features_in_ // 2 + 4, 40))
        return self.metric in BOXED and len(self.points_) >= enough


class KNeighborsClassifier(KNeighbors):
    """Predicts the class that most of a row's `n_neighbors` nearest training rows have.

    weights     "uniform", or "distance" for votes of 1 / distance
    metric      "euclidean", "manhattan", "chebyshev", "cosine", "hamming" (which also takes
                categories), or a function of two rows
    algorithm   "brute", "kd_tree" or "auto"; the answers are the same

    Rows tied for the last place share the remaining votes, and the first class in sorted order
    wins a tied vote. Columns are used as they are: if their units differ, scale them first.

    >>> from refml import MinMaxScaler, make_pipeline
    >>> model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1))
    >>> model.fit([[0, 100], [1, 900]], ["a", "b"]).predict([[0.9, 400]])
    ['b']
    """

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        self._learn_points(X)
        self.classes_, self.labels_ = read_labels(y, len(self.points_))
        return ()

    def _stages(self) -> list[Stage]:
        shares = knn.class_shares, (self.labels_, len(self.classes_))
        return self._voting_stages() + [shares, (most_probable, (self.classes_,))]


class KNeighborsRegressor(KNeighbors):
    """Predicts the mean target of a row's nearest training rows.

    The parameters and the tie rule are those of `KNeighborsClassifier`.

    >>> KNeighborsRegressor(2).fit([[0], [1], [5]], [10, 20, 90]).predict([[0.2]])
    [15.0]
    """

    TASK = "regression"
    targets_: Vector

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        self._learn_points(X)
        self.targets_ = read_numbers(y, len(self.points_))
        return ()

    def _stages(self) -> list[Stage]:
        return self._voting_stages() + [(knn.average, (self.targets_,))]
