"""`audit`, `backup`, `export` and `import`: checking the log, and taking games out and in."""

import re
import sys
import time
from pathlib import Path

import click

from kibitz.core.audit import auditor as auditing
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.files.decoding import read_text
from kibitz.core.files.record import clock
from kibitz.core.history.cache import Cache
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say, typed, warn, write

_LONG_LOG = 20_000
_TOLD = 100


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
@click.option("--head", metavar="HASH", help="A head hash that you noted earlier, or its start.")
@click.option("--rebuild", is_flag=True, help="After the check, start the cache afresh.")
@common.json_option
def audit(game_id: str | None, head: str | None, rebuild: bool, as_json: bool) -> None:
    """Check the log, or one game. That covers the hash chain, every move, and the statistics."""
    if head is not None and not re.fullmatch(r"[0-9a-f]{12,64}", head := head.strip().lower()):
        raise KibitzError("A head hash is 12 to 64 hexadecimal digits.")
    if head and game_id is not None:
        raise KibitzError("A head hash speaks for the whole log, so give no ID with it.")
    log, bar, failures = common.open_log(), _Progress(), 0
    if game_id is None and not log.path.exists():
        warn(f"kibitz: There is no log at {log.path} yet.")

    def found(finding: auditing.Finding) -> None:
        nonlocal failures
        failures += finding.kind == "problem"
        if as_json:
            emit(finding._asdict())
        elif finding.kind != "problem" or failures <= _TOLD:
            places = {"at event": finding.event, "in game": finding.game_id}
            where = "".join(f" {words} {place}" for words, place in places.items() if place)
            bar.clear()
            say(safe(f"{finding.kind.capitalize()}{where}: {finding.reason}"))

    plugins = common.registry()
    report = auditing.audit(log, plugins, game_id, head=head, found=found, progress=bar.show)
    bar.clear()
    if rebuild:
        Cache(log).rebuild()
    if as_json:
        problems = [problem._asdict() for problem in report.problems]
        emit({"ok": report.ok, **vars(report), "problems": problems})
    else:
        _conclude(report, whole=game_id is None)
    sys.exit(0 if report.ok else 1)


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False, path_type=Path))
@common.json_option
def backup(file: Path | None, as_json: bool) -> None:
    """Copy the log, even during a game. FILE is a new file or a folder; by default, the log's."""
    log = common.open_log()
    if not log.path.exists():
        raise KibitzError(f"There is no log at {log.path} yet.")
    file = (file or log.path.parent).expanduser()
    if file.is_dir():
        file /= f"{log.path.stem}-{time.strftime('%Y%m%d-%H%M%S')}.db"
    events, head = log.backup(file)
    if as_json:
        emit({"file": str(file), "events": events, "head": head})
    else:
        say(safe(f"Copied {_count(events, 'event')} to {file}"))
        say(safe(f"Head hash: {head or 'none'}"))


@click.command()
@click.argument("game_ids", metavar="ID...", nargs=-1, required=True)
@common.output_option
def export(game_ids: tuple[str, ...], output: Path | None) -> None:
    """Print games as text records. Anyone can read, import and check them."""
    controller = common.open_controller()
    write("\n".join([exchange.export(controller, game_id) for game_id in game_ids]), output)


@click.command("import")
@click.argument("file", type=click.Path(readable=False, allow_dash=True, path_type=Path))
@common.json_option
def import_(file: Path, as_json: bool) -> None:
    """Check text records move by move, and add them. For standard input, FILE is -."""
    if str(file) == "-" and sys.stdin is None:
        raise KibitzError("Standard input is closed.")
    text = read_text(sys.stdin.buffer if str(file) == "-" else file)
    try:
        games = exchange.check(common.registry(), text)
    except KibitzError as error:
        raise KibitzError(f"{file}: {error}") from None
    controller = common.open_controller(create=True)
    for game in games:
        (game_id, added), about = exchange.add(controller, game), game.summary
        flags = [flag for flag in about.flags if flag != Flag.IMPORTED]
        if as_json:
            result = {"status": about.status, "moves": about.moves, "ms": about.ms, "flags": flags}
            who = {"game": about.game, "player": about.name, "rules": about.rules}
            emit({"game_id": game_id, "added": added, **who, **result})
        else:
            say(safe(f"{game_id} {'added' if added else 'is here already'}: {_told(about, flags)}"))
            if game_id != about.id and added:
                say(safe(f"  It differs from the game {about.id} here, which has the same id."))
    if not as_json and any(game.summary.status == "won" for game in games):
        say("A record cannot prove who played, or how fast. `kibitz replay ID` shows the play.")


class _Progress:
    """A count on standard error: in place on a terminal, else a line for each tenth."""

    def __init__(self) -> None:
        self._percent, self._live = 0, sys.stderr.isatty()

    def show(self, done: int, total: int) -> None:
        percent = 100 * done // max(1, total)
        if total >= _LONG_LOG and percent >= self._percent + (1 if self._live else 10):
            self._percent, text = percent, f"Checked {done:,} of {total:,} events ({percent}%)"
            print(f"\r{text}" if self._live else f"{text}\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live and self._percent:
            print(f"\r{' ' * 60}\r", end="", file=sys.stderr, flush=True)


def _conclude(report: auditing.Report, *, whole: bool) -> None:
    checked = f"{_count(report.events, 'event')} in {_count(report.games, 'game')}"
    verdict = "no problems" if report.ok else _count(report.failures, "problem")
    cheats = f" {_count(report.cheats, 'game')} used a cheat." * bool(report.cheats)
    skipped = f" {_count(report.unverifiable, 'game')} could not be replayed."
    say(f"Checked {checked}: {verdict}.{cheats}{skipped * bool(report.unverifiable)}")
    if whole and report.ok and report.head:
        say(safe(f"Head hash: {report.head}"))


def _told(game: Summary, flags: list[str]) -> str:
    result = f"{game.status}, {_count(game.moves, 'move')}, {clock(game.ms)}"
    marks = ", ".join(flags) or "none"
    rules = ", ".join(f"{name}={typed(value)}" for name, value in game.rules.items())
    title = f"{game.game} ({rules})" if rules else game.game
    legal = "It needed a cheat" if Flag.CHEATED in flags else "Every move is legal"
    return f"{title} by {game.name}, {result}. {legal}. Flags: {marks}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
