"""Audits, backups, merges and repairs in a process of their own, so that a window stays alive."""

import threading
from collections.abc import Iterable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from kibitz.core.errors import KibitzError
from kibitz.core.plugins.registry import Registry
from kibitz.core.system.child import Child, Gone, Parent
from kibitz.core.text import _
from kibitz.core.upkeep.tasks import Task

_STOP = "stop"


class Stopped(KibitzError):
    """The player did not want to wait. Nothing was changed."""


class _Order(NamedTuple):
    task: Task
    files: tuple[Path, ...]
    left_out: frozenset[str]


class Chore:
    def __init__(
        self, task: Task, *files: Path, left_out: Iterable[str] = (), nice: int = 0
    ) -> None:
        self.fraction, self.done = 0.0, False
        self._answer: Any = None
        self._child = Child(serve, self._hear, nice=nice)
        self._child.send(_Order(task, files, frozenset(left_out)))

    def result(self) -> Any:
        """Once it is `done`, gives what the task gave, or raises what it raised."""
        self.close()
        if isinstance(self._answer, Gone):
            raise KibitzError(_("The work stopped before it was finished. Try again."))
        if isinstance(self._answer, KibitzError):
            raise self._answer
        return self._answer

    def stop(self) -> None:
        """The result will be `Stopped`, unless it is too late for that."""
        self._child.send(_STOP)

    def close(self) -> None:
        self._child.close()

    def _hear(self, child: Child, message: object) -> None:
        if isinstance(message, float):
            self.fraction = message
        elif not self.done:
            self._answer, self.done = message, True


def serve() -> None:
    orders: SimpleQueue[_Order] = SimpleQueue()
    stopped, told = threading.Event(), -1
    parent = Parent(lambda message: stopped.set() if message == _STOP else orders.put(message))

    def progress(done: int, total: int) -> None:
        nonlocal told
        if stopped.is_set():
            raise Stopped(_("It was stopped, and nothing was changed."))
        if (percent := 100 * done // max(1, total)) != told:
            told = percent
            parent.send(percent / 100)

    order = orders.get()
    try:
        answer = order.task(*order.files, Registry(left_out=order.left_out), progress)
    except KibitzError as error:
        answer = error
    parent.send(answer)
