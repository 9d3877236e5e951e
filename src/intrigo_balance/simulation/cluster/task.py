"""What a worker does with a batch, once the gate has found that it runs the same code."""

import pickle
import threading
from typing import Any

from intrigo_balance.bots.kind import Stopped
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.bots.watchdog import interrupt, overdue
from intrigo_balance.errors import IntrigoError
from intrigo_balance.simulation.cluster.gate import AGAIN, DONE, FAULT

SLOW_BOTS = "intrigo-slow-bots"  # a topic of Dask's events
_LOOK_SECONDS = 0.2


def perform(parcel: bytes, worker: Any) -> tuple[int, Any]:
    work, batch = pickle.loads(parcel)
    key, stop, over = worker.get_current_task(), stop_flag(), threading.Event()

    def watch() -> None:
        """Dask never interrupts a task that nobody wants any more. It only marks it."""
        while not over.wait(_LOOK_SECONDS):
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                stop[0] = 1
                interrupt(stop)
            for slow_bot in overdue(stop):
                worker.log_event(SLOW_BOTS, [key, *slow_bot])

    threading.Thread(target=watch, daemon=True).start()
    try:
        return DONE, work(batch, stop)
    except Stopped:
        return AGAIN, None  # the scheduler may have wanted it again in the meantime
    except IntrigoError as error:
        return FAULT, pickle.dumps(error)  # as bytes, which a scheduler without this package can pass on
    finally:
        over.set()
