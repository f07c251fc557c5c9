"""The pyglet window. It draws any game from its scene."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.core.errors import KibitzError, LogBusy, LogDamaged
from kibitz.core.text import _
from kibitz.frontends.imports import without_data_science

if TYPE_CHECKING:
    from kibitz.core.control.controller import Controller
    from kibitz.core.control.workbench import Workbench
    from kibitz.core.plugins.registry import Registry


def launch(
    log: Path | None = None,
    registry: "Registry | None" = None,
    prepare: Callable[["Controller"], object] | None = None,
    replay: str | None = None,
    workbench: "Workbench | None" = None,
) -> None:
    """Opens the window and returns when it closes.

    `prepare` puts a game on the table; without it, the player's last game goes on.
    """
    # Loading makes no garbage, so looking for it would only cost time.
    gc.disable()
    # The graphics driver takes long to load, but lets other threads run meanwhile. Each of
    # its many calls then waits for the interpreter, so the threads take shorter turns.
    loading = threading.Thread(target=_load)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        from kibitz.frontends.desktop.window import Window

        loading.start()
        window = Window()
    except Exception as error:
        cause = str(error).strip().rstrip(".") or type(error).__name__
        no_window = _(
            "Kibitz cannot open its window, which needs a display with OpenGL 3.3 ({cause})."
            " To play in the terminal, add --text, as in `kibitz play GAME --text`."
        )
        raise KibitzError(no_window.format(cause=cause)) from error
    loading.join()
    sys.setswitchinterval(interval)
    from kibitz.core.ai.worker import Worker
    from kibitz.core.plugins import quarantine
    from kibitz.core.plugins.registry import Registry
    from kibitz.core.system import diagnostics, paths
    from kibitz.frontends.desktop.app import App
    from kibitz.frontends.desktop.opening import open_controller

    with closing(window), ExitStack() as parts, ExitStack() as start:
        start.enter_context(diagnostics.postponed())
        with quarantine.starting():
            suspects = quarantine.suspects()
            registry = registry or Registry(left_out=suspects)
            file = log or paths.database()
            controller = parts.enter_context(closing(open_controller(file, registry, Worker)))
            app = parts.enter_context(closing(App(controller, window)))
            try:
                if controller.log.path != file:
                    app.parts.upkeep.cannot_open(file)
                elif replay:
                    app.parts.watch(replay)
                elif workbench:
                    app.work_on(workbench)
                elif prepare:
                    prepare(controller)
                else:
                    app.go_on()
            except LogDamaged:
                app.parts.upkeep.offer_repair()
                app.go_on()
            except LogBusy as error:
                app.parts.notice.say(str(error), stay=True)
            for plugin in registry.left_out.intersection(suspects):
                app.tell_of_suspect(plugin)
            window.attach(app)
        gc.freeze()
        gc.enable()
        window.run(settled=start.close, last_moment=parts.close)
    if app.language.wants_restart:
        _restart(file)


def _restart(log: Path) -> None:
    import subprocess

    command = [sys.executable, "-P", "-m", "kibitz.frontends.cli", "--db", str(log)]
    if sys.platform == "win32":
        # There `execv` starts another process too, but splits arguments at their spaces.
        subprocess.Popen(command)
    else:
        os.execv(sys.executable, command)


def _load() -> None:
    with without_data_science():
        import kibitz.core.log.store
    import kibitz.core.patience
    import kibitz.frontends.desktop.app
    import kibitz.frontends.desktop.opening  # noqa: F401
