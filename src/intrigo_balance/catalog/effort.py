"""What `--effort` sets. Each kind of bot also trains by the effort's name."""

from dataclasses import dataclass

from intrigo_balance.errors import InputError


@dataclass(frozen=True)
class Effort:
    name: str
    groups: int  # in each wave
    games: int  # in each wave, which is the default for `--games`
    patience: int  # how many times longer slow bots may take before their games are cut


EFFORTS = {
    effort.name: effort
    for effort in (Effort("quick", 8, 4_000, 5), Effort("normal", 20, 20_000, 20), Effort("thorough", 40, 100_000, 40))
}


def effort_named(name: str) -> Effort:
    try:
        return EFFORTS[str(name).strip().lower()]
    except KeyError:
        raise InputError(f"--effort must be quick, normal or thorough, not {name!r}.") from None
