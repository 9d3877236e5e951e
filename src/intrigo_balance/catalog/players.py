"""What is known of how figures depend on who plays. `benchmarks/expert.py settled` measures it."""

# Headline metrics that move by a margin or more between sound experts: with `look` on, with longer adapting, or with
# weights trained afresh. The minutes follow the rounds.
DEPEND_ON_THE_PLAYERS = frozenset({
    "rounds", "minutes", "won_by_same_area", "won_by_different_areas", "last_mover_wins",
    "hires", "ducats_won", "ducats_spent", "coin_fight", "bank_ran_dry",
})  # fmt: skip

IN_WORDS = (
    "Even among experts, these depend on the players: the length of a game, how it is won, the last player's share, "
    "hiring, the ducats won and spent, how much coins count, and how often the bank runs dry. Those who think further "
    "ahead play longer games. The change that a rule makes is steadier, except in the ducats and the bank."
)
