"""What the client and the judge say to each other: JSON, each message behind its length. Both are trusted."""

import asyncio
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, RootModel

from grader.job import Job
from grader.limits import Limits, Share
from grader.report import Report

Message = TypeVar("Message", bound=BaseModel)


class Setup(BaseModel):
    limits: Limits
    share: Share
    exercises_dir: Path | None
    warm: list[str] | None


class Prepare(BaseModel):
    """Runs of these exercises are likely to come."""

    kind: Literal["prepare"] = "prepare"
    slugs: list[str]
    changed: bool = False
    """Their folders have changed, so they are read again first."""


class Request(BaseModel):
    kind: Literal["request"] = "request"
    number: int
    job: Job


class Order(RootModel[Request | Prepare]):
    root: Request | Prepare = Field(discriminator="kind")


class Ready(BaseModel):
    kind: Literal["ready"] = "ready"


class Refused(BaseModel):
    kind: Literal["refused"] = "refused"
    reason: str


class Started(BaseModel):
    kind: Literal["started"] = "started"
    number: int


class Finished(BaseModel):
    kind: Literal["finished"] = "finished"
    number: int
    report: Report


class Notice(RootModel[Ready | Refused | Started | Finished]):
    root: Ready | Refused | Started | Finished = Field(discriminator="kind")


def send(writer: asyncio.StreamWriter, message: BaseModel) -> None:
    body = message.model_dump_json().encode()
    writer.write(len(body).to_bytes(4) + body)


async def receive(reader: asyncio.StreamReader, model: type[Message]) -> Message | None:
    """The next message, or None once the other side has gone."""
    try:
        size = int.from_bytes(await reader.readexactly(4))
        return model.model_validate_json(await reader.readexactly(size))
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
