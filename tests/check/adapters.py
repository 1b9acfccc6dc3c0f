"""refml's and scikit-learn's models, called as `audit` calls an implementation."""

import warnings
from types import SimpleNamespace

import refml
from refml.check.fitted_trees import from_refml, from_sklearn


def implementations(library):
    """{task: function} for `refml` or for `scikit_learn()`."""

    def knn(X, y, queries, n_neighbors, weights, metric):
        model = library.KNeighborsClassifier(n_neighbors, weights=weights, metric=metric)
        return model.fit(X, y).predict(queries)

    def tree(X, y, criterion, max_depth, min_samples_leaf):
        options = {"max_depth": max_depth, "min_samples_leaf": min_samples_leaf}
        if library is refml:
            model = refml.CARTClassifier(criterion=criterion, **options).fit(X, y)
            return from_refml(model.tree_, model.classes_, len(X))
        model = library.DecisionTreeClassifier(criterion=criterion, random_state=0, **options)
        return from_sklearn(model.fit(X, y).tree_, model.classes_.tolist(), len(X))

    def naive_bayes(X, y, queries, kind, alpha):
        options = {} if kind == "gaussian" else {"alpha": alpha}
        return getattr(library, kind.title() + "NB")(**options).fit(X, y).predict_proba(queries)

    def logistic(X, y, C):
        model = quietly(library.LogisticRegression(C=C), X, y)
        return model.coef_, model.intercept_

    def kmeans(X, n_clusters, init):
        model = quietly(library.KMeans(n_clusters, init=init), X)
        return model.cluster_centers_, model.labels_, model.inertia_

    return {f.__name__: f for f in (knn, tree, naive_bayes, logistic, kmeans)}


def quietly(model, *data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return model.fit(*data)


def scikit_learn():
    from sklearn.utils import all_estimators

    return SimpleNamespace(**dict(all_estimators()))
