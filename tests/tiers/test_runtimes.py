"""Other Pythons, and installing. `.ci/run` puts the runtimes in the folder $REFML_TOOLS."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support import CASES, DATA, ROOT, run

import refml

TOOLS = Path(os.environ.get("REFML_TOOLS", ROOT / ".tools"))
MICROPYTHON = TOOLS / "micropython/bin/micropython"
VECTORS = [ROOT / "tests/vectors/runner.py", ROOT / "tests/vectors/vectors.json"]
PATHS = {"PYTHONPATH": str(ROOT), "MICROPYPATH": str(ROOT)}
FULL_PYTHONS = [TOOLS / "oldest/bin/python", TOOLS / "newest/bin/python", "pypy3"]


def test_every_runtime_gives_the_same_answers_and_loads_the_others_models(tmp_path):
    pyodide = ["node", ROOT / "tests/tiers/pyodide.mjs", TOOLS, ROOT, tmp_path]
    runtimes = [
        [sys.executable, "-S"],
        *([python] for python in FULL_PYTHONS),
        [MICROPYTHON],
        pyodide,
    ]
    folders = [tmp_path / str(number) for number in range(len(runtimes))]
    agree = f"{len(CASES)} vectors agree\n"
    for runtime, folder in zip(runtimes, folders):
        folder.mkdir()
        assert run(*runtime, *VECTORS, "save", folder, env=PATHS) == agree
    for runtime in runtimes:
        assert run(*runtime, *VECTORS, "load", *folders, env=PATHS) == agree


@pytest.mark.parametrize("python", FULL_PYTHONS, ids=["oldest", "newest", "pypy"])
def test_the_commands_run_on_other_pythons(python, tmp_path):
    def command(*arguments):
        return run(python, "-m", "refml", *arguments, cwd=tmp_path, env=PATHS)

    assert "Node 0" in command("train", "id3", DATA / "iris.csv", "--trace", "-o", "m.pkl")
    assert "setosa" in command("predict", "m.pkl", DATA / "iris.csv")
    assert "<svg" in command("show", "m.pkl", "--format", "svg")
    assert "baseline" in command("evaluate", "bayes", DATA / "messages.csv")
    assert "SSE" in command("evaluate", "kmeans", DATA / "blobs.csv")
    assert (
        run(python, "-c", command("export", "m.pkl") + "print(predict([5, 3, 1, 0]))") == "setosa\n"
    )
    audit = "import refml.check as c; print(c.check_knn([[0], [1]], [0, 1], [[1]], [1], 1).status)"
    assert run(python, "-c", audit, env=PATHS) == "correct\n"


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """A folder with refml precompiled, under another name in another package, and iris."""
    folder = tmp_path_factory.mktemp("board")
    for source in (ROOT / "refml").rglob("*.py"):
        relative = source.relative_to(ROOT / "refml")
        if (
            relative.parts[0] in ("algorithms", "models")
            or relative.stem in ("__init__", "errors", "hints")
            and len(relative.parts) == 1
        ):
            target = folder / "app/ml" / relative.with_suffix(".mpy")
            target.parent.mkdir(parents=True, exist_ok=True)
            run(MICROPYTHON.with_name("mpy-cross"), "-o", target, "-s", relative, source)
    X, y = refml.load_dataset("iris").split()
    (folder / "iris.py").write_text(f"X = {X.rows}\ny = {y}\n")
    run(MICROPYTHON.with_name("mpy-cross"), folder / "iris.py")
    (folder / "iris.py").unlink()
    return folder


def on_micropython(code, heap, folder):
    return run(
        MICROPYTHON,
        "-X",
        f"heapsize={heap}",
        "-c",
        code,
        cwd=folder,
        env={"MICROPYPATH": str(folder)},
    )


@pytest.mark.parametrize(
    "model",
    [
        "ml.KNeighborsClassifier()",
        "ml.make_pipeline(ml.Discretizer(), ml.ID3Classifier())",
        "ml.C45Classifier()",
        "ml.CARTClassifier()",
        "ml.GaussianNB()",
        "ml.LogisticRegression()",
        "ml.KMeans(3)",
    ],
)
def test_each_family_trains_on_iris_in_256_kb(board, model):
    code = f"import app.ml as ml, iris; print({model}.fit(iris.X, iris.y).predict(iris.X))"
    X, y = refml.load_dataset("iris").split()
    assert (
        on_micropython(code, "256K", board)
        == f"{eval(model, {'ml': refml}).fit(X, y).predict(X)}\n"
    )


def test_an_exported_iris_tree_predicts_in_32_kb(tmp_path):
    model = refml.CARTClassifier().fit(*refml.load_dataset("iris").split())
    (tmp_path / "tree.py").write_text(refml.export_python(model))
    run(MICROPYTHON.with_name("mpy-cross"), tmp_path / "tree.py")
    (tmp_path / "tree.py").unlink()
    code = "import tree; print(tree.predict([6, 3, 5.5, 2]))"
    assert on_micropython(code, "32K", tmp_path) == "virginica\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_export_runs_on_micropython(case, tmp_path):
    model = refml.load(ROOT / f"tests/saved/1/{case['name']}.json")
    (tmp_path / "exported.py").write_text(refml.export_python(model), "utf-8")
    shutil.copy(VECTORS[0], tmp_path)
    expected = case["expected"].get("predictions") or case["expected"]["rows"]
    found = f"list(map(exported.predict, {case['queries']}))"
    code = f"import exported, runner; print(runner.same({found}, {expected}))"
    assert on_micropython(code, "2M", tmp_path) == "True\n"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_works_when_installed_elsewhere(way, tmp_path):
    clone, environment = tmp_path / "clone", tmp_path / "environment"
    run("git", "clone", "-q", ROOT, clone)
    source = f"git+{clone.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, clone)
        [source] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", environment)
    run(environment / "bin/pip", "install", "-q", source)
    shutil.rmtree(clone)
    said = run(environment / "bin/refml", "train", "id3", DATA / "lenses.csv", cwd=tmp_path)
    code = "import refml, refml.check; print(len(refml.load_dataset('wine')))"
    assert (
        "9 leaves" in said and run(environment / "bin/python", "-c", code, cwd=tmp_path) == "178\n"
    )
    assert list(environment.glob("lib/*/site-packages/refml/py.typed"))


def test_graphviz_draws_the_dot_with_its_labels_as_text():
    labels = ['<b>&lt;"', "back\\N\\", "西瓜\n"]
    model = refml.ID3Classifier().fit([[label] for label in labels], labels)
    drawn = run("dot", "-Tsvg", input=refml.render(model, "dot"))
    for text in ["= &lt;b&gt;&amp;lt;&quot;", "= back\\N\\", "= 西瓜\\n"]:
        assert f">{text}</text>" in drawn
