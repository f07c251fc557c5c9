"""Which of many sequences begins in a given way, in time that does not depend on how many."""

from collections.abc import Hashable, Iterable


class Beginnings:
    """A trie, kept flat because a game may be 100,000 entries deep."""

    def __init__(self) -> None:
        self._children: dict[tuple[int, Hashable], int] = {}
        self._names = [""]
        """For each node, the first sequence that came that way."""

    def add(self, name: str, sequence: Iterable[Hashable]) -> None:
        node = 0
        for item in sequence:
            node = self._children.setdefault((node, item), len(self._names))
            if node == len(self._names):
                self._names.append(name)

    def find(self, beginning: Iterable[Hashable]) -> str | None:
        """The name of the first sequence that begins so."""
        node = 0
        for item in beginning:
            if (node, item) not in self._children:
                return None
            node = self._children[node, item]
        return self._names[node]
