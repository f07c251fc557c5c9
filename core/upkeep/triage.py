"""Decides how much of each recovered game can be kept, so that the new log passes its audit."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from kibitz.core.audit import changes, checks
from kibitz.core.errors import FAULTS, KibitzError, PluginError, Refused
from kibitz.core.log.events import Flag, GameEvent
from kibitz.core.log.names import key
from kibitz.core.log.rows import Entry, Row
from kibitz.core.play.rulebook import Rulebook
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import Limit
from kibitz.core.upkeep.recovery import Recovered
from kibitz.core.upkeep.witness import Witness


class Triage:
    """Takes the games in the order in which they begin."""

    def __init__(self, recovered: Recovered, registry: Registry, witness: Witness) -> None:
        self._recovered, self._witness = recovered, witness
        self._registry, self._rulebook = registry, Rulebook(registry)
        self.kept: dict[str, int] = {}
        """How many of each game's events."""
        self.openings: dict[str, Row] = {}
        """The first events that had to be changed or made up, for a fork to have a parent."""
        self.cut: set[str] = set()
        self.tampered = set(recovered.edited)

    def judge(self, stream: str, players: Mapping[str, int] | None) -> int:
        """Gives the number of the game's events that were found.

        `players` says with which event each was created, unless some such events may be lost.
        """
        found = self._recovered.rows_of(stream)
        if stream in self.openings:
            return len(found)
        rows = _unbroken(found)
        if rows and stream in self._recovered.suspect and not self._witness.vouches_for(rows):
            rows = rows[:-1]
            self.tampered.add(stream)
        rows = rows[: self._playable(rows)]
        if rows and (self._witness.objects_to(rows) or _by_a_stranger(rows[0], players)):
            rows = []
            self.tampered.add(stream)
        self.kept[stream] = len(rows)
        if rows:
            self._tie_to_relatives(rows[0])
        if self.kept[stream] < len(found):
            self.cut.add(stream)
        return len(found)

    def _playable(self, rows: list[Row]) -> int:
        """How many of the events follow from the rules, and leave no ending unsaid."""
        if not rows:
            return 0
        try:
            opening = rows[0].opening()
            game = self._rulebook.game(opening)
        except PluginError:
            # Without its rules, the hashes must do.
            return len(rows)
        except KibitzError:
            self.tampered.add(rows[0].stream)
            return 0
        plays = []
        try:
            with Limit(game.name):
                plays.append(checks.start(game, opening))
            for row in rows[1:]:
                with Limit(game.name):
                    event = row.decode()
                    assert isinstance(event, GameEvent)
                    plays.append(checks.step(plays[-1], event))
        except FAULTS as error:
            if changes.explanation(self._registry, rows[: len(plays) + 1], error):
                return len(rows)
            self.tampered.add(rows[0].stream)
        sound = len(plays)
        with suppress(KibitzError):
            while plays and not plays[-1].ended and plays[-1].outcome:
                plays.pop()
        if len(plays) < sound == len(rows) and changes.explanation(self._registry, rows, Refused()):
            return sound
        return len(plays)

    def _tie_to_relatives(self, first: Row) -> None:
        """A fork or a line has a copy of all that it needs, so it outlives its original."""
        stream, kept = first.stream, self.kept
        opening = logged = first.opening()
        if opening.root is None:
            return
        if not kept.get(opening.root):
            self._make_up(opening.root, first)
        if opening.parent and not kept.get(opening.parent):
            opening = replace(opening, parent=opening.root, at_seq=1)
        elif opening.parent:
            opening = replace(opening, at_seq=min(opening.at_seq, kept[opening.parent]))
        if opening.shares:
            lines = {name: count for name, count in opening.shares.items() if kept.get(name)}
            shares = {name: min(count, kept[name], kept[stream]) for name, count in lines.items()}
            opening = replace(opening, shares=shares)
        if opening.at_seq > kept[stream]:
            opening = replace(opening, at_seq=kept[stream])
        if opening != logged:
            self.openings[stream] = replace(first, data=Entry.of(opening).data)
        try:
            checks.relatives(stream, opening, self._rows_kept)
        except KibitzError:
            kept[stream] = 0
            self.tampered.add(stream)

    def _make_up(self, root: str, relative: Row) -> None:
        """The deal alone, from a relative's copy of it."""
        copy = relative.opening()
        opening = replace(copy.unrelated(), moment=copy.moment)
        if copy.parent:
            opening = replace(opening, flags=tuple(f for f in copy.flags if f != Flag.FORKED))
        elif copy.was != root:
            opening = replace(opening, was=copy.was)
        self.openings[root] = replace(relative, id=0, stream=root, data=Entry.of(opening).data)
        self.kept[root] = 1
        self.cut.add(root)

    def _rows_kept(self, stream: str) -> list[Row]:
        rows = self._recovered.rows_of(stream)[: self.kept.get(stream, 0)]
        return [self.openings[stream], *rows[1:]] if stream in self.openings else rows


def _unbroken(rows: list[Row]) -> list[Row]:
    """As far as none is missing or out of its order."""
    for count, row in enumerate(rows):
        if row.seq != count + 1 or (count and row.id < rows[count - 1].id):
            return rows[:count]
    return rows


def _by_a_stranger(first: Row, players: Mapping[str, int] | None) -> bool:
    opening = first.opening()
    if players is None or opening.imported_as:
        return False
    return players.get(key(opening.player), first.id) >= first.id
