"""k-means: a clustering is right if it is a fixed point of Lloyd's algorithm.

That is a local optimum. Finding the least SSE of all is NP-hard, and no fast method promises it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import isfinite
from typing import Any

from ..errors import InputError
from . import claims
from .claims import Rows
from .exact import Precision, as_whole_numbers, at_precision, plain, show, squared_distance
from .verdict import Verdict, brief, worst, wrong


def check_kmeans(
    X: Any,
    centers: Any,
    labels: Any,
    inertia: float | None = None,
    *,
    nearest: bool = True,
    precision: str = "float64",
) -> Verdict:
    """Judge a clustering of the numeric rows X, in which row i belongs to centers[labels[i]].

    No cluster may be empty (given enough distinct rows), each centre must be its cluster's mean,
    each row must be at a nearest centre, and `inertia`, if given, must be the sum of the squared
    distances from the rows to their centres.

    nearest    false for methods that do not promise a nearest centre, such as bisecting k-means
    precision  "float64" or "float32": whose rounding to forgive

    >>> print(check_kmeans([[0], [2]], [[1]], [0, 0], inertia=4))
    wrong: the inertia is given as 4.0, but the squared distances add up to 2
    """
    rows = claims.require_numbers(claims.read_table(X).rows)
    centres = read_centres(centers, len(rows[0]))
    items = claims.read_list(labels, "labels", len(rows), "row of X")
    owners = [read_owner(item, i, len(centres)) for i, item in enumerate(items)]
    sse = None if inertia is None else claims.read_number(inertia, "inertia")
    if not claims.all_finite(centres):
        return wrong("finite", f"the centres {brief(centres)} are not all finite", centers=centres)

    def judge(precision: Precision, rows: Rows) -> Verdict:
        clustering = measure(rows, centres, owners, precision)
        doubts = chain(
            judge_sizes(clustering),
            judge_means(clustering),
            judge_rows(clustering, precision) if nearest else [],
            judge_inertia(sse, clustering, precision) if sse is not None else [],
        )
        also = ", and every row is at its nearest centre" if nearest else ""
        return worst(doubts, f"every centre is the mean of its cluster{also}")

    return at_precision(precision, judge, rows)


@dataclass
class Clustering:
    points: list[list[int]]  # the rows times `scale`
    centres: list[list[int]]
    scale: int
    owners: list[int]
    errors: list[Fraction]  # how far rounding can move a centre, in each column, times `scale`


def measure(rows: Rows, centres: Rows, owners: list[int], precision: Precision) -> Clustering:
    (points, whole_centres), scale = as_whole_numbers(rows, centres)
    errors = [precision.error_of_mean(len(rows), max(map(abs, c))) for c in zip(*points)]
    return Clustering(points, whole_centres, scale, owners, errors)


def judge_sizes(clustering: Clustering) -> Iterator[Verdict]:
    k, distinct = len(clustering.centres), len(set(map(tuple, clustering.points)))
    for cluster in sorted(set(range(k)) - set(clustering.owners)):
        reason = f"cluster {cluster} is empty, with {distinct} distinct rows for {k} clusters"
        if distinct >= k:
            yield wrong("empty", reason, cluster=cluster)
        else:
            yield Verdict("tie", reason, {"cluster": cluster})


def judge_means(clustering: Clustering) -> Iterator[Verdict]:
    for cluster, centre in enumerate(clustering.centres):
        members = [i for i, owner in enumerate(clustering.owners) if owner == cluster]
        for j, column in enumerate(zip(*(clustering.points[i] for i in members))):
            mean = Fraction(sum(column), len(column))
            claimed, expected = centre[j] / clustering.scale, plain(mean / clustering.scale)
            if claimed == expected:
                continue
            reason = f"centre {cluster} has {claimed!r} in column {j}; "
            reason += f"the mean of its {len(members)} rows is {expected!r}"
            witness: dict[str, Any] = {"cluster": cluster, "column": j, "rows": members}
            witness.update(claimed=claimed, mean=expected)
            if abs(centre[j] - mean) > clustering.errors[j]:
                yield wrong("mean", reason, **witness)
            else:
                yield Verdict("rounding", reason, witness)


def judge_rows(clustering: Clustering, precision: Precision) -> Iterator[Verdict]:
    for i, (point, owner) in enumerate(zip(clustering.points, clustering.owners)):
        distances = [squared_distance(point, centre) for centre in clustering.centres]
        own = distances[owner]
        closer = [(d, c) for c, d in enumerate(distances) if d <= own and c != owner]
        if not closer:
            continue
        least, rival = min(closer)
        far, near = Fraction(own, clustering.scale**2), Fraction(least, clustering.scale**2)
        reason = f"row {i} is given to centre {owner}, at squared distance {show(far)}; "
        reason += f"centre {rival} is at {show(near)}"
        witness: dict[str, Any] = {"row": i, "cluster": owner, "distance": plain(far)}
        witness.update(rival=rival, least=plain(near))
        if own - least > own * precision.slack + drift(point, [owner, rival], clustering):
            yield wrong("nearest", reason, **witness)
        else:
            yield Verdict("tie" if own == least else "rounding", reason, witness)


def drift(point: list[int], clusters: list[int], clustering: Clustering) -> Fraction:
    """How much the squared distances to these centres can change if the centres are rounded."""
    return sum(
        (
            (2 * abs(x - c) + error) * error
            for cluster in clusters
            for x, c, error in zip(point, clustering.centres[cluster], clustering.errors)
        ),
        Fraction(0),
    )


def judge_inertia(sse: float, clustering: Clustering, precision: Precision) -> Iterator[Verdict]:
    pairs = zip(clustering.points, clustering.owners)
    total = sum(squared_distance(point, clustering.centres[owner]) for point, owner in pairs)
    exact, n = Fraction(total, clustering.scale**2), len(clustering.points)
    error = exact * (precision.slack + n * precision.epsilon)
    error += 4 * n * sum(e * e for e in clustering.errors) / Fraction(clustering.scale**2)
    given, actual = f"the inertia is given as {sse!r}", "the squared distances add up to"
    witness = {"claimed": sse, "inertia": plain(exact)}
    if not isfinite(sse) or abs(Fraction(sse) - exact) > error:
        yield wrong("inertia", f"{given}, but {actual} {show(exact)}", **witness)
    elif sse != plain(exact):
        yield Verdict("rounding", f"{given}; {actual} {plain(exact)!r}", witness)


def read_centres(centers: Any, width: int) -> Rows:
    items = claims.read_list(centers, "centers")
    if not items:
        raise InputError("centers is empty: a clustering needs a centre at least")
    return [
        claims.read_numbers(item, f"centers[{i}]", width, "column of X")
        for i, item in enumerate(items)
    ]


def read_owner(label: Any, row: int, k: int) -> int:
    whole = isinstance(label, float) and label.is_integer()
    return claims.read_whole(int(label) if whole else label, f"labels[{row}]", 0, k - 1)
