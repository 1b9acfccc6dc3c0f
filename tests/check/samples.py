"""Correct implementations of the five tasks, which break ties at random.

They share no code with refml. `planted.py` puts bugs into them.
"""

import math
from collections import Counter
from itertools import combinations
from random import Random

NORMS = {"euclidean": math.dist, "manhattan": lambda a, b: sum(abs(p - q) for p, q in zip(a, b))}


def dice(X):
    return Random(repr(X))


def majority(votes, random):
    return random.choice([label for label in votes if votes[label] == max(votes.values())])


def knn(X, y, queries, n_neighbors, weights="uniform", metric="euclidean"):
    random, predictions = dice(X), []
    for query in queries:
        distances = [NORMS[metric](query, row) for row in X]
        order = sorted(range(len(X)), key=lambda i: (distances[i], random.random()))
        nearest, votes = order[:n_neighbors], Counter()
        for i in nearest:
            if weights == "uniform":
                votes[y[i]] += 1
            elif distances[nearest[0]] == 0:
                votes[y[i]] += distances[i] == 0
            else:
                votes[y[i]] += 1 / distances[i]
        predictions.append(majority(votes, random))
    return predictions


def impurity(labels, criterion):
    shares = [count / len(labels) for count in Counter(labels).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * math.log2(p) for p in shares)


def questions(X, random):
    for j in range(len(X[0])):
        values = sorted({row[j] for row in X})
        if isinstance(values[0], str):
            for size in range(1, len(values)):
                for group in combinations(values, size):
                    groups = [list(group), [v for v in values if v not in group]]
                    yield {"column": j, "groups": groups}, [row[j] in group for row in X]
            continue
        for low, high in zip(values, values[1:]):
            cut = low + random.choice([0, 0.5, 0.9]) * (high - low)
            cut = cut if cut < high else low
            yield {"column": j, "threshold": cut}, [row[j] <= low for row in X]


def tree(X, y, criterion="gini", max_depth=None, min_samples_leaf=1, depth=0):
    random, options = dice(X), []
    for question, left in questions(X, random):
        sides = [[i for i in range(len(X)) if left[i] == side] for side in (True, False)]
        if min(map(len, sides)) >= min_samples_leaf:
            cost = sum(len(s) * impurity([y[i] for i in s], criterion) for s in sides)
            options.append((cost, random.random(), question, sides))
    if len(set(y)) == 1 or not options or depth == max_depth:
        return {"label": majority(Counter(y), random)}
    cost, _, question, sides = min(options)
    limits = criterion, max_depth, min_samples_leaf, depth + 1
    children = [tree([X[i] for i in s], [y[i] for i in s], *limits) for s in sides]
    return {**question, "children": children}


def mean(values):
    return sum(values) / len(values)


def variance(values):
    centre = mean(values)
    return sum((x - centre) ** 2 for x in values) / len(values)


def log_likelihood(x, j, rows, X, kind, alpha):
    own, column = [row[j] for row in rows], [row[j] for row in X]
    if kind == "multinomial":
        return x * math.log((sum(own) + alpha) / (sum(map(sum, rows)) + alpha * len(X[0])))
    if kind == "bernoulli":
        p = (sum(v > 0 for v in own) + alpha) / (len(own) + 2 * alpha)
        return math.log(p if x > 0 else 1 - p)
    if kind == "categorical":
        if x not in column:
            return 0
        return math.log((own.count(x) + alpha) / (len(own) + alpha * len(set(column))))
    if len(set(column)) == 1:
        return 0
    spread = variance(own) + 1e-9 * variance(column)
    return -math.log(2 * math.pi * spread) / 2 - (x - mean(own)) ** 2 / (2 * spread)


def naive_bayes(X, y, queries, kind, alpha):
    answers = []
    for query in queries:
        logs = []
        for c in sorted(set(y)):
            rows = [row for row, label in zip(X, y) if label == c]
            terms = [log_likelihood(x, j, rows, X, kind, alpha) for j, x in enumerate(query)]
            logs.append(math.log(len(rows) / len(X)) + sum(terms))
        powers = [math.exp(log - max(logs)) for log in logs]
        answers.append([power / sum(powers) for power in powers])
    return answers


def solve(matrix, right):
    rows = [[*row, b] for row, b in zip(matrix, right)]
    for i, pivot in enumerate(rows):
        for other in rows[:i] + rows[i + 1 :]:
            factor = other[i] / pivot[i]
            other[:] = [a - factor * b for a, b in zip(other, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def logistic(X, y, C):
    """Damped Newton's method on standardised columns."""
    centres = [mean(column) for column in zip(*X)]
    scales = [max(variance(column) ** 0.5, 1) for column in zip(*X)]
    Z = [[(x - c) / s for x, c, s in zip(row, centres, scales)] + [1] for row in X]
    ridge = [1 / (C * s * s) for s in scales] + [0]
    scored = [1] if max(y) == 1 else range(max(y) + 1)
    cells = [(c, j) for c in scored for j in range(len(ridge))]

    def evaluate(w):
        loss, chances = sum(ridge[j] * w[c, j] ** 2 for c, j in cells) / 2, []
        for row, label in zip(Z, y):
            z = [sum(w.get((c, j), 0) * x for j, x in enumerate(row)) for c in range(max(y) + 1)]
            powers = [math.exp(score - max(z)) for score in z]
            loss += math.log(sum(powers)) + max(z) - z[label]
            chances.append([power / sum(powers) for power in powers])
        return loss, chances

    w = dict.fromkeys(cells, 0.0)
    for _ in range(100):
        loss, P = evaluate(w)
        gradient = [
            sum((p[c] - (t == c)) * z[j] for p, t, z in zip(P, y, Z)) + ridge[j] * w[c, j]
            for c, j in cells
        ]
        hessian = [
            [
                sum(p[a] * ((a == b) - p[b]) * z[i] * z[j] for p, z in zip(P, Z))
                + (ridge[j] + 1e-12) * ((a, i) == (b, j))
                for b, j in cells
            ]
            for a, i in cells
        ]
        step, size = solve(hessian, gradient), 1.0
        if abs(sum(s * g for s, g in zip(step, gradient))) < 1e-11:
            break
        while evaluate(moved := {c: w[c] - size * s for c, s in zip(cells, step)})[0] > loss:
            size /= 2
        w = moved
    coef = [[w[c, j] / s for j, s in enumerate(scales)] for c in scored]
    shifts = [sum(a * x for a, x in zip(row, centres)) for row in coef]
    return coef, [w[c, len(scales)] - shift for c, shift in zip(scored, shifts)]


def assign(X, centers, preference):
    labels = [min(preference, key=lambda c: math.dist(row, centers[c])) for row in X]
    for c in preference:
        if c not in labels:
            spare = [i for i in range(len(X)) if labels.count(labels[i]) > 1]
            labels[max(spare, key=lambda i: math.dist(X[i], centers[labels[i]]))] = c
    return labels


def kmeans(X, n_clusters, init):
    preference = dice(X).sample(range(n_clusters), n_clusters)
    centers, labels = init, None
    for _ in range(300):
        previous, labels = labels, assign(X, centers, preference)
        if labels == previous:
            break
        clusters = [[r for r, label in zip(X, labels) if label == c] for c in range(n_clusters)]
        centers = [[mean(column) for column in zip(*rows)] for rows in clusters]
    inertia = sum(math.dist(row, centers[label]) ** 2 for row, label in zip(X, labels))
    return centers, labels, inertia
