"""What each kind of model has learnt, as text, in the user's own units."""

from math import exp, sqrt

from ..algorithms.arithmetic import count_each, mean
from ..algorithms.naive_bayes.words import multinomial_table
from ..algorithms.primitives import order_by
from ..hints import Any, Row, Vector
from .text import amount, columns, counted, cut, fixed, names_of, shown

MOST_ROWS = 60


def summary(preparing: list[Any], model: Any) -> str:
    if model.TASK == "preparation":
        return preparation_text(model)
    if model.TASK == "clustering":
        return clusters_text(preparing, model)
    if hasattr(model, "coef_"):
        return weights_text(preparing, model)
    if hasattr(model, "points_"):
        return neighbors_text(model)
    return words_text(model) if model.KINDS == "counts" else likelihoods_text(model)


def units(preparing: list[Any], names: Row) -> list[tuple[float, float]]:
    """For each prepared column, (origin, unit): the user's value is origin + unit * prepared."""
    found = dict.fromkeys(names, (0.0, 1.0))
    for step in reversed(preparing):
        if hasattr(step, "origins_and_units"):
            for name, origin, unit in zip(step.schema_.names, *step.origins_and_units()):
                if origin is not None and name in found:
                    inner_origin, inner_unit = found[name]
                    found[name] = origin + (unit or 1.0) * inner_origin, (unit or 1.0) * inner_unit
    return [found[name] for name in names]


def original_centers(preparing: list[Any], model: Any) -> list[Vector]:
    scales = units(preparing, model.schema_.names)
    return [[o + u * x for (o, u), x in zip(scales, center)] for center in model.cluster_centers_]


def clusters_text(preparing: list[Any], model: Any) -> str:
    sizes, names = count_each(model.labels_), [shown(name) for name in model.schema_.names]
    rows = [["cluster", "rows"] + names]
    for label, center in enumerate(original_centers(preparing, model)):
        rows.append([str(label), amount(sizes.get(label, 0))] + [fixed(x) for x in center])
    if len(rows[0]) > max(len(rows), 8):
        rows = cut([list(column) for column in zip(*rows)], MOST_ROWS)
    sse = f"{model.inertia_:.6f}" if 0.01 < model.inertia_ < 1e12 else fixed(model.inertia_)
    return f"{counted(len(model.cluster_centers_), 'centre')}, SSE {sse}\n" + columns(rows)


def score_names(model: Any) -> list[str]:
    """With two classes, the one score speaks for the second."""
    return [shown(value) for value in model.classes_[-len(model.coef_) :]]


def weights_text(preparing: list[Any], model: Any) -> str:
    names, scales = model.schema_.names, units(preparing, model.schema_.names)
    weights = [[w / unit for w, (_, unit) in zip(part, scales)] for part in model.coef_]
    intercepts = [
        b - sum([w * origin for w, (origin, _) in zip(part, scales)])
        for b, part in zip(model.intercept_, weights)
    ]
    order = list(range(len(names)))
    if len(order) > MOST_ROWS:  # the strongest first
        order = order_by([-max(map(abs, column)) for column in zip(*model.coef_)], order)
    rows = [["(intercept)"] + [precise(b) for b in intercepts]]
    rows += [[shown(names[j])] + [precise(part[j]) for part in weights] for j in order]
    title = "Weights on the score of each class"
    if len(weights) == 1:
        first, second = map(shown, model.classes_)
        title = f"Weights on the log-odds of {second} against {first}"
    state = "converged" if model.converged_ else "separable" if model.separable_ else "stopped"
    title += f" ({state} after {counted(model.n_iter_, 'step')})"
    return title + "\n" + columns([[""] + score_names(model)] + cut(rows, MOST_ROWS + 1))


def precise(weight: float) -> str:
    return f"{weight:.6f}" if 1e-3 <= abs(weight) < 1e12 else fixed(weight)


def neighbors_text(model: Any) -> str:
    metric = "your own" if callable(model.metric) else model.metric
    text = (
        f"The {model.n_neighbors} nearest of {counted(len(model.points_), 'row')} vote, "
        + f"by {metric} distance over {counted(model.n_features_in_, 'column')}"
    )
    if model.TASK == "regression":
        return (
            f"{text}\nTargets run from {fixed(min(model.targets_))} to {fixed(max(model.targets_))}"
        )
    sizes = count_each(model.labels_)
    rows = [[shown(value), amount(sizes.get(i, 0))] for i, value in enumerate(model.classes_)]
    return text + "\n" + columns([["class", "rows"]] + cut(rows, MOST_ROWS))


def class_heading(model: Any) -> list[list[str]]:
    return [
        [""] + [shown(value) for value in model.classes_],
        ["rows"] + [amount(count) for count in model.class_count_],
    ]


def likelihoods_text(model: Any) -> str:
    rows, schema = class_heading(model), model.schema_
    for name, values, likelihood in zip(schema.names, schema.categories, model.likelihoods()):
        if values:
            logs = [(f"P({shown(name)} = {shown(v)})", likelihood.logs(v)) for v in values]
            rows += cut([[title] + [fixed(exp(x)) for x in each] for title, each in logs], 12)
        elif values is None and likelihood:
            rows.append([shown(name) + ": mean"] + [fixed(m) for m in likelihood.means])
            rows.append(
                [shown(name) + ": deviation"] + [fixed(sqrt(v)) for v in likelihood.variances]
            )
    return columns(rows)


def words_text(model: Any) -> str:
    """A word is telling if a class uses it often, and much more often than the others do."""
    words = model.schema_.names
    table = multinomial_table(model.summaries_, words, model.alpha or 1)
    rows = [["class", "rows", "most telling words"]]
    for label, value in enumerate(model.classes_):
        scores = []
        for word in words:
            logs = table[word]
            others = mean(logs[:label] + logs[label + 1 :] or logs)
            scores.append(-exp(logs[label] / 4) * (logs[label] - others))
        best = [words[j] for j in order_by(scores, range(len(words)))[:10] if scores[j] < 0]
        rows.append([shown(value), amount(model.class_count_[label]), names_of(best, 10)])
    return columns(rows, left=3)


def preparation_text(step: Any) -> str:
    """One line on what a fitted preparation step does."""
    kind, schema = type(step).__name__, step.schema_
    numeric = [name for name, values in zip(schema.names, schema.categories) if values is None]
    if kind == "BagOfWords":
        does = f"counts {counted(len(step.vocabulary_), 'word')} in {names_of(schema.names)}"
    elif kind == "SimpleImputer":
        does = f"fills a missing number with the {step.strategy}, and a category with the commonest"
    elif kind == "OneHotEncoder":
        encoded = [name for name, values in zip(schema.names, schema.categories) if values]
        does = f"one-hot encodes {names_of(encoded, 5) or 'nothing'}"
    elif kind == "Discretizer":
        sizes = [
            f"{n} into {len(c) + 1}" for n, c in zip(schema.names, step.cuts_) if c is not None
        ]
        does = f"discretises by {step.strategy}: {names_of(sizes) or 'nothing'}"
    else:
        goal = "0..1" if kind == "MinMaxScaler" else "mean 0 and deviation 1"
        does = f"scales {names_of(numeric, 5) or 'nothing'} to {goal}"
    return f"{kind} {does}"
