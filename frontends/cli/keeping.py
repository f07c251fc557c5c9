"""`export` and `import`: taking games out of the log, and in."""

import sys
from pathlib import Path

import click

from kibitz.core.errors import KibitzError, LogDamaged
from kibitz.core.files import exchange
from kibitz.core.files.decoding import read_text
from kibitz.core.files.record import clock
from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag
from kibitz.core.play.preferences import typed
from kibitz.core.text import _, ngettext, pgettext
from kibitz.frontends.cli import common, marks
from kibitz.frontends.cli.output import emit, safe, say, write


@click.command(help=_("Print games as text records. Anyone can read, import and check them."))
@click.argument("game_ids", metavar="ID...", nargs=-1, required=True)
@common.output_option
def export(game_ids: tuple[str, ...], output: Path | None) -> None:
    history = History(common.open_log())
    records, damaged = [], []
    for game_id in game_ids:
        try:
            records.append(exchange.export(history, game_id))
        except LogDamaged:
            damaged.append(game_id)
    if records:
        write("\n".join(records), output)
    if damaged:
        left_out = _("Games {ids} are damaged, and were left out. Run `kibitz audit`.")
        if len(damaged) == 1:
            left_out = _("Game {ids} is damaged, and was left out. Run `kibitz audit`.")
        raise KibitzError(left_out.format(ids=", ".join(damaged)))


@click.command(
    "import",
    help=_("Check text records move by move, and add them. For standard input, FILE is -."),
)
@click.argument("file", type=common.PATH_OR_DASH)
@common.json_option
def import_(file: Path, as_json: bool) -> None:
    if str(file) == "-" and sys.stdin is None:
        raise KibitzError(_("Standard input is closed."))
    text = read_text(sys.stdin.buffer if str(file) == "-" else file)
    try:
        games = exchange.check(common.registry(), text)
    except KibitzError as error:
        raise KibitzError(_("{file}: {why}", file=file, why=error)) from None
    controller = common.open_controller(create=True)
    importer = exchange.Importer(controller.bus, controller.history)
    for game in games:
        game_id, added = importer.add(game)
        about = game.summary
        name = controller.history.game_names([about.game])[about.game]
        flags = [flag for flag in about.flags if flag != Flag.IMPORTED]
        if as_json:
            result = {"status": about.status, "moves": about.moves, "ms": about.ms, "flags": flags}
            who = {"game": name, "player": about.name, "rules": about.rules}
            emit({"game_id": game_id, "added": added, **who, **result})
            continue
        form = _("{id} added: {about}") if added else _("{id} is here already: {about}")
        say(safe(form.format(id=game_id, about=_told(about, name, flags))))
        if game_id != about.id and added:
            say("  " + _("It differs from the game {id} here, which has the same id.", id=about.id))
    if not as_json and any(game.summary.status == "won" for game in games):
        say(_("A record cannot prove who played, or how fast. `kibitz replay ID` shows the play."))


def _told(game: Summary, kind: str, flags: list[str]) -> str:
    rules = ", ".join(f"{name}={typed(value)}" for name, value in game.rules.items())
    title = f"{kind} ({rules})" if rules else kind
    moves = ngettext("{count} move", "{count:,} moves", game.moves)
    result = ", ".join([marks.in_words(game.status), moves, clock(game.ms)])
    # Translators: {result} is "won, 96 moves, 3:10" or the like.
    played = _("{game} by {player}, {result}.", game=title, player=game.name, result=result)
    legal = _("It needed a cheat.") if Flag.CHEATED in flags else _("Every move is legal.")
    marked = ", ".join(map(marks.in_words, flags)) or pgettext("no flags", "none")
    return " ".join([played, legal, _("Flags: {flags}.", flags=marked)])
