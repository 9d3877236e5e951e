"""Find out what a house rule does to the card game Intrigo."""
