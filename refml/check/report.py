"""What an audit found, and how it is printed."""

from __future__ import annotations

from dataclasses import dataclass, field

from .cases import Case, flavour
from .program import Program
from .subject import Subject
from .verdict import Verdict


@dataclass
class Finding:
    """A minimal failing input.

    `case` holds the data and settings by name, and `verdict` says what is wrong with the answer.
    `test` is a test to paste: Python for a function, the request line for a program.
    """

    case: Case
    verdict: Verdict
    test: str

    def __str__(self) -> str:
        hint = flavour(self.case)
        return f"{self.verdict}{hint and f' (the input has {hint})'}\n\n{self.test}"


@dataclass(repr=False)
class Report:
    """The result of an audit. It is true if nothing was found and some case was decided.

    `findings` has a Finding for each rule broken. `counts` has the number of cases for each
    status of Verdict. `untried` says which inputs were left out, if any.
    """

    task: str
    findings: list[Finding] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    untried: str = ""

    def __bool__(self) -> bool:
        return not self.findings and set(self.counts) != {"undecided"}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in sorted(self.counts.items()))
        summary = f"{self.task}: {sum(self.counts.values())} cases: {counts}"
        return "\n\n".join(filter(None, [summary, self.untried, *map(str, self.findings)]))


def as_test(subject: Subject, case: Case, rule: str) -> str:
    task, (arguments, keywords) = subject.task, subject.arguments(case)
    if isinstance(subject.function, Program):
        return subject.function.request(*arguments, **keywords)
    name = getattr(subject.function, "__name__", "")
    passed = task.data + [source(value) for value in arguments[len(task.data) :]]
    passed += [f"{key}={source(value)}" for key, value in keywords.items()]
    answer = "answer" if len(task.answer) == 1 else "*answer"
    options = [f"{key}={source(case[key])}" for key in task.options() if key in case]
    lines = [
        f"def test_{task.name}_{rule.replace('-', '_')}():",
        f"from refml.check import {task.checker.__name__}",
        *(f"{key} = {case[key]!r}" for key in task.data),
        f"answer = {name if name.isidentifier() else 'implementation'}({', '.join(passed)})",
        *([f"assert len(answer[0]) == {case['n_clusters']}"] if rule == "count" else []),
        f"assert {task.checker.__name__}({', '.join([*task.data, answer, *options])})",
    ]
    return "\n    ".join(lines)


def source(value: object) -> str:
    return "float('inf')" if value == float("inf") else repr(value)
