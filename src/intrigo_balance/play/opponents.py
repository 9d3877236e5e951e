"""The bots that the user plays against, prepared and compiled when they are first wanted."""

import functools

from intrigo_balance.bots.options import check_options
from intrigo_balance.bots.own import OwnBot
from intrigo_balance.bots.player import BuiltInBot, Player
from intrigo_balance.bots.watchdog import load_watched
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.bots import OWN, BotSpec
from intrigo_balance.errors import InputError
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import derive
from intrigo_balance.play.bot_game import Seating
from intrigo_balance.progress import Progress
from intrigo_balance.records.notation import notation_of
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings, whole_number
from intrigo_balance.variant import Variant

STRENGTHS = {
    "random": ("Beginner", "Plays any legal move."),
    "casual": ("Casual", "Overlooks threats, and thinks little of ducats."),
    "expert:slips=0.2": ("Keen", "The expert, with a slip on one move in five."),
    "expert": ("Expert", "Has learned from its own games who goes on to win."),
    "expert:look=8": ("Master", "The expert, playing each close call on in its head."),
}
_BOTS_STREAM = 1 << 20  # apart from the deals, which are derived by the round's number


class Opponents:
    def __init__(self, variant: Variant, named: str | None, settings: Settings, progress: Progress, job: Ints) -> None:
        """`named` is what `--bots` said, and `job` is what the watchdog knows users' own bots by."""
        self._variant, self._settings, self._progress, self._job = variant, settings, progress, job
        self.strengths = dict(STRENGTHS)
        if named is not None:
            self.strengths.setdefault(named, (named, "As named on the command line."))
            self._specs(named)

    def allows(self, bots: str) -> bool:
        """A user's own bot is code, so only the command line may name one: never a request or a save."""
        return bots in self.strengths or ".py" not in bots.lower()

    def seated(self, seating: Seating) -> dict[int, Player]:
        """By seat, from 1."""
        whole_number(seating.seat, "The seat", 1, self._variant.players)
        specs, seed = self._specs(seating.bots), int(derive(seating.seed, _BOTS_STREAM))
        if len(specs) < self._variant.players:
            specs.insert(seating.seat - 1, specs[0])

        @functools.cache
        def built_in(spec: BotSpec) -> Player:
            return BuiltInBot(self._variant, spec, self._learned if spec.learns else None, seed)

        return {
            seat + 1: OwnBot(spec, notation_of(self._variant), seed, 0, seat, self._job)
            if spec.kind == OWN
            else built_in(spec)
            for seat, spec in enumerate(specs)
            if seat != seating.seat - 1
        }

    @functools.cached_property
    def _learned(self) -> bytes | None:
        with Scheduler(progress=self._progress) as scheduler:
            return scheduler.prepared(self._settings.matchup(self._variant, "expert")).learned

    def _specs(self, bots: str) -> list[BotSpec]:
        """One for each opponent, or one for each seat."""
        players, specs = self._variant.players, [parse_bot(text) for text in bots.split(",")]
        if len(specs) not in (1, players - 1, players):
            raise InputError(f"--bots names {len(specs)} bots. Name one for all your opponents, or one for each.")
        check_options(specs, [self._variant])
        for spec in specs:
            if spec.extra or spec.seals:
                raise InputError(f"--bots: {spec.text}: in play, give a head start with money.starting_ducats.")
            if spec.kind == OWN:
                load_watched(spec, self._progress.say)
        return specs * players if len(specs) == 1 else specs
