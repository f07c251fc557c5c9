"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    kind: Literal["problem", "unverifiable", "cheat", "note"]
    """Only a problem fails the audit."""
    event: int | None
    game_id: str | None
    reason: str


@dataclass(kw_only=True)
class Report:
    """How many events and games were checked, and what was found in them."""

    events: int = 0
    games: int = 0
    cheats: int = 0
    unverifiable: int = 0
    failures: int = 0
    problems: list[Finding] = field(default_factory=list)
    """The first hundred failures, in the order of the log."""
    affected: list[str] = field(default_factory=list)
    """The id of every game that has a problem."""
    head: str = ""

    @property
    def ok(self) -> bool:
        return not self.failures
