"""Plugins that are not installed, but lie in the plugin folder."""

import importlib.util
import sys
from functools import cache
from pathlib import Path
from types import ModuleType


def found(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!._]*.py"))


def load(file: Path) -> object:
    module = _execute(file, file.read_bytes())
    sys.modules[module.__name__] = module
    return module


@cache
def _execute(file: Path, text: bytes) -> ModuleType:
    """Once for each text, or states made before could no longer be pickled."""
    name = f"kibitz_plugin_{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
