"""Fingerprints of source code, for the keys of the caches. Numba's own would miss a callee in another file."""

import ast
import functools
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent
_PACKAGES_THAT_PLAY = ("native", "language", "rules", "records", "bots", "simulation")
_CATALOGS_THAT_PLAY = ("catalog/game.py", "catalog/bots.py")


@functools.cache
def code_fingerprint() -> str:
    """Changes with any file that can change a game or a count, in whatever subfolder."""
    files = [file for package in _PACKAGES_THAT_PLAY for file in (ROOT / package).rglob("*")]
    files += [ROOT / name for name in _CATALOGS_THAT_PLAY]
    return _digest(file for file in files if file.suffix in (".py", ".json", ".npz"))


@functools.cache
def module_fingerprint(module: str) -> str:
    """Changes with `module`, and with all game code that it imports, however indirectly."""
    found: set[Path] = set()
    waiting = list(_file_of(module))
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _imports(file)
    return _digest(found)


@functools.cache
def _imports(file: Path) -> list[Path]:
    modules: list[Path] = []
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            for name in node.names:  # each is a submodule, or else something that the module defines
                modules += list(_file_of(f"{node.module}.{name.name}")) or _file_of(str(node.module))
        elif isinstance(node, ast.Import):
            modules += [found for name in node.names for found in _file_of(name.name)]
    return modules


def _file_of(module: str) -> Iterator[Path]:
    """Nothing for a module that is no game code."""
    package, *parts = module.split(".")
    if (
        package == ROOT.name
        and parts
        and (parts[0] in _PACKAGES_THAT_PLAY or f"{'/'.join(parts)}.py" in _CATALOGS_THAT_PLAY)
    ):
        path = ROOT.joinpath(*parts)
        # By listing, since some file systems would find `Values.py` in `values.py`.
        if path.parent.is_dir() and f"{path.name}.py" in _names_in(path.parent):
            yield path.with_suffix(".py")
        elif path.parent.is_dir() and path.name in _names_in(path.parent) and path.is_dir():
            yield path / "__init__.py"


@functools.cache
def _names_in(folder: Path) -> frozenset[str]:
    return frozenset(entry.name for entry in folder.iterdir())


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda path: path.relative_to(ROOT).parts):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
