"""Steps that prepare columns for a model. Each passes on, unchanged, the columns it is not for."""

from math import sqrt

from ..algorithms.arithmetic import count_at_most, count_each, distinct, mean, scatter
from ..algorithms.logistic.lines import dense
from ..algorithms.primitives import ordered
from ..errors import InputError
from ..hints import Any, Iterable, Row, Stage, Step, Vector
from . import rules
from .base import Transformer
from .table import Table, as_table, position_of
from .training import Accepts, check_size, read_columns, read_labels


class Preparation(Transformer):
    PARAMETERS = {"categorical": rules.COLUMNS}

    def __init__(self, *, categorical: Any = None) -> None:
        self.categorical = categorical

    def _columns(self, X: Any) -> list[Row]:
        self.schema_, columns = read_columns(as_table(X), Accepts("both", True), self.categorical)
        return columns


def known(cells: Row) -> list[Any]:
    return [cell for cell in cells if cell is not None]


class Scaler(Preparation):
    def origins_and_units(self) -> tuple[Row, Row]:
        """Each number x becomes (x - origin) / unit."""
        raise NotImplementedError

    def _stages(self) -> list[Stage]:
        return [self._reader(), (rescale, self.origins_and_units())]

    def _numbers(self, X: Any) -> list[Vector]:
        """The known values of each numeric column, and none for the others."""
        return [
            known(cells) if categories is None else []
            for cells, categories in zip(self._columns(X), self.schema_.categories)
        ]


class MinMaxScaler(Scaler):
    """Maps each numeric column's training range to 0..1, so that no unit swamps a distance.

    A constant column becomes 0. `categorical` names columns whose numbers are categories.

    >>> MinMaxScaler().fit_transform([[10, "a"], [20, "b"], [30, None]])
    [[0.0, 'a'], [0.5, 'b'], [1.0, None]]
    """

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        columns = self._numbers(X)
        self.data_min_ = [min(values, default=None) for values in columns]
        self.data_range_ = [max(values) - min(values) if values else None for values in columns]
        return ()

    def origins_and_units(self) -> tuple[Row, Row]:
        return self.data_min_, self.data_range_


class StandardScaler(Scaler):
    """Gives each numeric column mean 0 and standard deviation 1.

    A constant column becomes 0. `categorical` names columns whose numbers are categories.

    >>> StandardScaler().fit([[0], [2], [2], [0]]).transform([[3]])
    [[2.0]]
    """

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        columns = self._numbers(X)
        self.mean_ = [mean(values) if values else None for values in columns]
        self.scale_ = [
            None if center is None else sqrt(scatter(values, center) / len(values)) or 1.0
            for values, center in zip(columns, self.mean_)
        ]
        return ()

    def origins_and_units(self) -> tuple[Row, Row]:
        return self.mean_, self.scale_


def rescale(origins: Row, units: Row, row: Row) -> Row:
    return [
        x if x is None or origin is None else (x - origin) / (unit or 1.0)
        for origin, unit, x in zip(origins, units, row)
    ]


class SimpleImputer(Preparation):
    """Fills in missing values from the training rows, and drops any column that had none at all.

    Numbers get the column's "mean", "median" or "most_frequent" value, by `strategy`. Categories
    always get the most frequent; the first in sorted order wins a tie.

    >>> SimpleImputer().fit_transform([[1, "a"], [3, None], [None, "a"]])
    [[1.0, 'a'], [3.0, 'a'], [2.0, 'a']]
    """

    PARAMETERS = dict(
        Preparation.PARAMETERS, strategy=rules.one_of("mean", "median", "most_frequent")
    )

    def __init__(self, strategy: str = "mean", *, categorical: Any = None) -> None:
        self.strategy, self.categorical = strategy, categorical

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        self.statistics_ = [
            typical(known(cells), self.strategy if categories is None else "most_frequent")
            for cells, categories in zip(self._columns(X), self.schema_.categories)
        ]
        return ()

    def _stages(self) -> list[Stage]:
        return [self._reader(), (fill, (self.statistics_,))]

    def get_feature_names_out(self) -> list[Any]:
        return [name for name, x in zip(self.schema_.names, self.statistics_) if x is not None]


