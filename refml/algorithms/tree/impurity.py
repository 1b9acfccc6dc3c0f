"""How mixed a node's classes are (Shannon 1948; Quinlan 1986; Breiman and others 1984).

A node is described by its class weights. They are counts of rows, but need not be whole:
a row with a missing value is shared among branches.
"""

from math import log2

from ...hints import Point, Sequence


def entropy(weights: Point) -> float:
    """H = sum_c p_c log2(1 / p_c), taking 0 log 0 as 0: the bits needed to name a row's class.

    >>> entropy([2, 2]), entropy([4, 0])
    (1.0, 0.0)
    """
    total, bits = sum(weights), 0.0
    for weight in weights:
        if weight > 0:
            bits += weight / total * log2(total / weight)
    return bits


def gini(weights: Point) -> float:
    """G = sum_c p_c (1 - p_c): the chance that two rows drawn at random differ in class.

    >>> gini([1, 3])
    0.375
    """
    total = sum(weights)
    return sum([w / total * ((total - w) / total) for w in weights if w > 0], 0.0)


def information_gain(branches: Sequence[Point], missing: float = 0.0) -> float:
    """Bits saved by a split: H(parent) - sum_b (|b| / |parent|) H(b).

    Rows whose value is missing are in no branch. They save nothing, so they dilute the gain.

    >>> round(information_gain([[2, 1], [0, 2]]), 3)
    0.42
    """
    parent = [sum(weights) for weights in zip(*branches)]
    before = sum(parent) * entropy(parent)
    after = sum([sum(branch) * entropy(branch) for branch in branches])
    return max(before - after, 0.0) / (sum(parent) + missing)


def gain_ratio(gain: float, branch_weights: Point, missing: float = 0.0) -> float:
    """The gain over the split information, which is the entropy of the branch sizes.

    A split into many small branches gains much and says little; the ratio holds that against it.
    The missing values count as one more branch.
    """
    split_information = entropy(list(branch_weights) + [missing])
    return gain / split_information if split_information > 0 else 0.0
