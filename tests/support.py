"""Paths and Hypothesis strategies that the tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data"
SHARED = ROOT.parent / "shared"
CASES = json.loads((ROOT / "tests/vectors/vectors.json").read_text("utf-8"))["cases"]

GRID = st.integers(-2, 2)  # where ties and duplicates are common
WIDE = st.floats(-1e12, 1e12).filter(lambda x: x == 0 or abs(x) > 1e-12)
LETTERS = st.sampled_from("pqr")
LABELS = st.sampled_from("abc")


@st.composite
def tables(draw, cells=GRID, labels=LABELS, min_rows=1, max_rows=14):
    """(X, y). `cells` is a strategy, or a list of them from which each column takes one."""
    kinds = st.sampled_from(cells if isinstance(cells, list) else [cells])
    row = st.tuples(*draw(st.lists(kinds, min_size=1, max_size=3))).map(list)
    X = draw(st.lists(row, min_size=min_rows, max_size=max_rows))
    return X, draw(st.lists(labels, min_size=len(X), max_size=len(X)))


def column(*values):
    return [[value] for value in values]


def shuffled(random, X, y):
    order = random.sample(range(len(X)), len(X))
    return [X[i] for i in order], [y[i] for i in order]


def run(*command, env=(), **options):
    """Runs a program, which must succeed, and returns its standard output."""
    done = subprocess.run(
        [str(part) for part in command],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **dict(env)},
        **options,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def python(code, *flags, **options):
    return run(sys.executable, *flags, "-c", code, **{"cwd": ROOT, **options})
