"""One sandbox's whole life: be confined, warm up, then answer the judge until it is killed."""

import contextlib
import functools
import io
import os
import signal
import traceback
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

import numpy as np
import pyseccomp
from msgspec.structs import replace

from grader.process import die_with_parent
from grader.sandbox import wire
from grader.sandbox.calls import perform, train
from grader.sandbox.confine import CHANNEL, confine
from grader.sandbox.module import Submission, describe
from grader.sandbox.preload import rehearse, reseed
from grader.sandbox.printing import Printed, capture_printing
from grader.sandbox.reading import read
from grader.sandbox.sightings import watch
from grader.sandbox.steps import Recorder
from grader.sandbox.variables import innermost_frame
from grader.sandbox.variants import Variants


def main(
    template: int,
    channel: int,
    output: int,
    system_calls: pyseccomp.SyscallFilter,
    memory_bytes: int,
    output_bytes: int,
    rehearses: bool,
) -> NoReturn:
    try:
        die_with_parent(template)
        signal.set_wakeup_fd(-1)
        # Otherwise every fork would draw the same numbers. The random module reseeds itself.
        reseed()
        np.random.seed(int.from_bytes(os.urandom(4)))
        confine(channel, output, system_calls, memory_bytes)
        if rehearses:
            rehearse()
        _serve(capture_printing(output_bytes))
    except MemoryError:
        os._exit(wire.EXIT_OUT_OF_MEMORY)
    except BaseException as error:
        # Code that keeps its memory full leaves none for the next call's inputs, and torch has its own error for that.
        if describe(error).out_of_memory:
            os._exit(wire.EXIT_OUT_OF_MEMORY)
        traceback.print_exc()
    finally:
        os._exit(1)


def _serve(printed: Printed) -> None:
    requests = io.BufferedReader(io.FileIO(CHANNEL, "r", closefd=False), 1 << 16)
    submission = Submission("")
    isolated = False
    recorder: Recorder | None = None
    signal.signal(wire.WHICH_LINE, _tell_the_line)
    while header := requests.read(wire.HEADER_BYTES):
        reply: wire.Reply
        match request := wire.decode_request(requests.read(int.from_bytes(header))):
            case wire.Case():
                if isolated:
                    submission.forget_state()
                reply = wire.Answers(perform(submission.module, request))
            case wire.Load():
                submission = Submission(request.code, "__main__" if request.main else "solution")
                printed.muted = request.quiet
                reply = _recorded(submission.load, recorder)
                printed.muted = False
            case wire.Train():
                reply = train(submission.module, request.source, request.room)
            case wire.Read():
                reply = read(submission.code, request)
            case wire.Snippet():
                reply = _recorded(functools.partial(submission.append, request.source), recorder)
            case wire.Isolate():
                isolated = printed.muted = True
                continue
            case wire.Record():
                recorder = Recorder(request.provided)
                continue
            case wire.Watch():
                submission.forget_state()
                reply = watch(submission.module, request)
            case wire.Vary():
                printed.muted = True
                variants = Variants(submission.code, submission.module, request)
                reply = wire.Varied(variants.lines)
            case wire.Try():
                for reply in variants.answers(request):
                    _send(reply)
                continue
        _send(reply)


def _send(reply: wire.Reply) -> None:
    unsent = wire.encode(reply)
    while unsent:
        unsent = unsent[os.write(CHANNEL, unsent) :]


def _recorded(execute: Callable[[], wire.Loaded], recorder: Recorder | None) -> wire.Loaded:
    if recorder is None:
        return execute()
    with recorder.recording():
        loaded = execute()
    return replace(loaded, steps=recorder.steps, steps_cut=recorder.cut)


def _tell_the_line(_: int, frame: FrameType | None) -> None:
    # While the learner's code is running, no reply is half written.
    if frame := innermost_frame(frame):
        # The code may have closed the channel, and being asked must not end it.
        with contextlib.suppress(OSError):
            _send(wire.Sighting(frame.f_lineno or 0))
