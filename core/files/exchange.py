"""Games out of the log as text records, and into it once every move has been checked."""

import hashlib
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from kibitz.core.audit import checks
from kibitz.core.cards import Cards
from kibitz.core.errors import KibitzError, LogDamaged, Stale
from kibitz.core.files import deals, finding, record
from kibitz.core.files.beginnings import Beginnings
from kibitz.core.files.record import Entry, Record, clock, items, quote, unquote
from kibitz.core.game import EXTRA, Game
from kibitz.core.history import rule_sets
from kibitz.core.history.cache_tables import MALFORMED
from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary
from kibitz.core.log import events, names
from kibitz.core.log.bus import Bus
from kibitz.core.log.events import Flag, GameEvent, Origin
from kibitz.core.log.rows import Row
from kibitz.core.options import Opponent, Text
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.rulebook import Rulebook
from kibitz.core.play.spelling import spell
from kibitz.core.play.state import Play
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

_ASIDES: dict[str, GameEvent] = {
    "undo": events.Undone(),
    "redo": events.Redone(),
    "pause": events.Paused(),
    "resume": events.Resumed(),
    "hint": events.HINT,
    "solver move": events.Helped("move"),
    "solver verdict": events.Helped("verdict"),
    **{reason: events.Ended(reason) for reason in ("won", "lost", "abandoned")},
}
_SETTING = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^";])++')


class Checked(NamedTuple):
    """A record that replays, as the events that would log it."""

    game: Game
    events: list[GameEvent]
    summary: Summary


def export(history: History, game_id: str) -> str:
    """A game's record. It needs no plugin, and gives away every card of the deal."""
    summary = history.find(game_id)
    played: list[Any] = [row.decode() for row in history.rows(summary)]
    try:
        opening = played[0]
        fields = {
            "Id": opening.imported_as.id if opening.imported_as else summary.id,
            "Game": quote(summary.game),
            "Version": str(opening.version),
            "Player": quote(history.name(summary)),
            "Date": summary.at,
            "Options": ", ".join(_settings(opening.options)),
            "Deal": opening.number or "",
            "Cards": " ".join(shuffle.unspell(opening.shuffles[0])),
            **_claims(summary),
        }
        if not summary.hints:
            del fields["Hints"]
        entries = [_entry(event, event.ms - last.ms) for last, event in pairwise(played)]
        return record.write(Record(fields, entries))
    except MALFORMED:
        damaged = _("Game {id} is damaged in the log, so it has no record.", id=summary.id)
        raise LogDamaged(damaged) from None


def check(registry: Registry, text: str) -> list[Checked]:
    """Replays every record in a text. One that fails refuses them all."""
    return list(check_each(registry, text))


def check_each(registry: Registry, text: str) -> Iterator[Checked]:
    rulebook = Rulebook(registry)
    for found in finding.records(text):
        try:
            yield _check(registry, rulebook, found)
        except KibitzError as why:
            refused = _("The record at line {line} is refused. {why}", line=found.line, why=why)
            raise KibitzError(refused) from None


