"""A real browser, for the pages. It is the Chromium on the PATH, so that Playwright need not download one."""

import os
import shutil

import pytest
from serving import ServerHere
from visitor import Toucher, User

_NAMES = ("chromium", "chromium-browser", "google-chrome")
LAPTOP = {"width": 1366, "height": 680}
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


@pytest.fixture
def sit_down(browser, tmp_path):
    """At the page of `play`. Any error in the page, and any request to another address, fails the test."""
    servers, contexts, faults = [], [], []

    def start(*arguments, how=User, pace="Instant", server=ServerHere, script="", **options):
        """Without arguments, it is a second visitor to the first server."""
        if arguments:
            usual = {"bots": "random", "seed": 1} if server is ServerHere else {}
            servers.append(server(tmp_path, *arguments, **usual | options))
        in_hand = {"viewport": {**PHONE, "height": 664}, "has_touch": True, "is_mobile": True}  # less Safari's bars
        device = in_hand if how is Toucher else {"viewport": LAPTOP}
        contexts.append(context := browser.new_context(**device, device_scale_factor=0.5, reduced_motion="reduce"))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(servers[0].address) or faults.append(request.url))
        context.add_init_script(script)
        user = how(context.new_page(), servers[0])
        user.page.select_option("#pace", label=pace)
        user.page.evaluate("document.activeElement.matches('select') && document.activeElement.blur(); scrollTo(0, 0)")
        return user

    yield start
    for context in contexts:
        context.close()
    for server in servers:
        server.kill()
    assert faults == []
