"""The query parameters that narrow a list of documents or a search.

A route takes them all by declaring one argument, `filters: ChosenFilters`.
"""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends, Query
from pydantic import AfterValidator

from coscribe.storage.document_filters import Filters, Kind

_MOST_TAGS = 20


def _in_utc(moment: datetime | None) -> datetime | None:
    if moment is None:
        return None
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("This date is out of range") from None


Moment = Annotated[
    datetime | None,
    AfterValidator(_in_utc),
    Query(description="A date or a time, in UTC unless it names its zone."),
]


async def _chosen(
    *,
    changed_after: Moment = None,
    changed_before: Moment = None,
    created_after: Moment = None,
    created_before: Moment = None,
    author: Annotated[str | None, Query(description="The id of an account.")] = None,
    template: Annotated[str | None, Query(description="The name of a template.")] = None,
    kind: Kind | None = None,
    tag: Annotated[list[str] | None, Query(max_length=_MOST_TAGS)] = None,
) -> Filters:
    return Filters(
        changed_after=changed_after,
        changed_before=changed_before,
        created_after=created_after,
        created_before=created_before,
        author=author,
        template=template,
        kind=kind,
        tags=tuple(tag or ()),
    )


ChosenFilters = Annotated[Filters, Depends(_chosen)]
