"""Fast searches: plain Python that numba compiles, and that runs as it is until it has.

Importing this module imports neither numba nor numpy.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from kibitz.core.ai import compiler

__all__ = ["kernel", "ready", "shared"]

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Marks a function that Python calls, always with the same types, to be run compiled.

    It must not allocate arrays. What it calls must be `shared`, and lie in the same folder.
    """
    return cast(F, compiler.Kernel(function))


def shared(function: F) -> F:
    """Marks a function that kernels may call. To Python it stays the plain function."""
    compiler.unregistered.append(function)
    return function


def ready(kernel: Callable[..., Any]) -> bool:
    """Whether a call would run compiled. If not, ask it for less: it is a hundred times slower."""
    return cast(compiler.Kernel, kernel).ready
