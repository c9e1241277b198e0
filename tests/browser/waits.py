"""Waits for what Chromium does in its own time, and no locator shows."""

from contextlib import contextmanager

from tests.support.waiting import eventually

# Those of the stylesheet's pictures that are files, and that the page has not fetched.
UNFETCHED_PICTURES = """() => {
    const [sheet] = document.styleSheets;
    const rules = [...sheet.cssRules].map((rule) => rule.cssText).join();
    return [...rules.matchAll(/url\\(["']?([.\\/\\w-]+\\.\\w+)["']?\\)/g)]
        .map(([, path]) => new URL(path, sheet.href).href)
        .filter((address) => !performance.getEntriesByName(address).length);
}"""


def wait_for_events(page, events):
    """Until a listener has added to this list. Playwright calls listeners only while it is used."""
    eventually(lambda: page.evaluate("true") and events)


def wait_for_pictures(page):
    """A picture is fetched only once it is to be painted, a frame or more after it is shown."""
    eventually(
        lambda: not page.evaluate(UNFETCHED_PICTURES),
        describe=lambda: f"not fetched: {page.evaluate(UNFETCHED_PICTURES)}",
    )


def wait_for_layout(page):
    """The table learns of a new size in the next frame, and is drawn anew by the one after."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@contextmanager
def until_the_table_is_greeted(page):
    """Before the first message on its socket, a table that opens here sends its moves by HTTP."""
    greetings = []

    def listen(socket):
        if "/ws/attempts/" in socket.url:
            socket.on("framereceived", lambda frame: greetings.append(frame))

    page.on("websocket", listen)
    yield
    wait_for_events(page, greetings)
    page.remove_listener("websocket", listen)
