"""Preparation steps, pipelines and evaluation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import GRID, LABELS, WIDE, column

import refml
from refml import BagOfWords, Discretizer, InputError, make_pipeline


@given(st.lists(WIDE | GRID, min_size=2).filter(lambda values: max(values) - min(values) > 1))
def test_the_scalers_reach_their_goals(values):
    ranged = [x for (x,) in refml.MinMaxScaler().fit_transform(column(*values))]
    assert (min(ranged), max(ranged)) == (0, 1)
    standard = [x for (x,) in refml.StandardScaler().fit_transform(column(*values))]
    assert sum(standard) == pytest.approx(0, abs=1e-3)
    assert sum(x * x for x in standard) == pytest.approx(len(values))


@pytest.mark.parametrize("kind", [refml.MinMaxScaler, refml.StandardScaler])
def test_a_constant_column_scales_to_zero(kind):
    assert kind().fit_transform(column(0.1, 0.1, 0.1)) == column(0, 0, 0)


@pytest.mark.parametrize("strategy, filled", [("mean", 4), ("median", 2.5), ("most_frequent", 1)])
def test_imputing(strategy, filled):
    X = [[1, "b", None], [1, "a", None], [4, None, None], [10, None, None]]
    assert refml.SimpleImputer(strategy).fit(X).transform([[None] * 3]) == [[filled, "a"]]


def test_one_hot_of_missing_and_unseen_values():
    encoder = refml.OneHotEncoder().fit(column("a", "b"))
    assert encoder.transform(column("b", "z", None)) == [[0, 1], [0, 0], [0, 0]]
    with pytest.raises(InputError, match="past the limit"):
        refml.OneHotEncoder().fit(column(*map(str, range(10001))))


def test_discretizing_by_width_and_by_frequency():
    X = column(0, 1, 2, 3, 4, 12, None)
    assert Discretizer(3, strategy="uniform").fit(X).cuts_ == [[4, 8]]
    assert Discretizer(3).fit(X).cuts_ == [[1.5, 3.5]]
    found = Discretizer(3, strategy="uniform").fit(X).transform(column(4, 4.5, 99, None))
    assert found == column("(-inf, 4]", "(4, 8]", "(8, inf)", None)
    assert Discretizer(4).fit(column(0, 0, 0, 0, 0, 1)).cuts_ == [[0.5]]


def test_discretizing_by_entropy_stops_where_cuts_no_longer_pay():
    cuts = Discretizer(strategy="entropy").fit(*refml.load_dataset("iris").split()).cuts_
    assert cuts == [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]  # as Weka's Discretize
    assert Discretizer(strategy="entropy").fit(column(*range(8)), [0, 1] * 4).cuts_ == [[]]


def test_words():
    assert BagOfWords().fit_transform(["Café au-lait, B2B。我爱ML"]) == [
        dict.fromkeys(["café", "au", "lait", "b2b", "我", "我爱", "爱", "ml"], 1)
    ]
    bag = BagOfWords(lambda text: text.split("/"), min_df=2).fit(["a b/c/c", "a b/d"])
    assert bag.transform(["a b/c", None]) == [{"a b": 1}, {}]
    with pytest.raises(InputError, match="tokenizer is a function"):
        refml.dumps(bag)
    with pytest.raises(InputError, match="cannot be exported"):
        refml.export_python(bag)


def test_a_pipeline_fits_copies_of_its_steps():
    scaler, X = refml.MinMaxScaler(), column(0, 10)
    first = make_pipeline(scaler, refml.KNeighborsClassifier(1)).fit(X, ["a", "b"])
    make_pipeline(scaler, refml.KNeighborsClassifier(1)).fit(column(100, 200), ["a", "b"])
    assert first.predict(X) == first.classes_ == ["a", "b"] and first.transform(X) == column(0, 1)
    with pytest.raises(InputError, match="preparation steps and then one model"):
        make_pipeline(refml.GaussianNB(), scaler)


@given(st.lists(LABELS, min_size=5, max_size=60), st.integers(0, 99))
def test_a_split_is_a_stratified_partition(y, seed):
    X = column(*range(len(y)))
    X_train, X_test, y_train, y_test = refml.train_test_split(X, y, 0.3, random_state=seed)
    assert sorted(X_train + X_test) == X and [y[i] for (i,) in X_train + X_test] == y_train + y_test
    for label in set(y):
        assert abs(y_test.count(label) - y.count(label) * len(y_test) / len(y)) <= 1


def test_cross_validation_never_shows_a_step_the_test_rows():
    seen = []

    class Spy(refml.MinMaxScaler):
        def fit_transform(self, X, y=None):
            seen.append(y)
            return super().fit_transform(X, y)

    y = list(range(10))
    found = refml.cross_validate(make_pipeline(Spy(), refml.KNeighborsClassifier(1)), column(*y), y)
    assert [len(rows) for rows in seen] == [8] * 5 and found["test_score"] == [0] * 5
    assert all(1 <= abs(predicted - true) <= 2 for predicted, true in zip(found["predictions"], y))


def test_the_seed_matters_when_every_target_is_different():
    X, y = column(*range(40)), [i * 1.5 for i in range(40)]
    tests = [refml.train_test_split(X, y, random_state=seed)[3] for seed in range(5)]
    assert len(set(map(tuple, tests))) == 5 and all(min(t) < 15 and max(t) >= 45 for t in tests)


def test_cross_validation_names_the_callers_row():
    with pytest.raises(InputError, match="row 7: "):
        refml.cross_validate(refml.KNeighborsClassifier(1), column(*range(7), None), [0, 1] * 4, 2)


def test_the_scores_by_hand():
    report = refml.classification_report(list("aaabbc"), list("aabbaa"))
    assert report["accuracy"] == 0.5
    assert report["classes"]["a"] == {"precision": 0.5, "recall": 2 / 3, "f1": 4 / 7, "support": 3}
    assert report["macro"]["recall"] == pytest.approx((2 / 3 + 1 / 2 + 0) / 3)
    assert refml.CARTRegressor(max_depth=1).fit(column(0, 1, 2), [0, 2, 10]).score(
        column(0, 1, 2), [0, 2, 10]
    ) == pytest.approx(1 - 2 / 56)
    with pytest.raises(InputError, match="one is text and one is numbers"):
        refml.accuracy(["1"], [1])
