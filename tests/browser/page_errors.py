"""Makes the test server's pages note their own errors, since WebKit's driver cannot tell of them.

It is also the URLconf that serves the script for this: the site's policy allows no inline one.
"""

import json

from django.http import HttpResponse
from django.template.backends.django import Template
from django.urls import path

from config import urls

# Session storage keeps the notes from page to page.
SCRIPT = """{
    const note = (text) => sessionStorage.errors =
        JSON.stringify([...JSON.parse(sessionStorage.errors), `${text}`]);
    sessionStorage.errors ??= "[]";
    console.error = note;
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    addEventListener("error", ({ message, target }) =>
        note(message ?? `Not loaded: ${target.src ?? target.href}`), true);
}"""

urlpatterns = [
    path("errors.js", lambda _: HttpResponse(SCRIPT, "text/javascript")),
    *urls.urlpatterns,
]


def watch_for_errors(settings, monkeypatch):
    render = Template.render

    def render_with_script(*arguments, **options):
        page = render(*arguments, **options)
        if "<head>" not in page:
            return page
        return page.replace("<head>", '<head><script src="/errors.js"></script>', 1)

    monkeypatch.setattr(Template, "render", render_with_script)
    settings.ROOT_URLCONF = __name__


def take_errors(driver):
    """Those since the last call. It fails on a page that was not watched."""
    script = "const { errors } = sessionStorage; sessionStorage.errors = '[]'; return errors"
    return json.loads(driver.execute_script(script))
