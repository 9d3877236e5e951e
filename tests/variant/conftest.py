from collections.abc import Callable
from pathlib import Path

import pytest

from intrigo_balance.errors import InputError
from intrigo_balance.variant import Variant, load_variant


@pytest.fixture
def write(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., str]:
    """Write a file in an empty working folder, and return its relative path."""
    monkeypatch.chdir(tmp_path)

    def write_file(content: str | bytes, name: str = "mine.yaml") -> str:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_file


@pytest.fixture
def load(write: Callable[..., str]) -> Callable[..., Variant]:
    return lambda content: load_variant(write(content))


@pytest.fixture
def refusal(write: Callable[..., str]) -> Callable[..., str]:
    def message(content: str | bytes) -> str:
        with pytest.raises(InputError) as caught:
            load_variant(write(content))
        return str(caught.value)

    return message
