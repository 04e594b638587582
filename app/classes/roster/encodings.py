"""Turns a roster's bytes into text.

A roster is too short to tell one code page from another. So if it is not Unicode, the teacher sees a name from it in
each likely code page, and chooses.
"""

import json
import re
from dataclasses import dataclass

from app.accounts.fields import quote
from app.classes.roster.choices import OpenQuestionError
from app.errors import RefusedError

# What Excel's plain "CSV" is around the world, with the likeliest first.
ENCODINGS = {
    "windows-1252": "Windows, Western European",
    "mac-roman": "Mac, Western European",
    "windows-1250": "Windows, Central European",
    "windows-1251": "Windows, Cyrillic",
    "windows-1254": "Windows, Turkish",
    "windows-1257": "Windows, Baltic",
    "windows-1253": "Windows, Greek",
    "windows-1255": "Windows, Hebrew",
    "windows-1256": "Windows, Arabic",
    "cp850": "MS-DOS, Western European",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
NOT_TEXT = "The file is neither plain text nor a sound .xlsx workbook. Save it as CSV UTF-8, or as .xlsx."
SAMPLE_LENGTH = 50


@dataclass(frozen=True)
class Sample:
    """How a name in the file reads in one encoding."""

    encoding: str
    label: str
    text: str


def decode(data: bytes, chosen: str) -> str:
    """`chosen` is the teacher's answer, or empty. It is ignored where the file's first bytes state its encoding."""
    stated = _stated_encoding(data)
    encoding = stated or chosen or "utf-8"
    if (text := _text(data, encoding)) is not None:
        return text
    if chosen and not stated:
        raise RefusedError(f"The file is not text in the encoding {chosen}.")
    if not (likely := samples(data)):
        raise RefusedError(NOT_TEXT)
    raise OpenQuestionError(
        "The file is not UTF-8, so its accents can be read in several ways. Which spelling is right?",
        "\n".join(f"  --encoding {each.encoding:<13} {quote(each.text)}" for each in likely),
    )


def samples(data: bytes) -> list[Sample]:
    """One for each different way to read the file. There are none for Unicode, which leaves no doubt."""
    if _stated_encoding(data) or _text(data, "utf-8") is not None:
        return []
    texts: dict[str, str] = {}
    for encoding in ENCODINGS:
        if text := _text(data, encoding):
            texts.setdefault(text, encoding)
    return [Sample(encoding, ENCODINGS[encoding], _accented(text)) for text, encoding in texts.items()]


def _stated_encoding(data: bytes) -> str | None:
    """By a byte-order mark, or by the zero bytes of UTF-16 and UTF-32. JSON's rule for these fits any text."""
    encoding = json.detect_encoding(data)
    return None if encoding == "utf-8" else encoding


def _text(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        return None
    except LookupError as error:
        raise RefusedError(f"There is no encoding {quote(encoding)}. A common one is windows-1252.") from error
    return None if "\0" in text else text


def _accented(text: str) -> str:
    """The first few cells that are not ASCII, from learners' rows if those have any."""
    lines = [line for line in re.split("[\r\n]+", text) if not line.isascii()]
    chosen = [line for line in lines if "@" in line] or lines[1:] or lines
    cells = (cell.strip('" ') for line in chosen[:5] for cell in re.split("[,;\t|<]", line[:1000]))
    return ", ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))[:SAMPLE_LENGTH]
