"""Turns each refusal into `{"detail": "one readable sentence"}`."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from app.errors import QueueFullError, StorageError
from grader.supervisor import CannotGradeError

log = logging.getLogger(__name__)

RETRY_AFTER = {"Retry-After": "5"}


class Refusal(BaseModel):
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}, "5XX": {"model": Refusal}}


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["loc"][0] == "path":
            return refusal(404, "There is nothing at this address.")
        if first["type"] == "json_invalid":
            cause = first["ctx"]["error"].removesuffix(" at")
            return refusal(422, f"The body is not valid JSON: {cause} at character {first['loc'][1] + 1}.")
        if len(first["loc"]) == 1:
            return refusal(422, "Send a JSON object, with the header Content-Type: application/json.")
        return refusal(422, f"{first['loc'][-1]}: {first['msg'].removeprefix('Value error, ')}.")

    @app.exception_handler(QueueFullError)
    async def queue_full(_: Request, error: QueueFullError) -> JSONResponse:
        return refusal(429, str(error), RETRY_AFTER)

    @app.exception_handler(CannotGradeError)
    async def cannot_grade(_: Request, error: CannotGradeError) -> JSONResponse:
        return refusal(503, str(error))

    @app.exception_handler(StorageError)
    async def cannot_store(_: Request, error: StorageError) -> JSONResponse:
        log.error("%s", error)
        return refusal(507, str(error), RETRY_AFTER)

    @app.exception_handler(Exception)
    async def our_fault(_: Request, error: Exception) -> JSONResponse:
        return refusal(500, "The server met a fault of its own, and has logged it.")
