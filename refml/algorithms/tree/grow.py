"""Growing a tree from the top down. ID3, C4.5 and CART differ only in `choose_split`.

The cases at a node are {row number: weight}.
"""

from ...hints import Any, Callable, Cases, Row, Sequence, Steps, Vector
from ..arithmetic import distinct
from ..primitives import order_by
from ..ties import first_least, tie_limit
from .criteria import Criterion
from .nodes import SHARED, Node, Split


class Sample:
    """The training set, column by column, with the criterion and the least size of a leaf."""

    def __init__(
        self,
        columns: Sequence[Row],
        categorical: list[bool],
        targets: Row,
        n_classes: int,
        cases: Cases,
        criterion: "type[Criterion]",
        min_leaf: int,
    ) -> None:
        self.columns, self.categorical, self.targets = columns, categorical, targets
        self.n_classes, self.cases = n_classes, cases
        self.criterion, self.min_leaf = criterion, min_leaf
        self.has_gaps = [None in values for values in columns]
        self.known_values: dict[int, list[Any]] = {}

    def summarize(self, cases: Cases) -> Criterion:
        return self.criterion(self.targets, self.n_classes, cases)

    def values(self, column: int) -> list[Any]:
        """The column's distinct values in the whole training set, in order."""
        if column not in self.known_values:
            self.known_values[column] = distinct([self.columns[column][row] for row in self.cases])
        return self.known_values[column]

    def sort(self, column: int, cases: Cases) -> tuple[list[int], list[int]]:
        """(The rows with a value in a numeric column, in its order; the rows without one)."""
        values = self.columns[column]
        if not self.has_gaps[column]:
            return order_by(values, cases), []
        known = [row for row in cases if values[row] is not None]
        return order_by(values, known), [row for row in cases if values[row] is None]


class Candidate:
    """One column's best split, and how far it lowers the impurity.

    C4.5 also gives the gain ratio, and the name of any rule that bars the split.
    """

    def __init__(self, split: Split, gain: float, ratio: float = 0.0) -> None:
        self.split, self.gain, self.ratio = split, gain, ratio
        self.barred = ""


def grow(
    sample: Sample,
    choose_split: Callable[[Sample, Criterion], "tuple[Candidate | None, list[Candidate]]"],
    max_depth: float,
    min_gain: float,
) -> Steps[list[Node]]:
    """Split the root, then its children, and so on, until no node can or may be split."""
    tree: list[Node] = []
    waiting = {0: (sample.cases, 0)}  # {node number: (its cases, its depth)}
    while waiting:
        index = len(tree)
        cases, depth = waiting.pop(index)
        here = sample.summarize(cases)
        node, best = here.node, None
        tree.append(node)
        candidates: list[Candidate] = []
        if node.impurity > 0 and depth < max_depth:
            best, candidates = choose_split(sample, here)
        if best and tie_limit(best.gain, node.impurity) >= min_gain:
            first = len(tree) + len(waiting)  # the next free node number
            node.split = best.split
            node.children = list(range(first, first + best.split.n_branches))
            for child, branch in zip(node.children, partition(sample, best.split, cases)):
                waiting[child] = (branch, depth + 1)
        yield {"step": "node", "node": index, "summary": node, "candidates": candidates}
    return tree


def partition(sample: Sample, split: Split, cases: Cases) -> list[Cases]:
    """The cases of each branch. A SHARED case is divided in proportion to the branches' weights."""
    values = sample.columns[split.column]
    branches: list[Cases] = [{} for _ in range(split.n_branches)]
    shared = {}
    for row, weight in cases.items():
        branch = split.branch(values[row])
        if branch == SHARED:
            shared[row] = weight
        else:
            branches[branch][row] = weight
    if shared:
        for branch_cases, share in zip(branches, shares(branches)):
            if share > 0:
                branch_cases.update({row: weight * share for row, weight in shared.items()})
    return branches


def shares(branches: list[Cases]) -> Vector:
    weights = [sum(cases.values()) for cases in branches]
    total = sum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]


def most_gain(candidates: list[Candidate], impurity: float) -> "Candidate | None":
    """The candidate that leaves the least impurity. The first column wins a tie."""
    if not candidates:
        return None
    return candidates[first_least([impurity - each.gain for each in candidates], impurity)]
