"""C4.5 (Quinlan 1993, 1996), as Weka's J48 does it: split on the best gain ratio.

It adds to ID3: the gain ratio, thresholds on numbers, and a least size for branches.
Its pruning is in `c45_pruning`.

Weights and gains are compared with J48's tolerance. Data values are compared exactly, where J48
applies a tolerance to them too and so cannot split a column in small units.
"""

from math import log2

from ..arithmetic import count_at_most, midpoint
from .criteria import Criterion
from .grow import Candidate, Sample
from .impurity import gain_ratio, information_gain
from .nodes import Split

TOLERANCE = 1e-6


def exceeds(a: float, b: float) -> bool:
    return a - b > TOLERANCE


def choose_split(sample: Sample, here: Criterion) -> "tuple[Candidate | None, list[Candidate]]":
    """(The best split of a node, if there is one; all that were considered)."""
    weight = here.node.weight
    if exceeds(2 * sample.min_leaf, weight) or not exceeds(weight, max(here.whole)):
        return None, []
    offers = [
        (split_categories if categorical else split_numbers)(sample, here, column)
        for column, categorical in enumerate(sample.categorical)
    ]
    candidates = [offer for offer in offers if offer]
    # A lopsided split has little split information, and so a fine ratio even if it gains little.
    average = average_gain(sample, [each for each in candidates if not each.barred])
    best = None
    for each in candidates:
        if not each.barred and (average is None or each.gain < average - 0.001):
            each.barred = "average"
        if not each.barred and exceeds(each.ratio, best.ratio if best else 0):
            best = each
    return best, candidates


def average_gain(sample: Sample, candidates: list[Candidate]) -> "float | None":
    """The mean gain. Columns like names, whose gain is inflated, are left out unless all are so.

    If that leaves nothing to average, no split is made.
    """
    like_names = [
        categorical and len(sample.values(column)) >= 0.3 * len(sample.cases) - TOLERANCE
        for column, categorical in enumerate(sample.categorical)
    ]
    gains = [c.gain for c in candidates if all(like_names) or not like_names[c.split.column]]
    return sum(gains) / len(gains) if gains else None


def split_categories(sample: Sample, here: Criterion, column: int) -> "Candidate | None":
    """A branch for each value in the training set. At least two must be big enough for a leaf."""
    by_value = here.totals_by_value(sample.columns[column])
    missing = sum(by_value.pop(None, []))
    branches = list(by_value.values())
    weights = [sum(branch) for branch in branches]
    if len([weight for weight in weights if not exceeds(sample.min_leaf, weight)]) < 2:
        return None
    gain = information_gain(branches, missing)
    if not exceeds(gain * sum(weights), 0):
        gain = 0.0
    split = Split(column, groups=[[value] for value in sample.values(column)])
    return Candidate(split, gain, gain_ratio(gain, weights, missing))


def split_numbers(sample: Sample, here: Criterion, column: int) -> "Candidate | None":
    """Two branches, at the cut with the most gain. The lowest cut wins a tie."""
    rows, gaps = sample.sort(column, here.cases)
    known = sample.summarize({row: here.cases[row] for row in rows}) if gaps else here
    weight, known_weight = here.node.weight, known.node.weight
    # Each side needs a tenth of the average class's weight, but no more than 25.
    least = max(sample.min_leaf, min(25, 0.1 * known_weight / sample.n_classes))
    if exceeds(2 * least, len(rows)):
        return None

    n_cuts, best_gain, best = 0, 0.0, None
    left = [0.0] * sample.n_classes  # which the sweep updates
    for below, above in known.sweep(sample.columns[column], rows, left):
        sides = [sum(left), known_weight - sum(left)]
        if not exceeds(least, min(sides)):
            n_cuts += 1
            gain = (known_weight * known.node.impurity - known.remainder(left)) / weight
            if exceeds(gain, best_gain):
                best_gain, best = gain, (midpoint(below, above), sides)
    if best is None:
        return None

    # The best of many cuts gains something by luck. Charge it the bits needed to say which it is.
    gain, (middle, sides) = best_gain - log2(n_cuts) / weight, best
    split = Split(column, training_value(sample, column, middle))
    candidate = Candidate(split, gain, gain_ratio(gain, sides, sum(here.totals(gaps))))
    if not exceeds(gain, 0):
        candidate.barred = "mdl"
    return candidate


def training_value(sample: Sample, column: int, limit: float) -> float:
    """The largest value in the whole training set that is at most `limit`."""
    values: list[float] = sample.values(column)
    return values[count_at_most(values, limit) - 1]
