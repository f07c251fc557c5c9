"""The controls and the text of a frame, as nodes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from kibitz.frontends.desktop.access.nodes import Node, Role
from kibitz.frontends.desktop.ui.canvas import Written
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Press, Surface

_ROLES: dict[str, Role] = {
    "button": "button",
    "checkbox": "checkbox",
    "choice": "choice",
    "option": "option",
    "slider": "slider",
    "text box": "text box",
    "list": "list",
    "row": "row",
    "document": "document",
    "menu": "menu",
    "menu item": "menu item",
    "status": "text",
}
"""The other roles are for the pointer only."""


def controls(ui: Surface) -> list[Node]:
    """In the order in which they were drawn, each with its parts."""
    own = {control.id: control for control, _seen in ui.controls if control.role in _ROLES}
    nodes = {control.id: _node(ui, control) for control in own.values()}
    for control in own.values():
        if control.parent in nodes:
            nodes[control.parent].children.append(nodes[control.id])
    for node in nodes.values():
        if node.role == "choice" and not any(part.role == "option" for part in node.children):
            # A stepper shows only the option that is chosen.
            shown = Node(f"{node.id} shows {node.value}", "option", node.value, node.box)
            shown.selected, shown.actions = True, node.actions
            node.children.insert(0, shown)
    return [nodes[control.id] for control in own.values() if control.parent not in nodes]


def chosen_part(node: Node) -> Node:
    """The focus of a list or a choice is on what is chosen in it."""
    parts = (part for part in node.children if part.role in ("row", "option") and part.selected)
    return next(parts, node)


def texts(ui: Surface, lines: Iterable[Written]) -> list[Node]:
    """The text that belongs to no control, with the lines of a paragraph or a row put together."""
    spoken = [(control, seen) for control, seen in ui.controls if control.role in _ROLES]
    labels = {control.label for control, _seen in spoken}
    # A list's rows speak for themselves, but not its headings or its word on being empty.
    boxes = [control.box for control, _seen in spoken if control.role != "list"]
    groups: list[list[Written]] = []
    for line in lines:
        is_sign = line.text != "–" and not any(map(str.isalnum, line.text))
        if is_sign or line.text in labels or any(box.holds(line.box.centre) for box in boxes):
            continue
        if groups and _runs_on(groups[-1][-1], line.box):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_text(f"text {n}", group) for n, group in enumerate(groups)]


def _runs_on(line: Written, box: Rect) -> bool:
    """Text runs on along a row, down a paragraph, and from a figure to its caption."""
    last, is_figure = line.box, not any(map(str.isalpha, line.text))
    drop = box.centre[1] - last.centre[1]
    is_below = 0 < drop < 1.7 * last.h and box.x < last.right and last.x < box.right
    return abs(drop) < last.h / 2 or (is_below and (is_figure or box.h == last.h))


def _text(node_id: str, lines: Sequence[Written]) -> Node:
    box = lines[0].box
    for line in lines:
        box = box.union(line.box)
    if all(line.box.y < lines[0].box.centre[1] for line in lines):
        lines = sorted(lines, key=lambda line: line.box.x)
    return Node(node_id, "text", " ".join(line.text for line in lines), box)


def _node(ui: Surface, control: Control) -> Node:
    node = Node(control.id, _ROLES[control.role], _name(control), control.box)
    node.enabled, node.selected, node.value = control.enabled, control.selected, control.value
    node.description, node.shortcut = control.tip, control.shortcut
    node.selection, node.span = control.selection, control.span
    if control.role == "row" and not control.parent:
        node.role, node.selected = "text", None
    if control.role == "document":
        for n, text in enumerate(paragraphs(control.text)):
            node.children.append(Node(f"{control.id} {n}", "paragraph", text, control.box))
    if control.enabled:
        _add_actions(ui, control, node)
    return node


def _name(control: Control) -> str:
    label, value = control.label, control.value
    if control.role not in ("row", "status", "document") or not value:
        return label
    # A row's value may be its label again, with the headings of the columns.
    return value if label.split(", ")[0] in value else f"{label}, {value}"


def _add_actions(ui: Surface, control: Control, node: Node) -> None:
    def focus() -> None:
        ui.keyboard = True
        ui.focus_on(control.id)

    if control.focusable:
        node.actions["focus"] = node.actions["scroll into view"] = focus
    if control.click:
        node.actions["click"] = control.click
    elif control.press and control.role in ("row", "menu"):
        node.actions["click"] = partial(control.press, Press(control.box.centre))
    if control.key and control.role in ("slider", "choice"):
        node.actions["increment"] = partial(control.key, "Right")
        node.actions["decrement"] = partial(control.key, "Left")
    if control.change or control.type:
        node.actions["set value"] = partial(_set_value, control)


def _set_value(control: Control, value: str) -> None:
    if control.change:
        with suppress(ValueError, OverflowError):
            control.change(round(float(value)))
    elif control.key and control.type:
        control.key("Ctrl+A")
        control.type(value)


@lru_cache(maxsize=4)
def paragraphs(source: str) -> list[str]:
    """The headings, paragraphs, items and table rows of a page of Markdown."""
    return [text for text in _blocks(source) if text]


def _blocks(source: str) -> Iterator[str]:
    from markdown_it import MarkdownIt

    row: list[str] | None = None
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(source):
        if token.type == "tr_open":
            row = []
        elif token.type == "tr_close":
            yield ", ".join(row or ())
            row = None
        elif token.type in ("fence", "code_block"):
            yield token.content.strip()
        elif token.type == "inline":
            runs = token.children or ()
            text = "".join(" " if run.type.endswith("break") else run.content for run in runs)
            if row is None:
                yield text
            else:
                row.append(text)
