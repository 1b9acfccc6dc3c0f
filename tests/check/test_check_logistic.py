from math import inf, log, nan

import pytest

from refml.check import check_logistic

Y = [0, 0, 0, 1, 0, 1, 1, 1]  # with four rows at 0 and four at 1, the log-odds are -ln 3 and ln 3


def judge(offset, unit, error):
    X, slope = [[offset]] * 4 + [[offset + unit]] * 4, 2 * log(3) * (1 + error) / unit
    return check_logistic(X, Y, [[slope]], [-log(3) - slope * offset], C=inf)


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1.7e9, 60), (0, 1e-9), (1e8, 1), (0, 1e30)])
def test_the_measure_does_not_depend_on_units(offset, unit):
    assert judge(offset, unit, 0).status == "correct"
    verdict = judge(offset, unit, 0.01)
    assert verdict.status == "wrong"
    second_order = 0.5 * (3 / 16) * (0.02 * log(3)) ** 2 / 2  # half the rows; p (1 - p) d^2 / 2
    assert verdict.witness["excess"] == pytest.approx(second_order, rel=0.01)
    assert verdict.witness["coef"][0][0] * unit == pytest.approx(2 * log(3))


def test_rounding_is_forgiven_where_floats_cannot_hold_the_optimum():
    assert judge(1e15, 1, 0).status == "rounding"


def test_the_penalty_is_scikit_learns():
    w = 0.674831614  # solves w = 2 C / (1 + e^w) for C = 1
    assert check_logistic([[-1], [1]], ["no", "yes"], [w], 0).status == "correct"
    assert not check_logistic([[-1], [1]], ["yes", "no"], [w], 0)
    assert not check_logistic([[-1], [1]], ["no", "yes"], [w], 0, C=2)


def test_softmax_intercepts_may_all_be_shifted():
    X, y = [[0]] * 6, [0, 1, 1, 2, 2, 2]
    assert check_logistic(X, y, [[0]] * 3, [5, 5 + log(2), 5 + log(3)]).status == "correct"
    assert check_logistic(X, y, [[0]] * 3, [5, 5, 5]).status == "wrong"


def test_equal_columns_may_share_a_weight_in_any_way():
    X = [[0, 0]] * 4 + [[1, 1]] * 4
    assert check_logistic(X, Y, [[7, 2 * log(3) - 7]], [-log(3)], C=inf).status == "correct"


def test_a_far_outlier_does_not_mask_a_stalled_fit():
    X, y = [[0]] * 4 + [[1]] * 4 + [[1e12]], [*Y, 1]
    assert check_logistic(X, y, [[3e-11]], [0]).status == "wrong"


@pytest.mark.parametrize(("X", "y"), [([[-1], [1]], [0, 1]), ([[0], [0], [1]], [0, 1, 1])])
def test_separable_classes_have_no_optimum(X, y):
    verdict = check_logistic(X, y, [[20]], [0], C=inf)
    assert verdict.status == "undecided" and "separable" in verdict.reason


@pytest.mark.parametrize("weight", [nan, inf, 1e308, -1e308])
def test_wild_weights_are_wrong(weight):
    assert check_logistic([[0], [1e300]], [0, 1], [[weight]], [0]).status == "wrong"
