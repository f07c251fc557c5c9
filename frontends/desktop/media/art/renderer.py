"""Turns SVG into pixels."""

import io

from PIL import Image

from kibitz.frontends.desktop.ui.lettering import FAMILY, font_file


def rasterise(svg: str, width: int, height: int, *, system_fonts: bool = False) -> Image.Image:
    """Draws a document, stretched to exactly this size. The default font is the window's."""
    import resvg_py

    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        height=height,
        dpi=96,
        skip_system_fonts=not system_fonts,
        font_files=[font_file()],
        font_family=FAMILY,
        serif_family=FAMILY,
        sans_serif_family=FAMILY,
    )
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    # resvg keeps the document's proportions.
    return image.resize((width, height), Image.Resampling.LANCZOS)
