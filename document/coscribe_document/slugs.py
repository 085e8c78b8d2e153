"""How a link names a heading."""

import re
from collections import Counter
from collections.abc import Iterator


def slugs(texts: list[str]) -> Iterator[str]:
    """What a link to each of these headings says after its `#`."""
    seen = Counter[str]()
    for slug in map(slug_of, texts):
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def slug_of(text: str) -> str:
    """As GitHub makes them, since that is what people's links already say."""
    return re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
