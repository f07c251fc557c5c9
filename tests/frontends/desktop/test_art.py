import gzip
import os
import runpy
import subprocess
import sys
import wave
from array import array
from importlib.resources import files
from pathlib import Path

import platformdirs
import pytest
from PIL import Image, ImageChops, ImageStat

from kibitz.core.cards import JOKERS, PACK, SUIT_NAMES, Card, rank_name
from kibitz.core.errors import KibitzError
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.media.art import cache, press

OURS = ["standard", "four-colour", "large-index"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def data(home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "share"))
    if Path(platformdirs.user_data_dir()) != home / "share":
        pytest.skip("this system does not follow XDG")
    return home / "share"


def tint(card):
    return (4 * (PACK + JOKERS).index(card), 200, 90, 255)


def install(path, name="{suit}_{rank}", cards=PACK, shift=0):
    """A theme of plain cards, each with a colour of its own that it gets by reference."""
    paints = shapes = ""
    for n, card in enumerate(cards):
        rank, suit = ("red" if card.red else "black"), "joker"
        if card not in JOKERS:
            rank, suit = rank_name(card.rank).replace("ace", "1"), SUIT_NAMES[card.suit][:-1]
        stop = f'<stop stop-color="rgb{tint(card)[:3]}"/>'
        paints += f'<linearGradient id="p{n}">{stop}</linearGradient>'
        shapes += (
            f'<g id="{name.format(rank=rank, suit=suit)}" fill="url(#p{n})">'
            f'<use href="#blank" x="{n % 13 * 80}" y="{n // 13 * 120}"/></g>'
        )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="1040" height="600">'
        f'<defs>{paints}<rect id="blank" x="5" y="5" width="70" height="110"/></defs>'
        f'<g transform="translate({shift})">{shapes}</g></svg>'
    ).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(svg) if path.suffix == ".svgz" else svg)
    return path


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


@pytest.mark.parametrize("pack", OURS)
def test_every_card_can_be_told_apart_in_a_column_and_in_a_fan(pack):
    faces = art.faces(pack, 100, 140)
    assert set(faces) == {*PACK, *JOKERS}
    assert {(image.mode, image.size) for image in faces.values()} == {("RGBA", (100, 140))}
    for showing in ((0, 0, 100, 21), (0, 0, 22, 50)):
        assert len({image.crop(showing).tobytes() for image in faces.values()}) == 54
    ranks = {faces[card].crop((0, 0, 22, 22)).tobytes() for card in PACK if card.suit == "S"}
    assert len(ranks) == 13


@pytest.mark.parametrize(("pack", "inks"), [("standard", 2), ("four-colour", 4)])
def test_suits_have_two_colours_or_four(pack, inks):
    faces = art.faces(pack, 100, 140)
    aces = [faces[Card("A" + suit)] for suit in "CDHS"]
    assert len({ace.getpixel((87, 14)) for ace in aces}) == inks


def test_courts_are_two_headed():
    for card, image in art.faces("standard", 150, 210).items():
        if card.rank > 10:
            assert difference(image, image.rotate(180)) < 4, card


@pytest.mark.parametrize("name", art.BACKS)
def test_a_back_has_a_white_border_and_no_right_way_up(name):
    image = art.back(name, 100, 140)
    assert image.getpixel((0, 0))[3] == 0
    assert min(image.getpixel((2, 70))) > 245
    assert difference(image, image.rotate(180)) < 4
    others = (art.back(other, 100, 140) for other in art.BACKS if other != name)
    assert min(difference(image, other) for other in others) > 20


def test_images_have_exactly_the_size_asked_for():
    assert art.faces("standard", 57, 83)[Card("7H")].size == (57, 83)
    assert art.back("lattice", 61, 80).size == (61, 80)
    assert art.icon(48).size == (48, 48)


def test_a_warm_start_imports_no_renderer():
    start = (
        "import sys; from kibitz.frontends.desktop.media import art;"
        "art.faces('standard', 30, 42); art.back('lattice', 30, 42); art.icon(32);"
        "print(*sorted({'resvg_py', 'pyglet', art.__name__ + '.pen'} & set(sys.modules)))"
    )
    cold, warm = (subprocess.check_output([sys.executable, "-c", start], text=True) for _ in "12")
    assert "resvg_py" in cold
    assert warm.split() == []


def test_a_damaged_cache_is_drawn_again(home):
    assert art.cached_faces("standard", 30, 42) is None
    drawn = art.faces("standard", 30, 42)
    assert art.cached_faces("standard", 30, 42) == drawn
    (path,) = home.rglob("*.rgba")
    whole = path.read_bytes()
    for damaged in (b"", whole[:-1], whole[:999] + bytes(999) + whole[1998:]):
        path.write_bytes(damaged)
        assert art.cached_faces("standard", 30, 42) is None
    assert art.faces("standard", 30, 42) == drawn


def test_cards_are_drawn_where_nothing_can_be_cached(home):
    (home / "cache").write_text("a file in the folder's place")
    assert len(art.faces("standard", 30, 42)) == 54
    assert art.back("lattice", 30, 42).size == (30, 42)


def test_the_cache_keeps_only_the_sizes_used_last(home):
    for width in range(1, 21):
        cache.store("pack", 2, (width, 1), bytes(8 * width))
        for path in home.rglob("*.rgba"):
            os.utime(path, (0, path.stat().st_mtime - 10))
        assert cache.load("pack", 2, (1, 1))
    kept = [width for width in range(1, 21) if cache.load("pack", 2, (width, 1))]
    assert kept == [1, 16, 17, 18, 19, 20]


