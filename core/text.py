"""Text for people, as gettext templates.

Each template is a whole sentence or label, with its values named: `_("{name} wins.", name=name)`.
A translator may reorder them. So never join fragments, inflect a word, or read a result.
Translations come from the `locale` folder of the caller's package, or from beside its one file.
"""

import sys
from gettext import NullTranslations
from pathlib import Path

from kibitz.core.language import catalogues, choice, formats, pages

__all__ = ["_", "ngettext", "page", "pgettext"]


def _(template: str, /, **values: object) -> str:
    """The template in the player's language, with its values filled in."""
    if formats.is_english():
        return template.format(**values) if values else template
    catalogue = _of_the_caller()
    text = catalogue.gettext(template) if template else ""
    if text == template and pages.is_page(template):
        text = pages.translated(template, catalogue.gettext)
    return _filled(text, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `_`, in the form that suits the number, which the templates have as `{count}`."""
    if formats.is_english():
        return (singular if count == 1 else plural).format(count=count, **values)
    return _filled(_of_the_caller().ngettext(singular, plural, count), {"count": count, **values})


def pgettext(context: str, template: str, /, **values: object) -> str:
    """As `_`, for a word with several meanings. Only translators see the context."""
    if formats.is_english():
        return template.format(**values) if values else template
    return _filled(_of_the_caller().pgettext(context, template), values)


def page(file: Path) -> str:
    """A Markdown file in the player's language."""
    markdown = file.read_text(encoding="utf-8")
    if formats.is_english():
        return markdown
    return pages.translated(markdown, catalogues.serving(str(file), choice.current()).gettext)


def _of_the_caller() -> NullTranslations:
    """By its file, so that a plugin needs no code to have a catalogue of its own."""
    return catalogues.serving(sys._getframe(2).f_code.co_filename, choice.current())


def _filled(text: str, values: dict[str, object]) -> str:
    template = formats.template(text)
    return template.format(**values) if values else template
