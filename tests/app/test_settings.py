import sys
import traceback
from pathlib import Path

import pytest

from app.errors import SetupError
from app.settings import Settings, load_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("HOST", "é" * 70),
        ("METRICS_HOST", "a..b"),
        ("IDLE_GUEST_DAYS", "999999"),
        ("IDLE_GUESTS", "9" * 20),
        ("JOBS_PER_ADDRESS", "9999999999"),
        ("SLOW_JOBS_PER_ADDRESS", "9999999999"),
        ("MEMORY_MIB", "9" * 14),
        ("CALL_SECONDS", "-1"),
        ("RUN_SECONDS", "inf"),
        ("PUBLIC_URL", "kata.example"),
        ("PUBLIC_URL", "https://example.org/kata"),
        ("TRUSTED_PROXIES", "10.0.0.1, nginx"),
        ("EXERCISES_DIR", "no/such/folder"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(monkeypatch, name, value):
    monkeypatch.setenv(f"PAPERKATA_{name}", value)
    with pytest.raises(SetupError, match=rf"\APAPERKATA_{name} cannot be .*\Z"):
        load_settings()


@pytest.mark.parametrize(
    ("name", "url", "advice"),
    [
        ("DATABASE_URL", "mysql://kata:hush@db/kata", "must start with postgresql://"),
        ("DATABASE_URL", "postgresql://kata:hush%00@db/kata", "NUL"),
        ("DATABASE_URL", "postgresql://kata:one@hush@db/kata", "percent-encode"),
        ("DATABASE_URL", "postgresql://kata:12/hush@db/kata", "percent-encode"),
        ("PUBLIC_URL", "kata.example", "such as https://"),
        ("QUEUE_URL", "hush@queue:6379", "must start with redis://"),
        ("QUEUE_URL", "redis://:hush#1@queue", "percent-encode"),
        ("QUEUE_URL", "redis://queue:hush", "USER:PASSWORD@HOST"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(monkeypatch, name, url, advice):
    monkeypatch.setenv(f"PAPERKATA_{name}", url)
    with pytest.raises(SetupError, match=f"PAPERKATA_{name} .*{advice}") as refusal:
        load_settings()
    assert "hush" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("driver", "flags"),
    [("psycopg", {"database_url": "postgres://db/kata"}), ("redis", {"queue_url": "redis://queue"})],
)
def test_a_missing_driver_names_the_extra(monkeypatch, driver, flags):
    monkeypatch.setitem(sys.modules, driver, None)
    with pytest.raises(SetupError, match=r"pip install '\.\[cluster\]'"):
        load_settings(**flags)


def test_flags_override_variables_and_empty_variables_are_unset(monkeypatch):
    for name, value in {"PORT": "1", "HOST": "::", "PUBLIC_URL": "", "MEMORY_MIB": "64"}.items():
        monkeypatch.setenv(f"PAPERKATA_{name}", value)
    settings = load_settings(port=2, host=None)
    assert (settings.port, settings.host, settings.public_url, settings.limits.memory_mib) == (
        2,
        "::",
        None,
        64,
    )


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PAPERKATA_EXERCISES_DIR", "~")
    settings = load_settings(data_dir=Path("~/kata"))
    assert (settings.data_dir, settings.exercises_dir) == (tmp_path / "kata", tmp_path)


def test_every_setting_is_in_the_manual():
    manual = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    assert [name for name in Settings.model_fields if f"PAPERKATA_{name.upper()}`" not in manual] == []
