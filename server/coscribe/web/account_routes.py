"""A person's own data: taking it all, and deleting the account."""

from starlette.routing import Route

ROUTES: list[Route] = []
