"""What our own program may do to start quickly, and a library must not do to its host."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_data_science() -> Iterator[None]:
    """sqlite-utils imports numpy and pandas if it can, for column types that we never use.

    That takes longer than all the rest of a start, so inside the block they seem not to be there.
    """
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
