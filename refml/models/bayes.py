"""Naive Bayes. The method is in `algorithms/naive_bayes/`."""

from ..algorithms import naive_bayes
from ..algorithms.arithmetic import distinct, group_by
from ..algorithms.naive_bayes import columns, words
from ..errors import InputError
from ..hints import TYPE_CHECKING, Any, Iterable, Stage, Step
from . import rules, sparse
from .base import Predictor, most_probable
from .schema import Schema
from .table import Table, as_list, as_table
from .training import Accepts, each_row, read_columns, read_target

if TYPE_CHECKING:
    from typing import TypeVar

    B = TypeVar("B", bound="NaiveBayes")


class NaiveBayes(Predictor):
    """Each class has a count of rows and a summary of them. `fit` is one `partial_fit`."""

    PARAMETERS = {"alpha": rules.NON_NEGATIVE, "prior_alpha": rules.NON_NEGATIVE}
    class_count_: list[int]
    summaries_: list[Any]

    def __init__(self, alpha: float = 1.0, *, prior_alpha: float = 0.0) -> None:
        self.alpha, self.prior_alpha = alpha, prior_alpha

    def partial_fit(self: "B", X: Any, y: Any, classes: Any = None) -> "B":
        """Learn from one more batch, which may bring new classes, categories and words.

        `classes` may name classes that no row has had yet. If it fails, nothing is changed.
        """
        fresh = self.clone()
        fresh.check_parameters()
        fresh._add(self if hasattr(self, "schema_") else None, X, y, classes)
        self._adopt(fresh)
        return self

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        self._add(None, X, y, None)
        return ()

    def _add(self, old: Any, X: Any, y: Any, classes: Any) -> None:
        self.schema_, data, n_rows = self._read(old, X)
        targets = read_target(y, n_rows)
        rows_of = group_by(targets, range(n_rows))
        before = dict(zip(old.classes_, zip(old.class_count_, old.summaries_))) if old else {}
        named = [] if classes is None else as_list(classes, "classes")
        self.classes_ = distinct(read_target(list(before) + list(rows_of) + named, None))
        self.class_count_, self.summaries_ = [], []
        for label in self.classes_:
            count, summary = before.get(label, (0, None))
            rows = rows_of.get(label, [])
            self.class_count_.append(count + len(rows))
            self.summaries_.append(self._summarize(data, rows, summary))

    def _read(self, old: Any, X: Any) -> tuple[Schema, Any, int]:
        raise NotImplementedError

    def _summarize(self, data: Any, rows: list[int], before: Any) -> Any:
        raise NotImplementedError

    def _term_stages(self) -> list[Stage]:
        raise NotImplementedError

    def _stages(self) -> list[Stage]:
        prior = naive_bayes.log_priors(self.class_count_, self.prior_alpha)
        last: list[Stage] = [(naive_bayes.posterior, (prior,)), (most_probable, (self.classes_,))]
        return self._term_stages() + last


class MixedNB(NaiveBayes):
    """Naive Bayes for a table: strings are categories, and numbers follow bell curves.

    alpha           added to the count of every category in every class
    prior_alpha     added to the count of every class
    var_smoothing   this share of each column's own variance is added to each class's
    ddof            0 divides a class's squared deviations by n, and 1 by n - 1
    categorical     names or positions of columns whose numbers are categories

    Missing values, unseen categories and constant columns are skipped.

    >>> X, y = [["red", 1.0], ["red", 2.0], ["blue", 8.0], ["red", 9.0]], ["a", "a", "b", "b"]
    >>> MixedNB().fit(X, y).predict([["red", 7.5], ["blue", None]])
    ['b', 'b']
    """

    PARAMETERS = dict(
        NaiveBayes.PARAMETERS,
        var_smoothing=rules.between(0, 1e6, "a number from 0 to 1e6"),
        ddof=rules.one_of(0, 1),
        categorical=rules.COLUMNS,
    )
    KINDS = "both"

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        prior_alpha: float = 0.0,
        var_smoothing: float = 1e-9,
        ddof: int = 0,
        categorical: Any = None,
    ) -> None:
        super().__init__(alpha, prior_alpha=prior_alpha)
        self.var_smoothing, self.ddof, self.categorical = var_smoothing, ddof, categorical

    def likelihoods(self) -> list[Any]:
        """For each column, its `Frequencies`, its `Gaussians`, or None if it is constant."""
        smoothing = max(self.var_smoothing, 1e-30)  # a curve must have some width
        return [
            columns.gaussians(summaries, self.ddof, smoothing)
            if categories is None
            else columns.frequencies(summaries, categories, self.alpha)
            for categories, summaries in zip(self.schema_.categories, zip(*self.summaries_))
        ]

    def _read(self, old: Any, X: Any) -> tuple[Schema, Any, int]:
        if old:  # a later batch is read as rows to predict are, with the columns' known kinds
            names, kinds = old.schema_.names, old.schema_.categories
            known = [name for name, categories in zip(names, kinds) if categories]
            table = Table(names, old._run([old._reader()], X), True, known)
        else:
            table = as_table(X)
        schema, cells = read_columns(table, Accepts(self.KINDS, True), self.categorical)
        return (widened(old.schema_, schema) if old else schema), cells, len(table)

    def _summarize(self, data: Any, rows: list[int], before: Any) -> Any:
        summaries = [
            columns.summarize([cells[row] for row in rows], categories is not None)
            for cells, categories in zip(data, self.schema_.categories)
        ]
        return list(map(columns.merge, before, summaries)) if before else summaries

    def _term_stages(self) -> list[Stage]:
        return [self._reader(), (columns.terms, (self.likelihoods(),))]


