"""Draws every game's table with no window, and prints the text that is cut or in the way.

It is a program, since a process has only one language.
"""

import sys
from itertools import combinations

from kibitz.core.control.controller import Controller
from kibitz.core.play import preferences
from kibitz.core.system import paths
from kibitz.core.text import _
from kibitz.frontends.desktop import settings, zoom
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.opening import open_log
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from tests.frontends.desktop.driver import Deferred

SIZE, BARS = (800, 600), 100


def scenes(controller):
    for game in controller.registry.games():
        yield game.name, controller.preview(game)
    for name in ("whist", "hearts"):
        controller.deal(controller.registry.game(name), 1)
        table = controller.table
        seen = set()
        for _move in range(120):
            if table.play.ended:
                break
            scene = table.presenter.scene(table.play)
            if (look := (scene.prompt, len(scene.items))) not in seen:
                seen.add(look)
                yield name, scene
            table.move(table.play.legal[0]) if table.play.legal else table.move_for_other()


def faults(ui, assets, scene):
    scale = zoom.scale(SIZE, 1, assets.look)
    ui.begin(Rect(0, 0, SIZE[0] / scale, SIZE[1] / scale), scale)
    drawing = Drawing(assets)

    def button(button, box):
        size = drawing.button_size(ui, button.text, box)
        ui.text(button.text, box.inset(3, 0), size=size, align="centre", bold=True)

    drawing.fit(ui.box.cut_top(BARS)[1], scale, assets.look, prompts=True)
    drawing.show(scene, 0, 0, {})
    drawing.draw(ui, assets.look, Marks(button=button, sheet=None))
    for line in ui.written:
        if line.is_shortened or line.box.x < -1 or line.box.right > ui.box.right + 1:
            yield f"cut: {line.text}"
    for one, other in combinations(ui.written, 2):
        if one.box.inset(0, 1).shared(other.box) and one.box != other.box:
            yield f"overlapping: {one.text} and {other.text}"


def main():
    controller = Controller(open_log(paths.database()), worker=Deferred)
    ui, assets, count = Surface(None), Assets(sys.exit), 0
    assets.cards.want = assets.cards.draw = assets.pictures.face = lambda *given, **named: None
    print(_("Off"))
    for name, scene in scenes(controller):
        count += 1
        for size in (100, 200):
            assets.look = {**preferences.resolve(settings.OPTIONS, {}), "text_size": size}
            for fault in faults(ui, assets, scene):
                print(name, size, fault)
    print(count)


if __name__ == "__main__":
    main()
