"""Types that the requests and the replies of several features share.

It imports no web framework, so that services and worker processes can use it.
"""

from typing import Annotated, Any, NotRequired

from pydantic import GetPydanticSchema, TypeAdapter, WithJsonSchema
from typing_extensions import TypedDict


def one_of(*values: str) -> WithJsonSchema:
    """Lists the values of a stored text in the API's description, without checking them."""
    return WithJsonSchema({"type": "string", "enum": list(values)})


RoleName = Annotated[str, one_of("viewer", "commenter", "editor", "owner")]
SharedRoleName = Annotated[str, one_of("viewer", "commenter", "editor")]


class TreeMark(TypedDict):
    type: str
    attrs: NotRequired[dict[str, Any]]


class TreeNode(TypedDict, total=False):
    """A node of a document as ProseMirror writes it. The schema says which attributes it has."""

    type: str
    attrs: dict[str, Any]
    content: list["TreeNode"]
    marks: list[TreeMark]
    text: str


def _as_tree_node(_: object, describe: Any) -> Any:
    return describe(TypeAdapter(TreeNode).core_schema)


Block = Annotated[dict[str, Any], GetPydanticSchema(get_pydantic_json_schema=_as_tree_node)]
"""It is described as a `TreeNode`. The document library checks it, so Pydantic need not."""
