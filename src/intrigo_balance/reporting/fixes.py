"""What the report of `tune` says of the fixes that it found in the cookbook."""

import math

from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.changes import Changes
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.phrases import phrase
from intrigo_balance.reporting.render.document import Block, Bullets, Heading
from intrigo_balance.studies.tune import Trial, Tuning
from intrigo_balance.variant import describe_changes
from intrigo_balance.variant.wording import counted, listed

_IN_BRIEF = 3
_HEADINGS = ("The fix", "Two fixes", "Three fixes")


def offered(tuning: Tuning) -> list[Block]:
    """Each with its rules, its figures and a few words on what else it does."""
    fixes = _fixes(tuning)
    if not fixes or not (tuning.candidates[0].change or tuning.candidates[0].miss):
        return []
    items = []
    for trial, effects in fixes:
        rules = " ".join(describe_changes(trial.variant, tuning.grid.start))
        lead = f"Side effects ({_IN_BRIEF} of {len(effects)})" if effects[_IN_BRIEF:] else "Side effects"
        besides = f"{lead}: {said.gists(effects[:_IN_BRIEF])}." if effects else "No clear side effect."
        items.append(f"{trial.variant.label}.yaml: {rules} {_outcome(trial)} {besides}")
    order = "nearest" if any(trial.miss for trial, _ in fixes) else "simplest"
    return [Heading(_HEADINGS[len(fixes) - 1] + f", {order} first" * (len(fixes) > 1)), Bullets(items, numbered=True)]


def side_effects(tuning: Tuning) -> list[Block]:
    blocks: list[Block] = []
    for trial, effects in _fixes(tuning):
        if effects:
            heading = Heading(f"{trial.variant.label}.yaml: {recipe_names(trial)}", 3)
            blocks += [heading, Bullets([str(each) for each in effects])]
    return [Heading("The side effects of each fix", folded=True), *blocks] if blocks else []


def figures(trial: Trial) -> str:
    """`A game takes about 30 minutes; the bank runs dry in 2% of games`, or nothing."""
    known = {each.target.metric: each.figure.estimate for each in trial.checks if not math.isnan(each.figure.estimate)}
    texts = [said.says(metric, value) for metric, value in known.items()]
    return "; ".join([*texts[:1], *(each[0].lower() + each[1:] for each in texts[1:])])


def recipe_names(trial: Trial) -> str:
    return " + ".join(recipe.name for recipe in trial.recipes)


def search_text(tuning: Tuning) -> str:
    searched = tuning.searched
    alone = sum(len(each.recipes) == 1 for each in searched.trials)
    combined = sum(len(each.recipes) > 1 for each in searched.trials)
    if not alone:
        return "No house rule was tried, since the starting rules seemed to need none."
    text = f"It tried {counted(alone, 'house rule')} of the cookbook alone"
    text += f", and {counted(combined, 'combination')} of the best." if combined else "."
    if searched.needing_parts:
        text += f" Another {searched.needing_parts} need parts that the box lacks: --any-parts tries those too."
    return text + " To search other numbers than the cookbook's, name them with --vary."


def _fixes(tuning: Tuning) -> list[tuple[Trial, list[Finding]]]:
    """Each with the changes that a table would notice, but for those that were asked for."""
    asked = {phrase(target.metric).theme for target in tuning.targets}
    fixes = []
    for trial, differences in zip(tuning.candidates, tuning.comparison.against_baseline, strict=True):
        if trial.change:
            found = Changes(tuning.comparison, differences).findings
            fixes.append((trial, [each for each in found if each.size >= 1 and phrase(each.metric).theme not in asked]))
    return fixes


def _outcome(trial: Trial) -> str:
    def targets(is_met: bool, is_sure: bool) -> str:
        return listed(each.target.text for each in trial.checks if (each.is_met, each.is_sure) == (is_met, is_sure))

    missed, nearly, barely = targets(False, True), targets(False, False), targets(True, False)
    sentences = [
        figures(trial),
        "" if missed or nearly else "That is on target",
        missed and f"That misses {missed}",
        nearly and f"It seems to miss {nearly}, but that is too close to be sure",
        barely and f"For {barely} it is too close to be sure",
    ]
    return " ".join(f"{each}." for each in sentences if each)
