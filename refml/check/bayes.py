"""Naive Bayes: the posterior is the prior times each column's likelihood, scaled to sum to 1."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Any

from ..errors import InputError
from . import claims, likelihoods
from .claims import Rows
from .exact import Precision, at_precision, decimal, plain
from .likelihoods import Column, Definition, Likelihood, Term
from .verdict import Verdict, worst, wrong

KINDS = ("multinomial", "bernoulli", "gaussian", "categorical", "mixed")
FAR = Decimal(1000)  # a gap in log-probability beyond which nothing changes in a float


def check_naive_bayes(
    X: Any,
    y: Any,
    queries: Any,
    probabilities: Any,
    kind: str = "multinomial",
    alpha: float = 1.0,
    *,
    prior_alpha: float = 0.0,
    binarize: float = 0.0,
    var_smoothing: float = 1e-9,
    ddof: int = 0,
    floor: str = "column",
    precision: str = "float64",
) -> Verdict:
    """Judge the posteriors of the queries, learnt from the rows X and their labels y.

    `probabilities` has a row for each query: a list in the sorted order of the classes, or a dict
    by class. A missing value, an unseen category and a constant Gaussian column are skipped.
    If every class has probability 0, the posterior is the prior.

    kind           "multinomial", "bernoulli", "gaussian", "categorical", or "mixed": categorical
                   for columns that hold strings and Gaussian for the others
    alpha          is added to every count; prior_alpha, to every class's number of rows
    binarize       Bernoulli: a value above it is present
    ddof           Gaussian: the variance divides by the class's rows less this
    var_smoothing  Gaussian: this times the overall variance of the column is added to each class's
    floor          "column" as just said; "widest" uses the widest column's, as scikit-learn does
    precision      "float64" or "float32": whose rounding to forgive

    >>> check_naive_bayes([[2, 0], [0, 2]], ["a", "b"], [[1, 0]], [[0.75, 0.25]]).status
    'correct'
    """
    table = claims.read_table(X)
    rows, asked = table.rows, claims.read_like(queries, "queries", table)
    labels, classes = claims.read_labels(y, len(rows))
    answers = read_probabilities(probabilities, len(asked), classes)
    kinds = column_kinds(claims.one_of("kind", kind, KINDS), rows, asked)
    priors = log_priors(labels, classes, Fraction(claims.read_amount(prior_alpha, "prior_alpha")))
    settings = (
        Fraction(claims.read_amount(alpha, "alpha")),
        claims.read_number(binarize, "binarize"),
        Fraction(claims.read_amount(var_smoothing, "var_smoothing")),
        claims.read_whole(ddof, "ddof", 0),
        claims.one_of("floor", floor, ["column", "widest"]),
    )

    def judge(precision: Precision, rows: Rows, asked: Rows) -> Verdict:
        model = learn(by_class(rows, labels, classes), kinds, Definition(*settings, precision))
        doubts = (
            judge_query(i, answers[i], score(query, priors, model, precision), classes, precision)
            for i, query in enumerate(asked)
        )
        return worst(doubts, "every posterior is as defined, to 12 decimal places")

    verdict = at_precision(precision, judge, rows, asked)
    if verdict.status == "wrong" and "gaussian" in kinds and floor == "column":
        settings = (*settings[:-1], "widest")
        if at_precision(precision, judge, rows, asked):
            hint = "; that fits scikit-learn's variance floor: if it is meant, give floor='widest'"
            return replace(verdict, reason=verdict.reason + hint)
    return verdict


def log_priors(labels: list[Any], classes: list[Any], alpha: Fraction) -> list[Decimal]:
    return [
        likelihoods.smoothed(labels.count(c), len(labels), len(classes), alpha) for c in classes
    ]


def by_class(rows: Rows, labels: list[Any], classes: list[Any]) -> list[Column]:
    groups = [[row for row, label in zip(rows, labels) if label == c] for c in classes]
    return [
        [[row[j] for row in group if row[j] is not None] for group in groups]
        for j in range(len(rows[0]))
    ]


def learn(columns: list[Column], kinds: list[str], definition: Definition) -> list[Likelihood]:
    if kinds[0] == "multinomial":
        return likelihoods.multinomial(columns, definition)
    numeric = [column for column, kind in zip(columns, kinds) if kind == "gaussian"]
    definition.widest = max(map(likelihoods.overall_variance, numeric), default=Fraction(0))
    return [getattr(likelihoods, kind)(column, definition) for column, kind in zip(columns, kinds)]


def score(
    query: list[Any], priors: list[Decimal], model: list[Likelihood], precision: Precision
) -> list[Term]:
    """Each class's log(prior x likelihoods), with a bound on its rounding error."""
    terms = [[(prior, Decimal(0)) for prior in priors]]
    terms += filter(None, (f(value) for f, value in zip(model, query) if value is not None))
    per_term = decimal(precision.epsilon) * (8 + len(terms))
    scores = [add_up(of_class, per_term) for of_class in zip(*terms)]
    return scores if any(log.is_finite() for log, _ in scores) else terms[0]


