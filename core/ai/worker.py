"""Thinking in processes of its own, so that it never costs a frame and can always be stopped."""

import math
import os
import pickle
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from kibitz.core.ai import runner
from kibitz.core.ai.jobs import Context
from kibitz.core.ai.runner import Job
from kibitz.core.errors import KibitzError, PluginHung
from kibitz.core.game import Game
from kibitz.core.options import Options
from kibitz.core.plugins import timelimit
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.system.child import Child, Gone

Failed = Callable[[KibitzError], object] | None

_SLOW_TO_STOP = 2
"""Seconds after which a cancelled job no longer holds up the next."""


def job(
    registry: Registry, function: Callable[..., Any], game: Game, options: Options, *more: object
) -> Job:
    """A call of a function of `jobs`, in a form that another process can run."""
    with blame(game.name):
        call = pickle.dumps((function, more))
    left_out = frozenset(registry.left_out)
    return Job(game.key, game.version, dict(options), call, left_out, registry.on_trial)


class _Request(Struct, eq=False):
    job: Job
    then: Callable[[Any], object]
    failed: Failed
    cancelled_at: float | None = None


class Worker:
    """Runs jobs one after another, for a window. Its process starts with the first."""

    def __init__(self, registry: Registry, *, nice: int = 5, hurried: bool = True) -> None:
        self.registry, self._nice, self._hurried = registry, nice, hurried
        self._child: Child | None = None
        self._running: dict[Child, _Request] = {}
        """Beside the present child, one may have been left to finish a cancelled job."""
        self._wanted: dict[str, _Request] = {}
        self._replies: SimpleQueue[tuple[Child, Any]] = SimpleQueue()

    def ask(
        self, topic: str, then: Callable[[Any], object], *call: Any, failed: Failed = None
    ) -> None:
        """`poll` will give the result to `then`, and an error to `failed` or else raise it.

        `call` is as for `job`. An earlier job on the topic is cancelled.
        """
        self.cancel(topic)
        work = replace(job(self.registry, *call), hurried=self._hurried)
        self._wanted[topic] = _Request(work, then, failed)
        self._start_next()

    def call(
        self, function: Callable[..., Any], game: Game, options: Options, *more: object
    ) -> Any:
        """Runs a job here and now."""
        with blame(game.name, None):
            return function(Context(self.registry, game, options), *more)

    def cancel(self, *topics: str) -> None:
        for topic in topics:
            request = self._wanted.pop(topic, None)
            if request and self._child and self._running.get(self._child) is request:
                request.cancelled_at = time.monotonic()
                self._child.send(runner.CANCEL)

    def busy(self, topic: str | None = None) -> bool:
        return topic in self._wanted if topic else bool(self._wanted)

    def poll(self) -> None:
        """Delivers the results that are ready, and raises what their jobs raised."""
        while not self._replies.empty():
            self._deliver(*self._replies.get())
        self._start_next()

    def close(self) -> None:
        for child in filter(None, {self._child, *self._running}):
            child.close()
        self._child, self._running, self._wanted = None, {}, {}

    def _deliver(self, child: Child, reply: Any) -> None:
        request = self._running.pop(child, None)
        if isinstance(reply, Gone) and child is self._child:
            self._child = None
        if child is not self._child:
            child.close()
        if request is None:
            return
        self._wanted = {topic: kept for topic, kept in self._wanted.items() if kept is not request}
        try:
            result = _result(request.job, reply)
        except KibitzError as error:
            if request.cancelled_at is None and request.failed:
                request.failed(error)
            # An endless loop is worth hearing of, even when its answer is no longer wanted.
            elif request.cancelled_at is None or isinstance(error, PluginHung):
                raise KibitzError(str(error)) from None
            return
        if request.cancelled_at is None:
            request.then(result)

    def _start_next(self) -> None:
        if not self._wanted:
            return
        if self._child and (running := self._running.get(self._child)):
            since = running.cancelled_at
            if since is None or time.monotonic() - since < _SLOW_TO_STOP or len(self._running) > 1:
                return
            self._child = None
        topic, request = next(iter(self._wanted.items()))
        if self._child is None:
            try:
                self._child = Child(runner.serve, _put_in(self._replies), nice=self._nice)
            except KibitzError as error:
                del self._wanted[topic]
                if request.failed is None:
                    raise
                request.failed(error)
                return
        self._running[self._child] = request
        self._child.send(request.job)


class InlineWorker(Worker):
    """For those who wait anyway: it has no process, and answers before `ask` returns."""

    def ask(
        self, topic: str, then: Callable[[Any], object], *call: Any, failed: object = None
    ) -> None:
        then(self.call(*call))


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def run(job: Job) -> Any:
    """Waits for one job's result."""
    (result,) = run_all([job], 1)
    return result


def run_all(jobs: Sequence[Job], processes: int) -> Generator[Any, None, None]:
    """The results in order. The first job runs alone, so that kernels are compiled once."""
    if processes == 1 and timelimit.stretched(1) == math.inf:
        # With no limit to enforce they can run here, where a debugger has the terminal.
        registry = Registry(on_trial=jobs[0].on_trial if jobs else None)
        yield from (_result(job, runner.perform(registry, job)) for job in jobs)
        return
    replies: SimpleQueue[tuple[Child, Any]] = SimpleQueue()
    children: list[Child] = []
    idle: list[Child] = []
    running: dict[Child, int] = {}
    finished: dict[int, Any] = {}
    started = 0
    try:
        for due in range(len(jobs)):
            while due not in finished:
                while started < len(jobs) and len(running) < (processes if due else 1):
                    if not idle:
                        children.append(Child(runner.serve, _put_in(replies)))
                        idle.append(children[-1])
                    child = idle.pop()
                    child.send(jobs[started])
                    running[child], started = started, started + 1
                child, reply = _wait_for(replies)
                if child in running:
                    finished[running.pop(child)] = reply
                    idle.append(child)
                if isinstance(reply, Gone):
                    idle.remove(child)
            yield _result(jobs[due], finished.pop(due))
    finally:
        for child in children:
            child.close()


def _put_in(replies: SimpleQueue[tuple[Child, Any]]) -> Callable[[Child, Any], None]:
    return lambda child, reply: replies.put((child, reply))


def _wait_for(replies: SimpleQueue[tuple[Child, Any]]) -> tuple[Child, Any]:
    # On Windows, Ctrl+C does not interrupt a wait.
    while True:
        with suppress(Empty):
            return replies.get(timeout=0.2)


def _result(job: Job, reply: Any) -> Any:
    if isinstance(reply, Gone):
        raise runner.post_mortem(job, reply.last_words)
    if isinstance(reply, KibitzError):
        raise reply
    return pickle.loads(reply)
