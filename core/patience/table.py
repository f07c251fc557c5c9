"""All the piles of a game, in which declarations look up the ones that they mean."""

from collections.abc import Iterable, Sequence

from kibitz.core.patience.data import Along, Neighbours, Role, Selector, either
from kibitz.core.patience.piles import Pile
from kibitz.core.text import _


def group_of(name: str) -> str:
    """`t` for `t12`."""
    return name.rstrip("0123456789")


def is_meant(pile: Pile, wanted: Iterable[Selector]) -> bool:
    return any(one in (pile.name, group_of(pile.name), pile.role) for one in wanted)


class NoPileError(ValueError):
    def __init__(self, user: str, name: object) -> None:
        super().__init__(f"{user or 'the game'} needs {name}, which is no pile")
        self.name = name


class Table:
    def __init__(self, piles: Iterable[Pile]) -> None:
        self.piles = {pile.name: pile for pile in piles}
        self.order: list[str] = []
        """The pile that gets each card of the pack, once that is known."""
        self._groups: dict[Selector, list[str]] = {role: [] for role in Role}
        for pile in self.piles.values():
            self._groups[pile.role].append(pile.name)
            self._groups.setdefault(group_of(pile.name), []).append(pile.name)

    def select(self, wanted: Iterable[Selector], here: str = "") -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for one in wanted for name in self._select(one, here)))

    def title(self, names: Sequence[str]) -> str:
        """What some piles are called in a sentence."""
        wholes = {
            Role.TABLEAU: _("the tableau"),
            Role.FOUNDATION: _("the foundations"),
            Role.CELL: _("the cells"),
            Role.RESERVE: _("the reserves"),
        }
        titles = []
        for name in names:
            pile = self.piles[name]
            kin = self._groups[pile.role]
            is_whole = pile.role in wholes and len(kin) > 1 and set(kin).issubset(names)
            titles.append(wholes[pile.role] if is_whole else pile.title)
        titles = list(dict.fromkeys(titles))
        if len(titles) > 3 and list(names) == self._groups[group_of(names[0])]:
            return _("{first} to {last}", first=titles[0], last=titles[-1])
        return either(titles)

    def _select(self, one: Selector, here: str) -> Sequence[str]:
        if isinstance(one, Along | Neighbours):
            return self._around(one, here)
        if isinstance(one, str) and one in self.piles:
            return [one]
        if one not in self._groups:
            raise NoPileError(here, one)
        return self._groups[one]

    def _around(self, one: Along | Neighbours, here: str) -> list[str]:
        if not here:
            raise ValueError("only a pile's own rule can speak of its neighbours")
        group = self._groups[group_of(here)]
        if isinstance(one, Along):
            places = [group.index(here) + offset for offset in one.offsets]
            places = [place % len(group) for place in places] if one.wrap else places
            return [group[place] for place in places if 0 <= place < len(group)]
        columns, rows = (sorted({self.piles[name].at[axis] for name in group}) for axis in (0, 1))
        cells = {
            name: (columns.index(self.piles[name].at[0]), rows.index(self.piles[name].at[1]))
            for name in group
        }
        x, y = cells.pop(here)
        if one is Neighbours.TOUCHING:
            return [name for name, (u, v) in cells.items() if abs(u - x) <= 1 and abs(v - y) <= 1]
        return [name for name, (u, v) in cells.items() if u == x or v == y]
