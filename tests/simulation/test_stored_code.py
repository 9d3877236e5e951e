"""Machine code in the cache: when it is used, when it is made anew, and what the user is told."""

import importlib.util
import os
import sys

import pytest
from long_runs.processes import until
from numba.core.codegen import JITCPUCodegen

from intrigo_balance.folders import CACHE_VARIABLE
from intrigo_balance.native import stored
from intrigo_balance.native.ahead import compile_ahead
from intrigo_balance.progress import Progress

SOURCE = """
from intrigo_balance.native.jit import Entry

@Entry
def double(number: int) -> int:
    return 2 * number

@Entry
def triple(number: int) -> int:
    return 3 * number
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads the module as a new process would, compiles what it must, and gives what was said."""
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "sums.py").write_text(SOURCE)

    def load(cores=1):
        spec, said, progress = importlib.util.spec_from_file_location("sums", tmp_path / "sums.py"), [], Progress()
        monkeypatch.setitem(sys.modules, "sums", sums := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sums)
        progress.say = said.append
        compile_ahead([sums.double, sums.triple], progress, cores)
        assert (sums.double(7), sums.triple(7)) == (14, 21)
        return "".join(said)

    return load


def test_a_new_date_compiles_nothing_and_any_other_change_is_named(load, tmp_path, monkeypatch):
    assert "only happens once" in load()
    os.utime(tmp_path / "sums.py", (1e9, 1e9))
    assert load() == ""
    file = next(stored.compiled_folder().glob("*double-" + "?" * 16))
    file.write_bytes(file.read_bytes()[:-9])
    assert "damaged" in load()
    monkeypatch.setattr(stored, "module_fingerprint", lambda module: "edited")
    assert "source has changed" in load()
    with monkeypatch.context() as patch:
        patch.setattr(JITCPUCodegen, "magic_tuple", lambda self: "a newer one")
        assert "another processor" in load()
    assert load() == "", "machines that share a cache keep each other's code"
    monkeypatch.setattr(sys, "version", "4.0")
    assert "another Python" in load()


def test_another_process_compiles_while_this_one_does(load, monkeypatch):
    saved, save = [], stored.StoredCode.save_from

    def slowly(self, dispatcher):
        saved.append(dispatcher.__name__)
        until(sys.modules["sums"].triple.stored.read)
        save(self, dispatcher)

    monkeypatch.setattr(stored.StoredCode, "save_from", slowly)
    load(cores=2)
    assert saved == ["double"]
