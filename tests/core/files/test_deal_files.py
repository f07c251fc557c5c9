import json
import random
import re
import tracemalloc
from io import BytesIO

import pytest

from kibitz.core.cards import PACK
from kibitz.core.errors import KibitzError
from kibitz.core.files import deals, decoding
from kibitz.core.play import shuffle
from kibitz.core.plugins.registry import Registry
from tests.helpers import EASY

CLEAN = json.dumps({"id": "easy", **EASY})


def rules_of(name):
    game = Registry().game(name)
    return game.rules({option.name: option.default for option in game.options})


@pytest.fixture
def read(tmp_path):
    rules = rules_of("klondike")

    def read(content):
        file = tmp_path / "deal.json"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return deals.read(rules, file)

    return read


@pytest.mark.parametrize("name", ["klondike", "fourcorners", "whist"])
def test_a_written_deal_reads_back_as_the_same_cards(name, tmp_path):
    rules = rules_of(name)
    cards = shuffle.numbered(rules.pack, 617)
    (tmp_path / "deal").write_text(json.dumps(deals.written(rules, cards)))
    assert deals.read(rules, tmp_path / "deal") == [(None, cards)]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        f"\r\n\r\n{CLEAN}\r\n \r\n",
        CLEAN.lower(),
        CLEAN.replace('"T', '"10'),
        CLEAN.replace('H"', '♥"'),
        f"[{CLEAN}]",
        f"```json\n{CLEAN}\n```\n",
        json.dumps(json.loads(CLEAN) | {"note": "[" * 99}, indent="\t"),
    ],
    ids=lambda saved: "",
)
def test_deals_as_people_save_them_are_the_same_deal(read, saved):
    assert read(saved) == read(CLEAN)


def test_a_file_may_hold_many_deals_whose_ids_are_kept(read):
    ids = [10**20 - 1, "x", None, [1]]
    text = "\n".join(json.dumps({"id": one, **EASY}) for one in ids)
    assert [deal.id for deal in read(text)] == ids


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "no deal in it"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (CLEAN[:-9], "line 1 is not JSON"),
        (f"{CLEAN}\n\n7", "line 3: a deal is a JSON object with tableau and stock"),
        (CLEAN.replace("stock", "talon"), "no 'stock'"),
        (CLEAN.replace('"KS"', '"KH"'), "too many of KH and lacks KS"),
        (CLEAN.replace(', "KS"', ""), "stock must list 24 cards, not 23"),
        (CLEAN.replace('["AC"], ', ""), "tableau must list 7 piles, not 6"),
        (CLEAN.replace('["AC"]', "[]"), "tableau pile 1 must list 1 card, not 0."),
        (CLEAN.replace('["AC"]', '"AC"'), "tableau pile 1 must list 1 card."),
        (CLEAN.replace('"AD"', '"1D"'), "tableau pile 2, '1D' is not a card"),
        (CLEAN.replace('"AD"', '"#AD"'), "not a card"),
        (CLEAN.replace('"easy"', "NaN"), "out of range"),
        (CLEAN.replace('"easy"', "9" * 9999), "out of range"),
        ("[" * 10**6, "limit of 32 levels"),
        ('{"id": ' + "[" * 33 + "]" * 33 + "}", "limit of 32 levels"),
        (CLEAN.replace("easy", "x" * 1001), "an id has at most 1000 characters"),
        (f"[{CLEAN} {CLEAN}]", f"expecting ',' or ']' at column {len(CLEAN) + 3}"),
        (f"[{CLEAN},\n7]", "line 2: a deal is a JSON object"),
        (f"[{CLEAN},]", "line 1 is not JSON"),
        (b" " * (decoding.LARGEST + 1), "limit of 32 MB"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_bad_deal_file_is_refused_with_the_cause(read, content, why):
    with pytest.raises(KibitzError, match=re.escape(why)):
        read(content)


def test_a_long_file_is_read_whole_across_its_pieces(read):
    lines = [json.dumps({"id": f"♥{n}", **EASY}, ensure_ascii=False) for n in range(3000)]
    for text in ("\r\n".join(lines), f"[{','.join(lines)}]"):
        assert [deal.id for deal in read(text)] == [f"♥{n}" for n in range(3000)]
    with pytest.raises(KibitzError, match="line 3001 is not JSON: expecting value at column 3"):
        read("\r\n".join([*lines, "  x"]))


@pytest.mark.parametrize("seam", ["\r\n", "\r\r\n", "\r", "\n\ufeff", "\r\n\ufeff"])
def test_a_line_end_is_one_wherever_the_pieces_part(seam, monkeypatch):
    text = f"first♥{seam}second{seam}third\x1a"
    for size in range(4, 24):
        monkeypatch.setattr(decoding, "_PIECE", size)
        assert decoding.read_text(BytesIO(text.encode())) == "first♥\nsecond\nthird"


@pytest.mark.parametrize(
    ("start", "filling", "why"),
    [
        ("", "{}", "line 1: the deal has no 'tableau'"),
        ("[", "{},", "line 1: the deal has no 'tableau'"),
        ("[", "[],", "line 1: a deal is a JSON object"),
        ("", "[]", "the list on line 1 has no deal"),
        ('{"tableau": [', "[],", "longer than the limit of 256 kB"),
        ('{"id": "', "x", "longer than the limit of 256 kB"),
        ("", "\n", "no deal in it"),
        ("\N{PLAYING CARD ACE OF SPADES}", " ", "at most 2000 characters"),
        ("", "#\n", "line 1001: no column has come"),
        ("", "AS\n", "line 8: the game has 7 columns"),
    ],
)
def test_a_huge_file_is_refused_in_little_more_room_than_its_bytes(read, start, filling, why):
    content = (start + filling * (2**23 // len(filling))).encode()
    tracemalloc.start()
    try:
        with pytest.raises(KibitzError, match=re.escape(why)):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 2 * decoding.LARGEST
    finally:
        tracemalloc.stop()


def test_a_file_has_a_limit_to_its_deals(read, monkeypatch):
    monkeypatch.setattr(deals, "MOST", 2)
    assert len(read(CLEAN * 2)) == 2
    with pytest.raises(KibitzError, match="limit of 2 deals"):
        read(CLEAN * 3)


def test_a_mangled_deal_file_is_refused_or_else_holds_a_whole_pack(read):
    rng, refused = random.Random(3), 0
    junk = [
        b"",
        b"null",
        b"\xff\xfe",
        b"1e999",
        b'"\\ud800"',
        *(bytes([b]) for b in b'[]{}",:\\\0 '),
    ]
    for _ in range(500):
        at = rng.randrange(len(CLEAN))
        raw = CLEAN.encode()
        try:
            (deal,) = read(raw[:at] + rng.choice(junk) + raw[at + rng.choice([0, 1, 4, 6]) :])
            assert sorted(deal.cards) == sorted(PACK)
        except KibitzError:
            refused += 1
    assert 400 < refused < 500
