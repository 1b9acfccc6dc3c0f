"""What all models share: parameters, an all-or-nothing `fit`, and prediction in stages.

A fitted model predicts by passing each row through its stages, which are plain functions with
plain data. `predict` runs them, `explain` looks between them, and `export_python` writes them out.
"""

from ..algorithms import finish
from ..algorithms.ties import first_most
from ..errors import InputError, brief, in_row, listed
from ..hints import TYPE_CHECKING, Any, Iterable, Row, Stage, Step, Steps, Vector
from . import rules
from .schema import Schema, read_row
from .table import Table, as_list, as_table, is_frame, match

if TYPE_CHECKING:
    from typing import TypeVar

    M = TypeVar("M", bound="Model")


class Model:
    TASK = "classification"  # or "regression", "clustering" or "preparation"
    PARAMETERS: dict[str, tuple[Any, str]] = {}  # {name: rule}
    WEIGHTED = False  # whether fit takes sample_weight
    schema_: Schema
    source_: Any = None  # the training file's columns and target, if the command line read it
    _cached_stages: "list[Stage] | None" = None

    def fit(self: "M", X: Any, y: Any = None, sample_weight: Any = None) -> "M":
        """Learn from the rows X and their targets y, and return the model.

        X is rows as lists, tuples or dicts, a Table, a NumPy array or a DataFrame. Strings are
        categories; None and NaN are missing. If the fit fails, the model stays as it was.
        """
        finish(self.fit_steps(X, y, sample_weight))
        return self

    def fit_steps(self, X: Any, y: Any = None, sample_weight: Any = None) -> Steps[None]:
        """`fit` as a generator of the algorithm's steps. The model changes after the last."""
        if sample_weight is not None and not self.WEIGHTED:
            raise InputError(f"{type(self).__name__} does not take sample_weight")
        fresh = self.clone()
        fresh.check_parameters()
        yield from fresh._learn(X, y, sample_weight)
        self._adopt(fresh)

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        raise NotImplementedError

    def _adopt(self, fitted: "Model") -> None:
        self._cached_stages = self.source_ = None
        for name, value in fitted.__dict__.items():
            if name not in self.PARAMETERS:
                setattr(self, name, value)

    def stages(self) -> list[Stage]:
        """The functions that take a row to this model's result."""
        if self._cached_stages is None:
            self.check_fitted()
            self.check_parameters()
            self._cached_stages = self._stages()
        return self._cached_stages

    def _stages(self) -> list[Stage]:
        raise NotImplementedError

    def _reader(self) -> Stage:
        return read_row, (self.schema_,)

    def _run(self, stages: list[Stage], X: Any) -> list[Any]:
        rows, results = X if type(X) is list else self._rows(X), []
        try:
            for row in rows:
                for function, arguments in stages:
                    row = function(*arguments, row)
                results.append(row)
        except InputError as error:
            raise in_row(len(results), error)
        return results

    def _rows(self, X: Any) -> Row:
        """The rows of X. If its columns have names, they are put in the model's order."""
        if not (isinstance(X, Table) or is_frame(X)):
            return as_list(X, "X")
        table, names = as_table(X), self.schema_.names
        by_name = (
            table.named and self.schema_.layout != "positions" or set(table.columns) == set(names)
        )
        if table.sparse or (not by_name and len(table.columns) == len(names)):
            return table.rows
        found = match(names, table.columns)
        absent = [name for name, position in zip(names, found) if position is None]
        if absent:
            raise InputError(f"X has no column {listed(absent)}; it has {listed(table.columns)}")
        rows = table.select([position or 0 for position in found]).rows
        return [dict(zip(names, row)) for row in rows] if self.schema_.layout == "keys" else rows

    @property
    def feature_names_in_(self) -> list[Any]:
        """The names of the training columns, in the model's order."""
        return list(self.schema_.names)

    @property
    def n_features_in_(self) -> int:
        return len(self.schema_.names)

    def check_fitted(self) -> None:
        if not hasattr(self, "schema_"):
            raise InputError(f"this {type(self).__name__} is not fitted; call fit first")

    def check_parameters(self) -> None:
        for name, rule in self.PARAMETERS.items():
            value = getattr(self, name)
            if hasattr(value, "tolist"):  # NumPy's numbers and arrays
                setattr(self, name, value.tolist())
            rules.check(name, getattr(self, name), rule)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """{parameter: value}."""
        return {name: getattr(self, name) for name in self.PARAMETERS}

    def set_params(self: "M", **values: Any) -> "M":
        """Change parameters, and return the model. Call `fit` again afterwards."""
        for name in values:
            if name not in self.PARAMETERS:
                raise InputError(
                    f"{type(self).__name__} has no parameter {brief(name)}; "
                    + f"it has {listed(sorted(self.PARAMETERS))}"
                )
        for name, value in values.items():
            setattr(self, name, value)
        self._cached_stages = None
        return self

    def clone(self: "M") -> "M":
        """An unfitted model with the same parameters."""
        return type(self)(**self.get_params())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_cached_stages"}

    def __repr__(self) -> str:
        given, default = self.get_params(), type(self)().get_params()
        changed = [name for name in sorted(given) if repr(given[name]) != repr(default[name])]
        arguments = ", ".join([f"{name}={brief(given[name])}" for name in changed])
        return f"{type(self).__name__}({arguments})"


class Predictor(Model):
    """A classifier's last stage takes its probabilities to a class."""

    classes_: list[Any]

    def predict(self, X: Any) -> list[Any]:
        """The prediction for each row of X: a class, a number or a cluster."""
        return self._run(self._cached_stages or self.stages(), X)

    def predict_proba(self, X: Any) -> list[Vector]:
        """For each row of X, the probability of each of `classes_`. Only classifiers have it."""
        if self.TASK != "classification":
            raise InputError(f"predict_proba is for classifiers, and this model does {self.TASK}")
        return self._run(self.stages()[:-1], X)

    def score(self, X: Any, y: Any) -> float:
        """The accuracy of a classifier, or the R squared of a regressor."""
        from .scores import accuracy, r_squared

        if self.TASK not in ("classification", "regression"):
            raise InputError(f"score needs a target, and this model does {self.TASK}")
        return (accuracy if self.TASK == "classification" else r_squared)(y, self.predict(X))


class Transformer(Model):
    TASK = "preparation"

    def transform(self, X: Any) -> list[Any]:
        """The prepared rows."""
        return self._run(self.stages(), X)

    def fit_transform(self, X: Any, y: Any = None) -> list[Any]:
        """Fit, and return the prepared rows."""
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self) -> list[Any]:
        """The names of the prepared columns."""
        return list(self.schema_.names)

    def as_table(self, rows: list[Any]) -> Table:
        """Prepared rows, with what the next model needs to know of their columns."""
        schema, names = self.schema_, self.get_feature_names_out()
        categorical = [  # True and False may still serve as numbers
            name
            for name, values in zip(schema.names, schema.categories)
            if values and type(values[-1]) is not bool
        ]
        return Table(names, rows, True, categorical)


def most_probable(classes: Row, probabilities: Vector) -> Any:
    return classes[first_most(probabilities)]
