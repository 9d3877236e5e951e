"""Charts as PNG pictures. Matplotlib is loaded with the first chart."""

import gc
import os
import sys
from pathlib import Path

from ....folders import cache_folder
from ..document import Chart, Picture


def draw_chart(chart: Chart) -> Picture:
    """The same chart gives the same bytes."""
    if "matplotlib" not in sys.modules and not os.environ.get("MPLCONFIGDIR") and not _home_is_writable():
        # Or Matplotlib would complain, and list the fonts anew in every run.
        os.environ["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    from .picture import to_picture

    picture = to_picture(chart)
    gc.collect(0)  # a figure's parts refer to each other, so its pixels would linger
    return picture


def _home_is_writable() -> bool:
    """Can Matplotlib make its usual folders?"""
    usual = ["~/.matplotlib"]
    if sys.platform.startswith(("linux", "freebsd")):
        bases = (os.environ.get(f"XDG_{kind.upper()}_HOME") or f"~/.{kind}" for kind in ("config", "cache"))
        usual = [f"{base}/matplotlib" for base in bases]
    try:
        folders = [Path(folder).expanduser().absolute() for folder in usual]
        nearest = [next(path for path in (folder, *folder.parents) if path.exists()) for folder in folders]
        return all(path.is_dir() and os.access(path, os.W_OK) for path in nearest)
    except (OSError, RuntimeError):
        return False
