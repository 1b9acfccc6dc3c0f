"""The names used in annotations.

Type checkers read the first half. Python runs the second, because MicroPython has no `typing`
and CPython is slow to import it.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
    from typing import Any, TypeVar

    T = TypeVar("T")
    Vector = list[float]
    Point = Sequence[float]
    Row = Sequence[Any]  # each cell is a float, a category or None (missing)
    Line = list[float] | dict[int, float]  # dense, or sparse: {position: value}, without zeros
    Metric = Callable[[Row, Row], float]
    Cases = dict[int, float]  # {row number: weight}
    Step = dict[str, Any]  # one step of a fit; its "step" entry says which kind
    Steps = Generator[Step, None, T]  # yields steps, then returns a T
    Stage = tuple[Callable[..., Any], tuple[Any, ...]]  # is run as function(*arguments, row)
else:
    Any = T = object
    Callable = Generator = Iterable = Iterator = Sequence = Steps = list
    Vector = Point = Row = Line = Metric = Stage = list
    Cases = Step = dict

__all__ = [
    "TYPE_CHECKING", "Any", "Callable", "Cases", "Iterable", "Iterator", "Line", "Metric",
    "Point", "Row", "Sequence", "Stage", "Step", "Steps", "T", "Vector",
]  # fmt: skip
