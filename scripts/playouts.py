"""Follows games recorded from PySolFC, and compares the deal, the legal moves and their results.

    python -m scripts.playouts FOLDER [NAME ...]

FOLDER has a file NAME.jsonl for each game. `docs/playouts.md` describes the format, what is
allowed for, and the differences that remain.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kibitz.core import testing
from kibitz.core.patience import Board, Patience, Role, Transfer
from kibitz.core.plugins.registry import Registry
from scripts.pysol_board import Piles, board_of, names_of

Key = tuple[str, int, str] | frozenset[str] | str
"""A move as both programs can state it: source, count and target; a pair of piles; or `deal`."""

_GAMES = Registry()
TERRACES = ["generalspatience", "fallingstar", "signora", "blondesandbrunettes", "wood"]
WITH_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "klondike": ("klondike", {"stock": "draw1-unlimited"}),
    "klondike3": ("klondike", {"stock": "draw3-unlimited"}),
    "spider": ("spider", {"suits": 4}),
    "spider1": ("spider", {"suits": 1}),
    "spider2": ("spider", {"suits": 2}),
    "threeshuffles": ("labellelucie", {"draw": True}),
    "golfqueens": ("golf", {"queens": True}),
    "golfwrap": ("golf", {"wrap": True}),
    "canfield": ("canfield", {"spaces": True}),
    "pyramid": ("pyramid", {"whole_pack": True, "shows": True}),
    **{form: ("terrace", {"form": form}) for form in TERRACES},
}
OWN_DEALS = {
    "bakersdozen", "beleagueredcastle", "canfield", "fortythieves", "fourcorners", "golf",
    "klondike", "labellelucie", "pyramid", "spider", "yukon",
}  # fmt: skip
"""These had their numbered deals before they were compared with PySolFC, and keep them."""
SHORT_CUTS = {
    "beleagueredcastle", "castlesinspain", "citadel", "exiledkings", "siegecraft", "simplesimon",
    "streetsandalleys", "stronghold",
}  # fmt: skip
"""PySolFC lists runs here that the rules move card by card. The playouts never make those moves."""


class Follower:
    """Takes each position from the record, so that one difference does not hide the next."""

    def __init__(self, name: str, line: dict[str, Any]) -> None:
        game, options = WITH_OPTIONS.get(name, (name, {}))
        rules, self.board = testing.deal(_GAMES.game(game), line["deal"], **options)
        assert isinstance(rules, Patience)
        self.has_own_deals = game in OWN_DEALS
        self.name, self.rules, self.line = name, rules, line
        self.piles: Piles = {pile: cards.split() for pile, _kind, cards in line["piles"]}
        self.names = names_of(rules)

    def differences(self) -> Iterator[tuple[str, str]]:
        """Each kind of difference, with its details. A position that was compared yields `ok`."""
        if not self.has_own_deals and (found := self._unlike(self.board)):
            yield "deal", found
        for number, step in enumerate([*self.line["steps"], self.line["end"]], 1):
            for kind, details in self._follow(step):
                yield kind, f"step {number}: {details}"

    def _follow(self, step: dict[str, Any]) -> Iterator[tuple[str, str]]:
        rules, lying = self.rules, board_of(self.rules, self.board, self.piles, self.names)
        board = self.board = rules.settle(lying)
        # Where the player must do what Kibitz does unasked, the position has no counterpart.
        comparable = board.piles == lying.piles
        if step.get("why") == "won" and not rules.won(board):
            yield "win", "PySolFC has won"
        ours = self._our_moves(board) if comparable and not rules.won(board) else None
        if ours is not None:
            theirs = {self._key(board, *move) for move in _moves(step["legal"])} - {None}
            missing = {key for key in theirs - ours.keys() if not self._is_short_cut(key)}
            extra = ours.keys() - theirs
            if missing or extra:
                yield "moves", f"only PySolFC {missing or ''}, only Kibitz {extra or ''}"
            yield "ok", ""
        if "move" not in step:
            return
        for pile, (keep, cards) in step["piles"].items():
            self.piles[pile] = self.piles[pile][:keep] + cards.split()
        source, count, target = next(_moves(step["move"]))
        if ours and (choices := ours.get(self._key(board, source, count, target))):
            results = [rules.apply(board, move, tuple) for move in choices]
            self.board = min(results, key=lambda result: len(self._unlike(result)))
            if not step.get("shuffled") and (found := self._unlike(self.board)):
                yield "result", f"{step['move']} {found}"

    def _our_moves(self, board: Board) -> dict[Key | None, list[str]]:
        moves: dict[Key | None, list[str]] = {}
        for transfer in self.rules.transfers(board):
            key = self._our_key(board, transfer)
            moves.setdefault(key, []).append(self.rules._spell(board, transfer))
        moves["deal"] = [move for move in self.rules.moves(board) if move in self.rules.actions]
        return {key: found for key, found in moves.items() if key and found}

    def _key(self, board: Board, source: str, count: int, target: str) -> Key | None:
        if source == "deal":
            return source
        if source[0] == "f":
            return None
        target = "f" if target[0] == "f" else self.names.get(target, target)
        return self._our_key(board, Transfer(self.names.get(source, source), 0, count, target))

    def _our_key(self, board: Board, transfer: Transfer) -> Key | None:
        source, _start, count, target = transfer
        if source in self.rules.home:
            return None
        if board.piles.get(target) and self.rules.piles[target].landing == "pairs":
            return frozenset([source, target])
        return source, count, "f" if target in self.rules.home else target

    def _is_short_cut(self, key: Key | None) -> bool:
        return self.name in SHORT_CUTS and isinstance(key, tuple) and key[1] > 1

    def _unlike(self, board: Board) -> str:
        """How a board differs from the record. The foundations count as one heap."""
        theirs = self.rules.settle(board_of(self.rules, board, self.piles, self.names))
        for name, pile in self.rules.piles.items():
            is_aside = pile.role is Role.RESERVE and not pile.lift
            is_in_play = pile.role is not Role.FOUNDATION and not is_aside
            if is_in_play and theirs.piles[name] != board.piles[name]:
                shown = (" ".join(each.piles[name][-8:]) for each in (theirs, board))
                return "{} is [{}] in PySolFC and [{}] in Kibitz".format(name, *shown)
        return ""


def _moves(text: str) -> Iterator[tuple[str, int, str]]:
    for word in text.split():
        if word == "deal":
            yield word, 0, ""
            continue
        lifted, targets = word.split(">")
        source, count = lifted.split(":")
        yield from ((source, int(count), target) for target in targets.split(","))


def compare(path: Path) -> tuple[Counter[str], dict[str, str]]:
    """How often each kind of difference occurs in a file, and the first of each kind."""
    counts: Counter[str] = Counter()
    firsts: dict[str, str] = {}
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not text.strip():
            continue
        try:
            line = json.loads(text)
            found = list(Follower(path.stem, line).differences())
        except (ValueError, LookupError, AttributeError, TypeError) as error:
            sys.exit(f"Line {number} of {path} cannot be followed: {error!r}.")
        for kind, details in found:
            counts[kind] += 1
            firsts.setdefault(kind, f"deal {line['deal']}, {details}")
    if not counts:
        sys.exit(f"{path} holds no position.")
    return counts, firsts


def main(folder: str, *names: str) -> None:
    known = {game.name for game in _GAMES.games()} | WITH_OPTIONS.keys()
    paths = [path for path in sorted(Path(folder).glob("*.jsonl")) if path.stem in (names or known)]
    agreeing = positions = 0
    for path in paths:
        counts, firsts = compare(path)
        positions += counts.pop("ok", 0)
        agreeing += not counts
        for kind, count in counts.items():
            print(f"{path.stem}: {kind} differs {count} times; first in {firsts[kind]}")
    print(
        f"{agreeing} of {len(paths)} files agree throughout. {positions} positions were compared."
    )


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    main(*sys.argv[1:])
