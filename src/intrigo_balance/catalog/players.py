"""What is known of how figures depend on who plays. `benchmarks/expert.py settled` measures it."""

# Headline metrics that move by a margin or more between sound experts: with `look` on, with longer adapting, or with
# weights trained afresh. The minutes follow the rounds.
DEPEND_ON_THE_PLAYERS = frozenset({
    "rounds", "minutes", "won_by_same_area", "won_by_different_areas", "last_mover_wins",
    "hires", "ducats_won", "ducats_spent", "coin_fight", "bank_ran_dry",
})  # fmt: skip
