"""`arena`: computer players against each other."""

import sys

import click

from kibitz.core.ai.arena import Arena, Match
from kibitz.core.language import formats
from kibitz.core.play import preferences
from kibitz.core.text import _
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import columns, emit, say


@click.command(help=_("Let computer players play each other, on all cores. Nothing is logged."))
@common.game_argument
@click.option(
    "--seats",
    required=True,
    metavar="A,B[,C,D]",
    help=_("The players, who take turns in every seat. `hint` follows the game's hints."),
)
@click.option("--games", type=click.IntRange(1, 10**9), default=1000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help=_("Decides every game."))
@common.rules_option
@common.json_option
def arena(
    name: str, seats: str, games: int, seed: int, pairs: tuple[str, ...], as_json: bool
) -> None:
    registry = common.registry()
    options = preferences.parse(registry.game(name), pairs)
    players = [player.strip() for player in seats.split(",")]
    ready = Arena(registry, Match(name, players, games, seed, options))
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=games, label=_("Playing"), show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:
        results = ready.run(bar.update)
    rows = []
    for result in results:
        low, high = result.interval
        if as_json:
            counts = {"player": result.player, "wins": result.wins, "games": result.games}
            figures = {"ms_per_move": result.ms_per_move, "low": low, "high": high}
            emit(counts | {key: round(figure, 4) for key, figure in figures.items()})
        else:
            wins, pace = formats.number(result.wins), formats.number(result.ms_per_move, ".3f")
            share = formats.number(result.wins / result.games, ".1%")
            interval = _("{low:.1%} to {high:.1%}", low=low, high=high)
            rows.append((result.player, wins, share, interval, pace))
    if not as_json:
        heads = [_("WINS"), _("SHARE"), _("95% INTERVAL"), _("MS A MOVE")]
        columns([_("PLAYER"), *(">" + head for head in heads)], rows)
        say(_("Games: {games:,}. Seed: {seed}.", games=games, seed=seed))