@pytest.mark.parametrize(
    ("pack", "path", "name"),
    [
        ("aisleriot:plain é", "aisleriot/cards/plain é.svgz", "{suit}_{rank}"),
        ("kpat:svg-plain", "carddecks/svg-plain/cards.svg", "{rank}_{suit}"),
    ],
)
def test_an_installed_theme_gives_each_card_its_own_picture(data, pack, path, name):
    install(data / path, name)
    assert list(art.packs())[:3] == OURS
    assert pack in art.packs()
    faces, ours = art.faces(pack, 30, 42), art.faces("standard", 30, 42)
    assert [faces.pop(card) for card in JOKERS] == [ours[card] for card in JOKERS]
    for card, image in faces.items():
        assert difference(image.crop((1, 1, 29, 41)), Image.new("RGBA", (28, 40), tint(card))) < 1
        assert image.getpixel((15, 0))[1] < 160, "a darker edge separates overlapping cards"


def test_a_theme_that_has_jokers_gives_its_own(data):
    install(data / "aisleriot/cards/merry.svg", cards=PACK + JOKERS)
    faces = art.faces("aisleriot:merry", 30, 42)
    assert [faces[card].getpixel((15, 21)) for card in JOKERS] == list(map(tint, JOKERS))


def test_a_card_is_found_off_the_theme_s_page(data):
    install(data / "aisleriot/cards/astray.svg", shift=-1500)
    king = art.faces("aisleriot:astray", 30, 42)[Card("KD")]
    assert king.getpixel((15, 21)) == tint(Card("KD"))


def test_a_changed_theme_is_read_again(data):
    path = install(data / "aisleriot/cards/plain.svg")
    art.faces("aisleriot:plain", 30, 42)
    install(path, cards=PACK[:-1])
    with pytest.raises(KibitzError, match=r"aisleriot:plain.*no king of spades"):
        art.faces("aisleriot:plain", 30, 42)


@pytest.mark.parametrize(
    "content", [b"", b"<svg", b"\x1f\x8b\x08 cut short", b'<svg><g id="club_1"/></svg>']
)
def test_a_broken_theme_is_named(data, content):
    install(data / "aisleriot/cards/torn.svgz").write_bytes(content)
    with pytest.raises(KibitzError, match=r"^The pack 'aisleriot:torn' cannot be drawn: ."):
        art.faces("aisleriot:torn", 30, 42)


def test_an_unknown_pack_or_back_is_refused():
    for draw in (art.faces, art.cached_faces):
        with pytest.raises(KibitzError, match="The pack 'kpat:gone' is not installed"):
            draw("kpat:gone", 30, 42)
    with pytest.raises(KibitzError, match="There is no card back called 'plaid'"):
        art.back("plaid", 30, 42)


@pytest.fixture
def children(monkeypatch):
    """The processes that have been started to draw."""
    started, start = [], press.Child

    def noted(*arguments, **options):
        started.append(child := start(*arguments, **options))
        return child

    monkeypatch.setattr(press, "Child", noted)
    return started


def test_a_renderer_that_dies_is_reported(children):
    with pytest.raises(KibitzError, match="'standard' cannot be drawn: the renderer stopped"):
        press.draw(
            "standard",
            (300, 420),
            art.legend(art.ENGLISH_LETTERS),
            lambda pixels: children[0].process.kill(),
        )


def test_a_renderer_that_takes_too_long_is_stopped(children, monkeypatch):
    monkeypatch.setattr(press, "_TIMEOUT", 0.01)
    with pytest.raises(KibitzError, match="'standard' cannot be drawn: it takes too long"):
        art.faces("standard", 30, 42)
    assert children[0].process.poll() is not None
    assert art.cached_faces("standard", 30, 42) is None


def test_leaving_while_a_pack_is_drawn_stops_the_renderer_and_starts_no_other():
    program = """
import atexit, threading, time
from kibitz.frontends.desktop.media import textures
from kibitz.frontends.desktop.media.art import press
from kibitz.frontends.desktop.ui.surface import Surface

children, start = [], press.Child
press.Child = lambda *given, **named: children.append(start(*given, **named)) or children[-1]
atexit.register(lambda: time.sleep(0.3) or print([c.process.poll() is None for c in children]))
textures.CardTextures(print).want(Surface(None), "standard", "lattice", 600)
while not children:
    time.sleep(0.01)
time.sleep(0.1)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("[False]", "")


@pytest.mark.parametrize(
    ("name", "shortest", "longest"),
    [("place", 0.05, 0.2), ("shuffle", 0.5, 1), ("news", 0.5, 2), ("win", 2, 3)],
)
def test_sounds_are_short_gentle_and_made_by_the_script(home, name, shortest, longest):
    def samples(path):
        with path.open("rb") as file, wave.open(file) as sound:
            assert (sound.getnchannels(), sound.getsampwidth()) == (1, 2)
            assert shortest < sound.getnframes() / sound.getframerate() < longest
            return array("h", sound.readframes(sound.getnframes()))

    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "make_sounds.py"))
    script["main"](home)
    shipped = samples(files("kibitz.frontends.desktop.media") / "sounds" / f"{name}.wav")
    made = samples(home / f"{name}.wav")
    assert max(abs(one - other) for one, other in zip(shipped, made, strict=True)) <= 1
    assert 3000 < max(map(abs, shipped)) < 16000
    assert shipped[0] == shipped[-1] == 0