def widened(old: Schema, new: Schema) -> Schema:
    """The schema of two batches together. A column with no value in one takes the other's kind."""
    categories = [
        None if before is None or now is None else distinct(before + now)
        for before, now in zip(old.categories, new.categories)
    ]
    return Schema(old.names, categories, old.layout, old.gaps, old.largest)


class GaussianNB(MixedNB):
    """`MixedNB` for numbers only: within each class, each column follows a bell curve.

    It takes `var_smoothing`, `ddof` and `prior_alpha`. `theta_` and `var_` hold the means and
    variances, class by class.

    >>> GaussianNB().fit([[0], [1], [10], [11]], list("aabb")).predict([[50]])
    ['b']
    """

    PARAMETERS = {
        name: MixedNB.PARAMETERS[name] for name in ("var_smoothing", "ddof", "prior_alpha")
    }
    KINDS = "numbers"

    def __init__(
        self, *, var_smoothing: float = 1e-9, ddof: int = 0, prior_alpha: float = 0.0
    ) -> None:
        super().__init__(prior_alpha=prior_alpha, var_smoothing=var_smoothing, ddof=ddof)

    @property
    def theta_(self) -> list[list[Any]]:
        return [[moments and moments[1] for moments in summary] for summary in self.summaries_]

    @property
    def var_(self) -> list[list[float]]:
        curves, labels = self.likelihoods(), range(len(self.classes_))
        return [[each.variances[label] if each else 0.0 for each in curves] for label in labels]


class CategoricalNB(MixedNB):
    """`MixedNB` for categories only. Whole numbers are categories too.

    It takes `alpha`, `prior_alpha` and `categorical`.

    >>> CategoricalNB(alpha=0).fit([["x"], ["x"], ["y"]], list("abb")).predict_proba([["x"]])
    [[0.5, 0.5]]
    """

    PARAMETERS = dict(NaiveBayes.PARAMETERS, categorical=rules.COLUMNS)
    KINDS = "categories"

    def __init__(
        self, alpha: float = 1.0, *, prior_alpha: float = 0.0, categorical: Any = None
    ) -> None:
        super().__init__(alpha, prior_alpha=prior_alpha, categorical=categorical)


class WordNB(NaiveBayes):
    """What the two models of counts share. Each class's summary is {column name: count}."""

    KINDS = "counts"

    def _read(self, old: Any, X: Any) -> tuple[Schema, Any, int]:
        if old and old.schema_.layout != "sparse":
            rows = old._run(old._row_stages(), X)
            if not rows:
                raise InputError("X has no rows to learn from")
            return old.schema_, rows, len(rows)
        table = as_table(X, sparse=True)
        if old and not table.named:
            table = Table(old.schema_.names, table.rows)
        schema, rows = sparse.read_sparse_table(table)
        if old:
            names = distinct(old.schema_.names + schema.names)
            schema = Schema(names, [None] * len(names), "sparse", schema.gaps, schema.largest)
        return schema, rows, len(rows)

    def _summarize(self, data: Any, rows: list[int], before: Any) -> Any:
        counts = self._count([data[row] for row in rows])
        return naive_bayes.merge_counts(before, counts) if before else counts

    def _count(self, rows: list[dict[Any, float]]) -> dict[Any, float]:
        raise NotImplementedError

    def _row_stages(self) -> list[Stage]:
        return [(sparse.read_sparse, (self.schema_, sparse.keys(self.schema_)))]


class MultinomialNB(WordNB):
    """Naive Bayes for counts, such as how often each word occurs in a text.

    Rows are lists, or dicts that leave out their zeros; keys unseen in training are ignored.
    `alpha` is added to the count of every word in every class, and `prior_alpha` to the count of
    every class.

    >>> model = MultinomialNB().fit([{"win": 2, "cash": 1}, {"lunch": 1}], ["spam", "ham"])
    >>> model.predict([{"cash": 1, "now": 1}])
    ['spam']
    """

    def _read(self, old: Any, X: Any) -> tuple[Schema, Any, int]:
        schema, rows, n_rows = super()._read(old, X)
        return schema, each_row(sparse.require_counts, rows), n_rows

    def _count(self, rows: list[dict[Any, float]]) -> dict[Any, float]:
        return words.count_occurrences(rows)

    def _term_stages(self) -> list[Stage]:
        table = words.multinomial_table(self.summaries_, self.schema_.names, self.alpha)
        terms: list[Stage] = [(sparse.require_counts, ()), (words.multinomial_terms, (table,))]
        return self._row_stages() + terms


class BernoulliNB(WordNB):
    """Naive Bayes for presence and absence: any number above 0 means that the word is present.

    Unlike `MultinomialNB`, it takes an absent word as evidence too. Rows and parameters are the
    same, except that `alpha` must be above 0.

    >>> BernoulliNB().fit([[1, 0], [0, 3]], ["a", "b"]).predict([[0, 1]])
    ['b']
    """

    PARAMETERS = dict(NaiveBayes.PARAMETERS, alpha=rules.POSITIVE)

    def _count(self, rows: list[dict[Any, float]]) -> dict[Any, float]:
        return words.count_rows(rows)

    def _term_stages(self) -> list[Stage]:
        names = self.schema_.names
        table = words.bernoulli_table(self.summaries_, self.class_count_, names, self.alpha)
        return self._row_stages() + [(words.bernoulli_terms, table)]
