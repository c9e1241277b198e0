"""Drops the indentation of a page as it is loaded, since that costs bytes even gzipped."""

import re
from pathlib import Path

from django.template import Origin
from django.template.loaders import app_directories

FOLDER = Path(__file__).parent / "templates"
# White space means something in the first group.
INDENTATION = re.compile(
    r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>|{% blocktranslate\b.*?{% endblocktranslate %})"
    r"|(?<=\n) +",
    re.DOTALL,
)


class Loader(app_directories.Loader):
    def get_contents(self, origin: Origin) -> str:
        source, path = super().get_contents(origin), Path(origin.name)
        is_page = path.suffix == ".html" and path.is_relative_to(FOLDER)
        return INDENTATION.sub(r"\1", source) if is_page else source
