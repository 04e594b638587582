"""What a teacher can say about how to read a roster, and the error that asks for it."""

from enum import StrEnum

from pydantic import BaseModel

from app.errors import RefusedError

NO_COLUMN = "none"


class Field(StrEnum):
    """What a column can be taken for."""

    EMAIL = "email"
    NAME = "name"
    FIRST_NAME = "first-name"
    LAST_NAME = "last-name"
    SECTION = "section"
    STUDENT_ID = "student-id"
    CANVAS_ID = "canvas-id"
    LOGIN = "login"

    @property
    def label(self) -> str:
        return "Full name" if self is Field.NAME else self.capitalize().replace("-id", " ID").replace("-", " ")

    @property
    def flag(self) -> str:
        return f"--{self}-column"


NAME_FIELDS = (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME)


class Choices(BaseModel, frozen=True):
    """Whatever is left out is worked out from the file."""

    encoding: str = ""
    columns: dict[Field, str] = {}
    """A heading, a number from 1, or NO_COLUMN."""
    domain: str = ""
    """Makes emails of bare logins: `aone1` becomes `aone1@DOMAIN`."""


class OpenQuestionError(RefusedError):
    """The file can be read in more than one way. The page has a control for the answer."""

    def __init__(self, question: str, flags: str) -> None:
        super().__init__(question)
        self.flags = flags
        """How to answer on the command line."""
