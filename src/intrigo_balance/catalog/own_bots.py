"""Where a user's own bot comes from: a file with the modules beside it, or a class that a script hands over."""

import ast
import contextlib
import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path

CLASS_PREFIX = "class "  # of the name that such a bot has in reports
_NEVER_BESIDE = {*sys.stdlib_module_names, "intrigo_balance"}


class SourceFile(NamedTuple):
    module: str
    path: str
    source: bytes


def read_files(path: str) -> tuple[SourceFile, ...]:
    """The bot's file, and then all that it imports from its own folder, however indirectly."""
    folder, stem = typed_path(path).parent, Path(path).stem
    # A file called random.py must still be able to import random.
    is_importable = stem.isidentifier() and stem not in _NEVER_BESIDE
    files = [SourceFile(stem if is_importable else "__bot__", path, _read(path))]
    for file in files:
        for module in _imports(file):
            if module.partition(".")[0] not in _NEVER_BESIDE and all(module != known.module for known in files):
                *packages, last = module.split(".")
                inside = folder.joinpath(*packages)
                if not packages or (inside / "__init__.py").is_file():
                    found = [one for one in (inside / last / "__init__.py", inside / f"{last}.py") if one.is_file()]
                    files += [SourceFile(module, str(one), _read(str(one))) for one in found[:1]]
    return tuple(files)


def _read(path: str) -> bytes:
    try:
        return typed_path(path).read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"--bots: cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def _imports(file: SourceFile) -> Iterator[str]:
    """Every name that might be a module, each after the packages that it lies in."""
    try:
        tree = ast.parse(file.source)
    except (SyntaxError, ValueError, RecursionError):  # loading the file will say what is wrong
        return
    package = file.module.split(".")[: None if file.path.endswith("__init__.py") else -1]
    for node in ast.walk(tree):
        start: list[str] = []
        if isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            start += node.module.split(".") if node.module else []
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            parts = start + [part for part in alias.name.split(".") if part != "*"]
            yield from (".".join(parts[:length]) for length in range(1, len(parts) + 1))


@dataclass(frozen=True)
class GivenClass:
    bot_class: type

    def __reduce__(self) -> tuple[Any, ...]:
        """For a cluster, whose workers cannot import a notebook or a script. Dask brings cloudpickle along."""
        import cloudpickle

        module = sys.modules.get(self.bot_class.__module__)
        with contextlib.ExitStack() as undo:
            if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                return _unpickled, (cloudpickle.dumps(self.bot_class),)
            except Exception as error:
                raise InputError(
                    f"bots: the class {self.bot_class.__name__} cannot be sent to a cluster ({error}). "
                    "Put it in a file, and name it as file.py:ClassName."
                ) from None


def _unpickled(content: bytes) -> GivenClass:
    return GivenClass(pickle.loads(content))


class ClassName(str):
    """The name of a class that also brings the class along, so that it can go wherever a bot's name does."""

    bot_class: type

    def __new__(cls, bot_class: type) -> Self:
        if not callable(getattr(bot_class, "choose", None)):
            raise InputError(f"bots: the class {bot_class.__name__} has no method choose(self, view, choices, rng).")
        name = super().__new__(cls, CLASS_PREFIX + bot_class.__name__)
        name.bot_class = bot_class
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return ClassName, (self.bot_class,)
