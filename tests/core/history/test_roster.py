"""Renaming and retiring players."""

from contextlib import closing

import pytest

from kibitz.core import api
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.history import roster
from kibitz.core.log.events import PlayerCreated
from tests.helpers import assert_agree, audited, easy, imported, make, sql


@pytest.fixture
def ann(controller):
    """Bob is known, and Ann is signed in, with a win, a save and a preference."""
    controller.sign_in("Bob")
    controller.sign_in("Ann")
    table, line = easy(controller)
    controller.set_options(table.game, {"scoring": "money"})
    table.move(line[0])
    controller.save("start")
    make(table, line[1:])
    yield controller
    assert_agree(controller.log.path)
    assert audited(controller.log.path).problems == []


def played(controller, name=None):
    return [(row.player, row.played) for row in controller.history.standings(player=name)]


def test_all_that_is_a_players_goes_with_them_to_the_new_name(ann):
    history, game = ann.history, ann.table.game
    ann.profile.rename("ann", " Anna ")
    with closing(Controller()) as again:
        assert again.profile.shown_name == "Anna"
        assert [history.name(win) for win in ann.best_times()] == ["Anna"]
        assert again.profile.options(game)["scoring"] == "money"
        again.load("start")
        easy(again, 1)[0].move("draw")
    assert (played(ann), played(ann, "ANNA"), played(ann, "Ann")) == ([("Anna", 2)],) * 2 + ([],)
    assert (len(history.games(player="anna")), history.games(player="Ann")) == (3, [])


def test_events_keep_the_first_name_and_a_kind_that_the_first_release_knows(ann):
    kinds = "SELECT DISTINCT kind FROM events WHERE stream = 'house' ORDER BY 1"
    before = sql(ann.log.path, kinds)
    ann.profile.rename("Ann", "Anna")
    ann.profile.retire("Bob")
    ann.sign_in("Anna")
    easy(ann, 1)[0].move("draw")
    ann.save("later")
    named = "SELECT DISTINCT json_extract(data, '$.player') AS name FROM events WHERE name NOT NULL"
    assert sql(ann.log.path, named) == [("Bob",), ("Ann",)]
    assert (sql(ann.log.path, kinds), sql(ann.log.path, "PRAGMA user_version")) == (before, [(1,)])


@pytest.mark.parametrize("old", ["Ann", "李" * 64])
def test_an_old_name_is_free_for_a_new_player_who_starts_empty(controller, old):
    for variant, new in enumerate(["Anna", "Annie"]):
        controller.sign_in(old)
        assert (controller.profile.shown_name, played(controller, old)) == (old, [])
        assert controller.history.saves(controller.player) == []
        easy(controller, variant)[0].move("draw")
        controller.save("one")
        controller.profile.rename(old, new)
    assert played(controller) == [("Anna", 1), ("Annie", 1)]
    assert_agree(controller.log.path)
    assert audited(controller.log.path).problems == []


def test_two_players_can_swap_names(ann):
    for old, new in [("Ann", "x"), ("Bob", "Ann"), ("x", "Bob")]:
        ann.profile.rename(old, new)
    assert (played(ann), ann.profile.shown_name) == ([("Bob", 1)], "Bob")
    ann.sign_in("Ann")
    assert ann.history.standing(ann.player, "klondike").played == 0


def test_a_name_may_change_only_its_case_and_is_not_inherited(ann):
    ann.profile.rename("Ann", "ANN")
    ann.sign_in("Cyd")
    assert sorted(ann.history.players.names.values()) == ["ANN", "Bob", "Cyd", "Guest"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ann", " BOB", "Another player is called BOB"),
        ("Ann", "cyd", "A retired player is called cyd"),
        ("Ann", "guest", "kept for visitors"),
        ("Guest", "Dee", "cannot be renamed"),
        ("Dee", "Eve", "No player is called Dee. The players are: Ann, Bob, Cyd, Guest."),
        ("Ann", " ", "empty"),
        ("Ann", "x" * 65, "64"),
    ],
)
def test_a_renaming_that_cannot_be_says_why_and_logs_nothing(controller, old, new, cause):
    for name in ("Cyd", "Bob", "Ann"):
        controller.sign_in(name)
    controller.profile.retire("Cyd")
    head = controller.log.head()
    with pytest.raises(KibitzError, match=cause):
        controller.profile.rename(old, new)
    assert controller.log.head() == head


def test_a_retired_player_loses_nothing_and_comes_back_by_signing_in_or_being_asked(ann):
    for name, cause in [("Ann", "Ann is signed in"), ("Guest", "cannot be renamed or retired")]:
        with pytest.raises(KibitzError, match=cause):
            ann.profile.retire(name)
    history, game = ann.history, ann.table.game
    for back in (lambda: ann.profile.retire("Ann", retired=False), lambda: ann.sign_in("ann")):
        ann.sign_in("Bob")
        ann.profile.retire("Ann")
        assert (history.players.retired, played(ann)) == ({"ann"}, [("Ann", 1)])
        assert len(history.best_times(game, {"stock": "draw1-pass1"})) == 1
        back()
        ann.sign_in("Bob")
        assert (history.players.retired, len(history.saves("Ann"))) == (set(), 1)


def test_a_script_goes_on_as_its_player_after_another_program_has_renamed_them(ann):
    with api.open() as log:
        ann.profile.rename("Ann", "Anna")
        game = log.new("golf", deal=1)
        game.move("draw")
        log.resume(game.id).move("draw")
        assert [(past.player, past.moves) for past in log.games("golf")] == [("Anna", 2)]
    assert len(ann.history.players.names) == 3


def test_a_record_has_the_new_name_and_one_from_a_namesake_keeps_its_own(ann):
    history = ann.history
    record = exchange.export(history, ann.table.id).replace("Date: 2", "Date: 1")
    theirs, _new = imported(ann, *exchange.check(ann.registry, record))
    ann.profile.rename("Ann", "Anna")
    assert "Player: Anna" in exchange.export(history, ann.table.id)
    assert [(game.id, history.name(game)) for game in history.games(player="Ann")] == [
        (theirs, "Ann")
    ]
    assert [game.id for game in history.games(player="Anna")] == [ann.table.id]


def test_a_player_whom_an_older_kibitz_made_under_a_name_in_use_is_told_apart(ann):
    ann.profile.rename("Ann", "Anna")
    ann.profile.publish(PlayerCreated("Anna"))
    assert played(ann) == [("Anna (Ann)", 1)]
    assert_agree(ann.log.path)
    ann.profile.rename("Anna", "Nan")
    assert played(ann) == [("Anna", 1)]


@pytest.mark.parametrize(
    "change",
    [
        ("Guest", "name", "Dee"),
        ("Ann", "name", "Guest"),
        ("Ann", "name", 5),
        ("Ann", "name", "\x1b[2J"),
        ("Ann", "retired", "yes"),
    ],
)
def test_a_change_that_nobody_could_make_has_no_effect_and_fails_the_audit(controller, change):
    controller.sign_in("Ann")
    controller.sign_in("Guest")
    controller.profile.publish(roster.change(*change))
    players = controller.history.players
    assert (list(players.names.values()), players.retired) == (["Guest", "Ann"], set())
    assert [problem.event for problem in audited(controller.log.path).problems] == [4]


def test_a_renamed_players_own_record_is_known_when_it_comes_back(ann):
    ann.profile.rename("Ann", "Anna")
    record = exchange.export(ann.history, ann.table.id)
    back = imported(ann, *exchange.check(ann.registry, record))
    assert back == (ann.table.id, False)
