"""Every catalogue that we ship is whole, and fits the source."""

import re
from functools import cache

import pytest
from babel.messages import Message
from babel.messages.plurals import get_plural

from kibitz.core.language import catalogues, choice, extraction, po
from scripts.make_catalogues import PACKAGES

LANGUAGES = ["de", "es", "fr", "pt_BR", "ru"]
templates = cache(extraction.templates)


def faults(message, language):
    """All that is wrong with one translation."""
    if not po.is_translated(message):
        return ["missing"]
    found = [] if po.has_right_placeholders(message) else ["placeholders"]
    english, forms = po.forms(message.id), po.forms(message.string)
    if message.pluralizable:
        if len(forms) != get_plural(language).num_plurals:
            found.append("plural forms")
        # Its first form serves 21 too.
        if language == "ru" and "{count" in english[1] and any("{count" not in f for f in forms):
            found.append("count")
    if any(marks(form) != marks(english[-1]) for form in forms):
        found.append("markup")
    return found


def marks(text):
    """What is typed, followed or parsed, and so must come through."""
    typed = re.findall(r"`[^`]*`|\]\([^)]*\)|(?<![\w-])--\w+", text)
    return sorted(typed), text.count("**"), text.count("|"), text.endswith("…")


def test_these_are_the_languages():
    assert choice.available() == ["en", *LANGUAGES]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_stale_or_malformed(language):
    """`python -m scripts.make_catalogues` renews the files, and says where the gaps are."""
    for package in PACKAGES:
        catalogue = po.read(catalogues.file_for(package, language).read_bytes())
        assert "language model" in catalogue.header_comment
        wanted, present = (
            {(message.context, message.id) for message in each if message.id}
            for each in (templates(package), catalogue)
        )
        assert present == wanted, package
        found = {each.id: faults(each, language) for each in catalogue if each.id}
        assert {english: wrong for english, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize(
    ("message", "wrong"),
    [
        (Message("{name} wins.", "{name} выигрывает."), []),
        (Message("You win.", ""), ["missing"]),
        (Message("You win.", "Победа.", flags=["fuzzy"]), ["missing"]),
        (Message("{name} wins.", "{имя} выигрывает."), ["placeholders"]),
        (Message("{moves:,} so far", "пока {moves}"), ["placeholders"]),
        (Message("Type `undo`.", "Введите `отмена`."), ["markup"]),
        (
            Message(("one card", "{count} cards"), ("карта", "{count} карты")),
            ["plural forms", "count"],
        ),
    ],
)
def test_the_check_finds(message, wrong):
    assert faults(message, "ru") == wrong
