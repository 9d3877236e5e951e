"""A run's report while it is being written."""

from collections.abc import Sequence
from typing import Any

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.reporting.figures import metric_table, series_by_sample, topic
from intrigo_balance.reporting.render.document import Block
from intrigo_balance.reporting.render.plots import Series


class ReportBuilder:
    def __init__(self, findings: Findings, tables: dict[str, Any]) -> None:
        self.findings, self.sample = findings, findings.ours
        self.samples = [findings.ours, *([findings.theirs] if findings.theirs else [])]
        self.variant = self.sample.matchup.variant
        self.cards = list(dict.fromkeys(card for each in self.samples for card in each.matchup.variant.card_names))
        self.blocks: list[Block] = []
        self.tables = tables

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks

    def table(self, metrics: Sequence[Metric]) -> None:
        self.blocks += metric_table(self.samples, metrics, self.findings.differences)

    def topic(self, *names: str) -> list[Metric]:
        return [metric for name in names for metric in topic(name, self.samples)]

    def series(self, metrics: Sequence[Metric]) -> list[Series]:
        return series_by_sample(self.samples, metrics, self.findings.theirs)

    def value(self, name: str) -> float:
        return estimate(self.sample, name).estimate
