"""What the expert thinks of a table, for hints, reviews and charts. It is shown only what one seat may see."""

from collections.abc import Sequence

from intrigo_balance.bots.expert.choice import choose
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.mind import JUDGE, MOST_QUESTIONS, WEIGH
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.record import new
from intrigo_balance.native.streams import start
from intrigo_balance.records.notation import notation_of
from intrigo_balance.rules.moves import ALL_PURCHASES
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import NOBODY, State
from intrigo_balance.variant import Variant

_LOOKED_AT = 8  # the best so many choices get the further look


class Adviser:
    """`learned` is from adapting, or None for the shipped weights. The same question always gets the same answer.

    One adviser serves one thread at a time.
    """

    def __init__(self, variant: Variant, learned: bytes | None = None, is_sound: bool = True) -> None:
        self.is_sound = is_sound  # as far as its checks under these rules show
        self._rules, self._players = notation_of(variant).rules, variant.players
        self._mind, self._seat = new_mind(variant, parse_bot("expert"), learned), new(Seat)
        self._seat.purchases = ALL_PURCHASES

    def chances(self, state: State, seat: int = NOBODY) -> list[float]:
        """Every seat's chance of winning, in any phase, as `seat` can judge it; by default, as an onlooker can."""
        self._mind.viewer = seat
        self._ask(WEIGH, state, seat)
        return self._mind.chances[: self._players].tolist()

    def judge(self, state: State, choices: Sequence[int], look: int = 0, luck: int = 0) -> list[float]:
        """The chance of the seat to move after each of these legal choices. It is exactly 1 or 0 where the rules settle
        the game. `look` is as the bot's option: at 8, a choice takes about a millisecond.

        `luck` draws what the seat can't know of written rules and unseen cards.
        """
        mind, answers = self._mind, []
        for first in range(0, len(choices), MOST_QUESTIONS):
            some = choices[first : first + MOST_QUESTIONS]
            mind.question_count, mind.questions[: len(some)], mind.worlds = len(some), some, 2 * look
            self._ask(JUDGE, state, int(state.turn), luck)
            answers += mind.answers[: len(some)].tolist()
        return answers

    def best(self, state: State, count: int, look: int = 0) -> list[tuple[int, float]]:
        """Of all legal choices, each with the chance after it, best first."""
        choices = Referee(self._rules, state).choices()
        ranked = sorted(zip(choices, self.judge(state, choices), strict=True), key=lambda pair: -pair[1])
        if look:
            choices = [choice for choice, _ in ranked[: max(count, _LOOKED_AT)]]
            ranked = sorted(zip(choices, self.judge(state, choices, look), strict=True), key=lambda pair: -pair[1])
        return ranked[:count]

    def _ask(self, job: int, state: State, viewer: int, luck: int = 0) -> None:
        seen, self._mind.job = new(State), job
        show_to(self._rules, state, viewer, seen)
        start(self._seat.stream, luck)
        choose(self._rules, seen, self._seat, new(Signal), self._mind)
