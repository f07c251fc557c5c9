"""`plugin dev` in the window."""

from contextlib import closing

from kibitz.core.control.workbench import Workbench
from kibitz.core.log.store import Log

GAME = """from kibitz.core import patience as kit

def rules(options):
    return kit.Patience(kit.stock((0, 0), (1, 0), turn={}), kit.foundations(kit.grid((3, 0), 4)))

@kit.hookimpl
def kibitz_games():
    return [kit.solitaire("mine", "Mine", rules)]
"""


def test_the_table_follows_each_save_and_outlives_a_broken_one(ui, tmp_path):
    (file := tmp_path / "mine.py").write_text(GAME.format(1))
    with closing(Workbench(file, None, [], 1)) as workbench:
        ui.controller.change_plugins(workbench.registry, Log(workbench.log))
        ui.app.work_on(workbench)
        ui.wait()
        ui.click("stock")

        file.write_text(GAME.format("two"))
        ui.wait(60)
        assert "NameError at mine.py, line 4" in ui.said
        ui.click("stock")
        assert len(ui.cards("waste")) == 2

        ui.menu("Options", "Preferences…")
        file.write_text(GAME.format(3))
        ui.wait()
        assert ("mine.py was reloaded." in ui.said, ui.dialog) == (True, None)
        assert len(ui.cards("waste")) == 6
        ui.key("Ctrl+Z")
        assert len(ui.cards("waste")) == 3
        ui.controller.log.close()
