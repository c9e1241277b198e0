"""Debian's Firefox and WebKit, through WebDriver. Playwright drives only its own builds of them.

The drivers are started here, so Selenium never looks for one, downloads one or reports its use.
"""

import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig

from tests.support.ports import free_port
from tests.support.programs import require
from tests.support.waiting import eventually

TIMEOUT = 60

FIREFOX_PREFERENCES = {
    # The test server has a number for an address, and no other host can be found.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Spare processes cost seconds to start.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


# There is no graphics card, and no desktop to talk to.
WEBKIT_ENVIRONMENT = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}


@contextmanager
def running(command, folder, log=None, **environment):
    """A program whose files stay in this folder. It ends with all that it has started."""
    homes = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    with (log or folder / "log").open("a") as output:
        process = subprocess.Popen(
            command,
            stdout=output,
            stderr=output,
            env=os.environ | dict.fromkeys(homes, str(folder)) | environment,
            start_new_session=True,
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def session(port, options):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    eventually(listens)
    address = f"http://127.0.0.1:{port}"
    # Without a timeout, a browser that hangs would hold up the whole suite.
    config = ClientConfig(address, timeout=TIMEOUT)
    return webdriver.Remote(address, options=options, client_config=config)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("--headless")
    options.preferences.update(FIREFOX_PREFERENCES)
    port = free_port()
    command = [require("geckodriver"), f"--port={port}"]
    with running(command, folder), session(port, options) as driver:
        yield driver


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    port, display = free_port(), folder / "display"
    command = [require("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]
    screen = [require("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    # Without a graphics card, painting the cards' motion would take most of the time.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    with running(screen, folder, display):
        number = eventually(lambda: re.search(r"^(\d+)\n", display.read_text(), re.M))[1]
        environment = WEBKIT_ENVIRONMENT | {"DISPLAY": f":{number}"}
        with (
            running(command, folder, **environment),
            session(port, webdriver.WebKitGTKOptions()) as driver,
        ):
            yield driver
