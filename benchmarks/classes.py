"""How a teacher's pages and commands grow with the class: `python -m benchmarks.classes`.

The large class takes most of a GB of disk, since each of its runs holds a real report.
"""

import json
import random
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path
from uuid import uuid4

from sqlalchemy import Connection, LargeBinary, bindparam, func, insert, select

from app.accounts import accounts, learners
from app.classes import assignments, change_log, classes, regrade_work, regrades
from app.classes.regrade_work import Task
from app.classes.scoring import Terms
from app.clock import now
from app.runs.credit import credit
from app.runs.run import Status
from app.settings import Settings
from app.storage import tables
from app.storage.columns import PackedText
from app.storage.database import open_database
from benchmarks.solutions import wrong_solutions
from benchmarks.timing import BPR, Row, medians, scratch, until_idle
from grader.catalog import Exercise, load_catalog
from grader.job import Job, Mode
from grader.report import Report
from tests.nodes import PAPERKATA, Node

SIZES = (100, 1000)
ASSIGNMENTS = (4, 40)
RUNS_EACH = 3
"""For each learner and assignment."""
ROUNDS = 3
SLUG = BPR.slug
MISTAKES = ("sum_instead_of_mean", "sign_flipped", "prior_missing", "prior_on_batch_rows", "mask_not_flipped")
CLASS = "Benchmark"
TEACHER = "teacher@example.org"

Graded = tuple[str, Report]
"""Code, and its report."""
Columns = dict[str, object]


@dataclass(frozen=True)
class Built:
    cookie: str
    """The teacher's."""
    pages: dict[str, str]
    """The path of each of the teacher's pages, by name."""


def measure() -> Iterator[Row]:
    """Each page and command with 1,000 learners and 40 assignments, beside a tenth of the one or of the other."""
    with scratch() as folder:
        graded = _grade_samples(folder, BPR)
        with _site(folder / "big", SIZES[1], ASSIGNMENTS[1], graded) as big:
            with _site(folder / "small", SIZES[0], ASSIGNMENTS[1], graded) as small:
                for what in small:
                    few, many = medians(small[what], big[what], rounds=ROUNDS, pause=0)
                    yield Row(f"A class of 1,000: {what}", many, "s", "of 100", few)
            with _site(folder / "short", SIZES[1], ASSIGNMENTS[0], graded) as short:
                for what in ("grid", "mistakes", "regrades", "export"):
                    few, many = medians(short[what], big[what], rounds=ROUNDS, pause=0)
                    yield Row(f"40 assignments: {what}", many, "s", "4", few)


def build_class(connection: Connection, size: int, runs_each: int, graded: list[Graded], exercises: int = 1) -> Built:
    """All runs are from old versions, and a regrade of one exercise awaits the teacher."""
    teacher, cookie = accounts.add_teacher(connection, TEACHER, None), learners.new_token()
    session = {"token_hash": learners.digest(cookie), "learner_id": teacher.id, "created_at": now()}
    connection.execute(insert(tables.sessions), session)
    class_id = classes.create(connection, teacher.id, CLASS)
    ids = [learners.add(connection) for _ in range(size)]
    people = [{"learner_id": each, "name": f"Learner {each}", "email": f"{each}@example.org"} for each in ids]
    connection.execute(insert(tables.accounts), people)
    rows = [each | {"section": f"Section {number % 10}"} for number, each in enumerate(people)]
    connection.execute(insert(tables.seats).values(class_id=class_id, listed=True), rows)
    catalog = load_catalog()
    slugs = [*dict.fromkeys([SLUG, *catalog.exercises, *(f"exercise-{each}" for each in range(exercises))])][:exercises]
    terms = Terms(due_at=now() - timedelta(minutes=2), late_penalty=10)
    assignments.assign(connection, class_id, catalog, slugs, change_log.OPERATOR, terms)
    samples = [_packed(connection, code, report) for code, report in graded]
    for slug in slugs:
        _add_runs(connection, ids, slug, runs_each, samples)
    _regrade(connection, class_id, graded)
    here = f"/classes/{class_id}"
    seat = f"{here}/learners/{connection.scalar(select(func.max(tables.seats.c.id)))}"
    pages = {
        "classes": "/classes",
        "grid": here,
        "one section's grid": f"{here}?section=Section+1",
        "mistakes": f"{here}/mistakes/{SLUG}",
        "people": f"{here}/people",
        "one learner": seat,
        "one learner's runs": f"{seat}/runs/{SLUG}",
        "settings": f"{here}/settings",
        "terms": f"{here}/assignments/{SLUG}",
        "staff": f"{here}/staff",
        "log": f"{here}/log",
        "regrades": f"{here}/regrades",
        "regrade preview": f"{here}/regrades/{SLUG}",
        "links": f"{here}/links.csv",
        "export": f"{here}/grades.csv",
    }
    return Built(cookie, pages)


