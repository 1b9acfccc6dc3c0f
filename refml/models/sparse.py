"""Rows as {column name: number} without their zeros, for the models that work on those."""

from ..errors import InputError, brief
from ..hints import Any
from .schema import Schema, plain_numbers, read_cell, read_row
from .table import Table
from .training import LARGEST, check_not_empty, each_row, layout


def read_sparse_table(table: Table) -> tuple[Schema, list[dict[Any, float]]]:
    if not (table.sparse and table.rows):
        check_not_empty(table)
    schema = Schema(table.columns, [None] * len(table.columns), layout(table), False, LARGEST)
    known = keys(schema)
    return schema, each_row(lambda row: read_sparse(schema, known, row), table.rows)


def keys(schema: Schema) -> dict[Any, int]:
    """{key that a dict row may use: column}. Columns without names go by their positions."""
    known = {name: column for column, name in enumerate(schema.names)}
    if schema.layout == "positions":
        known.update({column: column for column in range(len(schema.names))})
    return known


def read_sparse(schema: Schema, known: dict[Any, int], row: Any) -> dict[Any, float]:
    """The row's numbers other than 0. Names that were not seen in training are ignored."""
    if not isinstance(row, dict):
        return {name: x for name, x in zip(schema.names, read_row(schema, row)) if x}
    if schema.layout == "positions":
        for key in row:
            if key not in known:
                raise InputError(f"there is no column {brief(key)}; the model's have no names")
        row = {schema.names[known[key]]: x for key, x in row.items()}
    if not plain_numbers(row.values(), schema.largest):
        row = {key: read_cell(schema, known[key], x) for key, x in row.items() if key in known}
    return {key: float(x) for key, x in row.items() if x and key in known}


def require_counts(row: dict[Any, float]) -> dict[Any, float]:
    if row and min(row.values()) < 0:
        name = [key for key, x in row.items() if x < 0][0]
        raise InputError(f"column {brief(name)} has {row[name]}; a count cannot be negative")
    return row
