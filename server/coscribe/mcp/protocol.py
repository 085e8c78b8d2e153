"""The MCP protocol, by the official SDK. Nothing outlives a request, so any node can answer."""

from base64 import b64encode
from functools import partial
from importlib.metadata import version

import mcp.types as protocol
from mcp import MCPError
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from coscribe.documents.change_list import first_fault
from coscribe.errors import Forbidden, WrongCall
from coscribe.failures import explanation_for, report
from coscribe.mcp.tools import TOOLS, Exported, instructions_for
from coscribe.mcp.workspace import Caller
from coscribe.tools.declaring import Effect, Tool

_VERSION = version("coscribe")


class Exchange(Response):
    """The reply to one message, whose sender is known and whose size was checked."""

    def __init__(self, caller: Caller, message: bytes) -> None:
        super().__init__()
        self._caller = caller
        self._unread = [message]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_again() -> Message:
            if self._unread:
                return {"type": "http.request", "body": self._unread.pop()}
            return await receive()

        server: Server[object] = Server(
            "coscribe",
            title="Coscribe",
            version=_VERSION,
            instructions=instructions_for(self._caller),
            on_list_tools=partial(_list_tools, self._caller),
            on_call_tool=partial(_call_tool, self._caller),
        )
        # With no security settings it takes any Host. Another site's page gets here only
        # with a token, since `Guard` drops its cookies.
        transport = StreamableHTTPSessionManager(
            server,
            json_response=True,
            stateless=True,
            max_request_body_size=len(self._unread[0]) + 1,
        )
        async with transport.run():
            await transport.handle_request(scope, receive_again, send)


def _listed(name: str, tool: Tool) -> protocol.Tool:
    return protocol.Tool(
        name=name,
        title=name.replace("_", " ").capitalize(),
        description=tool.description,
        input_schema=tool.arguments.model_json_schema(),
        output_schema=tool.result.model_json_schema(mode="serialization"),
        annotations=protocol.ToolAnnotations(
            read_only_hint=tool.effect is Effect.READS,
            destructive_hint=tool.effect is Effect.CHANGES,
            idempotent_hint=tool.effect is Effect.READS,
            open_world_hint=False,
        ),
    )


_LISTED = [_listed(name, tool) for name, tool in TOOLS.items()]


async def _list_tools(caller: Caller, _context: object, _asked: object) -> protocol.ListToolsResult:
    offered = [listed for listed in _LISTED if caller.may_use(TOOLS[listed.name])]
    return protocol.ListToolsResult(tools=offered)


async def _call_tool(
    caller: Caller, _context: object, asked: protocol.CallToolRequestParams
) -> protocol.CallToolResult:
    tool = TOOLS.get(asked.name)
    if tool is None:
        offered = [name for name, known in TOOLS.items() if caller.may_use(known)]
        raise MCPError(protocol.INVALID_PARAMS, f"The tools are {', '.join(offered)}.")
    try:
        if not caller.may_use(tool):
            raise Forbidden.untranslated("This token only reads, so nothing was changed.")
        result = await tool.run(caller, _arguments(tool, asked))
    except Exception as error:
        report(f"The MCP tool {asked.name} failed", error)
        told = protocol.TextContent(text=explanation_for(error).text)
        return protocol.CallToolResult(content=[told], is_error=True)
    data = result.model_dump(mode="json")
    content: list[protocol.ContentBlock] = [protocol.TextContent(text=to_json(data).decode())]
    if isinstance(result, Exported) and result.data:
        file = protocol.BlobResourceContents(
            uri=result.url, mime_type=result.media_type, blob=b64encode(result.data).decode()
        )
        content.append(protocol.EmbeddedResource(resource=file))
    return protocol.CallToolResult(content=content, structured_content=data)


def _arguments(tool: Tool, asked: protocol.CallToolRequestParams) -> BaseModel:
    try:
        return tool.arguments.model_validate(asked.arguments or {})
    except ValidationError as error:
        raise WrongCall.untranslated(f"The arguments are wrong: {first_fault(error)}") from None
