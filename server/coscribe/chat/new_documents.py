"""A model's text as a document of its own."""

from coscribe.access.accounts import Actor
from coscribe.providers.model import ModelFailed
from coscribe.workspace.documents import NOWHERE, Documents, Place
from coscribe.workspace.look_requests import LookRequest
from coscribe_document.markdown import read_markdown
from coscribe_prompts.replies import unfenced

_LONGEST_TITLE = 80


async def create_from_answer(
    documents: Documents,
    actor: Actor,
    answer_id: str,
    text: str,
    title: str = "",
    look: LookRequest | None = None,
    place: Place = NOWHERE,
) -> dict[str, str]:
    """Keeps all of the text. With no title and no heading, its first line names it."""
    markdown = unfenced(text).strip()
    if not markdown:
        raise ModelFailed("The model sent no text, so no document was made.")
    name = _name(title, markdown)
    place = place if await documents.may_add(actor, place) else NOWHERE
    made = await documents.create(
        actor, f"{markdown}\n", name, look=look, place=place, answer_id=answer_id
    )
    return {"id": made["id"], "title": made["title"]}


def _name(title: str, markdown: str) -> str:
    """A first heading gives no name, since the name would outlive that heading's deletion."""
    line = (title.strip() or markdown).partition("\n")[0][:1000]
    tree = read_markdown(line, fragment=True).tree
    if not title.strip() and any(block.type == "heading" for block in tree.content):
        return ""
    return tree.plain_text().strip('"“”«» \u00a0,:')[:_LONGEST_TITLE]
