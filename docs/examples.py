"""Makes the worked example under reports/examples/ again, and the first screen that the README quotes from it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "reports" / "examples" / "more_money"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "intrigo_balance", "run", "more_money", "--out", scratch]
        terminal = os.environ | {"COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
        printed = subprocess.run(command, env=terminal, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
        shutil.rmtree(EXAMPLE, ignore_errors=True)
        shutil.copytree(Path(scratch, "charts"), EXAMPLE / "charts")
        shutil.copy(Path(scratch, "report.md"), EXAMPLE)

    printed = "\n".join(line.rstrip() for line in printed.strip().splitlines())
    screen = printed[: printed.index("\n\n", printed.index("\nBefore:"))]  # to the end of the scorecard's legend
    readme = ROOT / "README.md"
    text = re.sub(r"(?s)(?<=```text\n).*?(?=\n```)", lambda _: screen, readme.read_text("utf-8"), count=1)
    readme.write_text(text, encoding="utf-8", newline="\n")
