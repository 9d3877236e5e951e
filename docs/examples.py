"""Makes the reports under reports/examples/ again: all of them, or those named as arguments."""

import shlex
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "reports" / "examples"
EXAMPLES = {
    "more_money": "run more_money --robust",
    "halves": "compare two_ducats always_refill",
    "three_players": "run three_players",
    "standard": "run standard --robust",
    "cards": "cards more_money",
    "sweep": "sweep standard --vary money.starting_ducats=0..4 --vary money.refill=empty,always --effort quick",
    "tune": "tune standard --vary money.starting_ducats=1..3 --vary money.income=0..1 --vary money.refill=empty,always"
    " --vary 'costs.all=[1,2,4],[1,2,3],[1,1,2]'"
    " --target 'hires>=more_money' --target 'bank_ran_dry<=0.01' --target 'rounds<=baseline'",
    "ladder": "ladder standard --effort quick --games 600",
}

if __name__ == "__main__":
    for name in sys.argv[1:] or EXAMPLES:
        arguments = [*shlex.split(EXAMPLES[name]), "--out", str(FOLDER / name)]
        subprocess.run([sys.executable, "-m", "intrigo_balance", *arguments], check=True)
        for bulky in ("games.csv", "report.html"):  # the page repeats report.md and its charts
            (FOLDER / name / bulky).unlink(missing_ok=True)
