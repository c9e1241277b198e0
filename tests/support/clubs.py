import re
from html import unescape
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.clients import Caller
from tests.support.factories import make_user

SET_UP = "/admin/club/club/"


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour, size=(64, 64)):
    return encoded(Image.new("RGB", size, colour))


class Admin(Caller):
    def __init__(self, name="root"):
        super().__init__(make_user(name, is_staff=True, is_superuser=True))

    def form(self):
        """The first-run page's fields, as a browser would send them untouched."""
        page = self.get(SET_UP).text
        fields = {}
        for name in ("name", "notice"):
            shown = re.search(f'name="initial-{name}"(?: value="([^"]*)")?', page)[1] or ""
            fields[name] = fields[f"initial-{name}"] = unescape(shown)
        return fields

    def press(self, do="save", logo=None, **typed):
        file = {} if logo is None else {"logo": SimpleUploadedFile("logo.png", logo)}
        return self.post(SET_UP, self.form() | typed | file | {"do": do})
