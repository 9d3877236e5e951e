"""The values of the `untrained` bot, which are also where training starts."""

import numpy as np

from intrigo_balance.bots.greedy import values as v
from intrigo_balance.bots.greedy.constants import URGENCY
from intrigo_balance.bots.trial.takes import STRENGTHS, guess_takes
from intrigo_balance.native.record import new
from intrigo_balance.rules.state import Rules

_STANDING = {
    v.POINTS: 0.3,
    v.BEST_AREA: 0.15,
    v.AREAS_HELD: 0.15,
    v.OTHER_PROGRESS: 0.15,
    v.AREA_TWO_SHORT: 0.2,
    v.AREA_ONE_SHORT: 0.4,
    v.SPREAD_TWO_SHORT: 0.2,
    v.SPREAD_ONE_SHORT: 0.4,
    v.OTHER_TWO_SHORT: 0.2,
    v.OTHER_ONE_SHORT: 0.4,
    v.WEALTH_EARLY: 0.25,  # the price of a hire is worth about half a seal
    v.WEALTH_LATE: 0.25,
}


def guess(rules: Rules) -> v.Values:
    values = new(v.Values)
    for feature, weight in _STANDING.items():
        values.standing[feature] = weight
    values.takes, values.urgency = guess_takes(rules), URGENCY
    strengths = rules.strength[: rules.rooms]
    for strength in set(strengths):
        beats = np.mean(strengths < strength)
        values.later[2:, v.OWN * STRENGTHS + strength] = 0.5 * beats
        for role, share in ((v.OWN, 1.0), (v.RIVAL, 0.5), (v.NEUTRAL, 0.25)):
            values.picks[role * STRENGTHS + strength] = share * (0.1 + beats)
    return values
