"""Puts the learner's exceptions into words, with the cause where it is a familiar one."""

import difflib
import re
from collections.abc import Collection

from grader.report import CodeError, Frame
from grader.sandbox.wire import Raised

_LONGEST_LINE = 200
_MOST_NAMES = 500
_IMPORTS = (
    "You can import `torch`, `numpy`, `einops`, `jaxtyping` and the ordinary standard library, such as `math` and "
    "`itertools`. Any other module is not available here, so take out the code that uses it."
)
_IN_A_LINE_WITH_A_SYNTAX_ERROR = {
    r"^\s*(```|~~~)": "This is a Markdown fence. Delete it, and the one that closes it.",
    r"^\s*[%!]": "This is a notebook magic or shell command, not Python. Delete the line.",
    r"^\s*(>>>|In \[)": "This is an interactive prompt. Delete it.",
}
_IN_A_SYNTAX_ERROR = {
    r"U\+201[89CDE]": "This is a curly quote, as documents write them. Type a straight one, ' or \", in its place.",
    r"U\+(00A0|200[0-9A]|202F|3000)": "This is a no-break space, or one like it, as pasted text holds. Retype it.",
    r"U\+(200[B-F]|FEFF)": "This is an invisible character, as pasted text holds. Retype the line.",
    r"U\+(2212|201[0-4])": "This is a typographic dash. Type a plain minus sign, -, in its place.",
}
_BY_TYPE = {
    "ModuleNotFoundError": _IMPORTS,
    "EOFError": "`input()` has nobody to ask here. Write the value into the code.",
    "SystemExit": "`exit()` ends the program before it can be checked. Remove the call.",
    "RecursionError": "This is Python's limit on recursion depth. Does a function call itself without end?",
    "PermissionError": "The sandbox has no files, network, processes or threads.",
}
_IN_THE_TEXT = {
    r"CUDA|NVIDIA|\b(cuda|mps)\b": "There is no GPU here. Remove `.cuda()`, and keep tensors on the inputs' device.",
    r"can't start new thread": _BY_TYPE["PermissionError"],
    r"bitwise_xor|for \^": "In Python `^` is exclusive or. A power is `**`.",
    r"name 'F' is not defined": "Add `import torch.nn.functional as F` at the top.",
    r"name 'np' is not defined": "Add `import numpy as np` at the top.",
    r"numpy\(\) on Tensor|out=NoneType": "NumPy would lose the gradient. Use torch's own function.",
    r"argument 'axis'": "`axis` is NumPy's word. Use torch's own function, which takes `dim`.",
    r"get_ipython": "This is a notebook magic, not Python. Delete the line.",
}


def refuse_source(code: str) -> CodeError | None:
    """The faults that Python would pass over, or report without a line."""
    if not code.strip():
        return CodeError(message="The file is empty. Begin from the starter.")
    if code.lstrip().startswith("{") and '"nbformat"' in code:
        return CodeError(message="This is a notebook, not Python. Copy the code of its cells into one module.")
    if "\0" in code:
        message = "The code holds a NUL byte. Delete it, or save the file as plain UTF-8 text."
        return CodeError(message=message, line=code.count("\n", 0, code.index("\0")) + 1)
    return None


def explain_exception(raised: Raised, code: str, provided: Collection[str]) -> CodeError:
    """Its line is the innermost one that the learner wrote, and so not one in a helper that the starter provides."""
    lines = code.split("\n")
    frames = [
        Frame(line=line, function=function, source=lines[line - 1].strip()[:_LONGEST_LINE])
        for line, function in raised.frames
        if 0 < line <= len(lines)
    ]
    if frames and raised.shapes:
        frames[-1] = frames[-1].model_copy(update={"shapes": raised.shapes})
    message = f"{raised.types[0]}: {raised.text}" if raised.text else raised.types[0]
    if raised.types[0] == "NotImplementedError" and not raised.text and frames:
        message = f"`{frames[-1].function}` is not written yet."
    elif advice := _advice(raised, frames[-1].source if frames else "", provided):
        message = f"{message.rstrip('.')}. {advice}"
    own = [each.line for each in frames if each.function not in provided]
    return CodeError(message=message, line=own[-1] if own else None, frames=frames)


def explain_missing(function: str, defined: dict[str, int]) -> CodeError:
    message = f"The module has no function `{function}`."
    # The names come from the sandbox, and comparing them takes the judge's time.
    ours = {name.lower(): name for name, line in list(defined.items())[:_MOST_NAMES] if line and len(name) < 100}
    if close := difflib.get_close_matches(function.lower(), ours, n=1, cutoff=0.7):
        name = ours[close[0]]
        return CodeError(message=f"{message} Is `{name}` a misspelling of it?", line=defined[name])
    return CodeError(message=f"{message} Define it at the top level, as the starter does.")


def _advice(raised: Raised, source: str, provided: Collection[str]) -> str | None:
    if "SyntaxError" in raised.types:
        return _first_match(_IN_A_LINE_WITH_A_SYNTAX_ERROR, source) or _first_match(_IN_A_SYNTAX_ERROR, raised.text)
    if "NameError" in raised.types and (deleted := [name for name in provided if f"'{name}'" in raised.text]):
        return f"The starter provides `{deleted[0]}`, and it has been deleted. Copy it back from the starter."
    if "ModuleNotFoundError" in raised.types and (part := re.search(r"'(torch|numpy|einops)\.", raised.text)):
        return f"Check the spelling. If it is right, that part of `{part[1]}` is not loaded here, so do without it."
    by_type = next((_BY_TYPE[each] for each in raised.types if each in _BY_TYPE), None)
    return by_type or _first_match(_IN_THE_TEXT, raised.text)


def _first_match(advice: dict[str, str], text: str) -> str | None:
    return next((each for pattern, each in advice.items() if re.search(pattern, text)), None)
