"""The web application: the list of its features, and what stands in front of them."""

from importlib import import_module

from fastapi import FastAPI
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from coscribe.http import pages
from coscribe.http.guard import Guard
from coscribe.http.problems import HANDLERS
from coscribe.http.routing import Feature, HasUpkeep
from coscribe.http.tracing import Tracing
from coscribe.jobs.background import Background
from coscribe.services import Services

_MODULES = (
    "http.sync_routes",
    "http.description",
    "documents.edit_routes",
    "documents.versions.routes",
    "features.account.routes",
    "features.activity.routes",
    "features.auth.routes",
    "features.auth.openid",
    "features.clipboard.routes",
    "features.comments.routes",
    "features.diagnostics.routes",
    "features.exports.routes",
    "features.files.routes",
    "features.groups.routes",
    "features.filing.routes",
    "features.images.routes",
    "features.imports.routes",
    "features.jobs.routes",
    "features.library.routes",
    "features.links.routes",
    "features.memories.routes",
    "features.models.routes",
    "features.notifications.routes",
    "features.oauth.routes",
    "features.ownership.routes",
    "features.people.routes",
    "features.projects.routes",
    "features.publishing.routes",
    "features.recovered.routes",
    "features.search.routes",
    "features.sharing.routes",
    "features.suggestions.routes",
    "features.tags.routes",
    "features.templates.routes",
    "features.trash.routes",
    "assistant.checking.routes",
    "assistant.conversations.routes",
    "assistant.runs.routes",
    "mcp.routes",
    "http.pages",
)
"""Each of these has a `FEATURE`. A new feature adds its line here."""

FEATURES: list[Feature] = [import_module(f"coscribe.{name}").FEATURE for name in _MODULES]
ROUTES: list[BaseRoute] = [route for feature in FEATURES for route in feature.routes]


def start_features(services: Services) -> None:
    """Makes the services that must run without being asked, and starts their upkeep."""
    for feature in FEATURES:
        for kind in feature.services:
            service = services[kind]
            if isinstance(service, HasUpkeep):
                services[Background].keep(service.keep_up)


def create_app(services: Services) -> ASGIApp:
    app = FastAPI(
        routes=ROUTES,
        exception_handlers=HANDLERS | {404: pages.not_found},
        openapi_url=None,
        # FastAPI would hand requests to any OpenTelemetry exporter that is set up in the process.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    cross_origin = {path for feature in FEATURES for path in feature.cross_origin}
    return Tracing(Guard(app, cross_origin))
