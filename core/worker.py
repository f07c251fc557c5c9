"""Thinking in a process of its own, so that it never costs a frame."""

import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from kibitz.core.errands import Context
from kibitz.core.errors import KibitzError, PluginError
from kibitz.core.game import Game
from kibitz.core.options import Options
from kibitz.core.plugins import Registry, blame


class Worker:
    """Runs functions of `errands` one after another. Its process starts with the first."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: SimpleQueue[Any] = SimpleQueue()
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._tickets = itertools.count(1)
        self._waiting: dict[str, tuple[int, Callable[[Any], object]]] = {}

    def ask(
        self,
        topic: str,
        then: Callable[[Any], object],
        errand: Callable[..., Any],
        game: Game,
        options: Options,
        *arguments: object,
    ) -> None:
        """`poll` will give the result to `then`. An earlier errand on the topic is cancelled."""
        self.cancel(topic)
        # Pickled apart, since a view cannot be read until its plugin has been loaded.
        with blame(game.name):
            call = pickle.dumps((errand, arguments))
        if self._process is None:
            self._start()
        self._waiting[topic] = ticket, _ = next(self._tickets), then
        self._requests.put((ticket, (game.name, game.version, dict(options), call)))

    def cancel(self, *topics: str) -> None:
        for topic in topics:
            if topic in self._waiting:
                self._requests.put((self._waiting.pop(topic)[0], None))

    def busy(self, topic: str | None = None) -> bool:
        return topic in self._waiting if topic else bool(self._waiting)

    def poll(self) -> None:
        """Delivers the results that are ready, and raises what their errands raised."""
        while not self._replies.empty():
            if (reply := self._replies.get()) is None:
                lost = self.busy()
                self.close()
                if lost:
                    raise PluginError("The process that thinks for Kibitz stopped. Try again.")
                return
            ticket, error, result = reply
            for topic, (wanted, then) in list(self._waiting.items()):
                if wanted == ticket:
                    del self._waiting[topic]
                    if error:
                        raise PluginError(error)
                    then(pickle.loads(result))

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._requests.put(None)
        self._process, self._waiting = None, {}
        self._requests, self._replies = SimpleQueue(), SimpleQueue()

    def _start(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            # Ctrl+C in the terminal is for the window alone.
            process_group=0 if os.name == "posix" else None,
        )
        _thread(_send, self._requests, process.stdin)
        _thread(_receive, process.stdout, self._replies.put)


def _thread(target: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=target, args=arguments, daemon=True).start()


def _send(messages: SimpleQueue[Any], pipe: IO[bytes]) -> None:
    with suppress(OSError), pipe:
        while (message := messages.get()) is not None:
            pickle.dump(message, pipe)
            pipe.flush()


def _receive(pipe: IO[bytes], deliver: Callable[[Any], None]) -> None:
    """Delivers each message, and `None` once the other side has gone."""
    with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            deliver(pickle.load(pipe))
    deliver(None)


def _serve() -> None:
    requests: SimpleQueue[Any] = SimpleQueue()
    replies: SimpleQueue[Any] = SimpleQueue()
    wanted: set[int] = set()

    def take(message: Any) -> None:
        if message is None:
            os._exit(0)
        if message[1]:
            wanted.add(message[0])
            requests.put(message)
        else:
            wanted.discard(message[0])

    # What a plugin prints must not get among the replies.
    _thread(_send, replies, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    _thread(_receive, sys.stdin.buffer, take)
    if hasattr(os, "nice"):
        os.nice(5)
    registry = Registry()
    while True:
        ticket, (name, version, options, call) = requests.get()
        if ticket not in wanted:
            continue
        try:
            with blame(name):
                game = registry.game(name, version)
                errand, arguments = pickle.loads(call)
                context = Context(registry, game, options, lambda: ticket not in wanted)  # noqa: B023
                replies.put((ticket, None, pickle.dumps(errand(context, *arguments))))
        except KibitzError as error:
            replies.put((ticket, str(error), None))
        wanted.discard(ticket)


if __name__ == "__main__":
    _serve()
