"""The tree that a screen reader is given, as plain data."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from kibitz.frontends.desktop.ui.shapes import Rect

Role = Literal[
    "window", "dialog", "group", "text", "document", "paragraph", "menu bar", "menu", "menu item",
    "button", "checkbox", "choice", "option", "slider", "text box", "list", "row", "pile", "card",
]  # fmt: skip
Verb = Literal["click", "focus", "scroll into view", "increment", "decrement", "set value"]


class Node(Struct):
    id: str
    """It tells a place, and never which card lies there."""
    role: Role
    name: str
    box: Rect
    children: list["Node"] = []
    description: str = ""
    shortcut: str = ""
    enabled: bool = True
    selected: bool | None = None
    """Whether it is ticked, chosen or open, if it can be."""
    value: str = ""
    selection: tuple[int, int] = (0, 0)
    span: range | None = None
    actions: dict[Verb, Callable[..., object]] = {}
    """Only `set value` takes an argument, which is text."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, node_id: str) -> "Node | None":
        return next((node for node in self.walk() if node.id == node_id), None)


class Tree(Struct):
    root: Node
    focus: str
    scale: float
    """Pixels to a point."""
    news: str = ""
    """What is to be announced now."""
