"""Any scene as text."""

from collections.abc import Iterator
from itertools import combinations, groupby, zip_longest

from kibitz.core.cards import JOKERS, Card, Cards
from kibitz.core.log.events import Flag
from kibitz.core.play.state import Play
from kibitz.core.scene import Frame, Label, Pile, Scene
from kibitz.core.text import _, ngettext
from kibitz.frontends import wording
from kibitz.frontends.cli import marks
from kibitz.frontends.cli.output import safe

_WIDTH = 78


def heading(play: Play, game_id: str, about: str, number: str | None) -> str:
    title = play.game.title
    if number:
        title = _("{game}, deal {number}", game=title, number=number)
    return safe(" · ".join([title, about, _("game {id}", id=game_id)]))


def draw(scene: Scene, *, solo: bool) -> str:
    """A solitaire's piles go by the names that moves use, roughly where they lie on the table."""
    lines = [*(_grid(scene) if solo else _listed(scene)), *filter(None, [scene.prompt])]
    lines += sheet(scene)
    return "\n".join(safe(line).rstrip() for line in lines)


def sheet(scene: Scene) -> Iterator[str]:
    """The score sheet, if there is one."""
    if not scene.sheet:
        return
    names = [f"{row.place}. {row.name}" for row in scene.sheet.rows]
    cells = [scene.sheet.heads, *(row.cells for row in scene.sheet.rows)]
    widths = [2 + max(map(len, column)) for column in zip(*cells, strict=True)]
    for name, row in zip(["", *names], cells, strict=True):
        yield "  " + name.ljust(max(map(len, names))) + "".join(map(str.rjust, row, widths))


def tally(play: Play, scoring: str, ms: int) -> str:
    """The line under the table."""
    parts = [ngettext("{count} move", "{count} moves", play.step.count)]
    if (score := play.score(scoring)) is not None:
        sign = "-" if score < 0 else ""
        unit = "$" if scoring in play.game.money else ""
        parts.insert(0, _("Score {score}", score=f"{sign}{unit}{abs(score)}"))
    if play.options.get("timer"):
        parts.append(wording.clock(ms))
    if (status := play.status) != "playing":
        parts.append(marks.in_words(status))
    parts += map(marks.in_words, sorted(play.flags - {Flag.UNTIMED}))
    return safe(" · ".join(parts))


def _grid(scene: Scene) -> Iterator[str]:
    piles = sorted(scene.piles.values(), key=lambda pile: pile.at[::-1])
    columns = [pile for pile in piles if pile.step[1] > 0 and pile.spread is None]
    others = [pile for pile in piles if pile not in columns]
    # Only where piles cover each other does it matter just where they lie.
    covering = any(
        abs(a.at[0] - b.at[0]) < 0.9 and b.at[1] - a.at[1] < 1 for a, b in combinations(others, 2)
    )
    scale = min(9, _WIDTH / max(1, scene.size[0])) if covering else 0
    for _top, row in groupby(others, key=lambda pile: pile.at[1]):
        line = ""
        for pile in row:
            cell = f"{pile.name}: {_cards(pile)}  ".ljust(9)
            if line and len(line + cell) > _WIDTH + 2:
                yield line
                line = ""
            line = line.ljust(round(pile.at[0] * scale)) + cell
        yield line
    if labels := [item.text for item in scene.items if isinstance(item, Label) and item.text]:
        yield " · ".join(labels)
    width = max([len(pile.name) + 2 for pile in columns] + [6])
    across = max(1, _WIDTH // width)
    for first in range(0, len(columns), across):
        yield ""
        cells = [[p.name, *(map(_face, p.cards) if p.cards else ["--"])] for p in columns]
        for texts in zip_longest(*cells[first : first + across], fillvalue=""):
            yield "".join(text.rjust(width - 2) + "  " for text in texts)


def _listed(scene: Scene) -> Iterator[str]:
    """Labels that come together share a line, as do a pile and the badges that follow it."""
    titles = {pile.title for pile in scene.piles.values()}
    words: list[str] = []
    after_pile = False
    for item in scene.items:
        is_plain_label = isinstance(item, Label) and not item.badge
        if isinstance(item, Frame | Pile) or (after_pile and is_plain_label):
            yield from filter(None, [" · ".join(words)])
            words, after_pile = [], False
        if isinstance(item, Pile) and _matters(item):
            words, after_pile = [f"{item.title or item.name}: {_cards(item)}"], True
        elif isinstance(item, Label) and item.text and item.text not in titles:
            words.append(item.text)
    yield from filter(None, [" · ".join(words)])


def _matters(pile: Pile) -> bool:
    """Face-down piles that take no input are only furniture."""
    return any(card.face_up for card in pile.cards) or (bool(pile.cards) and pile.use != "none")


def _cards(pile: Pile) -> str:
    """What shows of a pile, then how many cards it covers."""
    if not pile.cards:
        return "--"
    if len(pile.cards) > 1 and not any(card.face_up for card in pile.cards):
        return ngettext("{count} face down", "{count} face down", len(pile.cards))
    shown: Cards = pile.cards[-1:]
    if pile.step != (0, 0):
        spread = range(len(pile.cards)) if pile.spread is None else pile.spread
        # A card shows if the next one is moved aside from it.
        beneath = [card for index, card in enumerate(pile.cards[:-1]) if index + 1 in spread]
        shown = (*beneath, *shown)
    faces, covered = " ".join(map(_face, shown)), len(pile.cards) - len(shown)
    return f"{faces} (+{covered})" if covered else faces


def _face(card: Card) -> str:
    if not card.face_up:
        return "##"
    # A joker goes by its notation, which fits a column and is what a move has to say.
    return str(card) if card in JOKERS else card.label
