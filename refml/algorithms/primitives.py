"""Built-ins that some Pythons lack, each with a plain stand-in. Chosen once, here."""

from math import log, sqrt

from ..hints import TYPE_CHECKING, Any, Callable, Iterable, Point, Sequence, T

__all__ = ["dist", "dot", "fsum", "hypot", "log1p", "order_by", "ordered"]


def plain_dot(u: Point, v: Point) -> float:
    total = 0.0
    for a, b in zip(u, v):
        total += a * b
    return total


def plain_hypot(*vector: float) -> float:
    """The length of a vector. If its squares would underflow or overflow, it is rescaled first."""
    squares = plain_dot(vector, vector)
    if 1e-290 < squares < 1e290 or not any(vector):
        return sqrt(squares)
    largest = max(map(abs, vector))
    scaled = [x / largest for x in vector]
    return largest * sqrt(plain_dot(scaled, scaled))


def plain_dist(u: Point, v: Point) -> float:
    return plain_hypot(*[a - b for a, b in zip(u, v)])


def plain_fsum(values: Iterable[float]) -> float:
    """A sum that keeps what each addition rounds off, and adds it back (Neumaier 1974)."""
    total = lost = 0.0
    for x in values:
        new = total + x
        lost += (total - new) + x if abs(total) >= abs(x) else (x - new) + total
        total = new
    return total + lost


def plain_log1p(x: float) -> float:
    """log(1 + x), accurate for tiny x (Goldberg 1991, theorem 4)."""
    rounded = 1.0 + x
    return x if rounded == 1.0 else x * log(rounded) / (rounded - 1.0)


def order_by(keys: Sequence[Any], positions: Iterable[int]) -> list[int]:
    """The positions, by increasing key. Those with equal keys keep their order.

    >>> order_by([5, 3, 5, 1], range(4))
    [3, 1, 0, 2]
    """
    if hasattr(keys, "__getitem__"):
        return sorted(positions, key=keys.__getitem__)
    return merge_sort(keys, list(positions))  # MicroPython


def merge_sort(keys: Sequence[Any], items: list[int]) -> list[int]:
    """MicroPython's own sort is unstable, and quadratic on sorted input."""
    if len(items) < 2:
        return items
    half = len(items) // 2
    left, right = merge_sort(keys, items[:half]), merge_sort(keys, items[half:])
    merged, taken = [], 0
    for item in right:
        while taken < half and keys[left[taken]] <= keys[item]:
            merged.append(left[taken])
            taken += 1
        merged.append(item)
    return merged + left[taken:]


def ordered(values: Iterable[T]) -> list[T]:
    """`sorted`, made safe on every Python."""
    items: list[Any] = list(values)
    if hasattr(items, "__getitem__"):
        return sorted(items)
    return [items[i] for i in order_by(items, range(len(items)))]


if TYPE_CHECKING:
    from math import dist, fsum, hypot, log1p

    dot: Callable[[Point, Point], float]
else:  # MicroPython has none of these
    try:
        from math import dist
    except ImportError:
        dist = plain_dist
    try:
        from math import fsum
    except ImportError:
        fsum = plain_fsum
    try:
        from math import hypot
    except ImportError:
        hypot = plain_hypot
    try:
        from math import log1p
    except ImportError:
        log1p = plain_log1p
    try:
        from math import sumprod as dot
    except ImportError:  # before Python 3.12
        dot = plain_dot
