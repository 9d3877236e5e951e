"""The command `play` in a process of its own."""

import re
import subprocess
import sys


class Server:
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
