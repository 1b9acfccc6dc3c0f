"""The audit at full size: planted bugs, false alarms, and a program in another language."""

from pathlib import Path
from statistics import median

import pytest
from check import adapters, planted, samples

import refml
from refml.check import audit, check_model
from refml.check.cases import flavour
from refml.check.fitted_trees import from_refml
from refml.check.tasks import TASKS

ROOT = Path(__file__).parents[2]


def test_every_planted_bug_is_caught_with_a_small_input():
    reports = {
        f"{task}: {name}": audit(task, planted.plant(task, old, new))
        for task, name, old, new in planted.BUGS
    }
    assert len(reports) >= 40
    assert [name for name, report in reports.items() if not report.findings] == []
    assert median(len(report.findings[0].case["X"]) for report in reports.values()) <= 8


@pytest.mark.parametrize("task", TASKS)
def test_no_false_alarm_in_ten_thousand_cases(task):
    for implementation in (getattr(samples, task), adapters.implementations(refml)[task]):
        report = audit(task, implementation, cases=10_000 // len(TASKS), seed=1)
        assert report and "undecided" not in report.counts


def test_no_false_alarm_on_the_variants():
    def grown(model, X, y):
        return from_refml(model.fit(X, y).tree_, getattr(model, "classes_", None), len(X))

    def id3(X, y, max_depth):
        return grown(refml.ID3Classifier(max_depth=max_depth), X, y)

    def regression_tree(X, y, max_depth):
        return grown(refml.CARTRegressor(max_depth=max_depth), X, y)

    def regression(X, y, queries, k, weights):
        return refml.KNeighborsRegressor(k, weights=weights).fit(X, y).predict(queries)

    def mixed(X, y, queries, alpha):
        return refml.MixedNB(alpha).fit(X, y).predict_proba(queries)

    def refined(X, k):
        model = refml.KMeans(k).fit(X)
        return model.cluster_centers_, model.labels_, model.inertia_

    assert audit("tree", id3, criterion="entropy", columns="categorical", multiway=True)
    assert audit("tree", regression_tree, criterion="squared_error")
    assert audit("knn", regression, regression=True)
    assert audit("naive_bayes", mixed, kind="mixed")
    assert audit("kmeans", refined)


@pytest.mark.parametrize("name", ["car", "credit-g", "glass", "ionosphere", "mushroom", "vote"])
def test_no_false_alarm_on_real_tables(name):
    X, y = refml.read_table(ROOT.parent / "shared/data/uci" / f"{name}.csv").split()
    assert check_model(refml.MixedNB().fit(X, y), X, y, queries=X[:200])
    tree = refml.make_pipeline(refml.SimpleImputer(), refml.CARTClassifier())
    assert check_model(tree.fit(X, y), X, y)


def test_a_javascript_program():
    command = ["node", str(ROOT / "docs/examples/knn.js")]
    assert audit("knn", command)
    findings = audit("knn", [*command, "--fast"]).findings
    assert ("large values", 2) in [(flavour(f.case), len(f.case["X"])) for f in findings]
