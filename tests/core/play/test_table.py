"""A call on the table is logged whole, or not at all."""

import pytest

from kibitz.core.errors import Refused
from kibitz.core.scene import Repeat
from tests.helpers import audited, easy, make, whist


def kinds(controller, table):
    return [row.kind for row in controller.log.stream(table.id)]


@pytest.mark.parametrize(
    "move", ["KS>f", "", [], ["AC>f", "KS>f"], ["AC>f", ""], Repeat(lambda v: None)]
)
@pytest.mark.parametrize("solver", [False, True])
def test_a_refused_move_logs_nothing_and_ends_no_pause(controller, move, solver):
    table, _ = easy(controller)
    table.pause()
    with pytest.raises(Refused):
        table.move(move, solver=solver)
    assert kinds(controller, table) == ["started", "paused"]
    assert (table.paused, table.play.flags) == (True, set())


def test_a_refused_undo_or_redo_ends_no_pause(controller):
    table, _ = easy(controller)
    table.pause()
    for rewind in (table.undo, table.redo):
        with pytest.raises(Refused, match="There is nothing to"):
            rewind()
    assert (kinds(controller, table), table.paused) == (["started", "paused"], True)


def test_a_move_ends_a_pause_in_the_same_commit_and_the_pause_takes_no_time(controller, wait):
    table, line = easy(controller)
    table.move(line[0])
    wait(3)
    table.pause()
    wait(100)
    table.move(line[1:3], solver=True)
    wait(2)
    assert kinds(controller, table)[2:] == ["paused", "resumed", "helped", "moved", "moved"]
    assert (table.paused, table.ms, table.play.flags) == (False, 5000, {"solved"})
    table.undo()
    assert table.play.step.count == 1
    assert audited(controller.log.path).problems == []


def test_several_moves_are_refused_if_the_turn_passes_between_them(controller):
    table = whist(controller, moves=1)
    before, two = table.play, table.play.legal[:1] * 2
    with pytest.raises(Refused, match=f"No move was made: after {two[0]} it is not your turn"):
        table.move(two)
    assert table.play is before and len(kinds(controller, table)) == before.seq
    table.move(two[:1])
    assert table.play.step.move == two[0]


def test_moves_beyond_the_end_of_a_game_are_not_dropped_in_silence(controller):
    table, line = easy(controller)
    with pytest.raises(Refused, match="No move was made"):
        table.move([*line, "draw"])
    assert table.play.step.count == 0


@pytest.mark.parametrize(("depth", "counts"), [("multiple", [2, 1, 0]), ("single", [2, 3, 2])])
def test_undo_goes_as_deep_as_the_option_says(controller, depth, counts):
    table, line = easy(controller, undo=depth)
    make(table, line[:3])
    assert [table.undo() or table.play.step.count for _ in range(3)] == counts
    assert audited(controller.log.path).problems == []


def test_with_undo_off_it_is_neither_offered_nor_done(controller):
    table, line = easy(controller, undo="off")
    table.move(line[0])
    assert (table.can_undo, table.can_redo) == (False, False)
    with pytest.raises(Refused, match="Undo is turned off"):
        table.undo()
