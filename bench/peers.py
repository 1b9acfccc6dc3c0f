"""The other libraries. Each gives (fit, predict rows, predict one row, the rows in its own form).

Putting rows into a library's own form is done beforehand, and is not timed.
"""

import math


def scikit_learn(kind, X, y, options):
    from sklearn import cluster, linear_model, naive_bayes, neighbors, tree
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

    if kind == "ID3Classifier":
        model = make_pipeline(OneHotEncoder(), tree.DecisionTreeClassifier(criterion="entropy"))
    elif kind == "CategoricalNB":
        model = make_pipeline(OrdinalEncoder(), naive_bayes.CategoricalNB())
    elif kind.startswith("CART"):
        model = getattr(tree, kind.replace("CART", "DecisionTree"))()
    elif options.get("solver") == "stochastic":
        model = linear_model.SGDClassifier("log_loss", max_iter=1, tol=None)
    elif kind == "LogisticRegression":
        solver = "newton-cg" if isinstance(X[0], dict) else "newton-cholesky"
        model = linear_model.LogisticRegression(solver=solver, tol=1e-10, max_iter=1000)
    elif "init" in options:
        model = cluster.KMeans(**options, n_init=1, tol=0, max_iter=1000)
    else:
        home = next(h for h in (neighbors, naive_bayes, cluster) if hasattr(h, kind))
        model = getattr(home, kind)(**options)
    if isinstance(X[0], dict):
        model = make_pipeline(DictVectorizer(), model)
    return lambda: model.fit(X, y), model.predict, lambda row: model.predict([row]), X


def river(kind, X, y, options):
    from river import cluster, linear_model, naive_bayes, neighbors

    rows = [row if isinstance(row, dict) else dict(enumerate(row)) for row in X]
    if kind == "LogisticRegression":
        y = [label == y[0] for label in y]
    state = {}

    def fit():
        if kind.startswith("KNeighbors"):
            model = getattr(neighbors, kind.replace("KNeighbors", "KNN"))
            state["model"] = model = model(engine=neighbors.LazySearch(len(X)))
        elif kind == "KMeans":
            state["model"] = model = cluster.KMeans(options["n_clusters"], seed=0)
            return model.learn_one(rows[0])
        else:
            state["model"] = model = getattr(naive_bayes if "NB" in kind else linear_model, kind)()
        for row, label in zip(rows, y):
            model.learn_one(row, label)

    def one(row):
        return state["model"].predict_one(row)

    return fit, lambda some: list(map(one, some)), one, rows


def nltk(kind, X, y, options):
    import nltk

    rows, state = [dict(enumerate(row)) for row in X], {}
    labelled = list(zip(rows, y))

    def fit():
        if kind == "CategoricalNB":
            state["model"] = nltk.NaiveBayesClassifier.train(labelled, nltk.LaplaceProbDist)
        else:
            limits = {"entropy_cutoff": 0, "support_cutoff": 0}
            state["model"] = nltk.DecisionTreeClassifier.train(labelled, **limits)

    def one(row):
        return state["model"].classify(row)

    return fit, lambda some: state["model"].classify_many(some), one, rows


def miniml(kind, X, y, options):
    from miniml import ml_runtime

    if kind.startswith("CART"):
        model = getattr(ml_runtime, kind.replace("CART", "DecisionTree"))(max_depth=math.inf)
    else:
        task = "regression" if "Regressor" in kind else "classification"
        model = ml_runtime.KNearestNeighbors(5, task)
    rows = [[*row, label] for row, label in zip(X, y)]
    return lambda: model.fit(rows), model.predict, lambda row: model.predict([row]), X


def chefboost(kind, X, y, options):
    import pandas
    from chefboost import Chefboost

    frame = pandas.DataFrame(X).add_prefix("c").assign(Decision=list(map(str, y)))
    frame = frame.astype(
        {c: object for c in frame if not pandas.api.types.is_numeric_dtype(frame[c])}
    )
    config, state = {"algorithm": kind[:-10].replace("45", "4.5"), "max_depth": 99}, {}

    def fit():
        state["model"] = Chefboost.fit(frame.copy(), dict(config), silent=True)

    def one(row):
        return Chefboost.predict(state["model"], row)

    return fit, lambda some: list(map(one, some)), one, X
