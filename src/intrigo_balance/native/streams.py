"""Random streams (SplitMix64) that start anywhere at no cost, so each source of chance can have its own."""

import numpy as np

from intrigo_balance.native.jit import inlined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


class Stream:
    position: np.uint64


@inlined
def _scramble(bits: np.uint64) -> np.uint64:
    # `np.multiply` wraps in silence when interpreted, where `*` would warn.
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _FIRST_MULTIPLIER)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _SECOND_MULTIPLIER)
    return bits ^ (bits >> np.uint64(31))


@inlined
def derive(seed: int, part: int) -> int:
    """A new seed, unrelated to `seed` and to its other parts. Seeds lie between 0 and 2**63."""
    mixed = _scramble(np.add(_scramble(np.add(np.uint64(seed), _STEP)), np.uint64(part)))
    return np.int64(mixed >> np.uint64(1))  # type: ignore[return-value]


@inlined
def start(stream: Stream, seed: int) -> None:
    stream.position = np.uint64(seed)


@inlined
def _draw_32_bits(stream: Stream) -> int:
    stream.position = np.add(stream.position, _STEP)
    return np.int64(_scramble(stream.position) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def below(stream: Stream, limit: int) -> int:
    return (_draw_32_bits(stream) * limit) >> 32


@inlined
def fraction(stream: Stream) -> float:
    return _draw_32_bits(stream) / 4294967296.0
