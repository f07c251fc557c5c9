"""Another Python process, with a pipe each way. Neither side ever blocks on the other."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

_START = b"\0"
"""Begins each message. Anything else in the pipe is what the interpreter says as it dies."""
_BOOT = (
    "import sys; sys.path += [folder for folder in sys.argv[1:] if folder not in sys.path];"
    " del sys.argv[1:]; from {module} import {function}; {function}()"
)


@dataclass(frozen=True)
class Gone:
    """The last message from the other side."""

    last_words: str = ""


class Child:
    """Runs `main`, which makes a `Parent`. `hear` gets its messages, in another thread."""

    def __init__(
        self,
        main: Callable[[], object],
        hear: Callable[["Child", Any], object],
        *,
        nice: int = 0,
        quiet: bool = False,
    ) -> None:
        """`nice` lowers its priority, and `quiet` discards what it prints."""
        code = _BOOT.format(module=main.__module__, function=main.__name__)
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS if nice else 0
        try:
            self.process = subprocess.Popen(
                [_python(), "-P", "-c", code, *filter(None, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet or sys.__stderr__ is None else None,
                creationflags=flags,
                # Ctrl+C in the terminal is for the parent alone.
                process_group=0 if os.name == "posix" else None,
            )
        except OSError as error:
            problem = _("Kibitz cannot start a process to help it ({cause}).", cause=error)
            raise KibitzError(problem) from error
        if nice and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, nice)
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        _thread(self._write)
        _thread(_read, self.process.stdout, lambda message: hear(self, message))

    def send(self, message: object) -> None:
        self._outbox.put(_packed(message))

    def close(self) -> None:
        if sys.platform != "win32" and self.process.returncode is None:
            # With any programs that a plugin has started.
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self._outbox.put(None)
        # A process that is stuck in a driver may not even die.
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)

    def _write(self) -> None:
        pipe = self.process.stdin
        assert pipe
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()


class Parent:
    """The other end, as a child sees it. The child ends when its parent does."""

    def __init__(self, hear: Callable[[Any], object]) -> None:
        def take(message: object) -> None:
            if isinstance(message, Gone):
                os._exit(0)
            hear(message)

        # The pipes move out of the way of plugins that print or read. Besides, on Windows numpy
        # cannot load while a thread is reading the standard input.
        inbox, self.pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        _thread(_read, inbox, take)

    def send(self, message: object) -> None:
        try:
            self.pipe.write(_packed(message))
            self.pipe.flush()
        except OSError:
            os._exit(0)


def _python() -> str:
    """`pythonw` mishandles redirected streams, and a child needs it for nothing."""
    python = Path(sys.executable)
    console = python.with_name("python.exe")
    return str(console if python.name.lower() == "pythonw.exe" and console.exists() else python)


def _thread(target: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=target, args=arguments, daemon=True).start()


def _packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return _START + len(data).to_bytes(4) + data


def _read(pipe: IO[bytes], hear: Callable[[Any], object]) -> None:
    stray = b""
    with suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
        while first := pipe.read(1):
            if first == _START:
                hear(pickle.loads(pipe.read(int.from_bytes(pipe.read(4)))))
            else:
                stray += first
    hear(Gone(stray.decode(errors="replace")))
