import os

import pytest

# Before any text is looked up, whatever the developer's desktop speaks.
os.environ["LANGUAGE"] = "en"

from kibitz.core.control.controller import Controller


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Each test has a home of its own, but all share their kernels."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.getbasetemp().parent / "kernels"
        patch.setenv("NUMBA_CACHE_DIR", os.environ.get("NUMBA_CACHE_DIR", str(folder)))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real log, plugins and caches."""
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("KIBITZ_DB", raising=False)
    # Set first, so that what an earlier `main` adopted is forgotten after the test too.
    monkeypatch.setenv("KIBITZ_SPEAKS", "")
    monkeypatch.delenv("KIBITZ_PLUGINS", raising=False)
    return tmp_path / "home"


@pytest.fixture
def controller(home):
    controller = Controller()
    yield controller
    controller.log.close()
