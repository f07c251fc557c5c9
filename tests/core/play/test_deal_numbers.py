import pytest

from kibitz.core import api
from kibitz.core.cards import PACK
from kibitz.core.errors import KibitzError
from kibitz.core.play.shuffle import deal_number, numbered


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, 11982) for typed in ("11982", " #11982 ", "# 11982", "0011982", "ms11982")),
        *((f"11{mark}982", 11982) for mark in ",.'’_ \u00a0\u202f"),
        ("1.234.567", 1234567),
        ("1,46,692", 146692),
        ("12345-67890", 1234567890),
        ("12345–67890", 1234567890),
        ("1234 5678", 12345678),
        ("#00000-00000-00123-45678", 12345678),
        ("9" * 20, 10**20 - 1),
        *((typed, "ms146692") for typed in ("ms146692", "MS 146,692", "#ms146692", "ms#0146692")),
        ("ms8589934591", "ms8589934591"),
    ],
)
def test_a_number_is_read_however_its_digits_are_grouped(typed, number):
    assert deal_number(typed) == number


@pytest.mark.parametrize(
    "typed",
    [
        *("11,98", "11.98", "11 98", "1,1982", "11982,", ",982", "11,,982", "1234,567"),
        *("0.982", "11982.0", "1,234.567", "1-32000", "100-200", "-5", "1e5", "2²"),
        *("", "0", "ms", "ms0", "ms-5", "ms11,98", "msms5", "1" * 21, "1" * 9999, 11.982),
    ],
    ids=lambda typed: str(typed)[:20],
)
def test_what_could_be_a_slip_a_fraction_or_a_range_is_no_number(typed):
    with pytest.raises(KibitzError, match="A deal number is a whole number"):
        deal_number(typed)


def test_microsofts_numbers_end_where_freecell_pros_do():
    with pytest.raises(KibitzError, match="end at ms8589934591"):
        deal_number("ms8589934592")


@pytest.mark.parametrize(
    ("number", "first_row"),
    [
        (32000, "QD 8D QS 4H 2C JC 2D TH"),
        (32001, "KC JH 3S 8S QS 5S TC QD"),
        (2**31 - 1, "9S 2H 7C 5H 4C 6D 3D 4S"),
        (2**31, "QH QC 2H 6S 2S 3D KS 8C"),
        (2**32 - 1, "JS 9C JH 2D QC 8H 7D 6S"),
        (2**32, "TS 5S 2S TD 3C AD JC 6D"),
        (2**33 - 1, "TC 2S JS 5S 4D 6H 3H 7C"),
    ],
)
def test_microsofts_deals_are_those_of_pysol_cards_in_each_range(number, first_row):
    assert " ".join(numbered(PACK, deal_number(f"ms{number}"))[:8]) == first_row


def test_a_script_deals_by_microsofts_number(home):
    with api.open(home.with_name("script.db")) as log:
        assert log.new("freecell", deal="ms146692").piles["t1"][:3] == ["JC", "8C", "9S"]
        with pytest.raises(KibitzError, match="whole number"):
            log.new("freecell", deal=11.982)
