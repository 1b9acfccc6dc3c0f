"""The tree formulas, for labels and columns as they come."""

from ..algorithms.arithmetic import distinct, group_by
from ..algorithms.primitives import order_by
from ..algorithms.tree import impurity
from ..algorithms.tree.criteria import Entropy
from ..algorithms.tree.discretize import best_cut
from ..errors import InputError
from ..hints import Any
from .table import as_list
from .training import Accepts, is_continuous, read_column, read_labels


def entropy(labels: Any) -> float:
    """The bits needed to name one of the labels: 0 if all are the same.

    >>> round(entropy(["yes", "yes", "no", "no", "no"]), 6)
    0.970951
    """
    return impurity.entropy(summarize(labels).whole)


def gini(labels: Any) -> float:
    """The chance that two labels drawn at random differ.

    >>> gini(["a", "b"])
    0.5
    """
    return impurity.gini(summarize(labels).whole)


def information_gain(column: Any, labels: Any) -> float:
    """The bits of entropy that splitting the labels by the column removes.

    Categories get a branch each, and so do codes (see `ID3Classifier`). Other numbers are cut in
    two at the best threshold. The gain is scaled by the share of the values that are not missing.

    >>> round(information_gain([1, 1, 1, 0, 0], ["yes", "yes", "no", "no", "no"]), 6)
    0.419973
    """
    return gain_and_ratio(column, labels)[0]


def gain_ratio(column: Any, labels: Any) -> float:
    """`information_gain` over the entropy of the branch sizes; missing values count as a branch.

    >>> gain_ratio(["a", "b", "c", "d"], ["yes", "yes", "no", "no"])
    0.5
    """
    return gain_and_ratio(column, labels)[1]


def summarize(labels: Any) -> Entropy:
    labels = as_list(labels, "labels")
    if not labels:
        raise InputError("there are no labels")
    classes, numbered = read_labels(labels, len(labels))
    return Entropy(numbered, len(classes), dict.fromkeys(range(len(labels)), 1.0))


def gain_and_ratio(column: Any, labels: Any) -> tuple[float, float]:
    here, cells = summarize(labels), as_list(column, "column")
    if len(cells) != len(here.cases):
        raise InputError(f"there are {len(cells)} values and {len(here.cases)} labels")
    values, categories = read_column("column", cells, Accepts("both", True, 0, 1e308), False)
    known = [row for row, value in enumerate(values) if value is not None]
    if not known:
        return 0.0, 0.0
    if categories is None and is_continuous(distinct(values)):
        _, branches = best_cut(values, list(here.targets), here.n_classes, order_by(values, known))
    else:
        branches = [here.totals(rows) for rows in group_by(values, known).values()]
    missing = len(values) - len(known)
    gain = impurity.information_gain(branches, missing)
    return gain, impurity.gain_ratio(gain, [sum(branch) for branch in branches], missing)
