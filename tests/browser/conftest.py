import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.clients import Caller
from tests.support.programs import require

# Only a failing test waits this long. A busy machine may need much of it.
TIMEOUT = 60_000

# Every new window would render an unseen address-bar popup, at most of a second of processor time.
# This switch replaces Playwright's own list, so the rest repeats that: it steadies navigation and
# keeps the browser from calling other hosts.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SkipListAccountsWithoutGaiaCookies,ThirdPartyStoragePartitioning"
)

# A made-up name for the test server. Browsers trust plain HTTP only on a loopback name.
LAN_HOST = "cards.test"
RESOLVE_LAN_HOST = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"

# Chromium reports a broken policy on the console too, but only this event names the culprit.
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
    console.error(`${event.violatedDirective} forbids ${event.blockedURI} in ${event.sourceFile}`))
"""

# A theme changes only colours, so the other rules need run in just one.
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
# Sending back every element that passed would take as long as checking it.
RUN_AXE = """async (rules) => {
    const options = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
    return { violations: (await axe.run(options)).violations };
}"""


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running on this thread, so it must not outlive the module."""
    chromium = require("chromium")
    expect.set_options(timeout=TIMEOUT)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium, args=[LEAN, RESOLVE_LAN_HOST])


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser of its own. Any error on its console fails the test.

    `user` signs it in, `width` under 600 makes it a touch phone, and `tolerate` is a pattern for
    errors that the test causes on purpose. Other options go to Playwright's context.
    """
    contexts, errors = [], []

    def open_page(user=None, *, width=1280, height=800, tolerate=None, **options):
        usual = {"has_touch": width < 600, "is_mobile": width < 600, "reduced_motion": "reduce"}
        # Playwright cannot see or answer a navigation that has gone through a worker.
        usual["service_workers"] = "block"
        context = browser.new_context(
            base_url=site.url, viewport={"width": width, "height": height}, **usual | options
        )
        contexts.append(context)
        context.set_default_timeout(TIMEOUT)
        context.add_init_script(REPORT_VIOLATIONS)
        if user:
            cookies = Caller(user).cookies.values()
            context.add_cookies(
                [{"name": c.key, "value": c.value, "url": site.url} for c in cookies]
            )

        def note(message):
            if message.type == "error" and not (tolerate and re.search(tolerate, message.text)):
                errors.append(f"{message.text} ({message.location['url']})")

        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="session")
def check_page():
    """Asserts that a page, as it stands, passes axe in both themes and never scrolls sideways."""
    axe = Axe()

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        for theme, rules in (("dark", RULES_OF_COLOUR), ("light", None)):
            page.emulate_media(color_scheme=theme)
            results = AxeResults(page.evaluate(RUN_AXE, rules))
            assert results.violations_count == 0, (
                f"{page.url}, {theme}\n{results.generate_report()}"
            )
        size = page.viewport_size
        for width in (360, 768, size["width"]):
            page.set_viewport_size(size | {"width": width})
            page.wait_for_function(f"() => document.documentElement.scrollWidth <= {width}")

    return check
