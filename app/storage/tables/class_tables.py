"""Classes, their people, their assignments and their regrades."""

from enum import StrEnum

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    Uuid,
    false,
)

from app.storage.columns import AnyText, Moment, PackedText, Serial, one_of
from app.storage.tables.keys import metadata, part_of, someone


class Role(StrEnum):
    """An assistant sees the class's work and gives extensions. A teacher can also change the class."""

    TEACHER = "teacher"
    ASSISTANT = "assistant"


class Stage(StrEnum):
    """Where a regrade stands. A discarded one is deleted."""

    OPEN = "open"
    APPLIED = "applied"
    SUPERSEDED = "superseded"


classes = Table(
    "classes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    Column("join_code", Text, unique=True, doc="Null while nobody can join by link."),
    Column(
        "awaits_private",
        Boolean,
        nullable=False,
        server_default=false(),
        doc="Version 0.1 counted every exercise for this class, and the private folder's are not assigned yet.",
    ),
    sqlite_autoincrement=True,
)

staff = Table(
    "staff",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    part_of("learner_id", "learners.id"),
    Column("role", one_of(Role), nullable=False),
    UniqueConstraint("learner_id", "class_id"),
    Index(None, "class_id"),
    sqlite_autoincrement=True,
)

staff_invitations = Table(
    "staff_invitations",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    Column("name", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("role", one_of(Role), nullable=False),
    Column("token", Text, nullable=False, unique=True),
    Column("invited_by", Text, nullable=False),
    sqlite_autoincrement=True,
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    Column("exercise", Text, nullable=False),
    Column("assigned", Boolean, nullable=False, doc="A withdrawn one keeps its id, terms and adjustments."),
    # Copied from the catalog, so that grades can be read where the exercise is not at hand.
    Column("title", Text, nullable=False),
    Column("position", Integer, nullable=False),
    # app.classes.scoring.Terms describes the rest.
    Column("points", Double, nullable=False),
    Column("partial_credit", Boolean, nullable=False),
    Column("opens_at", Moment),
    Column("due_at", Moment),
    Column("closes_at", Moment),
    Column("late_penalty", Double, nullable=False),
    Column("penalty_per_day", Boolean, nullable=False),
    Column("hold_notes", Boolean, nullable=False),
    UniqueConstraint("class_id", "exercise"),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    someone("learner_id", "Null until a roster's row is claimed, and once its account is deleted."),
    Column("name", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("listed", Boolean, nullable=False, doc="From a roster. Otherwise the name and email are self-given."),
    # Not hashed, so that a second download gives the links already handed out. It opens only a seat that is not in use.
    Column("invitation", Text, unique=True),
    Column("left_at", Moment, doc="The class sees no run from after this."),
    # From the roster, or empty.
    *(Column(name, Text, nullable=False, server_default="") for name in ("lms_id", "sis_id", "login", "section")),
    UniqueConstraint("class_id", "learner_id"),
    Index(None, "class_id", "email"),
    sqlite_autoincrement=True,
)

# One learner's extension and overridden score.
adjustments = Table(
    "adjustments",
    metadata,
    part_of("seat_id", "seats.id", primary_key=True),
    part_of("assignment_id", "assignments.id", primary_key=True),
    Column("extended_to", Moment),
    Column("override", Double),
    Column("note", Text, nullable=False, server_default=""),
    Index(None, "assignment_id"),
)

# What a seat's grades need of the runs of an account that is gone: no code and no report.
kept_results = Table(
    "kept_results",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("seat_id", "seats.id"),
    Column("exercise", Text, nullable=False),
    Column("credit", Double, nullable=False),
    Column("first_at", Moment, nullable=False),
    Column("last_at", Moment, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index(None, "seat_id"),
)

change_log = Table(
    "change_log",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    Column("seat_id", Serial, ForeignKey("seats.id", ondelete="SET NULL"), index=True),
    Column("made_at", Moment, nullable=False),
    Column("made_by", Text, nullable=False),
    Column("change", Text, nullable=False),
    Index(None, "class_id", "id"),
    sqlite_autoincrement=True,
)

# The roster that a teacher has uploaded and not yet applied.
previews = Table(
    "previews",
    metadata,
    part_of("class_id", "classes.id", primary_key=True),
    Column("id", Uuid, nullable=False),
    Column("roster", AnyText, nullable=False, doc="JSON."),
    Column("made_at", Moment, nullable=False),
)

regrades = Table(
    "regrades",
    metadata,
    Column("id", Serial, primary_key=True),
    part_of("class_id", "classes.id"),
    Column("exercise", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("stage", one_of(Stage), nullable=False, index=True),
    Column("applied_at", Moment),
    Index(None, "class_id", "exercise"),
    sqlite_autoincrement=True,
)

regraded = Table(
    "regraded",
    metadata,
    part_of("run_number", "runs.number", primary_key=True),
    part_of("regrade_id", "regrades.id", primary_key=True),
    Column("code_hash", String(64), doc="Null until the run has had its turn."),
    Column("solved", Boolean, doc="Still null after a grader error."),
    Column("credit", Double, doc="Null where `solved` is."),
    Index(None, "regrade_id", "code_hash"),
)

regrade_reports = Table(
    "regrade_reports",
    metadata,
    part_of("regrade_id", "regrades.id", primary_key=True),
    Column("code_hash", String(64), primary_key=True),
    Column("solved", Boolean, nullable=False),
    Column("report", PackedText, nullable=False, doc="JSON."),
    Column("credit", Double, nullable=False, server_default="0"),
)
