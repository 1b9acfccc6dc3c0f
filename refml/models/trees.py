"""Decision trees. The methods are in `algorithms/tree/`."""

from math import inf

from ..algorithms import finish
from ..algorithms.arithmetic import distinct
from ..algorithms.folds import hold_out, k_folds, stratified
from ..algorithms.generator import Random
from ..algorithms.primitives import order_by
from ..algorithms.tree import c45, c45_pruning, cart, cost_complexity, criteria, id3, nodes, pruning
from ..algorithms.tree.grow import Sample, grow
from ..errors import InputError
from ..hints import Any, Cases, Row, Stage, Steps, Vector
from . import rules
from .base import Predictor, most_probable
from .table import as_table
from .training import Accepts, read_columns, read_labels, read_numbers, read_target, read_weights

CRITERIA = {
    "entropy": criteria.Entropy,
    "gini": criteria.Gini,
    "squared_error": criteria.SquaredError,
}
FOLDS = 5


class Tree(Predictor):
    PARAMETERS = {
        "max_depth": rules.either(rules.whole(0), rules.NONE),
        "min_samples_leaf": rules.whole(1),
        "min_gain": rules.NON_NEGATIVE,
        "ccp_alpha": rules.either(rules.NON_NEGATIVE, rules.one_of("cv")),
        "holdout": rules.between(0, 0.9, "a share of the rows, from 0 to 0.9"),
        "merge_gain": rules.NON_NEGATIVE,
        "categorical": rules.COLUMNS,
        "random_state": rules.SEED,
    }
    WEIGHTED = True
    KINDS = "both"
    ALGORITHM: Any
    criterion = "entropy"
    tree_: list[nodes.Node]

    def __init__(
        self,
        *,
        max_depth: "int | None" = None,
        min_samples_leaf: int = 1,
        min_gain: float = 0.0,
        ccp_alpha: "float | str" = 0.0,
        holdout: float = 0.0,
        merge_gain: float = 0.0,
        categorical: Any = None,
        random_state: int = 0,
    ) -> None:
        self.max_depth, self.min_samples_leaf, self.min_gain = max_depth, min_samples_leaf, min_gain
        self.ccp_alpha, self.holdout, self.merge_gain = ccp_alpha, holdout, merge_gain
        self.categorical, self.random_state = categorical, random_state

    def get_n_leaves(self) -> int:
        """The number of leaves. In C4.5 that includes those that no training row reached."""
        self.check_fitted()
        return len([node for node in self.tree_ if not node.split])

    def get_depth(self) -> int:
        """The most questions on any path."""
        self.check_fitted()
        return max(nodes.depths(self.tree_))

    @property
    def feature_importances_(self) -> Vector:
        """Each column's share of the impurity that the splits remove."""
        return nodes.importances(self.tree_, self.n_features_in_)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        """`.ccp_alphas` and `.impurities` of ever smaller trees. This model is not changed."""
        full = self.clone().set_params(ccp_alpha=0.0, holdout=0.0, merge_gain=0.0)
        return PruningPath(*cost_complexity.path(full.fit(X, y, sample_weight).tree_))

    def pruned_on(self, X: Any, y: Any) -> "Tree":
        """A copy of this fitted tree, after reduced-error pruning on the held-out rows X, y."""
        rows = self._run(self.stages()[:1], X)
        if not rows:
            raise InputError("X has no rows to prune on")
        if self.TASK == "regression":
            targets: Row = read_numbers(y, len(rows))
        else:
            number = {value: label for label, value in enumerate(self.classes_)}
            targets = [number.get(value, -1) for value in read_target(y, len(rows))]
            if max(targets) < 0:
                raise InputError("y has none of the classes that the tree was fitted on")
        cases, copy = dict.fromkeys(range(len(rows)), 1.0), self.clone()
        copy._adopt(self)
        copy._cached_stages = None
        copy.tree_ = nodes.compact(finish(pruning.reduce_error(self.tree_, rows, targets, cases)))
        return copy

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Steps[None]:
        accepts = Accepts(self.KINDS, True, 0, cart.EVERY_NUMBER)
        self.schema_, columns = read_columns(as_table(X), accepts, self.categorical)
        n = len(columns[0])
        if self.TASK == "regression":
            targets: Row = read_numbers(y, n)
        else:
            self.classes_, targets = read_labels(y, n)
        cases = {row: w for row, w in enumerate(read_weights(sample_weight, n)) if w}
        rows = list(zip(*columns)) if self.holdout or self.ccp_alpha == "cv" else []

        held_out: Cases = {}
        if self.holdout:
            order = self._deal(columns, targets, cases)
            parts = hold_out(order, min(max(round(self.holdout * len(order)), 1), len(order) - 1))
            cases, held_out = [{row: cases[row] for row in part} for part in parts]
        tree = yield from self._grow(columns, targets, cases)
        alpha: Any = self.ccp_alpha
        if alpha == "cv":
            trials = self._trials(columns, targets, cases)
            alpha = yield from cost_complexity.choose_alpha(tree, trials, rows, targets)
        if alpha:
            tree = yield from cost_complexity.prune(tree, alpha)
        if held_out:
            tree = yield from pruning.reduce_error(tree, rows, targets, held_out)
        if self.merge_gain:
            tree = yield from pruning.merge_leaves(tree, self.merge_gain)
        self.tree_, self.ccp_alpha_ = nodes.compact(tree), alpha

    def _grow(self, columns: list[Row], targets: Row, cases: Cases) -> Steps[list[nodes.Node]]:
        categorical = [values is not None for values in self.schema_.categories]
        n_classes = len(getattr(self, "classes_", ()))
        criterion = CRITERIA[self.criterion]
        sample = Sample(
            columns, categorical, targets, n_classes, cases, criterion, self.min_samples_leaf
        )
        depth = inf if self.max_depth is None else self.max_depth
        tree = yield from grow(sample, self.ALGORITHM.choose_split, depth, self.min_gain)
        return (yield from self._trim(tree, sample))

    def _trim(self, tree: list[nodes.Node], sample: Sample) -> Steps[list[nodes.Node]]:
        """The pruning that belongs to the algorithm itself."""
        yield from ()
        return tree

    def _trials(
        self, columns: list[Row], targets: Row, cases: Cases
    ) -> list[tuple[list[nodes.Node], Cases]]:
        trials = []
        for parts in k_folds(self._deal(columns, targets, cases), min(FOLDS, len(cases))):
            train, test = [{row: cases[row] for row in part} for part in parts]
            trials.append((nodes.compact(finish(self._grow(columns, targets, train))), test))
        return trials

    def _deal(self, columns: list[Row], targets: Row, cases: Cases) -> list[int]:
        """A random stratified order that depends on what the rows hold, not on how they came."""
        if len(cases) < 2:
            raise InputError('holdout and ccp_alpha="cv" need at least 2 rows')
        ranks = [{value: i for i, value in enumerate(distinct(column))} for column in columns]
        keys = [
            [targets[row], cases.get(row, 0)] + [r.get(c[row], -1) for r, c in zip(ranks, columns)]
            for row in range(len(targets))
        ]
        return stratified(targets, order_by(keys, cases), Random(self.random_state))

    def _stages(self) -> list[Stage]:
        last = (only, ()) if self.TASK == "regression" else (most_probable, (self.classes_,))
        return [self._reader(), (nodes.answer, (self.tree_,)), last]


