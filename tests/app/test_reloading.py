"""An author's first hour: the manual's smallest exercise, written and then edited under a running site."""

import re
from pathlib import Path

from tests.nodes import until

MANUAL = (Path(__file__).parents[2] / "docs/authors.md").read_text()
FILES = dict(re.findall(r"```\w+\n# (\w+\.\w+)\n(.*?)```", MANUAL, re.DOTALL)) | {"statement.md": "Write `swish`."}


def test_a_new_exercise_and_its_edits_are_picked_up(start_node, tmp_path):
    (root := tmp_path / "exercises").mkdir()
    site = start_node("serve", exercises_dir=root, reload=True).until_health()
    folder, right = root / "swish", FILES["reference.py"]
    doubled = right.replace("return ", "return 2 * ")

    def save(name, text):
        logged = site.log.count("swish")
        (folder / name).write_text(text)
        until(lambda: site.log.count("swish") > logged)

    def run(code):
        return client.post("/api/exercises/swish/runs", json={"code": code}).json()

    with site.client() as client:
        (draft := tmp_path / "swish").mkdir()
        for name, text in FILES.items():
            (draft / name).write_text(text)
        draft.rename(folder)
        until(lambda: client.get("/exercises/swish").status_code == 200)
        assert "The reference is locked" in client.get("/exercises/swish").text
        assert (
            "def swish(x, beta=1.0):\n    raise NotImplementedError"
            in client.get("/api/exercises/swish/draft").json()["code"]
        )
        assert (run(right)["solved"], run(doubled)["solved"]) == (True, False)
        assert [
            each["id"]
            for each in run(right.replace("return x", "return x.detach()").replace("* x)", "* x.detach())"))["mistakes"]
        ] == ["result_detached"]

        save("reference.py", doubled)
        assert (run(right)["solved"], run(doubled)["solved"]) == (False, True)

        save("checks.py", "import math\nmath.tua\n")
        until(lambda: "checks.py: line 2: AttributeError" in site.log)
        save("checks.py", FILES["checks.py"])
        until(lambda: run(doubled)["solved"])
