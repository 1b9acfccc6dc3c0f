"""The forms that X and y may take, and the errors for those that they may not."""

import math
from decimal import Decimal

import pytest

import refml
from refml import CARTClassifier, GaussianNB, InputError, KMeans, Table

TABLE = Table(["size", "Colour"], [[1, "red"], [2, "blue"], [9, "red"], [8, "blue"]])
Y = ["small", "small", "big", "big"]


@pytest.mark.parametrize(
    "X",
    [
        [[9, "red"]],
        ((Decimal(9), "red"),),
        iter([[9.0, None]]),
        [{"Colour": "red", "size": 9, "extra": 0}],
        Table(["extra", "colour", "SIZE"], [[0, "red", 9]]),
        Table(["x0", "x1"], [[9, "red"]], named=False),
    ],
)
def test_columns_are_matched_by_name_or_else_by_position(X):
    assert CARTClassifier().fit(TABLE, Y).predict(X) == ["big"]


def test_names_that_differ_only_by_case_stay_apart():
    model = CARTClassifier().fit(Table(["a", "A"], [[0, 1], [1, 1]]), ["u", "v"])
    assert model.predict(Table(["A", "a"], [[1, 0]])) == ["u"]
    with pytest.raises(InputError, match="no column 'a'"):
        model.predict(Table(["A", "b"], [[1, 0]]))


def test_the_order_of_a_dict_changes_nothing():
    one = CARTClassifier().fit([{"a": 0, "b": 0}, {"a": 1, "b": 1}], [0, 1])
    other = CARTClassifier().fit([{"b": 0, "a": 0}, {"b": 1, "a": 1}], [0, 1])
    assert refml.render(one) == refml.render(other)
    with pytest.raises(InputError, match="fitted on dict rows"):
        other.predict([[0, 1]])


def test_numbers_may_be_declared_categories_and_spelt_either_way():
    model = CARTClassifier(categorical=[0]).fit([[1], [2], [3]], list("aba"))
    assert model.get_n_leaves() == 2 and model.predict([[2], ["2"], [2.0]]) == ["b"] * 3


@pytest.mark.parametrize(
    "X, y, message",
    [
        ([], [], "no rows"),
        ([[], []], [0, 1], "no columns"),
        ([1, 2], [0, 1], "row 0 of X must be a list"),
        ("ab", [0, 1], "X must be a list"),
        ([[1], [2, 3]], [0, 1], "row 1: it has 2 cells"),
        ([[1], ["x"]], [0, 1], "row 1: column 'x0' mixes numbers with text, such as 'x'"),
        ([["a"], ["b"]], [0, 1], "OneHotEncoder"),
        ([[1], [math.inf]], [0, 1], "row 1: column 'x0' has inf"),
        ([[1], [10**400]], [0, 1], "magnitude limit"),
        ([[1e-200], [0]], [0, 1], "magnitude limit"),
        ([[1], [[2]]], [0, 1], "not a number or a string"),
        ([{"a": 1, "b": 2}, {"a": 1}], [0, 1], "row 1: it has no 'b'"),
        (Table(["a", "a"], [[1, 2]]), [0], "more than one column is named 'a'"),
        ([[1], [2]], None, "y is needed"),
        ([[1], [2]], [0], "X has 2 rows, and y has 1"),
        ([[1], [2]], [0, math.nan], "row 1: y is missing"),
        ([[1], [2]], [0, "a"], "y mixes numbers and text"),
    ],
)
def test_bad_training_data(X, y, message):
    with pytest.raises(InputError, match=message):
        GaussianNB().fit(X, y)


@pytest.mark.parametrize(
    "X, message",
    [
        ([9, "red"], "row 0: a row is a list or a dict"),
        ([[9, "red"], ["9", "red"]], "row 1: column 'size' has the text '9'"),
        ([{"size": 9}], "column 'Colour' is absent"),
        (Table(["size"], [[9]]), "no column 'Colour'"),
    ],
)
def test_bad_rows_to_predict(X, message):
    with pytest.raises(InputError, match=message):
        CARTClassifier().fit(TABLE, Y).predict(X)


@pytest.mark.parametrize("weights", [[1], [1, -1, 1, 1], [0] * 4, [1, None, 1, 1], list("1111")])
def test_bad_sample_weights(weights):
    with pytest.raises(InputError, match="sample_weight"):
        CARTClassifier().fit(TABLE, Y, weights)


def test_what_a_model_cannot_do_it_refuses():
    with pytest.raises(InputError, match="does not take sample_weight"):
        GaussianNB().fit([[1]], [0], [2])
    with pytest.raises(InputError, match="for classifiers"):
        KMeans(1).fit([[1]]).predict_proba([[1]])


def test_a_table_splits_and_slices():
    X, y = TABLE.split("SIZE")
    assert (X.columns, y, X[1], X[2:].rows) == (
        ["Colour"],
        [1, 2, 9, 8],
        ["blue"],
        [["red"], ["blue"]],
    )
    with pytest.raises(InputError, match="no column 'weight'; the columns are 'size', 'Colour'"):
        TABLE.split("weight")


def test_the_datasets():
    sizes = {
        "blobs": 120,
        "fish": 5,
        "iris": 150,
        "lenses": 24,
        "messages": 24,
        "weather": 14,
        "wine": 178,
    }
    assert {name: len(refml.load_dataset(name)) for name in sizes} == sizes
    with pytest.raises(InputError, match="no dataset"):
        refml.load_dataset("../setup")
