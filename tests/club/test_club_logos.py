import os
import re
from io import BytesIO

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from apps.club.drawing import NAVY, WHITE
from apps.club.models import LogoPicture
from apps.core import brand, limits
from tests.support.clients import Caller, refusal
from tests.support.clubs import SET_UP, Admin, encoded, plain
from tests.support.factories import make_organiser

RED, BLUE = (200, 30, 30), (30, 30, 200)


def served(client, kind="512"):
    response = client.get(brand.current().picture(kind))
    assert response["Content-Type"] == "image/png"
    return Image.open(BytesIO(response.content))


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=False))


def ring(colour):
    image = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(image).circle((200, 200), 100, outline=colour, width=20)
    return image


def red(mode="RGB", size=(90, 90)):
    return Image.new("RGB", size, RED).convert(mode, palette=Image.Palette.ADAPTIVE)


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (red(), "WEBP", RED),
        (red("CMYK"), "JPEG", RED),
        (red("P"), "GIF", RED),
        (red(size=(1, 1)), "PNG", RED),
        (red(size=(4000, 2)), "PNG", RED),
        (Image.new("I;16", (9, 9), 0x8000), "PNG", (128, 128, 128)),
        (Image.new("LA", (9, 9), (40, 255)), "PNG", (40, 40, 40)),
    ],
)
def test_what_people_upload_becomes_every_picture(admin, guest, image, kind, colour):
    assert admin.press(logo=encoded(image, kind)).status_code == 302
    assert served(guest, "header").size == (brand.current().logo_width * 3, 90)
    assert brand.current().logo_width <= 90
    for name, side in {"tab": 64, "192": 192, "512": 512, "maskable": 512, "apple": 180}.items():
        picture = served(guest, name)
        assert picture.size == (side, side)
        assert is_near(picture.getpixel((side // 2, side // 2)), colour)


def test_a_photo_is_turned_upright_and_nothing_else_of_its_file_is_kept(admin, guest):
    photo, exif = red(size=(200, 200)), Image.Exif()
    photo.paste(BLUE, (0, 0, 100, 200))
    exif.update({0x0112: 6, 0x010E: "taken at home"})
    admin.press(logo=encoded(photo, "JPEG", exif=exif) + b"taken at home")
    picture = served(guest)
    assert is_near(picture.getpixel((400, 100)), BLUE)
    assert is_near(picture.getpixel((100, 400)), RED)
    assert not any(b"at home" in each.png for each in LogoPicture.objects.all())


@pytest.mark.parametrize(("ink", "plate"), [("black", WHITE), ("white", NAVY), ("gold", NAVY)])
def test_a_transparent_logo_gets_a_plate_that_it_shows_on(admin, guest, ink, plate):
    admin.press(logo=encoded(ring(ink)))
    assert served(guest, "header").getpixel((45, 45)) == (*plate, 255)
    # Its empty margin has gone.
    assert served(guest).getpixel((70, 256)) == ring(ink).getpixel((110, 200))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b'<?xml version="1.0"?>\n<svg/>', "An SVG cannot be used"),
        (lambda: b"%PDF-1.7", "not a PNG, JPEG, WebP or GIF"),
        (lambda: b"", "file is empty"),
        (lambda: encoded(ring("red"))[:400], "damaged or cut short"),
        (lambda: encoded(Image.new("RGBA", (9, 9))), "wholly transparent"),
        (lambda: encoded(Image.new("1", (6000, 6000))), "too many pixels"),
        (lambda: encoded(Image.new("1", (14_000, 14_000))), "too many pixels"),
        (lambda: bytes(limits.MAX_LOGO_BYTES + 1), "over 15 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_the_typing_is_kept(admin, file, cause):
    page = admin.press(name="Rooks", notice="Friday at five", logo=file()).text
    assert cause in page
    assert 'value="Rooks"' in page
    assert "Friday at five</textarea>" in page
    assert brand.current() == brand.Brand()


def test_addresses_change_with_the_logo_and_old_ones_still_answer(admin, guest):
    def addresses():
        page = guest.get("/").text
        manifest = re.search('rel="manifest" href="(.*?)"', page)[1]
        others = re.findall('(?:icon" href|og:image" content|<img src)="(.*?)"', page)
        return [*(icon["src"] for icon in guest.get(manifest).json()["icons"]), manifest, *others]

    usual = addresses()
    admin.press(logo=plain(RED))
    first = addresses()
    assert all("public" in guest.get(address)["Cache-Control"] for address in first)
    admin.press(logo=plain(BLUE))
    assert not {*usual} & {*first}
    assert not {*first} & {*addresses()}
    assert all("no-store" in guest.get(address)["Cache-Control"] for address in first)

    admin.press(remove_logo="on")
    assert addresses() == usual
    assert guest.get(first[0])["Location"] == usual[0]
    assert not LogoPicture.objects.exists()


def test_the_same_form_with_another_file_is_no_repeat(admin, guest):
    form = admin.form() | {"do": "save", "csrfmiddlewaretoken": "t" * 64}
    for name, colour in {"red.png": RED, "blue.png": BLUE}.items():
        admin.post(SET_UP, form | {"logo": SimpleUploadedFile(name, plain(colour))})
    assert is_near(served(guest).getpixel((256, 256)), BLUE)


def test_the_server_takes_a_photo_that_would_be_too_large_anywhere_else(site):
    photo = encoded(Image.frombytes("RGB", (900, 900), os.urandom(900 * 900 * 3)))
    assert len(photo) > 2 * limits.MAX_BODY_BYTES
    admin = Admin()
    form = admin.form() | {"do": "save", "csrfmiddlewaretoken": admin.cookies["csrftoken"].value}
    cookies = {name: cookie.value for name, cookie in admin.cookies.items()}
    with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=60) as client:
        assert client.post(SET_UP, data=form, files={"logo": photo}).status_code == 302
    assert brand.current().logo


def test_nobody_else_may_send_the_form_a_large_body(site, user):
    photo = bytes(limits.MAX_BODY_BYTES + 1)
    for visitor in (Caller(), Caller(user), Caller(make_organiser())):
        cookies = {name: cookie.value for name, cookie in visitor.cookies.items()}
        with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False) as client:
            assert refusal(client.post(SET_UP, files={"logo": photo})) == (413, "too_large")
