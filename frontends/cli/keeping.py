"""`audit`, `backup`, `export` and `import`: checking the log, and taking games out and in."""

import re
import sys
import time
from pathlib import Path

import click

from kibitz.core.audit import auditor
from kibitz.core.audit.report import Finding, Report
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.files.decoding import read_text
from kibitz.core.files.record import clock
from kibitz.core.history.cache import Cache
from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag
from kibitz.core.play.preferences import typed
from kibitz.core.text import _, ngettext
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say, warn, write

_LONG_LOG = 20_000
_TOLD = 100
_KINDS = {
    "problem": _("Problem"),
    "unverifiable": _("Unverifiable"),
    "cheat": _("Cheat"),
    "note": _("Note"),
}
_FINDINGS = {
    (True, True): _("{kind} at event {event} in game {game_id}: {reason}"),
    (True, False): _("{kind} at event {event}: {reason}"),
    (False, True): _("{kind} in game {game_id}: {reason}"),
    (False, False): _("{kind}: {reason}"),
}
"""By whether the event is known, and whether the game is."""


@click.command(
    help=_(
        "Check the log, or one game. That covers the hash chain, every move, and the statistics."
    )
)
@click.argument("game_id", metavar="[ID]", required=False)
@click.option("--head", metavar="HASH", help=_("A head hash that you noted earlier, or its start."))
@click.option("--rebuild", is_flag=True, help=_("After the check, start the cache afresh."))
@common.json_option
def audit(game_id: str | None, head: str | None, rebuild: bool, as_json: bool) -> None:
    if head is not None and not re.fullmatch(r"[0-9a-f]{12,64}", head := head.strip().lower()):
        raise KibitzError(_("A head hash is 12 to 64 hexadecimal digits."))
    if head and game_id is not None:
        raise KibitzError(_("A head hash speaks for the whole log, so give no ID with it."))
    log, bar, failures = common.open_log(), _Progress(), 0
    if game_id is None and not log.path.exists():
        warn("kibitz: " + _("There is no log at {file} yet.", file=log.path))

    def found(finding: Finding) -> None:
        nonlocal failures
        failures += finding.kind == "problem"
        if as_json:
            emit(finding._asdict())
        elif finding.kind != "problem" or failures <= _TOLD:
            form = _FINDINGS[bool(finding.event), bool(finding.game_id)]
            bar.clear()
            say(safe(form.format_map(finding._asdict() | {"kind": _KINDS[finding.kind]})))

    plugins = common.registry()
    report = auditor.audit(log, plugins, game_id, head=head, found=found, progress=bar.show)
    bar.clear()
    if rebuild:
        Cache(log).rebuild()
    if as_json:
        problems = [problem._asdict() for problem in report.problems]
        emit({"ok": report.ok, **vars(report), "problems": problems})
    else:
        _conclude(report, whole=game_id is None)
    sys.exit(0 if report.ok else 1)


@click.command(
    help=_(
        "Copy the log, even during a game. FILE is a new file or a folder; by default, the log's."
    )
)
@click.argument("file", required=False, type=common.PATH)
@common.json_option
def backup(file: Path | None, as_json: bool) -> None:
    log = common.open_log()
    if not log.path.exists():
        raise KibitzError(_("There is no log at {file} yet.", file=log.path))
    file = (file or log.path.parent).expanduser()
    if file.is_dir():
        file /= f"{log.path.stem}-{time.strftime('%Y%m%d-%H%M%S')}.db"
    events, head = log.backup(file)
    if as_json:
        emit({"file": str(file), "events": events, "head": head})
    else:
        copied = ngettext(
            "Copied {count} event to {file}", "Copied {count:,} events to {file}", events, file=file
        )
        say(safe(copied))
        say(safe(_("Head hash: {hash}", hash=head or _("none"))))


@click.command(help=_("Print games as text records. Anyone can read, import and check them."))
@click.argument("game_ids", metavar="ID...", nargs=-1, required=True)
@common.output_option
def export(game_ids: tuple[str, ...], output: Path | None) -> None:
    history = History(log := common.open_log())
    write("\n".join([exchange.export(log, history, game_id) for game_id in game_ids]), output)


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
    for game in games:
        game_id, added = exchange.add(controller.bus, controller.history, game)
        about = game.summary
        flags = [flag for flag in about.flags if flag != Flag.IMPORTED]
        if as_json:
            result = {"status": about.status, "moves": about.moves, "ms": about.ms, "flags": flags}
            who = {"game": about.game, "player": about.name, "rules": about.rules}
            emit({"game_id": game_id, "added": added, **who, **result})
            continue
        form = _("{id} added: {about}") if added else _("{id} is here already: {about}")
        say(safe(form.format(id=game_id, about=_told(about, flags))))
        if game_id != about.id and added:
            say("  " + _("It differs from the game {id} here, which has the same id.", id=about.id))
    if not as_json and any(game.summary.status == "won" for game in games):
        say(_("A record cannot prove who played, or how fast. `kibitz replay ID` shows the play."))


class _Progress:
    """A count on standard error: in place on a terminal, else a line for each tenth."""

    def __init__(self) -> None:
        self._percent, self._live = 0, sys.stderr.isatty()

    def show(self, done: int, total: int) -> None:
        percent = 100 * done // max(1, total)
        if total >= _LONG_LOG and percent >= self._percent + (1 if self._live else 10):
            self._percent, form = percent, _("Checked {done:,} of {total:,} events ({percent}%)")
            text = form.format(done=done, total=total, percent=percent)
            print(f"\r{text}" if self._live else f"{text}\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live and self._percent:
            print(f"\r{' ' * 60}\r", end="", file=sys.stderr, flush=True)


def _conclude(report: Report, *, whole: bool) -> None:
    events = ngettext("{count} event", "{count:,} events", report.events)
    games = ngettext("{count} game", "{count:,} games", report.games)
    problems = ngettext("{count} problem", "{count:,} problems", report.failures)
    checked = _("Checked {events} in {games}: {problems}.")
    if report.ok:
        checked = _("Checked {events} in {games}: no problems.")
    told = [checked.format(events=events, games=games, problems=problems)]
    if count := report.cheats:
        told.append(ngettext("{count} game used a cheat.", "{count:,} games used a cheat.", count))
    if count := report.unverifiable:
        unverifiable = ngettext(
            "{count} game could not be replayed.", "{count:,} games could not be replayed.", count
        )
        told.append(unverifiable)
    say(" ".join(told))
    if whole and report.ok and report.head:
        say(safe(_("Head hash: {hash}", hash=report.head)))


def _told(game: Summary, flags: list[str]) -> str:
    rules = ", ".join(f"{name}={typed(value)}" for name, value in game.rules.items())
    title = f"{game.game} ({rules})" if rules else game.game
    moves = ngettext("{count} move", "{count:,} moves", game.moves)
    result = ", ".join([game.status, moves, clock(game.ms)])
    played = _("{game} by {player}, {result}.", game=title, player=game.name, result=result)
    legal = _("It needed a cheat.") if Flag.CHEATED in flags else _("Every move is legal.")
    return " ".join([played, legal, _("Flags: {flags}.", flags=", ".join(flags) or _("none"))])
