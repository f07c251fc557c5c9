"""Two ways to put a tree's news where a screen reader will speak it."""

from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.access.nodes import Node, Tree
from kibitz.frontends.desktop.access.translation import LIVE
from kibitz.frontends.desktop.access.words import sentences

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
        self._focus: Node | None = None
        self._text = ""
        self._speaking: list[tuple[str, float]] = []
        """The messages that may not have been heard yet, each with when it should end."""

    def announce(self, tree: Tree, now: float, *, after_input: bool) -> None:
        before, focus = self._focus, tree.root.find(tree.focus) or tree.root
        self._speaking = [] if after_input else [each for each in self._speaking if each[1] > now]
        if before and self._speaking and before.role == focus.role == "card":
            # A focus that has moved by itself waits, so as not to cut the speech short.
            focus = tree.root.find(before.id) or focus
            tree.focus = focus.id
        if before and before.id == focus.id:
            texts = [_with_changes(tree.news, before, focus)]
        else:
            texts = [*(text for text, _end in self._speaking), tree.news]
            self._text, self._speaking = "", []
        self._say([text for text in texts if text], now)
        # AccessKit tells AT-SPI neither of a shortcut nor that something is greyed.
        for node in tree.root.walk():
            usual = node.description or node.shortcut
            node.description = usual if node.enabled else pgettext("greyed out", "unavailable")
            if before and node.id == before.id != focus.id:
                # Orca still takes it for the focus, and would speak any new description.
                node.description = ""
        focus.description, self._focus = self._text or focus.description, focus

    def _say(self, texts: list[str], now: float) -> None:
        for text in texts:
            start = self._speaking[-1][1] if self._speaking else now
            self._speaking.append((text, start + len(text) / _LETTERS_A_SECOND))
        if news := " ".join(texts):
            # The same words again must still be a change.
            self._text = f"{news} " if news == self._text else news


def _with_changes(news: str, before: Node, focus: Node) -> str:
    """Orca misses typing in this window, and ignores a new name on an item of a list."""
    if focus.role == "text box" and focus.value != before.value:
        return sentences([focus.value, news])
    if focus.role in ("card", "row", "paragraph") and focus.name != before.name:
        # Translators: said after a move, of the card that the keyboard's focus is now on.
        return sentences([news, _("Now on: {card}", card=focus.name) if news else focus.name])
    return news
