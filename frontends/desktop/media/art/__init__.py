"""The pictures on the table: card faces, card backs and the program's icon.

Every image is RGBA with straight alpha. The renderer and the drawings are imported only when
something has to be drawn, so a start from the cache pays for neither.
"""

from collections.abc import Callable

from PIL import Image

from kibitz.core.cards import Card
from kibitz.core.errors import KibitzError
from kibitz.core.text import _
from kibitz.frontends.desktop.media.art import cache, press, themes
from kibitz.frontends.desktop.media.art.renderer import rasterise as rasterise

BACKS = {
    "lattice": _("Lattice"),
    "rosette": _("Rosette"),
    "waves": _("Waves"),
    "deco": _("Sunburst"),
    "night": _("Night sky"),
    "garden": _("Garden"),
    "tartan": _("Tartan"),
    "tiles": _("Tiles"),
}
_OURS = {
    "standard": _("Standard"),
    "four-colour": _("Four colours"),
    "large-index": _("Large index"),
}


def packs() -> dict[str, str]:
    """Id to title: our packs, then the Aisleriot and KPat themes that are installed."""
    return _OURS | {pack: theme.title for pack, theme in themes.installed().items()}


def faces(pack: str, width: int, height: int) -> dict[Card, Image.Image]:
    """All 54 faces. Other threads run freely while this waits for them to be drawn."""
    if cached := cached_faces(pack, width, height):
        return cached
    key, size = _key(pack), (width, height)
    pixels = cache.allocate(len(press.FACES), size)
    press.draw(pack, size, pixels.write)
    cache.store(key, len(press.FACES), size, pixels)
    return dict(zip(press.FACES, cache.split(pixels, size), strict=True))


def cached_faces(pack: str, width: int, height: int) -> dict[Card, Image.Image] | None:
    """What `faces` gives, but only if nothing has to be drawn."""
    images = cache.load(_key(pack), len(press.FACES), (width, height))
    return dict(zip(press.FACES, images, strict=True)) if images else None


def back(name: str, width: int, height: int) -> Image.Image:
    """One of `BACKS`."""
    if name not in BACKS:
        raise KibitzError(_("There is no card back called {name!r}.", name=name))

    def svg() -> str:
        from kibitz.frontends.desktop.media.art.backs import back_svg

        return back_svg(name, width)

    return _single(f"back {name}", svg, (width, height))


def icon(size: int) -> Image.Image:
    """The program's icon, `size` pixels square."""
    return _single("icon", icon_svg, (size, size))


def icon_svg() -> str:
    """The program's icon as a document that needs no font."""
    from kibitz.frontends.desktop.media.art.emblems import program_icon

    return program_icon()


def _key(pack: str) -> str:
    return pack if pack in _OURS else cache.stamp(themes.find(pack).path)


def _single(key: str, svg: Callable[[], str], size: cache.Size) -> Image.Image:
    if images := cache.load(key, 1, size):
        return images[0]
    image = rasterise(svg(), *size)
    cache.store(key, 1, size, image.tobytes())
    return image
