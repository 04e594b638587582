"""A short list of the code that has left each learner's editor, so that it can be brought back."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, insert, select

from app.accounts.learners import Learner, digest, register
from app.clock import now
from app.storage.tables import earlier_drafts
from grader.catalog import Exercise

MOST = 10
# Drafts of the reason FOLLOW have a limit of their own, or switching between two tabs would push out all the rest.
MOST_FOLLOWED = 3


class Reason(StrEnum):
    """What took the code's place."""

    RESET = "reset"
    RESTORE = "restore"
    FILE = "file"
    EDIT = "edit"
    CONFLICT = "conflict"
    FOLLOW = "follow"
    """A version that was saved in another tab or on another device."""
    MERGE = "merge"
    """The other draft, when a guest signed in to an account that had one too."""


class EarlierDraft(BaseModel, frozen=True, from_attributes=True):
    code: str
    reason: Reason
    kept_at: datetime = Field(default_factory=now)


def load(connection: Connection, learner_id: int | None, slug: str) -> list[EarlierDraft]:
    """The newest first."""
    query = select(earlier_drafts).filter_by(learner_id=learner_id, exercise=slug)
    return [*map(EarlierDraft.model_validate, connection.execute(query.order_by(earlier_drafts.c.kept_at.desc())))]


def keep(connection: Connection, learner: Learner, exercise: Exercise, code: str, reason: Reason) -> EarlierDraft:
    draft = EarlierDraft(code=code, reason=reason)
    if code.strip() not in ("", exercise.starter.strip()):
        add(connection, register(connection, learner), exercise.slug, draft)
    return draft


def add(connection: Connection, learner_id: int, slug: str, draft: EarlierDraft) -> None:
    """The same code is listed only once, and the oldest entry makes room."""
    columns = earlier_drafts.c
    place = {"learner_id": learner_id, "exercise": slug, "code_hash": digest(draft.code)}
    connection.execute(delete(earlier_drafts).filter_by(**place))
    connection.execute(insert(earlier_drafts), place | dict(draft))
    own = (columns.learner_id == learner_id) & (columns.exercise == slug)
    followed = columns.reason == Reason.FOLLOW
    alike, most = (followed, MOST_FOLLOWED) if draft.reason is Reason.FOLLOW else (~followed, MOST)
    surplus = select(columns.code_hash).where(own, alike).order_by(columns.kept_at.desc()).offset(most)
    connection.execute(delete(earlier_drafts).where(own, columns.code_hash.in_(surplus)))


def hand_over(connection: Connection, guest_id: int, learner_id: int) -> None:
    """Adds a guest's lists to an account's."""
    for row in connection.execute(select(earlier_drafts).filter_by(learner_id=guest_id)).all():
        add(connection, learner_id, row.exercise, EarlierDraft.model_validate(row))
