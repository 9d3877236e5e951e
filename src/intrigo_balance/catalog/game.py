"""The names of the game's parts, in the order in which the engine numbers them."""

AREAS = ("trade", "military", "church", "agriculture", "craft")
INFLUENCE_CARDS = ("assassin", "courtesan", "gondolier", "guard", "thief", "merchant")
FAMILIES = ("pink", "green", "blue", "red", "white", "black")
NEUTRAL_FAMILY = "yellow"
CONDITIONS = ("same_area", "different_areas", "most_points", "unfinished")

MAX_ROUNDS = 200
ROUNDS_TRACKED = 30  # money is followed round by round this far
EARLY_ROUND = 2  # whoever leads alone after it is the early leader
