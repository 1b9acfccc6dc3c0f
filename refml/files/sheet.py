"""A file's table as text: its column names and its rows, with all that surrounds them removed."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import InputError, brief, listed
from ..hints import Any
from ..models import rules
from .header import is_header, is_numeric
from .layout import SEPARATORS, find_names, find_separator, find_start, sample_records, trimmed
from .notation import MISSING, decimal_mark, is_number, parse
from .records import SPACES, WIDE_SPACES, Record, lines_of, option, records_of

SAMPLE = 300  # lines, from which the layout is worked out
BATCH_CELLS = 20_000
MOST_COLUMNS = 100_000
LARGEST_FILE = 500_000_000  # bytes, for a table that is held in memory
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}


class Sheet:
    """`names`, and `rows` as an iterator of (line number, a cell for each name).

    `model` is the one that will read the rows, if any. What it knows helps to find the header,
    and the way that its training file wrote numbers and gaps is taken as usual.
    """

    def __init__(
        self,
        source: Any,
        header: "bool | None" = None,
        separator: "str | None" = None,
        encoding: str = "utf-8",
        decimal: "str | None" = None,
        missing: "Iterable[str] | None" = None,
        skip: Iterable[int] = (),
        model: Any = None,
    ) -> None:
        rules.check("header", header, rules.one_of(True, False, None))
        rules.check("decimal", decimal, rules.one_of(".", ",", None))
        rules.check("skip", skip, (is_line_list, "a list of line numbers"))
        trained = model and model.source_ or {}
        missing = trained.get("missing") if missing is None else missing
        self.source, self.decimal, self.usual_gaps = source, decimal, missing is None
        self.missing = MISSING if missing is None else frozenset(["", *map(str, as_names(missing))])
        self.missing_numbers = {parse(text, ".") for text in self.missing} - {None}
        self.last_bare = 0  # the latest line that had only separators
        skipped = set(skip)
        lines: Iterator[str] = lines_of(source, encoding)
        if skipped:
            lines = ("\n" if i in skipped else line for i, line in enumerate(lines, 1))
        sample = list(islice(lines, SAMPLE))
        separator = declared_separator(sample, separator)
        self.separator, records, self.named = self._locate(sample, separator, header, model)

        first = records[0][0]
        self.sample = body = [cells for _, cells in records[self.named :]]
        self.names = self._names(records[0])
        # A separator at the end of a line makes one more column, which no row needs to have.
        self.width = min(max(len(trimmed(cells)) for _, cells in records), len(self.names))
        self.usual_decimal = self._usual_decimal(body, trained.get("decimal"))
        rest = records_of(chain(sample[first - 1 :], lines), self.separator, first, self._bare)
        self.rows = self._even(islice(rest, self.named, None), records[0])

    def is_missing(self, text: str) -> bool:
        numbers = self.missing_numbers
        return text in self.missing or bool(
            numbers and parse(text, self.usual_decimal or ".") in numbers
        )

    def _bare(self, line: int) -> None:
        self.last_bare = line

    def _locate(
        self, sample: list[str], separator: "str | None", header: "bool | None", model: Any
    ) -> tuple[str, list[Record], bool]:
        """(The separator, the sample's records from the top of the table, whether it has names)."""
        if model:
            separator, line = locate_for(model, sample, separator, header is not False)
            if line and separator:
                return (
                    separator,
                    [r for r in sample_records(sample, separator) if r[0] >= line],
                    True,
                )
        separator = separator or find_separator(sample)
        records = sample_records(sample, separator)
        if not records:
            list(records_of(sample, separator))  # a bad quote, perhaps
            raise InputError("the file is empty")
        if not "".join(sample).strip(",;| \t\r\n"):
            raise InputError("the file is empty")
        records = records[find_start(records, header is not None) :]
        (line, first), body = records[0], [cells for _, cells in records[1:]]
        if body and len(first) == len(trimmed(body[0])) - 1 and header is not False:
            names = [cells[0] for cells in body]  # R's write.table gives these no heading
            as_r_writes = separator == SPACES or sample[line - 1].startswith('"')
            if is_counting(names) or (as_r_writes and is_row_names(names)):
                if header or is_header(["", *first], body):
                    first.insert(0, "")
        return separator, records, self._has_header(records, model) if header is None else header

    def _has_header(self, records: list[Record], model: Any) -> bool:
        first, *body = [
            ["?" if c and c in self.missing else c for c in cells] for _, cells in records
        ]
        if model:
            known = {str(value) for values in model.schema_.categories for value in values or ()}
            if known.intersection(first):
                return False
        header = is_header(first, body)
        if header is None and model and all(is_number(c) or c in ("", "?") for c in first):
            return False
        if header is None and not (body or model):
            raise InputError(f"line {records[0][0]} is the only one; a table needs rows of data")
        if header is None:
            raise InputError(
                f"line {records[0][0]} ({listed(records[0][1])}) could be a header or data; say "
                "which with --header or --no-header (header=True or False in Python)"
            )
        return header

    def _names(self, first: Record) -> list[str]:
        line, cells = first
        if len(cells) > MOST_COLUMNS:
            raise InputError(f"{len(cells)} columns are past the limit of {MOST_COLUMNS}")
        if not self.named:
            return [""] * len(cells)
        names = list(cells)
        if names[0].startswith("# "):
            names[0] = names[0][2:]
        if names[0] == "Unnamed: 0":
            names[0] = ""
        for name, count in Counter(names).items():
            if name and count > 1:
                raise InputError(
                    f"line {line} has {count} columns named {brief(name)}; rename them or, if "
                    "it is data, use --no-header (header=False in Python)"
                )
        return names

    def _usual_decimal(self, body: list[list[str]], trained: "str | None") -> "str | None":
        """The decimal mark of the file as a whole, for columns that leave it in doubt."""
        trained = None if self.separator == "," else trained
        commas = self.separator == ";" or any("," in cell for cells in body for cell in cells)
        if self.decimal or not (commas or trained):
            return self.decimal
        columns = [list(column) for column in zip(*body)]
        cells = {cell for column in columns if is_numeric(column) for cell in column}
        return decimal_mark(cells) or trained

    def _even(self, records: Iterator[Record], first: Record) -> Iterator[Record]:
        width = len(self.names)
        for line, cells in records:
            if len(cells) != width:
                if len(cells) < self.width or len(trimmed(cells)) > width:
                    raise InputError(
                        f"line {line} has {len(cells)} cells, and line {first[0]} has {width}; "
                        f"mend it, leave it out with {option('skip')}, or give the "
                        + option("separator")
                    )
                cells = (cells + [""] * width)[:width]
            if cells == first[1] and self.named:
                raise InputError(
                    f"line {line} repeats the header; leave it out with {option('skip')}"
                )
            yield line, cells

    def batches(self) -> Iterator[tuple[list[int], list[tuple[str, ...]]]]:
        """(Line numbers, columns), a few rows at a time."""
        while records := list(islice(self.rows, BATCH_CELLS // len(self.names) + 1)):
            yield [line for line, _ in records], list(zip(*[cells for _, cells in records]))

    def read_all(self) -> tuple[list[int], list[str], list[list[str]]]:
        """(Line numbers, names, columns). Columns with neither a name nor a cell are left out."""
        path = isinstance(self.source, (str, os.PathLike)) and self.source != "-"
        if path and os.path.getsize(self.source) > LARGEST_FILE:
            raise InputError(
                f"it is past the limit of {LARGEST_FILE} bytes for a table to learn from"
            )
        lines: list[int] = []
        columns: list[list[str]] = [[] for _ in self.names]
        for numbers, batch in self.batches():
            lines += numbers
            for column, cells in zip(columns, batch):
                first = dict(zip(cells, cells))  # so that a value that repeats is stored once
                column += map(first.__getitem__, cells)
        if not lines:
            raise InputError("there are no rows below the header")
        kept = [
            (name, cells)
            for j, (name, cells) in enumerate(zip(self.names, columns))
            if name or any(map(str.strip, cells)) or (not self.named and j < self.width)
        ]
        names = [name or f"x{j}" for j, (name, _) in enumerate(kept)]
        if self.named and not self.names[0] and not kept[0][0] and is_row_names(kept[0][1]):
            names[0] = ""
        if len(set(names)) < len(names):
            raise InputError("a column has no name, and the one it would get is taken; name it")
        return lines, names, [cells for _, cells in kept]


def locate_for(
    model: Any, sample: list[str], separator: "str | None", may_have_header: bool
) -> "tuple[str | None, int]":
    """(The separator, if the model settles it; the line that has its columns' names, or 0)."""
    names, of_text = model.schema_.names, model.schema_.categories == [[]]
    tried = [separator] if separator else [*SEPARATORS, *[WIDE_SPACES, SPACES] * (not of_text)]
    if may_have_header and model.schema_.layout != "positions":
        # A line of text may be anything, so over texts only the first line can be a title.
        found = find_names(sample, tried, names, 2 if of_text else 50)
        if found:
            above = sample_records(sample[: found[1] - 1], found[0])
            if not (
                of_text
                and above
                and sample[found[1] - 2].strip()
                and found[0] not in sample[found[1] - 1]
            ):
                return found
    if of_text and not separator:  # a comma ends a text only if a label is on its other side
        labels = set(map(str, getattr(model, "classes_", ())))
        for mark in SEPARATORS:
            rows = [cells for _, cells in sample_records(sample, mark)]
            if 2 * sum(len(cells) > 1 and not labels.isdisjoint(cells) for cells in rows) >= len(
                rows
            ):
                return mark, 0
        return "\t", 0
    return separator, 0


def declared_separator(sample: list[str], separator: "str | None") -> "str | None":
    """The one that was given, or that a first line such as "sep=;" gives. That line is blanked."""
    first = sample[0].rstrip("\r\n").strip('"') if sample else ""
    if first.lower().startswith("sep=") and len(set(first[4:])) == 1:
        sample[0], separator = "\n", separator or first[4]
    if separator is None:
        return None
    separator = SEPARATOR_NAMES.get(separator, separator)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(
            f"the separator must be one character, or tab or space: {brief(separator)}"
        )
    return separator


def is_row_names(cells: list[str]) -> bool:
    """Whole numbers, or words that are all different."""
    numbered = all(cell.strip().isdigit() for cell in cells)
    return numbered or (len(set(cells)) == len(cells) and not any(map(is_number, cells)))


def is_counting(cells: list[str]) -> bool:
    return cells == [str(number) for number in range(1, len(cells) + 1)]


def is_line_list(value: Any) -> bool:
    return isinstance(value, (list, tuple, set, range)) and all(type(n) is int for n in value)


def as_names(value: Any) -> list[Any]:
    """One name stands for a list of one."""
    return [value] if isinstance(value, (str, int, float)) else list(value)
