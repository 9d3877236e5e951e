class Loyal:
    """Keeps its own strong cards, and puts them beside seals."""

    def choose(self, view, choices, rng):
        scores = [self.score(view, choice) + rng.random() / 10 for choice in choices]
        return choices[scores.index(max(scores))]

    def score(self, view, choice):
        card, *slots = choice.split()
        if not card[-1].isdigit():  # a hire or a pass
            return -10
        strength = int(card[-1])
        ours = card.startswith(view.family)
        if view.drafting:
            return strength + 2 * ours
        slot = int(slots[0])
        rooms = view.rooms[slot], view.rooms[slot % len(view.rooms) + 1]
        seals = sum(room.seal is not None for room in rooms)
        return seals * (strength if ours else -strength)
