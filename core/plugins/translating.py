"""Makes the catalogues in which a plugin's text is translated."""

from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError

from kibitz.core.errors import KibitzError
from kibitz.core.language import catalogues, extraction
from kibitz.core.text import _


def renew(plugin: Path, languages: Sequence[str]) -> dict[Path, int]:
    """Each language's file, with how much of it is left to translate."""
    codes = [_code(language) for language in languages]
    try:
        wanted = extraction.templates(plugin)
    except (SyntaxError, ValueError, OSError) as error:
        raise KibitzError(_("{path} cannot be read: {cause}.", path=plugin, cause=error)) from None
    if not wanted:
        unmarked = _('{path} has no text to translate. Mark each piece as `_("…")`.', path=plugin)
        raise KibitzError(unmarked)
    left = {}
    for code in codes:
        file = catalogues.file_for(plugin, code)
        try:
            left[file] = extraction.update(file, code, wanted)
        except ValueError as error:
            unread = _("{path} cannot be read: {cause}.", path=file, cause=error)
            raise KibitzError(unread) from None
    return left


def _code(language: str) -> str:
    try:
        return str(Locale.parse(language.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        unknown = _("{code!r} is no language. Give a code such as de or pt_BR.", code=language)
        raise KibitzError(unknown) from None
