import json
import random
import re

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
        (b" " * (decoding.LARGEST + 1), "limit of 32 MB"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_bad_deal_file_is_refused_with_the_cause(read, content, why):
    with pytest.raises(KibitzError, match=re.escape(why)):
        read(content)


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
