"""A model's text as a document of its own."""

from coscribe.providers.model import BadCall
from coscribe_document.markdown import read_markdown
from coscribe_prompts.replies import unfenced

_LONGEST_TITLE = 80


def name_and_text(title: str, text: str) -> tuple[str, str]:
    """Keeps all of the text. With no title and no heading, its first line names it."""
    markdown = unfenced(text).strip()
    if not (markdown or title.strip()):
        raise BadCall("model_sent_no_document", "The model sent no text, so no document was made.")
    return _name(title, markdown), f"{markdown}\n" if markdown else ""


def _name(title: str, markdown: str) -> str:
    """A first heading gives no name, since the name would outlive that heading's deletion."""
    line = (title.strip() or markdown).partition("\n")[0][:1000]
    tree = read_markdown(line, fragment=True).tree
    if not title.strip() and any(block.type == "heading" for block in tree.content):
        return ""
    return tree.plain_text().strip('"“”«» \u00a0,:')[:_LONGEST_TITLE]
