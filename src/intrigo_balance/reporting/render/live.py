"""A report that `run --watch` keeps writing anew, and whose open page follows.

A page from the disk may fetch nothing, but it may load a script beside it. So it loads `live.js` again and again, and
that script carries the news.
"""

import contextlib
import json
import uuid
from importlib import resources
from pathlib import Path

from .swap import read_listing
from .text import printable

SCRIPT = ".intrigo-balance.js"
_POLICY = b"content=\"default-src 'none';"
_CHANGES = (
    (_POLICY, _POLICY + b" script-src file: 'self';"),
    (b"</html>", f'<script src="{SCRIPT}"></script></html>'.encode()),
)


class Live:
    def __init__(self) -> None:
        self._folder: Path | None = None
        self._files: object = None
        self._edition = ""

    @staticmethod
    def following(page: bytes) -> bytes:
        for plain, live in _CHANGES:
            page = page.replace(plain, live)
        return page

    def holds(self, folder: Path) -> bool:
        """Whether the report there is the one that this watch last wrote, and nobody has touched it since."""
        return folder == self._folder and _stamps(folder) == self._files

    def has_written(self, folder: Path) -> None:
        if folder != self._folder:
            self.close()
        self._folder, self._files, self._edition = folder, _stamps(folder), uuid.uuid4().hex
        self.tell("")

    def tell(self, message: str) -> None:
        """At the top of the open page."""
        if self._folder:
            script = (resources.files(__package__) / "live.js").read_text(encoding="utf-8")
            news = json.dumps({"edition": self._edition, "message": printable(message)})
            _replace(self._folder / SCRIPT, f"{script}follow({news});\n".encode())

    def close(self) -> None:
        """Leaves the report as a plain run would have written it."""
        if self._folder:
            with contextlib.suppress(OSError):
                if self.holds(self._folder):
                    page = (self._folder / "report.html").read_bytes()
                    for plain, live in _CHANGES:
                        page = page.replace(live, plain)
                    _replace(self._folder / "report.html", page)
                (self._folder / SCRIPT).unlink()


def _stamps(folder: Path) -> object:
    return [(name, (file := (folder / name).stat()).st_mtime_ns, file.st_size) for name in read_listing(folder)[0]]


def _replace(file: Path, content: bytes) -> None:
    """In one step, since the page may be reading it. The report is whole even where this fails."""
    with contextlib.suppress(OSError):
        (draft := file.with_name(f"{SCRIPT}.new")).write_bytes(content)
        draft.replace(file)
