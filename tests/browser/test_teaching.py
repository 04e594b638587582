"""A term, from its first command to its regrade, with every score worked out in advance."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.exercises.released import RELEASED_SCAFFOLD
from tests.school import PASSWORD, new_email, rows

EXAM, EXAM_TITLE, BPR_TITLE = "distances", "Squared distance", "Bayesian personalized ranking"
ROSTER = b"""Student,ID,SIS Login ID,Section
    Points Possible,,,
"One, Learner",1,one@example.org,Monday
"Two, Learner",2,two@example.org,Monday
"Three, Learner",3,three@example.org,Friday
"""
ONE, TWO, THREE = "Learner One", "Learner Two", "Learner Three"
LOSS = "def distance_loss(points, targets):\n    return (points - targets).square().sum(){}\n"
SUMMED, NAN_IF_EMPTY, RIGHT = map(LOSS.format, ["", " / len(points)", " / max(1, len(points))"])
STRICTER = '''

@check(Tier.T0)
def nothing_at_all(learner: Learner) -> None:
    """Points with no coordinates give 0."""
    learner.distance_loss(torch.zeros(2, 0), torch.zeros(2, 0)).matches(0)
'''
FRAGILE = RIGHT.replace("    return", "    assert points.shape[1]\n    return")
NO_EXPERIMENT = shutil.ignore_patterns("experiment.py", "training.py")
SECOND_FUNCTION_WRONG = "\n\ndef bpr_mf_loss(*arguments, **options):\n    return None\n"

# BPR has 12 points and three parts. It is past its deadline, which costs 25%. The exam has 10 points and one part.
SCORES = {
    ONE: ["3", "10"],  # a third of BPR, late; solves the exam
    THREE: ["9", "6.5"],  # solves BPR late; the exam's score is overridden
    TWO: ["12", "10"],  # solves BPR within an extension; solves the exam
}
# A stricter exam fails One's solution.
REGRADED = SCORES | {ONE: ["3", "0"]}


@pytest.fixture
def site(start_server, tmp_path):
    exam = shutil.copytree(RELEASED_SCAFFOLD, tmp_path / "exercises" / EXAM, ignore=NO_EXPERIMENT)
    (exam / "exercise.toml").write_text("classes_only = true\n" + (exam / "exercise.toml").read_text())
    return start_server(env={"PAPERKATA_EXERCISES_DIR": str(tmp_path / "exercises")})


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def download(page, name):
    with page.expect_download() as started:
        click(page, name, "link")
    return Path(started.value.path()).read_bytes()


def save(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_navigation():
        click(page, button)
    expect(page.locator(".notice.success")).to_be_visible()


def open_runs(page, learner, title):
    click(page, "People", "link")
    click(page, learner, "link")
    click(page, "Scores, extensions and code", "link")
    page.locator(".side").get_by_role("link", name=title).click()
    expect(page.locator(".score h3")).to_contain_text(title)


def require_scores(staff, learners, scores):
    """In the grid and each export, in the section that is chosen, and on each learner's own pages."""
    click(staff, "Progress", "link")
    expect(staff.locator("tbody th a")).to_have_text(list(scores))
    cells = staff.locator("tbody .cell").all_text_contents()
    assert [cell.split()[-1].removesuffix("*") for cell in cells] == [each for row in scores.values() for each in row]
    totals = {name: f"{sum(map(float, row)):g}" for name, row in scores.items()}
    expect(staff.locator("td.total")).to_have_text(list(totals.values()))
    require_exports(staff, scores)
    for name, learner in learners.items():
        bpr, exam = scores[name]
        page = learner.context.new_page()
        page.goto(staff.url.partition("/classes")[0])
        expect(page.locator(".own-class .points")).to_have_text([f"{bpr} / 12", f"{exam} / 10"])
        expect(page.locator(".own-class")).to_contain_text(f"{totals[name]} of 22 points")
        page.locator(".own-class .points").last.click()
        expect(page.locator(".score h2")).to_have_text(f"{exam} of 10 points")
        page.close()


def require_exports(staff, scores):
    plain = rows(download(staff, "Download grades").decode())
    assert {row["name"]: [row["bpr points"], row[f"{EXAM} points"]] for row in plain} == scores
    assert {row["name"]: row["bpr late"] for row in plain} == {name: str(int(name == THREE)) for name in scores}
    for button, name in {"For Canvas": "Student", "For Moodle": "Name"}.items():
        sheet = rows(download(staff, button).decode())
        found = {row[name]: [row[f"{BPR_TITLE} [bpr]"], row[f"{EXAM_TITLE} [{EXAM}]"]] for row in sheet}
        assert found == scores | ({"Points Possible": ["12", "10"]} if name == "Student" else {})
    with zipfile.ZipFile(io.BytesIO(download(staff, "Code as a zip"))) as code:
        assert {Path(each).parent.name for each in code.namelist()} == {row["email"] for row in plain}
        assert code.read(f"three@example.org/{EXAM}.py").decode() == SUMMED


