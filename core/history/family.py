"""A deal with its forks, and with the lines that it took in other logs. They count as one game."""

from operator import attrgetter

from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag

Family = dict[str, Summary]
"""The games of one root, by id."""


def settle(family: Family) -> None:
    """Works out what each game owes to the others. Which of them came first to the log is moot."""
    games = list(family.values())
    _compare_lines(family)
    dealt = [game for game in games if not game.forked]
    root = family.get(games[0].root, games[0])
    if root.id == root.root:
        root.entered = min((game.counted for game in dealt if game.counted), default=root.first)

    # Nobody's figures change by what somebody else does with a copy of their game.
    played = [game for game in games if game.counted and game.player == root.player]
    decider = min(played, key=Summary.precedence, default=None)
    for game in games:
        game.decides = game is decider and Flag.IMPORTED not in game.flags

    # To finish a game a second time is to play on from a copy, which sets no best time.
    finished = sorted((game for game in dealt if game.played_out), key=Summary.precedence)
    for game in finished[1:]:
        game.infer(Flag.FORKED)


def _compare_lines(family: Family) -> None:
    """A line in which nothing was played since it parted from another is only a stale copy."""
    for game in family.values():
        game.outrun_by = ""
    for game in sorted(family.values(), key=attrgetter("id")):
        earlier = [family[name] for name in game.shares if name in family]
        if earlier:
            game.player, game.claimed = earlier[0].player, earlier[0].claimed
        for line in earlier:
            if game.acted <= game.shares[line.id]:
                game.outrun_by = line.id
            elif line.acted <= game.shares[line.id]:
                line.outrun_by = game.id
