"""A plugin's catalogue and a player's corrections are found, and a faulty one does no harm."""

import json
import os
import runpy
import subprocess
import sys

import pytest

from kibitz.core.language import catalogues, choice, po
from kibitz.core.text import _, ngettext, page, pgettext

HEADER = """msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\\n"
"""
POLISH = f"""{HEADER}
msgid "You win."
msgstr "Wygrywasz, żółwiu."

msgid "{{winner}} beats {{loser}}."
msgstr "{{loser}} przegrywa, {{winner}} wygrywa."

msgid "Deal {{number}} took {{moves:,}} moves."
msgstr "Rozdanie {{number}}, ruchy: {{moves:,}}."

msgctxt "a game"
msgid "Hearts"
msgstr "Kierki"

#, fuzzy
msgid "You lose."
msgstr "Wygrywasz."

msgid "{{count}} card"
msgid_plural "{{count}} cards"
msgstr[0] "jedna karta"
msgstr[1] "{{count}} karty"
msgstr[2] "{{count}} kart"

msgid "{{count}} pile"
msgid_plural "{{count}} piles"
msgstr[0] "{{count}} stos"
msgstr[1] ""
msgstr[2] ""
"""


@pytest.fixture
def polish(monkeypatch):
    file = choice.own_folder() / "pl.po"
    file.parent.mkdir(parents=True)
    file.write_text(POLISH, encoding="utf-8")
    monkeypatch.setenv("LANGUAGE", "pl")
    return file


def start_again():
    for each in (catalogues.serving, catalogues._chain, catalogues._loaded):
        each.cache_clear()


def test_what_is_missing_unsure_or_half_done_stays_english(polish):
    assert (_("You win."), _("You lose."), _("")) == ("Wygrywasz, żółwiu.", "You lose.", "")
    assert [ngettext("{count} pile", "{count} piles", n) for n in (1, 2)] == ["1 pile", "2 piles"]


def test_a_translation_may_reorder_the_values_whose_braces_stay_text(polish):
    said = _("{winner} beats {loser}.", winner="{loser}", loser="}{")
    assert said == "}{ przegrywa, {loser} wygrywa."


@pytest.mark.parametrize(("count", "said"), [(1, "jedna karta"), (3, "3 karty"), (5, "5 kart")])
def test_plurals_follow_the_rule_of_the_language(polish, count, said):
    assert ngettext("{count} card", "{count} cards", count) == said


def test_a_context_tells_meanings_apart(polish):
    assert (pgettext("a game", "Hearts"), pgettext("a suit", "Hearts")) == ("Kierki", "Hearts")


def test_a_figure_is_grouped_the_languages_way_and_a_name_is_not(polish):
    later = _("Deal {number} took {moves:,} moves.")
    assert later.format(number=31465, moves=31465) == "Rozdanie 31465, ruchy: 31\xa0465."


def test_a_page_is_translated_piece_by_piece_however_its_lines_are_broken(polish, tmp_path):
    (tmp_path / "help.md").write_text("# You win.\n\nYou\nwin.\n- New.\n- You\n  win.\n")
    assert page(tmp_path / "help.md") == "# {0}\n\n{0}\n- New.\n- {0}\n".format(_("You win."))
    assert _("\n    You\n    win.\n\n    New.\n").split() == ["Wygrywasz,", "żółwiu.", "New."]


def test_an_edit_shows_at_the_next_start_and_a_damaged_cache_is_made_anew(polish, home):
    assert _("You win.") == "Wygrywasz, żółwiu."
    polish.write_text(POLISH.replace("żółwiu", "kocie"), encoding="utf-8")
    start_again()
    assert _("You win.") == "Wygrywasz, kocie."
    (cached,) = (home / "cache" / "catalogues").iterdir()
    cached.write_bytes(cached.read_bytes().replace(b"kocie", b"k\xffcie"))
    start_again()
    assert (_("You win."), catalogues.problems) == ("Wygrywasz, kocie.", [])


