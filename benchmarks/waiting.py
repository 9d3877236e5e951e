"""How long a user waits and how much memory a run takes, from an empty cache up to 100 times the games.

Linux only. Each command is a process of its own, with default settings.
"""

import os
import subprocess
import sys
import tempfile
import time

COMMANDS = [
    ("--help", "--help"),
    ("list", "list"),
    ("check", "check more_money"),
    ("the very first run", "run more_money"),
    ("bots trained, no games reused", "run more_money"),
    ("a variant never seen", "run two_ducats"),
    ("quick effort, baseline new too", "run always_refill --effort quick"),
    ("quick effort, the bank runs dry", "run more_money --effort quick"),
    ("quick effort, the bank lasts", "run dear_cards --effort quick"),
    ("one variant, default size", "run standard --seed 1"),
    ("one variant, 4 times the games", "run standard --seed 2 --games 24k"),
    ("random bots, default size", "run standard --bots random"),
    ("random bots, 10 times", "run standard --bots random --games 200k"),
    ("random bots, 100 times", "run standard --bots random --games 2m"),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "INTRIGO_BALANCE_CACHE": f"{folder}/cache"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed tool has its bytecode
        for name, command in COMMANDS:
            began = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-m", "intrigo_balance", *command.split()],
                cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            )  # fmt: skip
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{command} failed")
            print(f"{name:34} {time.perf_counter() - began:6.1f} s {usage.ru_maxrss / 1024:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
