def gini(labels):
    return 1 - sum((labels.count(c) / len(labels)) ** 2 for c in set(labels))


def grow(X, y):
    options = []
    for column in range(len(X[0])):
        for threshold in sorted({row[column] for row in X})[:-1]:
            left = [i for i, row in enumerate(X) if row[column] <= threshold]
            right = [i for i, row in enumerate(X) if row[column] > threshold]
            cost = sum(gini([y[i] for i in side]) for side in (left, right))
            options.append((cost, column, threshold, left, right))
    if len(set(y)) == 1 or not options:
        return {"label": max(y, key=y.count)}
    cost, column, threshold, *sides = min(options)
    children = [grow([X[i] for i in side], [y[i] for i in side]) for side in sides]
    return {"column": column, "threshold": threshold, "children": children}
