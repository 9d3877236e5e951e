"""How long a review takes, how it ranks the bots, and how often a longer look overturns what it calls a mistake."""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import intrigo_balance
from intrigo_balance.records import Table, read_records
from intrigo_balance.records.objections import find_choice
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.judging import judge
from intrigo_balance.studies.review import advisers_for
from intrigo_balance.studies.settings import Settings

GAMES = int(sys.argv[1]) if sys.argv[1:] else 12
LONGER_LOOK = 128


def recorded(bots, folder):
    """With another seed than the review's, so that the experts who play are not the one who judges."""
    games = intrigo_balance.run("standard", bots=bots, effort="quick", games=GAMES, record=GAMES, seed=1)
    (file := Path(folder, f"{bots}.jsonl")).write_text("".join(games.report.files["games.jsonl"]()), "utf-8")
    return file


def judge_all(file, adviser):
    losses, mistakes, overturned = [], 0, 0
    for _, record in read_records(file):
        moves = [(made, judge(made, adviser)) for made in Table(record).decisions()]
        losses.append(statistics.fmean(judged.loss for _, judged in moves if judged.phase == "placing"))
        for made, judged in moves:
            if judged.is_mistake and judged.phase == "placing":
                pair = [made.choice, find_choice(made.notation, made.state, judged.best)]
                played, best = adviser.judge(made.views(1)[0], pair, LONGER_LOOK)
                mistakes, overturned = mistakes + 1, overturned + (played >= best)
    error = statistics.stdev(losses) / len(losses) ** 0.5
    return (
        f"{100 * statistics.fmean(losses):.2f} ± {200 * error:.2f} points a move; {overturned} of {mistakes} overturned"
    )


def time_reviews(file, folder):
    records, one = [record for _, record in read_records(file)][:4], Path(folder, "one.json")
    intrigo_balance.review(file, 1, out=Path(folder, "report"))  # loads the engine and Matplotlib
    for left_out in ((), ("packs",), ("packs", "picks")):
        seconds = []
        for record in records:
            rounds = [{key: entry[key] for key in entry if key not in left_out} for entry in record["rounds"]]
            one.write_text(json.dumps(record | {"rounds": rounds}), "utf-8")
            began = time.process_time()
            intrigo_balance.review(one, out=Path(folder, "report"))
            seconds.append(f"{time.process_time() - began:.1f}")
        print(f"Processor seconds for a game and its report, without {left_out}:", ", ".join(seconds), flush=True)


def main():
    with Scheduler() as scheduler:
        adviser, _ = advisers_for(scheduler, Settings(), intrigo_balance.load_variant("standard"))
    with tempfile.TemporaryDirectory() as folder:
        files = {bots: recorded(bots, folder) for bots in ("random", "casual", "expert")}
        for bots, file in files.items():
            print(f"{bots:8}{judge_all(file, adviser)}", flush=True)
        time_reviews(files["casual"], folder)


if __name__ == "__main__":
    main()
