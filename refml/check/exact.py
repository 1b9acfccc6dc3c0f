"""Arithmetic without rounding, and how much rounding to forgive in others.

Sums and products are whole numbers or fractions. Logarithms, powers of e and roots are decimals
of 60 digits, where float64 has 16.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from operator import mul, sub
from typing import Any

from .claims import Rows, one_of
from .verdict import Undecided, Verdict

DIGITS = Context(prec=60, Emax=MAX_EMAX, Emin=MIN_EMIN)
NOISE = Fraction(1, 10**40)  # results of 60 digits that are this close are equal


@dataclass(frozen=True)
class Precision:
    epsilon: Fraction  # the gap between 1 and the next number
    slack: Fraction  # the relative error forgiven in a distance, an impurity or a probability

    def error_of_mean(self, count: int, largest: float | Fraction) -> Fraction:
        """The most that adding `count` numbers one by one, and dividing, can be off by."""
        return (Fraction(count, 4) + 2) * self.epsilon * Fraction(largest)


PRECISIONS = {
    "float64": Precision(Fraction(1, 2**52), Fraction("4e-12")),
    "float32": Precision(Fraction(1, 2**23), Fraction("1e-5")),
}


def at_precision(name: str, judge: Callable[..., Verdict], *tables: Rows) -> Verdict:
    """Return judge(precision, *tables). In float32 the tables may also be rounded first."""
    precision = PRECISIONS[one_of("precision", name, PRECISIONS)]
    verdict = attempt(judge, precision, *tables)
    if verdict.status == "wrong" and name == "float32":
        if attempt(judge, precision, *map(as_float32, tables)):
            reason = "the claim holds once the data are rounded to float32"
            return Verdict("rounding", f"{reason}; as they are, {verdict.reason}")
    return verdict


def attempt(judge: Callable[..., Verdict], *arguments: Any) -> Verdict:
    try:
        with localcontext(DIGITS):
            return judge(*arguments)
    except Undecided as cause:
        return Verdict("undecided", str(cause))


def as_float32(rows: Rows) -> Rows:
    def rounded(cell: Any) -> Any:
        fits = isinstance(cell, float) and abs(cell) < 3.4e38
        return struct.unpack("f", struct.pack("f", cell))[0] if fits else cell

    return [[rounded(cell) for cell in row] for row in rows]


def as_whole_numbers(*tables: Rows) -> tuple[list[list[list[int]]], int]:
    """The tables times a power of two that makes every float whole, and that power.

    >>> as_whole_numbers([[0.5, 3.0]], [[0.25]])
    ([[[2, 12]], [[1]]], 4)
    """
    scale = max(x.as_integer_ratio()[1] for rows in tables for row in rows for x in row)

    def whole(x: float) -> int:
        numerator, denominator = x.as_integer_ratio()
        return int(numerator * (scale // denominator))

    return [[list(map(whole, row)) for row in rows] for rows in tables], scale


def squared_distance(a: Sequence[int], b: Sequence[int]) -> int:
    differences = list(map(sub, a, b))
    return sum(map(mul, differences, differences))


def decimal(number: float | Fraction) -> Decimal:
    numerator, denominator = number.as_integer_ratio()
    return DIGITS.divide(Decimal(numerator), denominator)


def show(number: Fraction) -> str:
    """A small fraction as it is, any other to 15 digits.

    >>> show(Fraction(1, 3)), show(Fraction(0.1))
    ('1/3', '0.1')
    """
    if number.denominator < 1000 and abs(number) < 10**6:
        return str(number)
    return f"{plain(number):.15g}"


def plain(number: Fraction | Decimal) -> float:
    """The nearest float, for a witness. It is infinite if the number is too large."""
    return float(decimal(number) if isinstance(number, Fraction) else number)
