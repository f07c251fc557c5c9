"""Reads and checks a translator's `.po` file. Babel is slow to import, so this is loaded late."""

import codecs
import re
from contextlib import redirect_stdout
from io import BytesIO, StringIO

from babel.core import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

_FIELD = re.compile(r"\{[^{}]*\}|[{}]")
_COUNT = re.compile(r"\{count\b")


def read(data: bytes) -> Catalog:
    """Raises `ValueError` with the cause, which is in English since no catalogue is at hand."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    lines = [line.strip() for line in data.removeprefix(codecs.BOM_UTF8).splitlines()]
    for number, line in enumerate(lines, 1):
        # Where the closing quote is missing, Babel would drop the last letter.
        if line and not line.startswith(b"#") and not line.endswith(b'"'):
            raise ValueError(f"line {number} is not in the form of a .po file")
    try:
        with redirect_stdout(StringIO()):
            return read_po(BytesIO(b"\n".join(lines)), abort_invalid=True)
    except UnicodeError as error:
        raise ValueError("it must be saved as UTF-8") from error
    except PoFileError as error:
        raise ValueError(f"line {error.lineno + 1} is not in the form of a .po file") from error
    except (LookupError, UnknownLocaleError) as error:
        raise ValueError(str(error)) from error


def forms(text: object) -> list[str]:
    """A message's one text, or its plural forms."""
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def has_right_placeholders(message: Message) -> bool:
    """Each form has all those of the English and no others. It may leave the count unsaid."""
    allowed = {field for form in forms(message.id) for field in _FIELD.findall(form)}
    needed = allowed
    if message.pluralizable:
        needed = {field for field in allowed if not _COUNT.match(field)}
        allowed = allowed | {"{count}"}
    return all(needed <= set(_FIELD.findall(form)) <= allowed for form in forms(message.string))


def compiled(data: bytes) -> tuple[bytes, list[str]]:
    """The `.mo` form of its sound translations, and what is wrong with the others."""
    catalogue, faults = read(data), []
    for message in [message for message in catalogue if message.id]:
        is_faulty = is_translated(message) and not has_right_placeholders(message)
        if is_faulty:
            faults.append(f"line {message.lineno} has other placeholders than the English")
        if is_faulty or not is_translated(message):
            catalogue.delete(message.id, message.context)
    binary = BytesIO()
    write_mo(binary, catalogue, use_fuzzy=True)
    return binary.getvalue(), faults
