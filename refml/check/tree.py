"""Decision trees: every split is a best one, every leaf is right, and none stops early."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isfinite
from typing import Any

from ..errors import InputError
from . import claims
from .claims import Rows
from .exact import Precision, at_precision, plain, show
from .nodes import Node, read_column, read_tree
from .splits import COSTS, MOST_CATEGORIES, Criterion, Rival, Search
from .verdict import Verdict, worst, wrong


def check_tree(
    X: Any,
    y: Any,
    tree: Any,
    criterion: str = "gini",
    *,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    min_samples_split: int = 2,
    pruned: bool = False,
    multiway: bool | None = None,
    categorical: Any = (),
    precision: str = "float64",
) -> Verdict:
    """Judge a tree grown on the rows X and their labels y. A tree is one of

        {"label": "a"}
        {"column": 0, "threshold": 1.5, "children": [at_most, above]}
        {"column": 0, "groups": [["x"], ["y", "z"]], "children": [one for each group]}

    Each split must leave the least impurity that any allowed split can; every threshold that
    divides the rows in the same way is as good. Each leaf must give a most common label (in
    regression, the mean). A leaf with mixed labels is wrong if its rows can be split, even for
    no gain, unless a limit forbids it. Nodes are numbered in preorder. Missing values in X make
    the verdict "undecided".

    criterion    "gini", "entropy" or, for regression, "squared_error"
    max_depth, min_samples_leaf, min_samples_split    limits, as in scikit-learn
    pruned       if true, a leaf needs no cause to stop
    multiway     true if each category gets a branch (ID3), false if categories are divided
                 into two subsets (CART); by default, whichever fits the tree
    categorical  columns of numbers that are categories, beside those the tree splits by groups
    precision    "float64" or "float32": whose rounding to forgive

    >>> leaves = [{"label": "a"}, {"label": "b"}]
    >>> stump = {"column": 0, "threshold": 1.5, "children": leaves}
    >>> print(check_tree([[1], [2], [3]], ["a", "a", "b"], stump, max_depth=1))
    wrong: node 0 cuts column 0 at 1.5 and leaves gini 1/3; cutting column 0 at 2.5 leaves 0
    """
    table = claims.read_table(X)
    rows, names = table.rows, table.columns
    regression = claims.one_of("criterion", criterion, COSTS) == "squared_error"
    n = len(rows)
    labels = claims.read_targets(y, n) if regression else claims.read_labels(y, n)[0]
    nodes = read_tree(tree, names, regression)
    depth = inf if max_depth is None else claims.read_whole(max_depth, "max_depth", 0)
    limits = Limits(depth, claims.read_whole(min_samples_split, "min_samples_split", 2), pruned)
    least = claims.read_whole(min_samples_leaf, "min_samples_leaf", 1)
    grouped = categorical_columns(rows, nodes, categorical, names)
    if any(None in row for row in rows):
        return Verdict("undecided", "X has missing values, which trees handle in many ways")

    def judge(precision: Precision, rows: Rows) -> Verdict:
        verdicts = []
        for reading in readings(nodes, grouped) if multiway is None else [multiway]:
            search = Search(rows, Criterion(criterion, labels), grouped, reading, least)
            doubts = judge_nodes(nodes, search, limits, precision)
            also = "; the pruning is not judged" if pruned else ", and none stops early"
            verdicts.append(worst(doubts, f"every split is the best, every leaf is right{also}"))
        return next(filter(None, verdicts), verdicts[0])

    return at_precision(precision, judge, rows)


@dataclass
class Limits:
    depth: float
    rows_to_split: int
    pruned: bool

    def forbid(self, node: Node, rows: list[int]) -> str:
        """The name of a limit that forbids splitting here, or ""."""
        if node.depth >= self.depth:
            return "max_depth"
        return "min_samples_split" if 1 < len(rows) < self.rows_to_split else ""


def judge_nodes(
    nodes: list[Node], search: Search, limits: Limits, precision: Precision
) -> Iterator[Verdict | None]:
    reaching = {0: list(range(len(search.X)))}
    for node in nodes:
        rows = reaching.pop(node.number, [])
        if not rows:
            continue  # below the branch for a category that no row here has
        if node.children:
            branches = divide(node, rows, search.X)
            reaching.update(zip(node.children, branches))
            fault = judge_shape(node, rows, branches, search, limits)
            yield judge_split(node, rows, branches, search, precision) if fault is None else fault
        else:
            judge_leaf = judge_mean if search.criterion.regression else judge_majority
            yield judge_leaf(node, rows, search.criterion.labels, precision)
            if not limits.pruned and not limits.forbid(node, rows):
                yield judge_stop(node, rows, search, precision)


def divide(node: Node, rows: list[int], X: Rows) -> list[list[int]]:
    taken = [node.branch(X[i]) for i in rows]
    return [[i for i, b in zip(rows, taken) if b == child] for child in range(len(node.children))]


def judge_shape(
    node: Node, rows: list[int], branches: list[list[int]], search: Search, limits: Limits
) -> Verdict | None:
    said, where = (
        f"node {node.number} cuts {describe(node.column, question(node))}",
        place(node, rows),
    )
    sizes = [len(branch) for branch in branches if branch or not node.groups]
    if sum(sizes) < len(rows):
        lost = min(set(rows).difference(*branches))
        return wrong("branch", f"{said}: no branch for {search.X[lost][node.column]!r}", **where)
    if min(sizes) == 0:
        return wrong("branch", f"{said}, which sends all its rows the same way", **where)
    if min(sizes) < search.least:
        return wrong("limit", f"{said} into {sizes} rows, against min_samples_leaf", **where)
    if limits.forbid(node, rows):
        return wrong("limit", f"{said}, against {limits.forbid(node, rows)}", **where)
    if len(sizes) > 2 and not search.multiway:
        return wrong("limit", f"{said}, but a split must have two branches", **where)
    return None


def judge_split(
    node: Node, rows: list[int], branches: list[list[int]], search: Search, precision: Precision
) -> Verdict | None:
    criterion = search.criterion
    cost = sum(criterion.cost(criterion.tally(branch)) for branch in branches if branch)
    as_good = cost + Fraction(criterion.noise())
    rivals = [rival for rival in search.rivals(rows) if rival.cost <= as_good]
    best = min(rivals, key=lambda rival: rival.cost, default=None)
    left = cost * criterion.unit / len(rows)
    said = f"node {node.number} cuts {describe(node.column, question(node))}"
    said += f" and leaves {criterion.name} {show(left)}"
    witness = {**place(node, rows), "impurity": plain(left)}
    if best is not None and cost - best.cost > criterion.noise():
        least = best.cost * criterion.unit / len(rows)
        said += f"; cutting {describe(best.column, best.how)} leaves {show(least)}"
        witness.update(better=as_claim(best), least=plain(least))
        if cost - best.cost > criterion.rounding(rows, precision):
            return wrong("split", said, **witness)
        return too_many(node, rows, search, Verdict("rounding", said, witness))
    tied = len(rivals) != 1 or criterion.cost(criterion.tally(rows)) == 0
    tie = Verdict("tie", f"{said}, and another choice is as good", witness)
    return too_many(node, rows, search, tie if tied else None)


def judge_stop(node: Node, rows: list[int], search: Search, precision: Precision) -> Verdict | None:
    criterion = search.criterion
    cost = criterion.cost(criterion.tally(rows))
    if cost == 0:
        return None
    best = min(search.rivals(rows), key=lambda rival: rival.cost, default=None)
    if best is None:
        return too_many(node, rows, search, None)
    before, after = (c * criterion.unit / len(rows) for c in (cost, best.cost))
    said = f"node {node.number} is a leaf with {criterion.name} {show(before)}; "
    said += f"cutting {describe(best.column, best.how)} leaves {show(after)}"
    if cost - best.cost <= criterion.noise():
        said += ", and a full tree splits even for no gain"
    witness = {**place(node, rows), "better": as_claim(best)}
    witness.update(impurity=plain(before), least=plain(after))
    if cost > criterion.rounding(rows, precision):
        return wrong("stop", said, **witness)
    return Verdict("rounding", said, witness)


def judge_majority(node: Node, rows: list[int], labels: list[Any], _: Precision) -> Verdict | None:
    counts = Counter(labels[i] for i in rows)
    expected = sorted(c for c in counts if counts[c] == max(counts.values()))
    said = f"node {node.number} predicts {node.label!r}; its labels count {dict(counts)}"
    witness = {**place(node, rows), "claimed": node.label, "expected": expected}
    if node.label not in expected:
        return wrong("leaf", said, **witness)
    return Verdict("tie", said, witness) if len(expected) > 1 else None


def judge_mean(node: Node, rows: list[int], y: list[float], precision: Precision) -> Verdict | None:
    mean = sum((Fraction(y[i]) for i in rows), Fraction(0)) / len(rows)
    said = f"node {node.number} predicts {node.label!r}; the mean of its rows is {plain(mean)!r}"
    witness = {**place(node, rows), "claimed": node.label, "expected": [plain(mean)]}
    error = precision.error_of_mean(len(rows), max(map(abs, y)))
    if not isfinite(node.label) or abs(Fraction(node.label) - mean) > error:
        return wrong("leaf", said, **witness)
    return None if node.label == plain(mean) else Verdict("rounding", said, witness)


def too_many(node: Node, rows: list[int], search: Search, found: Verdict | None) -> Verdict | None:
    """What was found, unless some column could not be searched."""
    columns = search.unsearched(rows)
    reason = f"at node {node.number}, columns {columns} have over {MOST_CATEGORIES} categories"
    return Verdict("undecided", f"{reason}: too many subsets to try") if columns else found


def readings(nodes: list[Node], categorical: set[int]) -> list[bool]:
    """The values of `multiway` that the shape of the tree allows."""
    if any(len(node.groups) > 2 for node in nodes):
        return [True]
    merged = any(len(group) > 1 for node in nodes for group in node.groups)
    return [False] if merged or not categorical else [False, True]


def categorical_columns(rows: Rows, nodes: list[Node], named: Any, names: list[Any]) -> set[int]:
    listed = claims.read_list(named, "categorical")
    columns = {read_column(column, names, "each categorical column") for column in listed}
    columns |= {j for row in rows for j, cell in enumerate(row) if isinstance(cell, str)}
    for node in nodes:
        if node.threshold is not None and node.column in columns:
            problem = f"node {node.number} has a threshold for column {node.column}"
            raise InputError(f"{problem}, which holds categories: give it groups")
    return columns | {node.column for node in nodes if node.groups}


def question(node: Node) -> Any:
    return node.groups or node.threshold


def describe(column: int, how: Any) -> str:
    return f"column {column} {'into' if isinstance(how, list) else 'at'} {how!r}"


def as_claim(rival: Rival) -> dict[str, Any]:
    kind = "groups" if isinstance(rival.how, list) else "threshold"
    return {"column": rival.column, kind: rival.how}


def place(node: Node, rows: list[int]) -> dict[str, Any]:
    return {"node": node.number, "rows": rows}
