__version__ = "1.2.0"


def library_releases(*more: str) -> dict[str, str]:
    """Of the libraries whose releases can change a figure."""
    from importlib import metadata

    return {name: metadata.version(name) for name in ("numba", "numpy", "scipy", *more)}
