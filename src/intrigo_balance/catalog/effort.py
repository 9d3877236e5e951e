"""What `--effort` sets. The bots' check and their adapting go by its name too: see `simulation.preparing`."""

from dataclasses import dataclass

from intrigo_balance.errors import InputError


@dataclass(frozen=True)
class Effort:
    name: str
    groups: int  # in each wave
    games: int  # in each wave, which is the default for `--games`
    patience: int  # how many times longer slow bots may take before their games are cut
    looks: int = 1  # with 2, a comparison that one wave leaves unclear gets a second


EFFORTS = {
    effort.name: effort
    for effort in (Effort("quick", 20, 4_000, 2), Effort("normal", 50, 20_000, 5), Effort("thorough", 100, 100_000, 10))
}


def effort_named(name: str) -> Effort:
    try:
        return EFFORTS[str(name).strip().lower()]
    except KeyError:
        raise InputError(f"--effort must be quick, normal or thorough, not {name!r}.") from None
