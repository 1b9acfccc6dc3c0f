"""A program in any language as a function: a line of JSON in, a line of JSON out."""

from __future__ import annotations

import json
import os
import reprlib
import signal
from contextlib import suppress
from inspect import Parameter, Signature
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from typing import Any

from .tasks import Task


class ProgramError(Exception):
    """The program ended, or wrote something that is not an answer."""


class Program:
    """One process answers request after request. It is started afresh after a failure."""

    def __init__(self, task: Task, command: list[str]) -> None:
        self.task, self.command, self.busy = task, command, False
        names = task.data + (["init"] if task.name == "kmeans" else [])
        takes = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        self.__signature__ = Signature([*takes, Parameter("settings", Parameter.VAR_KEYWORD)])
        self.start()

    def __call__(self, *data: Any, **settings: Any) -> Any:
        if self.busy:  # the last request crashed it, or it never answered
            self.close()
            self.start()
        self.busy = True
        answer = self.parse(self.exchange(self.request(*data, **settings)))
        self.busy = False
        return answer

    def request(self, *data: Any, **settings: Any) -> str:
        return json.dumps({"task": self.task.name, **dict(zip(self.task.data, data)), **settings})

    def exchange(self, request: str) -> bytes:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            self.process.stdin.write(request.encode() + b"\n")
            self.process.stdin.flush()
        return self.process.stdout.readline(10**7)

    def parse(self, line: bytes) -> Any:
        if not line:
            status = self.process.wait()
            self.errors.seek(0)
            said = self.errors.read().decode(errors="replace").strip()[-300:]
            raise ProgramError(f"exit status {status} and no answer" + (said and f": {said}"))
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            raise ProgramError(f"the answer is not JSON: {reprlib.repr(line)}") from None
        if not self.task.is_complete(answer):  # a stray line would put later answers out of step
            raise ProgramError(self.task.complaint(answer))
        return answer

    def start(self) -> None:
        self.errors = TemporaryFile()
        self.process = Popen(
            self.command, stdin=PIPE, stdout=PIPE, stderr=self.errors, start_new_session=True
        )

    def close(self) -> None:
        """End the program, and any processes that it started."""
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        with suppress(OSError), self.errors, self.process:
            pass  # leaving the block closes the files and waits for the process
