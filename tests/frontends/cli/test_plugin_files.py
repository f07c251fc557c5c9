"""`plugin dev` in the terminal, and `plugin check` on a file."""

import pytest

from kibitz.frontends.cli import lines

GAME = """from kibitz.core import patience as kit

OPTIONS = [kit.Choice("turn", "Turn", {turn}, {{1: "One", 2: "Two", 3: "Three"}})]

def rules(options):
    stock = kit.stock((0, 0), (1, 0), turn=options["turn"], passes={passes})
    return kit.Patience(stock, kit.foundations(kit.grid((3, 0), {homes})))

@kit.hookimpl
def kibitz_games():
    return [kit.solitaire(name, "{title}", rules, options=OPTIONS) for name in {names}]
"""


@pytest.fixture
def save(tmp_path):
    def write(**changes):
        usual = {"turn": 1, "passes": 2, "homes": 4, "title": "Mine", "names": ["mine"]}
        (file := tmp_path / "my game.py").write_text(GAME.format(**usual | changes))
        return file

    return write


@pytest.fixture
def dev(kibitz, save, monkeypatch):
    """Each step is a line to type, or the changes to save. Gives what is printed."""

    def run(*steps, flags=()):
        def typed(self):
            for step in steps:
                yield from [step] if isinstance(step, str) else save(**step) and []

        monkeypatch.setattr(lines.Lines, "__iter__", typed)
        return kibitz("plugin", "dev", save(), "--text", "--deal", 1, *flags).stdout

    return run


def test_a_save_replays_the_game_by_the_new_rules_and_no_log_is_kept(dev, home, tmp_path):
    after = dev("draw", {"title": "Ours", "turn": 3}, "").split("my game.py was reloaded.\n")[1]
    assert after.startswith("Ours")
    assert "J♦" in after and "9♥" in after
    assert not (home / "data").exists()


def test_a_chosen_option_outlasts_a_new_default(dev):
    after = dev("draw", {"turn": 3}, "", flags=["-o", "turn=1"]).split("reloaded.")[1]
    assert "J♦" in after and "9♥" not in after


def test_moves_that_are_no_longer_legal_are_taken_back(dev):
    printed = dev(*["draw"] * 18, "redeal", "draw", {"passes": 1}, "", flags=["-o", "turn=3"])
    assert "Move 19, redeal, is no longer legal, so 2 moves were taken back." in printed


def test_a_broken_save_is_told_once_and_play_goes_on(dev):
    printed = dev({"homes": "four"}, "draw", "draw", {"title": "Mended"}, "")
    told = "NameError at my game.py, line 7: name 'four' is not defined. The last version plays on."
    assert printed.count(told) == 1
    assert "2♦" in printed.split("was reloaded.\nMended")[1]


@pytest.mark.parametrize("command", ["dev", "check"])
@pytest.mark.parametrize(
    ("name", "words"), [("none.py", "cannot be read"), ("", "is no plugin. Name a .py file")]
)
def test_a_path_that_is_no_plugin_is_refused(kibitz, tmp_path, command, name, words):
    assert words in kibitz("plugin", command, tmp_path / name, status=2).stderr


def test_an_unknown_game_of_a_file_is_refused(kibitz, save):
    told = kibitz("plugin", "dev", save(), "--game", "mime", status=2).stderr
    assert told == "kibitz: my game.py has no game called 'mime'. Try mine.\n"


def test_each_game_of_a_file_is_checked(kibitz, save):
    file = save(names=["one", "golf"], homes=3, turn=3, passes=1)
    rows = kibitz("plugin", "check", file, "--games", 1, "--json", status=1).rows
    failed = [(row["game"], row["check"]) for row in rows if not row["ok"]]
    assert failed == [("one", "foundations"), ("golf", "foundations")]


def test_a_file_that_does_not_load_fails_its_check(kibitz, save, monkeypatch):
    monkeypatch.setenv("KIBITZ_PATIENCE", "inf")
    printed = kibitz("plugin", "check", save(homes=")"), status=1).stdout
    assert "SyntaxError at my game.py, line 7" in printed
