"""What a tree is, and how it predicts.

A tree is a list of nodes. The root is first, and children come after their parent. So a loop
visits it from the top down, a reversed loop from the bottom up, and no depth is too deep.
"""

from ...hints import Any, Row, Sequence, Vector
from ..arithmetic import add_multiple
from ..ties import proportions

SHARED = -1  # in place of a branch: the row goes down all of them, a fraction in each
UNSEEN = -2  # in place of a branch: none takes this category


class Split:
    """A question about one column.

    With a `threshold`, branch 0 takes the values up to it, and branch 1 those above. With
    `groups`, branch b takes the categories in groups[b]. A missing value takes branch `missing`.
    """

    def __init__(
        self,
        column: int,
        threshold: "float | None" = None,
        groups: Sequence[Row] = (),
        missing: int = SHARED,
    ) -> None:
        self.column, self.threshold, self.groups, self.missing = column, threshold, groups, missing
        self.n_branches = len(groups) or 2
        self.branch_of = {value: b for b, group in enumerate(groups) for value in group}

    def branch(self, value: Any) -> int:
        if value is None:
            return self.missing
        if self.threshold is None:
            return self.branch_of.get(value, UNSEEN)
        return 0 if value <= self.threshold else 1


class Node:
    """The training rows that reached one place in the tree. A leaf has no split.

    `weights` are the class weights, and the node's answer is their proportions. In regression
    there is one weight, and the answer is [mean].
    """

    def __init__(
        self,
        weights: Vector,
        impurity: float,
        mean: "float | None" = None,
        split: "Split | None" = None,
        children: Sequence[int] = (),
    ) -> None:
        self.weights, self.impurity, self.mean = weights, impurity, mean
        self.split, self.children = split, children
        self.weight = sum(weights)
        if mean is None:  # a branch of C4.5 may have no rows, and then it has no answer
            self.answer = proportions(weights) if self.weight else []
        else:
            self.answer = [mean]


def answer(tree: list[Node], row: Row) -> Vector:
    """The answer of the node where the row stops, or the mix of them if it stops at several."""
    reached = stops(tree, row)
    if len(reached) == 1:
        return list(tree[reached[0][0]].answer)
    mix = [0.0] * len(tree[0].answer)
    for index, share in reached:
        mix = add_multiple(mix, share, tree[index].answer)
    return proportions(mix) if tree[0].mean is None else mix


def stops(tree: list[Node], row: Row) -> list[tuple[int, float]]:
    """(node, share of the row) for each node where the row stops.

    That is a leaf, or a node where no training row had this row's category.
    """
    reached, pending = [], [(0, 1.0)]
    while pending:
        index, share = pending.pop()
        node, branch = tree[index], UNSEEN
        while node.split:
            branch = node.split.branch(row[node.split.column])
            if branch < 0 or not tree[node.children[branch]].weight:  # SHARED, UNSEEN or empty
                break
            index = node.children[branch]
            node = tree[index]
        if branch == SHARED:
            taken = [child for child in node.children if tree[child].weight]
            pending += [(child, share * tree[child].weight / node.weight) for child in taken]
        else:
            reached.append((index, share))
    return reached


def as_leaf(node: Node) -> Node:
    return Node(node.weights, node.impurity, node.mean)


def compact(tree: list[Node]) -> list[Node]:
    """The tree without the nodes that pruning has cut off from the root."""
    kept = [tree[0]]
    for index, node in enumerate(kept):  # the list grows as we go
        children = list(range(len(kept), len(kept) + len(node.children)))
        kept += [tree[child] for child in node.children]
        kept[index] = Node(node.weights, node.impurity, node.mean, node.split, children)
    return kept


def depths(tree: list[Node]) -> list[int]:
    """How many questions lead to each node."""
    result = [0] * len(tree)
    for index, node in enumerate(tree):
        for child in node.children:
            result[child] = result[index] + 1
    return result


def impurity_removed(tree: list[Node], node: Node) -> float:
    """Weight times impurity at a node that splits, less the same in its children."""
    left = sum([tree[child].weight * tree[child].impurity for child in node.children])
    return max(node.weight * node.impurity - left, 0.0)


def importances(tree: list[Node], n_columns: int) -> Vector:
    """Each column's share of all the impurity that the splits remove."""
    removed = [0.0] * n_columns
    for node in tree:
        if node.split:
            removed[node.split.column] += impurity_removed(tree, node)
    return proportions(removed) if any(removed) else removed
