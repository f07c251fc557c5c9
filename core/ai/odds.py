"""A game's file of measured deals: its odds, and the winnable deals in their grades."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from kibitz.core.ai import deal_lists
from kibitz.core.game import Game
from kibitz.core.history import rule_sets
from kibitz.core.options import Options, Scope, Toggle

GRADES = {"easy": "e", "medium": "m", "hard": "h"}
"""With the letter of each."""
ANY = "any"
UNGRADED, LOST, UNDECIDED = "w", "-", "?"

Cuts = tuple[float, float]
"""The least ease of an easy deal, and of a medium one."""


class ShortCut(Toggle):
    """An option that only saves moves, so that a deal is as winnable with it as without."""


class Odds(Struct, frozen=True):
    """What the solver made of a run of numbered deals, under one rule set."""

    rules: dict[str, Any]
    seconds: float
    """For each deal."""
    first: Annotated[int, Meta(ge=1)]
    deals: Annotated[str, Meta(pattern=r"\A[emhw?-]+\Z")]
    """A letter for each deal, from number `first` on."""
    cuts: Cuts | None = None

    @property
    def tried(self) -> int:
        return len(self.deals)

    @property
    def lost(self) -> int:
        return self.deals.count(LOST)

    @property
    def undecided(self) -> int:
        return self.deals.count(UNDECIDED)

    @property
    def won(self) -> int:
        return self.tried - self.lost - self.undecided

    def numbers(self, grade: str = ANY) -> list[int]:
        """Of the winnable deals."""
        letters = [*GRADES.values(), UNGRADED] if grade == ANY else [GRADES[grade]]
        return [n for n, letter in enumerate(self.deals, self.first) if letter in letters]

    def grade(self, number: int) -> str | None:
        index = number - self.first
        if not 0 <= index < len(self.deals):
            return None
        return next((grade for grade in GRADES if GRADES[grade] == self.deals[index]), None)


def measured(game: Game) -> Sequence[Odds]:
    """Each rule set's. A file that is missing, damaged or about another game has none."""
    return deal_lists.load(game, Path(game.deals), Odds) if game.deals else ()


def of(game: Game, options: Options) -> Odds | None:
    """Those that were measured under just these rules."""
    rules = rule_sets.of(game, options)
    for option in [option for option in game.options if not isinstance(option, ShortCut)]:
        bends_the_rules = option.scope in (Scope.FIXED, Scope.LIVE) and option.name not in rules
        if bends_the_rules and options.get(option.name, option.default) != option.default:
            return None
    key = rule_sets.key(game, rules)
    return next((odds for odds in measured(game) if rule_sets.key(game, odds.rules) == key), None)


def write(game: Game, path: Path, rule_sets: Sequence[Odds]) -> None:
    deal_lists.save(game, path, rule_sets)


def thirds(eases: Mapping[int, float]) -> tuple[dict[int, str], Cuts | None]:
    """The grade of each deal number, and where they part. Deals that are all alike get none."""
    ranked = sorted(eases, key=lambda number: -eases[number])
    if len(ranked) < len(GRADES) or eases[ranked[0]] == eases[ranked[-1]]:
        return {}, None
    grades = {number: list(GRADES)[3 * n // len(ranked)] for n, number in enumerate(ranked)}
    least = {grades[number]: eases[number] for number in ranked}
    return grades, (least["easy"], least["medium"])


def grades_of(ease: float, cuts: Cuts) -> list[str]:
    """A deal that lies just on a cut could be of either grade."""
    easy, medium = cuts
    fits = {"easy": ease >= easy, "medium": easy >= ease >= medium, "hard": medium >= ease}
    return [grade for grade in GRADES if fits[grade]]
