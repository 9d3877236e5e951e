"""The server of `play`, on loopback."""

import queue
import re
import subprocess
import sys
import threading

import pytest
import uvicorn

from intrigo_balance import load_variant
from intrigo_balance.play import serve


class Server:
    """The command itself, in a process of its own."""

    def __init__(self, folder, *arguments):
        self.folder, self._arguments, self.port = folder, [str(each) for each in arguments], 0
        self.start()

    def start(self):
        """On the port that it had before."""
        options = ["--no-browser", "--effort", "quick", "--out", str(self.folder), "--port", str(self.port)]
        command = [sys.executable, "-m", "intrigo_balance", "play", *self._arguments, *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, self.port = re.search(r"http://127\.0\.0\.1:(\d+)/", self._process.stdout.readline()).group(0, 1)

    def kill(self):
        """Without a chance to tidy up."""
        self._process.kill()
        self._process.communicate()


class ServerHere:
    """In a thread, since a new process takes seconds to load the engine."""

    def __init__(self, folder, variant, rules=None, **options):
        variant = load_variant(variant).with_rules(rules) if rules else load_variant(variant)
        self.folder, made = folder, queue.Queue()
        options |= {"port": 0, "browser": False, "effort": "quick", "out": folder, "announce": made.put}
        self._thread = threading.Thread(target=serve, args=(variant,), kwargs=options, daemon=True)
        run = uvicorn.Server.run
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(uvicorn.Server, "run", lambda server, sockets: made.put(server) or run(server, sockets))
            self._thread.start()
            while made.empty() and self._thread.is_alive():
                self._thread.join(0.05)
            self.said, self._server = made.get_nowait(), made.get(timeout=60)
        self.address = self.said.split()[2]

    def kill(self):
        self._server.should_exit = True
        self._thread.join()
