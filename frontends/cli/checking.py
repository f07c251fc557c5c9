"""The work of `plugin check`. The plugin is loaded only in another process, which it may end."""

import pickle
import re
from pathlib import Path
from typing import NamedTuple

from kibitz.core.ai import worker
from kibitz.core.ai.jobs import Context
from kibitz.core.ai.runner import Job
from kibitz.core.errors import NotInstalled, PluginError
from kibitz.core.homes import with_home
from kibitz.core.plugins import dropins, tryout
from kibitz.core.text import _
from kibitz.frontends.cli.output import emit, safe, say, warn
from kibitz.frontends.imports import without_data_science

with without_data_science():
    from kibitz.core.testing import checking
    from kibitz.core.testing.trial import CHECKS, Finding


class Report(NamedTuple):
    findings: list[Finding]
    game: str | None = None
    """Its name, if it is one of a file's."""


def reports(wanted: str, games: int, seed: int) -> list[Report]:
    """A bare word is an installed game, or else a package in this folder."""
    path = with_home(wanted)
    if re.search(r"[./\\]", wanted):
        return _run("", tryout.locate(path), games, seed)
    try:
        return _run(wanted, None, games, seed)
    except NotInstalled:
        if not wanted or not dropins.is_package(path):
            raise
    return _run("", tryout.locate(path), games, seed)


def show(report: Report, *, as_json: bool, headed: bool) -> None:
    if headed and not as_json:
        say(f"{report.game}:")
    for found in report.findings:
        if as_json:
            row = {"check": found.check, "ok": found.ok, "problem": found.problem or None}
            emit({"game": report.game, **row} if report.game else row)
        elif found.ok:
            say(f"{_('ok'):<6} {found.title}")
        else:
            say(f"{_('FAILED'):<6} {found.title}")
            say(" " * 9 + safe(found.problem))


def _run(name: str, file: Path | None, games: int, seed: int) -> list[Report]:
    call = pickle.dumps((_check, (games, seed)))
    try:
        found, problems = worker.run(Job(name, None, {}, call, on_trial=file))
    except NotInstalled:
        raise
    except PluginError as error:
        return [Report([Finding("runs", CHECKS["runs"], str(error))])]
    for problem in problems:
        warn(f"kibitz: {problem}")
    return list(found)


def _check(context: Context, games: int, seed: int) -> tuple[list[Report], list[str]]:
    """In the other process: the reports, and what went wrong in loading any plugin."""
    registry, found = context.registry, []
    for game in tryout.games(registry) if registry.on_trial else [context.game]:
        findings = checking.findings(game, registry, games, checking.MOVES, seed)
        found.append(Report(findings, game.name if registry.on_trial else None))
    return found, registry.problems
