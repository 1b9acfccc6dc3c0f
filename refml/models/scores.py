"""How good predictions are."""

from math import sqrt

from ..algorithms.arithmetic import distinct, mean, scatter
from ..algorithms.primitives import dist
from ..errors import InputError
from ..hints import Any, Row
from .table import as_list
from .training import read_numbers, read_target


def accuracy(y_true: Any, y_pred: Any) -> float:
    """The share of the predictions that are right.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    truth, predicted = paired(y_true, y_pred)
    return sum([a == b for a, b in zip(truth, predicted)]) / len(truth)


def confusion_matrix(y_true: Any, y_pred: Any, labels: Any = None) -> list[list[int]]:
    """Counts, with a row for each true class and a column for each predicted class.

    The classes are `labels`, or else all that occur, in sorted order.

    >>> confusion_matrix(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    [[1, 1], [0, 2]]
    """
    truth, predicted = paired(y_true, y_pred)
    classes = (
        distinct(list(truth) + list(predicted)) if labels is None else as_list(labels, "labels")
    )
    position = {value: i for i, value in enumerate(classes)}
    counts = [[0] * len(classes) for _ in classes]
    for a, b in zip(truth, predicted):
        if a in position and b in position:
            counts[position[a]][position[b]] += 1
    return counts


def classification_report(y_true: Any, y_pred: Any) -> dict[str, Any]:
    """{"accuracy": ..., "classes": {class: scores}, "macro": the classes' mean scores}.

    The scores are "precision", "recall", "f1" and "support". A share of nothing counts as 0.

    >>> classification_report(["a", "a", "b", "b"], ["a", "b", "b", "b"])["classes"]["a"]
    {'precision': 1.0, 'recall': 0.5, 'f1': 0.6666666666666666, 'support': 2}
    """
    truth, predicted = paired(y_true, y_pred)
    counts, classes = confusion_matrix(truth, predicted), {}
    for i, value in enumerate(distinct(list(truth) + list(predicted))):
        right, support, claimed = counts[i][i], sum(counts[i]), sum([row[i] for row in counts])
        classes[value] = {
            "precision": right / max(claimed, 1),
            "recall": right / max(support, 1),
            "f1": 2 * right / (claimed + support),
            "support": support,
        }
    macro = {
        name: mean([s[name] for s in classes.values()]) for name in ("precision", "recall", "f1")
    }
    macro["support"] = len(truth)
    return {"accuracy": accuracy(truth, predicted), "classes": classes, "macro": macro}


def rmse(y_true: Any, y_pred: Any) -> float:
    """The root of the mean squared error.

    >>> rmse([1, 2, 3, 4], [3, 4, 1, 2])
    2.0
    """
    truth, predicted = [read_numbers(values, None) for values in paired(y_true, y_pred)]
    return dist(truth, predicted) / sqrt(len(truth))


def r_squared(y_true: Any, y_pred: Any) -> float:
    truth = read_numbers(y_true, None)
    error = rmse(truth, y_pred)
    variance = scatter(truth, mean(truth)) / len(truth)
    return 1 - error * error / variance if variance else 0.0 if error else 1.0


def paired(y_true: Any, y_pred: Any) -> tuple[Row, Row]:
    truth, predicted = read_target(y_true, None), read_target(y_pred, None)
    if len(truth) != len(predicted) or not truth:
        raise InputError(f"there are {len(truth)} true values and {len(predicted)} predictions")
    if isinstance(truth[0], str) != isinstance(predicted[0], str):
        raise InputError("of the true values and the predictions, one is text and one is numbers")
    return truth, predicted