def only(answer: Vector) -> float:
    return answer[0]


class PruningPath:
    def __init__(self, ccp_alphas: Vector, impurities: Vector) -> None:
        self.ccp_alphas, self.impurities = ccp_alphas, impurities


class ID3Classifier(Tree):
    """A tree with one branch per category, chosen by information gain.

    Every column must be categorical, or hold codes: whole numbers that are at most five, or lie
    within a run of ten. All trees take:

    max_depth          the most questions on a path
    min_samples_leaf   the fewest rows in a branch
    min_gain           the least fall in impurity for which a node is split
    ccp_alpha          cost-complexity pruning: the price of a leaf, or "cv" to cross-validate it
    holdout            the share of the rows to keep back for reduced-error pruning
    merge_gain         after growing, merge sibling leaves whose split gains less than this
    categorical        names or positions of columns whose numbers are categories
    random_state       the seed for `holdout` and "cv"

    `fit` takes `sample_weight`. A row with a missing value is shared among the branches, and one
    with a category that a node never saw gets that node's answer.

    >>> xor = ID3Classifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "yes", "no"])
    >>> xor.predict([[0, 1]]), xor.get_n_leaves(), xor.get_depth()
    (['yes'], 4, 2)
    """

    ALGORITHM, KINDS = id3, "discrete"


