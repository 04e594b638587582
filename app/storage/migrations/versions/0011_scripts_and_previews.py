"""An index of scripts alone, in place of one of all runs by mode, and the time at which a roster was previewed."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.drop_index("ix_runs_mode_finished_at", "runs")
    scripts = sa.text("mode = 'script'")
    op.create_index("ix_runs_scripts", "runs", ["finished_at"], sqlite_where=scripts, postgresql_where=scripts)

    op.add_column("previews", sa.Column("made_at", MOMENT))
    op.execute(sa.table("previews", sa.column("made_at", MOMENT)).update().values(made_at=datetime.now(UTC)))
    with op.batch_alter_table("previews") as previews:
        previews.alter_column("made_at", existing_type=MOMENT, nullable=False)
