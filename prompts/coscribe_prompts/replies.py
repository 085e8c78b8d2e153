"""Reading a reply that should hold one text. Only delimiters are taken off, never words."""

import re
from typing import NamedTuple

DRAFT_TAG = "draft"
"""The drafter's block asks for a new document between tags of this name."""

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"(?P<fence>`{3,})(?P<language>\w*)\n(?P<text>(?:(?!\1).)*)\n\1", re.DOTALL)


class SeveralTexts(ValueError):
    """The reply delimits more than one text, so the one that is meant is not known."""


class Delimited(NamedTuple):
    text: str
    remarks: str = ""
    """What the model wrote outside the tags, which is meant for the person."""


def read_rewrite(reply: str, tag: str, original: str) -> Delimited:
    """Returns the text between the tags, or the whole reply if it has none.

    A model that writes no tags may use a code fence in their place. That is taken off, unless
    the original had a fence too.
    """
    if "<think>" not in original:
        reply = _THINKING.sub("", reply)
    found = _between_tags(reply, tag)
    if found:
        return found
    fenced = _FENCED.fullmatch(reply.strip())
    if fenced and "```" not in original:
        return Delimited(fenced["text"])
    return Delimited(reply.strip())


def read_draft(reply: str) -> Delimited:
    """Returns the document between the drafter's tags, or the whole reply if it has none."""
    reply = _THINKING.sub("", reply)
    return _between_tags(reply, DRAFT_TAG) or Delimited(reply.strip())


def unfenced(markdown: str) -> str:
    """Takes off a fence that is around all of a text and says that it holds Markdown."""
    fenced = _FENCED.fullmatch(markdown.strip())
    if fenced and fenced["language"] in ("md", "markdown"):
        return fenced["text"]
    return markdown


def _between_tags(reply: str, tag: str) -> Delimited | None:
    """One tag of the pair may be missing, if the other is at the very edge of the reply."""
    opening = f"<{tag}>"
    closing = f"</{tag}>"
    reply = reply.strip()
    if reply.count(opening) > 1 or reply.count(closing) > 1:
        raise SeveralTexts
    before, _, rest = reply.partition(opening)
    text, is_closed, after = rest.partition(closing)
    if is_closed:
        remarks = filter(None, [before.strip(), after.strip()])
        return Delimited(text.strip(), "\n\n".join(remarks))
    if reply.startswith(opening) or reply.endswith(closing):
        return Delimited(reply.removeprefix(opening).removesuffix(closing).strip())
    return None
