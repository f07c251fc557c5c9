"""`review`: where a solitaire was lost, or which moves cost most against opponents."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import fill
from typing import Any

import click
from msgspec import structs

from kibitz.core.ai import analysis, jobs, worker
from kibitz.core.ai.lesson import Lesson
from kibitz.core.control import judging
from kibitz.core.control.past import PastGame
from kibitz.core.errors import KibitzError
from kibitz.core.game import Move
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _
from kibitz.frontends import lessons
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, say, say_cards
from kibitz.frontends.cli.solve import spelled, timeout_option


@click.command(help=_("Find the move that lost a solitaire, or your worst against opponents."))
@click.argument("game_id", metavar="ID")
@timeout_option
@common.json_option
def review(game_id: str, timeout: float, as_json: bool) -> None:
    controller = common.open_controller()
    past = controller.past(game_id)
    if past.last.solo:
        _review_solitaire(controller.registry, past, timeout, as_json)
    else:
        _review_against_opponents(controller.registry, past, as_json)


def _review_against_opponents(registry: Registry, past: PastGame, as_json: bool) -> None:
    play = past.last
    if not judging.can_judge(play):
        refusal = _("{game} has no review, because its plugin cannot judge moves.")
        raise KibitzError(refusal.format(game=play.game.title))
    decisions = judging.decisions(past)
    slips = worker.run(worker.job(registry, jobs.judge, play.game, play.options, decisions))
    if as_json:
        rows = [{"at": slip.number, "move": slip.move, **asdict(slip.judgement)} for slip in slips]
        emit({"moves": len(decisions), "slips": rows})
        return
    if not slips:
        say(lessons.no_slip(len(decisions)))
        return
    say(_("The moves that cost most, judged from what you could see, the worst first:"))
    width = max(len(lessons.PLAYED), len(lessons.BETTER))
    for slip in slips:
        played, better = past.alternatives(slip)
        say()
        say(_("Move {nth}. {why}", nth=slip.number, why=slip.judgement.why))
        say_cards(f"  {lessons.PLAYED:{width}}  {played.text}")
        say_cards(f"  {lessons.BETTER:{width}}  {better.text}")


def _review_solitaire(registry: Registry, past: PastGame, timeout: float, as_json: bool) -> None:
    play, turns = past.last, past.turns()
    job = worker.job(registry, jobs.teach, play.game, play.options, turns, timeout)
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
            yield spelled(lesson.lead)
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
    yield spelled(found.line)
