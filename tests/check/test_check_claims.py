import json
from copy import deepcopy
from decimal import localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refml import InputError
from refml.check.tasks import TASKS

DATA = {"X": [[0], [1]], "y": [0, 1]}
LEAVES = [{"label": 0}, {"label": 1}]
STUMP = {"column": 0, "threshold": 0.5, "children": LEAVES}
GOOD = {
    "knn": {**DATA, "queries": [[0]], "predictions": [0], "n_neighbors": 1},
    "tree": {**DATA, "tree": STUMP, "criterion": "gini", "max_depth": 1},
    "naive_bayes": {**DATA, "queries": [[0]], "probabilities": [[0.5, 0.5]], "alpha": 1},
    "logistic": {**DATA, "coef": [[0.4445]], "intercept": [-0.22225], "C": 1},
    "kmeans": {"X": [[0], [1]], "centers": [[0.5]], "labels": [0, 0], "inertia": 0.5},
}
LOOP = {"column": 0, "threshold": 0.5}
LOOP["children"] = [LOOP, LOOP]


@pytest.mark.parametrize(
    ("task", "change", "words"),
    [
        ("knn", {"X": []}, "X is empty"),
        ("knn", {"X": [[0], ["a"]]}, "row 1, column 0 of X is 'a'"),
        ("knn", {"X": [[0], [float("inf")]]}, "row 1, column 0 of X is infinite"),
        ("knn", {"y": [0, "a"]}, "mixes strings and numbers"),
        ("knn", {"queries": [[0, 1]]}, "queries has 2 columns, but X has 1"),
        ("knn", {"predictions": [0, 1]}, "predictions has length 2, not 1"),
        ("knn", {"n_neighbors": 3}, "n_neighbors must be a whole number, from 1 to 2"),
        ("knn", {"precision": "half"}, "precision must be one of"),
        ("tree", {"tree": {"column": 0}}, "node 0 must be a dict with"),
        ("tree", {"tree": {**STUMP, "column": 1}}, "the column of node 0"),
        ("tree", {"tree": {**STUMP, "children": LEAVES[:1]}}, "'children' of node 0 has length 1"),
        ("tree", {"tree": {"column": 0, "groups": [[0], [0, 1]], "children": LEAVES}}, "share"),
        ("tree", {"tree": LOOP}, "inside itself"),
        ("tree", {"X": [["a"], ["b"]]}, "holds categories"),
        ("naive_bayes", {"probabilities": [[1]]}, "one for each class"),
        ("naive_bayes", {"X": [[0], [-1]]}, "cannot be negative"),
        ("naive_bayes", {"kind": "poisson"}, "kind must be one of"),
        ("logistic", {"coef": [[1], [2]]}, "coef has length 2, not 1"),
        ("logistic", {"C": 0}, "C must be above 0"),
        ("logistic", {"y": [1, 1]}, "one class"),
        ("kmeans", {"labels": [0, 1]}, r"labels\[1\] must be a whole number, from 0 to 0"),
        ("kmeans", {"centers": [[0, 0]]}, r"centers\[0\] has length 2, not 1"),
    ],
)
def test_a_malformed_claim_names_its_cause(task, change, words):
    with pytest.raises(InputError, match=words):
        TASKS[task].checker(**{**GOOD[task], **change})


ATOMS = (
    st.none() | st.booleans() | st.integers(-1, 2) | st.floats() | st.sampled_from(["a", 10**400])
)
JUNK = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=2), max_leaves=3) | st.just({})


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


@pytest.mark.parametrize("task", GOOD)
@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 100), JUNK)
def test_junk_anywhere_gives_a_verdict_or_an_input_error(task, number, junk):
    claim = deepcopy(GOOD[task])
    spots = list(places(claim))
    holder, key = spots[number % len(spots)]
    holder[key] = junk
    try:
        verdict = TASKS[task].checker(**claim)
    except InputError:
        return
    assert json.dumps(verdict.witness) and str(verdict).isprintable()


@pytest.mark.parametrize("task", GOOD)
def test_the_callers_arguments_and_decimal_context_do_not_matter(task):
    claim = deepcopy(GOOD[task])
    with localcontext() as context:
        context.prec = 2
        verdict = TASKS[task].checker(**{**claim, "X": iter(claim["X"])})
    assert verdict and verdict == TASKS[task].checker(**claim) and claim == GOOD[task]
