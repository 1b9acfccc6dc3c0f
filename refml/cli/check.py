"""Judge the answers in a JSON file, or a saved model, by the definitions.

Each FILE is a JSON object with arguments of the task's checker in refml.check, such as
{"X": [[0], [2]], "centers": [[1]], "labels": [0, 0]}. X, y and queries may come from tables.
The exit status is 0 if the answers are acceptable, 1 if wrong, and 3 if undecided.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

from ..check import Verdict, check_model
from ..check.claims import one_of
from ..check.tasks import TASKS, Task
from ..errors import InputError
from ..files.disk import load
from ..files.tables import read_table


def configure(parser: argparse.ArgumentParser) -> None:
    tasks = [*TASKS, "model"]
    parser.add_argument("task", choices=tasks, metavar="TASK", help=", ".join(tasks))
    parser.add_argument("files", nargs="+", metavar="FILE", help="JSON answers, or a saved model")
    parser.add_argument("--data", metavar="TABLE", help="the training rows, with their target")
    parser.add_argument("--target", metavar="COLUMN", help="the target (default: the last column)")
    parser.add_argument("--queries", metavar="TABLE", help="the rows that were predicted")
    parser.add_argument("--json", action="store_true", help="print the verdict and its witness")
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    verdict = judge_model(args) if args.task == "model" else judge_answers(TASKS[args.task], args)
    print(json.dumps(vars(verdict)) if args.json else verdict)
    return 0 if verdict else 1 if verdict.status == "wrong" else 3


def judge_answers(task: Task, args: argparse.Namespace) -> Verdict:
    given = {name: value for path in args.files for name, value in read_object(path).items()}
    given.update(read_tables(args, "y" in task.data), **read_settings(args.settings))
    known = [*task.data, *task.answer, *task.options(), *task.defaults, "task", "init"]
    for name in given:
        one_of(f"an argument of {task.name}", name, dict.fromkeys(known))
    for name in task.data + task.answer:
        if name not in given and name != "inertia":
            raise InputError(f"{task.name} needs {name!r}, and no file gives it")
    return task.judge(given, given)


def judge_model(args: argparse.Namespace) -> Verdict:
    if len(args.files) > 1 or args.data is None:
        raise InputError("give one saved model, and its training table with --data")
    model, settings = load(args.files[0]), read_settings(args.settings)
    for name in settings:
        one_of("a setting of model", name, ["precision"])
    return check_model(model, **read_tables(args, model.TASK != "clustering"), **settings)


def read_tables(args: argparse.Namespace, has_target: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if args.data is not None:
        found["X"] = table = read_table(args.data)
        if has_target or args.target is not None:
            found["X"], y = table.split(-1 if args.target is None else args.target)
            found.update({"y": y} if has_target else {})
    if args.queries is not None:
        found["queries"] = read_table(args.queries)
    return found


def read_object(path: str) -> dict[str, Any]:
    try:
        content = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path!r} cannot be read as JSON: {error}") from None
    if not isinstance(content, dict):
        raise InputError(f"{path!r} must hold a JSON object, with a name for each argument")
    return content


def add_settings(parser: argparse.ArgumentParser) -> None:
    words = "fix a setting of the checker, such as precision=float32"
    parser.add_argument(
        "--set", action="append", default=[], dest="settings", metavar="NAME=VALUE", help=words
    )


def read_settings(pairs: list[str]) -> dict[str, Any]:
    """A value is JSON if it can be, and otherwise text."""
    settings = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {pair!r}")
        try:
            settings[name] = json.loads({"inf": "Infinity"}.get(text, text))
        except ValueError:
            settings[name] = text
    return settings
