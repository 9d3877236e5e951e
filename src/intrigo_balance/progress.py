"""How a long job tells whoever waits for it what is going on."""


class Progress:
    """Tells nobody. The command line's subclass draws a bar; a script may pass its own."""

    def plan(self, work: float) -> None:
        """There is this much more work to come."""

    def advance(self, work: float) -> None:
        """This much more work is done."""

    def doing(self, what: str) -> None:
        """A few words on the work in hand."""

    def say(self, message: str) -> None:
        """A sentence that should stay on the screen."""
