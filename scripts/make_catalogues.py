"""Brings every `.po` file up to date with the source and the help, and says what is left to do.

Run `python -m scripts.make_catalogues [LANGUAGE ...]` from the top of the checkout. A language
that is named, and is new, gets empty files.
"""

import sys
from pathlib import Path

from kibitz.core.language import catalogues, choice, extraction

TOP = Path(__file__).parent.parent
PACKAGES = [TOP / "core", TOP / "frontends"]
PACKAGES += sorted(file.parent for file in TOP.glob("plugins/*/__init__.py"))


def main(new_languages):
    languages = sorted({file.stem for file in choice.SHIPPED.glob("*.po")} | set(new_languages))
    for package in PACKAGES:
        wanted = extraction.templates(package)
        for language in languages:
            file = catalogues.file_for(package, language)
            if left := extraction.update(file, language, wanted, keep_unused=False):
                print(f"{file.relative_to(TOP)}: {left} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
