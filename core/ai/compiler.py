"""Has numba compile kernels, at once or in the background, and looks after its cache.

numba believes whatever is in its cache. So each kernel has a folder that is named after all its
sources and sealed with a checksum. Any other is thrown away, and with no folder it does without.
"""

import atexit
import os
import pickle
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, cached_property, update_wrapper
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from kibitz.core.system import diagnostics, paths, turns
from kibitz.core.system.child import Child, Parent

NICE = 10
"""The priority of compiling in the background. Any lower, and a search would starve it."""
_FLAGS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
"""No kernel allocates, so all can do without numba's reference counts."""
_LONGEST_BUILD = 300
_KEEP = 3
"""Folders for one kernel, so that a few installations can share the cache."""

unregistered: list[Callable[..., Any]] = []
"""Shared functions that numba has yet to be told of."""
_hurried = False
_preparing: set["Kernel"] = set()
_numba_in_use = threading.Lock()


@contextmanager
def in_background(hurried: bool = True) -> Iterator[None]:
    """While a person is waiting, kernels run uncompiled until they are ready."""
    global _hurried
    before, _hurried = _hurried, hurried
    try:
        yield
    finally:
        _hurried = before


def busy() -> bool:
    """Whether a kernel is being made ready in the background."""
    return bool(_preparing)


def folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) / "kibitz" if chosen else paths.cache_dir() / "compiled"


@cache
def toolchain() -> str:
    """A name that changes with Python, numba and this installation of Kibitz."""
    numba = find_spec("numba")
    files = [__file__, numba.origin] if numba and numba.origin else [__file__]
    stamps = [(file, Path(file).stat().st_mtime_ns) for file in files]
    return _digest(ascii((sys.version, stamps)).encode())


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._plain = function
        self._compiled: Callable[..., Any] | None = None
        self._begun = False

    def __reduce__(self) -> str:
        return self._plain.__qualname__

    @property
    def ready(self) -> bool:
        return (self._compiled is not None) if self._begun else self._at_once()

    def __call__(self, *arguments: object) -> Any:
        if not self._begun:
            self._begin(arguments)
            self._begun = True
        if self._compiled:
            return self._compiled(*arguments)
        import numpy as np

        # Hashes overflow on purpose.
        with np.errstate(over="ignore"):
            return self._plain(*arguments)

    def compile(self, arguments: Sequence[object]) -> None:
        """For the types of these arguments. It loads from the cache if it can."""
        with self._own_turn(), _numba_in_use:
            numba = import_numba()
            if numba.config.DISABLE_JIT:
                return
            cached = self._is_sealed() or self._make_folder()
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._folder)
            try:
                dispatcher = numba.njit(cache=cached, **_FLAGS)(self._plain)
            finally:
                numba.config.CACHE_DIR = usual
            # Saving comes last, so a full disk costs only the cache.
            with suppress(OSError):
                dispatcher.compile(tuple(map(numba.typeof, arguments)))
                if cached and not self._is_sealed():
                    (self._folder / "seal").write_text(self._checksum(), encoding="ascii")
            if dispatcher.signatures:
                dispatcher.disable_compile()
                self._compiled = dispatcher

    def _own_turn(self) -> AbstractContextManager[None]:
        """Several processes may want a kernel at once, and all but one can then load it."""
        if self._is_sealed():
            return nullcontext()
        return turns.turn(folder() / f"{self._name}.lock", _LONGEST_BUILD)

    def _at_once(self) -> bool:
        """Loading from the cache is quick enough for anybody to wait for."""
        return not _hurried or self._is_sealed()

    def _begin(self, arguments: Sequence[object]) -> None:
        if not self._at_once():
            _preparing.add(self)
            # A copy, since the search goes on to change its arrays.
            copy = pickle.dumps(arguments)
            threading.Thread(target=self._prepare, args=[copy], daemon=True).start()
            return
        try:
            self.compile(arguments)
        except ImportError:
            diagnostics.logger().warning("no compiler", exc_info=True)

    def _prepare(self, arguments: bytes) -> None:
        """Another process fills the cache, so that the work takes nothing from this one."""
        try:
            if _can_cache():
                finished = threading.Event()
                child = Child(_build, lambda *_: finished.set(), nice=NICE, quiet=True)
                child.send((pickle.dumps(self), arguments))
                finished.wait(_LONGEST_BUILD)
                child.close()
            self.compile(pickle.loads(arguments))
        except Exception:
            diagnostics.logger().warning("not compiled", kernel=self._name, exc_info=True)
        finally:
            _preparing.discard(self)

    # The cache

    @property
    def _name(self) -> str:
        return f"{self._plain.__module__.removeprefix('kibitz.plugins.')}.{self._plain.__name__}"

    @cached_property
    def _folder(self) -> Path:
        sources = Path(self._plain.__code__.co_filename).parent
        texts = [file.read_bytes() for file in sorted(sources.glob("*.py"))]
        version = _digest(toolchain().encode(), os.fsencode(sources), *texts)
        return folder() / f"{self._name}-{version}"

    def _checksum(self) -> str:
        return _digest(*(file.read_bytes() for file in sorted(self._folder.glob("*/*.nb[ic]"))))

    def _is_sealed(self) -> bool:
        with suppress(OSError):
            seal = (self._folder / "seal").read_bytes()
            return seal == self._checksum().encode() and os.access(self._folder, os.W_OK)
        return False

    def _make_folder(self) -> bool:
        """Makes it anew, drops the oldest of its kind, and says whether that worked."""
        with suppress(OSError):
            shutil.rmtree(self._folder, ignore_errors=True)
            others = sorted(folder().glob(f"{self._name}-*"), key=os.path.getmtime, reverse=True)
            for old in others[_KEEP - 1 :]:
                shutil.rmtree(old, ignore_errors=True)
            self._folder.mkdir(parents=True)
            return True
        return False


def _can_cache() -> bool:
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        return os.access(folder(), os.W_OK)
    return False


def import_numba() -> Any:
    """numba, once it has been told of every shared function."""
    import numba.extending

    _add_bit_count()
    while unregistered:
        numba.extending.register_jitable(**_FLAGS)(unregistered.pop())
    return numba


@cache
def _add_bit_count() -> None:
    """numba lacks `int.bit_count`, but makes a single instruction of this loop."""
    import numba.extending

    def bit_count(bits: int) -> int:
        total = 0
        while bits:
            bits &= bits - 1
            total += 1
        return total

    overload: Any = numba.extending.overload_method
    overload(numba.types.Integer, "bit_count", strict=False)(lambda bits: bit_count)


def _digest(*parts: bytes) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:16]


def _build() -> None:
    requests: SimpleQueue[tuple[bytes, bytes]] = SimpleQueue()
    parent = Parent(requests.put)
    kernel, arguments = map(pickle.loads, requests.get())
    kernel.compile(arguments)
    parent.send("done")


@atexit.register
def _wait_for_numba() -> None:
    """Tearing LLVM down under a thread that is using it would crash the process."""
    _numba_in_use.acquire()
