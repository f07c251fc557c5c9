"""The installed characters: the built-in ones, and those that plugins bring."""

from itertools import product

from kibitz.core.characters import Character

_MOODS = ("calm", "thinking", "pleased", "put out")


class Cast:
    def __init__(self) -> None:
        self._guests: list[Character] = []

    def everyone(self) -> list[Character]:
        """From the beginner to the strongest."""
        from kibitz.core.characters.cast import CAST

        return sorted([*CAST, *self._guests], key=lambda character: character.level)

    def admit(self, character: Character) -> bool:
        """Says whether its name was free."""
        is_free = all(other.name != character.name for other in self.everyone())
        if is_free:
            self._guests.append(character)
        return is_free


def check_face(character: Character) -> None:
    """As a plugin is loaded. In the window, a faulty face would spoil every frame."""
    from xml.etree import ElementTree

    for mood, blinking, mouth_open in product(_MOODS, (False, True), (False, True)):
        drawn = character.face(mood, blinking, mouth_open)
        try:
            root = ElementTree.fromstring(drawn).tag
        except (ElementTree.ParseError, TypeError) as error:
            raise ValueError(f"the face of {character.name!r} is not SVG: {error}") from None
        if root != "{http://www.w3.org/2000/svg}svg":
            wanted = '<svg xmlns="http://www.w3.org/2000/svg">'
            raise ValueError(f"the face of {character.name!r} must begin with {wanted}")
