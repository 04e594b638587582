"""What a class keeps of its learners' runs, and who hears of a change."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import delete, event, func, insert, select, update

from app.accounts import accounts, merging, personal_data, sessions
from app.accounts.accounts import Credential
from app.accounts.learners import new_token
from app.accounts.sessions import Browser
from app.classes import adjustments, admissions, assignments, change_log, grades, memberships, work
from app.classes.grades import Tally
from app.classes.memberships import Group
from app.classes.routes import access
from app.classes.sheets import grades_sheet
from app.errors import MissingError
from app.lti import outbox
from app.runs import backlog
from app.runs.run import Run
from app.settings import Settings
from app.storage import tables
from benchmarks.classes import build_class
from grader.catalog import load_catalog
from grader.report import Problem, Report
from tests.room import BY, Pages, checks
from tests.school import rows

DUE = datetime(2026, 3, 1, 23, 59, tzinfo=UTC)
DAY = timedelta(days=1)
HALF = checks(f="passed", g="failed")


def exported(room, *columns):
    book = room.do(grades.gradebook, room.group, [room.assignment])
    sheet = grades_sheet(room.do(memberships.of_class, room.id), book).decode()
    return [[row[each] for each in columns] for row in rows(sheet)]


def list_row(room, name, **values):
    row = {"class_id": room.id, "name": name, "email": f"{name}@example.edu", "listed": True, "invitation": name}
    room.do(lambda stored: stored.execute(insert(tables.seats), row | values))


def searches_without_a_key(database, statements):
    """The steps of SQLite's plans that look for runs by neither their learner nor their id."""
    with database.reading() as connection:
        plans = [connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all() for sql, values in statements]
    steps = [step.detail for plan in plans for step in plan if re.match(r"(SCAN|SEARCH) runs\b", step.detail)]
    return [step for step in steps if not re.search(r"SEARCH .*\((learner_id|id|rowid)=", step)]


def test_the_export_has_each_learners_first_solution_and_a_deadline_lasts_its_whole_minute(room):
    room.set(due_at=DUE)
    room.submit("just", at=DUE + timedelta(seconds=59), solved=True)
    room.submit("just", at=DUE + DAY, solved=True)
    room.submit("late", at=DUE)
    room.submit("late", at=DUE + timedelta(seconds=60), solved=True)
    room.submit("unlucky", grader_error="ours")
    assert exported(room, "name", "joined", "solved", "bpr late", "bpr attempts", "bpr solved at (UTC)") == [
        ["just", "link", "1", "0", "2", "2026-03-01 23:59:59"],
        ["late", "link", "1", "1", "2", "2026-03-02 00:00:00"],
        ["unlucky", "link", "0", "0", "0", ""],
    ]


def test_staff_see_runs_only_on_the_classs_exercises_and_a_withdrawn_one_comes_back_whole(room, other_room):
    run, assignment = room.submit("one"), room.assignment
    room.do(adjustments.override, room.seat("one"), assignment, 3, "For effort.", BY)
    assert room.do(work.owner_for_staff, room.teacher.id, run.id) == room.learner("one").id
    assert room.do(work.owner_for_staff, other_room.teacher.id, run.id) is None
    room.do(assignments.withdraw, room.id, [assignment], BY)
    assert (room.do(work.owner_for_staff, room.teacher.id, run.id), room.do(assignments.of_class, room.id)) == (
        None,
        [],
    )
    room.do(assignments.assign, room.id, room.catalog, ["bpr"], BY)
    assert (room.assignment, room.points()) == (assignment, {"one": 3})


def test_a_class_keeps_a_leavers_grade_and_runs_until_then_and_sees_no_later_one(room):
    before = room.submit("one", checks=HALF)
    room.do(admissions.leave, room.id, room.learner("one").id)
    after = room.submit("one", solved=True)
    seat = room.seat("one")
    assert (exported(room, "joined", "bpr attempts"), room.points()) == ([["left", "1"]], {"one": 5})
    assert [each.id for each in room.do(work.history, seat, room.assignment, None)] == [before.id]
    assert [room.do(work.owner_for_staff, room.teacher.id, run.id) for run in (before, after)] == [
        seat.learner_id,
        None,
    ]
    with pytest.raises(MissingError):
        room.do(work.find_run, seat, room.assignment, after.id)
    room.join("one")
    assert (exported(room, "joined", "bpr attempts"), room.points()) == ([["link", "2"]], {"one": 10})


