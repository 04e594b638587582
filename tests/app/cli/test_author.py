import shutil

import pytest

STARTER = "def distance_loss(points, targets{}):\n    raise NotImplementedError\n"
# For each exercise: the file to spoil, how, and what `verify` must say.
SPOILED = {
    "bad-toml": ("exercise.toml", lambda text: text + "title =", "exercise.toml: "),
    "bad-syntax": ("checks.py", lambda _: "import math\ndef f(:\n", "checks.py: line 2: SyntaxError"),
    "bad-name": ("reference.py", lambda text: text.replace("distance_loss", "loss"), "reference.py does not define"),
    "bad-training": ("training.py", lambda text: text + "train = lambda _: 1 / 0\n", "training.py: line "),
    "no-title": ("submissions/wrong/a.py", lambda _: STARTER.format(""), "must begin with a docstring"),
    "uncaught": ("mistakes.py", lambda text: text.replace('".sum()"', '".mean() * 1"'), "passes every check with"),
    "unfair": ("submissions/right/mse_loss.py", lambda _: "distance_loss = max\n", "mse_loss.py is not solved"),
    "given-away": ("starter.py", lambda _: STARTER.format("") + "distance_loss = max\n", "starter.py must load, and"),
    "other-default": ("starter.py", lambda _: STARTER.format("=1"), "(points, targets=1), but"),
    "same-name": ("checks.py", lambda text: text + text[text.index("@check") :], "more than once"),
    "unassigned": ("checks.py", lambda text: text.replace("loss_basics = ", ""), "assign basics(...)"),
    "no-gradients": ("exercise.toml", lambda text: text.replace("diff", "#"), "none of its inputs as differentiable"),
    "short-axis": (
        "experiment.py",
        lambda text: text.replace("True)]", "True).model_copy(update={'x': [1]})]"),
        "for 1 pl",
    ),
    "wrong-check": ("checks.py", lambda text: text.replace("matches(25", "matches(24"), "(it fails one_point)"),
}


@pytest.fixture(scope="module")
def verified(paperkata, tmp_path_factory):
    """What one `verify` says of a new exercise, and of each spoiled copy of it."""
    folder = tmp_path_factory.mktemp("exercises")
    assert paperkata("new", "mine", "--into", folder).returncode == 0
    for slug, (file, spoil, _) in SPOILED.items():
        path = shutil.copytree(folder / "mine", folder / slug) / file
        path.parent.mkdir(exist_ok=True)
        path.touch()
        path.write_text(spoil(path.read_text()))
    with (shutil.copytree(folder / "mine", folder / "twin") / "mistakes.py").open("a") as mistakes:
        mistakes.write(
            'cut = mistake("The targets are fixed", "They move too.", {"- targets": "- targets.detach()"})\n'
        )
    toml = folder / "twin/exercise.toml"
    toml.write_text(f'builds_on = ["droput"]\n{toml.read_text()}')
    return paperkata("verify", *SPOILED, "twin", "mine", "--seeds", "1", env={"PAPERKATA_EXERCISES_DIR": str(folder)})


def test_a_new_exercise_is_fair_beside_broken_ones(verified):
    assert "✓ mine is fair" in verified.stdout
    assert verified.returncode == 1


def test_a_new_exercise_lacks_nothing(verified):
    assert "! " not in verified.stdout.partition("✓ twin is fair")[2]


def test_a_misspelled_slug_to_build_on_is_pointed_out(verified):
    assert "`builds_on` names droput" in verified.stdout


def test_a_mistake_that_equals_a_generic_one_is_pointed_out(verified):
    assert "cut answers every probe like the generic “No gradient reaches `targets`”" in verified.stdout


@pytest.mark.parametrize("slug", SPOILED)
def test_verify_names_the_file_and_the_cause(verified, slug):
    assert f"✗ {slug} is " in verified.stdout
    assert SPOILED[slug][2] in verified.stdout


@pytest.mark.parametrize(("slug", "cause"), [("My Loss", "no slug"), ("bpr", "taken"), ("mine", "File exists")])
def test_new_overwrites_and_hides_nothing(paperkata, tmp_path, slug, cause):
    (tmp_path / "mine").mkdir()
    done = paperkata("new", slug, "--into", tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
