"""The metadata that all tables join, and the foreign keys that many share."""

from sqlalchemy import (
    Column,
    ForeignKey,
    MetaData,
    Text,
)

from app.storage.columns import Serial

# A migration can alter only a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def part_of(name: str, whole: str, *, primary_key: bool = False) -> Column[int]:
    """A foreign key whose row is deleted along with the `whole` that it refers to."""
    return Column(name, Serial, ForeignKey(whole, ondelete="CASCADE"), nullable=False, primary_key=primary_key)


def owner(*, primary_key: bool = False) -> Column[int]:
    return part_of("learner_id", "learners.id", primary_key=primary_key)


def someone(name: str, doc: str) -> Column[int]:
    """A reference to a learner that becomes null when the learner is deleted."""
    return Column(name, Serial, ForeignKey("learners.id", ondelete="SET NULL"), index=True, doc=doc)


def one_row_per_learner_and_exercise() -> tuple[Column[int], Column[str]]:
    return owner(primary_key=True), Column("exercise", Text, primary_key=True)
