"""Names and emails, from a form, a roster or the command line, as they are stored."""

import unicodedata

from email_validator import EmailNotValidError, validate_email

from app.errors import RefusedError

LONGEST_NAME = 200
LONGEST_EMAIL = 254
QUOTED = 60


def parse_name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise RefusedError(f"The name {quote(text)} is too long: the limit is {LONGEST_NAME} characters.")
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise RefusedError("The name is missing.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise RefusedError(f"The name {quote(name)} holds a control character.")
    return name


def parse_email(text: str) -> str:
    """In lower case. Also takes `Name <email>` and `mailto:email`, as mail programs copy them."""
    text = text.strip().removeprefix("mailto:")
    if not text:
        raise RefusedError("The email address is missing.")
    if len(text) > LONGEST_EMAIL:
        raise RefusedError(f"The email {quote(text)} is too long: the limit is {LONGEST_EMAIL} characters.")
    try:
        valid = validate_email(text, check_deliverability=False, allow_display_name=True, test_environment=True)
    except EmailNotValidError as error:
        raise RefusedError(f"{quote(text)} is not an email address. {error}") from error
    return valid.normalized.lower()


def quote(text: str) -> str:
    """Short, and safe to print in a terminal."""
    return repr(text if len(text) <= QUOTED else f"{text[:QUOTED]}…")
