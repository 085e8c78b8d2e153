"""The description of the API."""

from starlette.routing import Route

ROUTES: list[Route] = []
