"""`log`, `show`, `replay` and `stats`: looking back."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kibitz.core.errors import KibitzError
from kibitz.core.game import PERSON, TABLE
from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary
from kibitz.core.language import formats
from kibitz.core.log.events import Flag
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.cli import common, marks, picture
from kibitz.frontends.cli.output import columns, emit, safe, say, say_cards, spreadsheet, stdout

if TYPE_CHECKING:
    from kibitz.core.control.past import Moment, PastGame
    from kibitz.core.play.state import Play

_PAGE = 20
# Scripts may count on the number of columns in CSV, so later keys wait for --wide.
_LOG = ["game_id", "at", "game", "player", "status", "score", "moves", "ms", "flags"]
_WIDE_LOG = [*_LOG, "hints", "scoring", "solved"]
_STATS = ["player", "game", "played", "won", "average", "total"]
_WIDE_STATS = [*_STATS, "solved"]

_game = click.option(
    "--game", metavar="G", shell_complete=common.game_names, help=_("One game only.")
)
_player = click.option("--player", metavar="P", help=_("One player only."))
_csv = click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV for a spreadsheet."))
_wide = click.option(
    "--wide", is_flag=True, help=_("With --csv: a column for every key of --json.")
)


@click.command(help=_("List past games, newest first."))
@_game
@_player
@click.option("--status", type=click.Choice(["playing", "won", "lost", "abandoned"]))
@click.option("--limit", type=click.IntRange(0, 10**18), metavar="N", help=_("At most N games."))
@common.json_option
@_csv
@_wide
@common.output_option
def log(
    limit: int | None, as_json: bool, as_csv: bool, wide: bool, output: Path | None, **filters: Any
) -> None:
    history = _history(filters["game"], as_json, as_csv, wide, output)
    paged = limit is None and not (as_json or as_csv) and stdout().isatty()
    if limit is None:
        limit = _PAGE + 1 if paged else -1
    games = history.games(limit=limit, **filters)
    names = history.game_names(found.game for found in games)
    rows = [_row(history, found, names[found.game]) for found in games]
    if as_json:
        for row in rows:
            emit(row)
    elif as_csv:
        flat = ({**row, "flags": " ".join(row["flags"])} for row in rows)
        spreadsheet(_WIDE_LOG if wide else _LOG, flat, output)
    elif rows:
        shown = games[:_PAGE] if paged else games
        heads = [_("ID"), _("STARTED"), _("GAME"), _("PLAYER"), _("STATUS")]
        heads += [f">{head}" for head in (_("SCORE"), _("MOVES"), _("TIME"), _("DEAL"))]
        columns([*heads, ""], (_line(history, found, names[found.game]) for found in shown))
        if len(games) > len(shown):
            say(_("For older games, give --limit."))
    elif limit != 0:
        say(_("No games."))


@click.command(help=_("Show each player's statistics in each game."))
@_game
@_player
@common.json_option
@_csv
@_wide
@common.output_option
def stats(as_json: bool, as_csv: bool, wide: bool, output: Path | None, **filters: Any) -> None:
    rows = _history(filters["game"], as_json, as_csv, wide, output).standings(**filters)
    if as_json:
        for row in rows:
            emit(vars(row))
    elif as_csv:
        spreadsheet(_WIDE_STATS if wide else _STATS, map(vars, rows), output)
    elif rows:
        figures = [_("PLAYED"), _("WON"), _("WIN RATE"), _("WITH SOLVER"), _("AVERAGE SCORE")]
        cells = []
        for row in rows:
            wins = row.own_wins, wording.share(row.own_wins, row.played), row.solved
            cells.append(
                (row.player, row.game, row.played, *wins, formats.number(row.average, ".1f"))
            )
        columns([_("PLAYER"), _("GAME"), *(f">{head}" for head in figures)], cells)
    else:
        say(_("No games have been played."))


@click.command(help=_("Print a game's position. Hands are open only once the game is over."))
@click.argument("game_id", metavar="ID")
@click.option("--at", type=click.IntRange(0), metavar="N", help=_("After N moves, not at the end."))
@common.json_option
def show(game_id: str, at: int | None, as_json: bool) -> None:
    past = common.open_controller().past(game_id)
    moments, last = past.moments(), past.last.step.count
    if at is not None and at > last:
        raise KibitzError(_("Game {id} stops at move {last}.", id=past.id, last=last))
    if not as_json:
        _heading(past)
    _position(past, moments[last if at is None else at].play, "", as_json=as_json)


@click.command(help=_("Play a game back."))
@click.argument("game_id", metavar="ID")
@click.option("--text", is_flag=True, help=_("In the terminal, not the window."))
@click.option("--as-played", is_flag=True, help=_("With --text: as it happened, undos included."))
@click.option(
    "--delay",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help=_("With --text: the pause between moves. By default 0.6, or none into a pipe."),
)
@click.option("--json", "as_json", is_flag=True, help=_("As --text, with JSON for each position."))
def replay(game_id: str, text: bool, as_played: bool, delay: float | None, as_json: bool) -> None:
    controller = common.open_controller()
    past = controller.past(game_id)
    if not (text or as_json):
        from kibitz.frontends import desktop

        controller.log.rest()
        desktop.launch(controller.log.path, controller.registry, replay=past.id)
        return
    if delay is None:
        delay = 0.6 if stdout().isatty() and not as_json else 0
    if not as_json:
        _heading(past)
    for moment in past.moments(undos=as_played):
        if moment.cause != "deal" and delay > 0:
            time.sleep(delay)
        _position(past, moment.play, _caption(past, moment), as_json=as_json)


def _history(
    game: str | None, as_json: bool, as_csv: bool, wide: bool, output: Path | None
) -> History:
    if wide and not as_csv:
        raise KibitzError(_("Here --wide needs --csv."))
    if output and not as_csv:
        raise KibitzError(_("Here --output needs --csv."))
    common.at_most_one({"--json": as_json or None, "--csv": as_csv or None})
    history = History(common.open_log())
    history.check_name(game, lambda name: common.registry().game(name))
    return history


def _row(history: History, game: Summary, name: str) -> dict[str, Any]:
    about = game.id, game.at, name, history.name(game)
    result = game.status, history.score(game), game.moves, game.ms, game.flags
    later = game.hints, history.scored_by(game), game.solved
    return dict(zip(_WIDE_LOG, [*about, *result, *later], strict=True))


def _line(history: History, game: Summary, name: str) -> list[object]:
    """The same for a person."""
    words: dict[str, str] = {Flag.SOLVED: _("with the solver’s help")}
    words[Flag.HINTED] = wording.hints(game.hints)
    notes = [words.get(flag) or marks.in_words(flag) for flag in game.flags]
    if history.scored_otherwise(game):
        notes.append(_("scoring: {method}", method=history.scored_by(game)))
    about = game.id, wording.when(game.at), name, history.name(game), marks.in_words(game.status)
    figures = history.score(game), game.moves, wording.clock(game.ms)
    return [*about, *figures, history.deal_number(game), ", ".join(notes)]


def _caption(past: PastGame, moment: Moment) -> str:
    if moment.cause != "move":
        return {"deal": _("The deal"), "undo": _("Undo"), "redo": _("Redo")}[moment.cause]
    step = moment.play.step
    forms = {PERSON: "{nth}. {move}", TABLE: _("{nth}. {move} (table)")}
    form = forms.get(step.seat, _("{nth}. {move} (seat {seat})"))
    move = moment.play.last_move(revealed=past.revealed)
    return form.format(nth=step.count, move=move, seat=step.seat)


def _heading(past: PastGame) -> None:
    about = f"{past.player} · {wording.when(past.summary.at)}"
    # Anybody may look, and the number gives away every card.
    number = past.last.opening.number if past.revealed else None
    say(picture.heading(past.last, past.id, about, number))


def _position(past: PastGame, play: Play, caption: str, *, as_json: bool) -> None:
    if as_json:
        state = {"status": play.status, "score": play.score(), "moves": play.step.count}
        state |= {"hints": play.hints, "move": play.last_move(revealed=past.revealed) or None}
        piles = past.presenter.piles(play, reveal=past.revealed)
        emit({"game_id": past.id, **state, "piles": piles})
        return
    say("\n" + safe(caption) if caption else "")
    say_cards(picture.draw(past.presenter.scene(play, reveal=past.revealed), solo=play.solo))
    say(picture.tally(play, play.scoring, play.ms))
    if play.hints and play is past.last:
        say(wording.hints_given(play.hints))
