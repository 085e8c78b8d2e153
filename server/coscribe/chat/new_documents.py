"""A model's text as a document: without the words that it addresses to the person."""

import re

from coscribe_document.front_matter import title_of
from coscribe_document.markdown import read_markdown

_FENCED = re.compile(r"^(`{3,})(?:markdown|md)\n(.*)\n\1[ \t]*$", re.DOTALL | re.MULTILINE)
_PREAMBLE = re.compile(
    r"(?:sure|certainly|of course|absolutely|here(?: is| are|.s)"
    r"|bien sûr|volontiers|d.accord|voici|voilà)"
    r"\b[^\n]{0,200}(?:\n\s*(?:---+\n\s*)?)",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    r"\n\s*---+\n\s*(?:let me know|feel free|would you like|i hope"
    r"|n.hésite|souhaite[sz]-|veux-tu|voulez-vous|di(?:s|tes)-moi)[^\n]*\Z",
    re.IGNORECASE,
)
_LONGEST_TITLE = 80


def document_alone(text: str) -> str:
    text = text.strip()
    if preamble := _PREAMBLE.match(text):
        # A document may itself begin with "Here is": only a line that presents one is dropped.
        presents = preamble[0].rstrip("-\n ").endswith(":") or "---" in preamble[0]
        text = (
            text[preamble.end() :]
            if presents or text[preamble.end() :].startswith(("#", "```"))
            else text
        )
    if fenced := _FENCED.match(text):
        text = fenced[2]
    return _FAREWELL.sub("", text).strip() + "\n"


def plain_title(title: str, markdown: str) -> str:
    """The title given, or else the first line, without Markdown or quotation marks."""
    line = (title.strip() or markdown.strip()).partition("\n")[0][:1000]
    tree = read_markdown(line, fragment=True).tree
    return (title_of(tree.content) or tree.plain_text()).strip('"“”«» \u00a0,')[:_LONGEST_TITLE]
