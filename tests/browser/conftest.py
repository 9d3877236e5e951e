"""A real browser, for the pages. It is the Chromium on the PATH, so that Playwright need not download one."""

import os
import shutil

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")
PHONE = {"width": 390, "height": 844}


def _missing(what):
    if os.environ.get("INTRIGO_REQUIRE_BROWSER") == "1":
        pytest.fail(f"INTRIGO_REQUIRE_BROWSER is 1, but {what}.", pytrace=False)
    pytest.skip(f"The browser tests cannot run, because {what}.")


@pytest.fixture(scope="module")
def browser():
    """One for each module, since Playwright's event loop would get in the way of later tests that start their own."""
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        _missing(f"none of {', '.join(_NAMES)} is on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _missing("the playwright package is not installed")
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=program)
        yield started
        started.close()


@pytest.fixture
def phone(browser):
    """A page as wide as a small phone."""
    page = browser.new_page(viewport=PHONE)
    yield page
    page.close()
