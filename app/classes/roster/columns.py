"""Works out which column holds what. The emails are found by what a column holds, and the rest by its heading."""

from collections import Counter
from collections.abc import Callable, Iterable

from app.accounts.fields import quote
from app.classes.roster.choices import NAME_FIELDS, NO_COLUMN, Choices, Field, OpenQuestionError
from app.classes.roster.headings import HEADINGS, LOOSE_NAMES, field_of, is_someone_elses, key, rank
from app.classes.roster.mailboxes import is_mailbox
from app.classes.roster.tables import Table
from app.errors import RefusedError

Columns = dict[Field, int]

NAME_FLAGS = (
    f"Name it with {Field.NAME.flag}, or two with {Field.FIRST_NAME.flag} and {Field.LAST_NAME.flag}. "
    f"To import no names, give {Field.NAME.flag} {NO_COLUMN}."
)
COLUMNS_NAMED = 6


def find_columns(table: Table, choices: Choices) -> tuple[Columns, OpenQuestionError | None]:
    """The columns that are certain, and the first question that the teacher must still answer."""
    chosen = {field: _named(table, field, text) for field, text in choices.columns.items()}
    columns = _ids_and_section(table)
    questions = []
    if Field.EMAIL not in chosen:
        try:
            columns[Field.EMAIL] = _email_column(table, columns.get(Field.LOGIN))
        except OpenQuestionError as question:
            questions.append(question)
    columns = {field: column for field, column in (columns | chosen).items() if column is not None}
    if not any(field in chosen for field in NAME_FIELDS):
        try:
            columns |= _names(table, set(columns.values()))
        except OpenQuestionError as question:
            questions.append(question)
    if Field.NAME in columns and columns.keys() & {Field.FIRST_NAME, Field.LAST_NAME}:
        questions.append(OpenQuestionError("Choose a full name, or a first and a last name, but not both.", NAME_FLAGS))
    if Field.EMAIL not in columns:
        questions.append(_which_emails(table, []))
    return columns, next(iter(questions), None)


def _named(table: Table, field: Field, text: str) -> int | None:
    if text == NO_COLUMN:
        return None
    numbers = {str(column + 1): column for column in range(table.width)}
    if text in numbers:
        return numbers[text]
    headed = [column for column, heading in enumerate(table.header.cells) if key(heading) == key(text)]
    if len(headed) != 1:
        raise RefusedError(
            f"{'Several columns are' if headed else 'No column is'} headed {quote(text)}. "
            f"Give {field.flag} a column's number: {_titles(table, headed or range(table.width))}."
        )
    return headed[0]


def _ids_and_section(table: Table) -> Columns:
    keys = [key(heading) for heading in table.header.cells]
    columns: Columns = {}
    # A registrar's "ID" must not pass for Canvas's, by which Canvas would give the grade to someone else.
    canvas = any(each.startswith(("sis", "studentsis")) for each in keys) or keys[:2] == ["student", "id"]
    if canvas and (own := next((each for each in ("id", "studentid") if each in keys), None)):
        columns[Field.CANVAS_ID] = keys.index(own)
    for field in (Field.SECTION, Field.STUDENT_ID, Field.CANVAS_ID, Field.LOGIN):
        if headed := [column for column in _headed(table, field) if column not in columns.values()]:
            columns[field] = headed[0]
    return columns


def _email_column(table: Table, login: int | None) -> int:
    counts = Counter(column for row in table.body for column, cell in enumerate(row.cells) if is_mailbox(cell))
    holding = [column for column in sorted(counts) if not is_someone_elses(table.header[column])]
    headed = [column for column in _headed(table, Field.EMAIL) if key(table.header[column]) in HEADINGS[Field.EMAIL]]
    # A column headed just "Email" wins over a login or a "Personal email". Without one, a column needs over half as
    # many emails as the fullest, so that a stray email in a note does not count.
    most = max((counts[column] for column in holding), default=0)
    likely = [each for each in holding if each in headed] or [each for each in holding if 2 * counts[each] > most]
    if len(likely) > 1:
        # An instructor's email is the same in every row.
        likely = [column for column in likely if len(set(table.values(column))) > 1] or likely
        if any(len({row[column].casefold() for column in likely}) > 1 for row in table.sample):
            raise _which_emails(table, likely)
    # If no cell is an email, the logins will do, with a domain. Or else all are mistyped, and each row is refused.
    fallbacks = [column for column in (login, *headed) if column is not None and table.values(column)]
    for column in (*likely, *fallbacks, *headed):
        return column
    raise _which_emails(table, [])


