from playwright.sync_api import expect

from tests.nodes import until

HOSTILE = "<img src=x onerror=alert(1)><b id=planted>"


def test_the_starter_reads_as_not_written_yet(workspace, bpr):
    workspace.run()
    expect(workspace.results.locator(".problem.unwritten")).to_have_count(len(bpr.functions))
    expect(workspace.results.locator(".frame, .mark.failed, .mark.error")).to_have_count(0)


def test_many_checks_failing_for_one_cause_are_one_problem(workspace, summed):
    workspace.run(summed)
    expect(workspace.results.locator(".problem")).to_have_count(1)
    failed = workspace.results.locator(".checks details", has=workspace.page.locator(".mark.failed"))
    assert failed.count() > 2
    failed.first.click()
    expect(failed.first.locator(".expected")).to_be_visible()


def test_the_problems_account_for_every_check_that_did_not_pass(workspace, bpr):
    broken = bpr.reference + "\nbpr_mf_loss = lambda *arguments, **named: 1 / 0"
    workspace.run(broken)
    expect(workspace.results.locator(".problem > summary")).to_contain_text("checks and the experiment")
    workspace.run(broken + "\neligible_negatives = bpr_mf_loss")
    expect(workspace.results).to_contain_text("One more check, the experiment, has not passed")
    workspace.run(bpr.starter)
    expect(workspace.results).not_to_contain_text("One more check")


def test_a_count_in_the_experiment_keeps_all_its_digits(workspace, bpr):
    def with_metrics(route):
        run = route.fetch(url=route.request.url.replace("wait=0.7", "wait=60")).json()
        run["experiment"]["metrics"] = {"entries": 16384, "loss": 0.123456, "diverged": 1e30}
        route.fulfill(json=run)

    workspace.page.route("**/runs?wait=*", with_metrics)
    workspace.run(bpr.reference)
    expect(workspace.results.locator(".metrics dd")).to_have_text(["16,384", "0.1235", "1.00e+30"])


def test_a_click_on_a_frame_goes_to_its_line(workspace, bpr):
    code = bpr.reference + "\n" * 200 + "def bpr_mf_loss(*arguments, **named):\n    return 1 / 0\n"
    workspace.run(code + "\n" * 200)
    workspace.results.get_by_role("button", name=f"Line {len(code.splitlines())}").first.click()
    expect(workspace.editor).to_be_focused()
    expect(workspace.page.locator(".cm-activeLine")).to_have_text("return 1 / 0")
    expect(workspace.page.locator(".cm-activeLine")).to_be_in_viewport()


def test_a_click_finds_its_line_after_edits_above_and_below(workspace):
    workspace.run("a = 1\nb = 1 / 0\nc = 3")
    for code, wanted in [
        ("a = 1\nb = 1 / 0\nc = 4", "b = 1 / 0"),
        ("z = 0\na = 1\nb = 1 / 0\nc = 3", "b = 1 / 0"),
        ("z = 0\na = 1\nb = 1 / 0\nc = 4", "b = 1 / 0"),
        ("a = 1\nb = 2\nc = 3", "b = 2"),
    ]:
        workspace.write(code)
        workspace.results.get_by_role("button", name="Line 2").click()
        expect(workspace.editor.locator(".cm-activeLine")).to_have_text(wanted)


def test_a_syntax_error_is_shown_alone_and_marks_its_line_until_that_is_edited(workspace):
    page = workspace.page
    workspace.run("fine = 1\nbroken = = 2\n")
    expect(workspace.results).to_contain_text("SyntaxError")
    expect(workspace.results.locator(".checks")).to_have_count(0)
    workspace.editor.press("Control+Home")
    page.keyboard.press("Enter")
    expect(workspace.editor.locator(".fault")).to_have_text("broken = = 2")
    workspace.results.get_by_role("button", name="Line 2").click()
    page.keyboard.press("Delete")
    expect(workspace.editor.locator(".fault")).to_have_count(0)


def test_several_mistakes_are_each_named_and_the_first_is_open(workspace, summed):
    workspace.run(summed.replace("~interactions", "interactions"))
    problems = workspace.results.locator(".problem")
    expect(problems.locator("h3")).to_contain_text(["marks the observed items", "summed"])
    expect(problems.first.locator(".actual mark").first).to_be_visible()
    expect(problems.last.locator(".explanation")).to_be_hidden()


def test_a_limit_is_named_and_the_other_function_is_still_graded(workspace, bpr):
    workspace.run(bpr.reference + "\ndef bpr_mf_loss(*arguments, **named):\n    return bytearray(2**32)\n")
    expect(workspace.results.locator(".problem")).to_contain_text("512 MiB")
    expect(workspace.results.locator(".problem > summary .mark")).to_have_accessible_name("met a limit")
    expect(workspace.results.locator(".checks .mark.passed").first).to_be_visible()


def test_the_counterexample_runs_against_the_present_code(workspace, bpr, summed):
    workspace.run(summed)
    workspace.click("Show it as code")
    expect(workspace.results.locator(".source")).to_be_visible()
    workspace.click("Run this case")
    expect(workspace.results).to_contain_text("Your present code fails this case")
    workspace.write(bpr.reference)
    workspace.click("Run this case")
    expect(workspace.results).to_contain_text("Your present code passes this case")
    workspace.editor.press("x")
    expect(workspace.results).not_to_contain_text("passes this case")