def _packed(connection: Connection, code: str, report: Report) -> Columns:
    """A run's columns, compressed once. Compressing them for every run would take most of the benchmark's time."""
    pack = partial(PackedText().process_bind_param, dialect=connection.dialect)
    verdict = {"solved": report.solved, "credit": credit(report)}
    return verdict | {"packed_code": pack(code), "packed_report": pack(report.compact_json())}


def _add_runs(connection: Connection, ids: list[int], slug: str, runs_each: int, samples: list[Columns]) -> None:
    """The first sample is the right solution. A third of the class ends with it."""
    rng = random.Random(0)
    packed = {name: bindparam(f"packed_{name}", type_=LargeBinary) for name in ("code", "report")}
    add = insert(tables.runs).values(exercise=slug, version="old", mode=Mode.TESTS, status=Status.FINISHED, **packed)
    for left in reversed(range(runs_each)):
        at = now() - timedelta(minutes=left)
        picks = [samples[0] if not left and each % 3 == 0 else rng.choice(samples[1:]) for each in ids]
        rows = [pick | {"id": uuid4(), "learner_id": each} for each, pick in zip(ids, picks, strict=True)]
        connection.execute(add.values(created_at=at, finished_at=at), rows)
    run = tables.runs.c
    first_solved = func.min(run.created_at).filter(run.solved)
    totals = select(
        run.learner_id, run.exercise, func.count(), first_solved, func.max(run.number), func.max(run.created_at)
    )
    summed = totals.where(run.learner_id.in_(ids), run.exercise == slug).group_by(run.learner_id, run.exercise)
    connection.execute(insert(tables.progress).from_select(tables.progress.c.keys(), summed))


def _regrade(connection: Connection, class_id: int, graded: list[Graded]) -> None:
    """It turns the verdict of every run that was solved."""
    regrades.start(connection, class_id, BPR)
    regrade = regrades.find_open(connection, class_id)[SLUG]
    for code, _ in graded:
        numbers = connection.scalars(select(tables.runs.c.number).filter_by(exercise=SLUG, code=code)).all()
        for start in range(0, len(numbers), 500):
            task = Task(regrade.id, Job(exercise=SLUG, code=code), list(numbers[start : start + 500]), known=False)
            regrade_work.settle(connection, task, graded[-1][1])


def _grade_samples(folder: Path, exercise: Exercise) -> list[Graded]:
    wrong = wrong_solutions(exercise)
    codes = [exercise.reference, exercise.starter, *(wrong[name] for name in MISTAKES)]
    files = [folder / f"{number}.py" for number in range(len(codes))]
    for file, code in zip(files, codes, strict=True):
        file.write_text(code)
    lines = subprocess.run([PAPERKATA, "check", SLUG, *files, "--json"], stdout=subprocess.PIPE).stdout.splitlines()
    reports = [Report.model_validate(json.loads(line) | {"charts": []}) for line in lines]
    return list(zip(codes, reports, strict=True))


@contextmanager
def _site(folder: Path, size: int, exercises: int, graded: list[Graded]) -> Iterator[dict[str, Callable[[], object]]]:
    """Gives each thing to time, by name."""
    data_dir, roster = folder / "data", folder / "roster.csv"
    with closing(open_database(Settings(data_dir=data_dir))) as database, database.writing() as connection:
        built = build_class(connection, size, RUNS_EACH, graded, exercises)
    roster.write_text("name,email\n" + "".join(f"New {each},new{each}@example.org\n" for each in range(size)))

    def command(*arguments: str | Path) -> None:
        subprocess.run([PAPERKATA, "class", *arguments, "--data-dir", data_dir], check=True, capture_output=True)

    def get(path: str) -> None:
        client.get(path).raise_for_status()

    with Node("serve", data_dir) as node, until_idle(node.until_health()).client() as client:
        client.cookies["paperkata"] = built.cookie
        upload, files = f"{built.pages['grid']}/roster", {"roster": roster.read_bytes()}
        yield {name: partial(get, path) for name, path in built.pages.items()} | {
            "export for Canvas": partial(get, f"{built.pages['export']}?format=canvas"),
            "code as a zip": partial(get, f"{built.pages['grid']}/code.zip"),
            "roster preview": lambda: client.post(upload, files=files).raise_for_status(),
            "export command": lambda: command("export", CLASS),
            "import command": lambda: command("import", uuid4().hex, roster, "--teacher", TEACHER),
        }
