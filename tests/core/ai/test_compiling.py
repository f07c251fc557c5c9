"""Kernels run at once, and nothing that happens to their cache stops them."""

import os
import sys
from random import Random

import pytest

from kibitz.core.ai import compiler
from kibitz.plugins.whist.search import sampler
from kibitz.plugins.whist.search.knowledge import know
from tests.core.plugins.running import python
from tests.plugins.plain import Solitaire

KERNEL = """
from kibitz.core.compiled import kernel, ready
from helper import weight

@kernel
def total(limit):
    result = 0
    for number in range(limit):
        result += weight(number)
    return result
"""
HELPER = """
from kibitz.core.compiled import shared

@shared
def weight(number):
    return {} * number.bit_count()
"""
HURRIED = """
from kibitz.core.ai import compiler
with compiler.in_background():
    print(ready(total), total(8), "numba" in sys.modules)
    while compiler.busy():
        time.sleep(0.05)
    print(ready(total), total(8))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs code beside a small kernel, with a cache of its own."""
    (folder := tmp_path / "source").mkdir()
    (folder / "mine.py").write_text(KERNEL)
    (folder / "helper.py").write_text(HELPER.format(1))
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    def run(code="print(total(8), ready(total))", before=""):
        done = python(
            "-B", "-W", "error", "-c", f"import sys, time{before}\nfrom mine import *\n{code}"
        )
        assert done.stderr == ""
        assert not list(folder.rglob("*.nb?"))
        return done.stdout.split()

    return run


def test_the_cache_is_under_our_home_and_heals(run, home):
    assert run() == ["12", "True"]
    for pattern, spoil in [
        ("*.nbc", lambda data: data[:100]),
        ("*.nbi", lambda data: b""),
        ("*.nbc", lambda data: data[:600] + bytes(600) + data[1200:]),
    ]:
        (file,) = (home / "cache").rglob(pattern)
        file.write_bytes(spoilt := spoil(file.read_bytes()))
        assert run() == ["12", "True"]
        assert file.read_bytes() != spoilt
    written = file.stat().st_mtime_ns
    assert (run(), file.stat().st_mtime_ns) == (["12", "True"], written)


def test_a_change_in_a_function_that_it_calls_is_noticed(run, tmp_path):
    run()
    (tmp_path / "source/helper.py").write_text(HELPER.format(10))
    assert run() == ["120", "True"]


def test_a_person_is_answered_before_the_kernel_is_compiled(run):
    assert run(HURRIED) == ["False", "12", "False", "True", "12"]
    assert run(HURRIED) == ["True", "12", "True", "True", "12"]


def test_with_nowhere_to_write_it_does_without(run, home):
    home.write_text("This is no folder.")
    assert run() == ["12", "True"]
    assert run(HURRIED)[-2:] == ["True", "12"]


@pytest.mark.skipif(sys.platform == "win32", reason="every user has a profile")
def test_without_a_home_folder_only_the_log_is_missed(run, monkeypatch):
    for name in ("KIBITZ_HOME", "HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    unknown = ", pwd; pwd.getpwuid = lambda number: {}[number]"
    assert run(before=unknown) == ["12", "True"]
    done = python(
        "-c", f"import sys{unknown}\nfrom kibitz.frontends.cli import main; main()", "log"
    )
    assert (done.returncode, "no home folder" in done.stderr) == (2, True)


def test_without_numba_it_runs_as_it_is(run):
    assert run(before="; sys.modules['numba'] = None") == ["12", "False"]


def test_a_search_is_not_timed_while_its_kernel_is_compiled(monkeypatch):
    game, polls = Solitaire("fourcorners", {"wrap": True}), []
    monkeypatch.setattr(compiler, "busy", lambda: polls.append(0) or len(polls) < 20)
    assert (game.solve(game.deal(1), 0.001).result, len(polls) >= 20) == ("unknown", True)


@pytest.mark.parametrize("name", ["klondike", "fourcorners"])
def test_preparing_a_solver_calls_its_kernel(controller, monkeypatch, name):
    class Called(Exception):
        pass

    def call(kernel, *arguments):
        raise Called

    monkeypatch.setattr(compiler.Kernel, "__call__", call)
    with pytest.raises(Called):
        # Past the cache, since another test may have prepared it.
        controller.registry.solver(controller.registry.game(name)).prepare.__wrapped__()


def test_whists_search_gives_the_same_results_uncompiled(controller, monkeypatch):
    table = controller.deal(controller.registry.game("whist"), 3)
    for _ in range(9):
        rules, seat = table.play.rules, table.play.turn
        view = rules.view(table.play.step.state, seat)
        (table.move_for_other if seat else table.move)(rules.moves(view)[0])
    question = know(view), rules.moves(view), 20
    compiled = sampler.outcomes(*question, Random(1))
    monkeypatch.setattr(sampler._sample, "_compiled", None)
    assert sampler.affordable(1200) == sampler.UNCOMPILED
    assert sampler.outcomes(*question, Random(1)) == pytest.approx(compiled)
