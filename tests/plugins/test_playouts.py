"""The script that compares games with another program's records, on a record made here."""

import json

import pytest

from scripts import playouts
from tests.core.patience.boards import Solo


@pytest.mark.parametrize(
    ("legal", "left", "kinds"),
    [
        ("t1:1>t4 t4:1>t1", "", set()),
        ("t1:1>t4 t2:1>t3", "", {"moves"}),
        ("t1:1>t4", "AS", {"result"}),
    ],
)
def test_a_difference_is_found_and_its_kind_named(tmp_path, legal, left, kinds):
    opening = [["t1", "row", "5S"], ["t2", "row", "2H"], ["t3", "row", "3H"], ["t4", "row", "9C"]]
    changed = {"t1": [0, left], "t4": [0, ""], "f1": [0, "9C 5S"]}
    step = {"legal": legal, "move": "t1:1>t4", "piles": changed}
    line = {"deal": 1, "piles": [*opening, ["f1", "foundation", ""]], "steps": [step]}
    path = tmp_path / "fourteen.jsonl"
    path.write_text(json.dumps(line | {"end": {"why": "stuck", "legal": ""}}))
    counts, _firsts = playouts.compare(path)
    assert Solo("fourteen")["t1"] != "5S"
    assert set(counts) == {"deal", "ok", *kinds}
