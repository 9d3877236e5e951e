"""The manual's commands and examples run, its links lead somewhere, and its generated tables are current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from playing import slow_but

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PLAYING = ("run", "compare", "cards", "sweep", "tune", "ladder", "handicap", "strategy")
_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands_in(page, block):
    for line in block.replace("\\\n", " ").splitlines():
        words = shlex.split(re.sub(r"^python3 start\.py(?! test)", "intrigo-balance", line), comments=True)
        # The cluster's own tests start a scheduler, and clearing the cache would cost a compilation.
        # `play` serves until it is stopped, and the browser's tests start it.
        if words[:1] == ["intrigo-balance"] and not {"--cluster", "--clear", "play"} & set(words):
            fewer = ["--effort", "quick", "--games", "4"] if words[1] in PLAYING else []
            # Experts would adapt to each of these rules. The README's runs keep them, as their folders go by the bots.
            plain = words[1] in PLAYING and words[1] != "ladder" and "--bots" not in words and page.name != "README.md"
            fewer += ["--bots", "untrained"] if plain else []
            yield [*words[1:], *fewer, *(["--trials", "2"] if words[1] == "tune" else [])]


@pytest.mark.parametrize(
    "page", slow_but([page for page in PAGES if "```sh" in page.read_text("utf-8")], PAGES[0]), ids=lambda p: p.name
)
def test_the_commands_run(page, cli, tmp_path):
    shutil.copytree(ROOT / "variants", tmp_path / "variants")
    for name, language, block in _BLOCK.findall(page.read_text("utf-8")):
        if name:
            (tmp_path / name).write_text(block, "utf-8")
        for arguments in commands_in(page, block) if language == "sh" else ():
            answer = cli(*arguments)
            assert answer.status == 0, (arguments, answer.err)
            assert answer.out.strip()


@pytest.mark.slow
def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.DOTALL)
    exec(code.replace("1_000", "4"), {})
    assert (tmp_path / "reports/endless_bank/report.md").is_file()


@each_page
def test_generated_tables_are_current(page):
    text = page.read_text("utf-8")
    assert runpy.run_path(str(ROOT / "docs/generate.py"))["refreshed"](text) == text, "run docs/generate.py"


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
