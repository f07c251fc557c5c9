"""The child process that draws faces: given PACK WIDTH HEIGHT CARD..., it prints their pixels."""

from __future__ import annotations

import sys

from kibitz.core.cards import Card
from kibitz.frontends.desktop.media.art import face, themes


def main(pack: str, width: str, height: str, *names: str) -> None:
    size, cards = (int(width), int(height)), map(Card, names)
    if ":" in pack:
        from kibitz.frontends.desktop.media.art.sheet import Sheet

        sheet = Sheet(themes.find(pack).path)
        images = (sheet.cut(card, *size) for card in cards)
    else:
        images = (face(pack, card, *size) for card in cards)
    for image in images:
        sys.stdout.buffer.write(image.tobytes())


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        sys.exit(str(error) or type(error).__name__)
