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
from kibitz.core.log.events import Flag
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.cli import common, picture
from kibitz.frontends.cli.output import columns, emit, safe, say, say_cards, spreadsheet, stdout

if TYPE_CHECKING:
    from kibitz.core.control.past import Moment, PastGame
    from kibitz.core.play.state import Play

_PAGE = 20
_LOG = {
    "game_id": _("ID"),
    "at": _("STARTED"),
    "game": _("GAME"),
    "player": _("PLAYER"),
    "status": _("STATUS"),
    "score": ">" + _("SCORE"),
    "moves": ">" + _("MOVES"),
    "ms": ">" + _("TIME"),
    "flags": "",
}
"""Each column's key, and its heading."""
_STATS = ("player", "game", "played", "won", "average", "total")

_game = click.option(
    "--game", metavar="G", shell_complete=common.game_names, help=_("One game only.")
)
_player = click.option("--player", metavar="P", help=_("One player only."))
_csv = click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV for a spreadsheet."))


@click.command(help=_("List past games, newest first."))
@_game
@_player
@click.option("--status", type=click.Choice(["playing", "won", "lost", "abandoned"]))
@click.option("--limit", type=click.IntRange(0, 10**18), metavar="N", help=_("At most N games."))
@common.json_option
@_csv
@common.output_option
def log(
    limit: int | None, as_json: bool, as_csv: bool, output: Path | None, **filters: Any
) -> None:
    history = _history(filters["game"], as_json, as_csv, output)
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
        # Without `hints`, since scripts may count on the number of columns.
        spreadsheet(list(_LOG), ({**row, "flags": " ".join(row["flags"])} for row in rows), output)
    elif rows:
        for row in rows:
            row.update(at=wording.when(row["at"]), ms=wording.clock(row["ms"]))
            hints = wording.hints(row.pop("hints"))
            row.update(flags=", ".join(hints if f == Flag.HINTED else f for f in row["flags"]))
        shown = rows[:_PAGE] if paged else rows
        columns(list(_LOG.values()), (list(row.values()) for row in shown))
        if len(rows) > len(shown):
            say(_("For older games, give --limit."))
    elif limit != 0:
        say(_("No games."))


@click.command(help=_("Show each player's statistics in each game."))
@_game
@_player
@common.json_option
@_csv
@common.output_option
def stats(
    game: str | None, player: str | None, as_json: bool, as_csv: bool, output: Path | None
) -> None:
    rows = _history(game, as_json, as_csv, output).standings(game, player)
    if as_json:
        for row in rows:
            emit(vars(row))
    elif as_csv:
        spreadsheet(_STATS, map(vars, rows), output)
    elif rows:
        figures = [_("PLAYED"), _("WON"), _("WIN RATE"), _("AVERAGE SCORE")]
        cells = []
        for row in rows:
            rate, average = f"{row.won / row.played:.0%}", f"{row.average:.1f}"
            cells.append((row.player, row.game, row.played, row.won, rate, average))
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
        _position(past, moment.play, _caption(moment), as_json=as_json)


def _history(game: str | None, as_json: bool, as_csv: bool, output: Path | None) -> History:
    if output and not as_csv:
        raise KibitzError(_("Here --output needs --csv."))
    common.at_most_one({"--json": as_json or None, "--csv": as_csv or None})
    history = History(common.open_log())
    history.check_name(game, lambda name: common.registry().game(name))
    return history


def _row(history: History, game: Summary, name: str) -> dict[str, Any]:
    values = game.id, game.at, name, history.name(game), game.status, history.score(game)
    row = dict(zip(_LOG, [*values, game.moves, game.ms, game.flags], strict=True))
    return row | {"hints": game.hints}


def _caption(moment: Moment) -> str:
    if moment.cause != "move":
        return {"deal": _("The deal"), "undo": _("Undo"), "redo": _("Redo")}[moment.cause]
    step = moment.play.step
    forms = {PERSON: "{nth}. {move}", TABLE: _("{nth}. {move} (table)")}
    form = forms.get(step.seat, _("{nth}. {move} (seat {seat})"))
    return form.format(nth=step.count, move=step.move, seat=step.seat)


def _heading(past: PastGame) -> None:
    about = f"{past.player} · {wording.when(past.summary.at)}"
    # Anybody may look, and the number gives away every card.
    number = past.last.opening.number if past.revealed else None
    say(picture.heading(past.last, past.id, about, number))


def _position(past: PastGame, play: Play, caption: str, *, as_json: bool) -> None:
    if as_json:
        state = {"status": play.status, "score": play.score(), "moves": play.step.count}
        state |= {"hints": play.hints, "move": play.step.move or None}
        piles = past.presenter.piles(play, reveal=past.revealed)
        emit({"game_id": past.id, **state, "piles": piles})
        return
    say("\n" + safe(caption) if caption else "")
    say_cards(picture.draw(past.presenter.scene(play, reveal=past.revealed), solo=play.solo))
    say(picture.tally(play, play.scoring, play.ms))
    if play.hints and play is past.last:
        say(wording.hints_given(play.hints))