class Importer:
    """Adds the games of one import. However many share a deal or an id, it reads each only once."""

    def __init__(self, bus: Bus, history: History) -> None:
        self._bus, self._history = bus, history
        self._known = Beginnings()
        self._unread: dict[str, dict[tuple[str, str], list[Summary]]] = {}
        """The log's games by deal, and then by kind and date."""
        self._attempts: Counter[str] = Counter()

    def add(self, checked: Checked) -> tuple[str, bool]:
        """Logs a checked game, unless the log has it, perhaps played further.

        Gives its id there, and whether it is new.
        """
        game, mine = checked.game, checked.summary
        for other in self._unread_like(mine):
            self._read(game, other)
        course = _course(game, mine, mine.player, checked.events)
        while not (found := self._known.find(course)):
            attempt = self._attempts[mine.id]
            wanted = _digest(mine.id, attempt) if attempt else mine.id
            self._attempts[mine.id] += 1
            try:
                self._bus.publish(wanted, checked.events, after=0)
            except Stale:
                # Another game has this id, or another program has just imported this one.
                with suppress(KibitzError):
                    self._read(game, self._history.find(wanted))
            else:
                self._known.add(wanted, course)
                return wanted, True
        return found, False

    def _unread_like(self, game: Summary) -> list[Summary]:
        if game.deal not in self._unread:
            groups = self._unread[game.deal] = {}
            for other in self._history.on_deal(game.deal):
                groups.setdefault((other.game, other.at), []).append(other)
        return self._unread[game.deal].pop((game.game, game.at), [])

    def _read(self, game: Game, other: Summary) -> None:
        played: list[Any] = [row.decode() for row in self._bus.log.stream(other.id)]
        # A damaged game is the same as no other. Guest's games have passed to the first player.
        with suppress(*MALFORMED):
            for player in {other.player, *map(names.key, [other.name, self._history.name(other)])}:
                self._known.add(other.id, _course(game, other, player, played))


def _check(registry: Registry, rulebook: Rulebook, found: Record) -> Checked:
    fields = found.fields
    try:
        for name in ("Game", "Player", "Date"):
            if name not in fields:
                raise KibitzError(_("It has no {field}.", field=name))
        if not re.fullmatch(r"[0-9]{1,9}", version := fields.get("Version", "1")):
            raise KibitzError(_("Its Version is not a number."))
        game = _game(registry, fields, int(version))
        game_id, play = _start(rulebook.thrifty(game), fields, registry.code(game).fingerprint)
    except ValueError as error:
        raise KibitzError(_("It cannot be read: {cause}.", cause=error)) from None
    played: list[GameEvent] = [play.opening]
    for number, entry in enumerate(found.entries, 1):
        try:
            with blame(game.name):
                event = replace(_event(play, entry), ms=play.ms + entry.ms)
                before, play = play, checks.follow(play, event)
                played.append(play.stamp(event, before))
        except KibitzError as why:
            fails = _("Entry {number} of its play fails. {why}", number=number, why=why)
            raise KibitzError(fails) from None
    if play.outcome and not play.ended:
        raise KibitzError(_("Its play lacks the last entry, ({entry}).", entry=play.outcome))
    summary = Summary.opened_by(Row(1, game_id, 1, "", "", ""), play.opening)
    for seq, event in enumerate(played, 1):
        summary.absorb(seq, event)
    named = {word.partition("=")[0] for word in _words(fields.get("Score", ""))}
    methods = [method for method in summary.scores if method.lower() in named]
    with blame(game.name):
        claimed = replace(summary, scores=dict(checks.scores_due(play, summary.scores, methods)))
    for name, truth in _claims(claimed).items():
        if _words(fields.get(name, truth)) != _words(truth):
            untrue = _("It gives {field} as {claim:.80}, but its play gives {truth}.")
            raise KibitzError(untrue.format(field=name, claim=fields[name], truth=truth))
    return Checked(game, played, summary)


def _game(registry: Registry, fields: Mapping[str, str], version: int) -> Game:
    name = unquote(fields["Game"])
    if name.removeprefix(EXTRA) not in registry.names():
        keys = (key for game in registry.games() for key in (game.name, EXTRA + game.name))
        name = next((key for key in keys if key.lower() == name.lower()), name)
    # Kibitz writes both of these. Without them, the record is by someone who used the plain name.
    exported = "Id" in fields or "Version" in fields
    return registry.logged(name, version) if exported else registry.game(name, version)


