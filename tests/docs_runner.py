"""Runs the examples in a Markdown page: pycon blocks as doctests, and console blocks in bash."""

import doctest
import os
import re
import shutil
import subprocess
import sys

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_TOOLS = [ROOT / "docs/oracle.md", ROOT / "docs/scikit-learn.md"]


def check_page(page, folder, monkeypatch):
    for name in ("data", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    monkeypatch.chdir(folder)
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    assert {kind for kind, _ in blocks} <= {"pycon", "console", "text", "json", "sh"}
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for kind, text in blocks:
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        for example in re.split(r"^\$ ", text, flags=re.M)[1:] if kind == "console" else ():
            command, expected = example.split("\n", 1)
            printed = shell(command)
            assert runner._checker.check_output(expected, printed, doctest.ELLIPSIS), printed


def shell(command):
    commands = f'python3() {{ "{sys.executable}" "$@"; }}; refml() {{ python3 -m refml "$@"; }}; '
    return subprocess.run(
        ["bash", "-c", commands + command],
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout
