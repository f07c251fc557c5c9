"""Drawn images on disk, as raw pixels and a checksum: nothing loads faster."""

import functools
import hashlib
import mmap
import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

from kibitz.core.system.paths import cache_dir

Size = tuple[int, int]

# Whole packs and single images are bounded apart, so that previews never push a pack out.
_KEEP = {"packs": 6, "singles": 150}
_MAX_BYTES = 80_000_000


def stamp(path: Path) -> str:
    """Text that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return ascii(str(path))
    return f"{str(path)!a} {status.st_mtime_ns} {status.st_size}"


def allocate(count: int, size: Size) -> mmap.mmap:
    """Room for some images. Unlike the heap's, it goes back to the system when they are dropped."""
    return mmap.mmap(-1, count * size[0] * size[1] * 4, access=mmap.ACCESS_COPY)


def split(pixels: mmap.mmap, size: Size) -> list[Image.Image]:
    """Cuts a run of RGBA pixels into images, which share its memory."""
    step = size[0] * size[1] * 4
    view: Any = memoryview(pixels)
    return [
        Image.frombuffer("RGBA", size, view[start : start + step], "raw", "RGBA", 0, 1)
        for start in range(0, len(pixels), step)
    ]


def load(key: str, count: int, size: Size) -> list[Image.Image] | None:
    """The images stored under this key, unless they are missing or damaged."""
    path, pixels = _path(key, count, size), allocate(count, size)
    try:
        with path.open("rb") as file:
            checksum, length = file.read(4), file.readinto(pixels)
    except OSError:
        return None
    if length != len(pixels) or checksum != _checksum(pixels):
        return None
    with suppress(OSError):
        os.utime(path)
    return split(pixels, size)


def store(key: str, count: int, size: Size, pixels: bytes | mmap.mmap) -> None:
    """Keeps the pixels if it can, and drops whatever has gone longest unused."""
    path = _path(key, count, size)
    partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    with suppress(OSError):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.writelines([_checksum(pixels), pixels])
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        _prune(path)


def _prune(newest: Path) -> None:
    others = {path: path.stat() for path in newest.parent.iterdir() if path != newest}
    total = newest.stat().st_size
    for place, path in enumerate(sorted(others, key=lambda path: -others[path].st_mtime_ns), 2):
        total += others[path].st_size
        if place > _KEEP[newest.parent.name] or total > _MAX_BYTES:
            path.unlink(missing_ok=True)


def _checksum(pixels: bytes | mmap.mmap) -> bytes:
    return zlib.crc32(pixels).to_bytes(4)


@functools.cache
def _fingerprint() -> str:
    return " ".join(stamp(path) for path in sorted(Path(__file__).parent.glob("*.py")))


def _path(key: str, count: int, size: Size) -> Path:
    name = hashlib.sha256(f"{key} {_fingerprint()}".encode()).hexdigest()[:20]
    shelf = "packs" if count > 1 else "singles"
    return cache_dir() / "art" / shelf / f"{name}-{size[0]}x{size[1]}.rgba"
