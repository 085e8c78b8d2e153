"""What a handler's source does not say: what its route is for, and what its reply holds."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

from coscribe.access.accounts import Actor
from coscribe.providers.model import Status
from coscribe.providers.usage import Budget
from coscribe.workspace.documents import DocumentView
from coscribe.workspace.edits import EditView
from coscribe.workspace.projects import FolderView, ProjectView
from coscribe.workspace.search import Results
from coscribe_document.errors import Notice
from coscribe_exporters.export import FORMATS


class Media(NamedTuple):
    """A reply that is not JSON."""

    types: list[str]


class Operation(NamedTuple):
    summary: str
    reply: Any = None
    """A type, an object's types by key, or `Media`."""
    other_statuses: tuple[int, ...] = ()
    is_account_optional: bool = False


class MadeDocument(DocumentView):
    warnings: list[Notice]


class ImportedDocument(MadeDocument):
    documents: list[MadeDocument]
    failures: list[dict[str, Any]]


class PendingEdit(EditView):
    author: str
    mine: bool
    created_at: datetime
    preview: list[dict[str, Any]]


_OBJECT, _OBJECTS = dict[str, Any], list[dict[str, Any]]
_STATE = Literal["ok", "degraded", "down"]
_ZIP = Media(["application/zip"])
_EXPORT = Media([*(each.media_type.partition(";")[0] for each in FORMATS.values()), *_ZIP.types])
_IMAGES = {"images": list[dict[str, str]]}
_ATTACHMENT = {"id": str, "name": str, "characters": int}
_MEMORY = {"id": str, "text": str, "kept": bool, "created_at": datetime}
_THREAD = {"id": str, "quote": str | None, "resolved": bool, "comments": _OBJECTS}
_CONVERSATION = {"id": str, "title": str, "project_id": str | None, "pinned": bool}
_TEMPLATE = {"id": str, "name": str, "mine": bool, "shared": bool, "parameters": _OBJECT}
_LOOK = {"template": str, "parameters": _OBJECT, "fields": _OBJECTS, "language": str}
_PROVIDER = {"kind": str, "url": str, "model": str, "key": str, "from_environment": bool}
_MEANING = {"model": str, "from_environment": bool, "waiting": int, "error": str | None}
_USAGE = {"month": str, "usage": _OBJECTS, "budget": Budget, "spent": float, "share": float}

_ACCOUNTS = {
    "GET /api/health": Operation("Tell whether the server works", {"status": _STATE}, (200, 503)),
    "GET /api/openapi.json": Operation("Get this description", {"openapi": str, "paths": _OBJECT}),
    "GET /api/sign-in": Operation(
        "List the ways in", {"sign_up": bool, "mail": bool, "single_sign_on": str | None}
    ),
    "POST /api/setup": Operation("Make the first administrator", Actor),
    "POST /api/session": Operation("Sign in, and get a cookie", Actor),
    "GET /api/session": Operation("Get your account", Actor),
    "PATCH /api/session": Operation("Change your account", Actor),
    "DELETE /api/session": Operation("Sign out"),
    "GET /api/account/export": Operation("Download all your data", _ZIP),
    "POST /api/account/delete": Operation("Delete your account"),
    "POST /api/sign-up": Operation("Make an account, if sign-up is open", Actor),
    "POST /api/ticket": Operation("Tell whom an invitation or a reset is for", {"email": str}),
    "POST /api/join": Operation("Accept an invitation", Actor),
    "PUT /api/password": Operation("Change your password"),
    "POST /api/password/forgot": Operation("Ask for a link that sets a new password"),
    "POST /api/password/reset": Operation("Set a new password with that link", Actor),
    "GET /api/openid/start": Operation("Start single sign-on", other_statuses=(302,)),
    "GET /api/openid/callback": Operation("Come back from the OpenID provider"),
    "GET /api/credentials": Operation("List your sessions and tokens", {"credentials": _OBJECTS}),
    "POST /api/credentials": Operation("Make a token", {"token": str}),
    "DELETE /api/credentials/{id}": Operation("End a session or a token"),
}

