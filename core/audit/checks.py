"""Whether an event is just what the table would have logged. Audit and import both ask.

Replay believes the shuffles, scores and clock that an event records. Here nothing is believed.
Each check raises `Refused` with its reason.
"""

from collections.abc import Sequence
from typing import Any

from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Game
from kibitz.core.history import players
from kibitz.core.history.summary import LONGEST
from kibitz.core.log.events import Data, Event, Flag, Kind
from kibitz.core.options import Opponent, Options, Scope
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.state import Play

GIVEN = frozenset({Flag.REPEATED, Flag.FORKED, Flag.IMPORTED})
"""The flags that a game starts with. The others follow from its events."""

_STAMP = {
    "n": "count of moves",
    "score": "score",
    "seat": "seat",
    "shuffles": "shuffles",
    "flags": "flags",
}
_OWN = ("player", "parent", "at_seq", "root", "flags")
"""All that a fork's opening does not copy from its parent's."""


def start(game: Game, data: Data) -> Play:
    """The deal of a `started` event."""
    options, flags = data["options"], set(data.get("flags", ()))
    _options(game, options)
    play = Play.start(game, {**data, "shuffles": data["shuffles"][:1]})
    _stamp(data, play.stamp(Kind.STARTED, None))
    fixed = preferences.rule_set(game, play.options)
    if data["version"] != game.version or data.get("ms") or "blocked" in data:
        raise Refused("It is not how a game starts.")
    if data["rules"] != {name: value for name, value in fixed.items() if name in options}:
        raise Refused("Its rule set is not that of its options.")
    if data.get("seats", []) != list(game.opponents(play.options)):
        raise Refused("Its opponents are not those of its options.")
    if "number" in data:
        number = shuffle.deal_number(data["number"])
        if shuffle.numbered(play.rules.pack, number) != play.deal:
            raise Refused(f"Its cards are not those of deal {number}.")
    imported, forked = "origin" in data, "parent" in data
    if (
        not flags <= GIVEN
        or imported != (Flag.IMPORTED in flags)
        or (forked != (Flag.FORKED in flags) and (forked or not imported))
        or forked != ("root" in data)
    ):
        raise Refused("Its flags do not say where the game came from.")
    return play


def step(play: Play, kind: str, data: Data) -> Play:
    """The game after one more event."""
    after = follow(play, kind, data)
    _stamp(data, after.stamp(kind, play))
    if "blocked" in data and not blocked(after):
        raise Refused("It says that no move is left, and there is one.")
    return after


def follow(play: Play, kind: str, data: Data) -> Play:
    """The game after an event whose stamp is yet to be made or checked."""
    ms = data.get("ms")
    if type(ms) is not int or not play.ms <= ms < LONGEST:
        raise Refused(f"The clock goes from {play.ms} ms to {ms}.")
    if ms and not play.touched:
        raise Refused("The clock runs before the first move.")
    if kind == Kind.MOVED:
        if "shuffles" in data:
            data = {name: value for name, value in data.items() if name != "shuffles"}
        try:
            return play.after(kind, data)
        except Refused as refusal:
            raise Refused(f"The move {data['move']!r:.60} is illegal. {refusal}") from None
    if kind == Kind.CONFIGURED:
        _options(play.game, data["options"])
    if kind in (Kind.UNDONE, Kind.REDONE):
        depth = play.options.get("undo")
        if depth == "off" or (depth == "single" and play.just_undone and kind == Kind.UNDONE):
            raise Refused(f"Undo was set to {depth}.")
    return play.after(kind, data)


def blocked(play: Play) -> bool:
    """Whether it is the person's turn and no move is legal."""
    return play.turn == PERSON and not play.rules.moves(play.view)


def fork(events: Sequence[Event], parent: Sequence[Event]) -> None:
    """A fork must begin with a faithful copy of its parent."""
    opening, count = events[0].data, events[0].data["at_seq"]
    if not 1 <= count <= len(parent) or parent[count - 1].id > events[0].id:
        raise Refused(f"It is forked from event {count} of a game that had no such event.")
    original = parent[0].data
    if opening["root"] != original.get("root", parent[0].stream):
        raise Refused("Its root is not that of its parent.")
    if set(opening["flags"]) != {*original.get("flags", ()), Flag.FORKED}:
        raise Refused("It lacks a flag of its parent.")
    if len(events) < count or _copied(events[:count]) != _copied(parent[:count]):
        raise Refused(f"It is not a faithful copy of game {parent[0].stream}.")


def house_event(state: players.Players, kind: str, data: Data) -> None:
    shapes: dict[str, dict[str, type]] = {
        Kind.PLAYER_CREATED: {},
        Kind.SIGNED_IN: {},
        Kind.PREFERENCES_SET: {"game": str, "values": dict},
        Kind.SAVED: {"name": str, "game": str, "stream": str, "seq": int},
        Kind.SAVE_DELETED: {"name": str},
        Kind.STATS_CLEARED: {"game": str},
        Kind.TIMES_CLEARED: {"game": str},
    }
    if kind not in shapes:
        raise Refused(f"The house has no event called {kind!r}.")
    for name, shape in {"player": str, **shapes[kind]}.items():
        if type(data.get(name)) is not shape:
            raise Refused(f"It lacks its {name}.")
    if kind == Kind.PLAYER_CREATED:
        players.clean(data["player"])
    else:
        player(state, data["player"])


def player(state: players.Players, name: str) -> None:
    if players.key(name) not in state.names:
        raise Refused(f"There was no player called {name!r}.")


def _copied(events: Sequence[Event]) -> list[tuple[str, dict[str, Any]]]:
    return [(e.kind, {n: v for n, v in e.data.items() if n not in _OWN}) for e in events]


def _stamp(data: Data, stamp: Data) -> None:
    # Most events are a move, its time and its stamp, and nothing else.
    if len(data) == len(stamp) + 2 and "move" in data and stamp.items() <= data.items():
        return
    for name, words in _STAMP.items():
        if data.get(name) != stamp.get(name):
            if name == "shuffles":
                raise Refused("Its shuffle is not the one that follows from the deal.")
            raise Refused(
                f"It records the {words} as {data.get(name)}; the rules give {_plain(stamp, name)}."
            )


def _plain(stamp: Data, name: str) -> object:
    return list(map(str, stamp[name])) if name == "flags" and name in stamp else stamp.get(name)


def _options(game: Game, values: Options) -> None:
    for option in preferences.declared(game):
        # Opponents and display options can be withdrawn without a new version of the rules.
        free = isinstance(option, Opponent) or option.scope is Scope.DISPLAY
        if option.name in values and not free:
            value = values[option.name]
            if preferences.resolve([option], values)[option.name] != value:
                raise Refused(f"The option {option.name} cannot be {value!r}.")
