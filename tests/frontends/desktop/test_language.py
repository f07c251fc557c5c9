"""Choosing a language in the window."""

import pytest

from kibitz.core.language import catalogues, choice


@pytest.fixture(autouse=True)
def english_again():
    yield
    choice.current.cache_clear()


def choose(ui, name):
    ui.settings("Language and text", f"Language: {name}")


def test_a_new_language_is_offered_in_its_own_words_and_opens_the_window_again(ui):
    ui.deal("golf")
    choose(ui, "Deutsch")
    assert (ui.dialog, "Deutsch" in ui.app.parts.dialogs[-1].text) == ("Deutsch", True)
    assert (choice.current(), choice.wanted()) == ("en", "de")
    ui.key("Enter")
    assert (ui.quit, ui.app.language.wants_restart) == (True, True)


def test_put_off_it_waits_for_the_next_start(ui):
    ui.deal("golf")
    choose(ui, "Русский")
    ui.click("#no")
    ui.wait()
    assert (ui.dialog, ui.quit, choice.wanted()) == (None, False, "ru")


def test_each_player_has_their_own(ui):
    ui.deal("golf")
    ui.sign_in("Ann")
    ui.sign_in("Zoé")
    choose(ui, "Français")
    ui.key("Escape")
    ui.sign_in("Ann")
    assert (ui.dialog, choice.wanted()) == (None, "en")
    ui.sign_in("Zoé")
    assert (ui.dialog, choice.wanted()) == ("Français", "fr")


def test_a_faulty_catalogue_is_told_of_once(ui, tmp_path):
    ui.deal("golf")
    catalogues.problems.append((tmp_path / "de.po", "it must be saved as UTF-8"))
    ui.wait()
    assert "de.po" in ui.app.parts.dialogs[-1].text
    ui.key("Enter")
    ui.wait()
    assert ui.dialog is None


def test_a_choice_that_cannot_be_kept_is_explained(ui, home):
    ui.deal("golf")
    (home / "cache" / "language").mkdir(parents=True)
    choose(ui, "Deutsch")
    assert (ui.dialog, "cannot be kept" in ui.app.parts.notice.text) == (None, True)
