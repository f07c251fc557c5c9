"""Text in many scripts, and the court letters."""

import pytest
from PIL import ImageChops

from kibitz.core.cards import Card
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.media.art import letters
from kibitz.frontends.desktop.ui import lettering, scripts

NAMES = ["王小明", "さくら", "محمد علي", "שרה כהן", "प्रिया"]
GERMAN = ("A", "B", "D", "K")


def picture(text, *, bold=False):
    return lettering.mask(text, 30, bold).image


def ink(text):
    image = picture(text)
    return image.crop(image.getbbox())


def needs_a_font(name):
    """Without one, every letter is the same box."""
    alphabet = sorted(filter(str.isalpha, name))
    if ink(alphabet[0]) == ink(alphabet[-1]):
        pytest.skip("needs fonts-dejavu-core, fonts-lohit-deva and fonts-wqy-microhei")


def test_our_font_has_every_sign_that_it_is_trusted_with():
    font = lettering._font(48, False)
    box = bytes(font.getmask("\uffff"))
    trusted = filter(lettering.is_plain, map(chr, range(0x2800)))
    assert [char for char in trusted if bytes(font.getmask(char)) == box] == []
    assert lettering.is_plain("„“‚‘«»‹›№\u202f\xa0œŒßẞёЁ¿¡ºª—–…€ãõçñ")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("bold", [False, True])
def test_a_name_is_whole_and_looks_the_same_in_any_sentence(name, bold):
    needs_a_font(name)
    alone, sentence = picture(name, bold=bold), picture(f"Победа: {name}, 12 Q♥", bold=bold)
    _left, top, right, bottom = alone.getbbox()
    assert top > 0
    assert bottom < alone.height
    left = round(lettering.width("Победа: ", 30, bold))
    within = sentence.crop((left, 0, left + right, alone.height))
    assert not ImageChops.difference(within, alone.crop((0, 0, right, alone.height))).getbbox()


def test_hebrew_runs_from_the_right_and_so_does_its_caret():
    needs_a_font("שרה")
    # The last letter is the only tall one.
    word = ink("בבבל")
    tall = word.crop((0, 0, word.width, 2)).getbbox()
    assert tall[2] < word.width / 2
    carets = [lettering.caret("שרה", place, 30) for place in range(4)]
    assert carets == sorted(set(carets), reverse=True)


def test_arabic_letters_join():
    needs_a_font("محمد")
    assert lettering.width("سسس", 30, False) < 2.6 * lettering.width("س", 30, False)


def test_a_name_is_shaped_once_for_all_the_sentences_that_it_is_in():
    picture("王小明")
    before = scripts.shaped.cache_info().misses
    picture("王小明 wins.")
    assert scripts.shaped.cache_info().misses == before


def test_text_is_never_cut_inside_a_cluster():
    assert lettering.stops("प्रिया") == [0, 4, 6]
    assert lettering.stops("e\u0301a") == [0, 2, 3]
    assert lettering.stops("") == [0]


@pytest.mark.parametrize("text", ["\U0010fffd<&", "\u0301", "a\x00\u202eb", "\ud800"])
def test_signs_that_no_font_has_do_no_harm(text):
    assert picture(f"{text} wins").width > picture("wins").width


@pytest.mark.parametrize("wrong", ["A B D", "A B B K", "As Bube Dame König", "A < D K"])
def test_court_letters_that_will_not_do_give_way_to_english(monkeypatch, wrong):
    monkeypatch.setattr(letters, "pgettext", lambda context, text: wrong)
    assert letters.court_letters() == ("A", "J", "Q", "K")


def test_court_letters_change_the_faces_and_the_labels_together(ui, monkeypatch):
    monkeypatch.setattr(letters, "pgettext", lambda _, text: text.replace("J Q", "B D"))
    ui.deal("klondike")
    ui.settings("Language and text", "Letters on the cards: A B D K")
    assert ui.app.assets.cards.wanted.letters == GERMAN
    assert ink("Q♥") == ink("D\u200a♥")
    assert ink("Q") != ink("D")
    english, german = art.faces("standard", 30, 42), art.faces("standard", 30, 42, GERMAN)
    changed = {card for card in english if english[card] != german[card]}
    assert changed == {Card(rank + suit) for rank in "JQ" for suit in "CDHS"}
    ui.settings("Language and text", "Letters on the cards: A B D K")
    assert ink("Q♥") == ink("Q\u200a♥")
