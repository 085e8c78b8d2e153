"""A model's text as a document of its own."""

from coscribe.access.accounts import Actor
from coscribe.assistant.views import DocumentLink
from coscribe.documents.service import NOWHERE, Place
from coscribe.features.library.creating import NewDocuments
from coscribe.features.templates.requests import TemplateRequest
from coscribe.providers.model import ModelFailed
from coscribe_document.markdown import read_markdown
from coscribe_prompts.replies import unfenced

_LONGEST_TITLE = 80


async def create_from_answer(
    documents: NewDocuments,
    actor: Actor,
    answer_id: str,
    text: str,
    title: str = "",
    look: TemplateRequest | None = None,
    place: Place = NOWHERE,
) -> DocumentLink:
    """Keeps all of the text. With no title and no heading, its first line names it."""
    markdown = unfenced(text).strip()
    if not markdown:
        raise ModelFailed(
            "model_sent_no_document", "The model sent no text, so no document was made."
        )
    name = _name(title, markdown)
    place = await documents.allowed(actor, place)
    made = await documents.create(
        actor, f"{markdown}\n", name, template=look, place=place, answer_id=answer_id
    )
    return {"id": made["id"], "title": made["title"]}


def _name(title: str, markdown: str) -> str:
    """A first heading gives no name, since the name would outlive that heading's deletion."""
    line = (title.strip() or markdown).partition("\n")[0][:1000]
    tree = read_markdown(line, fragment=True).tree
    if not title.strip() and any(block.type == "heading" for block in tree.content):
        return ""
    return tree.plain_text().strip('"“”«» \u00a0,:')[:_LONGEST_TITLE]
