"""Adding an image to a document, and getting it back."""

from typing import Annotated

from fastapi import Query, Response, UploadFile
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.features.images.service import Assets, ListedImage
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router

AssetService = Annotated[Assets, provided(Assets)]

router = api_router("images")


class FromWeb(BaseModel, extra="forbid"):
    url: str = Field(max_length=2000)


class FromDocument(BaseModel, extra="forbid"):
    document_id: str
    sources: list[str] = Field(max_length=1000)


class AddedImage(TypedDict):
    src: str


class CopiedImages(TypedDict):
    """For each `src` in the other document, the one that shows the image in this one."""

    sources: dict[str, str]


class ImageList(TypedDict):
    images: list[ListedImage]


@router.get("/images", summary="List the latest images that you may see")
async def list_latest_images(actor: CurrentActor, assets: AssetService) -> ImageList:
    return {"images": await assets.list_for(actor, None)}


@router.get("/documents/{id}/images", summary="List a document's images")
async def list_images(id: str, actor: CurrentActor, assets: AssetService) -> ImageList:
    return {"images": await assets.list_for(actor, id)}


@router.get(
    "/documents/{id}/assets",
    response_class=Response,
    responses=media("image/*"),
    summary="Get an image",
)
async def get_image(
    id: str,
    actor: CurrentReader,
    assets: AssetService,
    src: Annotated[str, Query(description="As the document has it.")] = "",
) -> Response:
    image = await assets.get(actor, id, src)
    return Response(image.data, media_type=image.media_type)


@router.post("/documents/{id}/assets", status_code=201, summary="Add an image")
@body_limit()
async def add_image(
    id: str, file: UploadFile, actor: CurrentActor, assets: AssetService
) -> AddedImage:
    return {"src": await assets.add(actor, id, await file.read())}


@router.post("/documents/{id}/assets/fetch", status_code=201, summary="Keep an image of the web")
async def fetch_image(
    id: str, body: FromWeb, actor: CurrentActor, assets: AssetService
) -> AddedImage:
    return {"src": await assets.fetch(actor, id, body.url)}


@router.post("/documents/{id}/assets/copy", summary="Copy another document's images")
@body_limit()
async def copy_images(
    id: str, body: FromDocument, actor: CurrentActor, assets: AssetService
) -> CopiedImages:
    return {"sources": await assets.copy(actor, id, body.document_id, body.sources)}


FEATURE = Feature(router.routes)
