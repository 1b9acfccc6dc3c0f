from fractions import Fraction
from itertools import product
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refml.check import check_tree

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")


def leaf(label):
    return {"label": label}


def cut(threshold, left, right, column=0):
    children = [c if isinstance(c, dict) else leaf(c) for c in (left, right)]
    return {"column": column, "threshold": threshold, "children": children}


def grouped(groups, labels):
    return {"column": 0, "groups": [list(g) for g in groups], "children": list(map(leaf, labels))}


def rule(*claim, **options):
    verdict = check_tree(*claim, **options)
    return verdict.witness.get("rule", verdict.status)


def test_the_witness_can_be_checked_by_hand():
    verdict = check_tree([[1], [2], [3]], list("aab"), cut(1.5, "a", cut(2.5, "a", "b")))
    assert verdict.witness == {
        "rule": "split",
        "node": 0,
        "rows": [0, 1, 2],
        "impurity": 1 / 3,
        "better": {"column": 0, "threshold": 2.5},
        "least": 0,
    }


@pytest.mark.parametrize("threshold", [2, 2.5, 2.999])
def test_any_threshold_between_the_neighbours_is_right(threshold):
    assert rule([[1], [2], [3]], list("aab"), cut(threshold, "a", "b")) == "correct"


@pytest.mark.parametrize("threshold", [3, 0, nan, inf])
def test_a_split_must_divide_its_rows(threshold):
    assert rule([[1], [2], [3]], list("aab"), cut(threshold, "a", "b")) == "branch"


def test_a_full_tree_splits_for_no_gain():
    assert rule(*XOR, leaf("a")) == "stop"
    assert rule(*XOR, cut(0, cut(0, "a", "b", 1), cut(0, "b", "a", 1))) == "tie"


@pytest.mark.parametrize(
    "limit", [{"max_depth": 0}, {"min_samples_leaf": 3}, {"min_samples_split": 5}]
)
def test_a_limit_both_excuses_a_leaf_and_forbids_a_split(limit):
    assert rule(*XOR, leaf("b"), **limit) == "tie"
    assert rule(*XOR, cut(0, "a", "a"), **limit) == "limit"


def test_a_pruned_tree_still_needs_majorities():
    X, y = [[1], [2], [3]], list("aab")
    assert [rule(X, y, leaf(c), pruned=True) for c in "ab"] == ["correct", "leaf"]


def test_gini_and_entropy_can_disagree():
    X, y = [[0], [1], [2], [3], [4], [5], [6]], list("abaaaba")  # gini: 8/21 at 0, 13/35 at 1
    for criterion, best, other in [("gini", 1, 0), ("entropy", 0, 1)]:
        assert rule(X, y, cut(best, "a", "a"), criterion, max_depth=1) == "tie"
        assert rule(X, y, cut(other, "a", "a"), criterion, max_depth=1) == "split"


def test_timestamps_split_except_in_float32():
    claim = [[1700000000], [1700000060]], [0, 1], leaf(0)
    assert (rule(*claim), rule(*claim, precision="float32")) == ("stop", "rounding")


def test_regression():
    X, y = [[0], [1], [2]], [1e9, 1e9 + 1, 1e9 + 5]
    trees = [cut(1, 1e9 + 0.5, 1e9 + 5), cut(0, 1e9, 1e9 + 3), cut(1, 1e9 + 0.501, 1e9 + 5)]
    found = [rule(X, y, tree, "squared_error", max_depth=1) for tree in trees]
    assert found == ["correct", "split", "leaf"]


def test_categories():
    X, y = [[c] for c in "pqrs"], list("aabb")
    assert rule(X, y, grouped(["pq", "rs"], "ab")) == "correct"
    assert rule(X, y, grouped("pqrst", "aabba")) == "correct"  # no row takes the last branch
    assert rule(X, y, grouped("pqrs", "aabb"), multiway=False) == "limit"
    assert rule(X, y, grouped(["p", "qrs"], "ab"), max_depth=1) == "split"
    assert rule(X, y, grouped(["pq", "r"], "ab")) == "branch"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("pqrs"), st.sampled_from("abc")), min_size=2, max_size=9))
def test_accepts_exactly_the_best_subsets(rows):
    values, costs = sorted({v for v, _ in rows}), {}
    for sides in list(product([0, 1], repeat=len(values)))[1:-1]:
        groups = tuple(tuple(v for v, s in zip(values, sides) if s == side) for side in (0, 1))
        branches = [[c for v, c in rows if v in group] for group in groups]
        mismatches = (Fraction(sum(p != q for p in b for q in b), len(b)) for b in branches)
        costs[groups] = sum(mismatches), [max(b, key=b.count) for b in branches]
    X, y = [[v] for v, _ in rows], [c for _, c in rows]
    for groups, (cost, labels) in costs.items():
        verdict = check_tree(X, y, grouped(groups, labels), max_depth=1, multiway=False)
        assert bool(verdict) == (cost == min(costs.values())[0])


def test_what_is_not_covered_is_undecided():
    assert rule([[1], [None]], [0, 1], leaf(0)) == "undecided"
    values = "abcdefghijkl"
    X, y = [[v] for v in values], [0] * 6 + [1] * 5 + [2]
    assert rule(X, y, grouped([values[:6], values[6:]], [0, 1]), max_depth=1) == "undecided"


def test_depth_is_no_limit():
    tree = leaf(0)
    for _ in range(3000):
        tree = {"column": 0, "groups": [["x"]], "children": [tree]}
    assert rule([["x"], ["x"]], [0, 1], tree) == "tie"
