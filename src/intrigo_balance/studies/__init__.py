"""Which games each command plays, and what they show."""
