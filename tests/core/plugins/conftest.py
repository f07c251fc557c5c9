import pytest

from tests.core.plugins.shipping import Site


@pytest.fixture
def folder(tmp_path, monkeypatch, home):
    """The plugin folder."""
    folder = tmp_path / "dropped"
    folder.mkdir()
    monkeypatch.setenv("KIBITZ_PLUGINS", str(folder))
    return folder


@pytest.fixture
def site(monkeypatch):
    return Site(monkeypatch)
