"""Saves only the fields that were edited in a form, so that an old tab cannot undo someone's later changes."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from app.errors import ConflictError, RefusedError

SHOWN = "shown"
TICKED = "ticked"

_VALUES = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class Fields:
    """A form's values as they are stored. A tick box is called `name=value`, and holds TICKED or nothing."""

    stored: dict[str, str]
    labels: dict[str, str]

    @property
    def shown(self) -> str:
        """The form sends this back in its field SHOWN."""
        return json.dumps(self.stored)

    def edits(self, form: FormData) -> dict[str, str]:
        """The fields that the sender changed. Refuses if someone else has meanwhile changed one of those."""
        seen, edits = self._seen(form), self._edits(form)
        if clashes := [
            self.labels[name] for name, text in edits.items() if self.stored[name] not in (seen[name], text)
        ]:
            raise ConflictError(
                f"Not saved. Since this page was loaded, someone has changed {'; '.join(clashes)}. "
                "Save again to replace that with yours, or reload to see it."
            )
        return edits

    def to_show(self, refused: FormData | None) -> dict[str, str]:
        """The stored values, with the edits of a refused form on top, so that nobody has to type them again."""
        return self.stored | (self._edits(refused) if refused and SHOWN in refused else {})

    def _edits(self, form: FormData) -> dict[str, str]:
        typed = {name: _read(form, name) for name in self.stored}
        return {name: typed[name] for name, text in self._seen(form).items() if typed.get(name, text) != text}

    def _seen(self, form: FormData) -> dict[str, str]:
        try:
            return _VALUES.validate_json(str(form.get(SHOWN, self.shown)))
        except ValidationError as error:
            raise RefusedError("This form is damaged. Reload its page.") from error


def ticked(on: bool) -> str:
    return TICKED if on else ""


def _read(form: FormData, name: str) -> str:
    name, is_box, value = name.partition("=")
    return ticked(value in form.getlist(name)) if is_box else str(form.get(name, ""))
