"""A made-up language of long, accented words, in which English and clipped text stand out.

`python -m tests.pseudo` puts it in KIBITZ_HOME, and `LANGUAGE=xx` then speaks it.
"""

import re
from pathlib import Path

from babel.messages import Catalog

from kibitz.core.language import choice, extraction, po
from scripts.make_catalogues import PACKAGES

CODE = "xx"
_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ACCENTED = str.maketrans(_PLAIN, "áвçďéŧğĥíĵķĺмñóþφŕšťúνŵχýžÁБÇĎÉГĞĤÍĴĶĹМÑÓÞФŔŠŤÚЦŴЖÝŽ")
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|\]\([^)]*\))")
"""Placeholders, code, and the targets of links."""


def spoken(text):
    """With no plain letter left, and longer by a third: short labels by more."""
    growth = 0.6 if len(text) < 16 else 0.35

    def word(found):
        return found[0].translate(_ACCENTED) + "ö" * round(len(found[0]) * growth)

    parts = _KEPT.split(text)
    parts[::2] = [re.sub("[A-Za-z]+", word, part) for part in parts[::2]]
    return "".join(parts)


def install(folder: Path):
    catalogue = Catalog("de", fuzzy=False)
    for package in PACKAGES:
        for message in extraction.templates(package):
            if message.id:
                forms = tuple(map(spoken, po.forms(message.id)))
                text = forms if message.pluralizable else forms[0]
                catalogue.add(message.id, text, context=message.context)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{CODE}.po").write_bytes(extraction.written(catalogue))


if __name__ == "__main__":
    install(choice.own_folder())