@pytest.mark.parametrize(
    "saved",
    [
        POLISH.encode("utf-8-sig"),
        POLISH.replace("\n", "\r\n").encode(),
        POLISH.replace("\n", "\r").encode(),
        POLISH.encode("utf-16"),
        POLISH.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
    ],
)
def test_it_is_read_however_an_editor_saves_it(polish, saved):
    polish.write_bytes(saved)
    assert (_("You win."), catalogues.problems) == ("Wygrywasz, żółwiu.", [])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (POLISH.encode("cp1250"), "UTF-8"),
        (POLISH.replace('msgstr "Kierki"', "Kierki").encode(), "line 18 "),
        (POLISH.replace('"Kierki"', '"Kierki').encode(), "line 18 "),
        (POLISH.replace("n==1 ?", "n=$1 ?").encode(), "plural"),
    ],
)
def test_a_faulty_one_is_named_with_the_cause_and_english_stands_in(polish, saved, cause):
    polish.write_bytes(saved)
    assert _("You win.") == "You win."
    ((file, told),) = catalogues.problems
    assert file == polish
    assert cause in told


@pytest.mark.parametrize("wrong", ["{looser}", "", "{loser.__class__}", "{loser} {", "{loser:d}"])
def test_a_wrong_placeholder_spoils_only_its_own_message(polish, wrong):
    polish.write_text(POLISH.replace('"{loser} prz', f'"{wrong} prz'), encoding="utf-8")
    assert _("{winner} beats {loser}.", winner="Ada", loser="Jan") == "Ada beats Jan."
    assert _("You win.") == "Wygrywasz, żółwiu."
    assert catalogues.problems == [(polish, "line 10 has other placeholders than the English")]


def test_two_packages_may_translate_one_word_differently(polish, tmp_path):
    def stock_in(package, word):
        (tmp_path / package / "locale").mkdir(parents=True)
        (tmp_path / package / "deep").mkdir()
        for folder in (tmp_path / package, tmp_path / package / "deep"):
            (folder / "__init__.py").write_text("from kibitz.core.text import _\nT = _('Stock')")
        entry = f'{HEADER}\nmsgid "Stock"\nmsgstr "{word}"\n'
        (tmp_path / package / "locale" / "pl.po").write_text(entry)
        return runpy.run_path(str(tmp_path / package / "deep" / "__init__.py"))["T"]

    assert (stock_in("one", "Talia"), stock_in("two", "Zapas")) == ("Talia", "Zapas")


SEVENS = """
from kibitz.core import patience as kit
from kibitz.core.text import _

# Translators: the name of the game.
TITLE = _("Sevens")
parts = kit.tableau(up=[13] * 4, lift=kit.one_card), kit.foundations()
kibitz_games = kit.offer(kit.declare("sevens", TITLE, *parts, summary=_("Dig for sevens.")))
"""


def kibitz(*words, language="en"):
    command = [sys.executable, "-m", "kibitz.frontends.cli", *map(str, words)]
    environment = os.environ | {"LANGUAGE": language, "PYTHONUTF8": "1"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def test_an_author_makes_a_catalogue_fills_it_in_and_keeps_it_through_an_edit(home):
    plugin = home / "data" / "plugins" / "sevens.py"
    plugin.parent.mkdir(parents=True)
    plugin.write_text(SEVENS)
    assert "sevens.de.po: 2 messages are left" in kibitz("plugin", "translate", plugin, "de").stdout
    file = plugin.with_name("sevens.de.po")
    assert po.read(file.read_bytes())["Sevens"].auto_comments == ["the name of the game."]
    file.write_text(file.read_text().replace('"Sevens"\nmsgstr ""', '"Sevens"\nmsgstr "Siebener"'))
    plugin.write_text(SEVENS.replace("Dig for", "Find the"))
    assert "1 message is left" in kibitz("plugin", "translate", plugin, "de").stdout
    row = json.loads(kibitz("games", "sevens", "--json", language="de").stdout)
    assert (row["name"], row["title"]) == ("sevens", "Siebener")

    plugin.with_name("pyproject.toml").touch()
    assert "Make it a package" in kibitz("plugin", "translate", plugin, "de").stderr

    file.write_text("Siebener")
    shown = kibitz("games", "sevens", language="de")
    assert (shown.returncode, "Sevens" in shown.stdout, file.name in shown.stderr) == (0, 1, 1)
    for language, cause in [("de", "line 1 "), ("german", "is no language")]:
        refused = kibitz("plugin", "translate", plugin, language)
        assert (refused.returncode, cause in refused.stderr) == (2, True)
    assert file.read_text() == "Siebener"