def _start(game: Game, fields: Mapping[str, str], code: str) -> tuple[str, Play]:
    """The game's id where it was played, and its deal."""
    options = {option.name: option.default for option in preferences.declared(game)}
    options |= _options(game, items(fields.get("Options", "")))
    with blame(game.name):
        pack = game.rules(options).pack
    number = shuffle.deal_number(fields["Deal"]) if "Deal" in fields else None
    cards: Cards = shuffle.numbered(pack, number) if number else ()
    if "Cards" in fields:
        if len(words := fields["Cards"].replace(",", " ").split()) != len(pack):
            short = _("It has {given} Cards, and the pack has {due}.")
            raise KibitzError(short.format(given=len(words), due=len(pack)))
        cards = tuple(map(deals.card, words))
        deals.check_pack(cards, pack)
    if not cards:
        raise KibitzError(_("It has neither a Deal nor Cards."))
    if not re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?", at := fields["Date"].upper(), re.A):
        raise KibitzError(_("Its Date is not like 2030-01-31T18:00:00Z."))
    game_id = fields.get("Id", "").lower() or _digest(cards, at)
    if not re.fullmatch(r"[a-z0-9]{8}", game_id):
        raise KibitzError(_("Its Id is not eight letters and digits."))
    flags = checks.GIVEN.intersection(_words(fields.get("Flags", ""))) | {Flag.IMPORTED}
    player = names.player_name(unquote(fields["Player"]))
    with blame(game.name):
        play = Play.new(game, player, options, cards, number, flags, Origin(game_id, at), code)
        checks.start(game, play.opening)
    return game_id, play


def _claims(game: Summary) -> dict[str, str]:
    """What a record says of its result. Import believes none of it."""
    return {
        "Result": game.status,
        "Time": clock(game.ms),
        "Moves": str(game.moves),
        "Score": ", ".join(_settings(game.scores)),
        "Hints": str(game.hints),
        "Flags": ", ".join(flag for flag in game.flags if flag != Flag.IMPORTED) or "none",
    }


def _entry(event: GameEvent, ms: int) -> Entry:
    match event:
        case events.Moved():
            return Entry(event.move, ms, joined=event.joined)
        case events.Configured():
            words = "set " + "; ".join(_settings(event.options))
        case events.Helped():
            words = "hint" if event.hint else f"solver {event.given}"
        case events.Ended():
            words = event.reason
        case _:
            words = {type(aside): text for text, aside in _ASIDES.items()}[type(event)]
    return Entry(words, ms, aside=True)


def _event(play: Play, entry: Entry) -> GameEvent:
    words = " ".join(entry.text.lower().split())
    if not entry.aside:
        seat, move = play.turn, entry.text
        view = None if seat is None else play.rules.view(play.step.state, seat)
        if seat is not None and play.rules.refusal(view, move) is not None:
            move = spell(move[:200], play.rules.moves(view))
        return events.Moved(move, entry.joined)
    if words.startswith("set "):
        return events.Configured(_options(play.game, _SETTING.findall(entry.text[4:])))
    if words not in _ASIDES:
        raise KibitzError(_("A game has no event called ({entry:.40}).", entry=entry.text))
    return events.Paused(play.blocked) if words == "pause" else _ASIDES[words]


def _settings(values: Mapping[str, Any]) -> list[str]:
    return [
        f"{name}={quote(value) if isinstance(value, str) else preferences.typed(value)}"
        for name, value in values.items()
    ]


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
            unfit = _("The option {name:.64} cannot be {value!r:.80}.", name=name, value=text)
            raise KibitzError(unfit) from None
    return values


def _course(game: Game, about: Summary, player: str, played: Sequence[Any]) -> list[Hashable]:
    """What makes two games the same: who played what and when, and then each entry."""
    origin = played[0].imported_as
    where = origin.id if origin else about.id, about.at, player
    what = about.game, about.deal, rule_sets.key(game, about.rules)
    return [(where, what), *(_entry(event, event.ms) for event in played[1:])]


def _words(text: str) -> list[str]:
    return sorted(re.findall(r'[^\s,="]+(?:=[^\s,]+)?', re.sub(r" ?= ?", "=", text[:999].lower())))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]
