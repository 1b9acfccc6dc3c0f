"""Realistic bugs. Each is an edit to the source of `samples.py`: (task, name, old, new)."""

from pathlib import Path

SOURCE = Path(__file__).with_name("samples.py").read_text()
DISTANCE = "NORMS[metric](query, row)"
FLOAT32 = "__import__('array').array('f', {})"
EXPANDED = "abs(sum(a * a for a in {0}) + sum(b * b for b in {1})"
EXPANDED += " - 2 * sum(a * b for a, b in zip({0}, {1}))) ** 0.5"
STOP = "len(set(y)) == 1 or not options"
COST = "len(s) * impurity([y[i] for i in s], criterion)"
SPREAD = "variance(own) + 1e-9 * variance(column)"
NEAREST = "math.dist(row, centers[c])"

# fmt: off
BUGS = [
    ("knn", "one neighbour too many", "order[:n_neighbors]", "order[: n_neighbors + 1]"),
    ("knn", "skips the nearest", "order[:n_neighbors]", "order[1 : n_neighbors + 1] or order"),
    ("knn", "farthest first", "(distances[i], random", "(-distances[i], random"),
    ("knn", "ignores the metric", DISTANCE, "math.dist(query, row)"),
    ("knn", "ignores the last column", DISTANCE, "NORMS[metric](query[:-1], row[:-1])"),
    ("knn", "reads eight columns", DISTANCE, "NORMS[metric](query[:8], row[:8])"),
    ("knn", "no absolute value", "sum(abs(p - q) for", "sum(p - q for"),
    ("knn", "expands the square", '"euclidean": math.dist',
     '"euclidean": lambda p, q: ' + EXPANDED.format("p", "q")),
    ("knn", "float32 rows", DISTANCE,
     f"NORMS[metric]({FLOAT32.format('query')}, {FLOAT32.format('row')})"),
    ("knn", "rounds distances", DISTANCE, f"round({DISTANCE}, 6)"),
    ("knn", "equal distances collide in a dict", "order[:n_neighbors]",
     "list({distances[i]: i for i in order}.values())[:n_neighbors]"),
    ("knn", "keeps every tied row", "order[:n_neighbors]",
     "[i for i in order if distances[i] <= distances[order[n_neighbors - 1]]]"),
    ("knn", "weights by squared distance", "1 / distances[i]", "1 / distances[i] ** 2"),
    ("knn", "divides by zero distance", "distances[nearest[0]] == 0", "False"),
    ("knn", "largest label, not largest vote", "majority(votes, random))", "max(votes))"),
    ("tree", "branches not weighted", COST, "impurity([y[i] for i in s], criterion)"),
    ("tree", "always gini", 'if criterion == "gini"', "if True"),
    ("tree", "error rate for gini", "sum(p * p for p in shares)", "max(shares)"),
    ("tree", "entropy has the wrong sign", "-sum(p * math.log2", "sum(p * math.log2"),
    ("tree", "misses the last cut", "zip(values, values[1:])", "zip(values, values[1:-1])"),
    ("tree", "threshold is the upper value", '"threshold": cut', '"threshold": high'),
    ("tree", "midpoint rounds up", "cut if cut < high else low", "(low + high) / 2"),
    ("tree", "threshold is rounded", '"threshold": cut', '"threshold": round(cut, 4)'),
    ("tree", "absolute epsilon", "in zip(values, values[1:]):",
     "in [pair for pair in zip(values, values[1:]) if pair[1] - pair[0] > 1e-7]:"),
    ("tree", "stops at zero gain", STOP,
     STOP + " or min(options)[0] >= len(y) * impurity(y, criterion) - 1e-12"),
    ("tree", "one level too deep", "depth == max_depth", "depth - 1 == max_depth"),
    ("tree", "a hidden depth limit", "depth == max_depth", "depth in (max_depth, 20)"),
    ("tree", "leaf size off by one", ">= min_samples_leaf", "> min_samples_leaf"),
    ("tree", "leaf takes the first label", "majority(Counter(y), random)", "y[0]"),
    ("tree", "children swapped", "in (True, False)", "in (False, True)"),
    ("tree", "one category against the rest", "range(1, len(values))",
     "range(1, min(2, len(values)))"),
    ("naive_bayes", "no prior", "math.log(len(rows) / len(X)) + ", ""),
    ("naive_bayes", "smoothed prior", "len(rows) / len(X)", "(len(rows) + 1) / (len(X) + 2)"),
    ("naive_bayes", "denominator adds 2", "alpha * len(X[0])", "2"),
    ("naive_bayes", "denominator forgets alpha", "alpha * len(X[0])", "len(X[0])"),
    ("naive_bayes", "counts a word once", "return x * math.log", "return (x > 0) * math.log"),
    ("naive_bayes", "presence only if exactly 1", "sum(v > 0 for", "sum(v == 1 for"),
    ("naive_bayes", "ignores absent words", "p if x > 0 else 1 - p", "p if x > 0 else 1"),
    ("naive_bayes", "counts the class's own categories", "alpha * len(set(column))",
     "alpha * len(set(own))"),
    ("naive_bayes", "smooths an unseen category", "if x not in column:", "if False:"),
    ("naive_bayes", "divides by n - 1", "in values) / len(values)",
     "in values) / max(len(values) - 1, 1)"),
    ("naive_bayes", "variance by sums of squares", "sum((x - centre) ** 2 for x in values)",
     "abs(sum(x * x for x in values) - len(values) * centre**2)"),
    ("naive_bayes", "absolute variance floor", SPREAD, "variance(own) + 1e-9"),
    ("naive_bayes", "no normalising term", "-math.log(2 * math.pi * spread) / 2 -", "-"),
    ("naive_bayes", "underflow", "math.exp(log - max(logs))", "math.exp(log)"),
    ("naive_bayes", "classes in order of arrival", "sorted(set(y))", "dict.fromkeys(y)"),
    ("logistic", "penalises the intercept", "for s in scales] + [0]", "for s in scales] + [1 / C]"),
    ("logistic", "C is the penalty", "1 / (C * s * s)", "C / (s * s)"),
    ("logistic", "penalty doubled", "1 / (C * s * s)", "2 / (C * s * s)"),
    ("logistic", "mean loss", "1 / (C * s * s)", "len(X) / (C * s * s)"),
    ("logistic", "penalises standardised weights", "1 / (C * s * s)", "1 / C"),
    ("logistic", "three steps", "range(100)", "range(3)"),
    ("logistic", "loose tolerance", "< 1e-11", "< 1e-2"),
    ("logistic", "weights left standardised", "w[c, j] / s for", "w[c, j] for"),
    ("logistic", "intercept left centred", "len(scales)] - shift", "len(scales)]"),
    ("logistic", "no intercept", "scales)] + [1] for", "scales)] + [0] for"),
    ("logistic", "scores the wrong class", "[1] if max(y) == 1", "[0] if max(y) == 1"),
    ("logistic", "one against the rest", '"""Damped', """if max(y) > 1:
        fits = [logistic(X, [int(t == c) for t in y], C) for c in range(max(y) + 1)]
        return [w[0] for w, _ in fits], [b[0] for _, b in fits]
    \"\"\"Damped"""),
    ("kmeans", "one round", "range(300)", "range(1)"),
    ("kmeans", "stops when the sizes repeat", "labels == previous",
     "previous and sorted(labels) == sorted(previous)"),
    ("kmeans", "empty cluster divides by zero", "if c not in labels:", "if False:"),
    ("kmeans", "assigns by manhattan", NEAREST, 'NORMS["manhattan"](row, centers[c])'),
    ("kmeans", "expands the square", NEAREST, EXPANDED.format("row", "centers[c]")),
    ("kmeans", "rounds distances", NEAREST, f"round({NEAREST}, 6)"),
    ("kmeans", "median for mean", "[[mean(column) for", "[[sorted(column)[len(column) // 2] for"),
    ("kmeans", "integer division", "[[mean(column) for", "[[sum(column) // len(column) for"),
    ("kmeans", "float32 centres", "[mean(column) for column in zip(*rows)]",
     FLOAT32.format("map(mean, zip(*rows))")),
    ("kmeans", "inertia not squared", "centers[label]) ** 2", "centers[label])"),
    ("kmeans", "inertia is a mean", "labels, inertia\n", "labels, inertia / len(X)\n"),
    ("kmeans", "inertia from the start", "math.dist(row, centers[label])",
     "math.dist(row, init[label])"),
]
# fmt: on


def plant(task, old, new):
    assert SOURCE.count(old) == 1, old
    namespace = {}
    exec(SOURCE.replace(old, new), namespace)
    return namespace[task]
