"""Logistic regression: weights are right if their objective is as low as the optimum's.

The measure is the *excess*: (objective - least objective) / rows, in nats. Rescaling or shifting
a column changes the weights and the gradient, but not this. By Pinsker's inequality the fitted
probabilities are within sqrt(excess / 2) of the optimum's, in root mean square.
"""

from __future__ import annotations

from decimal import Decimal
from numbers import Real
from typing import Any

from ..errors import InputError
from . import claims
from .claims import Rows
from .exact import Precision, at_precision, decimal, plain
from .optimum import Problem, Weights, minimise
from .verdict import Verdict, brief, wrong


def check_logistic(
    X: Any,
    y: Any,
    coef: Any,
    intercept: Any,
    C: float = 1.0,
    *,
    tolerance: float = 5e-6,
    precision: str = "float64",
) -> Verdict:
    """Judge weights against the minimum of  sum of log-losses + |coef|^2 / 2C.

    That is scikit-learn's objective, divided by C. The intercept is not penalised, and
    C=math.inf means no penalty. With two classes `coef` has one row, which scores the second
    class in sorted order; with more it has a row for each class, and the model is softmax.
    `intercept` has a number for each row of `coef`.

    The verdict is "correct" if the objective is the least to within 1e-12 a row, "rounding" if
    within `tolerance` a row, and "undecided" if the classes are separable and C is infinite.
    A wrong verdict's witness holds better weights. `precision` is "float64" or "float32".

    >>> X, y = [[2020]] * 4 + [[2021]] * 4, [0, 0, 0, 1, 0, 1, 1, 1]
    >>> verdict = check_logistic(X, y, [[0.0]], [0.0])
    >>> verdict.status, round(verdict.witness["coef"][0][0], 3)
    ('wrong', 0.669)
    """
    rows = claims.require_numbers(claims.read_table(X).rows)
    labels, classes = claims.read_labels(y, len(rows))
    claimed = read_weights(coef, intercept, len(classes), len(rows[0]))
    limit = decimal(claims.read_amount(tolerance, "tolerance"))
    if not claims.read_number(C, "C") > 0:
        raise InputError(f"C must be above 0, not {C!r}: use math.inf for no penalty")
    if not claims.all_finite(claimed):
        return wrong("finite", f"the weights {brief(claimed)} are not all finite", weights=claimed)

    def judge(precision: Precision, rows: Rows) -> Verdict:
        inputs = [[*map(decimal, row), Decimal(1)] for row in rows]
        problem = Problem(inputs, [classes.index(c) for c in labels], 1 / Decimal(float(C)))
        return judge_weights([list(map(decimal, w)) for w in claimed], problem, limit, precision)

    return at_precision(precision, judge, rows)


def judge_weights(
    claimed: Weights, problem: Problem, tolerance: Decimal, precision: Precision
) -> Verdict:
    best, outcome = minimise(problem, claimed)
    if outcome == "separable":
        reason = "the classes are separable, so without a penalty no weights are optimal"
        return Verdict("undecided", f"{reason}: use a finite C")
    objective, least = problem.objective(claimed), problem.objective(best)
    excess = (objective - least) / len(problem.inputs)
    witness: dict[str, Any] = {"excess": plain(excess), "claimed": plain(objective)}
    witness.update(least=plain(least), intercept=[plain(w[-1]) for w in best])
    witness.update(coef=[list(map(plain, w[:-1])) for w in best])
    if excess > tolerance + rounding_excess(best, problem, precision):
        return wrong("optimum", compare(claimed, best, problem, witness), **witness)
    if outcome != "optimum":
        return Verdict("undecided", "the oracle's own search for the optimum did not settle")
    reason = f"the objective exceeds the least possible by {plain(excess):.2g} a row"
    return Verdict("correct" if excess <= Decimal("1e-12") else "rounding", reason, witness)


def rounding_excess(best: Weights, problem: Problem, precision: Precision) -> Decimal:
    """A bound on the excess of the optimum itself, once its weights and scores are rounded."""
    sizes = [max(sum(abs(a * x) for a, x in zip(w, row)) for w in best) for row in problem.inputs]
    return sum((size * decimal(precision.epsilon)) ** 2 for size in sizes) / Decimal(len(sizes))


def compare(claimed: Weights, best: Weights, problem: Problem, witness: dict[str, Any]) -> str:
    def own_class(weights: Weights) -> list[float]:
        return [plain(p[c]) for p, c in zip(problem.probabilities(weights), problem.classes)]

    before, after = own_class(claimed), own_class(best)
    row = max(range(len(before)), key=lambda i: abs(before[i] - after[i]))
    better = f"coef {brief(witness['coef'])} and intercept {brief(witness['intercept'])}"
    return (
        f"the weights give the objective {witness['claimed']:.9g}, but {better} give "
        f"{witness['least']:.9g}; the probability of row {row}'s own class is {before[row]:.6g}, "
        f"and should be {after[row]:.6g}"
    )


def read_weights(coef: Any, intercept: Any, classes: int, width: int) -> Rows:
    """One row for each score, with its intercept last. A lone row may come unwrapped."""
    if classes < 2:
        raise InputError("y has one class: logistic regression needs two or more")
    count, per = (1, "pair of classes") if classes == 2 else (classes, "class")
    rows, intercept = claims.read_list(coef, "coef"), claims.unwrap(intercept)
    rows = [rows] if rows and isinstance(rows[0], Real) else rows
    intercept = [intercept] if isinstance(intercept, Real) else intercept
    rows = claims.read_list(rows, "coef", count, per)
    biases = claims.read_numbers(intercept, "intercept", count, "row of coef")
    return [
        [*claims.read_numbers(row, f"coef[{i}]", width, "column of X"), biases[i]]
        for i, row in enumerate(rows)
    ]
