"""`solve`: whether a solitaire can be won."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from kibitz.core.ai import jobs, worker
from kibitz.core.errors import KibitzError
from kibitz.core.files.deals import Deal, Position, read_with_positions
from kibitz.core.game import Move, Rules, Verdict
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _, ngettext
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say

_FEW = 4
"""So many deals are solved sooner than more processes would start."""


def _seconds(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if not value > 0:
        raise click.BadParameter(_("it must be a number of seconds above 0."))
    return value


timeout_option = click.option(
    "--timeout",
    type=float,
    default=10,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help=_("For each position."),
)


@click.command(
    help=_("Decide whether deals or positions can be won by a player who knows every card.")
)
@common.game_argument
@common.deal_option
@common.deal_file_option
@common.rules_option
@timeout_option
@common.json_option
def solve(
    name: str,
    number: str | None,
    deal_file: Path | None,
    pairs: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    registry = common.registry()
    game = registry.game(name)
    options = common.options_of(game, pairs)
    registry.demand_solver(game)
    with blame(game.name):
        rules = game.rules(options)
    with blame(game.name, None):
        deals = _to_solve(rules, number, deal_file)
    work = [
        worker.job(registry, jobs.solve_deal, game, options, deal.cards, timeout)
        if isinstance(deal, Deal)
        else worker.job(registry, jobs.solve_position, game, options, deal.state, timeout)
        for deal in deals
    ]
    processes = worker.cores() if len(deals) > _FEW else 1
    counts: Counter[str] = Counter()
    hidden = len(deals) == 1 or not sys.stderr.isatty()
    bar = click.progressbar(
        length=len(deals), label=_("Solving"), show_pos=True, file=sys.stderr, hidden=hidden
    )
    with bar, closing(worker.run_all(work, processes)) as results:
        for place, (deal, (verdict, ms)) in enumerate(zip(deals, results, strict=True), 1):
            counts[verdict.result] += 1
            if not hidden:
                click.echo(f"\r{' ' * (bar.max_width or 0)}\r", nl=False, err=True)
            if as_json:
                emit({"id": deal.id, "verdict": verdict.result, "line": verdict.line, "ms": ms})
            else:
                say(safe(_words(deal, place, verdict, ms)))
            bar.update(1)
    if not as_json and len(deals) > 1:
        say(_("Winnable: {win}. Lost: {loss}. Undecided: {unknown}.").format_map(counts))
    elif not as_json and verdict.line:
        say(spelled(verdict.line))


def _to_solve(
    rules: Rules[Any, Any], number: str | None, file: Path | None
) -> list[Deal | Position]:
    common.at_most_one({"--deal": number, "--deal-file": file})
    if number is not None:
        return [common.numbered_deal(rules, number)]
    if file is None:
        raise KibitzError(_("Say which cards to solve, with --deal or --deal-file."))
    return read_with_positions(rules, file)


def _words(deal: Deal | Position, place: int, verdict: Verdict, ms: float) -> str:
    words = {
        "win": ngettext("won in {count} move", "won in {count} moves", len(verdict.line)),
        "loss": _("cannot be won"),
        "unknown": _("undecided"),
    }
    form = _("Deal {id}: {verdict} ({ms:,.0f} ms)")
    if isinstance(deal, Position):
        form = _("Position {id}: {verdict} ({ms:,.0f} ms)")
    return form.format(
        id=place if deal.id is None else deal.id, verdict=words[verdict.result], ms=ms
    )


def spelled(line: Sequence[Move]) -> str:
    return fill(", ".join(line), 80, initial_indent="  ", subsequent_indent="  ")
