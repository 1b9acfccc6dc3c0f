"""Newton's method: fit a bowl to the loss, jump to its bottom, and repeat.

The gradient g says which way is up, and the curvature H how far to go: the step d solves H d = g.
It needs no learning rate, and near the optimum each step doubles the number of right digits.

    H = X^T D X + penalty

For two classes D holds each row's p (1 - p). For more, it holds p_a (1 - p_a) between a class
and itself, and -p_a p_b between two classes.
"""

from math import sqrt

from ...hints import Callable, Steps, Vector
from ..arithmetic import add, add_multiple
from ..primitives import dot
from .ascent import line_search, outcome, report
from .linear import cholesky, conjugate_gradients, solve_factored
from .lines import dense, line_dot, square_dot
from .problem import Position, Problem

MAX_FACTORED = 150  # columns; the time to factor a matrix goes with the cube of its width


def newton(
    problem: Problem, weights: Vector, max_iter: int, tol: float
) -> Steps[tuple[Position, int, str]]:
    """Stop when a step promises less than `tol` of the loss, and hardly moves any row's score.

    If some classes can be separated and there is no penalty, there is no optimum: the steps
    promise next to nothing, and yet the scores march on.
    """
    here = Position(problem, centered(problem, weights))
    accuracy, penalized = 0.1, any(problem.penalties)
    for iteration in range(1, max_iter + 1):
        step = Curvature(problem, here).solve(here.gradient, accuracy)
        size = here.loss if penalized else problem.total_weight
        promise = abs(dot(here.gradient, step)) / size if size else 0.0
        accuracy = min(0.1, sqrt(promise))  # far from the optimum, a rough step will do
        before, (here, _) = here, line_search(problem, here, step, 1.0)
        yield report(problem, here, iteration)
        if promise <= tol:
            if largest_change(before.scores, here.scores) < 0.01:
                return here, iteration, outcome(problem, here, True)
            if not penalized:
                return here, iteration, "separable"
    return here, max_iter, outcome(problem, here, False)


class Curvature:
    """H at one position. It can be too large to write down, but we need only multiply by it."""

    def __init__(self, problem: Problem, here: Position) -> None:
        self.problem = problem
        # |y - p| is either p or 1 - p, so p (1 - p) can be had from the errors.
        self.own = [
            [w * abs(e) * (1 - abs(e)) for w, e in zip(problem.row_weights, errors)]
            for errors in here.errors
        ]
        self.probabilities = [
            [(1 if label == c else 0) - e for label, e in zip(problem.labels, errors)]
            for c, errors in enumerate(here.errors if problem.n_scores > 1 else [])
        ]

    def solve(self, gradient: Vector, accuracy: float) -> Vector:
        """d with H d = g. We solve for each score alone, and iterate to mend what that ignores."""
        solvers = [self.block_solver(factors) for factors in self.own]

        def guess(vector: Vector) -> Vector:
            parts = zip(solvers, self.problem.by_score(vector))
            return centered(self.problem, [x for solver, part in parts for x in solver(part)])

        if self.problem.n_scores == 1 and self.problem.width <= MAX_FACTORED:
            return guess(gradient)  # nothing was ignored
        return conjugate_gradients(self.times, gradient, guess, accuracy)

    def block_solver(self, factors: Vector) -> Callable[[Vector], Vector]:
        """Solves with one score's own block of H or, if that is wide, with its diagonal."""
        problem, n = self.problem, len(factors)
        if problem.width > MAX_FACTORED:
            # The diagonal alone overstates the data's part: a hundredth of it guesses better.
            data = [square_dot(column, factors) for column in problem.columns]
            diagonal = add_multiple(problem.penalties, 0.01, data)
            return lambda vector: [x / d if d > 0 else 0.0 for x, d in zip(vector, diagonal)]
        block = []
        for j, column in enumerate(problem.columns):
            weighted = [f * x for f, x in zip(factors, dense(n, column))]
            block.append([line_dot(other, weighted) for other in problem.columns[: j + 1]])
            block[j][j] += problem.penalties[j]
        lower = cholesky(block)
        return lambda vector: solve_factored(lower, vector)

    def times(self, vector: Vector) -> Vector:
        """H v = X^T (D (X v)) + penalty * v."""
        problem = self.problem
        changes = problem.scores(vector)
        if problem.n_scores == 1:
            factors = [[d * z for d, z in zip(self.own[0], changes[0])]]
        else:
            means = list(map(dot, zip(*self.probabilities), zip(*changes)))
            factors = [
                [w * p * (z - m) for w, p, z, m in zip(problem.row_weights, ps, zs, means)]
                for ps, zs in zip(self.probabilities, changes)
            ]
        return add(problem.column_sums(factors), problem.pull(vector))


def centered(problem: Problem, weights: Vector) -> Vector:
    """Adding the same to every class's score changes nothing. Choose the scores that sum to 0."""
    if problem.n_scores == 1:
        return weights
    means = [sum(same_column) / problem.n_scores for same_column in zip(*problem.by_score(weights))]
    return [w - m for w, m in zip(weights, means * problem.n_scores)]


def largest_change(before: list[Vector], after: list[Vector]) -> float:
    return max([abs(a - b) for old, new in zip(before, after) for a, b in zip(old, new)])
