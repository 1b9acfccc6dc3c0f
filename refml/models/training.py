"""Checking a training set, once, so that the algorithms can trust it."""

from ..algorithms.arithmetic import distinct
from ..algorithms.primitives import hypot
from ..errors import InputError, brief, in_row, listed
from ..hints import Any, Row, Sequence, Vector
from .schema import Schema, plain, plain_numbers, read_cell
from .table import Table, as_list

LARGEST = 1e100  # so that sums of squares can neither overflow,
SMALLEST = 1e-100  # nor vanish
MOST_CELLS = 100_000_000


class Accepts:
    """What a model takes as X. `kinds` is one of:

    "numbers"      numbers only; True and False are 1 and 0
    "both"         strings and booleans are categories
    "discrete"     so are a few whole numbers; a continuous column is refused
    "categories"   so are any whole numbers
    """

    def __init__(
        self, kinds: str, gaps: bool, smallest: float = SMALLEST, largest: float = LARGEST
    ) -> None:
        self.kinds, self.gaps, self.smallest, self.largest = kinds, gaps, smallest, largest


def read_columns(
    table: Table, accepts: Accepts, categorical: Any = None
) -> tuple[Schema, list[Row]]:
    """(The schema, the checked cells column by column)."""
    check_not_empty(table)
    declared = {table.position(column) for column in categorical or ()}
    if table.categorical:
        declared.update([j for j, name in enumerate(table.columns) if name in table.categorical])
    columns, categories = [], []
    for j, cells in enumerate(zip(*dense_rows(table))):
        values, found = read_column(table.columns[j], cells, accepts, j in declared)
        columns.append(values)
        categories.append(found)
    return Schema(table.columns, categories, layout(table), accepts.gaps, accepts.largest), columns


def read_column(
    name: Any, cells: Row, accepts: Accepts, declared: bool
) -> "tuple[Row, list[Any] | None]":
    """(The checked cells, the categories or None if it is numeric)."""
    if accepts.kinds in ("numbers", "both") and not declared and type(cells[0]) is not bool:
        if accepts.smallest <= length(cells) <= accepts.largest:  # the usual case, in one look
            return tuple(map(float, cells)), None
    cells, types = plain_cells(cells, name)
    if type(None) in types and not accepts.gaps:
        check_cells(name, cells, accepts, [])
    types.discard(type(None))
    if accepts.kinds == "numbers" and (declared or types == {str}):
        raise InputError(
            f"column {brief(name)} holds categories, such as {brief(distinct(cells)[0])}, and "
            "this model takes only numbers; put a OneHotEncoder before it"
        )
    if accepts.kinds != "numbers" and (declared or types <= {str} or types == {bool}):
        return cells, distinct(cells)
    if str in types:
        row = [isinstance(cell, str) for cell in cells].index(True)
        problem = f"column {brief(name)} mixes numbers with text, such as {brief(cells[row])}"
        raise in_row(row, problem + "; correct it, or name the column in categorical=[...]")
    if accepts.kinds in ("discrete", "categories"):
        return cells, levels(name, cells, accepts)
    return numbers(name, cells, accepts), None


def levels(name: Any, cells: Row, accepts: Accepts) -> list[Any]:
    values = distinct(cells)
    if is_continuous(values) if accepts.kinds == "discrete" else any(x % 1 for x in values):
        raise InputError(
            f"column {brief(name)} is continuous ({len(values)} values, from {brief(values[0])} to "
            f"{brief(values[-1])}), and this model takes only categories; put a Discretizer before "
            "it, use C45Classifier, CARTClassifier or MixedNB, or name it in categorical=[...]"
        )
    return values


def is_continuous(values: Row) -> bool:
    """Whether these distinct numbers are measurements. Codes are whole, and few or close."""
    spread_out = len(values) > 5 and max(values) - min(values) >= 10
    return spread_out or any(value % 1 for value in values)


def numbers(name: Any, cells: Row, accepts: Accepts) -> Row:
    size = length(cells)
    if not size <= accepts.largest:
        cells = check_cells(name, cells, accepts, None)
        size = max([abs(x) for x in cells if x is not None], default=0)
    else:
        cells = list(map(float, cells))
    if 0 < size < accepts.smallest:
        raise InputError(
            f"column {brief(name)} is all under the magnitude limit of {SMALLEST:g}; rescale it"
        )
    return cells


