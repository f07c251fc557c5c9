"""Prepares the solver of the game on the table before it is first asked, at low priority."""

from contextlib import suppress
from pathlib import Path

from kibitz.core.ai import compiler, jobs
from kibitz.core.ai.worker import Worker
from kibitz.core.errors import KibitzError
from kibitz.core.game import Solver
from kibitz.core.play.table import Table
from kibitz.core.plugins.registry import Registry

_DELAY = 2
"""Seconds that are left to the start-up, and to drawing the pack."""


class WarmUp:
    """Once for each game and installation. The process ends afterwards, as numba is heavy."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.worker = Worker(registry, nice=compiler.NICE, hurried=False)
        self._seen: set[str] = set()
        self._due: float | None = None

    def update(self, table: Table | None, now: float) -> None:
        self._due = now + _DELAY if self._due is None else self._due
        # A solver that fails can say so when it is asked.
        with suppress(KibitzError):
            self.worker.poll()
            if not self.worker.busy():
                self.worker.close()
            if table and table.game.name not in self._seen and now >= self._due:
                self._begin(table)

    def _begin(self, table: Table) -> None:
        game, solver = table.game, self._registry.solver(table.game)
        self._seen.add(game.name)
        done = compiler.folder() / "prepared" / f"{game.name}-{compiler.toolchain()}"
        with suppress(OSError):
            if solver and solver.prepare is not Solver.prepare and not done.exists():
                # Where nothing can be kept, this fails, and the work would be in vain.
                done.parent.mkdir(parents=True, exist_ok=True)
                options = table.play.options
                self.worker.ask(game.name, lambda _: _touch(done), jobs.prepare, game, options)


def _touch(file: Path) -> None:
    with suppress(OSError):
        file.touch()
