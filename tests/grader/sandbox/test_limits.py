"""A limit or a crash is named for what it is, earlier results are kept, and the other function is still graded."""

import pytest

from grader.limits import Limits
from grader.sandbox import wire

# Filling memory takes time, and much more on some hosts. So only the tests of a time limit have one within reach.
PATIENT = Limits(call_seconds=30, experiment_seconds=30, run_seconds=60, memory_mib=48, output_kib=8)
HURRIED = Limits(call_seconds=0.5, experiment_seconds=1.5, run_seconds=4, output_kib=8)
TIME = ("limit", "Your code met the time limit of 0.5 s for one call.")
MEMORY = ("limit", "Your code met the memory limit of 48 MiB.")
GARBLED = ("error", "Your code garbled the sandbox's answer. Does it write to, or close, a file descriptor?")
SEGFAULT = ("error", "Your code crashed Python: Segmentation fault.")

STOPS = {
    "a loop": ("while True: pass", TIME),
    "a loop inside torch": ("torch.ones(1).expand(1 << 50).sum()", TIME),
    "a loop that blocks signals": (
        "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\nwhile True: pass",
        TIME,
    ),
    "sleep": ("time.sleep(600)", TIME),
    "naps": ("while True: time.sleep(0.001)", TIME),
    "a deadlock": ("import threading; threading.Event().wait()", TIME),
    "reading the channel": ("while True: os.read(3, 1 << 16)", TIME),
    "closing the channel": ("os.close(3); time.sleep(600)", TIME),
    "a trickling reply": ("os.write(3, (1 << 14).to_bytes(4))\nwhile os.write(3, b'x'): time.sleep(0.05)", TIME),
    "endless printing": ("while True: print('x' * 1000)", TIME),
    "endless writing": ("while True: os.write(1, b'x' * 100_000)", TIME),
    "a huge tensor": ("torch.ones(100 << 20)", MEMORY),
    "a huge array": ("np.ones(50 << 20)", MEMORY),
    "a huge list": ("[0] * (50 << 20)", MEMORY),
    "a huge mapping": ("mmap.mmap(-1, 400 << 20, mmap.MAP_PRIVATE)", MEMORY),
    "growing by tensors": ("for _ in range(400): kept.append(torch.ones(1 << 18))", MEMORY),
    "growing by small objects": ("for _ in range(1 << 20): kept.append(bytes(400))", MEMORY),
    "growing, and catching the error": (
        "try:\n    for _ in range(1 << 20): kept.append(bytes(400))\nexcept MemoryError:\n    torch.ones(1 << 20)",
        MEMORY,
    ),
    "a huge tensor behind another error": (
        "try: torch.ones(100 << 20)\nexcept Exception: raise ValueError('bad input')",
        MEMORY,
    ),
    "recursion past Python's limit": ("sys.setrecursionlimit(1 << 22)\ndef down(): down()\ndown()", MEMORY),
    "a segmentation fault": ("ctypes.string_at(0)", SEGFAULT),
    "an overflow of the C stack": (
        "sys.setrecursionlimit(1 << 22)\ndef down(_): list(map(down, [0]))\ndown(0)",
        SEGFAULT,
    ),
    "exiting": ("os._exit(0)", ("error", "Your code ended Python, with exit code 0.")),
    "a reply of 4 GiB": ("while True: os.write(3, b'\\xff' * 100_000)", GARBLED),
    "a reply that is no message": ("os.write(3, bytes([0, 0, 0, 2, 0xC1, 0xC1]))", GARBLED),
    "a reply of the wrong kind": (f"os.write(3, {wire.encode(wire.Loaded())!r})", GARBLED),
}


@pytest.fixture(scope="module")
def grade(start_grader):
    return start_grader(PATIENT)


@pytest.fixture(scope="module")
def hurry(start_grader):
    return start_grader(HURRIED)


def outcomes(report, function):
    return [each.outcome for each in report.checks if each.function == function]


