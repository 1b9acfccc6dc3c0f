"""ID3 (Quinlan 1986; Harrington, chapter 3): split on the column with the most information gain.

Every column is categorical, and a split has one branch for each value found at the node. A split
that gains nothing is still made, since the next one may gain all: that is how XOR is learnt.
Missing values are handled as in C4.5.
"""

from ..arithmetic import distinct, group_by
from .criteria import Criterion
from .grow import Candidate, Sample, most_gain
from .impurity import information_gain
from .nodes import Split


def choose_split(sample: Sample, here: Criterion) -> "tuple[Candidate | None, list[Candidate]]":
    """(The best split of a node, if there is one; all that were considered)."""
    if any(sample.has_gaps) and whole_rows(sample, here) < 2 - 1e-9:
        return None, []  # ever smaller fractions of rows could be split almost without end
    offers = [branch_per_value(sample, here, column) for column in range(len(sample.columns))]
    candidates = [offer for offer in offers if offer]
    return most_gain(candidates, here.node.impurity), candidates


def branch_per_value(sample: Sample, here: Criterion, column: int) -> "Candidate | None":
    """The split on one column, if any. A column that was used higher up has only one value left."""
    values = sample.columns[column]
    branches = here.totals_by_value(values)
    missing = sum(branches.pop(None, []))
    if len(branches) < 2:
        return None
    if sample.min_leaf > 1:
        rows_with = group_by(values, here.cases)
        if any(len(rows_with[value]) < sample.min_leaf for value in branches):
            return None
    split = Split(column, groups=[[value] for value in distinct(branches)])
    return Candidate(split, information_gain(list(branches.values()), missing))


def whole_rows(sample: Sample, here: Criterion) -> float:
    """How many rows the fractions at this node add up to."""
    return sum([weight / sample.cases[row] for row, weight in here.cases.items()])
