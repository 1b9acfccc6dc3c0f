"""What a parameter may be. A rule is (a test, the words for what passes it)."""

from math import inf

from ..errors import InputError, brief, listed
from ..hints import Any


def check(name: str, value: Any, rule: tuple[Any, str]) -> None:
    if not rule[0](value):
        raise InputError(f"{name} must be {rule[1]}, not {brief(value)}")


def whole(least: int) -> tuple[Any, str]:
    return lambda v: type(v) is int and least <= v < 2**64, f"a whole number of at least {least}"


def between(low: float, high: float, words: str) -> tuple[Any, str]:
    return lambda v: type(v) in (int, float) and low <= v <= high, words


def one_of(*options: Any) -> tuple[Any, str]:
    def test(value: Any) -> bool:
        return any(type(value) is type(option) and value == option for option in options)

    return test, ("one of " if len(options) > 1 else "") + listed(options)


def either(*rules: tuple[Any, str]) -> tuple[Any, str]:
    return lambda v: any(test(v) for test, _ in rules), ", or ".join([words for _, words in rules])


def is_column_list(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and all(type(each) in (int, str) for each in value)


NONE = one_of(None)
FLAG = one_of(True, False)
FUNCTION = (callable, "a function")
SEED = whole(0)
NUMBER = between(-1e100, 1e100, "a number")
NON_NEGATIVE = between(0, 1e100, "a number of at least 0")
POSITIVE = between(1e-100, 1e100, "a number above 0")
INFINITY = between(inf, inf, "math.inf")
COLUMNS = either((is_column_list, "a list of column names or positions"), NONE)
