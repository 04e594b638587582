"""Submitting runs, and reading them back."""

from dataclasses import replace
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from app.accounts import tokens
from app.accounts.learners import Learner
from app.charts import MEDIA_TYPE
from app.charts.renderer import Theme
from app.classes import verdicts, work
from app.runs import runs
from app.runs.report_text import describe
from app.runs.routes.code import Code
from app.runs.run import Regraded, Run, RunSummary, RunView
from app.web.dependencies import CurrentExercise, CurrentLearner, IpAddress, Site, takes_tokens
from app.web.sizes import require_fit
from grader.job import Mode

router = APIRouter()

Wait = Annotated[float, Query(ge=0, le=300, description="How many seconds to wait for the run to end.")]
CHART_HEADERS = {
    "cache-control": "private, max-age=86400",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
}


class Submission(BaseModel):
    code: Code
    mode: Mode = Mode.TESTS
    snippet: Code | None = None


async def _owner(run_id: UUID, site: Site, learner: CurrentLearner) -> Learner:
    if learner.by_token:
        return learner if tokens.has_sent(learner, run_id) else replace(learner, id=None)
    if learner.account and learner.account.staff:
        return replace(
            learner, id=await site.database.read(work.owner_for_staff, learner.account.id, run_id) or learner.id
        )
    return learner


Owner = Annotated[Learner, Depends(_owner)]
"""Among whose runs to look: the caller's own, or those of a learner whom the caller teaches."""


async def _regrades(run_id: UUID, site: Site, learner: CurrentLearner, owner: Owner) -> list[Regraded]:
    """Staff get only their own classes' regrades. This does not check whose run it is, so the route must."""
    if learner.account is None:
        return []
    staff_id = None if owner.id == learner.id else learner.id
    return (await site.database.read(verdicts.regrades_of, [run_id], staff_id=staff_id))[run_id]


Regrades = Annotated[list[Regraded], Depends(_regrades)]


@router.post("/exercises/{slug}/runs", responses={202: {"model": RunView}})
@takes_tokens
async def submit_run(
    submission: Submission,
    site: Site,
    exercise: CurrentExercise,
    learner: CurrentLearner,
    address: IpAddress,
    response: Response,
    wait: Wait = 30,
    theme: Annotated[Theme | None, Query(description="Begins to draw the charts in this theme.")] = None,
) -> RunView:
    require_fit(site.settings.code_kib, submission.code, submission.snippet)
    run = Run(exercise.slug, exercise.version, submission.code, submission.mode, submission.snippet)
    if learner.by_token:
        if run.mode is not Mode.TESTS:
            raise HTTPException(403, tokens.SCOPE)
        run = replace(run, id=tokens.new_run_id(learner))
    run = await site.dispatcher.submit(run, learner, address, wait)
    if theme and run.report:
        for chart in run.report.charts:
            site.renderer.begin(chart, theme)
    response.status_code = 200 if run.report else 202
    return RunView.of(run)


@router.get("/exercises/{slug}/runs")
async def list_runs(
    site: Site, exercise: CurrentExercise, learner: CurrentLearner, before: UUID | None = None
) -> list[RunSummary]:
    history = await site.database.read(runs.history, learner.id, exercise.slug, before)
    return await site.database.read(verdicts.with_regrades, history) if learner.account else history


@router.get("/runs/{run_id}")
@takes_tokens
async def read_run(run_id: UUID, site: Site, owner: Owner, regrades: Regrades, wait: Wait = 0) -> RunView:
    run = await site.dispatcher.watch(run_id, owner, wait)
    if run is None:
        raise HTTPException(404, "You have no such run.")
    return RunView.of(run, regrades)


@router.get("/runs/{run_id}/report.txt", response_class=Response)
@takes_tokens
async def read_report_as_text(run_id: UUID, site: Site, owner: Owner, regrades: Regrades) -> Response:
    run = await site.database.read(runs.find, owner.id, run_id)
    if not (run and run.report and run.mode is Mode.TESTS):
        raise HTTPException(404, "You have no such run of the tests that has ended.")
    report = next((each.report for each in regrades if each.in_force), run.report)
    return PlainTextResponse(describe(run.exercise, report, run.code).plain)


@router.get("/runs/{run_id}/charts/{index}", response_class=Response)
@takes_tokens
async def read_chart(
    run_id: UUID,
    index: Annotated[int, Path(ge=0)],
    site: Site,
    owner: Owner,
    regrades: Regrades,
    theme: Theme = "light",
    regrade: Annotated[str | None, Query(description="The version of the regrade whose chart this is.")] = None,
) -> Response:
    run = await site.database.read(runs.find, owner.id, run_id)
    reports = {None: run.report} | {each.report.version: each.report for each in regrades} if run else {}
    if not ((report := reports.get(regrade)) and index < len(report.charts)):
        raise HTTPException(404, "You have no such chart.")
    image = await site.renderer.draw(report.charts[index], theme)
    return Response(image, headers=CHART_HEADERS, media_type=MEDIA_TYPE)