_ADMINISTRATION = {
    "GET /api/people": Operation("List accounts", {"people": _OBJECTS, "invitations": _OBJECTS}),
    "PATCH /api/people/{email}": Operation("Promote or disable an account"),
    "POST /api/people/{email}/reset": Operation("Make a link that sets a password", {"path": str}),
    "POST /api/invitations": Operation(
        "Invite someone", {"email": str, "path": str, "mailed": bool}
    ),
    "DELETE /api/invitations/{email}": Operation("Withdraw an invitation"),
    "GET /api/admin/health": Operation(
        "Check each part of the server", {"status": _STATE, "version": str, "checks": _OBJECTS}
    ),
    "GET /api/admin/errors": Operation("List this node's latest errors", {"errors": _OBJECTS}),
    "GET /api/metrics": Operation("Get Prometheus metrics", Media(["text/plain"]), (200,)),
    "POST /api/model/download": Operation("Start downloading the embedded model", Status),
    "GET /api/admin/provider": Operation("Get the model's provider", _PROVIDER),
    "PUT /api/admin/provider": Operation("Choose the model's provider", _PROVIDER),
    "POST /api/admin/provider/test": Operation(
        "Try a provider with a tool call", {"calls_tools": bool, "seconds": float}
    ),
    "GET /api/admin/meaning": Operation("Get the state of search by meaning", _MEANING),
    "PUT /api/admin/meaning": Operation("Choose the embedding model", _MEANING),
    "GET /api/admin/usage": Operation("Get a month's tokens and cost", _USAGE),
    "PUT /api/admin/budget": Operation("Set the monthly budget and the prices"),
}

_DOCUMENTS = {
    "GET /api/documents": Operation("List your documents", {"documents": list[DocumentView]}),
    "POST /api/documents": Operation("Make a document", MadeDocument),
    "GET /api/search": Operation("Search all that you may read", Results),
    "POST /api/welcome": Operation("Make a newcomer's first document", {"id": str | None}),
    "GET /api/documents/{id}": Operation("Get a document's title, project and role", DocumentView),
    "PATCH /api/documents/{id}": Operation("Move a document", DocumentView),
    "POST /api/documents/{id}/duplicate": Operation("Copy a document", MadeDocument),
    "PUT /api/documents/{id}/pin": Operation("Pin a document"),
    "DELETE /api/documents/{id}/pin": Operation("Unpin a document"),
    "GET /api/documents/{id}/export": Operation("Export a document", _EXPORT),
    "DELETE /api/documents/{id}": Operation("Put a document in the trash"),
    "GET /api/trash": Operation("List your trash", {"documents": _OBJECTS}),
    "POST /api/trash/{id}/restore": Operation("Take a document out of the trash"),
    "DELETE /api/trash/{id}": Operation("Delete a document for good"),
    "DELETE /api/trash": Operation("Empty your trash"),
    "POST /api/documents/{id}/assets": Operation("Add an image", {"src": str}),
    "GET /api/documents/{id}/assets": Operation("Get an image", Media(["image/*"])),
    "POST /api/documents/{id}/assets/fetch": Operation("Keep an image of the web", {"src": str}),
    "POST /api/documents/{id}/assets/copy": Operation(
        "Copy another document's images", {"sources": dict[str, str]}
    ),
    "GET /api/documents/{id}/images": Operation("List a document's images", _IMAGES),
    "GET /api/images": Operation("List the latest images that you may see", _IMAGES),
    "POST /api/documents/import": Operation("Import files", ImportedDocument),
    "GET /api/documents/{id}/import": Operation(
        "Tell which file a document came from", {"original": _OBJECT | None}
    ),
    "GET /api/documents/{id}/original": Operation(
        "Download the file that was imported", Media(["application/octet-stream"])
    ),
    "GET /api/failed-imports": Operation("List your failed imports", {"failures": _OBJECTS}),
    "DELETE /api/failed-imports/{id}": Operation("Dismiss a failed import"),
    "POST /api/markdown/read": Operation(
        "Turn Markdown into blocks", {"content": _OBJECTS, "warnings": list[Notice]}
    ),
    "POST /api/markdown/write": Operation("Turn blocks into Markdown", {"markdown": str}),
}

