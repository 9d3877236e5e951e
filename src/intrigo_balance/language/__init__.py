"""The language in which users write house rules: a small part of Python, which Python itself never runs.

`syntax` reads a text into a tree. `translation` checks its names and `types`, and turns it into the `instructions` of
a `program`, with `statements`, `expressions` and `calls` each taking their part of the tree. `hooks` lists when a rule
can run. `machine` holds the `values` of a program that runs; the interpreter, which needs the game, is `rules.written`.
"""

from intrigo_balance.language.hooks import HOOKS
from intrigo_balance.language.program import Parts, Program, RuleError, Source
from intrigo_balance.language.translation import translate

__all__ = ["HOOKS", "Parts", "Program", "RuleError", "Source", "translate"]
