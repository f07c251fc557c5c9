"""A plugin that never answers, or fails late, ends in a message that names it."""

import re
import time

import pytest

from kibitz.core.ai import worker
from kibitz.core.errors import PluginHung
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import Limit
from tests.core.plugins import faulty
from tests.core.plugins.faulty import LOOP, SEIZE
from tests.core.plugins.running import kibitz, python, rows


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv("KIBITZ_PATIENCE", "0.1")


@pytest.mark.parametrize(
    "fault",
    [{"making": LOOP}, {"moving": LOOP}, {"hinting": LOOP}, {"moving": SEIZE}, {"loading": SEIZE}],
    ids=str,
)
def test_plugin_check_fails_an_endless_loop(folder, impatient, fault):
    faulty.write(folder, **fault)
    done = kibitz("plugin", "check", "mine", "--json")
    (problem,) = [row["problem"] for row in rows(done) if row["check"] == "runs"]
    assert done.returncode == 1
    assert "did not answer in time" in problem and "mine.py, line" in problem


@pytest.mark.parametrize("loop", [LOOP, SEIZE])
def test_a_solver_cannot_outlast_its_timeout(folder, impatient, loop):
    faulty.write(folder, solving=loop)
    done = kibitz("solve", "mine", "--deal", 1, "--timeout", 0.1)
    assert done.returncode == 2
    assert re.fullmatch(r"kibitz: .* did not answer in time.*mine\.py, line 29\.\n", done.stderr)


def test_a_solver_that_watches_the_clock_has_all_its_time(folder, impatient):
    faulty.write(folder, solving="while not time_is_up(): pass")
    (row,) = rows(kibitz("solve", "mine", "--deal", 1, "--timeout", 1.5, "--json"))
    assert (row["verdict"], row["ms"] >= 1500) == ("unknown", True)


def test_a_solver_that_crashes_its_process_is_named(folder):
    faulty.write(folder, solving="__import__('os')._exit(3)")
    done = kibitz("solve", "mine", "--deal", 1)
    assert (done.returncode, "thinks about mine stopped" in done.stderr) == (2, True)


@pytest.mark.parametrize(("place", "line"), [("moving", "draw"), ("hinting", "hint")])
def test_the_terminal_refuses_the_line_and_goes_on(folder, impatient, place, line):
    faulty.write(folder, **{place: LOOP})
    first, second = rows(kibitz("play", "mine", "--json", typed=f"{line}\nmoves\n"))
    assert (first["ok"], second["ok"], second["moves"]) == (False, True, 0)
    assert "The plugin mine did not answer in time" in first["reason"]


@pytest.mark.parametrize("fault", ["1 / 0", LOOP])
def test_a_rule_that_fails_after_a_logged_move_still_gives_an_answer(folder, impatient, fault):
    faulty.write(folder, listing=fault)
    done = kibitz("play", "mine", "--json", typed="draw\nundo\n")
    moved, undone = rows(done)
    assert (moved["ok"], moved["moves"], moved["legal"], moved["status"]) == (
        True,
        1,
        [],
        "playing",
    )
    assert "The plugin mine" in moved["warning"]
    assert (undone["legal"], done.returncode) == (["draw"], 0)


def test_a_person_is_told_of_such_a_rule_and_plays_on(folder):
    faulty.write(folder, listing="1 / 0")
    done = kibitz("play", "mine", "--text", typed="draw\nhelp\nundo\nmoves\n")
    assert "The plugin mine failed with ZeroDivisionError" in done.stdout
    assert (done.stdout.splitlines()[-2], done.returncode) == ("draw", 0)


@pytest.mark.parametrize(("command", "status"), [("audit", 1), ("show", 2), ("review", 2)])
def test_a_past_game_whose_rules_now_hang_stops_no_command(folder, impatient, command, status):
    faulty.write(folder)
    (row,) = rows(kibitz("play", "mine", "--json", typed="draw"))
    faulty.write(folder, moving=LOOP)
    done = kibitz(command, row["game_id"])
    assert done.returncode == status
    assert "The plugin mine did not answer in time" in done.stdout + done.stderr


def test_a_plugin_that_hangs_in_loading_is_left_out(folder, impatient):
    faulty.write(folder, loading=LOOP)
    registry = Registry()
    assert "The plugin mine.py did not answer in time" in registry.problems[0]
    assert Registry(left_out=registry.left_out).problems == []
    assert registry.game("golf").title == "Golf"


def test_a_loop_that_catches_every_exception_is_stopped_too(impatient):
    with pytest.raises(PluginHung, match=r"test_hangs\.py, line"), Limit("stubborn", 1):
        while True:
            try:  # noqa: SIM105
                time.sleep(0.01)
            except Exception:
                pass


def test_patience_can_be_raised_and_must_be_a_number(monkeypatch):
    monkeypatch.setenv("KIBITZ_PATIENCE", "inf")
    with Limit("slow", 0.01):
        time.sleep(0.8)
    assert Registry().problems == []
    monkeypatch.setenv("KIBITZ_PATIENCE", "much")
    assert "KIBITZ_PATIENCE must be a number" in Registry().problems[0]


def test_plugins_may_use_the_testing_helpers_in_their_rules(folder):
    for name in "abcdefgh":
        uses = 'from kibitz.core import testing; testing.deal("yukon", 1)'
        faulty.write(folder, name, making=uses)
    done = kibitz("deal", "klondike", "--deal", 1, "--json")
    assert (rows(done)[0]["tableau"][0], done.stderr) == (["QH"], "")
    assert rows(kibitz("solve", "h", "--deal", 1, "--json"))[0]["verdict"] == "unknown"


def test_a_plugin_may_build_on_another_that_is_loaded_later(folder):
    faulty.write(folder, "a", making='from kibitz.core import testing; testing.deal("b", 1)')
    faulty.write(folder, "b")
    registry = Registry()
    assert (registry.game("a").title, registry.problems) == ("Mine", [])


def test_another_process_is_as_verbose_and_finds_the_same_modules(folder, tmp_path):
    (tmp_path / "elsewhere.py").write_text("def fail(): 1 / 0")
    faulty.write(folder, solving="__import__('elsewhere').fail()")
    script = (
        "import sys; sys.path.append(sys.argv.pop(1)); import kibitz.frontends.cli as c; c.main()"
    )
    done = python("-c", script, tmp_path, "-v", "solve", "mine", "--deal", 1)
    assert "Traceback" in done.stderr and "ZeroDivisionError at elsewhere.py" in done.stderr


def test_without_limits_a_check_can_be_debugged(folder, monkeypatch):
    monkeypatch.setenv("KIBITZ_PATIENCE", "inf")
    faulty.write(folder, loading="breakpoint()")
    done = kibitz("plugin", "check", "mine", "--games", 1, typed="p 6 * 7\ncontinue\n")
    assert "42" in done.stdout + done.stderr


def test_more_processes_work_at_once_than_a_pool_may_on_windows(monkeypatch):
    class Echo:
        def __init__(self, main, hear):
            self.send = lambda job: hear(self, job)
            self.close = lambda: closed.append(self)

    closed, numbers = [], list(range(200))
    monkeypatch.setattr(worker, "Child", Echo)
    assert list(worker.run_all([worker.pickle.dumps(n) for n in numbers], 96)) == numbers
    assert len(closed) == 96
