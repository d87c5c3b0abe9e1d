"""Training and maintenance."""

from typing import Annotated, Any

from fastapi import Query, Response

from scrubjay.schemas.admin import Distill, Job, JobList, Maintenance, Train
from scrubjay.schemas.common import Id, Page
from scrubjay_gateway.auth import Caller, TheStore, keyed_router

router = keyed_router("Jobs")
STARTED: dict[int | str, dict[str, Any]] = {202: {"model": Job, "description": "Started. Follow it at `/jobs/{id}`."}}


def _reply(job: Job, response: Response, *, waited: bool) -> Job:
    response.status_code = 200 if waited and job.status != "running" else 202
    return job


@router.post("/train", responses=STARTED)
async def train(request: Train, response: Response, store: TheStore, access: Caller) -> Job:
    """Reads and judges the latest conversations again. It confirms nothing, and undoes no edit or erasure."""
    return _reply(await store.jobs.train(access, request), response, waited=request.wait)


@router.post("/maintenance/gc", responses=STARTED)
async def gc(request: Maintenance, response: Response, store: TheStore, access: Caller) -> Job:
    """Archives what has expired, applies message retention, and merges near-duplicate entities."""
    return _reply(await store.jobs.gc(access, request), response, waited=request.wait)


@router.post("/maintenance/distill", responses=STARTED)
async def distill(request: Distill, response: Response, store: TheStore, access: Caller) -> Job:
    """Makes a run's lasting facts the user's: all but TODOs, passing feelings and what is unverified."""
    return _reply(await store.jobs.distill(access, request), response, waited=request.wait)


@router.post("/maintenance/rebuild", responses=STARTED)
async def rebuild(request: Maintenance, response: Response, store: TheStore, access: Caller) -> Job:
    """Embeds every memory and message again."""
    return _reply(await store.jobs.rebuild(access, request), response, waited=request.wait)


@router.post("/maintenance/reread", responses=STARTED)
async def reread(request: Maintenance, response: Response, store: TheStore, access: Caller) -> Job:
    """Reads and judges again what an older version read. This also starts by itself after an upgrade."""
    return _reply(await store.jobs.reread(access, request), response, waited=request.wait)


@router.get("/jobs")
async def list_jobs(request: Annotated[JobList, Query()], store: TheStore, access: Caller) -> Page[Job]:
    """The week's jobs that the key may see, latest first, without their `changes`."""
    return await store.jobs.page(access, request)


@router.get("/jobs/{job_id}")
async def get_job(job_id: Id, store: TheStore, access: Caller) -> Job:
    """A job's progress. Jobs are kept for a week."""
    return await store.jobs.get(access, job_id)
