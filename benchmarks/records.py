"""Processor time to check one game of a record file, and to check it with every hand left out."""

import json
import tempfile
import time
from pathlib import Path

import intrigo_balance
from intrigo_balance.records import check_file

GAMES = 1_000


def milliseconds_a_game(file):
    began = time.process_time()
    games = check_file(file)
    return 1000 * (time.process_time() - began) / games


def main():
    for variant in ("standard", "fan_cards"):
        with tempfile.TemporaryDirectory() as folder:
            result = intrigo_balance.run(variant, baseline=None, bots="untrained", games=GAMES, record=GAMES)
            lines = "".join(result.report.files["games.jsonl"]()).splitlines(keepends=True)
            whole, one, blind = (Path(folder, name) for name in ("whole", "one", "blind"))
            whole.write_text("".join(lines), "utf-8")
            one.write_text(lines[0], "utf-8")
            records = [json.loads(line) for line in lines[: GAMES // 10]]
            for entry in (entry for record in records for entry in record["rounds"]):
                del entry["packs"], entry["picks"]
            blind.write_text("\n".join(map(json.dumps, records)), "utf-8")
            check_file(one)  # loads the compiled rules
            usual, slower = milliseconds_a_game(whole), milliseconds_a_game(blind)
            print(f"{variant:10} {usual:5.1f} ms, and {slower:5.1f} ms without hands")


if __name__ == "__main__":
    main()
