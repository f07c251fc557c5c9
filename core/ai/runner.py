"""The inside of a worker's process: it runs one job after another."""

import faulthandler
import pickle
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from msgspec import Struct, field

from kibitz.core.ai import compiler
from kibitz.core.ai.jobs import Context
from kibitz.core.errors import KibitzError, NotInstalled, PluginError, PluginHung
from kibitz.core.options import Options
from kibitz.core.plugins import places, timelimit, tryout
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import diagnostics
from kibitz.core.system.child import Parent
from kibitz.core.text import _

CANCEL = "cancel"
_GRACE = 2
"""Seconds that a plugin has to stop when it is told to."""
_FOREVER = 10**6


class Job(Struct, frozen=True):
    game: str
    """Empty for the first game of the plugin on trial."""
    version: int | None
    options: Options
    call: bytes
    """A function of `jobs` and its arguments, which cannot be read until the game is loaded."""
    left_out: frozenset[str] = frozenset()
    """Plugins that are known to hang."""
    on_trial: Path | None = None
    """As for the `Registry`."""
    hurried: bool = False
    """A person is waiting, so kernels run uncompiled until they are ready."""
    verbose: bool = field(default_factory=diagnostics.is_verbose)

    @property
    def subject(self) -> str:
        return self.game or (self.on_trial.name if self.on_trial else "")


def serve() -> None:
    """Answers each job with its pickled result, or with an error."""
    jobs: SimpleQueue[Job] = SimpleQueue()
    cancelled = threading.Event()

    def take(message: Job | str) -> None:
        if isinstance(message, Job):
            cancelled.clear()
            jobs.put(message)
        else:
            cancelled.set()

    parent = Parent(take)
    faulthandler.enable(parent.pipe)
    timelimit.observer = _LastResort(parent.pipe).follow
    registry = None
    while True:
        job = jobs.get()
        if job.verbose != diagnostics.is_verbose():
            diagnostics.configure(verbose=job.verbose)
        registry = registry or Registry(left_out=job.left_out, on_trial=job.on_trial)
        parent.send(perform(registry, job, cancelled.is_set))


def perform(
    registry: Registry, job: Job, cancelled: Callable[[], bool] = lambda: False
) -> bytes | KibitzError:
    compiling = compiler.in_background(job.hurried)
    try:
        with blame(job.subject, None), compiling:
            tried = tryout.games(registry) if job.on_trial else []
            game = tried[0] if tried and not job.game else registry.game(job.game, job.version)
            function, arguments = pickle.loads(job.call)
            context = Context(registry, game, job.options, cancelled)
            return pickle.dumps(function(context, *arguments))
    except NotInstalled as error:
        hung = registry.left_out - job.left_out
        if hung:
            return PluginHung(" ".join(registry.problems))
        # The game may be in a file of another name, which did not load.
        untold = [problem for problem in registry.problems if problem not in str(error)]
        return NotInstalled(" ".join([str(error), *untold]))
    except PluginHung as error:
        return error
    except KibitzError as error:
        return PluginError(str(error))


def post_mortem(job: Job, last_words: str) -> PluginError:
    """Why the process died during a job, from what `faulthandler` wrote."""
    main_thread = last_words.rpartition("(most recent call first)")[2]
    frames = reversed(re.findall(r'File "(.+)", line (\d+)', main_thread))
    found = [(file, line) for file, line in frames if places.is_foreign(file)][:1]
    where = [_("It was at {file}, line {line}.", file=file, line=line) for file, line in found]
    name = job.subject
    if "Timeout" in last_words:
        problem = _("A plugin did not answer in time for {game}, and was stopped.", game=name)
        return PluginHung(" ".join([problem, *where]), job.game)
    problem = _("The process that thinks about {game} stopped.", game=name)
    return PluginError(" ".join([problem, *where, _("Try again.")]))


class _LastResort:
    """Ends the process if a plugin outlasts its limit in a call that cannot be interrupted."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._due = pipe, 0.0

    def follow(self, limit: timelimit.Limit | None) -> None:
        if limit is None:
            self._due = 0
            faulthandler.cancel_dump_traceback_later()
            return
        seconds = min(_FOREVER, timelimit.stretched(max(0, limit.left))) + _GRACE
        # Setting the timer starts a thread, so it is given a second to spare and seldom set.
        if time.monotonic() + seconds > self._due:
            self._due = time.monotonic() + seconds + 1
            faulthandler.dump_traceback_later(seconds + 1, file=self._pipe, exit=True)
