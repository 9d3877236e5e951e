from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from long_runs.processes import MAIN_JOB, Processes, tables


@pytest.fixture
def processes(tmp_path: Path) -> Iterator[Processes]:
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture(scope="session")
def unbroken(new_cache: Callable[[], Path], tmp_path_factory: pytest.TempPathFactory) -> dict[str, bytes]:
    """The CSV files of the main job, from one thread, an empty cache and no mishap."""
    folder = tmp_path_factory.mktemp("unbroken")
    with Processes(folder) as started:
        started.tool(*MAIN_JOB, "--jobs", "1", cache=new_cache()).succeed()
    return tables(folder / "report")
