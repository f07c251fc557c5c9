"""Brings every `.po` file up to date with the source and the help, and says what is left to do.

Run `python -m scripts.make_catalogues [LANGUAGE ...]` from the top of the checkout. A language
that is named, and is new, gets empty files.
"""

import sys
from pathlib import Path

from babel.messages import Catalog

from kibitz.core.language import choice, extraction, po

TOP = Path(__file__).parent.parent
PACKAGES = [TOP / "core", TOP / "frontends"]
PACKAGES += sorted(file.parent for file in TOP.glob("plugins/*/__init__.py"))


def main(new_languages):
    languages = sorted({file.stem for file in choice.SHIPPED.glob("*.po")} | set(new_languages))
    for package in PACKAGES:
        wanted = extraction.templates(package)
        for language in languages:
            file = package / "locale" / f"{language}.po"
            catalogue = po.read(file.read_bytes()) if file.exists() else Catalog(language)
            extraction.updated(catalogue, wanted).obsolete.clear()
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(extraction.written(catalogue))
            if left := sum(not po.is_translated(each) for each in catalogue if each.id):
                print(f"{file.relative_to(TOP)}: {left} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
