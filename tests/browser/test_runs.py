"""Runs that wait or go astray. A test holds the requests, so that the machine's speed plays no part."""

from playwright.sync_api import expect

from tests.firefox import not_in_firefox

SUBMIT, FOLLOW = "**/runs?wait=*", "**/api/runs/*"


def leave_running(route):
    """The server gets the request, but the page is told that the run is not over."""
    route.fulfill(status=202, json=route.fetch().json() | {"status": "running"})


def finish(route):
    route.continue_(url=route.request.url.partition("?")[0] + "?wait=300")


def test_a_queued_run_says_where_it_stands(workspace, allowed_errors):
    allowed_errors.append("404")
    queued = {"id": "0", "status": "queued", "position": 7}
    workspace.page.route(SUBMIT, lambda route: route.fulfill(status=202, json=queued))
    next_poll = workspace.hold("GET", FOLLOW)
    workspace.click("Run tests")
    expect(workspace.page.locator("#progress")).to_contain_text("7 ahead of you")
    next_poll().fulfill(json=queued | {"position": 0})
    expect(workspace.page.locator("#progress")).to_contain_text("you are next")
    next_poll().fulfill(status=404, json={"detail": "You have no such run."})
    expect(workspace.page.locator("#trouble")).to_contain_text("no such run")


@not_in_firefox("relay a held request")
def test_a_slow_run_shows_that_it_is_going_and_survives_a_lost_connection(workspace, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    page = workspace.page
    page.route(SUBMIT, leave_running)
    next_poll = workspace.hold("GET", FOLLOW)
    workspace.write("print('awake')")
    workspace.click("Run my code")
    expect(page.locator("#progress")).to_contain_text("Still running")
    expect(page.get_by_role("button", name="Run tests")).to_be_disabled()
    next_poll().abort()
    retry = next_poll()
    expect(page.locator("#progress")).to_contain_text("Your run is kept")
    finish(retry)
    expect(page.get_by_role("tabpanel", name="Output")).to_have_text("awake")


def test_a_result_that_an_edit_overtook_says_so_until_its_code_is_back(workspace):
    next_run = workspace.hold("POST", SUBMIT)
    workspace.write("broken = (")
    workspace.click("Run tests")
    workspace.write("mended = ()")
    next_run().continue_()
    expect(workspace.results).to_contain_text("The editor now holds different code")
    workspace.click("Restore its code")
    expect(workspace.editor).to_have_text("broken = (")
    expect(workspace.results).not_to_contain_text("other code")


@not_in_firefox("relay a held request")
def test_a_reload_during_a_run_goes_on_waiting_for_it(workspace):
    workspace.save("broken = (")
    workspace.run()
    next_poll = workspace.hold("GET", FOLLOW)
    workspace.page.reload()
    leave_running(next_poll())
    expect(workspace.page.locator("#progress")).to_contain_text("Still running")
    finish(next_poll())
    expect(workspace.results).to_contain_text("Your code did not load")


def test_no_click_is_swallowed_while_a_run_is_going(workspace, summed):
    workspace.run(summed)
    next_run = workspace.hold("POST", SUBMIT)
    workspace.click("Run tests")
    workspace.tab("History").get_by_role("button", name="Open").click()
    expect(workspace.results).to_be_focused()
    workspace.click("Run this case")
    expect(workspace.results).to_contain_text("Another run is still going")
    next_run().continue_()
    expect(workspace.results).not_to_contain_text("Another run")


def test_a_full_queue_and_a_lost_connection_are_named(workspace, context, allowed_errors):
    allowed_errors += ["429", "ERR_INTERNET_DISCONNECTED"]
    refusal = {"detail": "The queue is full."}
    workspace.page.route(SUBMIT, lambda route: route.fulfill(status=429, json=refusal), times=1)
    workspace.run()
    expect(workspace.page.locator("#trouble")).to_contain_text("Not run. The queue is full.")
    context.set_offline(True)
    workspace.run()
    expect(workspace.page.locator("#trouble")).to_contain_text("cannot be reached")


@not_in_firefox("relay a held request")
def test_a_run_whose_answer_was_lost_is_found_and_never_called_not_run(workspace, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    trouble = workspace.page.locator("#trouble")
    workspace.page.route(SUBMIT, lambda route: (route.fetch(), route.abort()), times=1)
    workspace.run("broken = (")
    expect(workspace.results).to_contain_text("Your code did not load")
    expect(trouble).to_be_empty()
    # The same code again, which never arrives. The first run must not be taken for it.
    workspace.page.route(SUBMIT, lambda route: route.abort())
    workspace.run()
    expect(trouble).to_contain_text("may or may not have run")


def test_a_grader_error_is_shown_as_ours_with_its_cause(workspace, bpr):
    run = {"id": "0", "code": bpr.starter, "status": "grader_error", "grader_error": "The judge died.", "solved": False}
    run |= {"problems": [], "regrades": []}
    workspace.page.route(SUBMIT, lambda route: route.fulfill(json=run))
    workspace.run()
    expect(workspace.results).to_contain_text("The fault is ours")
    expect(workspace.results).to_contain_text("The judge died.")
