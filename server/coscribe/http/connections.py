"""What a request or a socket tells of itself, and how it reaches the services."""

from typing import Any, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from coscribe.services import Services

Service = TypeVar("Service")


def service(connection: HTTPConnection, kind: type[Service]) -> Service:
    services: Services = connection.app.state.services
    return services[kind]


def provided(kind: type[object]) -> Any:
    """Marks a route's parameter as that service: `Annotated[Comments, provided(Comments)]`."""

    async def provide(connection: HTTPConnection) -> object:
        return service(connection, kind)

    return Depends(provide)


def client_address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def origin(connection: HTTPConnection) -> str:
    return f"{connection.url.scheme}://{connection.url.netloc}"
