"""Queries on which documents need a job to index them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session, select

from coscribe.jobs import queries as jobs
from coscribe.storage.tables import Document
from coscribe_document.index_terms import VERSION

INDEX = "index"
"""The kind of those jobs. The key of each is its document's id."""


class Changed(NamedTuple):
    document_id: str
    seq: int


def worth_indexing(session: Session, document_ids: Sequence[str]) -> list[Changed]:
    """Returns those that are behind or outdated, but for any whose job has failed since it last
    changed.
    """
    if not document_ids:
        return []
    last_seq: dict[str, int] = {}
    for is_due in (Document.indexed_seq < Document.seq, Document.index_version < VERSION):
        last_seq |= dict(session.exec(select(Document.id, Document.seq).where(is_due)).all())
    failed_at = {job.key: job.payload["seq"] for job in jobs.failed(session, INDEX)}
    return [
        Changed(id, last_seq[id])
        for id in document_ids
        if id in last_seq and failed_at.get(id) != last_seq[id]
    ]
