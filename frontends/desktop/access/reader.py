"""Puts the tree together after each frame, with what is to be announced."""

from kibitz.core.play.state import Play
from kibitz.core.scene import Cue, Sheet
from kibitz.core.text import _
from kibitz.frontends.desktop.access import control_nodes, narration, notices, table_nodes, words
from kibitz.frontends.desktop.access.nodes import Node, Tree, Verb
from kibitz.frontends.desktop.access.sight import Sight
from kibitz.frontends.desktop.parts import Parts
from kibitz.frontends.desktop.table.geometry import Spot

_ROOT, _SHEET = "window", "score sheet"


class Reader:
    """It exists only while a screen reader is listening."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._ui = parts, parts.ui
        self._news: list[str] = []
        self._states: dict[str, str] = {}
        self._sight = self._watched = Sight(parts.play.drawing.scene)
        self._line: Cue | None = None
        self._lifted: Spot | None = None
        self._page, self._paragraph = "", 0
        self._replay_texts: list[str] = []
        parts.play.keyboard.visible = True

    def changed(self, before: Play | None) -> None:
        controller, self._lifted = self._parts.controller, None
        if (table := self._parts.table) and not before:
            self._news += narration.opening(table)
        elif table and before and not controller.opponents.skipping:
            self._news += narration.change(table, before)

    def key(self, key: str) -> None:
        """In a document the arrows, which scroll it, also go from paragraph to paragraph."""
        if key == notices.KEY and self._parts.dialogs:
            # A dialog's plain text takes no focus, so this key reads it out.
            (dialog,) = self._dialog(control_nodes.controls(self._ui))
            self._news += [node.name for node in dialog.walk() if node.role in ("dialog", "text")]
        if (control := self._ui.focused) and control.role == "document":
            last = len(control_nodes.paragraphs(control.text)) - 1
            step = {"Up": -1, "Down": 1, "Home": -last, "End": last}.get(key, 0)
            self._paragraph = max(0, min(last, self._paragraph + step))

    def act(self, node_id: str, verb: Verb, *value: str) -> None:
        """On the window as it is now, in which the node may be no more."""
        root, _focus = self._build("")
        if (node := root.find(node_id)) and verb in node.actions:
            node.actions[verb](*value)

    def tree(self, title: str) -> Tree:
        root, focus = self._build(title)
        self._listen(root)
        for node in root.walk():
            node.name, node.description = words.spoken(node.name), words.spoken(node.description)
        news, self._news = words.spoken(words.sentences(self._news)), []
        return Tree(root, focus, self._ui.scale, news)

    # The tree

    def _build(self, title: str) -> tuple[Node, str]:
        root = Node(_ROOT, "window", title, self._ui.box)
        controls = control_nodes.controls(self._ui)
        root.children = self._dialog(controls) if self._parts.dialogs else self._screen(controls)
        return root, next(filter(root.find, self._foci(root)), _ROOT)

    def _dialog(self, controls: list[Node]) -> list[Node]:
        ui, dialog = self._ui, self._parts.dialogs[-1]
        lines = [line for line in ui.written[ui.covered_lines :] if line.text != dialog.title]
        nodes = [*control_nodes.texts(ui, lines), *controls]
        nodes.sort(key=lambda node: node.role != "text")
        return [Node(f"dialog {id(dialog)}", "dialog", dialog.title, ui.box, nodes)]

    def _screen(self, controls: list[Node]) -> list[Node]:
        ui, parts = self._ui, self._parts
        geometry = (parts.replay or parts.play).drawing.geometry
        menus = [node for node in controls if node.role == "menu"]
        sheet = [node for node in controls if node.id.startswith(("sheet ", _SHEET))]
        nodes = [Node("menu bar", "menu bar", "", ui.box.cut_top(30)[0], menus)]
        if parts.game and (parts.replay or not parts.play.interlude()):
            if self._sight.scene is not geometry.scene:
                self._sight = Sight(geometry.scene)
            screen = None if parts.replay else parts.play
            nodes.append(table_nodes.table(parts.game.title, geometry, self._sight, screen))
            nodes += table_nodes.captions(geometry, self._sight)
        if sheet and geometry.scene.sheet:
            card, *contents = sheet
            note = Node("sheet note", "text", geometry.scene.sheet.note, card.box)
            summary = _standings(geometry.scene.sheet)
            nodes.append(Node(_SHEET, "group", card.name, card.box, [note, *contents], summary))
        if parts.notice.text:
            nodes.append(Node("notice", "text", parts.notice.text, parts.notice.box))
        nodes += [node for node in controls if node not in menus and node not in sheet]
        # What is written on the table has been taken from the scene.
        middle = geometry.area.centre
        around = [line for line in ui.written if line.clip == ui.box or not line.clip.holds(middle)]
        return nodes + control_nodes.texts(ui, around)

    def _foci(self, root: Node) -> list[str]:
        """The ids of what the keys would act on, the likeliest first."""
        ui, parts = self._ui, self._parts
        controls = [control for control, _seen in ui.controls]
        if open_menus := [each.id for each in controls if each.role == "menu" and each.selected]:
            return [each.id for each in controls if each.is_current] + open_menus
        if parts.dialogs or parts.replay:
            if not (ui.focused and (node := root.find(ui.focus))):
                return [table_nodes.ID, root.children[0].id]
            if node.role != "document":
                return [control_nodes.chosen_part(node).id]
            if self._page != ui.focused.text:
                self._page, self._paragraph = ui.focused.text, 0
            return [f"{node.id} {self._paragraph}", node.id]
        if interlude := parts.play.interlude():
            return [interlude[1].id]
        if sheet := root.find(_SHEET):
            # Its main button is drawn first.
            return [*(node.id for node in sheet.children if node.role == "button"), _SHEET]
        if isinstance(stop := parts.play.keyboard.stop, Spot):
            return [table_nodes.node_id(self._sight, stop), table_nodes.ID]
        return [f"table button {stop}", table_nodes.ID]

    # What else is announced

    def _listen(self, root: Node) -> None:
        parts = self._parts
        dialog = parts.dialogs[-1] if parts.dialogs else None
        interlude = None if parts.replay or dialog else parts.play.interlude()
        self._tell_of("dialog", dialog.error or dialog.note if dialog else "")
        self._tell_of("interlude", interlude[0] if interlude else "")
        self._tell_of("match", self._match(root) if dialog else "")
        if parts.replay:
            self._follow_the_replay(root)
        elif not interlude:
            self._follow_the_table()
        self._news += parts.notice.take_unheard()

    def _tell_of(self, topic: str, state: str) -> None:
        if state != self._states.get(topic):
            self._states[topic] = state
            self._news.append(state)

    def _match(self, root: Node) -> str:
        """The row that typing in a search box has chosen."""
        control = self._ui.focused
        if not (control and control.role == "text box" and control.value):
            return ""
        return next((node.name for node in root.walk() if node.role == "row" and node.selected), "")

    def _follow_the_table(self) -> None:
        play, table, sight = self._parts.play, self._parts.table, self._sight
        line, lifted = play.drawing.speech.line, play.pointer.lifted
        if table and line and line is not self._line and line.text:
            self._news.append(narration.speech(table, line))
        if lifted and lifted != self._lifted:
            self._news.append(_("Picked up."))
            if card := sight.cards[lifted.pile].get(lifted.card):
                self._news.append(words.destinations(sight, card, play.pointer.targets))
        elif self._lifted and not lifted:
            self._news.append(_("Put back."))
        self._line, self._lifted = line, lifted
        found = play.finder.found(play.drawing.geometry) if play.finder else []
        places = [
            words.headed(sight.piles[name], [sight.piles[name].cards[index].label])
            for name, index in found
        ]
        told = words.sentences([play.finder.told(len(found)), *places]) if play.finder else ""
        self._tell_of("finder", told)

    def _follow_the_replay(self, root: Node) -> None:
        """Whatever is newly written around the table, as the move and a review's findings are."""
        texts = [node.name for node in root.children if node.id.startswith("text ")]
        if not (self._parts.replay and self._parts.replay.running):
            self._news += [text for text in texts if text not in self._replay_texts]
            if self._replay_texts:
                self._news += narration.newly_shown(self._watched, self._sight)
        self._replay_texts, self._watched = texts, self._sight


def _standings(sheet: Sheet) -> str:
    return words.sentences(", ".join([row.name, *row.cells[-1:]]) for row in sheet.rows)
