"""Finding a phrase in a text, however its case, accents, spaces, numbers and dates are written."""

import re
from collections.abc import Collection
from datetime import date

from coscribe.assistant.evaluation.job_format import Phrase, Wording
from coscribe_document.terms import folded

TODAY = "{today}"
_MONTHS = (
    "january february march april may june july august september october november december",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
)
_SIMPLER = {
    r"\\": "",
    "’": "'",
    r"\s+": " ",
    r"(?<=\d)(?:er|st|nd|rd|th)\b": "",
    r"(?<=\d)[ ,](?=\d{3}\b)": "",
    r"(?<=\d),(?=\d)": ".",
    r"(?<=\d)\.00\b": "",
}
_ADDRESS = re.compile(r"/d/\w+[^\s)]*")


def plain(text: str) -> str:
    """Returns the text in one spelling, without the addresses of documents, which are random."""
    text = folded(_ADDRESS.sub("", text))
    for pattern, simpler in _SIMPLER.items():
        text = re.sub(pattern, simpler, text)
    return text.strip()


class Phrases:
    def __init__(self, days: Collection[date]) -> None:
        """`days` are those that count as today: two, if the job ran over midnight."""
        self._todays = [spelling for day in days for spelling in _spellings(day)]

    def holds(self, text: str, phrase: Phrase) -> bool:
        """Tells whether the text has the phrase. A number is never found inside another."""
        wordings = [phrase] if isinstance(phrase, str) else phrase
        dated = {wording.replace(TODAY, today) for wording in wordings for today in self._todays}
        text = plain(text)
        return any(re.search(_pattern(plain(wording)), text) for wording in dated)

    def faults(self, text: str, wanted: Wording) -> list[str]:
        missing = [f"lacks {phrase!r}" for phrase in wanted.has if not self.holds(text, phrase)]
        return missing + [f"has {phrase!r}" for phrase in wanted.lacks if self.holds(text, phrase)]


def _pattern(wording: str) -> str:
    start = r"(?<!\d)(?<!\d\.)" if wording[:1].isdigit() else ""
    end = r"0?(?!\d)" if re.search(r"\d\.\d$", wording) else r"(?!\.?\d)"
    return start + re.escape(wording) + (end if wording[-1:].isdigit() else "")


def _spellings(day: date) -> list[str]:
    spellings = [day.isoformat(), f"{day:%d/%m/%Y}", f"{day:%m/%d/%Y}", f"{day:%d.%m.%Y}"]
    for months in _MONTHS:
        month = months.split()[day.month - 1]
        spellings += [
            f"{day.day} {month} {day.year}",
            f"{day.day:02} {month} {day.year}",
            f"{month} {day.day}, {day.year}",
        ]
    return spellings