def add_up(terms: tuple[Term, ...], per_term: Decimal) -> Term:
    total = sum((log for log, _ in terms), Decimal(0))
    errors = (error + (abs(log) + 1) * per_term for log, error in terms)
    return total, sum(errors if total.is_finite() else [], Decimal(0))


def judge_query(
    query: int, answer: list[float], scores: list[Term], classes: list[Any], precision: Precision
) -> Verdict | None:
    top = max(log for log, _ in scores)
    powers = [max(log - top, -FAR).exp() for log, _ in scores]
    expected = [plain(power / sum(powers)) for power in powers]
    if all(abs(a - b) <= 1e-12 for a, b in zip(answer, expected)):
        return None
    reason = f"query {query} is given {answer} for the classes {classes}; by definition {expected}"
    witness = {"query": query, "classes": classes, "claimed": answer, "expected": expected}
    if not all(map(isfinite, answer)):
        return wrong("finite", reason, **witness)
    slack = decimal(precision.slack)
    limits = [(bound(scores, c, -1), bound(scores, c, +1)) for c in range(len(answer))]
    inside = all(low - slack <= p <= high + slack for p, (low, high) in zip(answer, limits))
    if inside and abs(sum(answer) - 1) < 0.01:  # the limits may be wide, but the sum is known
        return Verdict("rounding", reason, witness)
    excess = max(abs(a - b) for a, b in zip(answer, expected))
    return wrong("posterior", reason, excess=excess, **witness)


def bound(scores: list[Term], c: int, sign: int) -> Decimal:
    """The posterior of class c if every error is in its favour (+1) or against it (-1)."""
    own = scores[c][0] + sign * scores[c][1]
    if not own.is_finite():
        return Decimal(0)
    gaps = [log - sign * error - own for other, (log, error) in enumerate(scores) if other != c]
    return 1 / sum((min(max(gap, -FAR), FAR).exp() for gap in gaps), Decimal(1))


def column_kinds(kind: str, rows: Rows, asked: Rows) -> list[str]:
    kinds = [kind] * len(rows[0])
    if kind == "mixed":
        worded = (any(isinstance(cell, str) for cell in column) for column in zip(*rows))
        kinds = ["categorical" if has_words else "gaussian" for has_words in worded]
    for name, table in (("X", rows), ("queries", asked)):
        for i, row in enumerate(table):
            for j, cell in enumerate(row):
                require(kinds[j], cell, f"row {i}, column {j} of {name}")
    return kinds


def require(kind: str, cell: Any, place: str) -> None:
    if isinstance(cell, str) and kind != "categorical":
        raise InputError(f"{place} is {cell!r}: a {kind} column holds numbers")
    if kind == "multinomial" and cell is not None and cell < 0:
        raise InputError(f"{place} is {cell!r}: a count cannot be negative")


def read_probabilities(probabilities: Any, queries: int, classes: list[Any]) -> Rows:
    answers = []
    for i, row in enumerate(claims.read_list(probabilities, "probabilities", queries, "query")):
        if isinstance(row, Mapping):
            if set(row) != set(classes):
                raise InputError(f"probabilities[{i}] has the keys {list(row)}, not {classes}")
            row = [row[c] for c in classes]
        answers.append(claims.read_numbers(row, f"probabilities[{i}]", len(classes), "class"))
    return answers