class C45Classifier(Tree):
    """C4.5, as Weka's J48 builds it: gain ratio, thresholds, missing values and pruning.

    prune              False leaves out pessimistic pruning and subtree raising
    confidence         lower prunes more
    min_samples_leaf   the least weight that at least two branches must have

    The other parameters are those of `ID3Classifier`. A `sample_weight` counts as that many rows,
    so keep its mean near 1.

    >>> C45Classifier().fit([[1], [2], [8], [9]], list("aabb")).predict_proba([[2], [None]])
    [[1.0, 0.0], [0.5, 0.5]]
    """

    PARAMETERS = dict(
        Tree.PARAMETERS,
        prune=rules.FLAG,
        confidence=rules.between(1e-9, 0.5, "above 0 and at most 0.5"),
    )
    ALGORITHM = c45

    def __init__(
        self,
        *,
        prune: bool = True,
        confidence: float = 0.25,
        min_samples_leaf: int = 2,
        **shared: Any,
    ) -> None:
        super().__init__(min_samples_leaf=min_samples_leaf, **shared)
        self.prune, self.confidence = prune, confidence

    def _trim(self, tree: list[nodes.Node], sample: Sample) -> Steps[list[nodes.Node]]:
        tree = yield from c45_pruning.collapse(tree)
        if self.prune:
            tree = yield from c45_pruning.prune(tree, sample, self.confidence)
        return tree


class CARTClassifier(Tree):
    """A tree of two-way splits, on thresholds and on groups of categories.

    `criterion` is "gini" or "entropy". The other parameters are those of `ID3Classifier`.
    Missing values go to the side where they do best. By default the tree grows until every leaf
    is pure; `ccp_alpha="cv"` usually predicts new rows better.

    >>> model = CARTClassifier().fit([[1, "red"], [2, "blue"], [3, "red"]], [0, 1, 0])
    >>> model.predict([[9, "blue"]]), model.feature_importances_
    ([1], [0.0, 1.0])
    """

    PARAMETERS = dict(Tree.PARAMETERS, criterion=rules.one_of("gini", "entropy"))
    ALGORITHM = cart

    def __init__(self, *, criterion: str = "gini", **shared: Any) -> None:
        super().__init__(**shared)
        self.criterion = criterion


class CARTRegressor(Tree):
    """CART for a numeric target: splits reduce the squared error, and a leaf predicts its mean.

    The other parameters are those of `ID3Classifier`.

    >>> CARTRegressor(max_depth=1).fit([[1], [2], [8]], [10, 20, 90]).predict([[0], [9]])
    [15.0, 90.0]
    """

    PARAMETERS = dict(Tree.PARAMETERS, criterion=rules.one_of("squared_error"))
    ALGORITHM, TASK = cart, "regression"

    def __init__(self, *, criterion: str = "squared_error", **shared: Any) -> None:
        super().__init__(**shared)
        self.criterion = criterion
