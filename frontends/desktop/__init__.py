"""The pyglet window. It draws any game from its scene."""

import gc
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from kibitz.core.errors import KibitzError

if TYPE_CHECKING:
    from kibitz.core.club import Club


def launch(
    open_club: Callable[[], "Club"],
    prepare: Callable[["Club"], object] | None = None,
    replay: str | None = None,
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
        raise KibitzError(
            f"Kibitz cannot open its window, which needs a display with OpenGL 3.3 ({cause})."
            " To play in the terminal, add --text, as in `kibitz play GAME --text`."
        ) from error
    loading.join()
    sys.setswitchinterval(interval)
    from kibitz.core import diagnostics
    from kibitz.frontends.desktop.app import App

    with closing(window), closing(open_club()) as club, closing(App(club, window)) as app:
        with diagnostics.postponed():
            if replay:
                app.watch(replay)
            elif prepare:
                prepare(club)
            else:
                app.go_on()
            window.attach(app)
        gc.freeze()
        gc.enable()
        window.run()


def _load() -> None:
    import kibitz.core.patience
    import kibitz.frontends.desktop.app  # noqa: F401
