import csv
import io
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.classes.roster import MOST_BYTES, MOST_ROWS, Choices, Entry, OpenQuestionError, examine
from app.errors import RefusedError

ROSTERS = Path(__file__).with_name("rosters")
LEARNERS = [
    ("Learner One", "one@example.org"),
    ("Léarner Twö", "two@example.org"),
    ("Learner O'Three", "three@example.org"),
]


def read_roster(data, **choices):
    reading = examine(data, Choices(**choices))
    if reading.problem:
        raise reading.problem
    return reading.roster


def people(data, **choices):
    return [(entry.name, entry.email) for entry in read_roster(data, **choices).entries]


def workbook(table, cover=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.create_sheet().append(["elsewhere@example.org"])
    book.create_sheet(index=0).append(cover)
    book.save(file)
    return file.getvalue()


def with_part(data, name, change):
    """The workbook, with one of its parts rewritten."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return file.getvalue()


def saved(table, separator=",", ending="\r\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(table)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize("source", sorted(each.stem for each in ROSTERS.iterdir()))
@given(
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
    above=st.sampled_from([[], [[]], [["Roster, spring term"], []], [["sep=;"]]]),
    below=st.sampled_from([[], [[], ["", "", ""]]]),
    case=st.sampled_from([str, str.upper, str.lower]),
)
def test_every_way_of_saving_gives_the_same_learners(source, separator, ending, encoding, above, below, case):
    header, *body = csv.reader((ROSTERS / f"{source}.csv").read_text(encoding="utf-8").splitlines())
    data = saved([*above, [*map(case, header)], *body, *below], separator, ending, encoding)
    assert people(data, encoding="cp1252" if encoding == "cp1252" else "") == LEARNERS


@pytest.mark.parametrize(
    ("source", "details"),
    [
        ("canvas", {"section": "Section A", "lms_id": "11", "sis_id": "0011", "login": "one@example.org"}),
        ("moodle", {"sis_id": "0011"}),
        ("blackboard", {"sis_id": "0011", "login": "one@example.org"}),
        ("brightspace", {"sis_id": "0011", "login": "lone", "section": "A"}),
        ("registrar", {"sis_id": "0011", "section": "001 and L02"}),
    ],
)
def test_ids_and_sections_are_kept_from_text_and_from_a_workbook(source, details):
    data = (ROSTERS / f"{source}.csv").read_bytes()
    roster = read_roster(data)
    assert roster.entries[0] == Entry(name="Learner One", email="one@example.org", **details)
    assert read_roster(workbook(csv.reader(data.decode().splitlines()))) == roster


@pytest.mark.parametrize(
    "header",
    [
        "Vorname,Nachname,E-Mail-Adresse",
        "Vorname,Name,E-Mail",
        "Prénom,Nom,Adresse de courriel",
        "Prénom,Nom de famille,Adresse de courriel",
        "Nombre,Apellido(s),Dirección de correo",
        "Nome,Sobrenome,Endereço de email",
        "Nome,Cognome,Indirizzo email",
        "Voornaam,Achternaam,E-mailadres",
        "Imię,Nazwisko,E-mail",
        "Adı,Soyadı,E-posta adresi",
        "Имя,Фамилия,Адрес электронной почты",
        "名,姓,メールアドレス",
        "Student First Name,Student Last Name,Where to write",
    ],
)
def test_headings_in_other_languages(header):
    assert people(f"{header}\nLearner,One,one@example.org".encode()) == [LEARNERS[0]]


@pytest.mark.parametrize(
    "text",
    [
        "Learner One <one@example.org>\nLéarner Twö <two@example.org>\n\nLearner O'Three <three@example.org>\n",
        'To: "Learner One" <one@example.org>, Léarner Twö <two@example.org>,\n Learner O\'Three <three@example.org>',
        "'Learner One' <one@example.org>; Léarner Twö (two@example.org) <two@example.org>; "
        "Learner O'Three<three@example.org>;",
        "Learner One,one@example.org\nLéarner Twö,two@example.org\nLearner O'Three,three@example.org",
    ],
)
def test_a_list_needs_no_header(text):
    assert people(text.encode()) == LEARNERS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller", "windows-1252"),
        ("José Müller", "mac-roman"),
        ("Łucja Żółć", "windows-1250"),
        ("Анна Иванова", "windows-1251"),
        ("山田太郎", "cp932"),
    ],
)
def test_text_that_is_not_unicode_is_shown_in_each_reading(name, encoding):
    data = f"Name,Email\r\n{name},one@example.org\r\n".encode(encoding)
    reading = examine(data, Choices())
    assert reading.roster is None
    assert f"--encoding {encoding}" in reading.problem.flags
    assert {each.encoding: each.text for each in reading.samples}[encoding] == name
    assert people(data, encoding=encoding) == [(name, "one@example.org")]


@pytest.mark.parametrize(
    ("text", "flag", "answer"),
    [
        ("Name,Email,Email\nLearner One,a@example.org,one@example.org", "--email-column", {"email": "3"}),
        ("Name,Home,Campus\nLearner One,a@example.org,one@example.org", "--email-column", {"email": "campus"}),
        ("Major,Who,Email\nFine Art,Learner One,one@example.org", "--name-column", {"name": "Who"}),
        ("One,Learner,one@example.org", "--first-name-column", {"first-name": "2", "last-name": "1"}),
        ("Name;Rufname;Mail\nOne;Learner;one@example.org", "--last-name-column", {"first-name": "2", "last-name": "1"}),
    ],
)
def test_a_column_in_doubt_is_asked_for(text, flag, answer):
    with pytest.raises(OpenQuestionError) as asked:
        read_roster(text.encode())
    assert flag in asked.value.flags
    assert people(text.encode(), columns=answer) == [LEARNERS[0]]


def test_logins_get_one_question_and_then_their_domain():
    data = (ROSTERS / "canvas.csv").read_bytes().replace(b"@example.org", b"")
    with pytest.raises(OpenQuestionError, match="emails are missing") as asked:
        read_roster(data)
    assert "--email-domain" in asked.value.flags
    assert people(data, domain="@example.org") == LEARNERS


@given(name=st.text(st.characters(categories=["Lu", "Ll", "Lo"]), min_size=1, max_size=20))
def test_a_name_in_any_script_is_read_from_utf_8(name):
    [(read, _)] = people(saved([["name", "email"], [name, "one@example.org"]]))
    assert read == unicodedata.normalize("NFC", name)


@given(data=st.binary() | st.text('",;\n\r@. abemil').map(lambda text: f"name,email\n{text}".encode()))
def test_any_bytes_are_read_or_refused(data):
    with suppress(RefusedError):
        assert all("@" in email for _, email in people(data))


def test_rows_that_are_left_out_are_named():
    assert read_roster((ROSTERS / "canvas.csv").read_bytes()).skipped == [
        "Line 2: It has no name and no email.",
        "Line 3: 'Points Possible' is not a learner.",
        "Line 7: 'Student, Test' is not a learner.",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("email\n One@Example.ORG \none@example.org", [("", "one@example.org")]),
        ("Name,Surname,E-mail\nLearner,One,mailto:one@example.org", [LEARNERS[0]]),
        ("Full name,Last name,Email\nLearner One,One,one@example.org", [LEARNERS[0]]),
        ("Questions to teacher@example.org\nEmail,Name\none@example.org,Learner One", [LEARNERS[0]]),
        ('Student,SIS Login ID,Email\n"One, Learner",l1,one@example.org', [LEARNERS[0]]),
        ('Student,Email\n"One, Jr., Learner",one@example.org', [("Learner One, Jr.", "one@example.org")]),
        ("Student #,Name,Email\n1001,Learner One,one@example.org", [LEARNERS[0]]),
        ("Student,Name,University Email\n1001,Learner One,one@example.org", [LEARNERS[0]]),
        ("Name,First name,Email\nLearner One,Learner,one@example.org", [LEARNERS[0]]),
        ("Name,Advisor Email,Campus\nLearner One,a@example.org,one@example.org", [LEARNERS[0]]),
        ("Teacher:,a@example.org\nName,Email\nLearner One,one@example.org\nTotal: 1", [LEARNERS[0]]),
        ('"Spring" roster\nName,Email,\nLearner One,one@example.org,late', [LEARNERS[0]]),
        ("Name,Email,Role\nA,a@example.org,Instructor\nLearner One,one@example.org,Student", [LEARNERS[0]]),
        ("Email\nLearner One <one@example.org>", [LEARNERS[0]]),
        ("Addresses\none@example.org", [("", "one@example.org")]),
        ("one@example.org, two@example.org", [("", "one@example.org"), ("", "two@example.org")]),
        ("One, Learner <one@example.org>;", [("One, Learner", "one@example.org")]),
        ('name,email\n"Learner\nOne",one@example.org\nname,email', [LEARNERS[0]]),
    ],
)
def test_other_ways_of_typing_a_roster(text, expected):
    assert people(text.encode()) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("PK\3\4\0\0", "Save it as CSV"),
        ("Learner One one@example.org", "Line 1 has one among other words"),
        ("Name,Year\nLearner One,2", "No column holds the learners' email"),
        ("one.example.org\ntwo@example.org", "Line 1: 'one.example.org' is not an email"),
        ("A <a@example.org>\nB <b.example.org>", "Line 2: 'b.example.org' is not an email"),
        ("name,email", "no learners"),
        ("A,a@example.org\nName,Email\nZ,z@example.org", "Line 1: It has an email, but the header is line 2"),
        ('name,email\n\n"A\nB",a@example.org\nC,c.example.org', "Line 5: 'c.example.org' is not an email"),
        ("name,email\nA,a@example.org\nB,", "Line 3: The email address is missing"),
        ("name,email\nA,a@example.org\nB,A@example.org", "Line 3: Line 2 has a@example.org too"),
        ("email,name\na@example.org,One, Learner", "Line 2: It has more cells"),
        ('email,name\na@example.org,"A\nb@example.org,B', "Line 2: A quotation mark"),
        ('email,name\na@example.org,"A\nb@example.org,B"', "Line 2: A quotation mark"),
        ("name,email\nA\x1b[2J,a@example.org", "Line 2: The name .* holds a control character"),
        ("name,email\n" + "A,a\n" * 25, "15 more rows"),
    ],
)
def test_a_refusal_names_its_line_and_cause(text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_roster(text.encode())


def test_the_limits_are_named():
    with pytest.raises(RefusedError, match="20,000 rows"):
        read_roster(b"email\n" + b"a@example.org\n" * (MOST_ROWS + 1))
    with pytest.raises(RefusedError, match="5 MB"):
        read_roster(b" " * (MOST_BYTES + 1))


@pytest.mark.parametrize("piece", ["@", "a", "a@", "<", "(", '"', " ", ".", "a.", "a@b;"])
def test_a_long_cell_is_not_searched_again_from_each_character(piece):
    # Work that grew with the square of the length would take hours here.
    cell = piece * (120_000 // len(piece))
    for text in ("\n".join([f"{cell} x"] * 30 + ["email", "a@example.org", "b"]), f"{cell * 40} x@"):
        with pytest.raises(RefusedError):
            read_roster(text.encode())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 21_000_000, "20 MB unpacked"),
        (lambda xml: xml.replace(b"</sheetData>", b'<row><c r="XFD1"/></row>' * 400 + b"</sheetData>"), "20 MB"),
        (lambda xml: b'<!DOCTYPE worksheet [<!ENTITY a "b">]>' + xml, "Save it as CSV"),
        (lambda xml: xml[:-30], "Save it as CSV"),
    ],
)
def test_a_workbook_that_is_too_large_or_damaged_is_refused(change, cause):
    with pytest.raises(RefusedError, match=cause):
        read_roster(with_part(workbook([["a@example.org"]]), "xl/worksheets/sheet2.xml", change))


def test_a_workbooks_cover_numbers_and_notes_do_no_harm():
    data = workbook([["ID", "Name", "Email"], [1001.0, "Learner One", "one@example.org", None, "a note"]], ["Spring"])
    assert read_roster(data).entries == [Entry(name="Learner One", email="one@example.org", sis_id="1001")]
