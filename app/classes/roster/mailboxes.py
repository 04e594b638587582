"""Finds email addresses as mail programs write them: bare, or as `Name <email>`.

The standard library's parser splits Outlook's `One, Ann <one@example.org>` at the comma. No quantifier here gives back
what it has taken, so the time is linear on any text.
"""

import re
from collections.abc import Iterator

_EMAIL = r'[^\s@<>,;|"()]++@[^\s@<>,;|"()]++'
_NAME = r'"(?:[^"\\\n]|\\.)*+" *+|(?!\d)(?:[^<>@;|(\n\t]|\([^()@\n]*+\))*+'
_MAILBOX = re.compile(rf"(?P<name>{_NAME})(?:\({_EMAIL}\) *+)?<(?P<bracketed>[^<>\n]*+)>|(?P<bare>{_EMAIL})")
_BETWEEN = re.compile(r"[\s,;]*+(?:(?:To|Cc|Bcc): *+)?", re.IGNORECASE)


def is_mailbox(cell: str) -> bool:
    return "@" in cell and bool(_MAILBOX.fullmatch(cell))


def split_mailbox(cell: str) -> tuple[str, str]:
    """The name, which may be empty, and the email. Any other text passes for an email, to be refused as one."""
    found = _MAILBOX.fullmatch(cell)
    if not found or found["bare"]:
        return "", cell
    name = found["name"].strip()
    for mark in "\"'":
        if name.startswith(mark) and name.endswith(mark):
            name = name[1:-1]
    return "" if "@" in name else name.replace('\\"', '"'), found["bracketed"]


def is_mailbox_list(text: str) -> bool:
    return "@" in text and all(mailbox for _, mailbox in listed_mailboxes(text))


def listed_mailboxes(text: str) -> Iterator[tuple[int, str]]:
    """Each mailbox with its line. At anything else, an empty one is the last."""
    line, position = 1, 0
    while (between := _BETWEEN.match(text, position)) and between.end() < len(text):
        line += between[0].count("\n")
        found = _MAILBOX.match(text, between.end())
        yield line, found[0] if found else ""
        if not found:
            return
        position = found.end()
