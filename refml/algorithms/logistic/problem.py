"""What every solver maximises: the log-likelihood of the labels, less a penalty on the weights.

    sum_i weight_i log P(label_i | row_i)  -  |w|^2 / (2 C)

We keep its negative, the loss. Column 0 is all ones; its weight is the intercept, which is not
penalised. `weights` is one flat list: those of the first score, then those of the second, ...
"""

from math import exp, log

from ...hints import Iterable, Line, Sequence, Vector
from ..arithmetic import add_multiple
from ..primitives import dot, log1p
from .lines import divided, line_dot, median, shifted, spread, transposed


class Problem:
    """The training set, by rows and by columns. A column that is mostly zeros is kept sparse.

    With `standardize`, each column is moved to its median and scaled to about 1. The penalty is
    scaled to match, so that the optimum is the same model in other units.
    """

    def __init__(
        self,
        columns: Sequence[Line],
        labels: list[int],
        n_classes: int,
        row_weights: Vector,
        C: float,
        standardize: bool,
    ) -> None:
        n = len(labels)
        self.labels, self.row_weights, self.total_weight = labels, row_weights, sum(row_weights)
        self.n_scores, self.width = 1 if n_classes == 2 else n_classes, len(columns) + 1
        self.columns: list[Line] = [[1.0] * n]
        self.centers, self.scales, self.penalties = [0.0], [1.0], [0.0]
        for column in columns:
            center = median(column, n) if standardize else 0.0
            column = shifted(column, center, n)
            scale = spread(column, n / self.total_weight / C) if standardize else 1.0
            self.columns.append(divided(column, scale))
            self.centers.append(center)
            self.scales.append(scale)
            self.penalties.append(1 / C / scale / scale)
        self.rows = transposed(self.columns, n)

    def by_score(self, weights: Vector) -> list[Vector]:
        return [weights[i : i + self.width] for i in range(0, len(weights), self.width)]

    def scores(self, weights: Vector) -> list[Vector]:
        """X w: for each score, its value in every row."""
        return [[line_dot(row, part) for row in self.rows] for part in self.by_score(weights)]

    def column_sums(self, factors: Iterable[Vector]) -> Vector:
        """X^T f: for each score's factors f and each column j, sum_i f_i x_ij."""
        return [line_dot(column, f) for f in factors for column in self.columns]

    def weighted(self, values: Vector) -> Vector:
        return [w * x for w, x in zip(self.row_weights, values)]

    def pull(self, weights: Vector) -> Vector:
        """The gradient of the penalty."""
        return [p * w for p, w in zip(self.penalties * self.n_scores, weights)]

    def uniform_weights(self, value: float) -> Vector:
        """The weights that are all `value` in the data's own units."""
        intercept = value + value * sum(self.centers)
        return ([intercept] + [value * scale for scale in self.scales[1:]]) * self.n_scores

    def original_weights(self, weights: Vector) -> list[Vector]:
        """[Intercept, coefficients...] for each score, in the data's own units."""
        parts = [[w / s for w, s in zip(part, self.scales)] for part in self.by_score(weights)]
        return [[part[0] - dot(part, self.centers)] + part[1:] for part in parts]

    def original_gradient(self, gradient: Vector) -> list[Vector]:
        return [
            [
                g * scale + part[0] * center
                for g, scale, center in zip(part, self.scales, self.centers)
            ]
            for part in self.by_score(gradient)
        ]


class Position:
    """Some weights, with the loss and the gradient there.

    The gradient of the log-likelihood is X^T (y - p): each row pulls the weights towards itself
    by its error, where y is 1 for the row's own class and 0 for the others.
    """

    def __init__(self, problem: Problem, weights: Vector) -> None:
        fit = binary_fit if problem.n_scores == 1 else softmax_fit
        losses, self.errors = fit(problem.scores(weights), problem.labels)
        self.weights, pull = weights, problem.pull(weights)
        self.log_likelihood = -dot(losses, problem.row_weights)
        self.loss = dot(pull, weights) / 2 - self.log_likelihood
        sums = problem.column_sums(map(problem.weighted, self.errors))
        self.gradient = add_multiple(sums, -1, pull)


def binary_fit(scores: list[Vector], labels: list[int]) -> tuple[Vector, list[Vector]]:
    """(-log P(label), [y - p]) for each row. Both stay accurate when P is all but 1 or 0."""
    losses, errors = [], []
    for z, label in zip(scores[0], labels):
        margin = z if label else -z  # positive if the row is on its own side
        odds = exp(-abs(margin))
        miss = (odds if margin > 0 else 1.0) / (1 + odds)  # P(the other class)
        losses.append(log1p(odds) if margin > 0 else log1p(odds) - margin)
        errors.append(miss if label else -miss)
    return losses, [errors]


def softmax_fit(scores: list[Vector], labels: list[int]) -> tuple[Vector, list[Vector]]:
    """The same for three or more classes."""
    losses: Vector = []
    errors: list[Vector] = [[] for _ in scores]
    for z, label in zip(zip(*scores), labels):
        top = max(z)
        odds = [exp(score - top) for score in z]
        own, odds[label] = odds[label], 0.0
        others = sum(odds)
        losses.append(log1p(others) if z[label] == top else log(own + others) + top - z[label])
        odds[label] = -others  # 1 - p, without the subtraction
        for part, x in zip(errors, odds):
            part.append(-x / (own + others))
    return losses, errors
