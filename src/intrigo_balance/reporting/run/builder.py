"""A run's report while it is being written."""

from collections.abc import Sequence
from typing import Any

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.parts import metric_table, series_by_sample, topic
from intrigo_balance.reporting.render.document import Block
from intrigo_balance.reporting.render.plots import Series
from intrigo_balance.reporting.whom import Whom
from intrigo_balance.studies.compare import Comparison


class ReportBuilder:
    def __init__(self, comparison: Comparison, tables: dict[str, Any]) -> None:
        self.samples, self.sample, self.baseline = (
            comparison.samples,
            comparison.variants[0],
            comparison.baseline,
        )
        self.whom = Whom(self.sample, comparison.casual)
        self.variant = self.sample.matchup.variant
        self.cards = list(dict.fromkeys(card for each in self.samples for card in each.matchup.variant.card_names))
        self.differences = comparison.against_baseline[0] if comparison.baseline else []
        self.blocks: list[Block] = []
        self.tables = tables

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks

    def table(self, metrics: Sequence[Metric]) -> None:
        self.blocks += metric_table(self.samples, metrics, self.differences)

    def topic(self, *names: str) -> list[Metric]:
        return [metric for name in names for metric in topic(name, self.samples)]

    def series(self, metrics: Sequence[Metric]) -> list[Series]:
        return series_by_sample(self.samples, metrics, self.baseline)

    def value(self, name: str) -> float:
        return estimate(self.sample, name).estimate

    def says(self, name: str) -> str:
        """The variant's figure, for a sentence."""
        return rough(self.value(name), METRICS[name])
