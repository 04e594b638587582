"""The other way into an account than its password: a platform vouches for one of its people."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from app.accounts import accounts, learners, sessions
from app.accounts.learners import ACCOUNT, Account
from app.errors import ConflictError
from app.storage import tables
from app.storage.tables import identities


@dataclass(frozen=True)
class Identity:
    id: int
    issuer: str
    subject: str


def account_of(connection: Connection, realm: str, issuer: str, subject: str, name: str, email: str) -> Account:
    """Finds or makes the account. It is never found by email, since many platforms let people choose theirs."""
    theirs = select(*ACCOUNT).join(identities, identities.c.learner_id == tables.accounts.c.learner_id)
    if row := connection.execute(theirs.where(identities.c.realm == realm, identities.c.subject == subject)).first():
        return Account(*row)
    learner_id = learners.add(connection)
    connection.execute(insert(tables.accounts), {"learner_id": learner_id, "name": name, "email": email})
    identity = {"realm": realm, "issuer": issuer, "subject": subject}
    connection.execute(insert(identities), identity | {"learner_id": learner_id})
    return Account(learner_id, name, email, teacher=False)


def of_account(connection: Connection, learner_id: int | None) -> list[Identity]:
    query = select(*identities.c["id", "issuer", "subject"]).filter_by(learner_id=learner_id)
    return [Identity(*row) for row in connection.execute(query.order_by(identities.c.id))]


def unlink(connection: Connection, learner_id: int, identity_id: int, token_hash: str) -> None:
    """Also signs out every browser but the one with `token_hash`, since any may have come in through the platform."""
    if not accounts.has_password(connection, learner_id):
        raise ConflictError("This account has no password, so you could not sign in to it again.")
    if connection.execute(delete(identities).filter_by(learner_id=learner_id, id=identity_id)).rowcount:
        sessions.end_others(connection, learner_id, token_hash)
