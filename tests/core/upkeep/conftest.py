import time
from types import SimpleNamespace

import pytest


class Clock:
    """The time of day, which stands still until it is moved, and a game's, which ticks."""

    def __init__(self):
        self.seconds, self.ticks = 1_900_000_000, 0

    def monotonic(self):
        self.ticks += 1
        return self.ticks / 4


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    of_day = SimpleNamespace(strftime=time.strftime, gmtime=lambda: time.gmtime(clock.seconds))
    monkeypatch.setattr("kibitz.core.log.rows.time", of_day)
    monkeypatch.setattr("kibitz.core.play.table.time", clock)
    return clock
