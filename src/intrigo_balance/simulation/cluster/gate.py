"""The first code of every task. It travels as text, so it runs where this package is missing or another."""

import traceback
from typing import Any

DONE, AGAIN, FAULT, OTHER_CODE, CRASH = range(5)


def enter(version: str, fingerprint: str, parcel: bytes) -> tuple[int, str, Any]:
    """Returns what happened, on which worker, and the outcome or the cause."""
    from distributed import get_worker

    worker = get_worker()
    name = worker.address if worker.name == worker.address else f"{worker.name} ({worker.address})"
    try:
        from intrigo_balance.version import __version__

        if __version__ != version:  # another release may keep its fingerprint elsewhere
            return OTHER_CODE, name, f"runs intrigo-balance {__version__}"
        from intrigo_balance.native.sources import code_fingerprint

        if code_fingerprint() != fingerprint:
            return OTHER_CODE, name, f"runs intrigo-balance {__version__} (code {code_fingerprint()})"
        from intrigo_balance.simulation.cluster.task import perform
    except Exception as error:
        return OTHER_CODE, name, f"cannot load intrigo-balance ({error})"
    try:
        status, content = perform(parcel, worker)
    except Exception as error:
        traceback.print_exc()
        return CRASH, name, f"{type(error).__name__}: {error}"
    return status, name, content
