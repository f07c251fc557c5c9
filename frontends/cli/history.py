"""`log`, `show`, `replay` and `stats`: looking back."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from kibitz.core.audit import checks
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files.record import clock
from kibitz.core.game import PERSON, TABLE
from kibitz.core.history import players
from kibitz.core.history.queries import History, pick
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Kind
from kibitz.core.play.state import Play
from kibitz.frontends.cli import common, picture
from kibitz.frontends.cli.output import columns, emit, safe, say, say_cards, spreadsheet, stdout

_PAGE = 20
_LOG = ("game_id", "at", "game", "player", "status", "score", "moves", "ms", "flags")
_STATS = ("player", "game", "played", "won", "average", "total")

_game = click.option("--game", metavar="G", shell_complete=common.game_names, help="One game only.")
_player = click.option("--player", metavar="P", help="One player only.")
_csv = click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")


@click.command()
@_game
@_player
@click.option("--status", type=click.Choice(["playing", "won", "lost", "abandoned"]))
@click.option("--limit", type=click.IntRange(0, 10**18), metavar="N", help="At most N games.")
@common.json_option
@_csv
@common.output_option
def log(
    game: str | None,
    player: str | None,
    status: str | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
) -> None:
    """List past games, newest first."""
    records = _records(game, as_json, as_csv, output)
    paged = limit is None and not (as_json or as_csv) and stdout().isatty()
    most = _PAGE + 1 if paged else -1 if limit is None else limit
    rows = [_row(records, found) for found in records.games(game, player, status, most)]
    if as_json:
        for row in rows:
            emit(row)
    elif as_csv:
        spreadsheet(_LOG, ({**row, "flags": " ".join(row["flags"])} for row in rows), output)
    elif rows:
        heads = ["ID", "STARTED", "GAME", "PLAYER", "STATUS", ">SCORE", ">MOVES", ">TIME", ""]
        for row in rows:
            time = clock(row["ms"], exact=False)
            row.update(at=_local(row["at"]), ms=time, flags=", ".join(row["flags"]))
        columns(heads, ([row[name] for name in _LOG] for row in rows[: _PAGE if paged else None]))
        if paged and len(rows) > _PAGE:
            say("For older games, give --limit.")
    elif limit != 0:
        say("No games.")


@click.command()
@_game
@_player
@common.json_option
@_csv
@common.output_option
def stats(
    game: str | None, player: str | None, as_json: bool, as_csv: bool, output: Path | None
) -> None:
    """Show each player's statistics in each game."""
    rows = [
        standing
        for standing in _records(game, as_json, as_csv, output).standings()
        if game in (None, standing.game)
        and (player is None or players.key(player) == players.key(standing.player))
    ]
    if as_json:
        for row in rows:
            emit(vars(row))
    elif as_csv:
        spreadsheet(_STATS, map(vars, rows), output)
    elif rows:
        columns(
            ["PLAYER", "GAME", ">PLAYED", ">WON", ">WIN RATE", ">AVERAGE SCORE"],
            (
                (r.player, r.game, r.played, r.won, f"{r.won / r.played:.0%}", f"{r.average:.1f}")
                for r in rows
            ),
        )
    else:
        say("No games have been played.")


@click.command()
@click.argument("game_id", metavar="ID")
@click.option("--at", type=click.IntRange(0), metavar="N", help="After N moves, not at the end.")
@common.json_option
def show(game_id: str, at: int | None, as_json: bool) -> None:
    """Print a game's position. Hands are open only once the game is over."""
    controller = common.open_controller()
    summary = controller.history.find(game_id)
    line = _line(controller.replay(summary.id))
    if at is not None and at >= len(line):
        raise KibitzError(f"Game {summary.id} stops at move {len(line) - 1}.")
    if not as_json:
        _heading(controller, summary, line[0])
    _position(controller, summary, line[-1 if at is None else at], "", as_json=as_json)


