"""Games out of the log as text records, and into it once every move has been checked."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from kibitz.core.audit import checks
from kibitz.core.cards import Cards
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, LogError
from kibitz.core.files import deals, record
from kibitz.core.files.record import Record, clock, items, quote, unquote
from kibitz.core.game import Game
from kibitz.core.history import players
from kibitz.core.history.cache_tables import MALFORMED
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Data, Entry, Event, Flag, Kind
from kibitz.core.log.store import Stale
from kibitz.core.options import Opponent, Text
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.state import Play
from kibitz.core.play.table import spell
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry

_ASIDES: dict[str, Entry] = {
    "undo": (Kind.UNDONE, {}),
    "redo": (Kind.REDONE, {}),
    "pause": (Kind.PAUSED, {}),
    "resume": (Kind.RESUMED, {}),
    "solver move": (Kind.HELPED, {"with": "move"}),
    "solver verdict": (Kind.HELPED, {"with": "verdict"}),
    **{reason: (Kind.ENDED, {"reason": reason}) for reason in ("won", "lost", "abandoned")},
}
_SETTING = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^";])++')


class Checked(NamedTuple):
    """A record that replays, as the events that would log it."""

    entries: list[Entry]
    summary: Summary


def export(controller: Controller, game_id: str) -> str:
    """A game's record. It needs no plugin, and gives away every card of the deal."""
    summary = controller.history.find(game_id)
    first, *events = controller.log.stream(summary.id)
    try:
        opening = first.data
        fields = {
            "Id": _origin(first),
            "Game": quote(summary.game),
            "Version": str(opening["version"]),
            "Player": quote(controller.history.name(summary)),
            "Date": summary.at,
            "Options": ", ".join(_settings(opening["options"])),
            "Deal": opening.get("number", ""),
            "Cards": " ".join(shuffle.unspell(opening["shuffles"][0])),
            **_claims(summary),
        }
        entries, ms = [], 0
        for event in events:
            entries.append(_entry(event.kind, event.data)._replace(ms=event.data["ms"] - ms))
            ms = event.data["ms"]
        return record.write(Record(fields, entries))
    except MALFORMED:
        raise LogError(f"Game {summary.id} is damaged. Run `kibitz audit`.") from None


def check(registry: Registry, text: str) -> list[Checked]:
    """Replays every record in a text. One that fails refuses them all."""
    checked = []
    for found in record.read(text):
        try:
            checked.append(_check(registry, found))
        except KibitzError as error:
            raise KibitzError(f"The record at line {found.line} is refused. {error}") from None
    return checked


def add(controller: Controller, game: Checked) -> tuple[str, bool]:
    """Logs a checked game, unless the log has it. Gives its id there, and whether it is new."""
    wanted, attempt = game.summary.id, 0
    while True:
        for other in controller.history.on_deal(game.summary.deal):
            if _contains(controller, other, game):
                return other.id, False
        try:
            controller.bus.publish(wanted, game.entries, after=0)
            return wanted, True
        except Stale:
            # Another game has this id, or another program has just imported this one.
            attempt += 1
            wanted = _digest(game.summary.id, attempt)


def _check(registry: Registry, found: Record) -> Checked:
    fields = found.fields
    try:
        for name in ("Game", "Player", "Date"):
            if name not in fields:
                raise KibitzError(f"It has no {name}.")
        if not re.fullmatch(r"[0-9]{1,9}", version := fields.get("Version", "1")):
            raise KibitzError("Its Version is not a number.")
        name = unquote(fields["Game"])
        named = (game.name for game in registry.games() if game.name.lower() == name.lower())
        game = registry.game(next(named, name), int(version))
        opening = _opening(game, found)
    except ValueError as error:
        raise KibitzError(f"It cannot be read: {error}.") from None
    with blame(game.name):
        play = Play.start(game, opening)
        opening |= play.stamp(Kind.STARTED, None)
        checks.start(game, opening)
        entries: list[Entry] = [(Kind.STARTED, opening)]
        for number, entry in enumerate(found.entries, 1):
            try:
                with blame(game.name):
                    kind, data = _event(play, entry)
                    before, play = play, checks.follow(play, kind, data)
            except KibitzError as error:
                raise KibitzError(f"Entry {number} of its play fails. {error}") from None
            entries.append((kind, data | play.stamp(kind, before)))
        if play.outcome and not play.ended:
            raise KibitzError(f"Its play lacks the last entry, ({play.outcome}).")
    events = [Event(n, opening["origin"]["id"], n, k, "", d) for n, (k, d) in enumerate(entries, 1)]
    summary = Summary.opened_by(events[0])
    for event in events:
        summary.absorb(event)
    for name, truth in _claims(summary).items():
        if _words(fields.get(name, truth)) != _words(truth):
            raise KibitzError(f"It gives {name} as {fields[name]:.80}, but its play gives {truth}.")
    return Checked(entries, summary)


