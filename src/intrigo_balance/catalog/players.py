"""What is known of how figures depend on who plays. `benchmarks/expert.py settled` measures it."""

# Headline metrics that clearly move between sound experts, and perhaps by a margin or more: with `look` on, or with
# other weights. The minutes follow the rounds.
DEPEND_ON_THE_PLAYERS = frozenset({
    "rounds", "minutes", "won_by_same_area", "won_by_different_areas", "last_mover_wins",
    "hires", "ducats_won", "ducats_spent", "coin_fight", "close_finish", "bank_ran_dry",
})  # fmt: skip
