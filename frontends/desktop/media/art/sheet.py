"""Cuts cards out of an Aisleriot or KPat theme: one SVG sheet with an id for each card.

resvg draws only whole documents and does not say where an element lies. So each card gets a
document of its own, holding just what it refers to, and is found by drawing that roughly first.
"""

import gzip
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image, ImageChops, ImageFilter, ImageOps

from kibitz.core.cards import JOKERS, SUIT_NAMES, Card, rank_name
from kibitz.core.errors import KibitzError
from kibitz.core.text import _
from kibitz.frontends.desktop.media.art import themes
from kibitz.frontends.desktop.media.art.paint import EDGE
from kibitz.frontends.desktop.media.art.renderer import rasterise
from kibitz.frontends.desktop.ui.shapes import Rect

_SVG = "{http://www.w3.org/2000/svg}"
_URL = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")
_PIXELS = {"pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_FRAMING = ("viewBox", "width", "height", "x", "y", "preserveAspectRatio")
_ROUGH = 400


class Sheet:
    def __init__(self, pack: str) -> None:
        data = themes.find(pack).path.read_bytes()
        if data.startswith(b"\x1f\x8b"):
            data = gzip.decompress(data)
        self._pack, self._root = pack, ElementTree.fromstring(data)
        self._parents = {child: parent for parent in self._root.iter() for child in parent}
        self._ids = {e.attrib["id"]: e for e in reversed([*self._root.iter()]) if "id" in e.attrib}
        self._styles = [*self._root.iter(f"{_SVG}style")]

    def has(self, card: Card) -> bool:
        """Whether the card is the theme's to draw. Many themes have no jokers."""
        return card not in JOKERS or any(name in self._ids for name in _ids(card))

    def cut(self, card: Card, width: int, height: int) -> Image.Image:
        """The card without its margin, stretched to this size."""
        document = self._document(self._element(card))
        area = _locate(document, self._page())
        if area is None:
            raise self._fault(_("The pack {pack!r} cannot be drawn: its {card} is blank."), card)
        # Drawn too large, so that trimming to whole pixels costs no sharpness.
        fine = _draw(document, area, width * 2, height * 2)
        return _edged(fine.crop(_solid(fine)).resize((width, height), Image.Resampling.LANCZOS))

    def _element(self, card: Card) -> Element:
        for name in _ids(card):
            if name in self._ids:
                return self._ids[name]
        raise self._fault(_("The pack {pack!r} cannot be drawn: it has no {card}."), card)

    def _fault(self, template: str, card: Card) -> KibitzError:
        return KibitzError(template.format(pack=self._pack, card=card.full_name))

    def _page(self) -> Rect:
        if view := self._root.get("viewBox"):
            return Rect(*map(float, view.replace(",", " ").split()))
        return Rect(0, 0, *(_length(self._root.get(side, "")) for side in ("width", "height")))

    def _document(self, card: Element) -> str:
        """The card inside its ancestors, with all that it refers to, and `@VIEW@` to fill in."""
        drawn, source = card, card
        while source in self._parents:
            source = self._parents[source]
            shell = Element(source.tag if source is self._root else f"{_SVG}g", source.attrib)
            shell.append(drawn)
            drawn = shell
        for name in _FRAMING:
            drawn.attrib.pop(name, None)
        definitions = ElementTree.SubElement(drawn, f"{_SVG}defs")
        definitions.extend(self._styles)
        waiting, seen = [drawn], set(card.iter())
        while waiting:
            for name in _references(waiting.pop()):
                if (target := self._ids.get(name)) is not None and target not in seen:
                    seen.update(target.iter())
                    definitions.append(target)
                    waiting.append(target)
        drawn.attrib = {"viewBox": "@VIEW@", "preserveAspectRatio": "none"} | drawn.attrib
        return ElementTree.tostring(drawn, encoding="unicode")


def _ids(card: Card) -> tuple[str, str]:
    """KPat's name for a card, and Aisleriot's."""
    if card in JOKERS:
        rank, suit = "joker", "red" if card.red else "black"
    else:
        rank = rank_name(card.rank).replace("ace", "1")
        suit = SUIT_NAMES[card.suit].removesuffix("s")
    return f"{rank}_{suit}", f"{suit}_{rank}"


def _locate(document: str, page: Rect) -> Rect | None:
    """An area just larger than the card. Some themes keep cards off the page."""
    for reach in (0.25, 4):
        area = page.inset(-reach * page.w, -reach * page.h)
        edges = _solid(_draw(document, area, _ROUGH, _ROUGH))
        if edges and min(edges) > 0 and max(edges) < _ROUGH:
            left, top, right, bottom = edges
            found = Rect(left, top, right - left, bottom - top).inset(-1)
            x, y = area.w / _ROUGH, area.h / _ROUGH
            return Rect(area.x + found.x * x, area.y + found.y * y, found.w * x, found.h * y)
    return None


def _edged(image: Image.Image) -> Image.Image:
    """Greys the outermost pixels, since a theme's cards may have nothing to separate them."""
    alpha = image.getchannel("A")
    inside = ImageOps.crop(ImageOps.expand(alpha, 1).filter(ImageFilter.MinFilter(3)), 1)
    grey = ImageChops.darker(image, Image.new("RGBA", image.size, EDGE))
    return Image.composite(image, grey, inside)


def _references(tree: Element) -> list[str]:
    names = []
    for element in tree.iter():
        names += _URL.findall(element.text or "")
        for key, value in element.items():
            if key.endswith("href"):
                names.append(value.removeprefix("#"))
            elif "url(" in value:
                names += _URL.findall(value)
    return names


def _length(text: str) -> float:
    match = re.fullmatch(r"([\d.]+(?:e\+?\d+)?)\s*([a-z]*)", text.strip())
    return float(match[1]) * _PIXELS.get(match[2], 1) if match else 2000


def _draw(document: str, area: Rect, width: int, height: int) -> Image.Image:
    view = f'{" ".join(map(str, area))}" width="{width}" height="{height}'
    # A theme's lettering may fit only the font that it names.
    lettered = "text>" in document
    return rasterise(document.replace("@VIEW@", view, 1), width, height, system_fonts=lettered)


def _solid(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The bounds of the card itself, leaving out any shadow."""
    return image.getchannel("A").point([0] * 160 + [255] * 96).getbbox()