def _opening(game: Game, found: Record) -> dict[str, Any]:
    fields = found.fields
    options = {option.name: option.default for option in preferences.declared(game)}
    options |= _options(game, items(fields.get("Options", "")))
    with blame(game.name):
        pack, seats = game.rules(options).pack, list(game.opponents(options))
    number = shuffle.deal_number(fields["Deal"]) if "Deal" in fields else None
    cards: Cards = shuffle.numbered(pack, number) if number else ()
    if "Cards" in fields:
        if len(words := fields["Cards"].replace(",", " ").split()) != len(pack):
            raise KibitzError(f"It has {len(words)} Cards, and the pack has {len(pack)}.")
        cards = tuple(map(deals.card, words))
        deals.check_pack(cards, pack)
    if not cards:
        raise KibitzError("It has neither a Deal nor Cards.")
    if not re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?", at := fields["Date"].upper(), re.A):
        raise KibitzError("Its Date is not like 2030-01-31T18:00:00Z.")
    game_id = fields.get("Id", "").lower() or _digest(cards, at)
    if not re.fullmatch(r"[a-z0-9]{8}", game_id):
        raise KibitzError("Its Id is not eight letters and digits.")
    given = checks.GIVEN.intersection(_words(fields.get("Flags", "")))
    opening = {
        "game": game.name,
        "version": game.version,
        "player": players.clean(unquote(fields["Player"])),
        "options": options,
        "rules": preferences.rule_set(game, options),
        "number": number and str(number),
        "seats": seats,
        "origin": {"id": game_id, "at": at},
        "flags": sorted({*given, Flag.IMPORTED}),
        "shuffles": [shuffle.spell(cards)],
    }
    return {name: value for name, value in opening.items() if value not in (None, [])}


def _claims(game: Summary) -> dict[str, str]:
    """What a record says of its result. Import believes none of it."""
    return {
        "Result": game.status,
        "Time": clock(game.ms),
        "Moves": str(game.moves),
        "Score": ", ".join(_settings(game.scores)),
        "Flags": ", ".join(flag for flag in game.flags if flag != Flag.IMPORTED) or "none",
    }


def _entry(kind: str, data: Data) -> record.Entry:
    if kind == Kind.MOVED:
        return record.Entry(data["move"], joined=bool(data.get("joined")))
    if kind == Kind.CONFIGURED:
        return record.Entry("set " + "; ".join(_settings(data["options"])), aside=True)
    words = [w for w, (k, d) in _ASIDES.items() if k == kind and d.items() <= data.items()]
    return record.Entry(words[0], aside=True)


def _event(play: Play, entry: record.Entry) -> tuple[str, dict[str, Any]]:
    data: Data
    kind, words = str(Kind.MOVED), " ".join(entry.text.lower().split())
    if not entry.aside:
        seat, move = play.turn, entry.text
        view = None if seat is None else play.rules.view(play.step.state, seat)
        if seat is not None and play.rules.refusal(view, move) is not None:
            move = spell(move[:200], play.rules.moves(view))
        data = {"move": move} | ({"joined": True} if entry.joined else {})
    elif words.startswith("set "):
        settings = _SETTING.findall(entry.text[4:])
        kind, data = Kind.CONFIGURED, {"options": _options(play.game, settings)}
    elif words in _ASIDES:
        kind, data = _ASIDES[words]
        if kind == Kind.PAUSED and checks.blocked(play):
            data = {"blocked": True}
    else:
        raise KibitzError(f"A game has no event called ({entry.text:.40}).")
    return kind, {**data, "ms": play.ms + entry.ms}


def _settings(values: Mapping[str, Any]) -> list[str]:
    def typed(value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return quote(value) if isinstance(value, str) else str(value)

    return [f"{name}={typed(value)}" for name, value in values.items()]


def _options(game: Game, settings: Iterable[str]) -> dict[str, Any]:
    # An opponent's moves are in the record, so it need not be installed here.
    seats = {o.name.lower(): o for o in game.options if isinstance(o, Opponent)}
    values = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        try:
            if seat := seats.get(name.lower()):
                bot = Text("", "").parse(unquote(text))
                values[seat.name] = next((b for b in seat.choices if b.lower() == bot.lower()), bot)
            else:
                values |= preferences.parse(game, [f"{name:.64}{equals}{unquote(text):.200}"])
        except ValueError:
            raise KibitzError(f"The option {name:.64} cannot be {text!r:.80}.") from None
    return values


def _contains(controller: Controller, other: Summary, game: Checked) -> bool:
    """Whether a game in the log is this one, perhaps played further."""
    first, *events = controller.log.stream(other.id)
    mine = game.summary
    return (
        (_origin(first), other.at, other.game, other.rules)
        == (mine.id, mine.at, mine.game, mine.rules)
        and mine.player in (other.player, players.key(other.name))
        and [(e.kind, _bare(e.data)) for e in events[: len(game.entries) - 1]]
        == [(kind, _bare(data)) for kind, data in game.entries[1:]]
    )


def _bare(data: Data) -> Data:
    return {name: value for name, value in data.items() if name != "flags"}


def _origin(started: Event) -> str:
    """The id that a game had where it was played."""
    imported = "origin" in started.data and "parent" not in started.data
    return str(started.data["origin"]["id"] if imported else started.stream)


def _words(text: str) -> list[str]:
    return sorted(re.findall(r'[^\s,="]+(?:=[^\s,]+)?', re.sub(r" ?= ?", "=", text[:999].lower())))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]
