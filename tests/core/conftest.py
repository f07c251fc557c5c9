from types import SimpleNamespace

import pytest

from kibitz.core.play import table


@pytest.fixture
def wait(monkeypatch):
    """The table's clock stands still, but for the seconds given to this."""
    now = [1000.0]
    monkeypatch.setattr(table, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return lambda seconds: now.append(now.pop() + seconds)