def test_a_term_is_run(site, paperkata, new_context, visit, serious_findings, bpr, tmp_path):
    def audit(page, heading):
        expect(page.get_by_role("heading", name=heading).first).to_be_visible()
        findings_of_axe.extend(serious_findings(page))

    def enter(link, zone="America/New_York", button="Create an account and join"):
        page = new_context(timezone_id=zone, locale="en-US").new_page()
        page.goto(link)
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_navigation():
            click(page, button)
        return page

    def hire(name, role):
        click(teacher, "Staff", "link")
        teacher.get_by_label("Role").select_option(role)
        save(teacher, "Make their link", name=name, email=f"{role}.two@example.org")
        page = enter(teacher.get_by_label(f"Personal link of {name}").input_value())
        click(page, "Classes", "link")
        click(page, "Spring", "link")
        return page

    def run(name, code, slug="bpr"):
        answer = learners[name].request.post(f"{site.url}/api/exercises/{slug}/runs?wait=80", data={"code": code})
        return answer.status

    findings_of_axe = []
    added = paperkata(
        "teacher", "add", "teacher@example.org", "--data-dir", site.data_dir, env={"PAPERKATA_PORT": str(site.port)}
    )
    assert "set PAPERKATA_PUBLIC_URL" in added.stderr
    teacher = enter(added.stdout.strip(), button="Set the password")
    teacher.get_by_label("Class name").fill("Spring")
    click(teacher, "Create the class")

    # The roster and the staff.
    expect(teacher.get_by_role("main")).to_contain_text("open only on this computer")
    teacher.get_by_label("Roster file").set_input_files({"name": "r.csv", "mimeType": "text/csv", "buffer": ROSTER})
    click(teacher, "Preview")
    audit(teacher, "Nothing has changed yet")
    click(teacher, "Import the roster")
    audit(teacher, "3 learners")
    links = {row["name"]: row["link"] for row in rows(download(teacher, "Download 3 personal links").decode())}
    colleague, assistant = hire("Second Teacher", "teacher"), hire("The Assistant", "assistant")
    audit(teacher, "Invited")

    # The assignments: one that is overdue, and an exam that has not opened.
    click(teacher, "Settings", "link")
    audit(teacher, "Exercises")
    for track in teacher.locator("[data-whole-track]:enabled").all():
        track.uncheck()
    teacher.locator("[name=due-bpr]").fill("20200-07-01T23:59")
    click(teacher, "Save")
    expect(teacher.locator("#arrangement input:invalid")).to_have_count(1)
    save(teacher, "Save", **{"due-bpr": "2020-07-01T23:59", f"opens-{EXAM}": "2199-01-01T09:00"})
    expect(teacher.locator("[name=exercise]:checked")).to_have_count(2)
    expect(teacher.locator("[name=due-bpr]")).to_have_value("2020-07-01T23:59")
    click(teacher, f"terms of {BPR_TITLE}", "link")
    teacher.get_by_label("Hold them").check()
    save(teacher, "Save", points="12", late_penalty="25")
    audit(teacher, "Lateness")

    learners = {name: enter(link, "Asia/Tokyo") for name, link in links.items()}
    expect(learners[ONE].locator(".own-class time")).to_have_text("Jul 2, 2020, 12:59 PM GMT+9")
    expect(learners[ONE].get_by_role("main")).not_to_contain_text(EXAM_TITLE)
    assert run(ONE, RIGHT, EXAM) == 404
    run(ONE, bpr.reference + SECOND_FUNCTION_WRONG)
    run(THREE, bpr.reference)

    open_runs(assistant, TWO, BPR_TITLE)
    expect(assistant.get_by_role("button", name="Save the score")).to_have_count(0)
    save(assistant, "Save the extension", until="2199-01-01T12:00")
    workspace = visit("bpr", site, learners[TWO].context)
    workspace.run(bpr.reference)
    expect(workspace.page.locator(".trail .badge")).to_be_visible()
    expect(workspace.tab("Notes")).to_contain_text(
        "Spring holds the notes and the reference solution until Jan 2, 2199"
    )

    # The exam opens.
    click(colleague, "Settings", "link")
    save(colleague, "Save", **{f"opens-{EXAM}": "2020-09-01T09:00"})
    for name, code in {ONE: NAN_IF_EMPTY, TWO: SUMMED, THREE: SUMMED}.items():
        run(name, code, EXAM)
    click(teacher, "Mistakes", "link")
    audit(teacher, "Failing checks")
    findings = teacher.get_by_role("region", name="Mistakes").locator(".finding")
    expect(findings.locator(".how-many")).to_have_text(["2 of 3", "1 of 3"])
    expect(findings.locator(".stuck-on-it")).to_contain_text([f"{THREE}, {TWO}", ONE])
    expect(findings.first.locator(".what")).to_contain_text("summed")
    expect(findings.first.locator(".listing")).to_have_text(SUMMED)
    teacher.get_by_label("Hide names").check()
    for go_on in (teacher.reload, lambda: click(teacher, BPR_TITLE, "link")):
        go_on()
        expect(teacher.get_by_label("Hide names")).to_be_checked()
        expect(teacher.get_by_role("link", name="Learner")).to_have_count(0)

    run(ONE, FRAGILE, EXAM)
    run(TWO, RIGHT, EXAM)
    open_runs(colleague, THREE, EXAM_TITLE)
    save(colleague, "Save the score", points="6.5", note="Only the mean is missing.")
    require_scores(teacher, learners, SCORES)
    audit(teacher, "Spring")
    learners[ONE].reload()
    audit(learners[ONE], "Spring")
    learners[ONE].locator(".own-class .points").first.click()
    audit(learners[ONE], "3 of 12 points")
    reckoning = ["eligible_negatives", "bpr_mf_loss", "The experiment", "1 of 3 equal parts 4", "less 25%−1", "Earned3"]
    expect(learners[ONE].locator(".reckoning tr")).to_contain_text(reckoning)

    # The exam is made stricter, and regraded.
    with (tmp_path / "exercises" / EXAM / "checks.py").open("a") as checks:
        checks.write(STRICTER)
    site.restart()
    click(teacher, "Regrading", "link")
    click(teacher, "Regrade")
    expect(teacher.get_by_text("The result would change for 1 learner.")).to_be_visible(timeout=90_000)
    expect(teacher.get_by_role("row").last.get_by_role("cell")).to_contain_text([ONE, "10 points", "0 points"])
    audit(teacher, "Regrading")
    require_scores(assistant, {}, SCORES)
    teacher.get_by_role("button", name="Apply").dblclick()
    expect(teacher.get_by_role("status")).to_have_text("The regrade is applied.")
    require_scores(teacher, learners, REGRADED)

    learners[ONE].goto(site.url)
    expect(learners[ONE].locator(".own-class .badge, .state .badge")).to_contain_text(["Regraded", "Regraded"])
    workspace = visit(EXAM, site, learners[ONE].context)
    expect(workspace.results).to_contain_text("Spring regraded this run")
    expect(workspace.results.locator(".verdict h2")).to_have_text("1 problem to fix")
    workspace.click("Show the first")
    expect(workspace.results.locator(".verdict[data-solved]")).to_be_visible()
    expect(workspace.page.locator(".trail .badge")).to_be_hidden()
    expect(workspace.tab("History").locator(".mark.failed")).to_have_count(2)
    expect(workspace.tab("Notes")).to_contain_text("The reference solution")

    open_runs(teacher, ONE, EXAM_TITLE)
    audit(teacher, "As first graded")
    expect(teacher.locator(".card .badge")).to_have_text(["Not solved", "Solved"])
    expect(teacher.locator(".runs .mark.failed")).to_have_count(2)
    expect(teacher.locator(".listing")).to_have_text(FRAGILE)

    # A section stays chosen from page to page.
    click(assistant, "Log", "link")
    changes = assistant.get_by_role("row").filter(has_text="of Learner")
    expect(changes).to_contain_text(["from 10 to 0: regraded", "Second Teacher", "The Assistant"])
    assistant.get_by_label("Section").select_option("Friday")
    click(assistant, "Show")
    expect(changes).to_contain_text(["Only the mean is missing."])
    expect(changes).to_have_count(1)
    audit(assistant, "Spring")
    require_scores(assistant, {}, {THREE: REGRADED[THREE]})
    click(assistant, "Mistakes", "link")
    expect(assistant.locator(".findings .key").first).to_contain_text("0 solved 1 stuck 0 not started")
    click(assistant, "People", "link")
    expect(assistant.locator("tbody tr")).to_contain_text([THREE])
    expect(assistant.locator("tbody tr")).to_have_count(1)
    assert findings_of_axe == []


def test_a_guest_signs_up_and_merges_a_second_browsers_work(server, new_context, visit, serious_findings):
    email, pages = new_email(), []
    for code in ("at_home = 1", "in_the_lab = 1"):
        workspace = visit(profile=new_context(color_scheme="dark", viewport={"width": 1000, "height": 800}))
        workspace.save(code)
        click(workspace.page, "Sign in", "link")
        pages.append(workspace)
    home, lab = (each.page for each in pages)
    click(home, "Create an account", "link")
    home.get_by_label("Name").fill("Learner One")
    assert serious_findings(home) == []
    for page, button in ((home, "Create the account"), (lab, "Sign in")):
        page.get_by_label("Email").fill(email)
        page.get_by_label("Password").fill(PASSWORD)
        click(page, button)
        page.get_by_role("button", name="Sign out").wait_for()
    expect(pages[0].editor).to_have_text("at_home = 1")
    assert serious_findings(lab) == []
    click(lab, "It is mine")
    expect(pages[1].editor).to_have_text("in_the_lab = 1")
    click(lab, "Your account", "link")
    expect(lab.get_by_text("signed in on 2 browsers")).to_be_visible()
    assert serious_findings(lab) == []
