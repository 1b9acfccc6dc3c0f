"""Run an implementation on awkward inputs, and shrink those that it gets wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from random import Random
from typing import Any

from ..errors import InputError
from . import claims
from .cases import Case, flavour, is_fair
from .exact import as_float32
from .program import Program
from .report import Finding, Report, as_test
from .shrinking import BUDGET, TABLES, shrink, size
from .subject import Subject
from .tasks import TASKS, Task
from .verdict import Verdict

# Not every implementation takes categories or a third class. One easy case finds out.
PROBES: dict[str, tuple[str, Case]] = {
    "tree": ("categories", {"X": [["a"], ["b"]] * 9, "y": [0, 1] * 9}),
    "logistic": ("three classes", {"X": [[0.0], [1.0], [2.0]], "y": [0, 1, 2]}),
}
GRAVE = 0.01
REFUSALS = ("crash", "time-out", "malformed", "stop", "branch")


def audit(
    task: str,
    implementation: Callable[..., Any] | list[str],
    *,
    cases: int = 500,
    seed: int = 0,
    timeout: float = 10.0,
    **settings: Any,
) -> Report:
    """Try an implementation on seeded awkward inputs, and return a Report of minimal failures.

    The report is true if nothing was found. Printed, it gives each failure as a test to paste.

        task           the implementation is called as       and returns
        "knn"          f(X, y, queries, n_neighbors)         predictions
        "tree"         f(X, y, criterion)                    a tree, as check_tree reads it
        "naive_bayes"  f(X, y, queries, kind, alpha)         probabilities
        "logistic"     f(X, y, C)                            coef, intercept
        "kmeans"       f(X, n_clusters)                      centers, labels[, inertia]

    X is a list of lists, and labels are 0, 1, 2 and so on. The audit varies the settings that
    f takes, including weights, metric, max_depth, min_samples_leaf, min_samples_split and init
    (starting centres). A setting that f lacks has the checker's default. Give any of the
    checker's settings here to fix it: kind="gaussian", criterion="entropy", precision="float32".

    Trees are given categories, and logistic regression three classes, unless f refuses an easy
    case of that kind. To decide for yourself, give columns="numeric", "mixed" or "categorical",
    or n_classes=2 or 3.

    A crash, a malformed answer, and no answer in `timeout` seconds are failures too.
    In place of f, a command such as ["./knn"] is run as `refml audit` does, over JSON lines.

    >>> def first_label(X, y, queries, n_neighbors):
    ...     return [y[0] for query in queries]
    >>> report = audit("knn", first_label, cases=20)
    >>> bool(report), report.findings[0].verdict.witness["rule"]
    (False, 'vote')
    """
    chosen = TASKS[claims.one_of("task", task, TASKS)]
    if isinstance(implementation, list):
        with closing(Program(chosen, implementation)) as program:
            return audit(task, program, cases=cases, seed=seed, timeout=timeout, **settings)
    if not claims.read_amount(timeout, "timeout"):
        raise InputError("timeout must be above 0 seconds")
    fixed = {name: value for name, value in settings.items() if name not in chosen.shape}
    require_settings(chosen, settings)
    subject, report = Subject(chosen, implementation, fixed), Report(task)
    shape, report.untried = choose_shape(subject, settings, fixed, timeout)
    drawn = draw(subject, fixed, shape, Random(claims.read_whole(seed, "seed", 0)))
    failures = run(subject, islice(drawn, claims.read_whole(cases, "cases", 1)), timeout, report)
    report.findings = minimal_findings(subject, failures, timeout)
    return report


def require_settings(task: Task, settings: Case) -> None:
    """Refuse a bad setting now, so that it is not blamed on the implementation."""
    known = dict.fromkeys([*task.options(), *task.defaults, *task.shape])
    for name, value in settings.items():
        claims.one_of(f"a setting of {task.name}", name, known)
        if name in task.shape and value not in task.shape[name]:
            raise InputError(f"{name} must be one of {task.shape[name]}, not {value!r}")
    claims.read_whole(settings.get("n_clusters", 1), "n_clusters", 1, 20)
    n = 2 * claims.read_whole(settings.get("n_neighbors", 5), "n_neighbors", 1, 1000)
    sample: Case = {"X": [[0.0]] * n, "y": [0, 1] * (n // 2), "queries": [[0.0]]}
    sample.update(predictions=[0], tree={"label": 0}, probabilities=[[0.5, 0.5]])
    sample.update(coef=[[0.0]], intercept=[0.0], centers=[[0.0]], labels=[0] * n)
    task.judge({**sample, **settings}, sample)


def choose_shape(subject: Subject, settings: Case, fixed: Case, timeout: float) -> tuple[Case, str]:
    """The settings for drawing cases, and a sentence on what they leave out."""
    task = subject.task
    for name, (narrow, wide, *_) in task.shape.items():
        if name in settings:
            return {name: settings[name]}, ""
        feature, probe = PROBES[task.name]
        simplest = {setting: task.choices[setting][0] for setting in subject.varied}
        verdict = subject.judge({**probe, **task.defaults, **simplest, **fixed}, timeout)
        if verdict.witness.get("rule") in REFUSALS:
            return {name: narrow}, f"Not tried: {feature}. On an easy case, {verdict.reason}"
        return {name: wide}, ""
    return {}, ""


def draw(subject: Subject, fixed: Case, shape: Case, random: Random) -> Iterator[Case]:
    task = subject.task
    while True:
        varied = {name: random.choice(task.choices[name]) for name in subject.varied}
        settings = {**task.defaults, **varied, **fixed}
        case = {**task.draw(random, {**settings, **shape}), **settings}
        if "init" not in subject.keywords.values():
            case.pop("init", None)
        if fixed.get("precision") == "float32":
            case.update({name: as_float32(case[name]) for name in TABLES if name in case})
        if is_fair(task.name, case):
            yield case


Failures = dict[tuple[str, str], tuple[Case, Verdict]]  # by kind of fault and flavour of input


def run(subject: Subject, cases: Iterator[Case], timeout: float, report: Report) -> Failures:
    """Count the verdicts, and keep the clearest failure of each kind. Stop at a time-out."""
    failures: Failures = {}
    for case in cases:
        verdict = subject.judge(case, timeout)
        report.counts[verdict.status] = report.counts.get(verdict.status, 0) + 1
        key = fault(verdict), flavour(case)
        if fault(verdict):
            failures[key] = min(failures.get(key, (case, verdict)), (case, verdict), key=rank)
        if fault(verdict) == "time-out":
            break
    return failures


def rank(failure: tuple[Case, Verdict]) -> tuple[float, ...]:
    return -gravity(failure[1]), *size(failure[0])


def gravity(verdict: Verdict) -> float:
    """How far off a numeric answer is, up to GRAVE. Shrinking must not leave a mere trace."""
    return float(min(verdict.witness.get("excess", GRAVE), GRAVE))


def fault(verdict: Verdict) -> str:
    """The rule that was broken, with the type of error if it was a crash, or ""."""
    return str(verdict.witness.get("rule", "") + verdict.witness.get("error", ""))


def minimal_findings(subject: Subject, failures: Failures, timeout: float) -> list[Finding]:
    """Odd numbers are reported only for faults that plain numbers do not show as clearly."""
    found: dict[tuple[str, str], Finding] = {}
    for kind, hint in sorted(failures, key=lambda key: key[::-1]):
        plain = found.get((kind, ""))
        if plain is None or gravity(plain.verdict) < gravity(failures[kind, hint][1]) / 10:
            case, verdict = minimise(subject, *failures[kind, hint], timeout)
            finding = Finding(case, verdict, as_test(subject, case, verdict.witness["rule"]))
            if (kind, flavour(case)) not in found or plain is not None:
                found[kind, flavour(case)] = finding
    return sorted(found.values(), key=lambda finding: rank((finding.case, finding.verdict)))


def minimise(subject: Subject, case: Case, first: Verdict, timeout: float) -> tuple[Case, Verdict]:
    """Shrink, then confirm. A hang is shrunk with few attempts and a short time limit."""
    hangs = fault(first) == "time-out"
    patience, budget = (timeout / 50, BUDGET // 30) if hangs else (timeout, BUDGET)

    def fails(variant: Case) -> bool:
        if not is_fair(subject.task.name, variant):
            return False
        verdict = subject.judge(variant, patience)
        return fault(verdict) == fault(first) and gravity(verdict) >= gravity(first) / 2

    choices = {name: subject.task.choices[name] for name in subject.varied}
    smallest = shrink(case, choices, fails, budget)
    verdict = subject.judge(smallest, timeout)
    return (smallest, verdict) if fault(verdict) == fault(first) else (case, first)
