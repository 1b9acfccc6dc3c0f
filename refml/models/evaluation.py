"""Testing a model on rows that it has not seen."""

from ..algorithms.folds import hold_out, k_folds, stratified
from ..algorithms.generator import Random
from ..algorithms.primitives import ordered
from ..errors import InputError, in_row
from ..hints import Any, Iterator, Row, Sequence
from . import rules
from .pipeline import parts
from .scores import accuracy, r_squared
from .table import Table, as_list, as_table
from .training import read_target


def train_test_split(
    X: Any, y: Any, test_size: float = 0.25, *, stratify: Any = True, random_state: int = 0
) -> tuple[Any, Any, list[Any], list[Any]]:
    """(X_train, X_test, y_train, y_test), drawn at random, each in the original order.

    `test_size` is a share of the rows, or a count. Each class, or each range of a numeric target,
    is divided in that proportion. `stratify` may be False, or other values to divide by.

    >>> _, _, y_train, y_test = train_test_split([[i] for i in range(8)], list("aaaabbbb"))
    >>> y_train, y_test
    (['a', 'a', 'a', 'b', 'b', 'b'], ['a', 'b'])
    """
    X, y = rows_and_target(X, y)
    share = rules.between(1e-100, 1, "a share of the rows")
    rules.check("test_size", test_size, rules.either(share, rules.whole(1)))
    count = test_size if isinstance(test_size, int) else max(round(test_size * len(y)), 1)
    if count >= len(y):
        raise InputError(f"test_size={test_size} leaves none of the {len(y)} rows to train on")
    if stratify is None or stratify is False:
        strata: Row = [0] * len(y)
    else:
        strata = y if stratify is True else read_target(stratify, len(y))
    train, test = [ordered(part) for part in hold_out(deal(strata, random_state), count)]
    return take(X, train), take(X, test), take(y, train), take(y, test)


def cross_validate(
    model: Any, X: Any, y: Any, cv: int = 5, *, random_state: int = 0
) -> dict[str, Any]:
    """Fit a copy of the model on all but one of `cv` stratified folds, and test on that, in turn.

    Returns {"test_score": accuracy or R squared by fold, "predictions": one for every row}.
    A pipeline's steps are all fitted inside each fold, so nothing leaks from the test rows.

    >>> from refml import GaussianNB, load_dataset
    >>> scores = cross_validate(GaussianNB(), *load_dataset("iris").split())["test_score"]
    >>> len(scores), min(scores) > 0.85
    (5, True)
    """
    X, y = rows_and_target(X, y)
    scores, predictions = [], [None] * len(y)
    score = r_squared if parts(model)[1].TASK == "regression" else accuracy
    for test, predicted in fold_predictions(model, X, y, cv, random_state):
        scores.append(score(take(y, test), predicted))
        for row, prediction in zip(test, predicted):
            predictions[row] = prediction
    return {"test_score": scores, "predictions": predictions}


def fold_predictions(
    model: Any, X: Any, y: Row, cv: int, random_state: int
) -> Iterator[tuple[list[int], list[Any]]]:
    """(Test rows, their predictions) for each fold."""
    if model.TASK not in ("classification", "regression"):
        raise InputError(f"cross-validation needs a target, and this model does {model.TASK}")
    rules.check("cv", cv, rules.whole(2))
    if cv > len(y):
        raise InputError(f"{cv} folds need at least {cv} rows, and there are {len(y)}")
    for train, test in k_folds(deal(y, random_state), cv):
        rows = train = ordered(train)
        try:
            fitted = model.clone().fit(take(X, train), take(y, train))
            rows = test
            yield test, fitted.predict(take(X, test))
        except InputError as error:
            raise in_row(rows[error.row], error.cause) if error.row >= 0 else error


def rows_and_target(X: Any, y: Any) -> tuple[Any, Row]:
    X = as_table(X) if hasattr(X, "columns") else as_list(X, "X")
    return X, read_target(y, len(X))


def deal(strata: Row, random_state: int) -> list[int]:
    rules.check("random_state", random_state, rules.SEED)
    return stratified(strata, range(len(strata)), Random(random_state))


def take(values: Any, rows: Sequence[int]) -> Any:
    return values.take(rows) if isinstance(values, Table) else [values[row] for row in rows]
