"""A whole regrade on an idle site, where no two runs have the same code."""

from collections.abc import Iterator
from contextlib import closing

from sqlalchemy import Connection, select, update

from app.classes import regrades
from app.settings import Settings
from app.storage import tables
from app.storage.database import open_database
from benchmarks.classes import build_class
from benchmarks.timing import BPR, Row, idle_site, seconds, varied
from grader.report import Report
from tests.nodes import until


def measure() -> Iterator[Row]:
    few, many = map(_time_regrade, (20, 200))
    yield Row("Regrading 200 different solutions", many, "s", "20", few)


def _time_regrade(size: int) -> float:
    def is_done() -> bool:
        with database.reading() as connection:
            return regrades.find_open(connection, class_id)[BPR.slug].done == size

    with idle_site() as site, closing(open_database(Settings(data_dir=site.data_dir))) as database:
        with database.writing() as connection:
            class_id = _start_regrade(connection, size)
        return seconds(lambda: until(is_done))


def _start_regrade(connection: Connection, size: int) -> int:
    build_class(connection, size, 1, [(BPR.reference, Report())] * 2)
    class_id: int = connection.execute(select(tables.classes.c.id)).scalar_one()
    regrades.discard(connection, class_id, BPR.slug)
    for number in connection.scalars(select(tables.runs.c.number)).all():
        connection.execute(update(tables.runs).where(tables.runs.c.number == number).values(code=varied(BPR.reference)))
    regrades.start(connection, class_id, BPR)
    return class_id
