"""The textbook. Lists, dicts and `math`: no validation, no files, no messages.

The code here trusts its input, which `refml.models` has checked:

    point, row   one example; a cell is a finite float, a category or None (missing)
    label        a class, numbered from 0 in sorted order
    target       what is to be predicted: a label, or a number in regression
    weight       how many rows a row counts for
    step         a dict that says what an algorithm has just done

An algorithm that works in steps is a generator: it yields each step and returns its result.
`result = yield from algorithm(...)` passes the steps on, and `finish(algorithm(...))` drops them.
"""

from ..hints import Steps, T


def finish(steps: Steps[T]) -> T:
    """Run an algorithm to its end, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
