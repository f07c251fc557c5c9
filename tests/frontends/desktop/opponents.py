"""Getting through games against opponents, in the window."""

PLAIN = {"left": "otto", "across": "otto", "right": "otto"}


def at_sheet(table):
    return bool(table.presenter.scene(table.play).sheet)


def asks(word):
    return lambda table: any(move.startswith(word) for move in table.play.legal)


def asked(ui):
    """Lets the others play, and gives the kind of thing that the person must do."""
    ui.until(lambda: ui.table.play.legal or ui.table.play.ended or ui.geometry.scene.sheet)
    ui.until(lambda: ui.time >= ui.screen.drawing.motion.dealt)
    if ui.table.play.ended:
        return None
    if not (legal := ui.table.play.legal):
        return "sheet"
    return legal[0].split()[0] if " " in legal[0] else "play"


def answer(ui):
    """Makes a move, or goes on from the score sheet, with the mouse."""
    kind = asked(ui)
    if kind == "sheet":
        ui.until(lambda: ui.geometry.scene.sheet.go_on in ui.controls)
        ui.click(ui.geometry.scene.sheet.go_on)
    elif kind == "cut":
        ui.press("pack")
        ui.wait(1)
        ui.release("pack")
    elif kind == "trump":
        ui.click("hearts")
    elif kind == "bid":
        ui.click(ui.table.play.legal[0].removeprefix("bid "))
    elif kind == "pass":
        for index in (12, 11, 10):
            ui.click(("hand", index))
        ui.click(next(name for name in ui.controls if name.startswith("Pass ")))
    elif kind:
        ui.click(("hand", ui.cards("hand").index(ui.table.play.legal[0])))
    return kind


def reach(ui, wanted, options=PLAIN, game="whist"):
    """Finds a game that comes to a wanted position, without the window."""
    for number in range(1, 200):
        table = ui.deal(game, number, **options)
        # Only the last move is shown.
        before, changed, table.changed = table.play, table.changed, lambda before: None
        while not table.play.ended and not wanted(table):
            before = table.play
            table.move(table.play.legal[0]) if table.play.legal else table.move_for_other()
        table.changed = changed
        if wanted(table):
            changed(before)
            ui.screen.drawing.speech.waiting.clear()
            ui.screen.drawing.motion.finish(ui.time)
            ui.time += 0.4 if table.play.step.shuffles else 0
            ui.frame()
            return table
        table.leave()
    raise AssertionError("never reached")
