"""From a rule's text to a tree. `ast.parse` only reads: nothing is compiled or run."""

import ast
import dataclasses
import re
import warnings

from intrigo_balance.language.program import RuleError, Source

_DEEPEST = 60
# What word processors make of quotes and signs.
_TYPOGRAPHY = str.maketrans("“”„«»‘’‚−–—×\u00a0", '"""""\'\'\'---* ')
_ADVICE = (
    (re.compile(r"^\s*(if|elif)\b[^:]*[^=!<>]=[^=]"), "to compare two things, write ==; one = gives a name a value"),
    (re.compile(r"^\s*else\s+if\b"), "write elif for 'else if'"),
    (re.compile(r"^\s*(if|elif|else|for)\b[^:]*$"), "end the line with a colon, and indent the lines under it"),
    (re.compile(r"&&|\|\||!(?!=)"), "write and, or and not as words"),
    (re.compile(r"=<|=>|≤|≥|<>|≠"), "comparisons are written <=, >= and !="),
    (re.compile(r"\S\s+if\b(?!.*\belse\b)"), "a value with 'if' needs an 'else', as in: 2 if tied else 1"),
)


def parse(text: str, source: Source) -> list[ast.stmt]:
    try:
        tree = _tree_of(text)
    except SyntaxError as error:
        raise _explained(error, text, source) from None
    except (ValueError, RecursionError, MemoryError):
        raise RuleError(source, "this cannot be read as a rule: it is nested too deeply, or is no plain text") from None
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RuleError(source, f"this is nested more than {_DEEPEST} deep; give some of its parts a name")
    return tree.body


def source_of(node: ast.AST, lines: list[str], within: Source) -> Source:
    if not isinstance(node, ast.stmt | ast.expr) or not 0 < getattr(node, "lineno", 0) <= len(lines):
        return within
    line = lines[node.lineno - 1]
    # Columns in a tree count bytes.
    start, end = (len(line.encode()[:at].decode(errors="ignore")) for at in (node.col_offset, node.end_col_offset))
    return Source(
        within.rule, within.key, node.lineno, line, start, end if node.end_lineno == node.lineno else len(line)
    )


def _tree_of(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text)
        except SyntaxError as error:
            if not error.msg.startswith("invalid") or "character" not in error.msg:
                raise
        return ast.parse(text.translate(_TYPOGRAPHY))


def _explained(error: SyntaxError, text: str, source: Source) -> RuleError:
    lines = text.rstrip().split("\n")
    number = min(error.lineno or 1, len(lines))
    line, start = lines[number - 1], max(0, (error.offset or 1) - 1)
    if isinstance(error, IndentationError):
        advice = "indent the lines under an 'if' or a 'for' further than it, and all of them equally"
    else:
        advice = next((advice for sign, advice in _ADVICE if sign.search(line)), error.msg.partition(" (")[0])
    here = dataclasses.replace(source, line=number, text=line, start=min(start, len(line)), end=start + 1)
    return RuleError(here, f"this line cannot be read: {advice}")
