"""The values of the `untrained` bot, which are also where training starts."""

import numpy as np

from intrigo_balance.bots import values as v
from intrigo_balance.native.record import new
from intrigo_balance.rules.state import BLANK, FREE, NOBODY, Rules

_STANDING = {
    v.POINTS: 0.3,
    v.BEST_AREA: 0.15,
    v.AREAS_HELD: 0.15,
    v.AREA_TWO_SHORT: 0.2,
    v.AREA_ONE_SHORT: 0.4,
    v.SPREAD_TWO_SHORT: 0.2,
    v.SPREAD_ONE_SHORT: 0.4,
    v.WEALTH_EARLY: 0.25,  # the price of a hire is worth about half a seal
    v.WEALTH_LATE: 0.25,
}
_LEAD_HOLDS = 0.9  # against the powers, once both slots are filled


def guess(rules: Rules) -> v.Values:
    values = new(v.Values)
    for feature, weight in _STANDING.items():
        values.standing[feature] = weight
    _guess_rooms(rules, values)
    strengths = rules.strength[: rules.rooms]
    for strength in set(strengths):
        beats = np.mean(strengths < strength)
        values.later[2:, v.OWN * v.STRENGTHS + strength] = 0.5 * beats
        for role, share in ((v.OWN, 1.0), (v.RIVAL, 0.5), (v.NEUTRAL, 0.25)):
            values.picks[role * v.STRENGTHS + strength] = share * (0.1 + beats)
    return values


def _guess_rooms(rules: Rules, values: v.Values) -> None:
    """As if any card of the deck were as likely as another to fill a free slot."""
    strengths = rules.strength[: rules.rooms]
    owned = rules.owner[: rules.rooms] != NOBODY
    faces = {v.look_of(rules, face): face for face in (*range(rules.rooms), BLANK)}
    free = v.look_of(rules, FREE)
    taken_by_owned = np.mean((strengths[:, None] > strengths) & owned[:, None])
    values.takes[:, :, free, free, v.ANYONE] = 2 * taken_by_owned / rules.players
    for look, face in faces.items():
        holds = np.mean(strengths < rules.strength[face])
        is_beaten = np.mean((strengths > rules.strength[face]) & owned)
        values.takes[:, :, look, free] = values.takes[:, :, free, look] = holds, is_beaten / rules.players
        values.takes[:, :, look, list(faces), v.LEADER] = _LEAD_HOLDS
