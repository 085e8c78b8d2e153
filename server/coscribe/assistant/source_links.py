"""Links from a kept answer to its sources. They name a document, and never quote it."""

import re
from collections.abc import Mapping

from coscribe.assistant.sources import CITED

_CODE_OR_CITED = re.compile(rf"(?P<fence>`+|~{{3,}}).*?(?P=fence)|{CITED.pattern}", re.DOTALL)
_QUOTING_ADDRESS = re.compile(r"(/d/\w+)\?at=[^\s)>]*")


def with_sources_linked(answer: str, documents: Mapping[int, str]) -> str:
    """Turns each cited number outside code into a link, given the ids of documents by number."""

    def link(number: int) -> str:
        label = f"\\[{number}\\]"
        return f"[{label}](/d/{documents[number]})" if number in documents else label

    def links(found: re.Match[str]) -> str:
        numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
        if found["fence"] or documents.keys().isdisjoint(numbers):
            return found[0]
        return "".join(map(link, numbers))

    return _CODE_OR_CITED.sub(links, _QUOTING_ADDRESS.sub(r"\1", answer))
