"""Recovered text: what someone typed in a block that a colleague deleted meanwhile."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import reply
from coscribe.web.requests import actor, workspace


async def list_recovered(request: Request) -> Response:
    person = await actor(request)
    texts = await workspace(request).recovered.list_for(person, request.path_params["id"])
    return reply({"recovered": texts})


async def remove_recovered(request: Request) -> Response:
    await workspace(request).recovered.remove(await actor(request), request.path_params["id"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/documents/{id}/recovered", list_recovered),
    Route("/api/recovered/{id}", remove_recovered, methods=["DELETE"]),
]
