import pytest

from app.classes import previews
from app.classes.previews import KEPT_FOR, Preview
from app.clock import now
from app.errors import ConflictError


def test_an_abandoned_roster_is_deleted_after_an_hour(room, other_room, monkeypatch):
    preview = Preview(entries=[], skipped=[], file=b"everyone's grades")
    with monkeypatch.context() as earlier:
        earlier.setattr(previews, "now", lambda: now() - KEPT_FOR)
        old, _ = room.do(previews.keep, room.id, preview)
    new, _ = other_room.do(previews.keep, other_room.id, preview)
    room.do(previews.forget_abandoned)
    assert other_room.do(previews.find, other_room.id, new) == preview
    with pytest.raises(ConflictError, match="upload it again"):
        room.do(previews.find, room.id, old)
