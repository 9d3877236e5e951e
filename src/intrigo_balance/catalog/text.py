"""Users' text, made harmless before it is shown anywhere."""

import re

LONGEST_NAME = 40  # of a player
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Control characters but tab and newline, overrides of the writing direction, and undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def printable(text: str) -> str:
    """`text` without escape codes and control characters. Lines and tabs stay."""
    if text.isprintable():
        return text
    # JSON writes an emoji as two escapes, which YAML leaves as two halves. This joins them.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", _ESCAPE_CODE.sub("", text)))


def one_line(text: str) -> str:
    """Printable, on one line, with single spaces."""
    return re.sub(r"[ \t\n]+", " ", printable(text)).strip()
