"""The web application: its routes, wired to the parts that do the work."""

from starlette.applications import Starlette
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from coscribe.chat.conversations import Conversations
from coscribe.web import (
    account_routes,
    chat_routes,
    comment_routes,
    document_routes,
    edit_routes,
    health_routes,
    history_routes,
    image_routes,
    import_routes,
    markdown_routes,
    mcp_routes,
    memory_routes,
    model_routes,
    openapi_routes,
    openid_routes,
    pages,
    people_routes,
    project_routes,
    recovered_routes,
    session_routes,
    share_routes,
    sync_routes,
    template_routes,
)
from coscribe.web.guard import Guard
from coscribe.web.replies import HANDLERS
from coscribe.web.requests import Services
from coscribe.web.tracing import Tracing
from coscribe.workspace.workspace import Workspace

ROUTES: list[BaseRoute] = [
    *sync_routes.ROUTES,
    *session_routes.ROUTES,
    *import_routes.ROUTES,
    *document_routes.ROUTES,
    *openid_routes.ROUTES,
    *people_routes.ROUTES,
    *share_routes.ROUTES,
    *comment_routes.ROUTES,
    *recovered_routes.ROUTES,
    *history_routes.ROUTES,
    *image_routes.ROUTES,
    *project_routes.ROUTES,
    *template_routes.ROUTES,
    *edit_routes.ROUTES,
    *chat_routes.ROUTES,
    *memory_routes.ROUTES,
    *model_routes.ROUTES,
    *markdown_routes.ROUTES,
    *mcp_routes.ROUTES,
    *openapi_routes.ROUTES,
    *health_routes.ROUTES,
    *account_routes.ROUTES,
    *pages.ROUTES,
]


def create_app(workspace: Workspace) -> ASGIApp:
    app = Starlette(routes=ROUTES, exception_handlers=HANDLERS | {404: pages.not_found})
    app.state.services = Services(workspace, Conversations(workspace))
    return Tracing(Guard(app))