def typical(values: list[Any], strategy: str) -> Any:
    if not values:
        return None
    if strategy == "most_frequent":
        counts = count_each(values)
        return max(distinct(counts), key=lambda value: counts[value])
    if strategy == "median":
        values = ordered(values)[(len(values) - 1) // 2 : len(values) // 2 + 1]
    return mean(values)


def fill(defaults: Row, row: Row) -> Row:
    return [default if x is None else x for default, x in zip(defaults, row) if default is not None]


class OneHotEncoder(Preparation):
    """Turns each categorical column into one column of 0 and 1 for each of its categories.

    A missing or unseen value is all zeros. With `sparse_output`, rows are dicts without their
    zeros, which `LogisticRegression` takes. `categorical` names columns of numbers to encode.

    >>> encoder = OneHotEncoder().fit([{"colour": "red", "size": 3}, {"colour": "blue", "size": 5}])
    >>> encoder.get_feature_names_out(), encoder.transform([["red", 4]])
    (['colour=blue', 'colour=red', 'size'], [[0.0, 1.0, 4.0]])
    """

    PARAMETERS = dict(Preparation.PARAMETERS, sparse_output=rules.FLAG)

    def __init__(self, *, sparse_output: bool = False, categorical: Any = None) -> None:
        self.sparse_output, self.categorical = sparse_output, categorical

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        n_rows, names = len(self._columns(X)[0]), self.get_feature_names_out()
        if len(set(names)) < len(names):
            raise InputError("two one-hot columns would have the same name; rename a column")
        if not self.sparse_output:
            check_size(n_rows, len(names))
        return ()

    def get_feature_names_out(self) -> list[Any]:
        names = []
        for name, categories in zip(self.schema_.names, self.schema_.categories):
            names += [name] if categories is None else [f"{name}={value}" for value in categories]
        return names

    def _stages(self) -> list[Stage]:
        names = self.get_feature_names_out()
        keys = iter(names if self.sparse_output else range(len(names)))
        places = [
            next(keys) if categories is None else {value: next(keys) for value in categories}
            for categories in self.schema_.categories
        ]
        stages = [self._reader(), (one_hot, (places,))]
        return stages if self.sparse_output else stages + [(dense, (len(names),))]

    def as_table(self, rows: list[Any]) -> Table:
        return Table(self.get_feature_names_out(), rows, sparse=self.sparse_output)


def one_hot(places: Row, row: Row) -> dict[Any, Any]:
    """A numeric column's place is its new key, and a categorical one's is {category: new key}."""
    found = {}
    for place, x in zip(places, row):
        if not isinstance(place, dict):
            found[place] = x
        elif x in place:
            found[place[x]] = 1.0
    return found


class Discretizer(Preparation):
    """Turns numeric columns into categories, such as "(2.5, 4]".

    strategy   "uniform" (equal width), "quantile" (equal frequency), or "entropy", which needs
               y and chooses the number of intervals itself (Fayyad and Irani)
    n_bins     the most intervals, for the first two
    columns    names or positions of the columns to cut; by default all that are numeric

    `cuts_` and `intervals_` hold each column's cuts and names, or None if it is left alone.

    >>> Discretizer(2).fit_transform([[1], [2], [3], [50]])
    [['(-inf, 2.5]'], ['(-inf, 2.5]'], ['(2.5, inf)'], ['(2.5, inf)']]
    """

    PARAMETERS = dict(
        Preparation.PARAMETERS,
        n_bins=rules.between(2, 1e6, "a whole number from 2 to a million"),
        strategy=rules.one_of("uniform", "quantile", "entropy"),
        columns=rules.COLUMNS,
    )

    def __init__(
        self,
        n_bins: int = 5,
        *,
        strategy: str = "quantile",
        columns: Any = None,
        categorical: Any = None,
    ) -> None:
        self.n_bins, self.strategy = n_bins, strategy
        self.columns, self.categorical = columns, categorical

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        rules.check("n_bins", self.n_bins, rules.whole(2))
        columns, names = self._columns(X), self.schema_.names
        chosen = {position_of(names, column) for column in self.columns or ()}
        classes, labels = (
            read_labels(y, len(columns[0])) if self.strategy == "entropy" else ([], [])
        )
        self.cuts_ = [
            self._cuts(cells, labels, len(classes))
            if self.schema_.categories[j] is None and (self.columns is None or j in chosen)
            else None
            for j, cells in enumerate(columns)
        ]
        self.intervals_ = [None if cuts is None else interval_names(cuts) for cuts in self.cuts_]
        return ()

    def _cuts(self, cells: Row, labels: list[int], n_classes: int) -> Vector:
        from ..algorithms.tree import discretize

        if self.strategy == "entropy":
            labels = [label for label, x in zip(labels, cells) if x is not None]
            return discretize.by_entropy(known(cells), labels, n_classes)
        method = (
            discretize.equal_width if self.strategy == "uniform" else discretize.equal_frequency
        )
        return method(known(cells), self.n_bins)

    def _stages(self) -> list[Stage]:
        return [self._reader(), (intervals, (self.cuts_, self.intervals_))]


def interval_names(cuts: Vector) -> list[str]:
    edges = [number_text(cut) for cut in cuts]
    return [
        f"({low}, {high}"
        for low, high in zip(["-inf"] + edges, [e + "]" for e in edges] + ["inf)"])
    ]


def number_text(x: float) -> str:
    text = repr(x)
    return text[:-2] if text.endswith(".0") else text


def intervals(cuts: Row, names: Row, row: Row) -> Row:
    found = list(row)
    for column, x in enumerate(row):
        if x is not None and cuts[column] is not None:
            passed = count_at_most(cuts[column], x)
            on_a_cut = passed > 0 and cuts[column][passed - 1] == x
            found[column] = names[column][passed - 1 if on_a_cut else passed]
    return found
