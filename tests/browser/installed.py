"""A Chromium with a profile on disk. One in private, as `new_page` makes, installs nothing."""

from contextlib import contextmanager

from tests.browser.conftest import LEAN, RESOLVE_LAN_HOST, TIMEOUT
from tests.support.programs import require


@contextmanager
def page_with_profile(browser, folder, url, locale=None):
    context = browser.browser_type.launch_persistent_context(
        folder,
        executable_path=require("chromium"),
        args=[LEAN, RESOLVE_LAN_HOST],
        base_url=url,
        locale=locale,
        viewport={"width": 390, "height": 664},
    )
    context.set_default_timeout(TIMEOUT)
    try:
        yield context.pages[0]
    finally:
        context.close()


def wait_for_worker(page):
    page.evaluate("""async () => {
        const { active } = await navigator.serviceWorker.ready;
        if (active.state !== "activated") await new Promise((done) => active.onstatechange = done);
    }""")


def obstacles_to_installing(page):
    """Chromium fetches the manifest and an icon to answer."""
    tools = page.context.new_cdp_session(page)
    return tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
