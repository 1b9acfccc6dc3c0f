"""CART (Breiman, Friedman, Olshen and Stone 1984): the two-way split that leaves least impurity.

The same code does classification and regression; only the criterion differs. Missing values go
to whichever side is better, as in scikit-learn, and not by the book's surrogate splits. Where
training had none, they go to the side with more rows. Pruning is in `cost_complexity`.
"""

from math import sqrt

from ...hints import Any, Row, Vector
from ..arithmetic import LARGEST_FLOAT, add, distinct, group_by, tidy_midpoint
from ..primitives import order_by
from ..ties import first_least
from .criteria import Criterion
from .grow import Candidate, Sample, most_gain
from .nodes import Split

EVERY_NUMBER = LARGEST_FLOAT  # the threshold that parts the known from the missing
MAX_EXHAUSTIVE = 10  # categories: there are 511 ways to divide them


def choose_split(sample: Sample, here: Criterion) -> "tuple[Candidate | None, list[Candidate]]":
    """(The best split of a node, if there is one; all that were considered)."""
    offers = [
        (split_categories if categorical else split_numbers)(sample, here, column)
        for column, categorical in enumerate(sample.categorical)
    ]
    candidates = [offer for offer in offers if offer]
    return most_gain(candidates, here.node.impurity), candidates


def split_numbers(sample: Sample, here: Criterion, column: int) -> "Candidate | None":
    """The best threshold. The lowest wins a tie."""
    values, n = sample.columns[column], len(here.cases)
    rows, gaps = sample.sort(column, here.cases)
    if not rows or (not gaps and values[rows[0]] == values[rows[-1]]):
        return None
    cuts = allowed_cuts(here, values, rows, [], sample.min_leaf)
    n_with_gaps_right = len(cuts)
    if gaps:
        cuts += allowed_cuts(here, values, rows, gaps, sample.min_leaf)
    if min(len(rows), len(gaps)) >= sample.min_leaf:
        cuts.append((here.remainder(here.totals(rows)), None))  # the known from the missing
    if not cuts:
        return None

    best, gain = least_remainder(here, [remainder for remainder, _ in cuts])
    around = cuts[best][1]
    if around is None:
        return Candidate(Split(column, EVERY_NUMBER, (), 1), gain)
    if gaps:
        missing = 1 if best < n_with_gaps_right else 0
    else:  # the side that has the middle row is the larger
        missing = 0 if values[rows[n // 2]] <= around[0] else 1
    return Candidate(Split(column, tidy_midpoint(*around), (), missing), gain)


def allowed_cuts(
    here: Criterion, values: Row, rows: list[int], joining: list[int], min_leaf: int
) -> "list[tuple[float, tuple[float, float] | None]]":
    """(Remainder, the values around the cut) for each cut that leaves enough rows on both sides.

    The rows `joining` have no value, and go to the left. So a cut after rows[i] has
    len(joining) + i + 1 rows on its left, and must fall between rows[first] and rows[last].
    """
    first = max(min_leaf - len(joining) - 1, 0)
    last = max(len(here.cases) - min_leaf - len(joining), 0)
    left, between = here.totals(joining + rows[:first]), rows[first : last + 1]
    sweep = here.sweep(values, between, left) if between else ()
    return [(here.remainder(left), around) for around in sweep]  # the sweep updates `left`


class Group:
    """Some categories: `value`, and those of a smaller group, `rest`. They have `size` rows.

    Groups are linked like this so that making one a category larger copies nothing.
    """

    def __init__(self, value: Any, size: int, totals: Vector, rest: "Group | None" = None) -> None:
        self.value, self.size, self.totals, self.rest = value, size, totals, rest

    def plus(self, one: "Group") -> "Group":
        return Group(one.value, self.size + one.size, add(self.totals, one.totals), self)

    def values(self) -> set[Any]:
        found, group = {self.value}, self
        while group.rest:
            group = group.rest
            found.add(group.value)
        return found


def split_categories(sample: Sample, here: Criterion, column: int) -> "Candidate | None":
    """The best division of the categories into two groups. "Missing" is one more category."""
    rows_with, n = group_by(sample.columns[column], here.cases), len(here.cases)
    if len(rows_with) < 2:
        return None
    values = distinct(rows_with) + ([None] if None in rows_with else [])
    singles = [Group(v, len(rows_with[v]), here.totals(rows_with[v])) for v in values]
    fewest, most = sample.min_leaf, n - sample.min_leaf  # rows on the left
    groups = [g for g in groups_to_try(sample, here, singles) if fewest <= g.size <= most]
    if not groups:
        return None

    best, gain = least_remainder(here, [here.remainder(g.totals) for g in groups])
    chosen = groups[best].values()
    left, right = distinct(chosen), distinct(set(values) - chosen)
    goes_left = None in chosen if None in values else 2 * groups[best].size > n
    return Candidate(Split(column, None, [left, right], 0 if goes_left else 1), gain)


def groups_to_try(sample: Sample, here: Criterion, singles: list[Group]) -> list[Group]:
    """The groups of categories that could go left.

    Put the categories in order of mean, or of the share of one of two classes, and the best group
    is a run from the start (Breiman, theorem 4.5). With more classes, or a least leaf size, that
    fails, and we try every group. If they are too many, we try the runs in each class's order.
    """
    classes = [label for label, weight in enumerate(here.node.weights) if weight > 0]
    if len(singles) <= MAX_EXHAUSTIVE and (len(classes) > 2 or sample.min_leaf > 1):
        groups = singles[:1]
        for single in singles[1:]:
            groups += [group.plus(single) for group in groups]
        return groups
    if here.node.mean is not None:
        spread = sqrt(here.node.impurity)
        return runs(singles, [one.totals[1] / one.totals[0] / spread for one in singles])
    groups = []
    for label in classes if len(classes) > 2 else classes[:1]:
        groups += runs(singles, [one.totals[label] / sum(one.totals) for one in singles])
    return groups


def runs(singles: list[Group], keys: Vector) -> list[Group]:
    """In order of key: the first category, the first two together, the first three, ..."""
    groups: list[Group] = []
    keys = [round(key, 12) for key in keys]  # so that rounding error cannot order equal keys
    for i in order_by(keys, range(len(singles))):
        groups.append(groups[-1].plus(singles[i]) if groups else singles[i])
    return groups


def least_remainder(here: Criterion, remainders: Vector) -> tuple[int, float]:
    """(The position of the best, the fall in impurity that it gives)."""
    node = here.node
    best = first_least(remainders, node.weight * node.impurity)
    return best, max(node.impurity - remainders[best] / node.weight, 0.0)
