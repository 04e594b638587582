"""A host on which part of the confinement silently does nothing must not grade."""

import os

import pytest

from grader.supervisor import CannotGradeError

DEFECTS = {
    "no filter": ("import pyseccomp; pyseccomp.SyscallFilter.load = lambda _: None", "could open a file"),
    "no memory cap": (
        "import resource as r; real = r.setrlimit; r.setrlimit = lambda *_: real(r.RLIMIT_CORE, (0, 0))",
        "could pass the memory limit",
    ),
    "a kernel without seccomp": (
        "import pyseccomp; pyseccomp.SyscallFilter.load = lambda _: pyseccomp._check_status(-22)",
        "(?s)could not start.*Invalid argument",
    ),
}


@pytest.fixture
def start_with(start_grader, tmp_path, monkeypatch):
    """Python runs `sitecustomize` as it starts, in the judge and in the template."""

    def start(defect):
        (tmp_path / "sitecustomize.py").write_text(defect)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        return start_grader(warm=[])

    return start


@pytest.mark.parametrize(("defect", "reason"), DEFECTS.values(), ids=DEFECTS)
def test_the_grader_refuses_and_says_why(start_with, defect, reason):
    with pytest.raises(CannotGradeError, match=f"{reason}.*Docker image"):
        start_with(defect)


def test_memory_that_sandboxes_would_share_is_refused(start_with, capfd, monkeypatch):
    monkeypatch.setattr("grader.supervisor.FAILED_STARTS", 1)
    with pytest.raises(CannotGradeError, match=r"stopped while starting: .*one run could reach another"):
        start_with("import mmap; shared = mmap.mmap(-1, 1, mmap.MAP_SHARED)")
    assert "one run could reach another" in capfd.readouterr().err
