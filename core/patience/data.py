"""What declarations are made of: frozen data that names piles before the table is known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Protocol, Self

from msgspec import Struct, structs

from kibitz.core.text import _


class Role(Enum):
    """What a pile is for. It names the pile in messages, deal files and the help."""

    TABLEAU = "tableau"
    FOUNDATION = "foundations"
    CELL = "cells"
    RESERVE = "reserve"
    STOCK = "stock"
    WASTE = "waste"


class Lookup(Protocol):
    """The table, as data sees it. Piles are made of data, so their class is not known here."""

    @property
    def piles(self) -> Mapping[str, Any]: ...
    @property
    def order(self) -> Sequence[str]: ...
    def select(self, wanted: Iterable[Selector], here: str = "") -> tuple[str, ...]: ...
    def title(self, names: Sequence[str]) -> str: ...


class Data(Struct, frozen=True, cache_hash=True):
    """Equal data plays alike, so searches can compare it and share tables made from it."""

    def bound(self, table: Lookup, here: str = "") -> Self:
        """A copy that knows which piles it means, as seen from the pile `here`."""
        changes: dict[str, object] = {}
        for field in self.__struct_fields__:
            value = getattr(self, field)
            if isinstance(value, Data):
                changes[field] = value.bound(table, here)
            elif isinstance(value, tuple) and value and isinstance(value[0], Data):
                changes[field] = tuple([each.bound(table, here) for each in value])
        return structs.replace(self, **changes) if changes else self

    def within(self) -> Iterable[Data]:
        """This, and all the data that it is made of."""
        yield self
        for value in structs.astuple(self):
            for each in value if isinstance(value, tuple) else [value]:
                if isinstance(each, Data):
                    yield from each.within()


class Along(Struct, frozen=True):
    """The piles so many places later in the same group, or earlier if negative."""

    offsets: tuple[int, ...]
    wrap: bool = False


class Neighbours(Enum):
    """Piles of the same group, by how they lie to this one on the table."""

    TOUCHING = "beside, above, below or corner to corner"
    IN_LINE = "in the same row or column"


def along(*offsets: int, wrap: bool = False) -> Along:
    """The piles so many places later in the same group, or earlier if negative."""
    return Along(offsets, wrap)


Selector = str | Role | Along | Neighbours
"""A pile such as `"t3"`, a group such as `"t"`, all the piles of a role, or a pile's neighbours."""
Piles = Selector | Iterable[Selector]


class Where(Data, frozen=True):
    """Some piles. Until it is bound, it knows only those that were given by name."""

    wanted: tuple[Selector, ...]
    names: tuple[str, ...] = ()
    title: str = ""

    def bound(self, table: Lookup, here: str = "") -> Where:
        names = table.select(self.wanted, here)
        return Where(self.wanted, names, table.title(names))


def where(piles: Piles) -> Where:
    wanted = (piles,) if isinstance(piles, Selector) or not isinstance(piles, Iterable) else piles
    wanted = tuple(wanted)
    for one in wanted:
        if not isinstance(one, Selector):
            raise ValueError(f'name piles as in "t3", "t" or kit.Role.WASTE, not {one!r}')
    names = tuple(one for one in wanted if isinstance(one, str))
    return Where(wanted, names, ", ".join(names))


def either(choices: Sequence[str]) -> str:
    if len(choices) < 2:
        return "".join(choices)
    # Translators: ends a list of cards, piles or numbers. {one} may hold several.
    return _("{one} or {other}", one=", ".join(choices[:-1]), other=choices[-1])
