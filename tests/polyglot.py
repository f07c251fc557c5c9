"""Plays every game a little, and prints as JSON what was shown and what was stored.

tests/test_languages.py runs it once in each language, since a process has only one.
"""

import json
import re
from dataclasses import fields, is_dataclass
from random import Random

from click.testing import CliRunner

from kibitz.core import api
from kibitz.core.cards import PACK
from kibitz.core.play import preferences
from kibitz.core.plugins.registry import Registry
from kibitz.frontends import browsing
from kibitz.frontends.cli.group import cli

TEXT_FIELDS = {"title", "text", "tip", "prompt", "help", "summary", "family", "blurb", "note"}
SEARCHES = ["Russian Solitaire", "baker's dozen", "Elimination Whist", "freecell"]


def texts_in(thing):
    if isinstance(thing, list | tuple):
        for item in thing:
            yield from texts_in(item)
    elif is_dataclass(thing):
        for field in fields(thing):
            value = getattr(thing, field.name)
            is_text = field.name in TEXT_FIELDS and isinstance(value, str)
            yield from [value] if is_text else texts_in(value)


def about(game, registry):
    options = preferences.declared(game)
    yield from [*texts_in([game, options, registry.bots(game.name)]), *game.aliases, *game.forms]
    usual = preferences.resolve(options)
    yield game.rules(usual).explain()
    for option in game.options:
        yield from getattr(option, "choices", {}).values()


def in_play(table, rng):
    """The scene, the legal moves in words, and the refusals of some wrong ones."""
    play, presenter = table.play, table.presenter
    scene = presenter.scene(play)
    yield from texts_in(scene)
    yield from (presenter.spots(play, move).text for move in play.legal[:5])
    if not play.solo:
        yield from (play.refusal(card) or "" for card in PACK)
        return
    tops = [card for pile in scene.piles.values() for card in pile.cards[-1:] if card.face_up]
    for card in rng.sample(tops, min(len(tops), 4)):
        yield play.refusal(f"{card}>{rng.choice(list(scene.piles))}") or ""


def played(log, game, registry):
    """What was shown, and what was stored."""
    rng, shown, legal = Random(1), set(about(game, registry)), []
    started = log.new(game.name, deal=1)
    table = log._controller.on_table
    shown.update(in_play(table, rng))
    # Opponents take long to think, so only solitaires go on.
    while table.play.solo and started.legal and len(legal) < 2:
        legal.append(started.legal)
        started.move(rng.choice(started.legal))
    events = [[event.kind, {**event.data, "ms": 0}] for event in log.events(started.id)]
    record = re.sub(r"(?m)^(Id|Date|Time): .*|\s\+[\d.]+", "", log.export(started.id))
    stored = {"events": events, "record": record.split(), "piles": started.piles, "legal": legal}
    return sorted(shown), stored


def printed(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout


def for_scripts():
    """The lines of JSON and CSV, without what differs from one run to the next."""
    moves = "draw\nsave first\nundo\nnew\n"
    CliRunner().invoke(cli, ["play", "klondike", "--deal", "1", "--text"], input=moves)
    past = [json.loads(line) for line in printed("log", "--json").splitlines()]
    return {
        "log": [{**game, "game_id": "", "at": "", "ms": 0} for game in past],
        "heads": printed("log", "--csv", "--wide").splitlines()[0],
        "stats": printed("stats", "--csv", "--wide"),
        "deal": printed("deal", "spider", "--deal", "7", "--json"),
    }


def main():
    registry, shown, stored = Registry(), {}, {}
    games = registry.games()
    with api.open(":memory:") as log:
        for game in games:
            shown[game.name], stored[game.name] = played(log, game, registry)
    scripted = for_scripts()
    shown["kibitz log"] = [line[8:] for line in printed("log").splitlines()[1:]]
    own_title = browsing.simplified(registry.game("yukon").title).upper()
    found = [browsing.search(games, words)[0].name for words in [*SEARCHES, own_title]]
    print(json.dumps({"shown": shown, "stored": stored, "scripted": scripted, "found": found}))


if __name__ == "__main__":
    main()
