"""Reads the address given to `--cluster`."""

import re

from intrigo_balance.errors import InputError

_ADDRESS = re.compile(r"(?:(tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-f:.]+\]):([0-9]{1,5})/?", re.IGNORECASE)


def read_address(text: str) -> str:
    """Dask would take some slips as a wish for a cluster of its own, and try others until it timed out."""
    found = _ADDRESS.fullmatch(str(text).strip())
    if not found or not 0 < int(found[3]) < 2**16:
        raise InputError(
            f"--cluster must be the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786, not {text!r}."
        )
    scheme = f"{found[1].lower()}://" if found[1] else ""  # without one, Dask's configuration decides
    return f"{scheme}{found[2]}:{int(found[3])}"
