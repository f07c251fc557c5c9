"""What a `Chore` can do. Each task opens the log for itself."""

import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from kibitz.core.audit.auditor import Progress, audit
from kibitz.core.audit.report import Report
from kibitz.core.errors import KibitzError, LogDamaged, LogError
from kibitz.core.history.cache import Cache
from kibitz.core.log.new_files import beside
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _
from kibitz.core.upkeep import backups, salvage
from kibitz.core.upkeep import merge as merging

Task = Callable[..., object]
"""Takes the log's path, any other path, the plugins, and a `Progress`."""


class Repaired(NamedTuple):
    outcome: salvage.Outcome | None
    """None if nothing was left, and the history starts afresh."""
    old: Path
    """Where the damaged file is now."""


def check(file: Path, registry: Registry, progress: Progress) -> Report:
    """A player has no use for the cache's faults, so it is simply made again."""
    with closing(Log(file, "read")) as log:
        report = audit(log, registry, figures=False, progress=progress)
        if report.ok:
            with suppress(KibitzError):
                Cache(log).rebuild()
    return report


def back_up(file: Path, target: Path, registry: Registry, progress: Progress) -> Report:
    """A copy that fails, or whose check is stopped, would only pass for a backup, so it goes."""
    with closing(Log(file, "read")) as log:
        log.copy_to(target)
    sound = False
    try:
        report = backups.check(target, registry, progress)
        sound = report.ok
        return report
    finally:
        if not sound:
            with suppress(OSError):
                target.unlink()


def keep(file: Path, registry: Registry, progress: Progress) -> None:
    with closing(Log(file, "read")) as log:
        backups.keep(log)


def merge(file: Path, other: Path, registry: Registry, progress: Progress) -> merging.Outcome:
    try:
        Log(other, "spare").close()
    except LogDamaged as error:
        raise merging.Unsound(str(error)) from None
    except LogError:
        foreign = _("“{name}” is no history that this version of Kibitz can read.", name=other.name)
        raise KibitzError(foreign) from None
    return merging.merge(other, file, registry, progress)


def merge_what_is_sound(
    file: Path, other: Path, registry: Registry, progress: Progress
) -> merging.Outcome:
    with tempfile.TemporaryDirectory(prefix="kibitz-") as folder:
        sound = Path(folder, "sound.db")
        salvage.salvage(other, sound, registry, lambda done, total: progress(done, 2 * total))
        return merge(file, sound, registry, lambda done, total: progress(total + done, 2 * total))


def repair(file: Path, registry: Registry, progress: Progress) -> Repaired:
    """Puts a salvaged log in the place of the damaged one, which is kept beside it."""
    file, stamp = file.resolve(), backups.stamp()
    old, new = (file.with_stem(f"{file.stem}-{word}-{stamp}") for word in ("damaged", "salvaged"))
    outcome = None
    with suppress(salvage.NothingLeft):
        outcome = salvage.salvage(file, new, registry, progress)
    try:
        file.rename(old)
    except OSError as error:
        new.unlink(missing_ok=True)
        held = _("Cannot move {file} aside ({cause}). Close any other Kibitz, and try again.")
        raise KibitzError(held.format(file=file, cause=error.strerror)) from None
    for journal, its_place in zip(beside(file), beside(old), strict=True):
        with suppress(FileNotFoundError):
            journal.rename(its_place)
    if outcome:
        new.rename(file)
    return Repaired(outcome, old)
