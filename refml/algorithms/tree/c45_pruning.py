"""How C4.5 cuts its tree back, using only the training rows (Quinlan 1993, chapter 4)."""

from math import erf, sqrt

from ...hints import Cases, Point, Steps
from .c45 import exceeds
from .grow import Sample, partition
from .nodes import Node, as_leaf


def collapse(tree: list[Node]) -> Steps[list[Node]]:
    """Make a leaf of each subtree that gets no more training rows right than a leaf would."""
    tree = list(tree)
    errors = [training_errors(node.weights) for node in tree]
    for index in reversed(range(len(tree))):
        node, leaf = tree[index], errors[index]
        if node.split:
            errors[index] = sum([errors[child] for child in node.children])
            if errors[index] >= leaf - 0.001:
                tree[index] = as_leaf(node)
                yield {"step": "collapse", "node": index, "leaf": leaf, "subtree": errors[index]}
    return tree


def prune(tree: list[Node], sample: Sample, confidence: float) -> Steps[list[Node]]:
    """From the bottom up, keep whichever has the fewest estimated errors, the simpler if close:

    the node as a leaf; its heaviest child raised into its place; or the subtree as it is.
    Close means within 0.1 errors.
    """
    tree, pessimist = list(tree), Pessimist(confidence)
    errors = [0.0] * len(tree)
    pending = [(0, sample.cases, False)]  # (node, its cases, whether its children are done)
    while pending:
        index, cases, children_done = pending.pop()
        node = tree[index]
        if not children_done:
            # Count afresh on the way down: below a raised node, more rows arrive than before.
            counted = sample.summarize(cases).node
            tree[index] = Node(counted.weights, counted.impurity, None, node.split, node.children)
            errors[index] = pessimist.errors(counted.weights)
            if node.split:
                branches = list(zip(node.children, partition(sample, node.split, cases)))
                pending.append((index, cases, True))
                pending += [(child, branch, False) for child, branch in reversed(branches)]
            continue

        heaviest = heaviest_child(tree, node)
        leaf = errors[index]
        raised = errors_if_sent(tree, heaviest, sample, cases, pessimist)
        subtree = sum([errors[child] for child in node.children])
        if not exceeds(leaf, min(subtree, raised) + 0.1):
            kept, tree[index] = "leaf", as_leaf(node)
        elif not exceeds(raised, subtree + 0.1):
            kept, tree[index] = "raised", tree[heaviest]
            pending.append((index, cases, False))  # it now gets all the rows: prune it again
        else:
            kept, errors[index] = "subtree", subtree
        estimates = {"leaf": leaf, "raised": raised, "subtree": subtree}
        yield dict(estimates, step="pessimistic", node=index, kept=kept)
    return tree


def heaviest_child(tree: list[Node], node: Node) -> int:
    """The last one wins a tie."""
    heaviest = node.children[0]
    for child in node.children:
        if not exceeds(tree[heaviest].weight, tree[child].weight):
            heaviest = child
    return heaviest


def errors_if_sent(
    tree: list[Node], top: int, sample: Sample, cases: Cases, pessimist: "Pessimist"
) -> float:
    """The estimated errors of the subtree at `top`, if it were given these cases."""
    errors, pending = 0.0, [(top, cases)]
    while pending:
        index, cases = pending.pop()
        node = tree[index]
        if node.split:
            pending += zip(node.children, partition(sample, node.split, cases))
        elif cases:
            errors += pessimist.errors(sample.summarize(cases).whole)
    return errors


def training_errors(weights: Point) -> float:
    return sum(weights) - max(weights)


class Pessimist:
    """Expects as many errors as the training rows allow.

    If a leaf got e of n rows wrong, its true error rate may be higher. The estimate is the rate
    at which so few errors would happen only `confidence` of the time.

    >>> round(Pessimist(0.25).errors([6, 0]), 3)  # Quinlan's 6 * 0.206
    1.238
    """

    def __init__(self, confidence: float) -> None:
        self.confidence, self.z = confidence, normal_quantile(1 - confidence)

    def errors(self, weights: Point) -> float:
        n, e = sum(weights), training_errors(weights)
        return e + self.extra_errors(n, e) if exceeds(n, 0) else 0.0

    def extra_errors(self, n: float, e: float) -> float:
        if e < 1:  # exact for no error, and a straight line from there to one error
            for_none: float = n * (1 - self.confidence ** (1 / n))
            return for_none + e * (self.extra_errors(n, 1) - for_none)
        if e + 0.5 >= n:
            return max(n - e, 0.0)
        f, z = (e + 0.5) / n, self.z  # the upper limit of Wilson's interval for the rate f
        spread = z * sqrt(f * (1 - f) / n + z * z / (4 * n * n))
        return n * (f + z * z / (2 * n) + spread) / (1 + z * z / n) - e


def normal_quantile(p: float) -> float:
    """The z below which a share p >= 0.5 of the standard normal curve lies, by bisection."""
    low, high = 0.0, 10.0
    for _ in range(60):
        z = (low + high) / 2
        low, high = (z, high) if (1 + erf(z / sqrt(2))) / 2 < p else (low, z)
    return low
