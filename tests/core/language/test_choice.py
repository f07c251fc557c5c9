"""Which language is spoken, and how its numbers and dates look."""

import ctypes
import plistlib
import subprocess
import sys
from datetime import date, datetime
from types import SimpleNamespace

import pytest

from kibitz.core.language import choice, formats
from kibitz.frontends import wording


@pytest.fixture
def system(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return monkeypatch.setenv


@pytest.mark.parametrize(
    ("variables", "spoken"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR@euro"}, "fr"),
        ({"LANG": "pt_PT.UTF-8"}, "pt_BR"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "ru"}, "ru"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "en_GB:de"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "ja"}, "de"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "ca:PT-br"}, "pt_BR"),
        ({"LANG": "C", "LANGUAGE": "../../de:\t::"}, "en"),
    ],
)
def test_the_variable_language_overrides_the_system(system, variables, spoken):
    for name, value in variables.items():
        system(name, value)
    assert choice.wanted() == spoken


def test_the_preference_overrides_both_until_it_is_given_up(system):
    system("LANGUAGE", "ru")
    assert (choice.remember("fr"), choice.remember("fr"), choice.wanted()) == (True, False, "fr")
    assert (choice.remember(""), choice.wanted()) == (True, "ru")


def test_windows_is_asked_for_the_language_of_its_menus(system, monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0419)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(choice, "sys", SimpleNamespace(platform="win32"))
    assert choice.wanted() == "ru"


def test_a_mac_has_a_list_of_languages(system, monkeypatch, tmp_path):
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    system("HOME", str(tmp_path))
    system("USERPROFILE", str(tmp_path))
    monkeypatch.setattr(choice, "sys", SimpleNamespace(platform="darwin"))
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["ca-ES", "es-419"]}))
    assert choice.wanted() == "es"
    for damaged in (b"", b"bplist00", b"<?xml version='1.0'?><plist><dict>"):
        file.write_bytes(damaged)
        assert choice.wanted() == "en"


def test_scripts_get_english_on_any_system_unless_they_ask(system):
    def said(*words):
        done = subprocess.run([sys.executable, *words], capture_output=True, check=True)
        return done.stdout

    listing = "-m", "kibitz.frontends.cli", "games", "golf"
    library = "-c", "from kibitz.core.cards import Card; print(Card('KH').full_name)"
    english = said(*listing), said(*listing, "--json"), said(*library)
    system("LANG", "de_DE.UTF-8")
    choice.remember("de")
    assert said(*listing) != english[0]
    assert (said(*listing, "--json"), said(*library)) == english[1:]
    system("LANGUAGE", "de")
    assert b"Herz" in said(*library)


@pytest.mark.parametrize(
    ("language", "figures", "day", "moment"),
    [
        ("en", "12,345.5 50% 7", "Friday 25 December", "2026-12-05 09:07"),
        ("de", "12.345,5 50\xa0% 7", "Freitag, 25. Dezember", "05.12.2026 09:07"),
        ("fr", "12\u202f345,5 50\xa0% 7", "vendredi 25 décembre", "05/12/2026 09:07"),
        ("es", "12.345,5 50\xa0% 7", "viernes, 25 de diciembre", "05/12/2026 09:07"),
        ("pt_BR", "12.345,5 50% 7", "sexta-feira, 25 de dezembro", "05/12/2026 09:07"),
        ("ru", "12\xa0345,5 50\xa0% 7", "пятница, 25 декабря", "05.12.2026 09:07"),
    ],
)
def test_numbers_and_dates_are_the_languages_own(language, figures, day, moment):
    with choice.speaking(language):
        written = formats.number(12345.5, ",.1f"), wording.share(1, 2), formats.number(7)
        assert " ".join(written) == figures
        assert formats.day(date(2026, 12, 25), "MMMMEEEEd") == day
        assert formats.moment(datetime(2026, 12, 5, 9, 7)) == moment
