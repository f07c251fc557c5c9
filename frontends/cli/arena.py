"""`arena`: computer players against each other."""

import sys

import click

from kibitz.core.ai.arena import Arena, Match
from kibitz.core.play import preferences
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import columns, emit, say


@click.command()
@common.game_argument
@click.option(
    "--seats",
    required=True,
    metavar="A,B[,C,D]",
    help="The players, who take turns in every seat. `hint` follows the game's hints.",
)
@click.option("--games", type=click.IntRange(1, 10**9), default=1000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="Decides every game.")
@common.rules_option
@common.json_option
def arena(
    name: str, seats: str, games: int, seed: int, pairs: tuple[str, ...], as_json: bool
) -> None:
    """Let computer players play each other, on all cores. Nothing is logged."""
    registry = common.registry()
    options = preferences.parse(registry.game(name), pairs)
    players = [player.strip() for player in seats.split(",")]
    ready = Arena(registry, Match(name, players, games, seed, options))
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=games, label="Playing", show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:
        results = ready.run(bar.update)
    if as_json:
        for result in results:
            low, high = (round(end, 4) for end in result.interval)
            counts = {"player": result.player, "wins": result.wins, "games": result.games}
            emit({**counts, "ms_per_move": round(result.ms_per_move, 4), "low": low, "high": high})
        return
    rows = [
        (
            result.player,
            f"{result.wins:,}",
            f"{result.wins / result.games:.1%}",
            "{:.1%} to {:.1%}".format(*result.interval),
            f"{result.ms_per_move:.3f}",
        )
        for result in results
    ]
    columns(["PLAYER", ">WINS", ">SHARE", ">95% INTERVAL", ">MS A MOVE"], rows)
    say(f"Games: {games:,}. Seed: {seed}.")
