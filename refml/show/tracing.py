"""A fit as a textbook would work it, from the steps that the algorithm yields."""

from ..algorithms.arithmetic import distinct
from ..hints import Any, Iterable, Step
from ..models.pipeline import parts
from .summaries import class_heading, preparation_text
from .text import amount, columns, cut, fixed, shown
from .trees import condition, contents

FIRST, LAST = 40, 5  # of a long run of steps, the text shows these
MOST_WEIGHTS = 8
BARS = {"average": "under the average gain", "mdl": "no gain after the MDL charge", "": ""}


def trace(model: Any, X: Any, y: Any = None, sample_weight: Any = None) -> "Trace":
    """Fit a copy of the model, and keep the working.

    `str()` of the result is aligned text, cut short if it is long. `.steps` has every step as a
    plain dict, and `.model` is the fitted copy.

    >>> from refml import KMeans
    >>> steps = trace(KMeans(2, init=[[0], [1]]), [[0], [1], [9]]).steps
    >>> [step["centers"] for step in steps]
    [[[0.0], [1.0]], [[0.0], [5.0]], [[0.5], [9.0]]]
    """
    parts(model)
    fitted = model.clone()
    return Trace(fitted, list(fitted.fit_steps(X, y, sample_weight)))


class Trace:
    def __init__(self, model: Any, steps: Iterable[Step]) -> None:
        self.model, last = model, parts(model)[1]
        paths = {0: "all rows"}
        self.steps = [node_data(last, s, paths) if s["step"] == "node" else plain(s) for s in steps]
        if hasattr(last, "summaries_"):
            self.steps += count_steps(last)

    def __str__(self) -> str:
        preparing, last = parts(self.model)
        blocks = [preparation_text(step) for step in preparing]
        runs: list[list[Step]] = []
        for step in self.steps:
            if runs and family(runs[-1][0]) == family(step):
                runs[-1].append(step)
            else:
                runs.append([step])
        blocks += [run_text(last, run) for run in runs]
        nothing = f"{type(last).__name__} is fitted in one pass, with no working to show"
        return "\n\n".join(blocks if self.steps else blocks + [nothing])

    __repr__ = __str__


def family(step: Step) -> Any:
    return "round" if step["step"] == "start" else step["step"]


def plain(step: Step) -> Step:
    return dict(step, centers=[list(c) for c in step["centers"]]) if "centers" in step else step


def node_data(model: Any, step: Step, paths: dict[int, str]) -> Step:
    node, names, index = step["summary"], model.schema_.names, step["node"]
    for branch, child in enumerate(node.children):
        paths[child] = (
            f"{shown(names[node.split.column])} {condition(node.split, branch)} at node {index}"
        )
    return {
        "step": "node",
        "node": index,
        "path": paths.pop(index),
        "rows": contents(model, node),
        "weights": node.weights,
        "impurity": node.impurity,
        "children": list(node.children),
        "candidates": [
            {
                "column": names[each.split.column],
                "threshold": each.split.threshold,
                "groups": list(each.split.groups),
                "split": f"{each.split.n_branches} values"
                if each.split.groups and each.split.missing < 0
                else condition(each.split, 0),
                "gain": each.gain,
                "gain_ratio": each.ratio if hasattr(model, "confidence") else None,
                "barred": each.barred,
                "chosen": each.split is node.split,
            }
            for each in step["candidates"]
        ],
    }


def count_steps(model: Any) -> list[Step]:
    """Naive Bayes learns by counting, so its working is its tables."""
    names = model.schema_.names
    steps = [{"step": "classes", "classes": model.classes_, "counts": model.class_count_}]
    if model.KINDS == "counts":
        counts = [[word, [summary.get(word, 0) for summary in model.summaries_]] for word in names]
        return steps + [{"step": "counts", "column": "word", "counts": counts}]
    for name, values, summaries in zip(names, model.schema_.categories, zip(*model.summaries_)):
        if values is None:
            moments = [list(each or (0, 0.0, 0.0)) for each in summaries]
            steps.append({"step": "counts", "column": name, "moments": moments})
        else:
            counts = [[v, [(each or {}).get(v, 0) for each in summaries]] for v in distinct(values)]
            steps.append({"step": "counts", "column": name, "counts": counts})
    return steps


