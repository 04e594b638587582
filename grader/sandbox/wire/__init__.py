"""What crosses the wall between the judge and a sandbox. Callers use every part as `wire.NAME`."""

from grader.sandbox.wire.framing import *
from grader.sandbox.wire.limits import *
from grader.sandbox.wire.replies import *
from grader.sandbox.wire.requests import *
from grader.sandbox.wire.values import *
