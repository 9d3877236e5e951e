"""What all tests share: a cache that is not the user's, seeded property tests, --slow, and the command line."""

import gc
import importlib
import os
import shutil
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from intrigo_balance.folders import CACHE_VARIABLE

# Absolute, since tests change the working folder. Subprocesses inherit it.
os.environ[CACHE_VARIABLE] = str(
    Path(os.environ.get(CACHE_VARIABLE) or Path(__file__).parent.parent / ".test_cache").absolute()
)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore tests' Ctrl-C
gc.set_threshold(100_000)  # as the command line does

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--slow", action="store_true", help="run the slow tests too, and every test at its full size")


def pytest_configure(config: pytest.Config) -> None:
    os.environ["INTRIGO_SLOW_TESTS"] = "1" if config.getoption("slow") else ""  # for `playing.sized`


def pytest_sessionstart(session: pytest.Session) -> None:
    """Compiles every `Entry`, or one worker would wait while another compiles."""
    config = session.config
    runs_all = config.args_source == pytest.Config.ArgsSource.TESTPATHS and not config.getoption("keyword")
    if runs_all and config.getoption("numprocesses", None) and not config.getoption("collectonly"):
        import intrigo_balance
        from intrigo_balance.native.ahead import compile_ahead
        from intrigo_balance.native.jit import Entry

        root = Path(intrigo_balance.__file__).parent
        files = [file for file in sorted(root.rglob("*.py")) if "\n@Entry\n" in file.read_text("utf-8")]
        names = [".".join(file.relative_to(root.parent).with_suffix("").parts) for file in files]
        modules = [importlib.import_module(name.removesuffix(".__init__")) for name in names]
        entries = [each for module in modules for each in vars(module).values() if isinstance(each, Entry)]
        print("Compiling what has changed in the engine. All of it takes a minute or two.", flush=True)
        compile_ahead(entries, intrigo_balance.Progress(), config.getoption("numprocesses"))


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Without --slow, a slow test runs only if it is asked for by name."""
    if config.getoption("slow"):
        return
    named = {argument.rpartition("::")[2].partition("[")[0] for argument in config.args}
    slow = {item for item in items if item.get_closest_marker("slow") and item.name.partition("[")[0] not in named}
    config.hook.pytest_deselected(items=list(slow))
    items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session", autouse=True)
def real_plans():
    """Tests meet hundreds of variants, so in this process the player's check under each is a token one.

    Gives the real sizes, for the tests of that check.
    """
    from intrigo_balance.simulation import preparing

    real = dict(preparing.PLANS)
    preparing.PLANS.update(dict.fromkeys(real, preparing.Plan(1, (1,), 1)))
    return real


@dataclass(frozen=True)
class Answer:
    status: int
    out: str
    err: str


@pytest.fixture
def real_charts() -> None:
    """Makes `cli` draw a report's charts, which takes longer than a few games do."""


@pytest.fixture
def cli(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str], request: pytest.FixtureRequest
) -> Callable[..., Answer]:
    """Runs the command line in this process, in `tmp_path`, on a terminal of 80 columns."""
    from intrigo_balance.cli import main
    from intrigo_balance.reporting.render import charts
    from intrigo_balance.reporting.render.document import Picture

    if "real_charts" not in request.fixturenames:
        monkeypatch.setattr(charts, "draw_chart", lambda chart: Picture(repr(chart).encode()))

    def leave(status: int) -> None:
        raise SystemExit(status)

    def run(*arguments: object) -> Answer:
        capsys.readouterr()
        status = 0
        with monkeypatch.context() as patch:
            patch.setattr(os, "_exit", leave)  # Ctrl-C would take pytest with it
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = int(stop.code or 0)
        if status == 130:
            raise KeyboardInterrupt
        return Answer(status, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return run


@pytest.fixture(scope="session")
def new_cache(tmp_path_factory: pytest.TempPathFactory) -> Callable[[], Path]:
    """Makes cache folders that hold the compiled engine and nothing else."""
    from playing import matchup_of, outcome_of, played

    from intrigo_balance.native.stored import compiled_folder

    # These compile what no test has yet, so that no process with a new cache has to.
    outcome_of("standard", "random", range(1))
    played(matchup_of("standard", "greedy", 1))
    compiled = compiled_folder()

    def make() -> Path:
        folder = tmp_path_factory.mktemp("cache")
        if compiled.exists():  # it does not with the JIT off
            shutil.copytree(compiled, folder / "compiled" / compiled.name)
        return folder

    return make


@pytest.fixture
def own_cache(new_cache: Callable[[], Path], monkeypatch: pytest.MonkeyPatch) -> Path:
    """Gives this test, and the processes that it starts, a cache without prepared bots or unfinished work."""
    folder = new_cache()
    monkeypatch.setenv(CACHE_VARIABLE, str(folder))
    return folder


@pytest.fixture
def one_chart(monkeypatch: pytest.MonkeyPatch) -> None:
    """The first chart that is drawn stands in for all, since drawing is most of the time that a small report takes."""
    from intrigo_balance.reporting.render import charts

    draw, drawn = charts.draw_chart, []

    def first(chart: object) -> object:
        drawn[:] = drawn or [draw(chart)]
        return drawn[0]

    monkeypatch.setattr(charts, "draw_chart", first)
