"""The names of the game's parts, in the order in which the engine numbers them."""

AREAS = ("trade", "military", "church", "agriculture", "craft")
INFLUENCE_CARDS = ("assassin", "courtesan", "gondolier", "guard", "thief", "merchant")
FAMILIES = ("pink", "green", "blue", "red", "white", "black")
NEUTRAL_FAMILY = "yellow"
MAX_PILES = len(INFLUENCE_CARDS) + 4  # a variant may add cards of its own
POWERS = (
    "turn_down", "call", "swap_cards", "move_card", "hide_room", "swap_rooms",
    "steal_ducats", "claim_room", "change_strength", "move_door", "none",
)  # fmt: skip
WAYS_TO_WIN = ("same_area", "different_areas", "total_points", "pattern")
CONDITIONS = (*WAYS_TO_WIN, "most_points", "unfinished")

# For the counters: whose card it is to the player who drafts it, and what a power is aimed at.
DRAFT_ROLES = ("own", "rival", "yellow")
AIMS = (*DRAFT_ROLES, "seal", "ducats", "nothing")

MAX_STRENGTH = 9
MAX_ROUNDS = 200
ROUNDS_TRACKED = 30  # money is followed round by round this far
EARLY_ROUND = 2  # whoever leads alone after it is the early leader
