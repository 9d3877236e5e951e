"""What is wrong with a record, and where."""

from intrigo_balance.errors import InputError


class RecordError(InputError):
    """Rounds and moves count from 1, passes included, and are None where no single one is at fault."""

    def __init__(self, message: str, round_number: int | None = None, move_number: int | None = None) -> None:
        super().__init__(message)
        self.round_number = round_number
        self.move_number = move_number


class Fault(InputError):
    """A cause without a place. Whoever catches this knows the file, the line and the round."""

    def __init__(self, cause: str, move_number: int | None = None) -> None:
        super().__init__(cause)
        self.move_number = move_number
