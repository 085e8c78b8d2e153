"""Which tools a run offers its model, and how they are described to it."""

import json
from functools import cache
from typing import Any

from coscribe.assistant.steps import chat_tools
from coscribe.assistant.steps.work import Work
from coscribe.tools import comments, editing, filing, history, reading
from coscribe.tools.declaring import Effect, Tool
from coscribe.tools.registry import SHARED_TOOLS
from coscribe_prompts.assembler import tokens

_ALWAYS = 2
"""However small the context, the first tools are offered."""
_SHARE_OF_BUDGET = 0.42
_SHARE_BESIDE_SOURCES = 0.33
_LEAST_BUDGET_FOR_MORE = 4000
_FIRST_SHARED = 4
IN_ORDER_OF_NEED = (
    *SHARED_TOOLS[:_FIRST_SHARED],
    chat_tools.replace_selection,
    chat_tools.revise_document,
    chat_tools.remember_instruction,
    chat_tools.propose_memory,
    *SHARED_TOOLS[_FIRST_SHARED:],
    chat_tools.set_plan,
    filing.trash_document,
)
_FOR_READERS = (editing.create_document, comments.answer_comment)
_FOR_EDITORS = (
    filing.rename_document,
    filing.move_document,
    filing.tag_document,
    filing.trash_document,
    history.read_changes,
    history.list_versions,
)
"""What they do cannot be suggested, and a document's past is for its editors."""
_FOR_A_FILE = (
    editing.edit_document,
    editing.replace_all,
    editing.change_look,
    reading.read_document,
    reading.sum_column,
    reading.calculate,
    chat_tools.revise_document,
)
_SAID_BY_CODE = {"title", "default", "maxLength", "minLength", "maxItems", "minItems", "pattern"}
_SAID_BY_CODE |= {"additionalProperties", "maximum", "minimum", "format", "maxProperties", "$defs"}
"""Keys of a schema that cost tokens, or that some providers refuse. The arguments are checked."""


def offered(work: Work) -> dict[str, Tool]:
    """Returns, by name, the tools that fit. The message has no say, so the prompt's start lasts."""
    budget = work.calls.budget
    room = budget * (_SHARE_BESIDE_SOURCES if work.sources.has_shelves else _SHARE_OF_BUDGET)
    if work.sources.has_shelves and budget < _LEAST_BUDGET_FOR_MORE:
        room = 0
    chosen: dict[str, Tool] = {}
    for tool in IN_ORDER_OF_NEED:
        changes_documents = tool.effect is Effect.CHANGES and tool not in _FOR_READERS
        if changes_documents and not work.may_edit:
            continue
        if tool in _FOR_EDITORS and not work.stage.is_editor:
            continue
        if work.is_on_file and tool not in _FOR_A_FILE:
            continue
        if tool is chat_tools.replace_selection and not work.stage.open_id:
            continue
        size = tokens(json.dumps(declaration(tool), ensure_ascii=False))
        if size <= room or len(chosen) < _ALWAYS:
            chosen[tool.name] = tool
            room -= size
    return chosen


@cache
def declaration(tool: Tool) -> dict[str, Any]:
    """Describes the tool in the shape of OpenAI's chat completions. `document_id` is optional."""
    schema = tool.arguments.model_json_schema()
    parameters = _plain(schema, schema.get("$defs", {}))
    parameters.pop("description", None)
    parameters["required"] = [name for name in schema.get("required", []) if name != "document_id"]
    function = {"name": tool.name, "description": tool.description, "parameters": parameters}
    return {"type": "function", "function": function}


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Returns the schema with no reference, no choice of null, and only what a model needs."""
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        (choice,) = (each for each in schema["anyOf"] if each != {"type": "null"})
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        return _plain(choice | rest, definitions)
    plain = {key: value for key, value in schema.items() if key not in _SAID_BY_CODE}
    if schema.get("format") == "date-time":
        plain.setdefault("description", "As 2027-03-04, or 2027-03-04T18:00.")
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if "properties" in plain:
        properties = plain["properties"].items()
        plain["properties"] = {name: _plain(each, definitions) for name, each in properties}
    elif plain.get("type") == "object":
        plain["additionalProperties"] = True  # Else a grammar would allow only {}.
    return plain
