"""Coverage-guided fuzzing of the decoder of sandbox replies. It needs atheris, and is no part of the test suite.

python tests/fuzz/replies.py CORPUS_FOLDER -max_total_time=180

msgspec's wheel is not instrumented, so coverage guides only through our own validation. The seeds make up for that.
"""

import sys
import typing
from pathlib import Path

import atheris
import msgspec

with atheris.instrument_imports(include=["grader"]):
    from grader.sandbox import wire

TABLE = {"w": wire.Array("float64", (2, 1), bytes(16)), "b": wire.Array("bool", (0, 3), b""), "h": wire.Other("None")}
RAISED = wire.Raised(["ValueError", "Exception"], "é", [(3, "loss")], shapes={"x": "float64 (2,)"})
STEP = wire.ScriptStep(2, "loss", [wire.Made("x", "float64 (2,)", "[1, 2]", "[0, 1]")])
TREE = wire.Entries(((wire.Items("tuple", ("a", 1)), wire.Items("list", (TABLE["w"], wire.Bytes(b"b"), 0.5, None))),))
SEEDS = [
    wire.Answers([wire.Answer(TREE)]),
    wire.Reading({"loss": ["mask"]}, {"loss": ["l2"]}),
    wire.Loaded(RAISED, {"loss": 1}),
    wire.Loaded(steps=[STEP], steps_cut=True),
    wire.Sighting(7),
    wire.Varied([3, 3, 9]),
    wire.Trained({"half": wire.Array("bfloat16", (3,), bytes(6))}),
    wire.Trained(TABLE),
    wire.Trained(RAISED),
    wire.Answers([wire.Answer(TABLE["w"], TABLE, {"w": wire.Change.GRAD}, True), wire.Answer(RAISED, RAISED)]),
]


@atheris.instrument_func
def decodes_soundly(data):
    if (reply := wire.decode_reply(data)) is not None:
        # Compared as bytes, because a NaN does not equal itself.
        again = msgspec.msgpack.encode(reply)
        assert msgspec.msgpack.encode(wire.decode_reply(again)) == again
        for array in arrays_in(reply):
            assert array.numpy().shape == array.shape


@atheris.instrument_func
def arrays_in(value):
    match value:
        case wire.Array():
            return [value]
        case wire.Message():
            return arrays_in(msgspec.structs.astuple(value))
        case dict():
            return arrays_in(list(value.values()))
        case list() | tuple():
            return [array for each in value for array in arrays_in(each)]
    return []


if __name__ == "__main__":
    assert {type(seed) for seed in SEEDS} == set(typing.get_args(wire.Reply)), "Each kind of reply needs a seed."
    (corpus := Path(sys.argv[1])).mkdir(exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (corpus / f"seed-{number}").write_bytes(msgspec.msgpack.encode(seed))
    atheris.Setup(sys.argv, decodes_soundly)
    atheris.Fuzz()
