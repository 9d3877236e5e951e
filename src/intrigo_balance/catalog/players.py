"""What is known of how figures depend on who plays."""

# Metrics that move by a margin or more between equally sound experts: with `look` on, with longer adapting, or with
# weights trained afresh. Every finding about one of them says that it depends on the players.
DEPEND_ON_THE_PLAYERS: frozenset[str] = frozenset()