_PROJECTS = {
    "GET /api/projects": Operation("List your projects", {"projects": list[ProjectView]}),
    "POST /api/projects": Operation("Make a project", ProjectView),
    "PATCH /api/projects/{id}": Operation("Change a project", ProjectView),
    "DELETE /api/projects/{id}": Operation("Delete a project, but not its documents"),
    "GET /api/projects/{id}/export": Operation("Export a project's documents", _ZIP),
    "POST /api/projects/{id}/folders": Operation("Make a folder", FolderView),
    "PATCH /api/folders/{id}": Operation("Rename or move a folder", FolderView),
    "DELETE /api/folders/{id}": Operation("Delete a folder, but not what it holds"),
}

_SHARING = {
    **{
        route: operation
        for kind in ("document", "project")
        for route, operation in {
            f"GET /api/{kind}s/{{id}}/shares": Operation(
                f"List a {kind}'s shares and links",
                dict.fromkeys(("shares", "links", "people", "project_links"), _OBJECTS),
            ),
            f"PUT /api/{kind}s/{{id}}/shares/{{email}}": Operation(
                f"Share a {kind}", {"email": str, "name": str, "role": str}
            ),
            f"DELETE /api/{kind}s/{{id}}/shares/{{email}}": Operation(f"Stop sharing a {kind}"),
            f"POST /api/{kind}s/{{id}}/links": Operation(
                f"Make a link to a {kind}", {"id": str, "role": str, "path": str}
            ),
        }.items()
    },
    "DELETE /api/links/{id}": Operation("End a link"),
    "POST /api/links/open": Operation("Open a link", {"role": str}, is_account_optional=True),
    "GET /api/documents/{id}/people": Operation("List a document's readers", {"people": _OBJECTS}),
}

_REVIEWING = {
    "GET /api/documents/{id}/comments": Operation("List the comments", {"threads": _OBJECTS}),
    "POST /api/documents/{id}/comments": Operation("Start a thread of comments", _THREAD),
    "POST /api/comments/{id}/replies": Operation("Reply to a comment", _THREAD),
    "PATCH /api/comments/{id}": Operation("Resolve or reword a comment", _THREAD),
    "DELETE /api/comments/{id}": Operation("Delete a comment"),
    "GET /api/documents/{id}/recovered": Operation(
        "List your recovered text", {"recovered": _OBJECTS}
    ),
    "DELETE /api/recovered/{id}": Operation("Discard recovered text"),
    "GET /api/notifications": Operation("List your notifications", {"notifications": _OBJECTS}),
    "POST /api/notifications/read": Operation("Mark notifications as read"),
    "GET /api/documents/{id}/versions": Operation(
        "List a document's versions", {"versions": _OBJECTS, "authors_since": list[str]}
    ),
    "POST /api/documents/{id}/versions": Operation("Keep a version", {"id": str, "name": str}),
    "GET /api/versions/{id}": Operation(
        "Compare a version with another", {"content": _OBJECTS, "changes": _OBJECTS}
    ),
    "PATCH /api/versions/{id}": Operation("Rename a version"),
    "POST /api/versions/{id}/restore": Operation("Restore a version, or one difference", EditView),
}