@click.command()
@click.argument("game_id", metavar="ID")
@click.option("--text", is_flag=True, help="In the terminal, not the window.")
@click.option("--as-played", is_flag=True, help="With --text: as it happened, undos included.")
@click.option(
    "--delay",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="With --text: the pause between moves. By default 0.6, or none into a pipe.",
)
@click.option("--json", "as_json", is_flag=True, help="As --text, with JSON for each position.")
def replay(game_id: str, text: bool, as_played: bool, delay: float | None, as_json: bool) -> None:
    """Play a game back."""
    controller = common.open_controller()
    summary = controller.history.find(game_id)
    plays = controller.replay(summary.id)
    if not (text or as_json):
        from kibitz.frontends import desktop

        controller.log.rest()
        desktop.launch(controller.log.path, controller.registry, replay=summary.id)
        return
    if delay is None:
        delay = 0.6 if stdout().isatty() and not as_json else 0
    if not as_json:
        _heading(controller, summary, plays[0])
    if as_played:
        frames = list(_happenings(controller, summary, plays))
    else:
        frames = [(play, _move(play)) for play in _line(plays)]
    for place, (play, caption) in enumerate(frames):
        if place and delay > 0:
            time.sleep(delay)
        _position(controller, summary, play, caption, as_json=as_json)


def _records(game: str | None, as_json: bool, as_csv: bool, output: Path | None) -> History:
    if output and not as_csv:
        raise KibitzError("Here --output needs --csv.")
    if as_json and as_csv:
        raise KibitzError("Give --json or --csv, not both.")
    records = History(common.open_log())
    # Games of a plugin that is gone stay listed; any other unknown name is a slip.
    if game is not None and not records.games(game, limit=1):
        common.registry().game(game)
    return records


def _row(records: History, game: Summary) -> dict[str, Any]:
    score = pick(game.scores, records.method(game))
    values = game.id, game.at, game.game, records.name(game), game.status, score
    return dict(zip(_LOG, [*values, game.moves, game.ms, game.flags], strict=True))


def _local(at: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"
    return at


def _line(plays: list[Play]) -> list[Play]:
    """The game after each of the moves that stood in the end."""
    return [*(plays[step.seq - 1] for step in plays[-1].step.line()[:-1]), plays[-1]]


def _happenings(
    controller: Controller, summary: Summary, plays: list[Play]
) -> Iterator[tuple[Play, str]]:
    words = {Kind.UNDONE.value: "Undo", Kind.REDONE.value: "Redo"}
    frames = [
        (play, words.get(event.kind) or _move(play))
        for event, play in zip(controller.log.stream(summary.id), plays, strict=False)
        if event.kind in (Kind.STARTED, Kind.MOVED, *words)
    ]
    yield from frames[:-1]
    yield plays[-1], frames[-1][1]


def _move(play: Play) -> str:
    step = play.step
    seat = (
        "" if step.seat == PERSON else " (table)" if step.seat == TABLE else f" (seat {step.seat})"
    )
    return f"{step.count}. {step.move}{seat}" if step.count else "The deal"


def _heading(controller: Controller, summary: Summary, play: Play) -> None:
    number = play.opening.get("number") if controller.history.may_reveal(summary) else None
    title = play.game.title + f", deal {number}" * bool(number)
    name = controller.history.name(summary)
    say(safe(f"{title} · {name} · {_local(summary.at)} · game {summary.id}"))


def _position(
    controller: Controller, summary: Summary, play: Play, caption: str, *, as_json: bool
) -> None:
    scene = picture.scene_of(controller, play, reveal=controller.history.may_reveal(summary))
    status = play.ended or ("lost" if checks.blocked(play) else "playing")
    if as_json:
        state = {"status": status, "score": controller.score(play), "moves": play.step.count}
        piles = {name: pile.cards for name, pile in scene.piles.items()}
        emit({"game_id": summary.id, **state, "move": play.step.move or None, "piles": piles})
        return
    say("\n" + safe(caption) if caption else "")
    say_cards(picture.draw(scene, solo=play.solo))
    say(safe(picture.tally(controller, play, status, play.ms)))
