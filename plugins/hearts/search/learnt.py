"""What scripts/hearts_learn.py has learnt."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.plugins.hearts.search.features import ROWS
from kibitz.plugins.hearts.search.model import Floats
from kibitz.plugins.hearts.search.network import SCALE, WIDTH, Shorts

FILE = Path(__file__).with_name("learnt.json")


class Learnt(NamedTuple):
    weights: Shorts
    heads: Shorts
    """See `network.Network`."""
    tells: Floats
    signs: Floats
    """See `clues.read`."""
    spreads: Floats
    """Without the jack and with it: see `chances.to_win`."""


@cache
def learnt() -> Learnt:
    """The file has whole numbers, `SCALE` times too large, and only the rows that are used."""
    tables = json.loads(FILE.read_text(encoding="utf-8"))
    weights = np.zeros((ROWS, WIDTH), np.int16)
    weights[tables["rows"]] = tables["weights"]
    rest = (np.array(tables[name]) / SCALE for name in ("tells", "signs", "spreads"))
    return Learnt(weights, np.array(tables["heads"], np.int16), *rest)
