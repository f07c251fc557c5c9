"""Watches functions return, to tell which of a plugin's did what, and on which line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from kibitz.core.plugins.places import Place, is_foreign


@contextmanager
def returns(hear: Callable[[FrameType, object], object]) -> Iterator[None]:
    """Tells of each function that ends within the block, and of its result."""

    def profile(frame: FrameType, event: str, result: object) -> None:
        if event == "return":
            hear(frame, result)

    before = sys.getprofile()
    # A profiler in C could not be put back.
    if before is not None and not callable(before):
        yield
        return
    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(before)


def place(frame: FrameType | None) -> Place | None:
    """The line of a plugin that a frame is at, or that it was called from."""
    while frame and not frame.f_code.co_filename.startswith(__file__.removesuffix("tracing.py")):
        if is_foreign(frame.f_code.co_filename):
            return Place.at(frame.f_code.co_filename, frame.f_lineno)
        frame = frame.f_back
    return None
