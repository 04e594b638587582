from app.classes.mistakes import EXAMPLES, rank
from grader.report import CheckResult, CodeError, Evidence, Mistake, Problem, Shown


def making(*mistakes, function="f"):
    """A report in which each mistake fails one check of its own."""
    problems = [
        Problem(title=each, function=function, message="", mistake=Mistake(id=each, title=each, explanation="Why."))
        for each in mistakes
    ]
    checks = [CheckResult(id=each, tier="T1", label=each, function=function, outcome="failed") for each in mistakes]
    return {"problems": problems, "checks": checks}


def ranked(findings):
    return [(each.title, [sighting.seat.name for sighting in each.stuck.values()]) for each in findings]


def test_mistakes_are_ranked_by_the_learners_who_are_stuck_on_them_now(room, other_room):
    for _ in range(4):
        room.submit("persistent", **making("rare"))
    room.submit("moved", **making("rare"))
    room.submit("moved", **making("common"))
    room.submit("moved", grader_error="ours")
    room.submit("both", **making("common", "rare", "common"))
    room.submit("third", **making("common"))
    room.submit("done", solved=True)
    room.submit("done", **making("rare"))
    other_room.submit("outsider", **making("rare"))
    ranking = room.do(rank, room.group, room.assignment)
    expected = [("common", ["third", "both", "moved"]), ("rare", ["both", "persistent"])]
    assert (ranked(ranking.mistakes), ranked(ranking.checks)) == (expected, expected)


def test_a_function_that_is_not_written_is_no_mistake_and_code_that_does_not_load_is_one(room):
    stub = Problem(title="", function="f", message="", unwritten=True)
    room.submit("starting", problems=[stub], checks=making("any")["checks"])
    room.submit("typo", "x = (", error=CodeError(message="SyntaxError: '(' was never closed", line=1))
    ranking = room.do(rank, room.group, room.assignment)
    assert (ranking.unwritten, ranking.checks) == ([("f", 1)], [])
    assert ranked(ranking.mistakes) == [("The code does not load: SyntaxError", ["typo"])]


def test_examples_are_few_and_differ(room):
    for number, value in enumerate("abcddd"):
        room.submit(f"learner{number}", f"# {number}\ndef f():\n    return {value}", **making("one"))
    [finding] = room.do(rank, room.group, room.assignment).mistakes
    assert [each.excerpt.code[-1] for each in finding.examples] == list("dcba"[:EXAMPLES])


def test_an_example_has_the_failing_case_if_the_report_has_one(room):
    case = Evidence(call="f(x)", inputs=[Shown(name="x", rows=[["1"]], marked=[(0, 0)])])
    room.submit("one", problems=[Problem(title="a", message="", evidence=case), Problem(title="b", message="")])
    findings = room.do(rank, room.group, room.assignment).mistakes
    assert [each.examples[0].evidence for each in findings] == [case, None]
