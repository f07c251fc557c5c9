"""Whether a plugin's rules answer at all. The kit takes `None` for no, so nothing else tells."""

import dis
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from types import CodeType, FrameType

from kibitz.core.cards import Card
from kibitz.core.patience import Board, Patience
from kibitz.core.plugins.places import Place, is_foreign
from kibitz.core.testing import tracing
from kibitz.core.text import _


def watched(complain: Callable[[str], object]) -> AbstractContextManager[None]:
    """`return top and top.red` may well give `None`, so only a missing answer counts."""

    def hear(frame: FrameType, result: object) -> None:
        code = frame.f_code
        if result is not None or not is_foreign(code.co_filename):
            return
        if frame.f_lasti in _empty_returns(code) and _is_rule(frame):
            complain(no_answer(Place.at(code.co_filename, code.co_firstlineno)))

    return tracing.returns(hear)


def no_answer(rule: Place) -> str:
    return _(
        "The rule at {file}, line {line}, returns None, which refuses the move."
        " Make it return True or False on every path.",
        file=rule.file,
        line=rule.line,
    )


def _is_rule(frame: FrameType) -> bool:
    """The kit calls a rule with two cards, or with a run, a pile and a board."""
    code, caller = frame.f_code, frame.f_back
    if caller is None or is_foreign(caller.f_code.co_filename):
        return False
    given = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    match given:
        case [Patience(), *_rest]:
            return False
        case [*_self, Card(), Card()] | [*_self, tuple(), str(), Board()]:
            return True
    return False


@cache
def _empty_returns(code: CodeType) -> set[int]:
    """The offsets at which a function ends with nothing, or with a `None` that is spelt out."""
    found, after_none = set(), False
    for step in dis.get_instructions(code):
        is_none = step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval is None
        if (step.opname, is_none) == ("RETURN_CONST", True) or (
            step.opname == "RETURN_VALUE" and after_none
        ):
            found.add(step.offset)
        after_none = is_none
    return found
