"""The roster that a teacher has uploaded, kept while they check how it is read."""

from datetime import timedelta
from uuid import UUID, uuid4

from sqlalchemy import Connection, delete, insert, select

from app.classes import enrolment
from app.classes.enrolment import Changes
from app.classes.roster import Choices, Roster
from app.clock import now
from app.errors import ConflictError
from app.storage.tables import previews

KEPT_FOR = timedelta(hours=1)


class Preview(Roster, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """The roster as the page shows it. It has no entries while a question is open."""

    file: bytes = b""
    choices: Choices = Choices()


def keep(connection: Connection, class_id: int, preview: Preview) -> tuple[UUID, Changes]:
    """Stores the preview in place of the class's earlier one. Gives its id, and what it would change."""
    preview_id = uuid4()
    connection.execute(delete(previews).where(previews.c.class_id == class_id))
    row = {"class_id": class_id, "id": preview_id, "roster": preview.model_dump_json(), "made_at": now()}
    connection.execute(insert(previews), row)
    return preview_id, enrolment.compare(connection, class_id, preview)


def find(connection: Connection, class_id: int, preview_id: UUID) -> Preview:
    query = select(previews.c.roster).where(previews.c.class_id == class_id, previews.c.id == preview_id)
    if (stored := connection.scalar(query)) is None:
        raise ConflictError(
            "This preview has been applied or cancelled already, replaced by a later one, or left for over an hour. "
            "To import the roster, upload it again."
        )
    return Preview.model_validate_json(stored)


def apply(connection: Connection, class_id: int, preview_id: UUID) -> None:
    preview = find(connection, class_id, preview_id)
    discard(connection, class_id, preview_id)
    enrolment.enrol(connection, class_id, preview)


def discard(connection: Connection, class_id: int, preview_id: UUID) -> None:
    connection.execute(delete(previews).where(previews.c.class_id == class_id, previews.c.id == preview_id))


def forget_abandoned(connection: Connection) -> None:
    """A preview holds the whole file, and a gradebook's export has everyone's grades in it."""
    connection.execute(delete(previews).where(previews.c.made_at < now() - KEPT_FOR))
