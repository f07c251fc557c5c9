"""The pictures on the table: card faces, card backs and the program's icon.

Every image is RGBA with straight alpha. The renderer and the drawings are imported only when
something has to be drawn, so a start from the cache pays for neither.
"""

from __future__ import annotations

import io
import subprocess
import sys
from importlib.resources import files

from PIL import Image

from kibitz.core.cards import PACK, Card
from kibitz.core.errors import KibitzError
from kibitz.frontends.desktop.media.art import cache, themes

__all__ = [
    "BACKS",
    "back",
    "cached_faces",
    "face",
    "faces",
    "icon",
    "icon_svg",
    "packs",
    "rasterise",
]

BACKS = {
    "lattice": "Lattice",
    "rosette": "Rosette",
    "waves": "Waves",
    "deco": "Sunburst",
    "night": "Night sky",
    "garden": "Garden",
    "tartan": "Tartan",
    "tiles": "Tiles",
}
_OURS = {"standard": "Standard", "four-colour": "Four colours", "large-index": "Large index"}


def packs() -> dict[str, str]:
    """Id to title: our packs, then the Aisleriot and KPat themes that are installed."""
    return _OURS | {pack: theme.title for pack, theme in themes.installed().items()}


def faces(pack: str, width: int, height: int) -> dict[Card, Image.Image]:
    """All 52 faces. Other threads run freely while this waits for them to be drawn."""
    return dict(zip(PACK, _faces(pack, PACK, width, height), strict=True))


def cached_faces(pack: str, width: int, height: int) -> dict[Card, Image.Image] | None:
    """What `faces` gives, but only if nothing has to be drawn."""
    images = cache.load(_key(pack, PACK), len(PACK), (width, height))
    return dict(zip(PACK, images, strict=True)) if images else None


def face(pack: str, card: Card, width: int, height: int) -> Image.Image:
    """One face, for previews and small copies."""
    if pack not in _OURS:
        return _faces(pack, (card.up,), width, height)[0]
    from kibitz.frontends.desktop.media.art.fronts import face_svg

    return rasterise(face_svg(pack, card.up, width), width, height)


def back(name: str, width: int, height: int) -> Image.Image:
    """One of `BACKS`."""
    if name not in BACKS:
        raise KibitzError(f"There is no card back called {name!r}.")
    key = f"back {name}"
    if images := cache.load(key, 1, (width, height)):
        return images[0]
    from kibitz.frontends.desktop.media.art.backs import back_svg

    image = rasterise(back_svg(name, width), width, height)
    cache.store(key, 1, image.size, image.tobytes())
    return image


def icon(size: int) -> Image.Image:
    """The program's icon, `size` pixels square."""
    if images := cache.load("icon", 1, (size, size)):
        return images[0]
    image = rasterise(icon_svg(), size, size)
    cache.store("icon", 1, image.size, image.tobytes())
    return image


def icon_svg() -> str:
    """The program's icon as a document that needs no font."""
    from kibitz.frontends.desktop.media.art.emblems import program_icon

    return program_icon()


def rasterise(svg: str, width: int, height: int, *, system_fonts: bool = False) -> Image.Image:
    """Draws a document, stretched to exactly this size. The default font is Source Sans 3."""
    import resvg_py

    font = files("fontpkg_source_sans_3") / "files" / "SourceSans3[wght].ttf"
    family = "Source Sans 3"
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        height=height,
        dpi=96,
        skip_system_fonts=not system_fonts,
        font_files=[str(font)],
        font_family=family,
        serif_family=family,
        sans_serif_family=family,
    )
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    # resvg keeps the document's proportions.
    return image.resize((width, height), Image.Resampling.LANCZOS)


def _key(pack: str, cards: tuple[Card, ...]) -> str:
    source = pack if pack in _OURS else cache.stamp(themes.find(pack).path)
    return f"{source} {' '.join(cards)}"


def _faces(pack: str, cards: tuple[Card, ...], width: int, height: int) -> list[Image.Image]:
    key, size = _key(pack, cards), (width, height)
    if images := cache.load(key, len(cards), size):
        return images
    # resvg holds the interpreter's lock while it draws, and a stranger's theme may crash it.
    command = [sys.executable, "-P", "-m", f"{__name__}.press", pack, str(width), str(height)]
    try:
        done = subprocess.run(
            [*command, *cards],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise KibitzError(f"The pack {pack!r} cannot be drawn: {error}") from error
    if done.returncode or len(done.stdout) != len(cards) * width * height * 4:
        lines = done.stderr.decode(errors="replace").splitlines() or ["the renderer stopped"]
        raise KibitzError(f"The pack {pack!r} cannot be drawn: {lines[-1]}")
    cache.store(key, len(cards), size, done.stdout)
    return cache.split(done.stdout, size)