def run_text(model: Any, run: list[Step]) -> str:
    """Steps of one kind. Each is a block of text, or a row of a table."""
    kind, left_out = family(run[0]), len(run) - FIRST - LAST
    heading, describe = LAYOUTS[kind]
    items = [describe(model, s) for s in (run if left_out < 2 else run[:FIRST] + run[-LAST:])]
    gap = f"({left_out} more steps)"
    if heading is None:
        return "\n\n".join(items if left_out < 2 else items[:FIRST] + [gap] + items[FIRST:])
    title, names = str(heading[0]), heading[1]
    if left_out >= 2:
        items.insert(FIRST, ["..."] + [""] * (len(names) - 2) + [gap])
    return title + "\n" + columns([names] + items, left=0, indent="  ")


def node_text(model: Any, step: Step) -> str:
    measure = "variance" if model.TASK == "regression" else model.criterion
    lines = [
        f"Node {step['node']} ({step['path']}): {step['rows']}; {measure} {fixed(step['impurity'])}"
    ]
    with_ratio = hasattr(model, "confidence")
    rows = [
        [
            shown(c["column"]),
            c["split"],
            f"{c['gain']:.4f}" if model.TASK != "regression" else fixed(c["gain"]),
        ]
        + ([f"{c['gain_ratio']:.4f}"] if with_ratio else [])
        + ["<- chosen" if c["chosen"] else BARS[c["barred"]]]
        for c in step["candidates"]
    ]
    if rows:
        heading = ["column", "split", "gain"] + ["ratio"] * with_ratio + [""]
        lines.append(columns([heading] + rows, left=5, indent="  "))
    return "\n".join(lines + ["  A leaf"] * (not step["children"]))


def counts_text(model: Any, step: Step) -> str:
    if "moments" in step:
        count, center, squares = zip(*step["moments"])
        rows = [["count"] + [amount(n) for n in count], ["mean"] + [fixed(m) for m in center]]
        rows.append(["squared deviations"] + [fixed(s) for s in squares])
    else:
        rows = cut(
            [[shown(v)] + [amount(n) for n in counts] for v, counts in step["counts"]], FIRST
        )
    return columns([[shown(step["column"])] + class_heading(model)[0][1:]] + rows)


def vectors(rows: list[list[float]]) -> str:
    texts = [
        ", ".join([fixed(x) for x in row[:MOST_WEIGHTS]]) + ", ..." * (len(row) > MOST_WEIGHTS)
        for row in rows
    ]
    most = max(MOST_WEIGHTS // len(rows[0]), 1)
    return " ".join([f"({text})" for text in texts[:most]]) + " ..." * (len(rows) > most)


def cells(*keys: str) -> Any:
    """Describes a step as a table row, of these entries."""

    def cell(value: Any) -> str:
        if isinstance(value, list):
            return vectors(value) if isinstance(value[0], list) else " and ".join(map(str, value))
        return fixed(value) if isinstance(value, float) else str(value)

    return lambda model, step: [cell(step[key]) for key in keys]


def round_cells(model: Any, step: Step) -> list[str]:
    if step["step"] == "start":
        return [f"start {step['start']}", "", vectors(step["centers"])]
    return [str(step["round"]), fixed(step["sse"]), vectors(step["centers"])]


def alpha_text(model: Any, step: Step) -> str:
    rows = [[fixed(alpha), fixed(loss)] for alpha, loss in zip(step["alphas"], step["losses"])]
    table = columns([["alpha", "change in loss"]] + cut(rows[::-1], FIRST), left=0, indent="  ")
    return f"Cross-validation chooses alpha {fixed(step['alpha'])}\n{table}"


def table(title: str, *keys: str) -> tuple[Any, Any]:
    return (title, [key.replace("_", " ") for key in keys]), cells(*keys)


LAYOUTS: dict[str, tuple[Any, Any]] = {
    "node": (None, node_text),
    "collapse": table("Collapsed, by training errors", "node", "leaf", "subtree"),
    "pessimistic": table(
        "Pruning, by estimated errors", "node", "leaf", "raised", "subtree", "kept"
    ),
    "held-out": table("Pruning, by errors on held-out rows", "node", "leaf", "subtree", "kept"),
    "merge leaves": table("Merging leaves", "node", "gain", "kept"),
    "weakest link": table("Pruning, by the alpha at which a node breaks", "node", "alpha", "kept"),
    "choose alpha": (None, alpha_text),
    "classes": (None, lambda model, step: columns(class_heading(model))),
    "counts": (None, counts_text),
    "climb": table(
        "Climbing the likelihood; intercept first",
        "iteration",
        "log_likelihood",
        "weights",
        "gradient",
    ),
    "round": (("Lloyd's iteration", ["round", "SSE", "centres"]), round_cells),
    "move": table("Split and merge", "split", "merge", "merge_cost", "sse", "kept", "centers"),
    "bisect": table("Bisecting", "cluster", "gain", "sse", "centers"),
}