def test_solved_is_said_only_of_the_code_that_solved(workspace, bpr):
    solved = workspace.results.get_by_role("heading", name="Solved")
    workspace.run(bpr.reference)
    expect(solved).to_be_visible()
    workspace.editor.press("x")
    expect(solved).to_have_count(0)
    expect(workspace.results).to_contain_text("The editor now holds different code")
    workspace.editor.press("Backspace")
    expect(solved).to_be_visible()


def test_what_stopped_a_script_is_in_sight_however_much_it_printed(workspace):
    output = workspace.page.get_by_role("tabpanel", name="Output")
    workspace.run("for i in range(99_999): print(i)\n1 / 0", button="Run my code")
    expect(output.get_by_text("ZeroDivisionError")).to_be_in_viewport()
    expect(output.get_by_text("Only the beginning is kept")).to_be_in_viewport()
    workspace.editor.press("x")
    expect(output).to_contain_text("This ran before your latest edit")


def test_charts_that_failed_to_load_say_so_and_can_be_loaded_again(workspace, bpr, allowed_errors, drawn_charts):
    allowed_errors.append("ERR_FAILED")
    failures = workspace.results.get_by_text("This chart did not load")
    workspace.page.route("**/charts/*", lambda route: route.abort())
    workspace.run(bpr.reference)
    expect(failures).to_have_count(2)
    workspace.page.unroute("**/charts/*")
    workspace.click("Try again")
    expect(failures).to_have_count(0)
    assert len(drawn_charts(workspace.page)) == 2


def test_markup_from_the_learners_code_stays_text(workspace):
    page = workspace.page
    code = f"print({HOSTILE!r})\nraise ValueError('`{HOSTILE}` {HOSTILE}')  # '></main>\n"
    workspace.save(code)
    workspace.run()
    expect(workspace.results.locator(".printed")).to_have_text(HOSTILE)
    expect(workspace.results.locator(".message").first).to_contain_text(f"{HOSTILE} {HOSTILE}")
    workspace.run(button="Run my code")
    expect(page.get_by_role("tabpanel", name="Output")).to_contain_text(HOSTILE)
    expect(workspace.tab("History")).to_contain_text(HOSTILE)
    expect(page.locator("#planted, img[src=x]")).to_have_count(0)
    page.reload()
    expect(workspace.editor).to_contain_text("'></main>")


def test_an_earlier_run_can_be_opened_and_its_code_restored(workspace, bpr):
    workspace.run("first = (")
    workspace.run(bpr.reference)
    runs = workspace.tab("History").get_by_role("listitem")
    expect(runs).to_have_count(2)
    expect(runs.first).to_contain_text("Solved")
    runs.last.get_by_role("button", name="Open").click()
    expect(workspace.results).to_contain_text("Your code did not load")
    workspace.tab("History")
    runs.last.get_by_role("button", name="Restore code").click()
    expect(workspace.editor).to_have_text("first = (")


def test_a_result_says_when_the_exercise_has_changed_since(workspace, bpr):
    page = workspace.page
    workspace.run(bpr.reference)
    page.reload()
    expect(workspace.results).to_contain_text("Solved")
    expect(workspace.results).not_to_contain_text("has changed")
    page.route("**/api/runs/*", lambda route: route.fulfill(json=route.fetch().json() | {"version": "older"}))
    page.reload()
    expect(workspace.results).to_contain_text("The exercise or its grader has changed since this run")


def test_a_raise_left_over_from_the_starter_is_pointed_out(workspace, bpr):
    workspace.run(bpr.reference.replace("return ~", "raise NotImplementedError\n    return ~"))
    workspace.results.get_by_role("button", name="Replace line").click()
    expect(workspace.editor.locator(".cm-activeLine")).to_have_text("raise NotImplementedError")


def test_tab_passes_small_tables_by_and_reaches_the_hints(workspace, summed):
    workspace.run(summed)
    problem = workspace.results.locator(".problem")
    expect(problem.locator(".cells").first).to_have_attribute("tabindex", "-1")
    problem.locator("summary").focus()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        workspace.page.keyboard.press(key)
    expect(workspace.page.locator("#hints-bpr_mf_loss")).to_be_focused()


def test_the_line_arrives_after_the_verdict_and_the_case_can_be_stepped_through(workspace, bpr, serious_findings):
    page, results = workspace.page, workspace.results
    code = bpr.reference.replace("item_factors.square()", "item_factors.abs()")

    def starts_a_search():
        with page.expect_response(lambda each: each.request.method == "POST" and "/runs" in each.url) as sent:
            workspace.run(code)
        return sent.value.json()["locating"]

    # A site that is still searching for earlier tests' lines starts no new search.
    until(starts_a_search)
    expect(results.locator(".line-note")).to_contain_text("A small change to this line")
    results.locator(".problem .frame").click()
    expect(workspace.editor.locator(".fault.cm-activeLine")).to_contain_text("item_factors.abs()")

    page.set_viewport_size({"width": 360, "height": 740})
    workspace.click("Run this case")
    steps = results.locator(".steps li")
    expect(steps.filter(has_text="x = (user_factors")).to_contain_text("x float64 [")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_findings(page) == []
    steps.first.get_by_role("button").focus()
    for key in ("End", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(workspace.editor.locator(".cm-activeLine")).to_contain_text("item_factors.abs()")
