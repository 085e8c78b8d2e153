"""MCP, for other programs' models."""

from starlette.routing import Route

ROUTES: list[Route] = []
