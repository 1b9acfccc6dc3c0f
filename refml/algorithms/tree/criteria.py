"""The rows at one node, summed up in the way that a measure of impurity needs.

A group of rows is reduced to its totals, a short vector that adds up: the totals of two groups
together are the sum of their totals. So a sweep along a sorted column scores every threshold
by adding one row at a time, and never counts anything twice.
"""

from ...hints import Cases, Iterable, Iterator, Point, Row, Vector
from ..arithmetic import weighted_mean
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

    def sweep(self, values: Row, rows: list[int], start: Point) -> Iterator[tuple[int, Vector]]:
        """For rows sorted by value: (i, start + totals of rows[:i]) wherever a new value begins.

        The same list is updated and yielded each time.
        """
        raise NotImplementedError

    def remainder(self, left: Point, whole: Point) -> float:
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

    def sweep(self, values: Row, rows: list[int], start: Point) -> Iterator[tuple[int, Vector]]:
        labels, cases, left, last = self.targets, self.cases, list(start), values[rows[0]]
        for i, row in enumerate(rows):
            if values[row] != last:
                yield i, left
                last = values[row]
            left[labels[row]] += cases[row]


class Entropy(Classes):
    def impurity(self, weights: Point) -> float:
        return entropy(weights)

    def remainder(self, left: Point, whole: Point) -> float:
        right = [w - part for w, part in zip(whole, left) if w > part]
        return sum(left) * entropy(left) + sum(right) * entropy(right)


class Gini(Classes):
    def impurity(self, weights: Point) -> float:
        return gini(weights)

    def remainder(self, left: Point, whole: Point) -> float:
        """For class weights w that add up to n, n * Gini = n - |w|^2 / n."""
        n, n_left = sum(whole), sum(left)
        length_left, length_right = hypot(*left), dist(whole, left)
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

    def sweep(self, values: Row, rows: list[int], start: Point) -> Iterator[tuple[int, Vector]]:
        cases, deviations, left, last = self.cases, self.deviations, list(start), values[rows[0]]
        for i, row in enumerate(rows):
            if values[row] != last:
                yield i, left
                last = values[row]
            left[0] += cases[row]
            left[1] += deviations[row]

    def remainder(self, left: Point, whole: Point) -> float:
        """Giving a side its own mean saves (sum of deviations)^2 / weight of squared error."""
        weight, deviation = whole[0] - left[0], whole[1] - left[1]
        saved = left[1] / left[0] * left[1]
        if weight > 0:  # unless the right side is too light to show in the sum
            saved += deviation / weight * deviation
        return self.squares - saved
