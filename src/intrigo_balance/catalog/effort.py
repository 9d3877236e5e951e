"""What `--effort` sets."""

from dataclasses import dataclass

from intrigo_balance.errors import InputError


@dataclass(frozen=True)
class Effort:
    name: str
    groups: int  # in each wave
    games: int  # in each wave, which is the default for `--games`
    patience: int  # how many times longer slow bots may take before their games are cut
    passes: tuple[tuple[int, float], ...]  # rounds of self-play, and the weight that earlier passes keep


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", 8, 4_000, 5, ((600, 0.0), (600, 0.2), (800, 0.3), (1_200, 0.4), (2_000, 0.5), (2_800, 1.0))),
        Effort(
            "normal", 20, 20_000, 20,
            ((800, 0.0), (1_000, 0.2), (1_500, 0.3), (2_500, 0.3), (4_000, 0.5), (6_000, 0.7), (9_000, 1.0)),
        ),
        Effort(
            "thorough", 40, 100_000, 40,
            ((2_000, 0.0), (3_000, 0.3), (5_000, 0.3), (10_000, 0.3), (20_000, 0.5), (25_000, 1.0), (35_000, 1.0)),
        ),
    )
}  # fmt: skip


def effort_named(name: str) -> Effort:
    try:
        return EFFORTS[str(name).strip().lower()]
    except KeyError:
        raise InputError(f"--effort must be quick, normal or thorough, not {name!r}.") from None
