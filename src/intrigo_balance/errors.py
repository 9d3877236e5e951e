"""The faults that a user is told about in words, without a traceback."""


class IntrigoError(Exception):
    """The job cannot be done. The command line prints the message and exits with status 1."""

    def for_terminal(self) -> str:
        return str(self)


class InputError(IntrigoError, ValueError):
    """A variant, an option or a record is at fault. The command line exits with status 2."""
