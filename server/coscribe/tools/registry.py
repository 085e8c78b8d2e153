"""The tools that both the chat and MCP offer."""

from coscribe.tools import comments, editing, filing, finding, history, reading

SHARED_TOOLS = (
    editing.edit_document,
    reading.read_document,
    finding.search_documents,
    editing.create_document,
    editing.change_look,
    editing.replace_all,
    comments.read_comments,
    comments.answer_comment,
    reading.sum_column,
    reading.calculate,
    finding.list_documents,
    history.read_changes,
    filing.rename_document,
    filing.move_document,
    filing.tag_document,
    history.list_versions,
    finding.list_projects,
)
"""They are in order of need: a model with a small context is offered only the first few."""
