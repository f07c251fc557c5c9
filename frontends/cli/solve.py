"""`solve` and `review`: whether a solitaire can be won, and where it was lost."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from textwrap import fill
from typing import Any

import click
from msgspec import structs

from kibitz.core.ai import analysis, jobs, worker
from kibitz.core.ai.lesson import Lesson
from kibitz.core.errors import KibitzError
from kibitz.core.files.deals import Deal, Position, read_with_positions
from kibitz.core.game import Move, Rules, Verdict
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _, ngettext
from kibitz.frontends import lessons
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
        say(_spelled(verdict.line))


def _to_solve(
    rules: Rules[Any, Any], number: str | None, file: Path | None
) -> list[Deal | Position]:
    common.at_most_one({"--deal": number, "--deal-file": file})
    if number is not None:
        return [common.numbered_deal(rules, number)]
    if file is None:
        raise KibitzError(_("Say which cards to solve, with --deal or --deal-file."))
    return read_with_positions(rules, file)


@click.command(help=_("Find the move that lost a solitaire, and what would have won it."))
@click.argument("game_id", metavar="ID")
@timeout_option
@common.json_option
def review(game_id: str, timeout: float, as_json: bool) -> None:
    controller = common.open_controller()
    past = controller.past(game_id)
    play, turns = past.last, past.turns()
    job = worker.job(controller.registry, jobs.teach, play.game, play.options, turns, timeout)
    found, lesson = worker.run(job)
    if as_json:
        keys = ("winnable", "lost_at", "better", "last_winnable", "first_lost", "line")
        emit({key: getattr(found, key) for key in keys} | _taught(lesson))
        return
    moves = [step.move for step in play.step.line()]
    if len(turns) < len(moves):
        say(_("Move {nth} was a cheat, so the review stops before it.", nth=len(turns)))
    for sentence in _story(found, lesson, moves[: len(turns)]):
        say(sentence)


def _taught(lesson: Lesson | None) -> dict[str, Any]:
    sight = lesson.sight if lesson else None
    counts = structs.asdict(sight) if sight else {}
    return {
        "lead": lesson.lead if lesson else (),
        "mattered": lesson.lead[-1] if lesson else None,
        "fault": counts.pop("fault", None),
        "samples": counts if sight and sight.deals else None,
    }


def _story(found: analysis.Review, lesson: Lesson | None, moves: Sequence[Move]) -> Iterator[str]:
    """`moves[n]` is the move with number `n`."""
    yield {
        True: _("The deal could be won."),
        False: _("The deal could not be won, however it was played."),
        None: _("The solver could not decide the deal. A longer --timeout may help."),
    }[found.winnable]
    if found.last_winnable is None:
        return
    if found.lost_at is not None and lesson:
        yield _("Move {nth}, {move}, threw it away.", nth=found.lost_at, move=moves[found.lost_at])
        if len(lesson.lead) == 1:
            yield _("{move} would have kept it alive.", move=found.better)
        else:
            yield _("The move that mattered was {move}. This leads to it:", move=lesson.lead[-1])
            yield _spelled(lesson.lead)
        if lesson.sight:
            yield fill(lessons.sight(lesson.sight), 80)
        yield _("This wins from the position before move {nth}:", nth=found.lost_at)
    elif not found.line:
        yield _("And it was won.")
        return
    elif found.last_winnable == len(moves) - 1:
        yield _("No move threw it away. This still wins from the last position:")
    else:
        form = _("It was still winnable after move {won}, and later lost after move {lost}.")
        if found.first_lost is None:
            form = _("It was still winnable after move {won}, and later undecided.")
        yield form.format(won=found.last_winnable, lost=found.first_lost)
        yield _("A longer --timeout may find the move. This wins from the last sure position:")
    yield _spelled(found.line)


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


def _spelled(line: Sequence[Move]) -> str:
    return fill(", ".join(line), 80, initial_indent="  ", subsequent_indent="  ")
