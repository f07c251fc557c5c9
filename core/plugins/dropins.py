"""Plugins that are not installed: a file or a package, with the `_helpers` that lie beside it."""

import codecs
import importlib.util
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from kibitz.core.errors import PluginError
from kibitz.core.text import _

Texts = dict[Path, bytes]

_loaded: dict[Path, tuple[Texts, ModuleType]] = {}
_helpers: dict[Path, Texts] = {}
"""For each folder, its helpers as they were when they were last imported."""


def found(folder: Path) -> list[Path]:
    entries = sorted(folder.glob("[!._]*"))
    return [path for path in entries if path.match("*.py") or _is_plugin_package(path)]


def is_package(path: Path) -> bool:
    with suppress(OSError):
        return (path / "__init__.py").is_file()
    return False


def texts(plugin: Path) -> Texts:
    """All that a plugin may be made of, as it is now on the disk."""
    return _read(plugin) | _helpers_in(plugin.parent)


def load(plugin: Path) -> ModuleType:
    """Runs it again only if it has changed, or states made before could no longer be pickled."""
    plugin = plugin.absolute()
    own, helpers = _read(plugin), _helpers_in(plugin.parent)
    _FINDER.look_in(plugin.parent)
    before, module = _loaded.get(plugin, ({}, None))
    if module is None or before != own | helpers:
        stale = own if _helpers.get(plugin.parent) == helpers else own | helpers
        forgotten = _forget(plugin, stale, helpers)
        try:
            module = _execute(plugin)
        except BaseException:
            # The version that was loaded before may still be in play.
            _forget(plugin, stale, helpers)
            sys.modules.update(forgotten)
            raise
        _loaded[plugin], _helpers[plugin.parent] = (own | helpers, module), helpers
    sys.modules[module.__name__] = module
    return module


def _is_plugin_package(path: Path) -> bool:
    """A package with no hook is some plugin's library."""
    return is_package(path) and any(b"hookimpl" in text for text in _read(path).values())


def _read(path: Path) -> Texts:
    read = {}
    for file in sorted(path.rglob("[!.]*.py")) if is_package(path) else [path]:
        # An editor may be in the middle of replacing it.
        with suppress(OSError):
            read[file] = file.read_bytes()
    return read


def _helpers_in(folder: Path) -> Texts:
    paths = [path for path in folder.glob("_[!_]*") if path.match("*.py") or is_package(path)]
    return {file: text for path in paths for file, text in _read(path).items()}


def _forget(plugin: Path, stale: Texts, helpers: Texts) -> dict[str, ModuleType]:
    """Drops the modules of stale files, and other folders' helpers that have the names of ours."""
    ours = {file.relative_to(plugin.parent).parts[0].removesuffix(".py") for file in helpers}
    files, forgotten = set(map(str, stale)), {}
    for name, module in list(sys.modules.items()):
        # Asking a lazy module for an attribute would load it.
        loader = vars(module).get("__loader__") if type(module) is ModuleType else None
        if isinstance(loader, SourceFileLoader):
            is_namesake = isinstance(loader, _Loader) and name.partition(".")[0] in ours
            if loader.path in files or (is_namesake and Path(loader.path) not in helpers):
                forgotten[name] = sys.modules.pop(name)
    return forgotten


def _execute(plugin: Path) -> ModuleType:
    spec = _spec(_module_name(plugin), plugin)
    assert spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _module_name(plugin: Path) -> str:
    """A package keeps its own name if that is free, since its modules may import it by that."""
    if is_package(plugin) and plugin.name.isidentifier():
        with suppress(ValueError):
            other = importlib.util.find_spec(plugin.name)
            if other is None or other.origin == str(plugin / "__init__.py"):
                return plugin.name
    return f"kibitz_plugin_{plugin.stem.replace('.', '_')}"


def _spec(name: str, path: Path) -> ModuleSpec:
    file, inside = (path / "__init__.py", [str(path)]) if is_package(path) else (path, None)
    loader = _Loader(name, str(file))
    spec = importlib.util.spec_from_file_location(
        name, file, loader=loader, submodule_search_locations=inside
    )
    assert spec
    return spec


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Python's cache would miss an edit of the same length within the same second."""
        text = self.get_data(self.path)
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            wide = _("{file} is in UTF-16, which Python cannot read. Save it as UTF-8.")
            raise PluginError(wide.format(file=Path(self.path).name))
        return compile(text, self.path, "exec", dont_inherit=True)


class _Finder:
    """Finds helpers and the modules of packages, without putting their folders on `sys.path`."""

    def __init__(self) -> None:
        self._folders: list[Path] = []

    def look_in(self, folder: Path) -> None:
        self._folders = [folder, *(other for other in self._folders if other != folder)]
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        parent, _dot, name = fullname.rpartition(".")
        folders: list[Path] = []
        if isinstance(getattr(sys.modules.get(parent), "__loader__", None), _Loader):
            folders = [Path(folder) for folder in path or ()]
        elif not parent and name.startswith("_") and name not in sys.stdlib_module_names:
            folders = self._folders
        for folder in folders:
            if is_package(folder / name):
                return _spec(fullname, folder / name)
            with suppress(OSError):
                if (file := folder / f"{name}.py").is_file():
                    return _spec(fullname, file)
        return None


_FINDER = _Finder()
