from playwright.sync_api import expect

from apps.core import brand, limits
from tests.support.clubs import plain
from tests.support.factories import make_daily, make_user

PHONE = {"width": 360, "height": 664}
NAME = "Société Générale des Joueurs de Patience"


def file(content):
    return {"name": "logo.png", "mimeType": "image/png", "buffer": content}


def test_a_new_admin_sets_the_site_up_on_a_phone(new_page, settings, tmp_path):
    settings.INVITATION_ONLY = True
    for game in ("summit", "sunflower"):
        make_daily(game)
    page = new_page(make_user("root", is_staff=True, is_superuser=True))
    page.set_viewport_size(PHONE)
    page.goto("/admin/")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Notice").fill("Friday’s race is at five. " * 10)
    expect(page.locator(".setup-sample.dark")).to_contain_text(NAME)

    logo, huge = page.get_by_label("Logo", exact=True), tmp_path / "huge.png"
    huge.write_bytes(bytes(limits.MAX_LOGO_BYTES + 1))
    logo.set_input_files(huge)
    expect(page.locator("#id_logo_error")).to_contain_text("over 15 MB")
    expect(logo).to_have_value("")
    logo.set_input_files(file(plain("red", (600, 100))))
    page.get_by_role("button", name="Make a link and QR code").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.get_by_role("button", name="Save and see the site").click()
    expect(page.locator(".brand")).to_have_text(NAME)
    expect(page.locator(".brand img")).to_have_attribute("src", brand.current().picture("header"))
    expect(page.locator(".site-notice")).to_be_visible()
    for place in (0, 1):
        expect(page.get_by_role("link", name="Play today’s deal").nth(place)).to_be_in_viewport(
            ratio=1
        )
    name, player = (page.locator(part).bounding_box() for part in (".brand", ".site-player"))
    assert name["x"] + name["width"] < player["x"]
    assert player["y"] < name["y"] + name["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.goto("/play/summit/")
    expect(page.locator(".site-notice")).to_be_hidden()