def _which_emails(table: Table, rivals: list[int]) -> OpenQuestionError:
    if rivals:
        question = f"Several columns hold email addresses: {_titles(table, rivals)}. Which has the learners'?"
        return OpenQuestionError(question, f"Name it with {Field.EMAIL.flag}.")
    mixed = next((row for row in table.sample for cell in row.cells if "@" in cell and not is_mailbox(cell)), None)
    advice = "Add one, or choose a column of logins and give their domain."
    if mixed:
        advice = f"Line {mixed.line} has one among other words: give it a cell of its own, or write Name <email>."
    return OpenQuestionError(
        f"No column holds the learners' email addresses. {advice}",
        f"To choose a column, and a domain for its logins, use {Field.EMAIL.flag} and --email-domain.",
    )


def _names(table: Table, taken: set[int]) -> Columns:
    """One column of whole names, two of first and last names, or none."""
    free = [column for column in range(table.width) if column not in taken]
    whole, first, last = (_name_column(table, field, free) for field in NAME_FIELDS)
    loose = whole is not None and key(table.header[whole]) in LOOSE_NAMES
    part = last if first is None else first
    if first is not None and last is not None:
        return {Field.FIRST_NAME: first, Field.LAST_NAME: last}
    # Beside "Vorname", a column headed "Name" is the last name, unless it has the first name in it too.
    if whole is not None and part is not None and loose and not _includes(table, whole, part):
        return {Field.FIRST_NAME: whole if first is None else first, Field.LAST_NAME: whole if last is None else last}

    wordy = [column for column in free if _mostly(table.values(column), _could_be_name)]
    found = part if whole is None else whole
    if found is None:
        if not table.header.cells and len(wordy) == 1 and _mostly(table.values(wordy[0]), _has_space):
            return {Field.NAME: wordy[0]}
        if wordy and not all(cell.endswith(">") for row in table.sample for cell in row.cells if is_mailbox(cell)):
            raise OpenQuestionError(f"Which column holds the names? It may be {_titles(table, wordy)}.", NAME_FLAGS)
        return {}
    # A column of single names may have its other half beside it, under a heading that is not known.
    half = whole is None or (loose and not any(map(_has_space, table.values(found))))
    if half and (beside := [column for column in wordy if abs(column - found) == 1]):
        raise OpenQuestionError(f"Which of {_titles(table, sorted([found, *beside]))} hold the names?", NAME_FLAGS)
    return {Field.NAME: found}


def _name_column(table: Table, field: Field, free: list[int]) -> int | None:
    """Whatever its heading, a column that is empty or has numbers holds no names."""
    headed = [each for each in _headed(table, field) if each in free and _mostly(table.values(each), _has_letter)]
    best = [each for each in headed if rank(table.header[each], field) == rank(table.header[headed[0]], field)]
    if len(best) > 1:
        raise OpenQuestionError(f"Which of {_titles(table, best)} holds the {field.label.lower()}s?", NAME_FLAGS)
    return next(iter(best), None)


def _headed(table: Table, field: Field) -> list[int]:
    """The columns whose heading means this field, with the best heading first."""
    found = (column for column, heading in enumerate(table.header.cells) if field_of(heading) is field)
    return sorted(found, key=lambda column: rank(table.header[column], field))


def _includes(table: Table, whole: int, part: int) -> bool:
    """Whether one column is the other and more, as "Ann One" is to "Ann"."""
    included = [set(row[part].split()) < set(row[whole].split()) for row in table.sample if row[part]]
    return 2 * sum(included) >= len(included)


def _mostly(values: list[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, values)) > len(values)


def _could_be_name(cell: str) -> bool:
    return _has_letter(cell) and not any(each.isdigit() or each == "@" for each in cell)


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _has_space(cell: str) -> bool:
    return len(cell.split()) > 1


def _titles(table: Table, columns: Iterable[int]) -> str:
    titles = [table.title(column) for column in columns]
    return ", ".join(titles[:COLUMNS_NAMED]) + (", …" if titles[COLUMNS_NAMED:] else "")
