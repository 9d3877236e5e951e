"""Who is in a cluster: each machine's release of Dask, and which workers still answer."""

import time
from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.errors import IntrigoError

FROZEN_SECONDS = 15.0  # without a heartbeat. Dask itself waits for five minutes or more.

_RELEASES = """lambda dask_scheduler: {
    address: worker.versions.get("packages", {}).get("distributed")
    for address, worker in dask_scheduler.workers.items()
}"""


class _Question:
    """Unpickles as the function `_RELEASES`, on a scheduler with any Python and without this package."""

    def __reduce__(self) -> tuple[Any, ...]:
        return eval, (_RELEASES, {})


@dataclass(frozen=True)
class Worker:
    address: str
    name: str
    threads: int
    heartbeat: float = field(compare=False)  # its last, by the scheduler's clock
    heard_at: float = field(compare=False)  # when that was news, by ours
    is_frozen: bool

    def __str__(self) -> str:
        return self.address if self.name == self.address else f"{self.name} ({self.address})"


async def check_scheduler(address: str, seconds: float) -> None:
    """Before a client connects, since that can itself fail between releases. This one plain call does not."""
    from distributed import Security, rpc

    async with rpc(address, timeout=seconds, connection_args=Security().get_connection_args("client")) as scheduler:
        versions = await scheduler.versions()
    _refuse_other_release(f"The scheduler at {address}", versions["packages"].get("distributed"))


async def checked_workers(client: Any, before: list[Worker]) -> list[Worker]:
    """From the scheduler's own books, since a frozen or mismatched worker would not answer."""
    listed = (await client.scheduler.identity())["workers"]
    known, now, workers = {worker.address: worker for worker in before}, time.monotonic(), []
    for address, told in listed.items():
        last = known.get(address)
        heard_at = last.heard_at if last and last.heartbeat == told["last_seen"] else now
        is_frozen = now - heard_at > FROZEN_SECONDS
        workers.append(Worker(address, str(told["name"]), told["nthreads"], told["last_seen"], heard_at, is_frozen))
    if listed.keys() - known.keys():  # only then, since the scheduler logs every such question
        releases = await client.run_on_scheduler(_Question())
        for worker in workers:
            _refuse_other_release(f"The worker {worker}", releases.get(worker.address))
    return workers


def _refuse_other_release(who: str, release: str | None) -> None:
    from distributed import __version__

    if release not in (None, __version__):
        raise IntrigoError(
            f"{who} runs Dask {release}, and this machine runs {__version__}. Dask needs one release everywhere. "
            f'Stop it, and start it again after: python -m pip install "dask[distributed]=={__version__}"'
        )
