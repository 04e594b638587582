"""People who use a running site through its forms."""

import csv
import html
import io
import re
from contextlib import closing, contextmanager
from uuid import uuid4

from app.accounts import accounts, password_resets
from app.settings import Settings
from app.storage.database import open_database

PASSWORD = "a long password"


def new_email(label="learner"):
    return f"{label}-{uuid4().hex[:8]}@example.org"


def rows(sheet):
    return list(csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff"))))


def found(pattern, response):
    match = re.search(pattern, html.unescape(response.text))
    assert match, f"{pattern} is not in the answer ({response.status_code}): {response.text}"
    return match[0]


def form_of(page):
    """What a browser would send for the page's form that remembers what it showed."""
    [form] = [each for each in page.text.split("<form") if 'name="shown"' in each]
    fields = {}
    for tag in re.findall(r"<input [^>]*>", form):
        attributes = {name: html.unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', tag)}
        if "name" in attributes and (attributes.get("type") != "checkbox" or " checked" in tag):
            fields.setdefault(attributes["name"], []).append(attributes["value"])
    del fields["form_stamp"]
    return fields


def sent(response):
    """Where an accepted form leads."""
    assert response.status_code == 303, response.text
    return response.headers["location"]


class School:
    """Each person has a browser and an IP address of their own."""

    def __init__(self, server):
        self.server = server
        self._clients = []

    def guest(self):
        client = self.server.client(headers={"x-forwarded-for": f"2001:db8:{uuid4().hex[:4]}:{uuid4().hex[:4]}::1"})
        self._clients.append(client)
        return client

    def learner(self, email=None, path="/sign-up", name="Learner One", password=PASSWORD, client=None):
        client = client or self.guest()
        client.email = email or new_email()
        sent(client.post(path, data={"name": name, "email": client.email, "password": password}))
        return client

    def signed_in(self, email, password=PASSWORD):
        client = self.guest()
        sent(client.post("/sign-in", data={"email": email, "password": password}))
        return client

    def holder(self, learner):
        """A script that has a new personal token of the learner's."""
        script = self.guest()
        script.token = found(r"paperkata_[\w-]+", learner.post("/account/tokens", data={"name": "A script"}))
        script.headers["authorization"] = f"Bearer {script.token}"
        return script

    def opens(self, email, password=PASSWORD):
        return self.guest().post("/sign-in", data={"email": email, "password": password}).status_code == 303

    @contextmanager
    def stored(self):
        with closing(open_database(Settings(data_dir=self.server.data_dir))) as database, database.writing() as stored:
            yield stored

    def teacher_link(self, email):
        with self.stored() as stored:
            return password_resets.issue(stored, accounts.add_teacher(stored, email, "Teacher One").id)

    def teacher(self, email=None):
        email = email or new_email("teacher")
        return self.learner(email, self.teacher_link(email))

    def close(self):
        for client in self._clients:
            client.close()


class Course:
    """A class, as its teacher works it."""

    def __init__(self, teacher, name=None):
        self.teacher = teacher
        self.name = name or f"Class {uuid4().hex[:8]}"
        self.path = sent(teacher.post("/classes", data={"name": self.name})).removesuffix("/people")

    def get(self, path="", **query):
        return self.teacher.get(self.path + path, params=query)

    def post(self, path, **form):
        return self.teacher.post(self.path + path, data=form)

    @property
    def link(self):
        return found(r"/join/[\w-]+", self.get("/people"))

    def preview(self, roster):
        return self.teacher.post(f"{self.path}/roster", files={"roster": ("roster.csv", roster)})

    def invite(self, email, name="Listed One"):
        """Gives the row's personal link."""
        sent(self.post(found(r"/roster/[\w-]+", self.preview(f"name,email\n{name},{email}\n".encode()))))
        return next(row["link"] for row in rows(self.get("/links.csv").text) if row["email"].endswith(email))

    def hire(self, school, role, client=None):
        """Gives the browser of a new member of staff."""
        email = new_email(role)
        sent(self.post("/staff", name=f"The {role}", email=email, role=role))
        link = re.findall(r"/claim/[\w-]+", self.get("/staff").text)[-1]
        return school.learner(email, link, client=client)

    def seat(self, email):
        return found(r"/learners/\d+", self.get("/people", search=email))

    def reset_link(self, email):
        return found(r"/password/[\w-]+", self.post(f"{self.seat(email)}/reset"))

    def grades(self):
        return rows(self.get("/grades.csv").text)


def submit(client, code, slug="bpr", **options):
    answer = client.post(f"/api/exercises/{slug}/runs", json={"code": code, **options}, params={"wait": 80})
    assert answer.status_code == 200, answer.text
    return answer.json()
