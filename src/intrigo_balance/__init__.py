"""Find out what a house rule does to the card game Intrigo.

The names below are the public API. Each is imported on first use, since the engine is slow to load.
"""

import importlib
from typing import TYPE_CHECKING, Any

from intrigo_balance.version import __version__

if TYPE_CHECKING:
    from intrigo_balance.api.advice import handicap, strategy
    from intrigo_balance.api.cards import cards
    from intrigo_balance.api.ladder import ladder
    from intrigo_balance.api.replay import replay
    from intrigo_balance.api.result import Result
    from intrigo_balance.api.review import review
    from intrigo_balance.api.run import compare, run
    from intrigo_balance.api.sweep import sweep
    from intrigo_balance.api.tune import tune
    from intrigo_balance.bots.view import View
    from intrigo_balance.errors import InputError, IntrigoError
    from intrigo_balance.progress import Progress
    from intrigo_balance.variant import Variant, load_variant

__all__ = [
    "InputError", "IntrigoError", "Progress", "Result", "Variant", "View", "__version__", "cards", "compare",
    "handicap", "ladder", "load_variant", "replay", "review", "run", "strategy", "sweep", "tune",
]  # fmt: skip

_HOMES = {
    "InputError": "errors",
    "IntrigoError": "errors",
    "Progress": "progress",
    "Result": "api.result",
    "Variant": "variant",
    "View": "bots.view",
    "cards": "api.cards",
    "compare": "api.run",
    "handicap": "api.advice",
    "ladder": "api.ladder",
    "load_variant": "variant",
    "replay": "api.replay",
    "review": "api.review",
    "run": "api.run",
    "strategy": "api.advice",
    "sweep": "api.sweep",
    "tune": "api.tune",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
