"""Measures what a batch costs: bytes each way, a worker's time, and the time of the process that hands it out.

    python benchmarks/batches.py [--effort normal] [--cluster ADDRESS]

With a cluster it also measures the CPU time that Dask's client takes for each task.
"""

import argparse
import os
import pickle
import tempfile
import time
from dataclasses import dataclass, field
from statistics import fmean

from intrigo_balance.bots.greedy.training import TRAINING
from intrigo_balance.bots.kind import Work
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.cache import Job
from intrigo_balance.catalog.bots import parse_bots
from intrigo_balance.catalog.effort import effort_named
from intrigo_balance.folders import CACHE_VARIABLE
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.batch import Batch, BatchResult, Learned, batch_of
from intrigo_balance.simulation.cluster import Cluster
from intrigo_balance.simulation.matchup import Matchup, wave_games
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.training import get_trained
from intrigo_balance.variant import load_variant

BATCHES = 3
TASKS = 200


@dataclass
class Costs:
    name: str
    sent: list[int] = field(default_factory=list)
    returned: list[int] = field(default_factory=list)
    worker: list[float] = field(default_factory=list)
    whole: float = 0.0

    def play(self, batch: Work, job: Job) -> bytes:
        """Does all that is done for a batch, on both sides, but to count its outcome."""
        job.load("work/costs", batch.key)
        self.sent.append(len(pickle.dumps(batch)))
        began = time.process_time()
        packed = batch.play(stop_flag())
        self.worker.append(time.process_time() - began)
        self.returned.append(len(packed))
        job.save("work/costs", batch.key, packed)
        return packed

    def __str__(self) -> str:
        client = (self.whole - sum(self.worker)) / len(self.worker)
        sent, returned, worker = fmean(self.sent), fmean(self.returned), fmean(self.worker)
        return f"| {self.name} | {sent / 1e3:.1f} | {returned / 1e3:.1f} | {worker * 1e3:,.0f} | {client * 1e3:.1f} |"


def matchup_of(bots: str, effort_name: str) -> Matchup:
    rules, effort = load_variant("standard"), effort_named(effort_name)
    specs = parse_bots(bots, rules.players)
    return Matchup(rules, specs, wave_games(specs, effort), effort, 0, 0, keeps_rows=True)


def training(matchup: Matchup, job: Job) -> tuple[Costs, Learned]:
    costs, began = Costs("Training pass"), time.process_time()
    passes = get_trained(matchup, TRAINING, 0, job)
    try:
        work = next(passes)
        while True:
            work = passes.send(costs.play(work, job))
    except StopIteration as end:
        costs.whole = time.process_time() - began
        return costs, {TRAINING.name: end.value.learned}


def playing(matchup: Matchup, learned: Learned, job: Job) -> Costs:
    size = len(matchup.batches_of(0)[0])
    costs, sample = Costs(f"`{matchup.bots[0].text}`, {size:,} a batch"), Sample(matchup)
    began = time.process_time()
    for group in range(BATCHES):
        sample.add(group, BatchResult.unpack(costs.play(batch_of(matchup, matchup.batches_of(group)[0], learned), job)))
    costs.whole = time.process_time() - began
    return costs


def dask_seconds(address: str, batch: Batch) -> float:
    cluster = Cluster(address, Progress())
    try:
        cluster.submit(batch).result()
        began = time.process_time()
        for future in [cluster.submit(batch) for _ in range(TASKS)]:
            future.result()
        return (time.process_time() - began) / TASKS
    finally:
        cluster.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--cluster", metavar="ADDRESS")
    options = parser.parse_args()
    greedy = matchup_of("greedy", options.effort)
    # These load the engine, from the usual cache.
    next(TRAINING.train(greedy.variant, options.effort, 0)).play(stop_flag())
    batch_of(matchup_of("search:budget=2", options.effort), range(1), {}).play(stop_flag())
    batch_of(greedy, range(1), {}).play(stop_flag())
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[CACHE_VARIABLE] = scratch
        job = Job()
        passes, learned = training(greedy, job)
        print("| Batch | Sent, kB | Returned, kB | Worker, ms | Client, ms |\n|---|--:|--:|--:|--:|")
        print(passes)
        for bots in ("greedy", "search"):
            print(playing(matchup_of(bots, options.effort), learned, job))
        job.close()
    print(f"\nOne group's {len(passes.worker)} passes, one after the other: {passes.whole:.1f} s")
    if options.cluster:
        one_game = batch_of(greedy, range(1), learned)
        print(f"Dask's client: {dask_seconds(options.cluster, one_game) * 1e3:.1f} ms a task")


if __name__ == "__main__":
    main()
