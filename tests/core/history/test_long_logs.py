from contextlib import closing

from kibitz.core.control.controller import Controller
from kibitz.core.log.names import new_id
from tests.helpers import easy


def steps(path, games):
    """How many instructions SQLite runs for a start, a move and the first pages."""
    with closing(Controller(path)) as controller:
        whist = controller.deal(controller.registry.game("whist"), 1)
        table, line = easy(controller)
        table.move(line[0])
        entries = [row.decode() for row in controller.log.stream(table.id)]
        for _ in range(games):
            controller.log.append(new_id(), entries)
        easy(controller, 1)
    count = []
    with closing(Controller(path)) as controller:
        controller.log.db.conn.set_progress_handler(lambda: count.append(1), 1)
        controller.go_on().move("draw")
        controller.history.standings()
        controller.history.games(limit=20)
        controller.history.best_times(table.game, {"stock": "draw1-pass1"})
        assert controller.history.latest("Guest", "whist").id == whist.id
        controller.deal(table.game, 2).move("draw")
        return len(count) if controller.history.standing("Guest", "klondike").played > games else 0


def test_everyday_work_does_not_grow_with_the_log(tmp_path):
    assert 0 < steps(tmp_path / "long.db", 300) <= 1.05 * steps(tmp_path / "short.db", 25)
