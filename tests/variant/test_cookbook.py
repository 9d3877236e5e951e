"""Every recipe makes a game that differs from the standard one."""

import json

import pytest

from intrigo_balance.variant import describe_changes, load_variant, recipes

STANDARD = load_variant("standard")
RECIPES = list(recipes().values())


def switched(variant, recipe, switch):
    return variant.with_rules({f"house_rules.{recipe.name}": switch})


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_a_recipe_changes_something_without_a_warning(load, recipe):
    variant = load(recipe.text)
    assert variant.rules() == switched(STANDARD, recipe, "on").rules()
    assert switched(variant, recipe, "off").rules() == STANDARD.rules()
    assert describe_changes(variant, STANDARD)
    assert variant.warnings == ()


def test_no_two_recipes_are_alike():
    games = {json.dumps(switched(STANDARD, recipe, "on").rules()) for recipe in RECIPES}
    assert len(games) == len({recipe.name for recipe in RECIPES}) == len(RECIPES) >= 30
