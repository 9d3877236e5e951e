"""The weights that ship with the package, by named block, and what adapting changes in them. Nothing is unpickled."""

import functools
import hashlib
import math
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from intrigo_balance.bots.expert.inputs import SHAPES
from intrigo_balance.bots.expert.mind import AllWeights
from intrigo_balance.bots.expert.network import SKIP
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import Floats32, new

SHIPPED = Path(__file__).with_name("weights.npz")
_GRID = 4096  # a change is kept as a whole multiple of 1 / _GRID, which packs to a tenth of the size

path = SHIPPED  # a benchmark may point this at weights of its own


def numbers_of(weights: object) -> Floats32:
    """All the weights of a record as one array, in the same memory."""
    found: Any = np.asarray(weights).reshape(1)
    return found.view(np.float32)


def blocks_of(weights: AllWeights) -> Iterator[tuple[str, Floats32]]:
    """In the same memory."""
    first = 0
    for name, shape in SHAPES.items():
        for part, rows in (("network", weights.network.rows), ("policy", weights.policy.rows)):
            yield f"{part}.{name}", rows[first : first + math.prod(shape)].reshape(*shape, -1)
        first += math.prod(shape)
    yield from {
        "skip": weights.network.rows[SKIP],
        "dense": weights.network.dense,
        "gates": weights.policy.gates,
    }.items()


def fill(weights: AllWeights, stored: Mapping[str, Any]) -> None:
    """A block that is new, or has changed its shape, is left as it is: an input with a row of 0 changes nothing."""
    for name, block in blocks_of(weights):
        if name in stored and (found := stored[name]).shape == block.shape:
            block[:] = found


def save(file: Path, weights: AllWeights) -> None:
    blocks: dict[str, Any] = {name: block.astype(np.float16) for name, block in blocks_of(weights) if block.any()}
    np.savez_compressed(unfinished := file.with_suffix(".part.npz"), **blocks)
    unfinished.replace(file)


def shipped() -> Floats32:
    return _read(path)[0]


def digest() -> str:
    return _read(path)[1]


@functools.cache
def _read(file: Path) -> tuple[Floats32, str]:
    try:
        with np.load(file, allow_pickle=False) as stored:
            fill(weights := new(AllWeights), stored)
    except Exception as error:  # a damaged archive fails in many ways
        raise IntrigoError(f"Cannot read the bots' weights in {file}: {error}. Install the tool again.") from None
    return numbers_of(weights), hashlib.sha256(numbers_of(weights).tobytes()).hexdigest()


def pack_change(numbers: Floats32) -> bytes:
    steps = np.clip(np.rint((numbers - shipped()) * _GRID), -32767, 32767).astype("<i2")
    return zlib.compress(steps.view(np.uint8).reshape(-1, 2).T.tobytes(), 1)  # low bytes, then high ones, pack better


def with_change(change: bytes | None) -> Floats32:
    if not change:
        return shipped()
    steps = np.frombuffer(zlib.decompress(change), np.uint8).reshape(2, -1).T.copy().view("<i2").ravel()
    return shipped() + steps.astype(np.float32) / np.float32(_GRID)
