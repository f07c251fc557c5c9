"""From our trees to AccessKit's updates, which hold only the nodes that have changed."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from kibitz.frontends.desktop.access.nodes import Node, Role, Tree, Verb

ACTIONS: dict[Verb, str] = {
    "click": "CLICK",
    "focus": "FOCUS",
    "scroll into view": "SCROLL_INTO_VIEW",
    "increment": "INCREMENT",
    "decrement": "DECREMENT",
    "set value": "SET_VALUE",
}
_ROLES: dict[Role, str] = {
    "window": "WINDOW",
    "dialog": "DIALOG",
    "group": "GROUP",
    "text": "LABEL",
    "document": "GROUP",
    "paragraph": "LIST_ITEM",
    "menu bar": "MENU_BAR",
    "menu": "MENU",
    "menu item": "MENU_ITEM",
    "button": "BUTTON",
    "checkbox": "CHECK_BOX",
    "choice": "RADIO_GROUP",
    "option": "RADIO_BUTTON",
    "slider": "SLIDER",
    "text box": "TEXT_INPUT",
    # In a list box, a row that becomes chosen would draw Orca away from the focus.
    "list": "LIST",
    "row": "LIST_ITEM",
    "pile": "GROUP",
    "card": "LIST_ITEM",
}
LIVE = "live "
"""The ids of nodes that are to be announced begin so."""


class Translation:
    def __init__(self, accesskit: Any) -> None:
        self._kit, self._counter = accesskit, count(1)
        self._numbers: dict[str, int] = {}
        self._sent: dict[str, object] = {}
        self._focus = ""

    def node_id(self, number: int) -> str:
        return next((name for name, each in self._numbers.items() if each == number), "")

    def update(self, tree: Tree) -> Any:
        """None if nothing has changed."""
        nodes = {node.id: node for node in tree.root.walk()}
        states = {name: _state(node, tree.scale) for name, node in nodes.items()}
        if states == self._sent and tree.focus == self._focus:
            return None
        names = [*nodes, *(_run_id(node) for node in nodes.values() if node.role == "text box")]
        self._numbers = {name: self._numbers.get(name) or next(self._counter) for name in names}
        update = self._kit.TreeUpdate(self._numbers[tree.focus])
        if not self._sent:
            whole = self._kit.Tree(self._numbers[tree.root.id])
            whole.toolkit_name = "Kibitz"
            update.tree = whole
        for name, node in nodes.items():
            if states[name] != self._sent.get(name):
                made = self._node(node, tree.scale)
                if node.role == "text box":
                    update.nodes.append(self._text_run(node, made))
                update.nodes.append((self._numbers[name], made))
        self._sent, self._focus = states, tree.focus
        return update

    def _node(self, node: Node, scale: float) -> Any:
        kit, role, box = self._kit, _ROLES[node.role], node.box
        if node.role == "menu item" and node.selected is not None:
            role = "MENU_ITEM_CHECK_BOX"
        made = kit.Node(getattr(kit.Role, role))
        made.set_bounds(kit.Rect(*(scale * edge for edge in (box.x, box.y, box.right, box.bottom))))
        made.set_children([self._numbers[child.id] for child in node.children])
        (made.set_value if node.role == "text" else made.set_label)(node.name)
        made.set_description(node.description)
        for verb in node.actions:
            made.add_action(getattr(kit.Action, ACTIONS[verb]))
        if node.shortcut:
            made.set_keyboard_shortcut(node.shortcut)
        if not node.enabled:
            made.set_disabled()
        if node.role == "dialog":
            made.set_modal()
        if node.id.startswith(LIVE):
            made.set_live(kit.Live.POLITE)
        if node.selected is not None:
            self._select(node, made)
        if node.role == "slider":
            made.set_numeric_value(float(node.value))
        if node.span:
            made.set_min_numeric_value(node.span[0])
            made.set_max_numeric_value(node.span[-1])
            made.set_numeric_value_step(node.span.step)
        return made

    def _select(self, node: Node, made: Any) -> None:
        if node.role == "row":
            made.set_selected(node.selected)
        elif node.role == "menu":
            made.set_expanded(node.selected)
        else:
            made.set_toggled(self._kit.Toggled.TRUE if node.selected else self._kit.Toggled.FALSE)

    def _text_run(self, node: Node, box: Any) -> tuple[int, Any]:
        """AccessKit reads a text box from a child, by characters."""
        kit, number = self._kit, self._numbers[_run_id(node)]
        run = kit.Node(kit.Role.TEXT_RUN)
        run.set_value(node.value)
        run.set_character_lengths([len(char.encode()) for char in node.value])
        run.set_word_lengths([len(node.value)])
        box.set_children([number])
        ends = (kit.TextPosition(number, min(end, len(node.value))) for end in node.selection)
        box.set_text_selection(kit.TextSelection(*ends))
        return number, run


def _run_id(node: Node) -> str:
    return f"{node.id} run"


def _state(node: Node, scale: float) -> object:
    children = [child.id for child in node.children]
    return replace(node, children=[], actions={}), children, list(node.actions), scale