@pytest.mark.parametrize(("lines", "stop"), STOPS.values(), ids=STOPS)
def test_a_stop_is_named_and_spoils_nothing_else(grade, hurry, sabotage, bpr, lines, stop):
    grade = hurry if stop is TIME else grade
    report = grade(sabotage(lines, when="len(calls) == 12"))
    first = outcomes(report, "eligible_negatives")
    at = next(index for index, outcome in enumerate(first) if outcome != "passed")
    assert (report.checks[at].outcome, report.checks[at].message) == stop
    assert at > 0
    assert set(first[at + 1 :]) == {"skipped"}
    assert set(outcomes(report, "bpr_mf_loss")) == {"passed"}
    assert len(report.output) <= 8 << 10
    assert grade(bpr.reference).solved


def test_ordinary_recursion_is_an_error_with_its_line(grade):
    error = grade("def down():\n    down()\ndown()").error
    assert error.line == 2
    assert error.message.startswith("RecursionError")


def test_a_module_that_never_loads_keeps_what_it_printed(hurry):
    report = hurry("print('so far')\nwhile True: pass")
    assert report.error.message == "Your code met the time limit of 0.5 s for executing the module."
    assert report.output == "so far\n"


def test_the_experiment_has_a_limit_of_its_own(hurry, sabotage):
    *checks, experiment = hurry(sabotage("time.sleep(600)", when="'training.py' in str(sys._getframe(1))")).checks
    assert {each.outcome for each in checks} == {"passed"}
    assert experiment.outcome == "limit"
    assert experiment.message == "Your code met the time limit of 1.5 s for the experiment."


def test_slow_calls_add_up_to_the_limit_for_a_run(hurry, sabotage):
    report = hurry(sabotage("time.sleep(0.15)"))
    assert "Your code met the time limit of 4 s for a whole run." in [each.message for each in report.checks]


@pytest.mark.parametrize("lines", ["print('é' * 200_000)", "os.write(2, b'\\xff\\0x' * 100_000)"])
def test_printing_too_much_is_cut_and_is_no_failure(grade, sabotage, lines):
    report = grade(sabotage(lines))
    assert (report.solved, report.output_cut) == (True, True)
    assert 0 < len(report.output.encode()) <= 8 << 10


def test_past_the_limit_a_printed_value_is_not_even_formatted(grade):
    code = """
import contextlib, io
class Slow:
    def __str__(self): raise TimeoutError
print("x" * 100_000)
print(Slow())
with contextlib.redirect_stdout(io.StringIO()) as elsewhere:
    print(1, 2, sep="+")
assert elsewhere.getvalue() == "1+2\\n"
"""
    assert grade(code, mode="script").error is None


def test_most_of_the_memory_can_be_used_and_used_again(grade, sabotage):
    assert grade(sabotage("torch.ones(10 << 20); time.sleep(0.05)", when="len(calls) < 4")).solved


def test_code_that_does_without_the_memory_it_was_refused_is_judged_on_its_answers(grade, sabotage):
    assert grade(sabotage("try: np.ones(50 << 20)\nexcept MemoryError: pass")).solved


def test_a_result_too_large_to_send_is_a_wrong_shape(grade, sabotage):
    report = grade(sabotage("right(*args, **kwargs); return torch.ones(1).expand(1 << 20, 1 << 20)"))
    assert "returned a tensor of shape [1048576, 1048576]" in report.problems[0].message


def test_a_librarys_pages_are_no_way_round_the_memory_limit(grade):
    report = grade(
        """
import ctypes, mmap, time, torch

class Found(ctypes.Structure):
    _fields_ = [("path", ctypes.c_char_p), ("start", ctypes.c_void_p), ("rest", ctypes.c_void_p * 2)]

libc, found = ctypes.CDLL(None), Found()
libc.dladdr(ctypes.CDLL("libtorch_cpu.so").aoti_torch_abi_version, ctypes.byref(found))
size = 100 << 20
assert libc.mprotect(ctypes.c_void_p(found.start), size, mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC) == 0
pages = torch.frombuffer((ctypes.c_char * size).from_address(found.start), dtype=torch.uint8)[:: mmap.PAGESIZE]
pages.copy_(pages.clone())
time.sleep(600)
""",
        mode="script",
    )
    assert report.error.message == MEMORY[1]
