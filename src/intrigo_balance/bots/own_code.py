"""Runs a user's file, and the modules beside it, from the text that was read when the job began.

So workers need no copy of the files. They load as a package of their own, named after their text: two bots can each
have a `helper.py`, an edited one is loaded afresh, and none can take the place of a module that this tool uses.
"""

import builtins
import functools
import importlib
import sys
import traceback
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.own_bots import SourceFile
from intrigo_balance.errors import InputError


@functools.cache
def _load_file(files: tuple[SourceFile, ...]) -> ModuleType:
    sys.meta_path.insert(0, package := _Package(files))
    return importlib.import_module(f"{package.name}.{files[0].module}")


def load_class(spec: BotSpec) -> Any:
    if spec.given:
        return spec.given.bot_class
    try:
        module = _load_file(spec.files)
    except (Exception, SystemExit) as error:
        raise InputError(f"--bots: {spec.path} does not load: {describe(error, spec)}") from None
    found = getattr(module, spec.class_name, None)
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise InputError(
            f"--bots: {spec.path} has no class {spec.class_name} with a method choose(self, view, choices, rng)."
        )
    return found


def describe(error: BaseException, spec: BotSpec) -> str:
    return f"{type(error).__name__}: {error}{place_in(traceback.walk_tb(error.__traceback__), spec)}"


def place_in(frames: Iterable[tuple[FrameType, int]], spec: BotSpec) -> str:
    """The last of these lines that is in the user's own code, in brackets, or nothing."""
    own = {spec.path, *(file.path for file in spec.files)}
    places = [(frame.f_code.co_filename, line) for frame, line in frames if frame.f_code.co_filename in own]
    return " ({}, line {})".format(*places[-1]) if places else ""


class _Package:
    """Both the finder and the loader, in the terms of `importlib`."""

    def __init__(self, files: tuple[SourceFile, ...]) -> None:
        self.name = f"intrigo_bot_{key_of(files)}"
        self._files = {f"{self.name}.{file.module}": file for file in files}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != self.name and name not in self._files:
            return None
        is_package = name == self.name or self._files[name].path.endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if file := self._files.get(module.__name__):
            vars(module).update(__file__=file.path, __builtins__=vars(builtins) | {"__import__": self._import})
            exec(compile(file.source, file.path, "exec"), vars(module))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        top = f"{self.name}.{name.partition('.')[0]}"
        if level or top not in self._files:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[top]
