"""The weights that ship with the package, and what a group's adapting changes in them. No file is ever unpickled."""

import functools
import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from intrigo_balance.bots.expert.network import Weights
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import Floats, Floats32, dtype_of

SHIPPED = Path(__file__).with_name("weights.npz")
SIZE = dtype_of(Weights).itemsize // 4
_GRID = 4096  # a change is kept as a whole multiple of 1 / _GRID, which packs to a tenth of the size

path = SHIPPED  # a benchmark may point this at weights of its own


@dataclass(frozen=True)
class Shipped:
    numbers: Floats32
    takes: Floats
    """For the pruner (see `trial.takes`), as counted with the printed deck."""
    digest: str


def shipped() -> Shipped:
    return _read(path)


@functools.cache
def _read(file: Path) -> Shipped:
    try:
        with np.load(file, allow_pickle=False) as stored:
            numbers, takes = stored["numbers"].astype(np.float32), stored["takes"].astype(np.float64)
        if numbers.shape != (SIZE,):
            raise ValueError("they were trained for other inputs")
    except Exception as error:  # a damaged archive fails in many ways
        raise IntrigoError(f"Cannot read the expert's weights in {file}: {error}. Install the tool again.") from None
    return Shipped(numbers, takes, hashlib.sha256(numbers.tobytes() + takes.tobytes()).hexdigest())


def save(file: Path, numbers: Floats32, takes: Floats) -> None:
    np.savez_compressed(file, numbers=numbers.astype(np.float16), takes=takes.astype(np.float16))


def numbers_of(weights: Weights) -> Floats32:
    """All the weights as one array, in the same memory."""
    found: Any = np.asarray(weights).reshape(1)
    return found.view(np.float32)


def pack_change(numbers: Floats32) -> bytes:
    steps = np.clip(np.rint((numbers - shipped().numbers) * _GRID), -32767, 32767).astype("<i2")
    return zlib.compress(steps.view(np.uint8).reshape(-1, 2).T.tobytes(), 1)  # low bytes, then high ones, pack better


def with_change(change: bytes | None) -> Floats32:
    if not change:
        return shipped().numbers
    steps = np.frombuffer(zlib.decompress(change), np.uint8).reshape(2, -1).T.copy().view("<i2").ravel()
    return shipped().numbers + steps.astype(np.float32) / np.float32(_GRID)
