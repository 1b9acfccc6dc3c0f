"""Why a model gave one row its answer, read from between the stages that gave it."""

from math import inf

from ..algorithms.naive_bayes import log_joint
from ..algorithms.primitives import order_by
from ..algorithms.ties import tie_limit
from ..algorithms.tree.nodes import SHARED, stops
from ..errors import InputError
from ..hints import Any, Row
from ..models.metrics import measure
from ..models.pipeline import parts
from .summaries import score_names
from .text import columns, cut, fixed, fixed_exp, names_of, shown
from .trees import condition, contents

MOST_ROWS = 30


def explain(model: Any, row: Any) -> str:
    """The working behind a fitted model's answer for one row, as text.

    It gives the neighbours and their votes, the path through a tree, each column's likelihood,
    each weight's contribution, or the distance to each centre. It says if a tie rule or a
    fallback decided.

    >>> from refml import ID3Classifier, load_dataset
    >>> print(explain(ID3Classifier().fit(*load_dataset("fish").split()), [0, 1]))
    no surfacing is 0
    Reached 2 rows: no 2
    Prediction: no (probability 1.0000)
    """
    preparing, last = parts(model)
    if last.TASK == "preparation":
        raise InputError(f"{type(last).__name__} predicts nothing, so there is nothing to explain")
    if hasattr(row, "columns") and len(row) == 1:  # a table of one row
        model.check_fitted()
        row = model._rows(row)[0]
    values = [row]  # and then what each stage makes of it
    for function, arguments in model.stages():
        values.append(function(*arguments, values[-1]))
    own = values[-len(last.stages()) :]
    lines = preparation_lines(preparing, values)
    given = values[1] if preparing and isinstance(values[1], (list, tuple)) else ()
    original = dict(zip(model.schema_.names, given))
    if last.TASK == "clustering":
        lines += center_lines(last, own)
    elif hasattr(last, "tree_"):
        lines += path_lines(last, own[0])
    elif hasattr(last, "coef_"):
        lines += contribution_lines(last, own, original)
    elif hasattr(last, "points_"):
        lines += neighbor_lines(last, own)
    else:
        lines += likelihood_lines(last, own)
    return "\n".join(lines + verdict_lines(last, own))


def preparation_lines(preparing: list[Any], values: list[Any]) -> list[str]:
    lines, position = [], 0
    for step in preparing:
        before, position = values[position + 1], position + len(step.stages())
        kind, schema = type(step).__name__, step.schema_
        if kind == "BagOfWords":
            unknown = len([word for word in values[position - 1] if word not in values[position]])
            lines += [f"Words not seen in training, and so ignored: {unknown}"] * bool(unknown)
            continue
        after = values[position] if kind != "OneHotEncoder" else ()
        changed = dict(zip(step.get_feature_names_out(), after))
        for name, known, value in zip(schema.names, schema.known, before):
            if kind == "SimpleImputer" and value is None and name in changed:
                lines.append(f"{shown(name)} is missing: filled in as {rounded(changed[name])}")
            elif kind == "Discretizer" and changed[name] != value:
                lines.append(f"{shown(name)} {shown(value)} falls in {changed[name]}")
            elif kind == "OneHotEncoder" and known is not None and value not in known:
                lines.append(
                    f"{shown(name)} is {shown(value)}, unseen in training: all its columns are 0"
                )
        if "Scaler" in kind:
            lines.append(f"Numbers are scaled by {kind} first")
    return lines


def rounded(value: Any) -> str:
    return fixed(value) if isinstance(value, float) and value % 1 else shown(value)


def verdict_lines(model: Any, own: list[Any]) -> list[str]:
    if model.TASK != "classification":
        return [
            "Prediction: "
            + (f"cluster {own[-1]}" if model.TASK == "clustering" else fixed(own[-1]))
        ]
    best = max(own[-2])
    tied = [value for value, p in zip(model.classes_, own[-2]) if p == best]
    tie = [f"A tie between {names_of(tied)}: the first in sorted order wins"] * (len(tied) > 1)
    return tie + [f"Prediction: {shown(own[-1])} (probability {fixed(best)})"]


def neighbor_lines(model: Any, own: list[Any]) -> list[str]:
    regression = model.TASK == "regression"
    neighbors, votes = own[-3:-1] if regression else own[-4:-2]
    rows = [
        [
            str(row),
            shown(model.targets_[row] if regression else model.classes_[model.labels_[row]]),
            fixed(distance),
            fixed(vote),
        ]
        for (distance, row), (_, vote) in zip(neighbors, votes)
    ]
    heading = ["training row (from 0)", "target" if regression else "class", "distance", "vote"]
    lines = [columns([heading] + cut(rows, MOST_ROWS), left=2)]
    if len(neighbors) > model.n_neighbors:
        lines.append("A tie for the last place: the tied rows share the remaining votes")
    if model.weights == "distance" and neighbors[0][0] == 0:
        lines.append("An exact match: only the rows at distance 0 vote")
    return lines


