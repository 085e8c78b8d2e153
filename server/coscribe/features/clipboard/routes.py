"""Reading pasted Markdown, and writing copied blocks as Markdown."""

from pydantic import BaseModel
from typing_extensions import TypedDict

from coscribe.api_types import Block
from coscribe.features.clipboard import converting
from coscribe.features.clipboard.converting import PastedBlocks
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.bodies import body_limit
from coscribe.http.routing import Feature, api_router

router = api_router("clipboard")


class Pasted(BaseModel):
    markdown: str
    definitions: list[Block] = []
    at_start: bool = False


class Copied(BaseModel):
    content: list[Block]


class CopiedMarkdown(TypedDict):
    markdown: str


@router.post("/markdown/read", summary="Turn Markdown into blocks")
@body_limit()
async def read_markdown(body: Pasted, _: CurrentActor) -> PastedBlocks:
    return await converting.read(body.markdown, body.definitions, body.at_start)


@router.post("/markdown/write", summary="Turn blocks into Markdown")
@body_limit()
async def write_markdown(body: Copied, _: CurrentReader) -> CopiedMarkdown:
    return {"markdown": await converting.write(body.content)}


FEATURE = Feature(router.routes)
