"""A file as a training set: which column is the target, which are features, and what to say."""

import argparse
import re
from collections import Counter

from ..errors import InputError, brief, listed
from ..files.columns import Column, is_free_text, words_per_cell
from ..files.notation import is_number, parse
from ..files.tables import in_file, refuse_totals
from ..hints import Any
from ..models.table import Table
from ..show.text import counted, names_of, shown
from .options import column_positions, open_sheet

IDENTIFIER = r"(?i:(.*[ _.-])?(id|index|row|rowid|uuid)|no\.?|#|编号|序号)|.*[a-z]I[Dd]"


class Dataset:
    """`X`, `y` and `weights`; `lines`, where each row is in the file; and `notes` for the user.

    `task` is the method's, and `reads_text` says whether it can learn from words.
    """

    def __init__(self, args: argparse.Namespace, task: str, reads_text: bool) -> None:
        self.path, self.case = args.file, args.case
        self.notes: list[str] = []
        try:
            self._read(args, task, reads_text)
        except InputError as error:
            raise in_file(args.file, error)

    def _read(self, args: argparse.Namespace, task: str, reads_text: bool) -> None:
        sheet = open_sheet(args.file, args)
        lines, names, cells = sheet.read_all()
        columns = [Column(sheet, name, column, lines) for name, column in zip(names, cells)]

        def named(given: "list[str] | str | None") -> list[Column]:
            texts = [given] if isinstance(given, str) else given or []
            return [columns[j] for j in column_positions(names, texts)]

        declared, texts, weight = (
            named(args.categorical),
            named(args.text),
            named(getattr(args, "weight", None)),
        )
        refuse_totals(columns, declared)
        unused = named(args.drop) + weight + [column for column in columns if not column.name]
        used = [column for column in columns if column not in unused]
        if not used:
            raise InputError("every column is dropped")
        target = None if task == "clustering" else used[-1]
        if args.target:
            target = named(args.target)[0]
        self.y = self._target(target, task, target in declared)
        found = {
            column: column.categories("text")
            if column in texts
            else column.as_written(self.case)
            if column in declared
            else column.guess(self.case)
            for column in used
            if column is not target
        }
        if task == "clustering" and not target:
            target = self._label_of_clusters(found, declared + named(args.keep))
        self.of_text = bool(texts)
        if texts and not reads_text:
            raise InputError("--text is for bayes and logistic")
        found = self._features(found, texts, declared + named(args.keep), reads_text)
        rows = list(zip(*found.values()))
        self.X = Table(
            [c.name for c in found], rows, sheet.named, [c.name for c in declared if c in found]
        )
        self.weights = weight[0].numbers() if weight else None
        self.lines = lines
        self.source: dict[str, Any] = {"columns": names, "target": target and target.name}
        self.source.update(decimal=sheet.usual_decimal, missing=args.missing)
        self._drop_unlabelled()
        self.notes.insert(0, self._overview(found, task))

    def _target(self, column: "Column | None", task: str, declared: bool) -> Any:
        if column is None or task == "clustering":
            return None
        if task == "regression":
            return column.numbers()
        labels = column.as_written(self.case)
        classes, n = set(labels) - {None}, len(labels)
        if len(classes) == 1:
            self.notes.append(
                f"Note: {shown(column.name)} has one class; is it the right --target?"
            )
        if declared or len(classes) <= 10:
            return labels
        name, texts = brief(column.name), list(map(str, classes))
        numeric = 2 * sum(map(is_number, texts)) > len(texts)
        remedy = "use knn-regression or cart-regression" if numeric else "choose one with --target"
        problem = f"the target {name} has {len(classes)} different values in {n} rows, so it "
        problem += "looks continuous; " if numeric else "looks like an identifier; "
        problem += f"{remedy}, or confirm that they are classes with --categorical"
        if 2 * len(classes) > n or (numeric and any((parse(t, ".") or 0) % 1 for t in texts)):
            raise InputError(problem)
        if numeric and len(classes) > 20:
            self.notes.append("Note: " + shown(problem))
        return labels

    def _label_of_clusters(self, found: dict[Column, list[Any]], kept: list[Column]) -> Any:
        """A last column of text after columns of numbers is the answer, and not a feature."""
        last = list(found)[-1]
        if last in kept or not is_text(found[last]) or sum(map(is_text, found.values())) > 1:
            return None
        if len(found) > 1:
            del found[last]
            self.notes.append(
                f"Left out {shown(last.name)}: it looks like a label (--keep uses it)"
            )
        return last

    def _features(
        self,
        found: dict[Column, list[Any]],
        texts: list[Column],
        kept: list[Column],
        reads_text: bool,
    ) -> dict[Column, list[Any]]:
        reasons = {
            c: why for c in found if c not in kept + texts and (why := self._flaw(c, found[c]))
        }
        if reads_text and not texts:
            prose = [c for c in found if c not in kept and is_text(found[c])]
            lengths = {c: words_per_cell(filter(None, found[c])) for c in prose}
            alone = all(lengths.get(c, 0) >= 2 or c in reasons for c in found)
            texts = [c for c in prose if lengths[c] >= (2 if alone else 8)]
            texts = texts or [c for c in prose if len(found) == 1 and c in reasons]
        if texts:
            self.of_text = True
            others = [c for c in found if c not in texts]
            reasons = {
                c: reasons.get(c, "only the text is used (--drop it to use the rest)")
                for c in others
            }
            found = {
                c: c.categories("text") if c in texts else values for c, values in found.items()
            }
        self.notes += [f"Left out {shown(c.name)}: {why}" for c, why in reasons.items()]
        if len(reasons) == len(found):
            why = "".join(f"; {brief(c.name)}: {why}" for c, why in list(reasons.items())[:3])
            raise InputError(
                "there is no column to learn from" + (why or "; is the separator right?")
            )
        return {column: values for column, values in found.items() if column not in reasons}

    def _flaw(self, column: Column, values: list[Any]) -> str:
        """Why a column cannot help with new rows, if it cannot."""
        different, n = set(values) - {None}, len(values)
        if not different:
            return "it is empty"
        if len(different) < 0.95 * n or not all(isinstance(v, (int, str)) for v in different):
            return ""
        if is_text(values) and is_free_text(Counter(different)) and n >= 10:
            return "it is free text (bayes and logistic read it with --text; --keep uses it)"
        if re.fullmatch(IDENTIFIER, column.name) or (is_text(values) and n >= 10):
            return "it looks like an identifier (--keep uses it; --drop settles it)"
        if n >= 10 and not is_text(values) and max(different) - min(different) < 1.1 * n:
            self.notes.append(
                f"Note: {shown(column.name)} looks like an identifier; if it is, use --drop"
            )
        return ""

    def _drop_unlabelled(self) -> None:
        if self.y is None or None not in self.y:
            return
        kept = [row for row, label in enumerate(self.y) if label is not None]
        if not kept:
            raise InputError(f"the target {listed([self.source['target']])} is empty; use --target")
        gone = [line for line, label in zip(self.lines, self.y) if label is None]
        self.notes.append(
            f"Left out {counted(len(gone), 'row')} without a label: line {names_of(gone)}"
        )
        self.X, self.y = self.X.take(kept), [self.y[row] for row in kept]
        self.lines = [self.lines[row] for row in kept]
        self.weights = self.weights and [self.weights[row] for row in kept]

    def _overview(self, found: dict[Column, list[Any]], task: str) -> str:
        names = self.X.columns
        self.numeric = [
            c.name for c in found if not is_text(found[c]) and c.name not in self.X.categorical
        ]
        numeric = set(self.numeric)
        others = [name for name in names if name not in numeric]
        text = f"Read {counted(len(self.X), 'row')}" + ("" if self.X.named else " with no header")
        if self.y is not None:
            classes = f" ({counted(len(set(self.y)), 'class', 'classes')})" * (
                task == "classification"
            )
            text += f"; target: {shown(self.source['target'])}{classes}"
        text += f"; missing cells: {sum(row.count(None) for row in self.X)}"
        for kind, group in (
            ("Numeric", self.numeric),
            ("Text" if self.of_text else "Categorical", others),
        ):
            text += f"\n{kind}: {names_of(group)}" * bool(group)
        return text

    def located(self, error: InputError) -> InputError:
        """An error about a row, as one about its line in the file."""
        if error.row < 0:
            return error
        return in_file(self.path, InputError(f"line {self.lines[error.row]}: {error.cause}"))


def is_text(values: list[Any]) -> bool:
    return isinstance(next((value for value in values if value is not None), None), str)
