"""The cases at one node, summed up in the way that a measure of impurity needs.

A group of rows is reduced to its totals, a short vector that adds up: the totals of two groups
together are the sum of their totals. So a sweep along a sorted column scores every threshold
by adding one row at a time, and never counts anything twice.
"""

from ...hints import Any, Cases, Iterable, Iterator, Point, Row, Vector
from ..arithmetic import group_by, weighted_mean
from ..primitives import dist, hypot
from .impurity import entropy, gini
from .nodes import Node


class Criterion:
    """What each criterion offers. Its `node` is the cases as a leaf, and `whole` their totals."""

    node: Node
    whole: Vector

    def __init__(self, targets: Row, n_classes: int, cases: Cases) -> None:
        self.targets, self.n_classes, self.cases = targets, n_classes, cases

    def totals(self, rows: Iterable[int]) -> Vector:
        raise NotImplementedError

    def totals_by_value(self, values: Row) -> dict[Any, Vector]:
        """{value: the totals of the cases that have it}."""
        return {value: self.totals(rows) for value, rows in group_by(values, self.cases).items()}

    def sweep(self, values: Row, rows: list[int], left: Vector) -> Iterator[tuple[float, float]]:
        """Add the rows, which are sorted by value, to the totals `left`, one after another.

        Wherever a cut could go, pause and yield the values on either side of it.
        """
        raise NotImplementedError

    def remainder(self, left: Point) -> float:
        """Weight times impurity, added over the two sides of a split: `left`, and the rest."""
        raise NotImplementedError


class Classes(Criterion):
    """For classification, the totals are the class weights."""

    def __init__(self, targets: Row, n_classes: int, cases: Cases) -> None:
        super().__init__(targets, n_classes, cases)
        self.whole = self.totals(cases)
        self.node = Node(self.whole, self.impurity(self.whole))

    def impurity(self, weights: Point) -> float:
        raise NotImplementedError

    def totals(self, rows: Iterable[int]) -> Vector:
        labels, cases, weights = self.targets, self.cases, [0.0] * self.n_classes
        for row in rows:
            weights[labels[row]] += cases[row]
        return weights

    def totals_by_value(self, values: Row) -> dict[Any, Vector]:
        labels, table = self.targets, {}
        for row, weight in self.cases.items():
            if values[row] not in table:
                table[values[row]] = [0.0] * self.n_classes
            table[values[row]][labels[row]] += weight
        return table

    def sweep(self, values: Row, rows: list[int], left: Vector) -> Iterator[tuple[float, float]]:
        labels, cases, below = self.targets, self.cases, values[rows[0]]
        for row in rows:
            if values[row] > below:
                yield below, values[row]
                below = values[row]
            left[labels[row]] += cases[row]


class Entropy(Classes):
    def impurity(self, weights: Point) -> float:
        return entropy(weights)

    def remainder(self, left: Point) -> float:
        right = [w - part for w, part in zip(self.whole, left) if w > part]
        return sum(left) * entropy(left) + sum(right) * entropy(right)


class Gini(Classes):
    def impurity(self, weights: Point) -> float:
        return gini(weights)

    def remainder(self, left: Point) -> float:
        """For class weights w that add up to n, n * Gini = n - |w|^2 / n."""
        n, n_left = self.node.weight, sum(left)
        length_left, length_right = hypot(*left), dist(self.whole, left)
        purity = length_left * length_left / n_left
        if n > n_left:  # unless the right side is too light to show in the sum
            purity += length_right * length_right / (n - n_left)
        return n - purity


class SquaredError(Criterion):
    """For regression, the totals are [weight, sum of deviations], and impurity is the variance.

    Deviations are from this node's mean, so a large offset in the targets does no harm.
    """

    def __init__(self, targets: Row, n_classes: int, cases: Cases) -> None:
        super().__init__(targets, n_classes, cases)
        mean = weighted_mean([targets[row] for row in cases], list(cases.values()))
        self.deviations = {row: w * (targets[row] - mean) for row, w in cases.items()}
        self.squares = sum([d * (targets[row] - mean) for row, d in self.deviations.items()])
        self.whole = self.totals(cases)
        self.node = Node(self.whole[:1], self.squares / self.whole[0], mean)

    def totals(self, rows: Iterable[int]) -> Vector:
        weight = deviation = 0.0
        for row in rows:
            weight += self.cases[row]
            deviation += self.deviations[row]
        return [weight, deviation]

    def sweep(self, values: Row, rows: list[int], left: Vector) -> Iterator[tuple[float, float]]:
        cases, deviations, below = self.cases, self.deviations, values[rows[0]]
        for row in rows:
            if values[row] > below:
                yield below, values[row]
                below = values[row]
            left[0] += cases[row]
            left[1] += deviations[row]

    def remainder(self, left: Point) -> float:
        """Giving a side its own mean saves (sum of deviations)^2 / weight of squared error."""
        weight, deviation = self.whole[0] - left[0], self.whole[1] - left[1]
        saved = left[1] / left[0] * left[1]
        if weight > 0:  # unless the right side is too light to show in the sum
            saved += deviation / weight * deviation
        return self.squares - saved
