"""What each kind of naive Bayes says of one column: log P(value | class), for every class.

A *term* is that logarithm, with a bound on how far honest rounding can move it.
A column is read as one list for each class, of the values that are not missing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .exact import DIGITS, Precision, as_whole_numbers, decimal
from .verdict import Undecided

Term = tuple[Decimal, Decimal]
Column = list[list[Any]]
Likelihood = Callable[[Any], list[Term]]  # gives no terms for a value that is skipped

FLOOR_DOUBT = Fraction("1e-5")  # see `bell`


@dataclass
class Definition:
    alpha: Fraction
    binarize: float
    var_smoothing: Fraction
    ddof: int
    floor: str  # "column" or "widest"
    precision: Precision
    widest: Fraction = Fraction(0)  # the largest variance of any numeric column


def gaussian(column: Column, definition: Definition) -> Likelihood:
    """The normal density, with the class's mean, and its variance plus a floor."""
    spread = overall_variance(column) if definition.floor == "column" else definition.widest
    if spread == 0:
        return lambda value: []
    if not all(column):
        raise Undecided("a class has no known value in a numeric column")
    _, error = errors([x for values in column for x in values], spread, definition.precision)
    floor = definition.var_smoothing * spread, decimal(definition.var_smoothing) * error
    bells = [bell(values, *floor, definition) for values in column]
    return lambda value: [density(decimal(value)) for density in bells]


def bell(
    values: list[float], floor: Fraction, floor_error: Decimal, definition: Definition
) -> Callable[[Decimal], Term]:
    """One class's log density, less the constant that all share.

    Libraries choose different floors. The choice is forgiven like rounding, where the highest
    would move the variance by no more than FLOOR_DOUBT of itself.
    """
    centre, squares = mean_and_squares(values)
    exact = squares / max(len(values) - definition.ddof, 1) + floor
    if exact == 0:
        raise Undecided("a class has variance 0 in a column, and var_smoothing is 0")
    mean, variance = decimal(centre), decimal(exact)
    shift, error = errors(values, squares / len(values), definition.precision)
    highest = definition.var_smoothing * definition.widest / exact
    doubt = (error + floor_error) / variance + decimal(highest if highest <= FLOOR_DOUBT else 0)
    peak = -variance.ln() / 2

    def density(x: Decimal) -> Term:
        gap = abs(x - mean)
        fall = gap * gap / variance / 2
        return peak - fall, (gap + shift) * shift / variance + doubt * (fall + 1)

    return density


def errors(values: list[float], variance: Fraction, precision: Precision) -> Term:
    """How far rounding can move the mean of the values, and their variance."""
    shift = decimal(precision.error_of_mean(len(values), max(map(abs, values))))
    return shift, 2 * shift * (decimal(variance).sqrt() + shift)


def categorical(column: Column, definition: Definition) -> Likelihood:
    """(count in the class + alpha) / (rows of the class + alpha x values seen in the column)."""
    seen = {value for values in column for value in values}
    return lru_cache(None)(
        lambda value: [
            (smoothed(values.count(value), len(values), len(seen), definition.alpha), Decimal(0))
            for values in (column if value in seen else [])
        ]
    )


def bernoulli(column: Column, definition: Definition) -> Likelihood:
    """As categorical, with two values whether seen or not: above `binarize`, and not."""
    flags = [[value > definition.binarize for value in values] for values in column]
    terms = [
        [(smoothed(f.count(flag), len(f), 2, definition.alpha), Decimal(0)) for f in flags]
        for flag in (False, True)
    ]
    return lambda value: terms[value > definition.binarize]


def multinomial(columns: list[Column], definition: Definition) -> list[Likelihood]:
    """count x log((the class's sum in the column + alpha) / (in all + alpha x columns))."""
    sums = [[sum(map(Fraction, values), Fraction(0)) for values in column] for column in columns]
    totals = [sum(of_class, Fraction(0)) for of_class in zip(*sums)]

    def word(counts: list[Fraction]) -> Likelihood:
        logs = [smoothed(c, t, len(columns), definition.alpha) for c, t in zip(counts, totals)]
        # A float program subtracts two logarithms, so its error is in proportion to theirs.
        sizes = [2 * abs(log(t + definition.alpha * len(columns))) + 1 for t in totals]
        slack = decimal(definition.precision.epsilon) * (8 + len(columns))
        return lambda x: [
            (decimal(x) * p, decimal(x) * size * slack) for p, size in zip(logs, sizes) if x
        ]

    return [word(counts) for counts in sums]


def smoothed(count: int | Fraction, total: int | Fraction, kinds: int, alpha: Fraction) -> Decimal:
    if total + alpha * kinds == 0:
        raise Undecided("a class has nothing to count and alpha is 0, which gives 0 / 0")
    return log((count + alpha) / (total + alpha * kinds))


@lru_cache(4096)
def log(number: Fraction) -> Decimal:
    return decimal(number).ln(DIGITS)


def overall_variance(column: Column) -> Fraction:
    values = [value for of_class in column for value in of_class]
    return mean_and_squares(values)[1] / len(values) if values else Fraction(0)


def mean_and_squares(values: list[float]) -> tuple[Fraction, Fraction]:
    """The mean, and the sum of squared differences from it."""
    [[whole]], scale = as_whole_numbers([values])
    n, total = len(whole), sum(whole)
    squares = n * sum(x * x for x in whole) - total * total
    return Fraction(total, n * scale), Fraction(squares, n * scale * scale)
