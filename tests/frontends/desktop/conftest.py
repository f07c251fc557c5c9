import os
from random import Random

import pytest

from tests.frontends.desktop.driver import Driver, needs_display, open_window, virtual_display


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name, pytest.MonkeyPatch.context() as patch:
        if name:
            patch.setenv("DISPLAY", name)
        if needs_display():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs a display, or Xvfb")
        yield name


@pytest.fixture(scope="session")
def window(display):
    window = open_window()
    yield window
    window.close()


@pytest.fixture(scope="session")
def art_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("art")


@pytest.fixture
def ui(window, home, art_cache, monkeypatch):
    """A fresh log in the one window. The packs that have been drawn are shared."""
    # The pack of an earlier test may still be on its way into the cache.
    home.mkdir(exist_ok=True)
    monkeypatch.setenv("KIBITZ_BACKUPS", "0")
    monkeypatch.setattr("kibitz.frontends.desktop.media.art.cache.cache_dir", lambda: art_cache)
    # So that the opponents take the same course in every run.
    chance = Random(1)
    monkeypatch.setattr("kibitz.core.plugins.bots.Random", lambda: chance)
    driver = Driver(window)
    yield driver
    driver.stop()


@pytest.fixture
def stopwatch(ui, monkeypatch):
    """Puts the game's clock on the driver's time."""
    clock = type("Clock", (), {"monotonic": staticmethod(lambda: ui.time)})
    monkeypatch.setattr("kibitz.core.play.table.time", clock)


@pytest.fixture
def documents(tmp_path, monkeypatch):
    """The folder in which a file chooser begins, in a home folder of the test's own."""
    folder = tmp_path / "ann" / "Documents"
    folder.mkdir(parents=True)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder.parent))
    for name in ("desktop", "documents", "downloads"):
        own = folder.with_name(name.capitalize())
        monkeypatch.setattr(f"platformdirs.user_{name}_path", lambda own=own: own)
    return folder
