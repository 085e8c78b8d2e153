"""Work that the server keeps until it is done."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


class Job(SQLModel, table=True):
    """Work that outlives the request and the process that asked for it."""

    __table_args__ = (UniqueConstraint("kind", "key"),)

    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    key: str | None = None
    """It keeps the same work from being queued twice."""
    owner_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="CASCADE", index=True
    )
    """None for the server's own upkeep, which nobody sees."""
    title: str = ""
    payload: dict[str, Any] = Field(sa_type=JSON)
    request_id: str | None = None
    """Its failures are logged under the id of the request that added it."""
    status: str = Field(index=True)
    run_at: datetime
    cron: str | None = None
    time_zone: str = "UTC"
    attempts: int = 0
    """The times that it was started since it last took a step."""
    lease: str | None = None
    """It is new at each attempt, and only the runner that knows it may write for the job."""
    lease_until: datetime | None = None
    done: int = 0
    total: int | None = None
    error: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    created_at: datetime = Field(default_factory=now)
    started_at: datetime | None = None
    finished_at: datetime | None = None


class JobFile(SQLModel, table=True):
    """An upload that a job works on. It is deleted when the job ends."""

    __tablename__ = "job_file"

    job_id: str = Field(foreign_key="job.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    data: bytes


class JobStep(SQLModel, table=True):
    """A part of a job that is done, and that no later attempt does again."""

    __tablename__ = "job_step"

    job_id: str = Field(foreign_key="job.id", ondelete="CASCADE", primary_key=True)
    name: str = Field(primary_key=True)
    number: int
    result: dict[str, Any] = Field(sa_type=JSON)
