"""Copies of the log that have been checked: on demand, and a few that are kept unasked."""

import glob
import os
import re
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from kibitz.core.audit.auditor import Progress, audit
from kibitz.core.audit.report import Report
from kibitz.core.errors import KibitzError
from kibitz.core.history import cache
from kibitz.core.log.chain import Chain
from kibitz.core.log.rows import Head
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

_KEPT = 3
_DAY = 24 * 60 * 60
_GROWTH = 1.25
"""A young log is copied whenever it has grown by so much. That costs little in all."""
_NAME = re.compile(r"\d{8}-\d{6}-(?P<events>\d+)-(?P<hash>[0-9a-f]{12})\.db")


class _Kept(NamedTuple):
    """An automatic backup, as its name describes it."""

    file: Path
    events: int
    hash: str


def folder(log: Path) -> Path:
    return log.with_name(f"{log.stem}-backups")


def usual_name(log: Path) -> str:
    return f"{log.stem}-{stamp()}.db"


def of(log: Path) -> list[Path]:
    """The automatic backups, and those made beside the log under the usual name, newest first."""
    found = [kept.file for kept in _kept(log)]
    with suppress(OSError):
        found += log.parent.glob(f"{glob.escape(log.stem)}-{'[0-9]' * 8}-*.db")
        found.sort(key=lambda file: file.stat().st_mtime, reverse=True)
    return found


def check(backup: Path, registry: Registry, progress: Progress) -> Report:
    with closing(Log(backup, "spare")) as copy:
        return audit(copy, registry, figures=False, progress=progress)


def is_due(log: Log) -> bool:
    """Once a day, if there is anything new. Only the names of the backups are read."""
    if not _wanted() or not log.path.is_file() or not (head := log.head()).id:
        return False
    for newest in _kept(log.path)[:1]:
        if _is_within(newest, log):
            old = not 0 <= time.time() - newest.file.stat().st_mtime < _DAY
            return head.id > newest.events and (old or head.id >= _GROWTH * newest.events)
    return True


def keep(log: Log) -> None:
    """Makes the automatic backup, if one is due. A copy that is not sound displaces none."""
    home = folder(log.path)
    fresh = home / f"unchecked-{os.getpid()}"
    try:
        if is_due(log):
            cache.Cache(log).mend()
            home.mkdir(exist_ok=True)
            log.copy_to(fresh)
            if not (head := _head_if_sound(fresh)):
                raise log.file.damage()
            fresh.replace(home / f"{stamp()}-{head.id}-{head.hash[:12]}.db")
            _rotate(log)
    except OSError as error:
        failed = _("No backup could be kept in {folder}: {cause}.")
        raise KibitzError(failed.format(folder=home, cause=error.strerror)) from None
    finally:
        with suppress(OSError):
            fresh.unlink()


def _head_if_sound(file: Path) -> Head | None:
    """By its pages and hashes. An audit would take much longer."""
    with suppress(KibitzError), closing(Log(file, "spare")) as copy:
        chain = Chain()
        for number, row in enumerate(copy.rows(), 1):
            if chain.breaks_at(row) or row.id != number:
                return None
        if not (copy.faults() or cache.missing_from(copy, copy.db)):
            return copy.head()
    return None


def _rotate(log: Log) -> None:
    """A backup with events that the log lacks is never removed: it may be all that is left."""
    superseded = [kept.file for kept in _kept(log.path) if _is_within(kept, log)]
    leftovers = folder(log.path).glob("unchecked-*")
    abandoned = [file for file in leftovers if time.time() - file.stat().st_mtime > _DAY]
    for file in [*superseded[_wanted() :], *abandoned]:
        # On Windows, another program may have it open.
        with suppress(OSError):
            file.unlink()


def _kept(log: Path) -> list[_Kept]:
    """Newest first."""
    with suppress(OSError):
        named = (_NAME.fullmatch(file.name) for file in folder(log).iterdir())
        found = [_Kept(folder(log) / m[0], int(m["events"]), m["hash"]) for m in named if m]
        return sorted(found, key=lambda kept: (kept.file.name[:15], kept.events), reverse=True)
    return []


def _is_within(kept: _Kept, log: Log) -> bool:
    row = log.row_if_readable(kept.events)
    return bool(row and row.hash.startswith(kept.hash))


def _wanted() -> int:
    text = os.environ.get("KIBITZ_BACKUPS", "").strip() or str(_KEPT)
    if not re.fullmatch("[0-9]{1,4}", text):
        raise KibitzError(_("KIBITZ_BACKUPS is a count of backups, not {text!r}.", text=text))
    return int(text)


def stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")
