"""Times and numbers, as a class's forms hold them."""

import math
from datetime import UTC, datetime

from app.accounts.fields import quote
from app.errors import RefusedError

YEARS = range(2000, 2200)


def parse_moment(text: str, label: str) -> datetime | None:
    """A form's times are in UTC: static/js/teaching.js converts them, and without JavaScript the page asks for UTC."""
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise RefusedError(f"The {label} {quote(text)} is not a date and a time.") from error
    if moment.year not in YEARS:
        raise RefusedError(f"The {label} {quote(text)} is not between the years {YEARS[0]} and {YEARS[-1]}.")
    return moment.replace(tzinfo=moment.tzinfo or UTC, second=0, microsecond=0)


def show_moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%dT%H:%M}" if moment else ""


def parse_number(text: str, label: str) -> float:
    """Rounded to two decimals."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise RefusedError(f"The {label} must be a number, such as 7.5, and {quote(text)} is not one.")
    return round(number, 2)
