"""Each learner's counted code as a zip with one folder a learner, which is how similarity tools take submissions."""

import re
import zipfile
from typing import IO

from sqlalchemy import Connection

from app.classes import memberships, work
from app.classes.assignments import Assignment
from app.classes.memberships import Group, Seat

LONGEST_FOLDER = 100


def write(connection: Connection, group: Group, assignments: list[Assignment], file: IO[bytes]) -> None:
    shared = memberships.shared_emails(seat for seat in memberships.of_class(connection, group.class_id) if seat.listed)
    with zipfile.ZipFile(file, "w") as archive:
        for seat, assignment, created_at, code in work.counted_code(connection, group, assignments):
            entry = zipfile.ZipInfo(f"{_folder(seat, shared)}/{assignment.slug}.py", created_at.timetuple()[:6])
            archive.writestr(entry, code.encode(errors="replace"), zipfile.ZIP_DEFLATED, compresslevel=1)


def _folder(seat: Seat, shared: set[str]) -> str:
    """The learner's email. Where that is not a roster's, is shared or had to be altered, the seat's id follows it."""
    safe = re.sub(r"^\W|[^\w.@+-]", "_", seat.email, flags=re.ASCII)[:LONGEST_FOLDER]
    return safe if seat.listed and safe and safe == seat.email and safe not in shared else f"{safe}~{seat.id}"
