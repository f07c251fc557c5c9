"""A stranger's game and a later built-in of the same name never meet in the log."""

from contextlib import closing

import pytest

from kibitz.core import api
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, NotInstalled
from kibitz.core.files import exchange
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import paths
from tests.core.plugins.shipping import source
from tests.helpers import assert_agree, audited

OURS = source("like('golf', 'hole', 'Ours')", bots="Bot('hole', 'plain', min)")
THEIRS = source("like('yukon', 'hole', 'Theirs')", bots="Bot('hole', 'other', max)")


def play(name, save):
    """Makes a move and saves. Gives the game's id and its record."""
    with closing(Controller()) as controller:
        game = controller.registry.game(name)
        table = controller.deal(game, 1)
        table.move(table.play.legal[0])
        controller.save(save)
        return table.id, exchange.export(controller.history, table.id)


@pytest.fixture
def theirs(site):
    """A stranger's game, played before we shipped ours."""
    site.install("theirs", THEIRS, "game.hole")
    played = play("hole", "theirs")
    site.ship("holes", OURS, "hole")
    return played


def test_a_strangers_games_go_on_under_its_rules(theirs):
    game_id, record = theirs
    with closing(Controller()) as controller:
        assert controller.resume(game_id).game.title == "Theirs"
        assert controller.load("theirs").game.title == "Theirs"
        assert exchange.check(controller.registry, record)[0].game.title == "Theirs"
    report = audited(paths.database())
    assert (report.ok, report.unverifiable) == (True, 0)


def test_our_rules_never_take_up_the_games_of_a_plugin_that_is_gone(site, theirs):
    game_id, record = theirs
    site.uninstall("theirs")
    with closing(Controller()) as controller:
        for attempt in (
            lambda: controller.resume(game_id),
            lambda: controller.load("theirs"),
            lambda: exchange.check(controller.registry, record),
        ):
            with pytest.raises(KibitzError, match="a plugin's, which is not installed"):
                attempt()
        assert controller.go_on() is None
        assert controller.go_on(controller.registry.game("hole")).id != game_id
    report = audited(paths.database())
    assert (report.ok, report.unverifiable) == (True, 1)


def test_namesakes_have_their_own_statistics_preferences_and_repeats(site, theirs):
    with closing(Controller()) as controller:
        controller.set_options(controller.registry.game("hole"), {"undo": "off"})
    site.uninstall("theirs")
    play("hole", "ours")
    with api.open() as log:
        assert [(row.game, row.played) for row in log.stats("hole")] == [
            ("hole", 1),
            ("kibitz.hole", 1),
        ]
        (ours,) = log.games("kibitz.hole")
        assert (ours.flags, log.events(ours.id)[0].data["options"]["undo"]) == ([], "multiple")
    assert_agree(paths.database())
    with closing(Controller()) as controller:
        controller.clear_statistics(controller.registry.game("hole"))
        assert [row.game for row in controller.history.standings()] == ["hole"]


def test_our_games_keep_our_rules_when_a_stranger_takes_the_name(site):
    site.ship("holes", OURS, "hole")
    game_id, record = play("hole", "ours")
    with api.open() as log:
        assert [row.game for row in (*log.games("hole"), *log.stats("hole"))] == ["hole"] * 2
    assert_agree(paths.database())
    site.install("theirs", THEIRS, "game.hole")
    with closing(Controller()) as controller:
        registry = controller.registry
        assert controller.resume(game_id).game.title == "Ours"
        assert controller.hints.best(controller.load("ours"))
        assert exchange.check(registry, record.upper())[0].game.title == "Ours"
        assert [bot.name for bot in registry.bots("kibitz.hole")] == ["plain"]
        assert controller.go_on(registry.game("hole")).game.title == "Theirs"
    report = audited(paths.database())
    assert (report.ok, report.unverifiable) == (True, 0)


def test_a_record_that_someone_typed_may_use_the_plain_name(site):
    site.ship("holes", OURS, "hole")
    text = "Kibitz record 1\nGame: hole\nPlayer: Ann\nDate: 2030-01-31\nDeal: 1\nPlay: draw\nEnd"
    assert exchange.check(Registry(), text)[0].summary.game == "kibitz.hole"


def test_a_variant_of_a_later_built_in_is_the_strangers_own(site):
    site.ship("holes", OURS, "hole")
    site.install("theirs", source("like('kibitz.hole', 'mine')"), "game.mine")
    assert Registry().game("mine").key == "mine"
    for key in ("kibitz.mine", "kibitz.golf"):
        with pytest.raises(NotInstalled):
            Registry().logged(key)
