"""The real judge and its sandboxes, for tests that need no site."""

from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal

from grader.client import Grader
from grader.job import Job
from grader.limits import Limits


class Grade:
    """`grade(code, exercise="bpr", **job_fields)` gives the report."""

    def __init__(self, portal, grader):
        self.portal, self.grader = portal, grader

    def __call__(self, code, exercise="bpr", **fields):
        return self.soon(code, exercise, **fields).result(timeout=300)

    def soon(self, code, exercise="bpr", **fields):
        """Gives a future at once."""
        return self.portal.start_task_soon(self.grader.grade, Job(exercise=exercise, code=code, **fields))


def start(stack, limits=None, exercises_dir=None, warm=("bpr",)):
    portal = stack.enter_context(start_blocking_portal())
    grader = Grader(limits or Limits(judges=1), exercises_dir, list(warm))
    stack.enter_context(portal.wrap_async_context_manager(grader))
    portal.call(grader.wait_until_ready)
    return Grade(portal, grader)


@pytest.fixture(scope="session")
def grade():
    """One judge, with the default limits, for all tests that leave it running."""
    with ExitStack() as stack:
        yield start(stack)


@pytest.fixture(scope="module")
def start_grader():
    """Starts a judge that lasts for the module: `start_grader(limits=None, exercises_dir=None, warm=["bpr"])`."""
    with ExitStack() as stack:
        yield lambda *args, **options: start(stack, *args, **options)
