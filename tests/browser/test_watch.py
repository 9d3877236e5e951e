"""`run --watch`, in a process of its own, with the report open in a browser."""

import re
import signal

import pytest
from long_runs.processes import PATIENCE, Processes, needs_signals

NO_CHARTS = """
from intrigo_balance.reporting.render import charts, document
charts.draw_chart = lambda chart: document.Picture(repr(chart).encode())
"""
COMMAND = ("run", "ours.yaml", "--bots", "random", "--effort", "quick", "--games", "16", "--out", "report")


class Table:
    """A user, with a file in an editor and a watch in a terminal."""

    def __init__(self, processes):
        self.processes, self.folder = processes, processes.folder

    def watch(self, *more):
        self.run = self.processes.tool(*COMMAND, "--watch", *more, prelude=NO_CHARTS)

    def wait(self, turns):
        self.run.until(lambda: self.run.said.count("Ctrl-C ends this") >= turns)

    def save(self, name, text):
        """As editors do that save by renaming."""
        (self.folder / "draft").write_text(text)
        (self.folder / "draft").replace(self.folder / name)

    def stop(self):
        self.run.send_signal(signal.SIGINT)
        assert self.run.wait(PATIENCE) == 130
        assert self.run.said.endswith("Stopped watching.\n") and "Traceback" not in self.run.said

    def files(self, folder="report"):
        return {file.name: file.read_bytes() for file in (self.folder / folder).iterdir() if file.is_file()}

    def incomes(self):
        """In the report, and in each earlier one."""
        files = [self.folder / "report/run.json", *sorted(self.folder.glob("report/earlier-*/run.json"))]
        return [int(re.search(r'"income": (\d+)', file.read_text())[1]) for file in files]


@pytest.fixture
def table(tmp_path):
    with Processes(tmp_path) as processes:
        yield Table(processes)


@needs_signals
def test_the_page_follows_each_save_and_only_the_users_reports_are_kept(table, phone, cli):
    table.save("base.yaml", "money: {income: 1}")
    table.save("ours.yaml", "name: First\nextends: base.yaml")
    assert cli(*COMMAND).status == 0
    table.watch()
    table.wait(1)
    phone.goto((table.folder / "report/report.html").as_uri())
    phone.click("summary")

    (table.folder / "ours.yaml").write_text("name: Second\nextends: base.yaml")
    phone.wait_for_selector("h1:has-text('Second')")
    phone.wait_for_selector("details[open]")
    table.wait(2)
    table.save("base.yaml", "money: {income: <b>lots}")
    phone.wait_for_selector("[role=status]:has-text('<b>lots')")
    table.wait(3)
    assert "base.yaml" in table.run.said
    table.save("base.yaml", "money: {income: 2}")
    table.wait(4)
    phone.wait_for_selector("[role=status]", state="hidden")
    assert table.incomes() == [2, 1]

    assert cli(*COMMAND, "--set", "money.income=3").status == 0  # in another terminal
    table.save("ours.yaml", "name: Third\nextends: later.yaml")
    table.wait(5)
    table.save("later.yaml", "money: {income: 4}")
    table.wait(6)
    assert table.incomes() == [4, 1, 2, 3]
    table.stop()
    assert cli(*COMMAND, "--out", "plain").status == 0
    assert table.files() == table.files("plain")


@needs_signals
def test_a_save_gives_up_the_run(table):
    table.save("ours.yaml", "money: {income: 1}")
    (table.folder / "slow.py").write_text(
        "import pathlib, time\n"
        "class Bot:\n"
        "    def choose(self, view, choices, rng):\n"
        "        print('choosing')\n"
        "        while '1' in pathlib.Path('ours.yaml').read_text():\n"
        "            time.sleep(0.05)\n"
        "        return choices[0]\n"
    )
    table.watch("--bots", "slow.py:Bot,random,random,random", "--baseline", "none", "--games", "4")
    table.run.until(lambda: "choosing" in table.run.said)
    table.save("ours.yaml", "money: {income: 2}")
    table.wait(1)
    assert table.incomes() == [2] and table.run.said.count("The full report") == 1
    table.stop()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["standard"], "file of your own"),
        (["nowhere.yaml"], "no file"),
        (["more_money", "--games", "x"], "--games"),
        (["more_money", "--bots", "exprt"], "no bot"),
    ],
)
def test_what_no_save_could_mend_ends_the_watch(cli, arguments, message):
    answer = cli("run", *arguments, "--watch")
    assert answer.status == 2 and message in answer.err
