"""The web application: its routes, wired to the parts that do the work."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from coscribe.chat.conversations import Conversations
from coscribe.providers.choice import Provider
from coscribe.web import (
    chat_routes,
    comment_routes,
    document_routes,
    edit_routes,
    history_routes,
    image_routes,
    markdown_routes,
    openid_routes,
    pages,
    people_routes,
    project_routes,
    session_routes,
    share_routes,
    sync_routes,
    template_routes,
)
from coscribe.web.guard import Guard
from coscribe.web.replies import HANDLERS
from coscribe.web.requests import Services
from coscribe.workspace.workspace import Workspace

ROUTES: list[BaseRoute] = [
    *sync_routes.ROUTES,
    *session_routes.ROUTES,
    *document_routes.ROUTES,
    *openid_routes.ROUTES,
    *people_routes.ROUTES,
    *share_routes.ROUTES,
    *comment_routes.ROUTES,
    *history_routes.ROUTES,
    *image_routes.ROUTES,
    *project_routes.ROUTES,
    *template_routes.ROUTES,
    *edit_routes.ROUTES,
    *chat_routes.ROUTES,
    *markdown_routes.ROUTES,
    *pages.ROUTES,
]


def create_app(workspace: Workspace, provider: Provider, data_folder: Path) -> ASGIApp:
    app = Starlette(routes=ROUTES, exception_handlers=HANDLERS | {404: pages.not_found})
    conversations = Conversations(workspace, provider, data_folder)
    app.state.services = Services(workspace, provider.model, conversations)
    return Guard(app)
