import io
import itertools
import math
import wave
from array import array

import pytest
import resvg_py
from PIL import Image, ImageChops

from kibitz.core.characters import OCCASIONS, cast
from kibitz.core.characters.cast import CAST, VOICES
from kibitz.core.characters.lines import script

SUITS = ("clubs", "diamonds", "hearts", "spades")
MOODS = ("calm", "thinking", "pleased", "put out")
SMALLEST = 70

everyone = pytest.mark.parametrize("character", CAST, ids=lambda character: character.name)


def all_lines(character):
    return [line for occasion in OCCASIONS for line in character.lines[occasion]]


def picture(character, mood="calm", blinking=False, mouth_open=False):
    svg = character.face(mood, blinking, mouth_open)
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=SMALLEST, height=SMALLEST, skip_system_fonts=True
    )
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def pixels_changed(one, other):
    """Counts only changes that are big enough to see."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[32:])


def test_the_cast_runs_from_beginner_to_champion():
    assert [each.name for each in CAST] == ["pip", "mabel", "otto", "juno", "felix", "vera"]
    assert [each.level for each in CAST] == [1, 2, 3, 4, 5, 6]


def test_a_translated_line_keeps_its_recording(monkeypatch):
    monkeypatch.setattr(cast, "_SHOWN", script(lambda english: english[::-1]))
    line = cast._character(1, "pip", "Pip", CAST[0].face, "").lines["out"][0]
    assert (line.text, line.sound) == ("?ydaerlA !on hO", VOICES / "pip" / "oh-no-already.wav")


@everyone
def test_every_occasion_has_several_lines(character):
    for occasion in OCCASIONS:
        assert len({line.text for line in character.lines[occasion]}) >= 3


@everyone
def test_a_suit_is_said_when_naming_it_and_at_no_other_time(character):
    for occasion in OCCASIONS:
        for line in character.lines[occasion]:
            assert {suit for suit in SUITS if suit in line.text.lower()} == {occasion} & set(SUITS)


def test_lines_and_recordings_match_one_to_one():
    sounds = {line.sound for character in CAST for line in all_lines(character)}
    assert sorted(sounds) == sorted(VOICES.rglob("*.wav"))


def test_the_recordings_stay_small():
    assert 0 < sum(path.stat().st_size for path in VOICES.rglob("*.wav")) < 7_500_000


@everyone
def test_recordings_are_short_level_and_unclipped(character):
    for line in all_lines(character):
        with wave.open(str(line.sound)) as file:
            assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
            assert 0.4 < file.getnframes() / file.getframerate() < 3, line.text
            samples = array("h", file.readframes(file.getnframes()))
        assert 0.05 < math.hypot(*samples) / math.sqrt(len(samples)) / 32768 < 0.11, line.text
        assert max(map(abs, samples)) < 32000, line.text


@everyone
def test_a_face_is_a_medallion_with_a_clear_outside(character):
    for mood in MOODS:
        alpha = picture(character, mood).getchannel("A")
        for x, y in itertools.product(range(SMALLEST), repeat=2):
            reach = math.dist((x + 0.5, y + 0.5), (SMALLEST / 2,) * 2) / (SMALLEST / 2)
            if abs(reach - 1) > 0.1:
                assert alpha.getpixel((x, y)) == (255 if reach < 1 else 0)


@everyone
def test_moods_can_be_told_apart_at_the_smallest_size(character):
    pictures = [picture(character, mood) for mood in MOODS]
    for one, other in itertools.combinations(pictures, 2):
        assert pixels_changed(one, other) > 100


@everyone
@pytest.mark.parametrize("mood", MOODS)
def test_blinking_and_speaking_show_in_every_mood(character, mood):
    pictures = [picture(character, mood, *f) for f in itertools.product((False, True), repeat=2)]
    for one, other in itertools.combinations(pictures, 2):
        assert pixels_changed(one, other) >= 8


def test_no_two_characters_look_alike():
    for one, other in itertools.combinations(map(picture, CAST), 2):
        assert pixels_changed(one, other) > SMALLEST**2 / 5
