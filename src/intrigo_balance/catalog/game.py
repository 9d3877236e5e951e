"""The names of the game's parts, in the order in which the engine numbers them."""

AREAS = ("trade", "military", "church", "agriculture", "craft")
INFLUENCE_CARDS = ("assassin", "courtesan", "gondolier", "guard", "thief", "merchant")
FAMILIES = ("pink", "green", "blue", "red", "white", "black")
NEUTRAL_FAMILY = "yellow"
CONDITIONS = ("same_area", "different_areas", "most_points", "unfinished")
