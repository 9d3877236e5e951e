#!/usr/bin/env python3
"""Runs intrigo-balance or its tests from this folder, after installing what they need into .venv.

python3 start.py run variants/more_money.yaml     (or any other command of the tool)
python3 start.py test                             (the quick tests)
python3 start.py test --slow                      (before a release: the quick tests at full size, and the slow ones)

`test` takes pytest's arguments. Unless they name a test's file or folder, it runs on up to four cores.
"""

import hashlib
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# This file keeps to syntax that old Pythons can read, so that they get as far as this.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"intrigo-balance needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STATE = VENV / "start.json"
NEWEST_PYTHON_ON_INTEL_MACS = (3, 13)


def extras_for(arguments: list[str]) -> set[str]:
    if arguments[:1] == ["test"]:
        return {"cluster", "dev", "tune"}
    wants_cluster = any(argument.partition("=")[0] == "--cluster" for argument in arguments)
    return {"cluster", "tune"} if wants_cluster else {"tune"}


def read_state() -> dict[str, object]:
    try:
        return dict(json.loads(STATE.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def write_state(state: dict[str, object]) -> None:
    STATE.write_text(json.dumps(state), encoding="utf-8")


def requirements(extras: list[str]) -> list[str]:
    """What the tool and these extras depend on. The tool itself is not installed: see `main`."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    return [each for each in wanted if not each.startswith(project["name"])]


def refuse_a_python_without_numba() -> None:
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    if is_intel_mac and sys.version_info[:2] > NEWEST_PYTHON_ON_INTEL_MACS:
        sys.exit(
            "On an Intel Mac, intrigo-balance needs Python 3.11, 3.12 or 3.13, since Numba is built for no later one "
            "there. Install Python 3.13, and write python3.13 for python3. If your Mac has an Apple chip, install a "
            "Python that is made for it."
        )


def succeeds(*command: object) -> bool:
    """Standard output is kept for the tool's results."""
    return subprocess.call([str(word) for word in command], cwd=ROOT, stdout=sys.stderr) == 0


def set_up(extras: set[str]) -> None:
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    state = read_state()
    installed = set(str(state.get("extras", "")).split())
    if PYTHON.exists() and state.get("project") == project and extras <= installed:
        return
    if not PYTHON.exists():
        refuse_a_python_without_numba()
    print(f"Installing into {VENV}. This takes a minute or two, and only happens once.", file=sys.stderr, flush=True)
    if state.get("made_here") and not (PYTHON.exists() and state.get("project")):
        shutil.rmtree(VENV)  # pip takes a half-written package for a whole one
    if not VENV.exists():
        VENV.mkdir()
        state = {"made_here": True}
    write_state({**state, "project": None})
    if not PYTHON.exists() and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Cannot make a virtual environment. On Debian or Ubuntu, install python3-venv and try again.")
    wanted = sorted(extras | installed)
    # Without a wheel, pip would try to build Numba and LLVM's bindings, and fail after pages of output.
    install = ("install", "--quiet", "--disable-pip-version-check", "--only-binary", "numba,llvmlite")
    if not succeeds(PYTHON, "-m", "pip", *install, *requirements(wanted)):
        write_state(state)  # what worked before, without a network, still does
        sys.exit(
            f"The install failed, as pip says above. Try again; if it fails the same way, delete {VENV} first. "
            "If pip finds no numba although you are online, there is none for this Python on this machine: "
            f"delete {VENV} and use Python 3.13."
        )
    if not succeeds(PYTHON, "-P", "-c", "import numba, intrigo_balance.cli, intrigo_balance.variant"):
        sys.exit(f"The install does not work, as Python says above. Delete {VENV} and try again.")
    write_state({**state, "project": project, "extras": " ".join(wanted)})


def pytest_arguments(arguments: list[str]) -> list[str]:
    """A few tests are done sooner without workers, each of which has to start and load the engine."""
    paths = [(ROOT / argument.partition("::")[0]).resolve() for argument in arguments]
    if any(ROOT / "tests" in path.parents for path in paths):
        return arguments
    return ["-n", "logical", "--maxprocesses", "4", "--dist", "worksteal", *arguments]


def hand_over(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Its console sends Ctrl-C to both processes, and the child's answer is the one to pass on.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    # Not an editable install: Python 3.11 on Windows misreads its .pth file in a folder such as José, and later
    # Pythons skip the file once iCloud has marked it as hidden.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT / "src"), os.environ.get("PYTHONPATH")]))
    try:
        set_up(extras_for(arguments))
    except KeyboardInterrupt:
        print("Stopped. Give the same command again to finish the install.", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot install into {VENV}: {error.strerror or error}.")
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        hand_over([str(PYTHON), "-m", "pytest", *pytest_arguments(arguments[1:])])
    else:
        hand_over([str(PYTHON), "-P", "-m", "intrigo_balance", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