def test_a_class_keeps_a_deleted_accounts_grade_which_still_follows_the_terms(room):
    room.set(due_at=DUE, late_penalty=80)
    room.submit("one", "secret", at=DUE, checks=HALF)
    room.submit("one", "secret", at=DUE + DAY, solved=True)
    before = room.grades()
    room.do(personal_data.erase, Browser(room.learner("one"), "next"))
    assert (room.grades(), room.points(), exported(room, "joined")) == (before, {"one": 5}, [["left"]])
    assert room.do(lambda stored: stored.scalar(select(func.count()).select_from(tables.runs))) == 0
    assert room.do(work.counted_run, room.seat("one"), room.assignment) is None
    room.do(adjustments.extend, room.seat("one"), room.assignment, DUE + DAY, BY)
    assert (room.points(), room.grades()["one"].late) == ({"one": 10}, False)

    room.join("one")
    assert exported(room, "email", "joined", "solved") == [["", "left", "1"], ["one@example.org", "link", "0"]]


def test_a_tally_counts_each_learner_once_also_without_their_account(room, other_room):
    for name in ("solver", "solver", "deleted"):
        room.submit(name, checks=HALF)
        room.submit(name, solved=True)
    room.submit("stuck")
    room.submit("stuck", checks=HALF)
    room.submit("unlucky", grader_error="ours")
    room.do(personal_data.erase, Browser(room.learner("deleted"), "next"))
    groups = (room.group, Group(room.id, leavers=False), other_room.group)
    tallies = [room.do(grades.tallies, group, [room.assignment])["bpr"] for group in groups]
    assert tallies == [Tally(solved=2, stuck=1), Tally(solved=1, stuck=1), Tally(solved=0, stuck=0)]


def test_each_page_of_the_grid_has_its_learners_scores_and_the_whole_classs_tally(room, database_settings, monkeypatch):
    monkeypatch.setattr(access, "PAGE", 1)
    room.submit("one", solved=True)
    room.submit("two", checks=HALF)
    room.do(sessions.begin, Browser(room.learner("teacher"), cookie := new_token()), room.teacher.id)
    site = Pages(database_settings, room.database, room.catalog)
    pages = [site.ask(cookie, f"/classes/{room.id}?page={number}").text for number in (1, 2)]
    assert [re.findall(r'<td class="total">(\d+)', page) for page in pages] == [["10"], ["5"]]
    assert all("<small>1 solved</small>" in page for page in pages)


def test_a_roster_row_keeps_its_grade_for_a_new_account_until_the_teacher_empties_it(room):
    def claim(name):
        learner = room.learner(name)
        room.do(admissions.claim, Browser(learner, name), room.seat("row").invitation, learner.account)

    list_row(room, "row")
    room.submit("first", checks=HALF)
    room.set(due_at=DUE)
    room.do(adjustments.extend, room.seat("first"), room.assignment, DUE + DAY, BY)
    claim("first")
    assert room.grades()["row"].adjustment.extended_to == DUE + DAY, "it came along from the seat by link"
    room.do(admissions.leave, room.id, room.learner("first").id)
    room.submit("first", solved=True)
    room.join("second")
    claim("second")
    assert room.points() == {"row": 5}
    room.do(admissions.release, room.seat("row"), BY)
    assert (room.points(), exported(room, "joined")) == ({"row": 0}, [["no"]])


def test_a_section_has_its_own_learners_and_those_whom_canvas_lists_in_several(room):
    for name, section in {"a": "A", "b": "a", "c": "A and B", "d": "AB", "e": "B, A, and C", "f": "100%"}.items():
        list_row(room, name, section=section)
    for section, names in {"A": "ace", "A and B": "c", "%": ""}.items():
        assert "".join(each.name for each in room.do(memberships.of_group, Group(room.id, section))) == names


