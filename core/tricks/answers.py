"""Checks what a game's own methods give, so that a mistake is named where it is made."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from kibitz.core.cards import PACK, SUITS, Card, Cards
from kibitz.core.tricks.state import Naming, Passing, Public, Step, Trumps


class Limit(NamedTuple):
    """A sentence for the player, and the test that a card must pass."""

    sentence: str
    allows: Callable[[Card], bool]


def pack(cards: Cards) -> None:
    for card in cards:
        if not isinstance(card, Card) or card not in PACK:
            raise ValueError(f"the pack may hold only Card objects from PACK, not {card!r}")


def public(method: str, answer: object) -> Public:
    if not isinstance(answer, Public):
        raise TypeError(f"{method} must return a Public, as public._replace does, not {answer!r}")
    return answer


def yes_or_no(method: str, answer: object) -> bool:
    if answer is None:
        raise TypeError(f"{method} must return True or False, not None")
    return bool(answer)


def numbers(method: str, answer: Any) -> list[int]:
    found = _listed(method, answer)
    if not found or not all(isinstance(number, int) for number in found):
        raise TypeError(f"{method} must give one or more whole numbers, not {found!r}")
    return list(map(int, found))


def scores(answer: Any, seats: int) -> list[int]:
    if len(found := numbers("score", answer)) != seats:
        raise ValueError(f"score must give a number for each of {seats} seats, not {found!r}")
    return found


def lines(method: str, answer: Any) -> list[str]:
    return list(map(str, _listed(method, answer)))


def limits(answer: Any) -> list[Limit]:
    # This is asked for every card played, and most games have none.
    found = [] if answer == () else _listed("limits", answer)
    for limit in found:
        if not (isinstance(limit, tuple) and len(limit) == 2 and callable(limit[1])):
            raise TypeError(f"limits must give each as Limit(sentence, test), not {limit!r}")
    return found


def steps(answer: Any, dealt: Public) -> tuple[Step, ...]:
    found = _listed("before_play", answer)
    for step in found:
        match step:
            case Trumps(suit) if suit not in list(SUITS):
                raise ValueError(f"trumps must be C, D, H or S, not {suit!r}")
            case Passing(count) if not 0 < count <= dealt.size:
                raise ValueError(f"{count} cards cannot be passed from a hand of {dealt.size}")
            case Naming(seat) if seat not in dealt.alive:
                raise ValueError(f"seat {seat!r} cannot name trumps, as it is not dealt in")
        if not isinstance(step, Step):
            raise TypeError(f"before_play must give steps such as Bidding(), not {step!r}")
    if sum(isinstance(step, Passing) for step in found) > 1:
        raise ValueError("before_play may give only one Passing")
    return tuple(found)


def _listed(method: str, answer: Any) -> list[Any]:
    if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
        raise TypeError(f"{method} must return a list, or yield its items, not {answer!r}")
    return list(answer)