def path_lines(model: Any, row: Row) -> list[str]:
    tree, reached, lines = model.tree_, sorted(stops(model.tree_, row)), []
    parents = {
        child: (index, b) for index, n in enumerate(tree) for b, child in enumerate(n.children)
    }
    for index, share in reached[:MOST_ROWS]:
        path, at = [], index
        while at:
            at, branch = parents[at]
            path.append(turn(model, tree[at].split, branch, row))
        if len(reached) > 1:
            lines.append(f"A share of {fixed(share)} of the row:")
        path.reverse()
        split = tree[index].split
        if split:
            name, value = shown(model.schema_.names[split.column]), shown(row[split.column])
            path.append(
                f"{name} is {value}, unseen at this node in training: the node itself answers"
            )
        path.append("Reached " + contents(model, tree[index]))
        lines += ["  " * (len(reached) > 1) + line for line in path]
    return lines + [f"(and {len(reached) - MOST_ROWS} more shares)"] * (len(reached) > MOST_ROWS)


def turn(model: Any, split: Any, branch: int, row: Row) -> str:
    name, value = shown(model.schema_.names[split.column]), row[split.column]
    link = "so"
    if split.groups and list(split.groups[branch]) == [value]:
        return f"{name} is {shown(value)}"
    if value is None:
        link = "so part of it follows" if split.missing == SHARED else "and missing values follow"
    return f"{name} is {shown(value)}, {link} {name} {condition(split, branch)}"


def likelihood_lines(model: Any, own: list[Any]) -> list[str]:
    row, terms, names = own[0], own[-3], model.schema_.names
    log_prior = model.stages()[-2][1][0]
    if model.KINDS == "counts":
        titles = ["(no word at all)" if w is None else f"{shown(w)} x{row[w]:g}" for w, _ in terms]
        order = order_by([min(logs) - max(logs) for _, logs in terms], range(len(terms)))
        skipped = []
    else:
        titles = [f"{shown(names[j])} = {shown(row[j])}" for j, _ in terms]
        order, used = list(range(len(terms))), {j for j, _ in terms}
        skipped = [j for j in range(len(names)) if j not in used]
    joint = log_joint(log_prior, terms)
    factors = [[titles[i]] + [fixed_exp(x) for x in terms[i][1]] for i in order]
    rows = [
        [""] + [shown(value) for value in model.classes_],
        ["prior"] + [fixed_exp(x) for x in log_prior],
    ]
    rows += cut(factors, 2 * MOST_ROWS) + [["product"] + [fixed_exp(x) for x in joint]]
    lines = [columns(rows + [["posterior"] + [fixed(p) for p in own[-2]]])]
    for j in skipped:
        why = (
            "unseen in training"
            if model.schema_.categories[j] is not None
            else "constant in training"
        )
        lines.append(
            f"{shown(names[j])} is skipped: "
            + ("missing" if row[j] is None else f"{shown(row[j])}, {why}")
        )
    return lines + ["Every class is ruled out, so the prior is the fallback"] * (max(joint) == -inf)


def contribution_lines(model: Any, own: list[Any], original: dict[Any, Any]) -> list[str]:
    row, names, one = own[0], model.schema_.names, len(model.coef_) == 1
    values = [row.get(name, 0.0) for name in names] if isinstance(row, dict) else row
    present = [j for j, x in enumerate(values) if x or not isinstance(row, dict)]
    if len(present) > MOST_ROWS:  # the strongest first
        sizes = [-abs(x) * max(map(abs, weights)) for x, weights in zip(values, zip(*model.coef_))]
        present = order_by(sizes, present)
    rows = []
    for j in present:
        given = original.get(names[j])
        title = shown(names[j]) + (f" = {shown(given)}" if given not in (None, values[j]) else "")
        weight = [fixed(model.coef_[0][j])] * one
        rows.append(
            [title, fixed(values[j])] + weight + [fixed(w[j] * values[j]) for w in model.coef_]
        )
    blanks = [""] * (1 + one)
    heading = ["", "value"] + ["weight"] * one + ["for " + name for name in score_names(model)]
    rows = [heading, ["(intercept)"] + blanks + [fixed(b) for b in model.intercept_]] + cut(
        rows, MOST_ROWS
    )
    rows.append(["log-odds" if one else "score"] + blanks + [fixed(z) for z in own[1]])
    return [columns(rows + [["probability"] + blanks + [fixed(p) for p in own[2][-len(own[1]) :]]])]


def center_lines(model: Any, own: list[Any]) -> list[str]:
    distance = measure(getattr(model, "metric", "euclidean"))
    distances = [distance(center, own[0]) for center in model.cluster_centers_]
    order = order_by(distances, range(len(distances)))
    lines = [
        columns(
            [["cluster", "distance"]]
            + cut([[str(i), fixed(distances[i])] for i in order], MOST_ROWS)
        )
    ]
    nearest = [i for i, d in enumerate(distances) if d <= tie_limit(min(distances))]
    if own[-1] not in nearest:
        lines.append(
            "Bisecting follows its cuts, and they lead to a centre that is not the nearest"
        )
    elif len(nearest) > 1:
        lines.append(f"A tie between clusters {names_of(nearest)}: the first wins")
    return lines
