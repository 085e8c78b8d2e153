"""A reply that should be a text alone, without what models put around one."""

import re

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_ASSENT = r"sure|certainly|of course|absolutely|i.ve (?:drafted|written)|bien sûr|volontiers"
_SHOWING = r"here(?: is| are|.s)|voici|voilà"
_SHOWN = r"text|version|translat|traduct|draft|lett|minutes|compte rendu|courri|document|passage"
_PREAMBLE = re.compile(
    rf"(?:(?:{_ASSENT})\b[^\n]{{0,200}}"
    rf"|(?:{_SHOWING})\b[^\n]{{0,60}}(?:{_SHOWN})[^\n]{{0,140}}"
    rf"|(?:{_SHOWING})\b[^\n]{{0,200}}(?=\n\s*(?:#|```|---)))"
    r"\n\s*(?:---+\n\s*)?",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    r"\n\s*(?P<rule>---+\n\s*)?(?:let me know|feel free|would you like|i hope"
    r"|n.hésite|souhaite[sz]-|veux-tu|voulez-vous|di(?:s|tes)-moi)[^\n]*\Z",
    re.IGNORECASE,
)
_FENCED = re.compile(r"(`{3,})(\w*)\n((?:(?!\1).)*)\n\1", re.DOTALL)


def text_alone(reply: str, original: str | None = None) -> str:
    """What the `original` that was to be rewritten had itself is not taken for wrapping."""
    text, had = _THINKING.sub("", reply).strip(), (original or "").strip()
    preamble = None if _PREAMBLE.match(had) else _PREAMBLE.match(text)
    text = text[preamble.end() :] if preamble else text
    farewell = None if _FAREWELL.search(had) else _FAREWELL.search(text)
    if farewell and (preamble or farewell["rule"]):
        text = text[: farewell.start()]
    if original is not None and (tagged := re.fullmatch(r"<(text\d*)>(.*)</\1>", text, re.DOTALL)):
        text = text if tagged[1] in had else tagged[2].strip()
    fenced = None if "```" in had else _FENCED.fullmatch(text)
    is_wrapping = fenced and (original is not None or fenced[2] in ("", "md", "markdown"))
    return fenced[3] if fenced and is_wrapping else text
