from contextlib import closing

from kibitz.core.club import Club
from kibitz.core.events import new_id
from tests.log.helpers import easy


def steps(path, games):
    """How many instructions SQLite runs for a start, a move and the first pages."""
    with closing(Club(path)) as club:
        whist = club.deal(club.registry.game("whist"), 1)
        table, line = easy(club)
        table.move(line[0])
        entries = [(event.kind, event.data) for event in club.log.stream(table.id)]
        for _ in range(games):
            club.log.append(new_id(), entries)
        easy(club, 1)
    count = []
    with closing(Club(path)) as club:
        club.log.db.conn.set_progress_handler(lambda: count.append(1), 1)
        club.go_on().move("draw")
        club.records.standings()
        club.records.history(limit=20)
        club.records.best_times("klondike", {"stock": "draw1-pass1"})
        assert club.records.latest("Guest", "whist").id == whist.id
        club.deal(table.game, 2).move("draw")
        return len(count) if club.records.standing("Guest", "klondike").played > games else 0


def test_everyday_work_does_not_grow_with_the_log(tmp_path):
    assert 0 < steps(tmp_path / "long.db", 300) <= 1.05 * steps(tmp_path / "short.db", 25)
