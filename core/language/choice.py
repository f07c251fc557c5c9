"""Picks the language. A process has one, since modules look their text up as they are imported."""

import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from kibitz.core import homes

ENGLISH = "en"
SHIPPED = Path(__file__).parents[1] / "locale"
_SPOKEN = "KIBITZ_SPEAKS"
"""The variable by which a program's choice reaches its helper processes."""


@cache
def current() -> str:
    """A script gets English unless `LANGUAGE` asks for another. Our programs `adopt` one."""
    return os.environ.get(_SPOKEN) or best(_asked_for())


def adopt(*, for_a_person: bool) -> None:
    """Call it before importing any module that has text."""
    _speak(wanted() if for_a_person else best(_asked_for()))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a few sentences. Import nothing meanwhile."""
    before = current()
    _speak(language)
    try:
        yield
    finally:
        _speak(before)


def wanted() -> str:
    """What a start would speak now: by the preferences, else `LANGUAGE`, else the system."""
    return best([_remembered(), *_asked_for(), *of_the_system()])


def own_folder() -> Path:
    """Where a player puts corrections, or a whole new language."""
    return homes.data() / "locale"


def available() -> list[str]:
    codes = {file.stem for folder in (SHIPPED, own_folder()) for file in folder.glob("*.po")}
    return [ENGLISH, *sorted(codes - {ENGLISH})]


def best(wishes: Iterable[str]) -> str:
    """The first that is available, if need be as another country speaks it."""
    for wish in filter(None, wishes):
        code = re.split("[.@]", wish.strip())[0].replace("-", "_").lower()
        if code in ("c", "posix"):
            break
        same = [each for each in available() if each.lower() == code]
        akin = [each for each in available() if _tongue(each) == _tongue(code)]
        if found := same or akin:
            return found[0]
    return ENGLISH


def of_the_system() -> list[str]:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if code := os.environ.get(variable):
            return [code]
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _of_a_mac() if sys.platform == "darwin" else []


def remember(code: str) -> bool:
    """Copies the preference for the next start, as the log opens too late. Says if that is news.

    Raises `OSError` if the cache cannot be written.
    """
    if is_news := code != _remembered():
        _note().parent.mkdir(parents=True, exist_ok=True)
        _note().write_text(code, encoding="utf-8")
    return is_news


def _speak(language: str) -> None:
    os.environ[_SPOKEN] = language
    current.cache_clear()


def _remembered() -> str:
    with suppress(OSError, ValueError):
        return _note().read_text(encoding="utf-8")
    return ""


def _note() -> Path:
    return homes.cache() / "language"


def _asked_for() -> list[str]:
    return os.environ.get("LANGUAGE", "").split(":")


def _tongue(code: str) -> str:
    return code.partition("_")[0].lower()


def _of_a_mac() -> list[str]:
    import plistlib
    from xml.parsers.expat import ExpatError

    file = homes.with_home("~/Library/Preferences/.GlobalPreferences.plist")
    with suppress(OSError, ValueError, KeyError, ExpatError):
        return list(plistlib.loads(file.read_bytes())["AppleLanguages"])
    return []
