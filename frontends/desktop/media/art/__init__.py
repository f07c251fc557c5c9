"""The pictures on the table: card faces, card backs and the program's icon.

Every image is RGBA with straight alpha. The renderer and the drawings are imported only when
something has to be drawn, so a start from the cache pays for neither.
"""

from collections.abc import Callable

from PIL import Image

from kibitz.core.cards import Card
from kibitz.core.errors import KibitzError
from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.media.art import cache, press, themes
from kibitz.frontends.desktop.media.art.letters import legend
from kibitz.frontends.desktop.media.art.renderer import rasterise as rasterise
from kibitz.frontends.desktop.ui.lettering import ENGLISH_LETTERS, Letters

BACKS = {
    "lattice": pgettext("card back", "Lattice"),
    "rosette": pgettext("card back", "Rosette"),
    "waves": pgettext("card back", "Waves"),
    "deco": pgettext("card back", "Sunburst"),
    "night": pgettext("card back", "Night sky"),
    "garden": pgettext("card back", "Garden"),
    "tartan": pgettext("card back", "Tartan"),
    "tiles": pgettext("card back", "Tiles"),
}
_OURS = {
    "standard": pgettext("pack of cards", "Standard"),
    "four-colour": _("Four colours"),
    # Translators: a pack with large figures and letters in its corners.
    "large-index": _("Large index"),
}
_CONTRASTING = ("contrast", "contrast-four-colour")
PLAIN_BACK = "plain"
"""That of the high-contrast table."""


def contrasting(pack: str) -> str:
    """The pack that takes the place of this one on the high-contrast table."""
    return "contrast-four-colour" if pack == "four-colour" else "contrast"


def has_our_letters(pack: str) -> bool:
    """An installed theme has its own printed on it."""
    return pack in _OURS or pack in _CONTRASTING


def packs() -> dict[str, str]:
    """Id to title: our packs, then the Aisleriot and KPat themes that are installed."""
    return _OURS | {pack: theme.title for pack, theme in themes.installed().items()}


def faces(
    pack: str, width: int, height: int, letters: Letters = ENGLISH_LETTERS
) -> dict[Card, Image.Image]:
    """All 54 faces. Other threads run freely while this waits for them to be drawn."""
    if cached := cached_faces(pack, width, height, letters):
        return cached
    key, size = _key(pack, letters), (width, height)
    pixels = cache.allocate(len(press.FACES), size)
    press.draw(pack, size, legend(letters), pixels.write)
    cache.store(key, len(press.FACES), size, pixels)
    return dict(zip(press.FACES, cache.split(pixels, size), strict=True))


def cached_faces(
    pack: str, width: int, height: int, letters: Letters = ENGLISH_LETTERS
) -> dict[Card, Image.Image] | None:
    """What `faces` gives, but only if nothing has to be drawn."""
    images = cache.load(_key(pack, letters), len(press.FACES), (width, height))
    return dict(zip(press.FACES, images, strict=True)) if images else None


def back(name: str, width: int, height: int) -> Image.Image:
    """One of `BACKS`, or `PLAIN_BACK`."""
    if name not in BACKS and name != PLAIN_BACK:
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


def _key(pack: str, letters: Letters) -> str:
    is_ours = has_our_letters(pack)
    return f"{pack if is_ours else cache.stamp(themes.find(pack).path)} {legend(letters)!a}"


def _single(key: str, svg: Callable[[], str], size: cache.Size) -> Image.Image:
    if images := cache.load(key, 1, size):
        return images[0]
    image = rasterise(svg(), *size)
    cache.store(key, 1, size, image.tobytes())
    return image
