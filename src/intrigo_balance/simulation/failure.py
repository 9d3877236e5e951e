"""A written rule that fails in play stops the run. Its game is written down, so that the author can look at it."""

import json
from typing import Any

from intrigo_balance.cache import key_of
from intrigo_balance.errors import InputError
from intrigo_balance.folders import cache_folder
from intrigo_balance.records.checking import play_record
from intrigo_balance.records.events import failure_of
from intrigo_balance.records.notation import Notation
from intrigo_balance.shell import command_line
from intrigo_balance.variant import Variant


class RuleFailure(InputError):
    """As a thread or a cluster's worker raises it, knowing the rules but not their file."""

    def __init__(self, message: str, record: dict[str, Any]) -> None:
        super().__init__(message, record)
        self.message, self.record = message, record

    def __str__(self) -> str:
        return self.message

    def explained(self, variants: list[Variant]) -> InputError:
        """With the line of whichever variant's file it was, and the command that shows the game."""
        message, text = self.message, json.dumps(self.record)
        for variant in variants:
            if variant.rules() == self.record["rules"]:
                message = failure_of(Notation(variant), play_record(self.record, "").referee.state) or message
        file = cache_folder() / "failures" / f"{key_of(text)}.jsonl"
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            return InputError(f"{message}\nThe game could not be saved in {file.parent}: {error.strerror}.")
        where = f"It failed in round {len(self.record['rounds'])} of game {self.record['game']}"
        return InputError(
            f"{message}\n{where}. To see that game:\n  {command_line(['intrigo-balance', 'replay', file, '--game', 1])}"
        )
