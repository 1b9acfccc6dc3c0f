"""Two ways to cut back any tree: by its errors on held-out rows, and by what its splits gain.

Each pruning takes a tree and returns a new one with the same node numbers. `nodes.compact` then
drops the nodes that were cut off.
"""

from ...hints import Cases, Row, Sequence, Steps, Vector
from ..ties import first_most, tie_limit
from .nodes import Node, answer, as_leaf, impurity_removed, stops


def reduce_error(
    tree: list[Node], rows: Sequence[Row], targets: Row, held_out: Cases
) -> Steps[list[Node]]:
    """From the bottom up, make a leaf wherever the held-out rows do no worse (Quinlan 1987)."""
    tree = list(tree)
    arriving = arrivals(tree, rows, held_out)

    def errors(cases: Cases) -> float:
        """Of the whole tree, since a row with a missing value is answered by many leaves."""
        return sum([held_out[i] * loss(tree[0], answer(tree, rows[i]), targets[i]) for i in cases])

    for index in reversed(range(len(tree))):
        node = tree[index]
        if node.split:
            subtree = errors(arriving[index])
            tree[index] = as_leaf(node)
            leaf, kept = errors(arriving[index]), "leaf"
            if leaf > tie_limit(subtree):
                tree[index], kept = node, "subtree"
            yield {
                "step": "held-out",
                "node": index,
                "leaf": leaf,
                "subtree": subtree,
                "kept": kept,
            }
    return tree


def merge_leaves(tree: list[Node], min_gain: float) -> Steps[list[Node]]:
    """From the bottom up, merge sibling leaves whose split gains less than `min_gain`.

    Unlike a limit on growing, this keeps a poor split that leads to good ones.
    """
    tree = list(tree)
    for index in reversed(range(len(tree))):
        node = tree[index]
        if node.split and not any(tree[child].split for child in node.children):
            gain, kept = impurity_removed(tree, node) / node.weight, "subtree"
            if tie_limit(gain, node.impurity) < min_gain:
                tree[index], kept = as_leaf(node), "leaf"
            yield {"step": "merge leaves", "node": index, "gain": gain, "kept": kept}
    return tree


def arrivals(tree: list[Node], rows: Sequence[Row], cases: Cases) -> list[Cases]:
    """For each node, the cases that pass through it or stop there."""
    arriving: list[Cases] = [{} for _ in tree]
    for row, weight in cases.items():
        for index, share in stops(tree, rows[row]):
            arriving[index][row] = weight * share
    for index in reversed(range(len(tree))):
        for child in tree[index].children:
            for row, weight in arriving[child].items():
                arriving[index][row] = arriving[index].get(row, 0.0) + weight
    return arriving


def loss(root: Node, answered: Vector, target: float) -> float:
    """1 for a wrong class, or the squared error in regression."""
    if root.mean is None:
        return 0.0 if first_most(answered) == target else 1.0
    return (answered[0] - target) * (answered[0] - target)
