"""Make a failing case as small and as plain as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from .cases import Case, ranks, transpose
from .claims import Rows

TABLES = ("X", "queries", "init")  # the parts of a case that share their columns
BUDGET = 300_000  # each attempt costs its number of cells, plus 100


def shrink(
    case: Case, choices: dict[str, list[Any]], fails: Callable[[Case], bool], budget: int = BUDGET
) -> Case:
    """Take the first smaller variant that fails, until there is none or the budget is spent."""
    while True:
        limit = size(case, choices)
        for variant in variants(case, choices):
            if budget < 0:
                return case
            if size(variant, choices) < limit:
                budget -= 100 + sum(map(len, variant["X"]))
                if fails(variant):
                    case = variant
                    break
        else:
            return case


def size(case: Case, choices: dict[str, list[Any]] | None = None) -> tuple[int, ...]:
    """Rows, cells, queries, how unusual the settings are, and how long the numbers."""
    X, text = case["X"], repr(case)
    settings = sum(values.index(case[name]) for name, values in (choices or {}).items())
    digits = sum(int(character) for character in text if character.isdigit())
    return len(X), sum(map(len, X)), len(case.get("queries", [])), settings, len(text), digits


def variants(case: Case, choices: dict[str, list[Any]]) -> Iterator[Case]:
    for gone in runs(len(case.get("queries", []))):
        yield {**case, "queries": without(case["queries"], gone)}
    yield from fewer_rows(case)
    for gone in runs(len(case["X"][0])):
        yield with_columns(case, without(all_columns(case), gone))
    for simpler in simpler_settings(case, choices):
        yield simpler
        yield from fewer_rows(simpler)  # a smaller k often needs a row less to fail
    columns = all_columns(case)
    for j, column in enumerate(columns):
        for plainer in plainer_columns(column):
            yield with_columns(case, [*columns[:j], plainer, *columns[j + 1 :]])
    for y in plainer_columns(case.get("y", [])):
        yield with_labels(case, y)


def runs(n: int) -> Iterator[range]:
    """Halves of range(n), then quarters, down to single items."""
    length = n // 2
    while length:
        yield from (range(start, start + length) for start in range(0, n, length))
        length //= 2


def without(items: list[Any], gone: range) -> list[Any]:
    return items[: gone.start] + items[gone.stop :]


def fewer_rows(case: Case) -> Iterator[Case]:
    n = len(case["X"])
    pairs = [[i, j] for j in range(n) for i in range(j - 1)] if n <= 12 else []
    for gone in [*runs(n), *pairs]:  # a balance between two classes survives the loss of a pair
        kept = [i for i in range(n) if i not in gone]
        smaller = {**case, "X": [case["X"][i] for i in kept]}
        yield with_labels(smaller, [case["y"][i] for i in kept]) if "y" in case else smaller


def simpler_settings(case: Case, choices: dict[str, list[Any]]) -> Iterator[Case]:
    for name, values in choices.items():
        if name == "n_clusters" and "init" in case:
            for gone in runs(case[name]):
                init = without(case["init"], gone)
                yield {**case, name: len(init), "init": init}
        elif name != "kind":  # the data were drawn for their kind
            yield from ({**case, name: value} for value in values[: values.index(case[name])])


def plainer_columns(column: list[Any]) -> Iterator[list[Any]]:
    if not column or isinstance(column[0], str):
        return
    number = type(column[0])
    yield list(map(number, ranks(column)))
    yield [x - min(column) for x in column]
    yield [number(f"{x:.3g}") if number is float else x for x in column]
    for i, x in enumerate(column):
        for plainer in dict.fromkeys([0, 1, round(x), min(column), round(x / 2), abs(x)]):
            yield [*column[:i], number(plainer), *column[i + 1 :]]


def all_columns(case: Case) -> Rows:
    return transpose([row for name in TABLES for row in case.get(name, [])])


def with_columns(case: Case, columns: Rows) -> Case:
    rows = iter(transpose(columns))
    return {**case, **{name: [next(rows) for _ in case[name]] for name in TABLES if name in case}}


def with_labels(case: Case, y: list[Any]) -> Case:
    """Classes are numbered afresh, so that none is left out."""
    return {**case, "y": ranks(y) if isinstance(y[0], int) else y}
