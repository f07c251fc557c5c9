"""A whole scene as one small picture, which scrolls far faster than its cards would one by one."""

from PIL import Image, ImageDraw

from kibitz.core.scene import Portrait, Scene
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.media.textures import CardTextures
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui.colours import Colour
from kibitz.frontends.desktop.ui.shapes import Rect


def draw(scene: Scene, size: tuple[int, int], cards: CardTextures, ink: Colour) -> Image.Image:
    """The felt shows through. Empty places are outlined in `ink`."""
    image, geometry = Image.new("RGBA", size), Geometry(scene, Rect(0, 0, *size), 1)
    pen, edge = ImageDraw.Draw(image), (*(round(255 * part) for part in ink[:3]), 140)
    for pile in geometry.piles.values():
        if not pile.cards and pile.mark is not None:
            x, y, w, h = map(round, geometry.places[pile.name])
            pen.rectangle((x, y, x + max(0, w - 1), y + max(0, h - 1)), (0, 0, 0, 30), edge)
    for pile in geometry.piles.values():
        # Of the cards in one place, only the top one shows.
        for box, card in dict(zip(geometry.cards[pile.name], pile.cards, strict=True)).items():
            small = cards.small(card, max(2, round(box.w)))
            image.alpha_composite(small, (round(box.x), round(box.y)))
    for item in scene.items:
        if isinstance(item, Portrait):
            x, y, w, _h = map(round, geometry.rect(item.box))
            face = art.rasterise(item.face("calm", False, False), max(8, w), max(8, w))
            image.alpha_composite(face, (x, y))
    return image
