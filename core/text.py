"""Text for people, as gettext templates.

Each template is a whole sentence or label, with its values named: `_("{name} wins.", name=name)`.
A translator may reorder them. So never join fragments, inflect a word, or read a result.
"""

import gettext
from functools import cache
from pathlib import Path

__all__ = ["_", "ngettext"]


def _(template: str, /, **values: object) -> str:
    """The template in the player's language, with its values filled in."""
    text = _catalogue().gettext(template)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `_`, in the form that suits the number, which the templates have as `{count}`."""
    return _catalogue().ngettext(singular, plural, count).format(count=count, **values)


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.translation("kibitz", Path(__file__).with_name("locale"), fallback=True)
