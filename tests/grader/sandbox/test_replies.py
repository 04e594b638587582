"""Whatever bytes come out of a sandbox, the judge gives a verdict and never a grader error."""

import math
import pickle
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.catalog import read_exercise
from grader.report import Report
from grader.sandbox import wire

KIT = Path(__file__).parents[1] / "exercises/kit"
EXTREMES = [math.nan, math.inf, -math.inf, 1.7e308, -1.7e308, 3e38, 5e-324, 0.0, -1.0, 255.0]
NAMES = ["user_factors", "item_factors", "triples", "interactions", "user_ids", "eligible_negatives", "bpr_mf_loss"]
MEANINGFUL = [
    "None",
    "ValueError",
    "NotImplementedError",
    "SyntaxError",
    "NameError",
    "SystemExit",
    "x" * wire.MAX_TEXT,
]

texts = st.text(max_size=8) | st.sampled_from(NAMES + MEANINGFUL)
counts = st.integers(0, 80) | st.integers(0, (1 << 31) - 1)


@st.composite
def arrays(draw):
    dtype = draw(st.sampled_from(sorted(wire.DTYPES)))
    shape = draw(st.lists(st.integers(0, 3), max_size=3) | st.sampled_from([[1] * 8, [0, wire.MAX_ENTRIES]]))
    size = math.prod(shape) * wire.DTYPES[dtype].itemsize
    return wire.Array(dtype, tuple(shape), draw(st.binary(min_size=size, max_size=size)))


values = arrays() | st.builds(wire.Other, texts)
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.sampled_from(EXTREMES[1:]) | texts
trees = st.recursive(
    values | scalars | st.builds(wire.Bytes, st.binary(max_size=3)),
    lambda inner: (
        st.builds(wire.Items, st.sampled_from(["list", "tuple"]), st.lists(inner, max_size=3).map(tuple))
        | st.builds(wire.Entries, st.lists(st.tuples(inner, inner), max_size=2).map(tuple))
    ),
    max_leaves=6,
)
raised = st.builds(
    wire.Raised, st.lists(texts, min_size=1, max_size=3), texts, st.lists(st.tuples(counts, texts), max_size=3)
)
tables = st.dictionaries(texts, values, max_size=3) | raised
FIELDS = {
    "result": trees | raised,
    "gradients": tables,
    "changes": st.dictionaries(st.sampled_from(NAMES[:5]), st.sampled_from(wire.Change), max_size=1),
    "changed_earlier_result": st.booleans(),
}
loaded = st.builds(wire.Loaded, st.none() | raised, st.dictionaries(texts, counts, max_size=4))
names = st.dictionaries(texts, st.lists(texts, max_size=2), max_size=2)
readings = st.builds(wire.Reading, names, names)
answers = st.builds(wire.Answers, st.lists(st.builds(wire.Answer, **FIELDS), max_size=4))
replies = loaded | readings | st.builds(wire.Trained, tables) | answers


def body(message):
    return wire.encode(message)[wire.HEADER_BYTES :]


@given(replies)
def test_a_reply_arrives_as_it_was_sent(reply):
    assert wire.decode_reply(body(reply)) == reply


@settings(max_examples=300)
@given(replies, st.integers(0, 1000), st.integers(0, 4), st.binary(max_size=5))
def test_damaged_bytes_decode_to_a_sound_reply_or_to_none(reply, at, cut, inserted):
    data = body(reply)
    at %= len(data)
    decoded = wire.decode_reply(data[:at] + inserted + data[at + cut :])
    assert decoded is None or wire.decode_reply(body(decoded)) == decoded


@pytest.mark.parametrize(
    "value",
    [
        ["Array", "float64", [2], bytes(8)],
        ["Array", "float64", [-1, -1], bytes(8)],
        ["Array", "object", [1], bytes(8)],
        ["Array", "bool", [1] * (wire.MAX_RANK + 1), bytes(1)],
        ["Array", "bool", [wire.MAX_ENTRIES + 1], bytes(wire.MAX_ENTRIES + 1)],
        ["Array", "bool", [0, 1 << 30, 1 << 30, 1 << 30], b""],
        ["Other", "x" * (wire.MAX_TEXT + 1)],
        ["Other", msgspec.Raw(b"\xa3\xed\xa0\x80")],
        ["Other", "", msgspec.Raw(b"\x91" * 1_000_000 + b"\x90")],
        msgspec.Raw(b"\xdd\xff\xff\xff\xff"),
    ],
    ids=["short", "negative", "objects", "rank", "size", "empty", "text", "surrogate", "nesting", "claimed length"],
)
def test_a_value_out_of_bounds_is_no_reply(value):
    assert wire.decode_reply(msgspec.msgpack.encode(["Trained", {"w": ["Array", "bool", [1], bytes(1)]}]))
    assert wire.decode_reply(msgspec.msgpack.encode(["Trained", {"w": value}])) is None


def nested(depth, width=1):
    return ["Items", "list", [nested(depth - 1, width)] * width] if depth else None


