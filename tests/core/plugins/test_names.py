"""Who gets a name, what a variant is made from, and what is said of a name that no game has."""

import subprocess
import sys
from itertools import permutations

import pytest

from kibitz.core.errors import NotInstalled
from kibitz.core.plugins.registry import Registry
from tests.core.plugins.shipping import HEAD, source

OURS = source(
    "like('golf', 'hole', 'Ours')",
    "like('golf', 'pit', 'The Bottomless Pit', aliases=['Abyss'])",
    bots="Bot('hole', 'plain', min), Bot('hole', 'deep', min)",
    solvers="Solver('hole', min)",
)
THEIRS = source("like('yukon', 'hole', 'Theirs', solver=None)", bots="Bot('hole', 'plain', max)")


@pytest.fixture(autouse=True)
def shipped(site):
    site.ship("holes", OURS, "hole", "pit")
    site.ship("wells", source("like('hole', 'well')"), "well")


def test_a_later_built_in_is_loaded_only_when_it_is_wanted(site):
    registry = Registry()
    assert {"hole", "pit", "well", "golf"} <= set(registry.names())
    assert site.loaded == []
    game = registry.game("hole")
    assert [bot.name for bot in registry.bots("hole")] == ["plain", "deep"]
    assert (game.title, registry.solver(game).solve) == ("Ours", min)
    assert site.loaded == ["kibitz.plugins.holes"]
    assert registry.names() == sorted(game.name for game in registry.games())


@pytest.mark.parametrize("first", ["hole", "pit", "well"])
@pytest.mark.parametrize("entry", ["game.hole", "game.other", "theirs", None])
def test_a_later_built_in_yields_to_a_stranger_with_all_that_serves_it(site, folder, entry, first):
    if entry:
        site.install("theirs", THEIRS, entry)
    else:
        (folder / "theirs.py").write_text(THEIRS)
    registry = Registry()
    registry.game(first)
    game = registry.game("hole")
    assert (game.title, registry.solver(game)) == ("Theirs", None)
    assert [bot.play for bot in registry.bots("hole")] == [max]
    assert registry.game("well").title == "Ours"
    assert [game.name for game in registry.games()].count("hole") == 1
    assert "pit" in registry.names() and registry.problems == []


def test_a_stranger_may_bring_a_bot_and_a_solver_for_a_later_built_in(folder):
    (folder / "aid.py").write_text(
        source(bots="Bot('hole', 'new', max)", solvers="Solver('hole', max)")
    )
    registry = Registry()
    assert [bot.name for bot in registry.bots("hole")] == ["plain", "deep", "new"]
    assert registry.solver(registry.game("hole")).solve is max


@pytest.mark.parametrize("files", list(permutations("abc")))
def test_variants_of_drop_ins_load_in_any_order(folder, files):
    games = ["like('well', 'one')", "like('one', 'two')", "like('two', 'three')"]
    for file, game in zip(files, games, strict=True):
        (folder / f"{file}.py").write_text(source(game))
    registry = Registry()
    assert (registry.problems, registry.game("three").title) == ([], "Ours")


def test_a_strangers_variant_is_of_the_game_that_has_the_name(site, folder):
    (folder / "a.py").write_text(source("like('hole', 'mine')"))
    site.install("theirs", THEIRS, "game.hole")
    assert Registry().game("mine").title == "Theirs"


def test_a_variant_may_take_the_name_of_its_base_or_follow_it_in_one_hook(site):
    hook = "@hookimpl\ndef kibitz_games():\n"
    hook += "    yield like('hole', 'hole', 'Better')\n    yield like('hole', 'best')"
    site.install("theirs", HEAD + hook, "game.hole")
    assert Registry().game("best").title == "Better"


def test_variants_in_a_circle_are_explained(site, folder):
    site.ship("hens", source("like('egg', 'hen')"), "hen")
    site.ship("eggs", source("like('hen', 'egg')"), "egg")
    site.ship("selves", source("like('golf', 'me')", "like('me', 'you')"), "me", "you")
    (folder / "a.py").write_text(source("like('pong', 'ping')"))
    (folder / "b.py").write_text(source("like('ping', 'pong')"))
    registry = Registry()
    assert "b.py may bring it, but itself waits for the game 'ping'" in registry.problems[0]
    with pytest.raises(NotInstalled, match="in a circle"):
        registry.game("hen")
    with pytest.raises(NotInstalled, match="Yield it before its variants"):
        registry.game("you")
    assert registry.game("well").title == "Ours"


def test_a_missing_base_is_named_with_the_nearest(folder):
    (folder / "mine.py").write_text(source("like('yukno', 'mine')"))
    (problem,) = Registry().problems
    assert problem.startswith("The plugin mine.py")
    assert problem.endswith("No game called 'yukno' is installed. The nearest names are: yukon.")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("klondyke", "The nearest names are: klondike."),
        ("Free Cell", "The nearest names are: freecell."),
        ("bottomless", "The nearest names are: pit."),
        ("abys", "The nearest names are: pit."),
        ("zzz", "`kibitz games` lists the games."),
        ("", "`kibitz games` lists the games."),
    ],
)
def test_an_unknown_name_gets_the_nearest_and_no_list(typed, advice):
    with pytest.raises(NotInstalled) as caught:
        Registry().game(typed)
    assert str(caught.value) == f"No game called {typed!r} is installed. {advice}"


def test_listing_the_built_in_games_checks_few_of_their_rules():
    count = """
from kibitz.core.patience import rules
from kibitz.core.plugins.registry import Registry
checked, built = rules.checked, []
rules.checked = lambda draft: built.append(draft) or checked(draft)
print(len(Registry().games()), len(built))
"""
    games, built = map(int, subprocess.check_output([sys.executable, "-c", count]).split())
    assert built < 10 < 120 < games
