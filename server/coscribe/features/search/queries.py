"""Queries on which documents need a job to index them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session, select

from coscribe.jobs import queries as jobs
from coscribe.storage.tables import Document

INDEX = "index"
"""The kind of those jobs. The key of each is its document's id."""


class Changed(NamedTuple):
    document_id: str
    seq: int


def worth_indexing(session: Session, document_ids: Sequence[str]) -> list[Changed]:
    """Returns those that are behind, but for any whose job has failed since it last changed."""
    behind = select(Document.id, Document.seq).where(Document.indexed_seq < Document.seq)
    last_seq = dict(session.exec(behind).all())
    failed_at = {job.key: job.payload["seq"] for job in jobs.failed(session, INDEX)}
    return [
        Changed(id, last_seq[id])
        for id in document_ids
        if id in last_seq and failed_at.get(id) != last_seq[id]
    ]
