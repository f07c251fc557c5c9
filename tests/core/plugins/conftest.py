import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch, home):
    """The plugin folder."""
    folder = tmp_path / "dropped"
    folder.mkdir()
    monkeypatch.setenv("KIBITZ_PLUGINS", str(folder))
    return folder
