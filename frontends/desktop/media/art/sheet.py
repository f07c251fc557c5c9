"""Cuts cards out of an Aisleriot or KPat theme: one SVG sheet with an id for each card.

resvg draws only whole documents and does not say where an element lies. So each card gets a
document of its own, holding just what it refers to, and is found by drawing that roughly first.
"""

from __future__ import annotations

import gzip
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image, ImageChops, ImageFilter, ImageOps

from kibitz.core.cards import SUIT_NAMES, Card, rank_name
from kibitz.frontends.desktop.media.art import rasterise
from kibitz.frontends.desktop.media.art.pen import EDGE

_SVG = "{http://www.w3.org/2000/svg}"
_URL = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")
_PIXELS = {"pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_FRAMING = ("viewBox", "width", "height", "x", "y", "preserveAspectRatio")
_ROUGH = 400

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


class Sheet:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        self._root = ElementTree.fromstring(
            gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
        )
        self._parents = {child: parent for parent in self._root.iter() for child in parent}
        self._ids = {e.attrib["id"]: e for e in reversed([*self._root.iter()]) if "id" in e.attrib}
        self._styles = [*self._root.iter(f"{_SVG}style")]

    def cut(self, card: Card, width: int, height: int) -> Image.Image:
        """The card without its margin, stretched to this size."""
        document = self._document(self._element(card))
        area = _locate(document, self._page())
        if area is None:
            raise ValueError(f"its {_name(card)} is blank")
        # Drawn too large, so that trimming to whole pixels costs no sharpness.
        fine = _draw(document, area, width * 2, height * 2)
        return _edged(fine.crop(_solid(fine)).resize((width, height), Image.Resampling.LANCZOS))

    def _element(self, card: Card) -> Element:
        rank = rank_name(card.rank).replace("ace", "1")
        suit = SUIT_NAMES[card.suit].removesuffix("s")
        for name in (f"{rank}_{suit}", f"{suit}_{rank}"):
            if name in self._ids:
                return self._ids[name]
        raise ValueError(f"it has no {_name(card)}")

    def _page(self) -> Box:
        if view := self._root.get("viewBox"):
            left, top, across, down = map(float, view.replace(",", " ").split())
            return left, top, across, down
        return 0, 0, _length(self._root.get("width", "")), _length(self._root.get("height", ""))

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


def _name(card: Card) -> str:
    return f"{rank_name(card.rank)} of {SUIT_NAMES[card.suit]}"


def _locate(document: str, page: Box) -> Box | None:
    """An area just larger than the card. Some themes keep cards off the page."""
    for reach in (0.25, 4):
        left, top = page[0] - reach * page[2], page[1] - reach * page[3]
        across, down = (1 + 2 * reach) * page[2], (1 + 2 * reach) * page[3]
        box = _solid(_draw(document, (left, top, across, down), _ROUGH, _ROUGH))
        if box and min(box) > 0 and max(box) < _ROUGH:
            x, y = across / _ROUGH, down / _ROUGH
            size = (box[2] - box[0] + 2) * x, (box[3] - box[1] + 2) * y
            return left + (box[0] - 1) * x, top + (box[1] - 1) * y, *size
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


def _draw(document: str, area: Box, width: int, height: int) -> Image.Image:
    view = f'{" ".join(map(str, area))}" width="{width}" height="{height}'
    # A theme's lettering may fit only the font that it names.
    lettered = "text>" in document
    return rasterise(document.replace("@VIEW@", view, 1), width, height, system_fonts=lettered)


def _solid(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The bounds of the card itself, leaving out any shadow."""
    return image.getchannel("A").point([0] * 160 + [255] * 96).getbbox()
