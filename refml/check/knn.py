"""Nearest neighbours: a prediction is right if some valid choice of k neighbours gives it.

Rows nearer than the k-th are *sure*: every choice holds them. Rows as far as the k-th are *tied*:
any of them may fill the places that are left.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nsmallest
from itertools import chain, combinations
from math import comb, isfinite
from operator import ne, sub
from typing import Any

from . import claims
from .claims import Rows
from .exact import NOISE, Precision, as_whole_numbers, at_precision, decimal, plain
from .exact import squared_distance as euclidean_squared
from .verdict import Verdict, brief, worst, wrong

SQUARED_DISTANCES: dict[str, Callable[[Sequence[int], Sequence[int]], int]] = {
    "euclidean": euclidean_squared,
    "manhattan": lambda a, b: sum(map(abs, map(sub, a, b))) ** 2,
    "chebyshev": lambda a, b: max(map(abs, map(sub, a, b))) ** 2,
    "hamming": lambda a, b: sum(map(ne, a, b)) ** 2,
}
MOST_CHOICES = 5000  # of tied rows, that a regression tries one by one


def check_knn(
    X: Any,
    y: Any,
    queries: Any,
    predictions: Any,
    n_neighbors: int = 5,
    *,
    weights: str = "uniform",
    metric: str = "euclidean",
    regression: bool = False,
    precision: str = "float64",
) -> Verdict:
    """Judge one prediction for each query, made from the numeric rows X and their labels y.

    A label is right if no other gets more votes, under some choice among the rows tied for the
    last place, or when those rows share the remaining votes equally.

    weights     "uniform", or "distance": 1 / distance, and rows at distance 0 alone if any
    metric      "euclidean", "manhattan", "chebyshev" or "hamming"
    regression  if true, y is numeric and a prediction is the neighbours' weighted mean
    precision   "float64" or "float32": whose rounding to forgive

    >>> check_knn([[-1], [1]], ["a", "b"], [[0]], ["b"], n_neighbors=1).status
    'tie'
    >>> print(check_knn([[0], [1]], ["a", "b"], [[1]], ["a"], n_neighbors=1))
    wrong: query 0 is given 'a', but its nearest rows [1] have ['b'], which gives 'b'
    """
    table = claims.read_table(X)
    rows = claims.require_numbers(table.rows)
    asked = claims.require_numbers(claims.read_like(queries, "queries", table), "queries")
    k = claims.read_whole(n_neighbors, "n_neighbors", 1, len(rows))
    weighted = claims.one_of("weights", weights, ["uniform", "distance"]) == "distance"
    distance = SQUARED_DISTANCES[claims.one_of("metric", metric, SQUARED_DISTANCES)]
    labels, answers = read_answers(y, len(rows), predictions, len(asked), regression)
    rule = Rule(labels, k, weighted, regression)

    def judge(precision: Precision, rows: Rows, asked: Rows) -> Verdict:
        (points, probes), _ = as_whole_numbers(rows, asked)
        doubts = (
            judge_query(i, answers[i], [distance(probe, p) for p in points], rule, precision)
            for i, probe in enumerate(probes)
        )
        return worst(doubts, f"every prediction follows from its {k} nearest rows")

    return at_precision(precision, judge, rows, asked)


@dataclass
class Rule:
    labels: list[Any]
    k: int
    weighted: bool
    regression: bool


@dataclass
class Ballot:
    sure: list[int]  # row numbers, nearest first
    tied: list[int]
    places: int  # how many of the tied rows vote
    votes: Any  # {label: the total weight of its sure rows}
    offers: Counter[Any]  # {label: how many tied rows have it}
    weight: Fraction  # of each tied row


def judge_query(
    query: int, answer: Any, distances: list[int], rule: Rule, precision: Precision
) -> Verdict | None:
    exact = hold_ballot(distances, rule, Fraction(0))
    judge = judge_mean if rule.regression else judge_label
    status = judge(answer, exact, NOISE, precision)
    if status == "correct":
        return None
    if status == "wrong":
        loose = hold_ballot(distances, rule, precision.slack)
        status = judge(answer, loose, precision.slack, precision)
        status = "rounding" if status in ("correct", "tie") else status
    return explain(status, query, answer, exact, rule)


def hold_ballot(distances: list[int], rule: Rule, slack: Fraction) -> Ballot:
    """Sort the rows into sure and tied. Squared distances within `slack` of the k-th tie."""
    nearest = nsmallest(rule.k, range(len(distances)), key=distances.__getitem__)
    last = distances[nearest[-1]]
    margin = int(last * slack)
    sure = [i for i in nearest if distances[i] < last - margin]
    tied = [i for i, d in enumerate(distances) if abs(d - last) <= margin]

    def weight(distance: int) -> Fraction:
        if not rule.weighted or distance == 0:
            return Fraction(1)
        return Fraction(1 / decimal(distance).sqrt() if distances[nearest[0]] else 0)

    votes: Any = Counter()
    for i in sure:
        votes[rule.labels[i]] += weight(distances[i])
    offers = Counter(rule.labels[i] for i in tied)
    return Ballot(sure, tied, rule.k - len(sure), votes, offers, weight(last))


def judge_label(answer: Any, ballot: Ballot, slack: Fraction, _: Precision) -> str:
    possible = winners(ballot, slack)
    return "wrong" if answer not in possible else "tie" if len(possible) > 1 else "correct"


def winners(ballot: Ballot, slack: Fraction) -> list[Any]:
    shared = shared_votes(ballot)
    enough = max(shared.values()) * (1 - slack)
    return sorted(c for c in shared if shared[c] >= enough or can_win(c, ballot, slack))


def shared_votes(ballot: Ballot) -> dict[Any, Fraction]:
    """The votes when the tied rows share their places equally: the mean over all choices."""
    share = ballot.weight * ballot.places / len(ballot.tied)
    return {c: ballot.votes[c] + ballot.offers[c] * share for c in [*ballot.votes, *ballot.offers]}


def can_win(label: Any, ballot: Ballot, slack: Fraction) -> bool:
    """Seat all the label's tied rows. Can the others fill the rest without overtaking it?"""
    seated = min(ballot.places, ballot.offers[label])
    total = (ballot.votes[label] + seated * ballot.weight) * (1 + slack)
    if any(votes > total for votes in ballot.votes.values()):
        return False
    room = sum(
        min(count, (total - ballot.votes[rival]) // ballot.weight) if ballot.weight else count
        for rival, count in ballot.offers.items()
        if rival != label
    )
    return bool(seated + room >= ballot.places)


def judge_mean(answer: float, ballot: Ballot, slack: Fraction, precision: Precision) -> str:
    if not isfinite(answer):
        return "wrong"
    values = [Fraction(value) for value in shared_votes(ballot)]
    error = 2 * precision.error_of_mean(len(ballot.sure + ballot.tied), max(map(abs, values)))
    error += precision.slack * (max(values) - min(values))
    offered, places = sorted(ballot.offers.elements()), ballot.places
    low, high = mean_with(offered[:places], ballot), mean_with(offered[-places:], ballot)
    if not low - error <= answer <= high + error:
        return "wrong"
    if low == high:
        return "correct"
    few = comb(len(offered), places) <= MOST_CHOICES
    choices = dict.fromkeys(combinations(offered, places)) if few else {}
    means = chain([low, high], (mean_with(chosen, ballot) for chosen in [offered, *choices]))
    if any(abs(Fraction(answer) - mean) <= error for mean in means):
        return "tie"
    return "wrong" if few else "undecided"


def mean_with(chosen: Sequence[float], ballot: Ballot) -> Fraction:
    """The weighted mean of the sure rows, and of `chosen` sharing the remaining places."""
    rest = ballot.weight * ballot.places
    total = sum(Fraction(value) * weight for value, weight in ballot.votes.items())
    total += rest * sum(map(Fraction, chosen)) / len(chosen)
    return Fraction(total / (sum(ballot.votes.values()) + rest))


def explain(status: str, query: int, answer: Any, ballot: Ballot, rule: Rule) -> Verdict:
    if rule.regression:
        expected = [plain(mean_with(list(ballot.offers.elements()), ballot))]
    else:
        expected = winners(ballot, NOISE)
    rows, spare = ballot.sure + ballot.tied, len(ballot.tied) - ballot.places
    note = f" (any {spare} of rows {brief(ballot.tied)} may be left out)" if spare else ""
    facts = f"its nearest rows {brief(rows)} have {brief([rule.labels[i] for i in rows])}{note}"
    facts += f", which gives {' or '.join(map(repr, expected))}"
    link = {
        "tie": "a valid choice:",
        "rounding": "within rounding, though exactly",
        "undecided": "and there are too many choices to try:",
        "wrong": "but",
    }[status]
    reason = f"query {query} is given {answer!r}, {link} {facts}"
    witness = {"query": query, "claimed": answer, "expected": expected}
    witness.update(sure=ballot.sure, tied=ballot.tied)
    if status == "wrong":
        return wrong("vote", reason, **witness)
    return Verdict(status, reason, witness)


def read_answers(
    y: Any, rows: int, predictions: Any, queries: int, regression: bool
) -> tuple[list[Any], list[Any]]:
    if regression:
        answers = claims.read_numbers(predictions, "predictions", queries, "query")
        return claims.read_targets(y, rows), answers
    items = claims.read_list(predictions, "predictions", queries, "query")
    labels = [claims.read_label(item, f"predictions[{i}]") for i, item in enumerate(items)]
    return claims.read_labels(y, rows)[0], labels
