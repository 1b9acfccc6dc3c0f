"""Seeded awkward inputs for each task.

A *case* is a dict of keyword arguments: the data, then the settings. Labels are 0, 1, 2 and so on,
with none left out, and the numbers in X are floats, so that any language can take them.
"""

from __future__ import annotations

import math
from random import Random
from typing import Any

from .claims import Rows

Case = dict[str, Any]

# (offset, unit): years, counters, timestamps, and very small and large measurements
SCALES = [(2020, 1), (1e8, 1), (1.7e9, 60), (0, 1e-9), (0, 1e-3), (0, 1e6)]


def knn_case(random: Random, settings: Case) -> Case:
    n = row_count(random, settings["n_neighbors"])
    rows = numbers(random, n + 8)
    y = targets(random, n) if settings.get("regression") else labels(random, n)
    return {"X": rows[:n], "y": y, "queries": rows[n:] + [random.choice(rows[:n])]}


def tree_case(random: Random, settings: Case) -> Case:
    n, kind = row_count(random, 1), settings["columns"]
    columns, regression = transpose(numbers(random, n)), settings["criterion"] == "squared_error"
    if random.random() < 0.02 and kind != "categorical" and not regression:
        return {"X": [[float(i)] for i in range(40)], "y": [0, 1] * 20}  # 39 levels deep
    if random.random() < 0.05:
        columns[0] = [1 + random.randrange(4) * math.ulp(1.0) for _ in range(n)]
    if kind == "categorical" or (kind == "mixed" and random.random() < 0.3):
        kept = 0 if kind == "categorical" else random.randrange(len(columns))
        columns[kept:] = [categories(random, n) for _ in columns[kept:]]
    return {"X": transpose(columns), "y": targets(random, n) if regression else labels(random, n)}


def bayes_case(random: Random, settings: Case) -> Case:
    n, kind = row_count(random, 2), settings["kind"]
    if kind in ("gaussian", "mixed"):
        rows = numbers(random, n + 3)
    elif random.random() < 0.01:  # so many columns that a product of probabilities underflows
        n = 4
        rows = [[random.randrange(2) for _ in range(1500)] for _ in range(n + 1)]
    else:
        rows = counts(random, n + 3, random.choice([1, 3, 3]))
    if kind == "multinomial" and random.random() < 0.2:  # a long document
        rows[-1] = [1000 * count for count in rows[-1]]
    if kind == "mixed":
        rows = [[*row, value] for row, value in zip(rows, categories(random, len(rows)))]
    return {"X": rows[:n], "y": labels(random, n), "queries": rows[n:]}


def logistic_case(random: Random, settings: Case) -> Case:
    n = row_count(random, 2)
    return {"X": numbers(random, n), "y": labels(random, n, settings["n_classes"])}


def kmeans_case(random: Random, settings: Case) -> Case:
    k = settings["n_clusters"]
    n = row_count(random, k)
    rows = numbers(random, n + k)
    return {"X": rows[:n], "init": rows[n:]}


def row_count(random: Random, least: int) -> int:
    return least + random.randint(0, random.choices([4, 8, 12, 40, 120], [8, 8, 8, 7, 1])[0])


def width(random: Random) -> int:
    return random.randint(1, 4 if random.random() < 0.95 else 12)


def numbers(random: Random, n: int) -> Rows:
    """Half the tables are plain. In the others, all columns or some are shifted or rescaled."""
    columns = [plain_column(random, n) for _ in range(width(random))]
    if random.random() < 0.1:
        columns.append(random.choice(columns))
    if random.random() < 0.5:
        (offset, unit), share = random.choice(SCALES), random.choice([0.5, 1])
        columns = [
            [offset + unit * x for x in column] if random.random() < share else column
            for column in columns
        ]
    return transpose(columns)


def plain_column(random: Random, n: int) -> list[float]:
    low, high, divisor = random.choice(
        [(0, 1, 1), (0, 2, 1), (0, 5, 1), (-3, 3, 1), (-20, 20, 1), (0, 9, 10), (-500, 500, 100)]
    )
    if random.random() < 0.1:
        return [random.randint(low, high) / divisor] * n
    return [random.randint(low, high) / divisor for _ in range(n)]


def counts(random: Random, n: int, most: int) -> Rows:
    tops = [random.randint(0, most) or random.randint(0, most) for _ in range(width(random))]
    return [[random.randint(0, top) for top in tops] for _ in range(n)]


def categories(random: Random, n: int) -> list[str]:
    return random.choices("abcde"[: random.randint(1, 5)], k=n)


def labels(random: Random, n: int, most: int = 4) -> list[int]:
    classes = random.choice([2, random.randint(2, most)])
    return ranks([random.randrange(classes) for _ in range(n)])


def targets(random: Random, n: int) -> list[float]:
    return [row[0] for row in numbers(random, n)]


def ranks(values: list[Any]) -> list[int]:
    order = sorted(set(values))
    return [order.index(value) for value in values]


def transpose(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows)]


def is_fair(task: str, case: Case) -> bool:
    """Is the case one that every implementation should be able to answer?"""
    X = case["X"]
    if not X or not X[0] or case.get("queries") == []:
        return False
    if task == "kmeans":
        return bool(1 <= case["n_clusters"] <= len(set(map(tuple, X))))
    if task == "knn":
        return bool(1 <= case["n_neighbors"] <= len(X))
    return task == "tree" or len(set(case["y"])) > 1


def flavour(case: Case) -> str:
    """What is unusual about the numbers in X, in words, or ""."""
    columns = [sorted(set(c)) for c in zip(*case["X"]) if not isinstance(c[0], str)]
    if any(abs(x) > 1000 for column in columns for x in column):
        return "large values"
    gaps = (high - low for column in columns for low, high in zip(column, column[1:]))
    return "values very close together" if any(gap < 1e-6 for gap in gaps) else ""
