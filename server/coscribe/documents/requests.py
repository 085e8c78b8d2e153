"""Parts of a request's body that several features take."""

from pydantic import BaseModel, Field

from coscribe.api_types import Block


class FromTab(BaseModel):
    tab: str | None = Field(
        default=None,
        max_length=100,
        description="The editor's tab that makes the edit a step of its own undo.",
    )


class Selected(BaseModel):
    """The top-level blocks that a selection touches. `from` and `to` count from the first one."""

    index: int = Field(ge=0)
    blocks: list[Block] = Field(min_length=1)
    start: int = Field(alias="from")
    stop: int = Field(alias="to")