_EDITS = {
    "POST /api/documents/{id}/edits": Operation("Apply or propose an edit", EditView),
    "GET /api/documents/{id}/source": Operation("Get a document's Markdown", {"markdown": str}),
    "POST /api/documents/{id}/source": Operation("Apply what differs between two texts", EditView),
    "POST /api/documents/{id}/suggestions": Operation("Suggest other blocks", EditView),
    "GET /api/documents/{id}/suggestions": Operation(
        "List all that is proposed", {"edits": list[PendingEdit]}
    ),
    "POST /api/documents/{id}/suggestions/settle": Operation(
        "Accept or reject several proposals", {"done": list[str], "left": list[str]}
    ),
    "GET /api/edits/{id}": Operation("Get an edit", EditView),
    "GET /api/edits/{id}/preview": Operation("Place a proposal's changes", {"changes": _OBJECTS}),
    "POST /api/edits/{id}/accept": Operation("Apply a proposed or undone edit", EditView),
    "POST /api/edits/{id}/publish": Operation("Show a held edit to everyone", EditView),
    "POST /api/edits/{id}/reject": Operation("Reject a proposed edit", EditView),
    "POST /api/edits/{id}/undo": Operation("Undo an edit", EditView),
}

_TEMPLATES = {
    "GET /api/documents/{id}/look": Operation("Get a document's look", _LOOK),
    "POST /api/documents/{id}/look": Operation("Change a document's look", EditView),
    "POST /api/look": Operation("Get the look of any front matter", _LOOK),
    "GET /api/templates": Operation(
        "List the templates", {"templates": _OBJECTS, "parameters": _OBJECTS, "fonts": list[str]}
    ),
    "POST /api/templates": Operation("Save a template", _TEMPLATE),
    "GET /api/templates/{id}": Operation("Download a template", Media(["application/toml"])),
    "PATCH /api/templates/{id}": Operation("Rename or share a template", _TEMPLATE),
    "DELETE /api/templates/{id}": Operation("Delete a template"),
}

_CHAT = {
    **{
        route: operation
        for kind in ("document", "conversation")
        for route, operation in {
            f"GET /api/{kind}s/{{id}}/chat": Operation(
                f"Get your thread in a {kind}", {"messages": _OBJECTS, "instructions": _OBJECTS}
            ),
            f"POST /api/{kind}s/{{id}}/chat": Operation(
                f"Ask the chat in a {kind}: events with JSON data, ending in done or error",
                Media(["text/event-stream"]),
            ),
            f"DELETE /api/{kind}s/{{id}}/chat/instructions/{{subject}}": Operation(
                f"Remove a lasting instruction from a {kind}"
            ),
        }.items()
    },
    "GET /api/model": Operation("Get the state of the model", Status),
    "POST /api/messages/{id}/document": Operation(
        "Keep an answer as a document", {"id": str, "title": str}
    ),
    "GET /api/conversations": Operation("List your conversations", {"conversations": _OBJECTS}),
    "POST /api/conversations": Operation("Start a conversation", _CONVERSATION),
    "PATCH /api/conversations/{id}": Operation("Rename, pin or move a conversation", _CONVERSATION),
    "DELETE /api/conversations/{id}": Operation("Delete a conversation"),
    "POST /api/attachments": Operation("Attach a file", _ATTACHMENT),
    "POST /api/attachments/text": Operation("Attach a text", _ATTACHMENT),
    "GET /api/attachments/{id}": Operation("Read an attachment", _ATTACHMENT | {"markdown": str}),
    "DELETE /api/attachments/{id}": Operation("Delete an attachment"),
    "GET /api/memories": Operation("List what the chat remembers", {"memories": _OBJECTS}),
    "POST /api/memories": Operation("Add a memory", _MEMORY),
    "PATCH /api/memories/{id}": Operation("Keep or reword a memory", _MEMORY),
    "DELETE /api/memories/{id}": Operation("Delete a memory"),
}

OPERATIONS = {
    **_ACCOUNTS,
    **_ADMINISTRATION,
    **_DOCUMENTS,
    **_PROJECTS,
    **_SHARING,
    **_REVIEWING,
    **_EDITS,
    **_TEMPLATES,
    **_CHAT,
}
