"""Whole jobs, from starting the process to its end: read a table, train, and save."""

import json
import subprocess
import sys
from pathlib import Path

import inputs

import refml

# A small process starts the job, since a child begins with its parent's peak memory.
LAUNCH = """
import os, sys, time
start = time.perf_counter()
child = os.fork()
if not child:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.execvp(sys.argv[1], sys.argv[1:])
_, status, usage = os.wait4(child, 0)
print([time.perf_counter() - start, usage.ru_maxrss / 1024])
sys.exit(status != 0)
"""
SCRIPT = """
import csv, pickle, sys
from sklearn.{} import {} as Model
rows = list(csv.reader(open(sys.argv[1])))[1:]
model = Model({}).fit([list(map(float, row[:-1])) for row in rows], [row[-1] for row in rows])
pickle.dump(model, open("model.pkl", "wb"))
"""
TREE = ("tree", "DecisionTreeClassifier", "")
JOBS = {
    "knn": ("neighbors", "KNeighborsClassifier", ""),
    "id3": TREE,
    "c45": TREE,
    "cart": TREE,
    "bayes": ("naive_bayes", "GaussianNB", ""),
    "logistic": ("linear_model", "LogisticRegression", ""),
    "kmeans": ("cluster", "KMeans", "3"),
    "bisecting": ("cluster", "BisectingKMeans", "3"),
}
REFML = [sys.executable, "-c", "import sys; from refml.cli.main import main; sys.exit(main())"]


def job(*command, runs=5):
    """(Seconds, megabytes)."""
    launch = [sys.executable, "-S", "-c", LAUNCH, *map(str, command)]
    return min(json.loads(subprocess.check_output(launch)) for _ in range(runs))


def beside(own, who, theirs):
    return {"refml": own[0], who: theirs[0], "note": f", {own[1]:.0f} MB to {theirs[1]:.0f}"}


def rows(with_peers):
    for table in ("iris", "1000x20"):
        X, y = inputs.table(table)
        file = inputs.write_csv(Path("table.csv"), X, y)
        for method, peer in JOBS.items():
            options = ["--set=n_clusters=3", "--target=-1"] if "Means" in peer[1] else []
            own = job(*REFML, "train", method, file, "-o", "model.json", *options, runs=9)
            theirs = (
                job(sys.executable, "-c", SCRIPT.format(*peer), file, runs=3) if with_peers else own
            )
            yield "Whole process", f"train {method}, {table}", beside(own, "scikit-learn", theirs)
    adult = inputs.path("adult")
    own = theirs = job(*REFML, "train", "c45", adult, "-o", "model.json", runs=2)
    if with_peers:
        weka = ["java", "-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48", "-no-cv"]
        theirs = job(*weka, "-t", arff(adult), "-d", "weka.model", runs=2)
    yield "Whole process", "train c45, adult", beside(own, "Weka", theirs)
    yield (
        "Whole process",
        "predict c45, adult",
        {"refml": job(*REFML, "predict", "model.json", adult)[0]},
    )


def arff(file):
    table, lines = refml.read_table(file), ["@relation table"]
    for name, cells in zip(table.columns, zip(*table)):
        values = sorted(set(cells) - {None})
        kind = "{" + ",".join(map(repr, values)) + "}" if isinstance(values[0], str) else "numeric"
        lines.append(f"@attribute {name} {kind}")
    lines += ["@data", *(",".join("?" if c is None else repr(c) for c in row) for row in table)]
    Path("table.arff").write_text("\n".join(lines))
    return "table.arff"
