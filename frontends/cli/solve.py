"""`solve` and `review`: whether a solitaire can be won, and where it was lost."""

import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path
from textwrap import fill

import click

from kibitz.core import kibitzer
from kibitz.core.cards import Cards
from kibitz.core.errands import Context
from kibitz.core.errors import KibitzError
from kibitz.core.game import Move, Verdict
from kibitz.core.options import Options
from kibitz.core.plugins import Registry, blame
from kibitz.core.shuffle import Chance
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say

_FEW = 4
"""So many deals are solved sooner than other processes would start."""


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
    game = common.registry().game(name)
    context = Context(common.registry(), game, common.options_of(game, pairs))
    with blame(game.name):
        solver, rules = context.solver, context.rules
    deals = common.deals_of(rules, number, deal_file)
    if not deals:
        raise KibitzError("Say which cards to solve, with --deal or --deal-file.")
    # Compiled once here, the kernels are in the cache for the other processes.
    with blame(game.name):
        solver.prepare()
    counts: Counter[str] = Counter()
    hidden = len(deals) == 1 or not sys.stderr.isatty()
    bar = click.progressbar(
        length=len(deals), label="Solving", show_pos=True, file=sys.stderr, hidden=hidden
    )
    with bar, closing(_verdicts(context, timeout, [deal.cards for deal in deals])) as results:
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
    club = common.open_club()
    play = club.replay(game_id)[-1]
    steps = play.step.line()
    with blame(play.game.name):
        solver = Context(common.registry(), play.game, play.options).solver
        honest = len(states := play.fair_states())
        found = kibitzer.review(solver, play.honest, states, play.options, timeout)
    if as_json:
        keys = ("winnable", "lost_at", "better", "last_winnable", "first_lost", "line")
        emit({key: getattr(found, key) for key in keys})
        return
    if honest < len(steps):
        say(f"Move {honest} was a cheat, so the review stops before it.")
    for sentence in _story(found, [step.move for step in steps[:honest]]):
        say(sentence)


def _story(found: kibitzer.Review, moves: Sequence[Move]) -> Iterator[str]:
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


def _verdicts(
    context: Context, seconds: float, deals: Sequence[Cards]
) -> Generator[tuple[Verdict, float], None, None]:
    """Each deal's verdict and milliseconds, in order."""
    allowed = getattr(os, "sched_getaffinity", None)
    cores = min(len(allowed(0)) if allowed else os.cpu_count() or 1, len(deals))
    if cores == 1 or len(deals) <= _FEW:
        yield from (_timed(context, seconds, cards) for cards in deals)
        return
    spawn = multiprocessing.get_context("spawn")
    stop = spawn.Event()
    pool = ProcessPoolExecutor(cores, spawn, _enter, (context.game.name, context.options, stop))
    try:
        yield from pool.map(partial(_work, seconds), deals)
    except BrokenProcessPool:
        raise KibitzError("A solving process died, so the other deals have no verdict.") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _timed(c: Context, seconds: float, cards: Cards) -> tuple[Verdict, float]:
    with blame(c.game.name):
        c.solver.prepare()
        began, state = time.perf_counter(), c.rules.start(Chance(cards))
        verdict = kibitzer.solve(c.solver, c.rules, state, c.options, seconds, c.cancelled)
    return verdict, round(1000 * (time.perf_counter() - began), 2)


_context: Context
"""A worker's own. Plugins are loaded afresh there, since their functions need not pickle."""


def _enter(name: str, options: Options, stop: Event) -> None:
    global _context
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    registry = Registry()
    _context = Context(registry, registry.game(name), options, stop.is_set)


def _work(seconds: float, cards: Cards) -> tuple[Verdict, float]:
    return _timed(_context, seconds, cards)
