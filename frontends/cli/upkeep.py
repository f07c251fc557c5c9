"""`audit`, `backup`, `salvage` and `merge`: keeping the history whole."""

import re
import sys
from contextlib import closing, suppress
from pathlib import Path

import click
from msgspec.structs import asdict

from kibitz.core.audit import auditor
from kibitz.core.audit.report import Finding, Report
from kibitz.core.errors import KibitzError, LogDamaged
from kibitz.core.history.cache import Cache
from kibitz.core.log.store import Log
from kibitz.core.text import _, ngettext
from kibitz.core.upkeep import backups, merge, salvage
from kibitz.frontends import reports, wording
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say, warn
from kibitz.frontends.cli.progress import Progress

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
    bar, failures = Progress(_("Checked {done:,} of {total:,} events ({percent}%)")), 0

    def found(finding: Finding) -> None:
        nonlocal failures
        failures += finding.kind == "problem"
        if as_json:
            emit(finding._asdict())
        elif finding.kind != "problem" or failures <= _TOLD:
            form = _FINDINGS[bool(finding.event), bool(finding.game_id)]
            bar.clear()
            say(safe(form.format_map(finding._asdict() | {"kind": _KINDS[finding.kind]})))

    with closing(_opened(common.database())) as log:
        if game_id is None and not log.path.exists():
            warn("kibitz: " + _("There is no log at {file} yet.", file=log.path))
        plugins = common.registry()
        report = auditor.audit(log, plugins, game_id, head=head, found=found, progress=bar)
        bar.clear()
        if rebuild:
            # The audit has told of any damage to the events.
            with suppress(LogDamaged):
                Cache(log).rebuild()
    if as_json:
        problems = [problem._asdict() for problem in report.problems]
        emit({"ok": report.ok, **vars(report), "problems": problems})
    else:
        _conclude(report, whole=game_id is None)
    sys.exit(0 if report.ok else 1)


@click.command(
    help=_(
        "Copy the log, even during a game, and audit the copy."
        " FILE is a new file or a folder; by default, the log's."
    )
)
@click.argument("file", required=False, type=common.PATH)
@common.json_option
def backup(file: Path | None, as_json: bool) -> None:
    source, bar = common.database(), Progress()
    if not source.exists():
        raise KibitzError(_("There is no log at {file} yet.", file=source))
    file = file or source.parent
    if file.is_dir():
        file /= backups.usual_name(source)
    with closing(_opened(source)) as log:
        log.copy_to(file)
    report = backups.check(file, common.registry(), bar)
    bar.clear()
    head = report.head if report.ok else None
    if as_json:
        emit({"file": str(file), "events": report.events, "head": head, "ok": report.ok})
    elif report.ok:
        copied = ngettext(
            "Copied {count} event to {file}",
            "Copied {count:,} events to {file}",
            report.events,
            file=file,
        )
        say(safe(copied))
        say(safe(_("Head hash: {hash}", hash=head or _("none"))))
    if not report.ok:
        unsound = _(
            "The copy {file} does not pass its audit, so keep your older backups."
            " Run `kibitz audit`, and then `kibitz salvage`."
        )
        warn("kibitz: " + unsound.format(file=file))
        sys.exit(1)


@click.command(
    "salvage",
    help=_(
        "Write all that can be read of a damaged log to a new one, with gaps filled from its"
        " backups. The old file is left as it is."
    ),
)
@click.argument("damaged", type=common.PATH)
@click.argument("new", type=common.PATH)
@common.json_option
def salvage_(damaged: Path, new: Path, as_json: bool) -> None:
    bar = Progress()
    outcome = salvage.salvage(damaged, new, common.registry(), bar)
    bar.clear()
    if as_json:
        lost = [asdict(loss) | {"reason": reports.fate(loss)} for loss in outcome.lost]
        counts = {name: getattr(outcome, name) for name in ("events", "mended", "restored")}
        emit({"file": str(new), "games": outcome.games, "lost": lost, **counts})
        return
    for loss in outcome.lost:
        told = {"id": loss.game_id, "fate": reports.fate(loss)}
        if loss.what != "game":
            say(safe(told["fate"]))
        elif game := outcome.about.get(loss.game_id or ""):
            told |= {"game": game.game, "player": game.name, "date": wording.when(game.at)}
            say(safe(_("Game {id} ({game}, {player}, {date}): {fate}").format_map(told)))
        else:
            say(safe(_("Game {id}: {fate}").format_map(told)))
    say(" ".join(reports.salvaged(outcome)))
    use = _("To use {file}, close Kibitz, move the old log away, and put this one in its place.")
    say(safe(use.format(file=new)))


@click.command(
    "merge",
    help=_(
        "Add another log's games, players and saves to this one, as your own."
        " It is audited first, and only read."
    ),
)
@click.argument("other", type=common.PATH)
@common.json_option
def merge_(other: Path, as_json: bool) -> None:
    bar = Progress()
    try:
        outcome = merge.merge(other, common.database(), common.registry(), bar)
    except merge.Unsound as error:
        bar.clear()
        warn(f"kibitz: {error}")
        sys.exit(1)
    bar.clear()
    if as_json:
        emit({"added": outcome.added, **vars(outcome)})
    else:
        say(" ".join(reports.merged(outcome)))


def _opened(file: Path) -> Log:
    """A file that is too damaged to be used may still be read."""
    try:
        return Log(file, "read")
    except LogDamaged:
        return Log(file, "spare")


def _conclude(report: Report, *, whole: bool) -> None:
    say(" ".join(reports.audited(report)))
    if whole and report.ok and report.head:
        say(safe(_("Head hash: {hash}", hash=report.head)))
    if whole and report.affected:
        say(safe(_("Games affected: {ids}", ids=" ".join(report.affected))))
    if whole and not report.ok:
        say(_("`kibitz salvage` writes all that is sound to a new log."))
