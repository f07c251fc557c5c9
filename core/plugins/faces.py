"""Tries a plugin's face as it is loaded. In the window, a faulty one would spoil every frame."""

from itertools import product

from kibitz.core.characters import Character

_MOODS = ("calm", "thinking", "pleased", "put out")


def check(character: Character) -> None:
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
