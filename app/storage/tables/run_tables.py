"""Drafts, runs and progress."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    Uuid,
    text,
)

from app.runs.run import Status
from app.storage.columns import AnyText, Moment, PackedText, Serial, one_of
from app.storage.tables.keys import metadata, one_row_per_learner_and_exercise, owner
from grader.job import Mode

_IS_SCRIPT = text("mode = 'script'")

drafts = Table(
    "drafts",
    metadata,
    *one_row_per_learner_and_exercise(),
    Column("revision", Integer, nullable=False),
    Column("saved_at", Moment, nullable=False),
    Column("code", AnyText, nullable=False),
)

earlier_drafts = Table(
    "earlier_drafts",
    metadata,
    owner(primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("code_hash", String(64), primary_key=True),
    Column("reason", Text, nullable=False),
    Column("kept_at", Moment, nullable=False),
    Column("code", AnyText, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("number", Serial, primary_key=True, doc="The order of arrival. Only `id` leaves the server."),
    Column("id", Uuid, nullable=False, unique=True),
    owner(),
    Column("exercise", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("mode", one_of(Mode), nullable=False),
    Column("status", one_of(Status), nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("solved", Boolean, nullable=False, default=False),
    Column("credit", Double, nullable=False, server_default="0", doc="See app.runs.credit."),
    Column("passed", Integer, nullable=False, default=0),
    Column("total", Integer, nullable=False, default=0),
    Column("headline", AnyText, nullable=False, default=""),
    # The large columns come last, so that SQLite lists runs without reading them.
    Column("code", PackedText, nullable=False),
    Column("snippet", AnyText),
    Column("report", PackedText, doc="JSON."),
    Column("code_bytes", Integer, doc="Before it was compressed. Null in an old run, whose code is not."),
    Index(None, "learner_id", "exercise", "mode", "number"),
    # For deleting old scripts. Given an index of every run by mode, SQLite would read all of it to find a class's runs.
    Index("ix_runs_scripts", "finished_at", sqlite_where=_IS_SCRIPT, postgresql_where=_IS_SCRIPT),
    # A class's grades come from this index alone, and never touch the large rows.
    Index("ix_runs_verdicts", "learner_id", "exercise", "mode", "status", "credit", "version", "created_at"),
    sqlite_autoincrement=True,
)

# One row for each run that has not ended. So queueing never reads the history, and no address is kept.
backlog = Table(
    "backlog",
    metadata,
    Column("run_number", Serial, ForeignKey("runs.number", ondelete="CASCADE"), primary_key=True),
    owner(),
    Column("address", Text, nullable=False),
    Column("admitted_at", Moment, doc="When the run's job went into the queue."),
    Column("slow", Boolean, nullable=False, default=False, doc="It has outlasted an ordinary verdict."),
    Index(None, "learner_id", "run_number"),
    Index(None, "address", "admitted_at", "run_number"),
)

progress = Table(
    "progress",
    metadata,
    *one_row_per_learner_and_exercise(),
    Column("attempts", Integer, nullable=False),
    Column("solved_at", Moment, doc="When the first solving run was submitted. A regrade never takes it back."),
    Column("last_run_number", Serial, ForeignKey("runs.number"), nullable=False, index=True),
    Column("last_run_at", Moment, nullable=False),
)

# One row for each run that ended in a grader error, and has tries left.
retries = Table(
    "retries",
    metadata,
    Column("run_number", Serial, ForeignKey("runs.number", ondelete="CASCADE"), primary_key=True),
    Column("tries", Integer, nullable=False, doc="How many retries have failed."),
    Column("due_at", Moment, nullable=False, index=True),
)

daily_shares = Table(
    "daily_shares",
    metadata,
    Column("payer", String(64), primary_key=True, doc="A hash that stands for an IP address or an account."),
    Column("since", Moment, nullable=False, index=True, doc="The row is deleted a day later."),
    Column("bytes", BigInteger, nullable=False, doc="Stored since then."),
)