def length(cells: Row) -> float:
    try:
        return hypot(*cells)
    except (TypeError, OverflowError):
        return float("inf")


def check_cells(name: Any, cells: Row, accepts: Accepts, categories: Any) -> Row:
    schema = Schema([name], [categories], "columns", accepts.gaps, accepts.largest)
    return each_row(lambda cell: read_cell(schema, 0, cell), cells)


def plain_cells(cells: Row, name: Any) -> tuple[Row, set[type]]:
    """(The cells as built-in values with None for NaN, their types)."""
    types: set[type] = set(map(type, cells))
    if types <= {str, int, bool, type(None)}:
        return cells, types
    if types <= {float, int} and plain_numbers(cells, 1e308):
        return cells, types
    cells = each_row(lambda cell: plain(cell, name), cells)
    return cells, set(map(type, cells))


def each_row(check: Any, rows: Row) -> list[Any]:
    """check(row) for every row. An error gets the row's number."""
    results = []
    try:
        for row in rows:
            results.append(check(row))
    except InputError as error:
        raise in_row(len(results), error)
    return results


def dense_rows(table: Table) -> Sequence[Row]:
    if not table.sparse:
        return table.rows
    check_size(len(table.rows), len(table.columns))
    return [[row.get(name, 0) for name in table.columns] for row in table.rows]


def check_size(n_rows: int, n_columns: int) -> None:
    if n_rows * n_columns > MOST_CELLS:
        raise InputError(
            f"{n_rows} rows of {n_columns} columns are past the limit of {MOST_CELLS} cells; drop "
            "the columns with most categories, or use naive Bayes, a tree or logistic regression"
        )


def layout(table: Table) -> str:
    if table.sparse:
        return "sparse"
    return "keys" if table.key_order else "columns" if table.named else "positions"


def check_not_empty(table: Table) -> None:
    if not table.rows or not table.columns:
        raise InputError("X has no " + ("columns" if table.rows else "rows") + " to learn from")


def read_target(y: Any, n_rows: "int | None") -> Row:
    """y as plain values, one for each row, none missing, and all strings or all numbers."""
    if y is None:
        raise InputError("y is needed: call fit(X, y)")
    values, types = plain_cells(as_list(y, "y"), "y")
    if n_rows is not None and len(values) != n_rows:
        raise InputError(f"X has {n_rows} rows, and y has {len(values)}")
    if type(None) in types:
        raise in_row(values.index(None), "y is missing (None or NaN); leave the row out")
    if str in types and len(types) > 1:
        found = distinct(values)
        raise InputError(f"y mixes numbers and text ({listed([found[0], found[-1]])}); use one")
    return values


def read_labels(y: Any, n_rows: int) -> tuple[list[Any], list[int]]:
    """(The classes in order, each row's position among them)."""
    values = read_target(y, n_rows)
    classes = distinct(values)
    number = {value: label for label, value in enumerate(classes)}
    return classes, [number[value] for value in values]


def read_numbers(values: Any, n_rows: "int | None") -> Vector:
    """A regression target."""
    values = read_target(values, n_rows)
    if all(isinstance(x, str) and x.isdigit() and max(x) <= "9" for x in values):
        values = list(map(float, values))  # a Table keeps a target such as 05 as it was written
    if values and isinstance(values[0], str):
        raise InputError(f"y has text, such as {brief(values[0])}; regression needs numbers")
    return list(numbers("y", values, Accepts("numbers", False)))


def read_weights(sample_weight: Any, n_rows: int) -> Vector:
    if sample_weight is None:
        return [1.0] * n_rows
    weights, _ = plain_cells(as_list(sample_weight, "sample_weight"), "sample_weight")
    if len(weights) != n_rows:
        raise InputError(f"X has {n_rows} rows, and sample_weight has {len(weights)}")
    for row, w in enumerate(weights):
        if w is None or isinstance(w, str) or not (w == 0 or SMALLEST <= w <= LARGEST):
            raise in_row(row, f"sample_weight is {brief(w)}; use 0, or 1e-100 to 1e100")
    if not any(weights):
        raise InputError("sample_weight is zero for every row; at least one must count")
    return list(map(float, weights))