def test_every_change_of_a_score_is_announced_inside_its_transaction_and_those_by_staff_are_logged(room, monkeypatch):
    heard = {}

    def listen(connection, scores):
        for seat_id, assignment_id in connection.execute(scores).all():
            [assignment] = assignments.where(connection, tables.assignments.c.id == assignment_id)
            seat = memberships.find(connection, room.id, seat_id)
            heard[seat.name] = grades.of_seat(connection, seat, assignment).score.points

    def merge_a_guests_solution():
        _, [ticket] = room.do(backlog.accept, Settings(), Run("bpr", "old", ""), room.learner("lab"), "lab")
        room.do(backlog.finish, Settings(), ticket.number, Report(solved=True))
        room.do(accounts.sign_in, Browser(room.learner("lab"), "lab"), Credential(seat.learner_id, "hash"))
        room.do(merging.merge, room.learner("lab"), seat.learner_id, [])

    monkeypatch.setattr(outbox, "add", listen)
    room.join("one")
    seat = room.seat("one")
    for change, points in [
        (lambda: room.submit("one", at=DUE + DAY, checks=HALF), 5),
        (lambda: room.set(due_at=DUE, late_penalty=20), 4),
        (lambda: room.do(adjustments.extend, seat, room.assignment, DUE + DAY, "An assistant"), 5),
        (lambda: room.do(adjustments.override, seat, room.assignment, 6.5, "Nearly.", BY), 6.5),
        (lambda: room.do(adjustments.override, seat, room.assignment, None, "", BY), 5),
        (merge_a_guests_solution, 8),
        (lambda: room.do(admissions.release, seat, BY), 0),
    ]:
        change()
        assert heard == room.points() == {"one": points}
    title = room.exercise.title
    assert [(each.made_by, each.change) for each in room.do(change_log.newest, room.id, room.group.has_seat)][1:5] == [
        (BY, f"Changed the score of one for {title} from 6.5 to 5: the override is removed."),
        (BY, f"Changed the score of one for {title} from 5 to 6.5: “Nearly.”"),
        ("An assistant", f"Changed the extension of one for {title} from none to 2026-03-02 23:59 UTC."),
        (BY, f"Changed {title}: deadline from none to 2026-03-01 23:59 UTC; late penalty from 0 to 20."),
    ]


def test_no_page_makes_more_queries_for_a_larger_class_or_reads_the_whole_sites_runs(database, database_settings):
    wrong = [(f"# {each}", Report(problems=[Problem(title=each, message="")])) for each in "abc"]
    site = Pages(database_settings, database, load_catalog())
    statements = []
    event.listen(database.engine, "before_cursor_execute", lambda *details: statements.append(details[2:4]))

    def count_queries(size):
        with database.writing() as connection:
            for table in (tables.progress, tables.learners, tables.classes):
                connection.execute(delete(table))
            built = build_class(connection, size, 3, [("right", Report(solved=True)), *wrong], exercises=size)
        counts = {}
        for name, path in built.pages.items():
            statements.clear()
            assert site.ask(built.cookie, path).status_code == 200, name
            counts[name] = len(statements)
            if database.engine.name == "sqlite":
                assert not searches_without_a_key(database, list(statements)), name
        return counts

    small = count_queries(3)
    assert min(small.values()) > 0
    assert count_queries(30) == small


def test_an_old_class_keeps_the_grades_of_a_private_exercise_whose_slug_is_now_built_in(room, tmp_path):
    (tmp_path / "attention").mkdir()
    (tmp_path / "attention/exercise.toml").touch()
    room.do(lambda connection: connection.execute(update(tables.classes).values(awaits_private=True)))
    room.do(assignments.follow_catalog, load_catalog(tmp_path))
    assert {each.slug for each in room.do(assignments.of_class, room.id)} == {"bpr", "attention"}
