"""Nothing but text changes with the language, and all of the games' text does."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kibitz.core.language import choice
from tests import pseudo

NEVER_TRANSLATED = {"Guest", "klondike", "draw", "redeal", "pass"}
"""A player's name, a game's name, and the moves that a refusal gives as examples."""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """What tests/polyglot.py prints in English and in the made-up language."""
    found = []
    for language in ("en", pseudo.CODE):
        home = tmp_path_factory.mktemp(language)
        if language == pseudo.CODE:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("KIBITZ_HOME", str(home))
                pseudo.install(choice.own_folder())
        variables = {"KIBITZ_HOME": str(home), "LANGUAGE": language, "KIBITZ_SPEAKS": ""}
        done = subprocess.run(
            [sys.executable, "-m", "tests.polyglot"],
            cwd=Path(__file__).parents[1],
            env=os.environ | variables | {"KIBITZ_DB": str(home / "log.db")},
            stdout=subprocess.PIPE,
            check=True,
        )
        found.append(json.loads(done.stdout))
    return found


def english_words(texts):
    """Code, the targets of links and the piles in a move's notation are no words."""
    prose = re.sub(r"`[^`]*`|\]\([^)]*\)|@\w+", "", "\n".join(texts))
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", prose)) - NEVER_TRANSLATED


def test_only_text_changes_with_the_language(runs):
    """One test, so that parallel workers do not each pay for the two runs."""
    english, other = runs
    assert other["stored"] == english["stored"]
    assert other["scripted"] == english["scripted"]
    assert len(english["scripted"]["log"]) == 2

    assert all(map(english_words, english["shown"].values()))
    left = {name: english_words(texts) for name, texts in other["shown"].items()}
    assert {name: words for name, words in left.items() if words} == {}

    wanted = ["russian", "bakersdozen", "whist", "freecell", "yukon"]
    assert other["found"] == english["found"] == wanted