@pytest.mark.parametrize(
    ("result", "sound"),
    [
        (nested(wire.MAX_DEPTH), True),
        (nested(wire.MAX_DEPTH + 1), False),
        (["Entries", [[nested(wire.MAX_DEPTH), None]]], False),
        (msgspec.Raw(b"\x93\xa5Items\xa4list\x91" * 100_000 + b"\xc0"), False),
        (nested(1, wire.MAX_NODES), True),
        (nested(2, 91), False),
    ],
    ids=["deepest", "too deep", "a key too deep", "far too deep", "widest", "too many parts"],
)
def test_a_tree_is_bounded_in_depth_and_size(result, sound):
    assert (wire.decode_reply(msgspec.msgpack.encode(["Answers", [["Answer", result]]])) is not None) == sound


# The real answers, with some of them altered: lies that are nearly right get furthest into the judge.
LIAR = """
import itertools, pickle, sys
import numpy as np
from msgspec.structs import replace

child = sys.modules["grader.sandbox.child"]
wire, LIES = child.wire, pickle.loads({lies!r})
numbers = itertools.count()

def distort(value, how):
    if isinstance(value, dict):
        return {{name: distort(each, how) for name, each in value.items()}}
    if isinstance(value, wire.Items):
        return replace(value, items=tuple(distort(each, how) for each in value.items))
    if not isinstance(value, wire.Array):
        return value
    entries = value.numpy().copy()
    with np.errstate(all="ignore"):
        match how:
            case "fill", number, step: entries.reshape(-1)[::step] = np.array(number).astype(entries.dtype)
            case "scale", number: entries = np.asarray(entries * number).astype(entries.dtype)
            case "bytes", byte: return replace(value, data=bytes([byte]) * len(value.data))
            case "dtype", dtype: entries = entries.astype(wire.DTYPES[dtype])
            case "shape", shape: return replace(value, shape=(*shape, entries.size))
    return wire.Array.of(entries)

def lie(answer, case):
    number = next(numbers)
    for every, start, field, how in LIES.get("answers", []):
        if number % every == start % every:
            told = distort(getattr(answer, field), how) if isinstance(how, tuple) else how
            answer = replace(answer, **{{field: told}})
    return answer

def train(module, source, room, honest=child.__dict__.setdefault("honest_train", child.train)):
    how = LIES.get("training", ())
    return wire.Trained(distort(honest(module, source, room).outputs, how) if isinstance(how, tuple) else how)

def perform(module, case, honest=child.__dict__.setdefault("honest_perform", child.perform)):
    return [lie(answer, case) for answer in honest(module, case)]

child.train, child.perform = train, perform
if loaded := LIES.get("loaded"):
    encode = child.__dict__.setdefault("honest_encode", wire.encode)
    wire.encode = lambda reply: encode(loaded if isinstance(reply, wire.Loaded) else reply)
"""
distortions = st.one_of(
    st.tuples(st.just("fill"), st.sampled_from(EXTREMES), st.integers(1, 3)),
    st.tuples(st.just("scale"), st.sampled_from([*EXTREMES, 2.0, 1 + 1e-8])),
    st.tuples(st.just("bytes"), st.sampled_from([1, 2, 127, 255])),
    st.tuples(st.just("dtype"), st.sampled_from(sorted(wire.DTYPES))),
    st.tuples(st.just("shape"), st.sampled_from([(), (1,), (1,) * 7])),
)
lies = st.one_of(
    st.tuples(st.sampled_from([1, 2, 3, 7, 50]), st.integers(0, 49), st.just(field), how)
    for field, how in [*FIELDS.items(), ("result", distortions), ("gradients", distortions)]
)


def verdict_on(grade, exercise, **told):
    report = grade(exercise.reference + LIAR.format(lies=pickle.dumps(told)), exercise.slug, seed=0)
    assert report.grader_error is None
    for text in (report.model_dump_json(), report.compact_json()):
        assert Report.model_validate_json(text) == report
    assert grade.grader.restarts == 0
    return report


def test_the_liar_passes_when_it_tells_no_lie(grade, bpr):
    assert verdict_on(grade, bpr).solved


@given(st.lists(lies, min_size=1, max_size=4), distortions | tables)
def test_any_answers_get_a_verdict(grade, bpr, answers, training):
    verdict_on(grade, bpr, answers=answers, training=training)


@pytest.fixture(scope="module")
def grade_kit(start_grader):
    return start_grader(exercises_dir=KIT.parent, warm=[KIT.name])


@settings(max_examples=30)
@given(st.lists(lies, min_size=1, max_size=4))
def test_any_answers_to_scenarios_predicates_and_trees_get_a_verdict(grade_kit, answers):
    verdict_on(grade_kit, read_exercise(KIT), answers=answers)


@settings(max_examples=20)
@given(loaded)
def test_any_account_of_the_module_gets_a_verdict(grade, bpr, loaded):
    verdict_on(grade, bpr, loaded=loaded)


def test_an_experiment_fails_on_extreme_numbers(grade, bpr):
    for number in (math.nan, -math.inf, np.finfo(float).max.item()):
        assert verdict_on(grade, bpr, training=("fill", number, 1)).checks[-1].outcome == "failed"
