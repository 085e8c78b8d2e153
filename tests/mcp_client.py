"""The official MCP client, with a person's token."""

from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


class Assistant:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        """The client has checked the result against the tool's schema."""
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text


def token_of(person, **limits):
    return person.post("/api/credentials", json=limits).raise_for_status().json()["token"]


def list_tools(url, token, **headers):
    """Returns the plain reply to one request, whatever its status."""
    headers |= {"Authorization": f"Bearer {token}", "Accept": "application/json"}
    return httpx2.post(f"{url}/mcp", json=LISTING, headers=headers, timeout=120)


@asynccontextmanager
async def assistant_of(person, mode="auto", token=None, **headers):
    token = token or token_of(person)
    headers["Authorization"] = f"Bearer {token}"
    async with httpx2.AsyncClient(headers=headers, timeout=120) as http:
        transport = streamable_http_client(str(person.base_url.join("/mcp")), http_client=http)
        async with Client(transport, mode=mode) as client:
            yield Assistant(client)
