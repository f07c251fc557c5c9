"""`solve` and `review`: whether a solitaire can be won, and where it was lost."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from textwrap import fill

import click

from kibitz.core.ai import analysis, jobs, worker
from kibitz.core.errors import KibitzError
from kibitz.core.game import Move, Verdict
from kibitz.core.plugins.blame import blame
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say

_FEW = 4
"""So many deals are solved sooner than more processes would start."""


def _seconds(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if not value > 0:
        raise click.BadParameter("it must be a number of seconds above 0.")
    return value


timeout_option = click.option(
    "--timeout",
    type=float,
    default=10,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help="For each position.",
)


@click.command()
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
    """Decide whether deals can be won by a player who knows every card."""
    registry = common.registry()
    game = registry.game(name)
    options = common.options_of(game, pairs)
    if registry.solver(game) is None:
        raise KibitzError(f"{game.title} has no solver.")
    with blame(game.name):
        rules = game.rules(options)
    deals = common.deals_of(rules, number, deal_file)
    if not deals:
        raise KibitzError("Say which cards to solve, with --deal or --deal-file.")
    work = [
        worker.errand(registry, jobs.solve_deal, game, options, deal.cards, timeout)
        for deal in deals
    ]
    processes = worker.cores() if len(deals) > _FEW else 1
    counts: Counter[str] = Counter()
    hidden = len(deals) == 1 or not sys.stderr.isatty()
    bar = click.progressbar(
        length=len(deals), label="Solving", show_pos=True, file=sys.stderr, hidden=hidden
    )
    with bar, closing(worker.run_all(work, processes)) as results:
        for place, (deal, (verdict, ms)) in enumerate(zip(deals, results, strict=True), 1):
            counts[verdict.result] += 1
            if not hidden:
                click.echo(f"\r{' ' * (bar.max_width or 0)}\r", nl=False, err=True)
            if as_json:
                emit({"id": deal.id, "verdict": verdict.result, "line": verdict.line, "ms": ms})
            else:
                say(f"Deal {safe(place if deal.id is None else deal.id)}: {_words(verdict, ms)}")
            bar.update(1)
    if not as_json and len(deals) > 1:
        say(f"Winnable: {counts['win']}. Lost: {counts['loss']}. Undecided: {counts['unknown']}.")
    elif not as_json and verdict.line:
        say(_spelled(verdict.line))


@click.command()
@click.argument("game_id", metavar="ID")
@timeout_option
@common.json_option
def review(game_id: str, timeout: float, as_json: bool) -> None:
    """Find the move that lost a solitaire."""
    controller = common.open_controller()
    play = controller.replay(game_id)[-1]
    steps = play.step.line()
    honest = len(states := play.fair_states())
    found: analysis.Review = worker.run(
        worker.errand(controller.registry, jobs.review, play.game, play.options, states, timeout)
    )
    if as_json:
        keys = ("winnable", "lost_at", "better", "last_winnable", "first_lost", "line")
        emit({key: getattr(found, key) for key in keys})
        return
    if honest < len(steps):
        say(f"Move {honest} was a cheat, so the review stops before it.")
    for sentence in _story(found, [step.move for step in steps[:honest]]):
        say(sentence)


def _story(found: analysis.Review, moves: Sequence[Move]) -> Iterator[str]:
    """`moves[n]` is the move with number `n`."""
    yield {
        True: "The deal could be won.",
        False: "The deal could not be won, however it was played.",
        None: "The solver could not decide the deal. A longer --timeout may help.",
    }[found.winnable]
    if found.last_winnable is None:
        return
    if found.lost_at is not None:
        yield f"Move {found.lost_at}, {moves[found.lost_at]}, threw it away."
        yield f"{found.better} would have kept it alive, and this wins from there:"
    elif not found.line:
        yield "And it was won."
        return
    elif found.last_winnable == len(moves) - 1:
        yield "No move threw it away. This still wins from the last position:"
    else:
        end = "undecided" if found.first_lost is None else f"lost after move {found.first_lost}"
        yield f"It was still winnable after move {found.last_winnable}, and later {end}."
        yield "A longer --timeout may find the move. This wins from the last sure position:"
    yield _spelled(found.line)


def _words(verdict: Verdict, ms: float) -> str:
    words = {"win": f"won in {len(verdict.line)} moves", "loss": "cannot be won"}
    return f"{words.get(verdict.result, 'undecided')} ({ms:,.0f} ms)"


def _spelled(line: Sequence[Move]) -> str:
    return fill(", ".join(line), 80, initial_indent="  ", subsequent_indent="  ")
