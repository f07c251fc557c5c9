"""Two ways to put a tree's news where a screen reader will speak it."""

from kibitz.frontends.desktop.access.nodes import Node, Tree
from kibitz.frontends.desktop.access.translation import LIVE

_KEPT = 5
_LETTERS_A_SECOND = 25


class LiveRegion:
    """For Windows and macOS. Each message is a new node, so the same one is heard again."""

    def __init__(self) -> None:
        self._messages: list[Node] = []
        self._count = 0

    def announce(self, tree: Tree, now: float, *, after_input: bool) -> None:
        if tree.news:
            self._count += 1
            message = Node(f"{LIVE}{self._count}", "text", tree.news, tree.root.box)
            self._messages = [*self._messages, message][-_KEPT:]
        tree.root.children += self._messages


class FocusDescription:
    """For Orca, whose older releases ignore live regions outside a browser.

    It speaks a change in the description of the focus, but falls silent when the focus moves.
    """

    def __init__(self) -> None:
        self._focus = self._text = ""
        self._speaking: list[tuple[str, float]] = []
        """The messages that may not have been heard yet, each with when it should end."""

    def announce(self, tree: Tree, now: float, *, after_input: bool) -> None:
        self._speaking = [] if after_input else [each for each in self._speaking if each[1] > now]
        texts = [tree.news] if tree.news else []
        if tree.focus != self._focus:
            texts = [text for text, _end in self._speaking] + texts
            self._focus, self._text, self._speaking = tree.focus, "", []
        for text in texts:
            start = self._speaking[-1][1] if self._speaking else now
            self._speaking.append((text, start + len(text) / _LETTERS_A_SECOND))
        if news := " ".join(texts):
            # The same words again must still be a change.
            self._text = f"{news} " if news == self._text else news
        if node := tree.root.find(tree.focus):
            node.description = self._text or node.description
            # AccessKit does not give AT-SPI a shortcut.
            node.description = node.description or node.shortcut
