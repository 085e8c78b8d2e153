"""Health, errors and metrics."""

from starlette.routing import Route

ROUTES: list[Route] = []
