"""The implementation under audit: which arguments it takes, and how to call it safely."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack
from copy import deepcopy
from inspect import Parameter, signature
from typing import Any

from ..errors import InputError
from .cases import Case
from .tasks import Task
from .verdict import Verdict, wrong


class Subject:
    """A callable, given the task's data by position and the settings that it asks for."""

    def __init__(self, task: Task, function: Callable[..., Any], fixed: Case) -> None:
        self.task, self.function = task, function
        parameters = parameters_of(task, function)
        named = match(task, parameters[len(task.data) :], fixed)
        self.positional = task.data + [n for p, n in named.items() if p.kind is p.POSITIONAL_ONLY]
        self.keywords = {p.name: n for p, n in named.items() if p.kind is not p.POSITIONAL_ONLY}
        spare = [name for name in task.defaults if name not in named.values()]
        if any(p.kind is p.VAR_POSITIONAL for p in parameters):
            self.positional += spare
        elif any(p.kind is p.VAR_KEYWORD for p in parameters):
            self.keywords.update({n: n for n in [*spare, *fixed] if n not in named.values()})
        passed = {*self.positional, *self.keywords.values()}
        # A catch-all parameter is no sign that other kinds or criteria are implemented.
        passed -= {name for name in spare if isinstance(task.defaults[name], str)}
        self.varied = [name for name in task.choices if name in passed and name not in fixed]

    def arguments(self, case: Case) -> tuple[list[Any], Case]:
        keywords = {parameter: case[name] for parameter, name in self.keywords.items()}
        return [case[name] for name in self.positional], keywords

    def answer(self, case: Case) -> Any:
        arguments, keywords = deepcopy(self.arguments(case))
        answer = self.function(*arguments, **keywords)
        return list(answer) if isinstance(answer, Iterator) else answer

    def judge(self, case: Case, timeout: float) -> Verdict:
        """Run the case. A crash, a time-out and a malformed answer are all wrong."""
        try:
            answer = within(timeout, lambda: self.answer(case))
        except Overdue:
            return wrong("time-out", f"there was no answer in {timeout:g} s")
        except (Exception, SystemExit) as error:
            return wrong("crash", f"it raised {error!r}", error=type(error).__name__)
        try:
            return self.task.judge(case, answer)
        except InputError as error:
            return wrong("malformed", str(error))


def match(task: Task, parameters: list[Parameter], fixed: Case) -> dict[Parameter, str]:
    """The setting for each parameter: by name or, if it needs a value, by its place at the end."""
    known = [*task.choices, *fixed, *(["init"] if task.name == "kmeans" else [])]
    names = {name: name for name in known}
    if task.name in ("knn", "kmeans"):
        [names["k"]] = task.defaults
    named = {p: names[p.name] for p in parameters if p.name in names}
    unknown = [p for p in parameters if p not in named and is_required(p)]
    spare = [name for name in task.defaults if name not in named.values()]
    if len(unknown) > len(spare):
        raise InputError(f"the audit has no value for {unknown[-1].name!r}: {usage(task)}")
    return {**named, **dict(zip(unknown, spare[len(spare) - len(unknown) :]))}


def parameters_of(task: Task, function: Callable[..., Any]) -> list[Parameter]:
    """Their defaults are replaced by None, as a Parameter with a list in it cannot be a key."""
    try:
        found = signature(function)
        found.bind_partial(*task.data)
    except ValueError:  # compiled functions may have no signature
        return [Parameter("arguments", Parameter.VAR_POSITIONAL)]
    except TypeError:
        raise InputError(f"the audit cannot call {function!r}: {usage(task)}") from None
    parameters = found.parameters.values()
    return [p if p.default is p.empty else p.replace(default=None) for p in parameters]


def is_required(parameter: Parameter) -> bool:
    variadic = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return parameter.default is Parameter.empty and not variadic


def usage(task: Task) -> str:
    arguments = ", ".join([*task.data, *task.defaults])
    return f"it calls implementation({arguments}), which returns {', '.join(task.answer)}"


class Overdue(BaseException):
    """Not an Exception, so that the implementation is unlikely to catch it."""


def within(seconds: float, call: Callable[[], Any]) -> Any:
    """Return call(), or raise Overdue."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        return within_thread(seconds, call)

    def interrupt(*_: Any) -> None:
        raise Overdue

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    with ExitStack() as undo:  # each step runs, last first, even if the alarm interrupts another
        undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)
        undo.callback(signal.signal, signal.SIGALRM, handler or signal.SIG_DFL)
        undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        return call()


def within_thread(seconds: float, call: Callable[[], Any]) -> Any:
    """Where there is no alarm signal. An overdue call cannot be stopped, and is left running."""
    future: Future[Any] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    if not wait([future], seconds).done:
        raise Overdue
    return future.result()
