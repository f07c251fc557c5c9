"""Rules that change under a logged game are told apart from a log that was changed."""

from contextlib import closing

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.plugins import code
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import paths
from kibitz.core.upkeep import salvage
from tests.core.plugins.shipping import source
from tests.helpers import audited, make, tamper

RULES = '''
"""Mine."""
from kibitz.core import patience as kit
from kibitz.core.game import Tally

class Mine(kit.Patience):
    def __init__(self, options):
        super().__init__(kit.stock((0, 0), (1, 0)), kit.foundations(kit.grid((3, 0), 4)))

    def refusal(self, view, move):
        return "No." if len(view.cards("waste")) >= 9 else super().refusal(view, move)

    def tally(self, state):
        return Tally({"points": 1 * len(state.cards("waste"))})

    def turn(self, state):
        return None if len(state.cards("waste")) == 50 else 0

@kit.hookimpl
def kibitz_games():
    return [kit.solitaire("mine", "Mine", Mine, help="Draw.")]
'''
CHANGES = {
    "move": (">= 9", ">= 1"),
    "score": ("1 * len", "2 * len"),
    "ending": ("== 50", "== 3"),
    "crash": ("1 * len", "{}[0] * len"),
}


@pytest.fixture
def edit(home):
    file = paths.plugin_dir() / "mine.py"
    file.parent.mkdir(parents=True)
    file.write_text(RULES)
    return lambda old="", new="": file.write_text(RULES.replace(old, new))


def play(name="mine"):
    with closing(Controller()) as controller:
        table = make(controller.deal(controller.registry.game(name), 1), ["draw"] * 3)
        controller.save("here")
        return table.id


def findings():
    found = []
    audited(paths.database(), found=found.append)
    return [(finding.kind, finding.reason.partition(".")[0]) for finding in found]


def forge(**data):
    tamper(paths.database(), lambda rows: rows[2]["data"].update(data), rechain=True)


def as_in_the_first_release(at):
    def change(rows):
        del rows[0]["data"]["code"]
        rows[0]["at"] = at

    tamper(paths.database(), change, rechain=True)


CHANGED = ("unverifiable", "The rules of mine have changed since this game was played")
ILLEGAL = ("problem", "The move 'KS>f' is illegal")


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_changed_rules_are_named_and_salvage_keeps_their_games(edit, change, tmp_path):
    play()
    edit(*change)
    assert findings() == [CHANGED]
    outcome = salvage.salvage(paths.database(), tmp_path / "new.db", Registry(), lambda *_: None)
    assert not outcome.lost
    edit()
    assert findings() == []


def test_replay_says_that_the_rules_have_changed(edit):
    game_id = play()
    edit(*CHANGES["move"])
    with closing(Controller()) as controller, pytest.raises(KibitzError, match="have changed"):
        controller.resume(game_id)


def test_an_edit_under_which_the_game_still_replays_is_no_matter(edit):
    play()
    edit('help="Draw."', 'options=[kit.Toggle("new", "New")]')
    assert findings() == []


@pytest.mark.parametrize(
    "words", [("", ""), ("Draw.", "Turn."), ("Mine.", "Ours."), ("class ", "# Why.\n\nclass ")]
)
def test_a_forgery_is_caught_though_the_plugin_was_reworded(edit, words):
    play()
    edit(*words)
    forge(move="KS>f")
    assert findings() == [ILLEGAL]


def test_changed_rules_excuse_neither_a_broken_chain_nor_a_clock_that_goes_back(edit):
    play()
    edit(*CHANGES["move"])
    forge(ms=-1)
    assert [kind for kind, _reason in findings()] == ["problem"]
    tamper(paths.database(), lambda rows: rows[2]["data"].update(ms=5000))
    assert not audited(paths.database()).ok


@pytest.mark.parametrize("go_on", [Controller.resume, Controller.fork])
def test_a_game_that_went_on_under_other_rules_is_the_fault_of_neither(edit, go_on):
    game_id = play()
    edit(*CHANGES["score"])
    with closing(Controller()) as controller:
        go_on(controller, game_id).move("draw")
    assert set(findings()) == {CHANGED}
    edit()
    assert findings() == [CHANGED]


def test_a_variant_changes_with_its_base(edit):
    (paths.plugin_dir() / "child.py").write_text(source("like('mine', 'child')"))
    play("child")
    edit(*CHANGES["move"])
    assert findings() == [("unverifiable", CHANGED[1].replace("mine", "child"))]


def test_a_plugin_changes_with_a_helper_beside_it(edit):
    helper, prints = paths.plugin_dir() / "_limits.py", set()
    for limit in (1, 2):
        helper.write_text(f"MOST = {limit}")
        edit("class ", f"# {limit}\ndef unused():\n    from _limits import MOST\nclass ")
        registry = Registry()
        prints.add(registry.code(registry.game("mine")).fingerprint)
    assert len(prints) == 2


@pytest.mark.parametrize("damage", [None, b"", b"0123456789ab 0123456789ab", b"\xff"])
def test_a_fingerprint_is_read_from_the_cache_unless_that_is_damaged(monkeypatch, damage):
    def fingerprint():
        code._cached_fingerprint.cache_clear()
        registry = Registry()
        return registry.code(registry.game("golf")).fingerprint

    first, parsed, digest = fingerprint(), [], code._digest
    [file] = (paths.cache_dir() / "code").iterdir()
    if damage is not None:
        file.write_bytes(damage)
    monkeypatch.setattr(code, "_digest", lambda text: parsed.append(text) or digest(text))
    assert fingerprint() == first
    assert bool(parsed) == (damage is not None)


def test_without_a_fingerprint_the_age_of_the_plugins_files_decides(edit):
    play()
    edit(*CHANGES["move"])
    as_in_the_first_release("2001-01-01T00:00:00Z")
    ((kind, reason),) = findings()
    assert kind == "unverifiable" and "seem to have changed" in reason
    edit()
    tamper(paths.database(), lambda rows: rows[0].update(at="2999-01-01T00:00:00Z"), rechain=True)
    forge(move="KS>f")
    assert findings() == [ILLEGAL]


def test_a_built_in_game_without_a_fingerprint_is_held_to_its_rules():
    play("golf")
    as_in_the_first_release("2001-01-01T00:00:00Z")
    assert findings() == []
    forge(move="KS>f")
    assert findings() == [ILLEGAL]
