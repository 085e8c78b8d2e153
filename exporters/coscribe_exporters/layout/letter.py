"""What stands around the body of a letter: addresses, place and date, subject and signature."""

import re
from datetime import date

from coscribe_exporters.fields import label_of
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.elements import Block, Inline, Paragraph, Text
from coscribe_exporters.layout.envelope import window_of
from coscribe_exporters.layout.opening import Opening, logo_paragraph, paragraph, plain, take_title

_GAP = 14.0
"""Kept clear around the recipient."""
_MIN_SENDER_WIDTH = 100.0
_MIN_LOGO_HEIGHT = 30.0
_BOLD = frozenset({"bold"})
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
_FRENCH_DAY = re.compile(r"\d\d?(?!\d)|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|premier", re.I)
_SUBJECT_LABEL = re.compile(r"(?:objet|subject|re)\s*:", re.I)


def subject_label(subject: str, language: str) -> str:
    """What goes before the subject; nothing if the writer typed a label."""
    colon = "\u00a0: " if language == "fr" else ": "
    return "" if _SUBJECT_LABEL.match(subject) else label_of("subject", language) + colon


def dateline(place: str, day: str, language: str, region: str) -> str:
    """Such as "Lyon, le 12 mars 2026". A date typed as 2026-03-12 is spelt out."""
    place, day = place.rstrip(", "), _spelt_out(day, language, region)
    if language == "fr":
        place = re.sub(r",\s*le$", "", place) if day else place
        bare = re.sub(r"(?i)^le\s+", "", day)
        if bare != day or _FRENCH_DAY.match(day):
            day = f"{'le' if place else 'Le'} {bare}"
    return ", ".join(filter(None, (place, day)))


def _spelt_out(typed: str, language: str, region: str) -> str:
    if language not in _MONTHS or not re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        return typed
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        return typed
    month = _MONTHS[language].split()[day.month - 1]
    if (language, region) == ("en", "US"):
        return f"{month} {day.day}, {day.year}"
    return f"{day.day}{'er' * (language == 'fr' and day.day == 1)} {month} {day.year}"


def letter_head(opening: Opening, body: list[Block], logo: el.Picture | None) -> list[Block]:
    """A first heading that repeats the subject is taken out of `body`."""
    blocks = _addresses(opening, logo)
    line = dateline(opening.text("place"), opening.text("date"), opening.language, opening.region)
    blocks += plain(line, "dateline")
    if subject := opening.text("subject") or opening.text("title"):
        heading = take_title(body, anywhere=True)
        words: list[Inline] = heading.inlines if heading else [Text(subject)]
        printed = paragraph(words, "subject")
        if label := subject_label(subject, opening.language):
            printed.inlines.insert(0, Text(label))
        printed.anchor = heading.entry.anchor if heading else None
        blocks.append(printed)
    return blocks


def signature(opening: Opening) -> list[Block]:
    return [el.Signature(each) for each in opening.field("signature", "signature")]


def _addresses(opening: Opening, logo: el.Picture | None) -> list[Block]:
    template, sheet = opening.applied.template, opening.sheet
    window = window_of(template)
    sender, recipient = (opening.field(key, key) for key in ("sender", "recipient"))
    for each in sender:
        each.inlines[0] = Text(opening.notices.printable(opening.applied.lines("sender")[0]), _BOLD)
    if template.letter.window == "right":
        left, width = 0.0, min(sheet.text_width, window.left - _GAP - sheet.left)
    else:
        left = max(0, window.left + window.width + 2 * _GAP - sheet.left)
        width = sheet.text_width - left
    bottom = sheet.top
    if recipient:
        needed = opening.height(recipient[0], window.width)
        bottom = window.top + max(window.height, needed)
        if needed > window.height + 1:
            lines = int((window.height + 1) / opening.styles["recipient"].line_height)
            opening.notices.add(
                "long_address",
                "The recipient's address is over the {lines} lines that an envelope shows.",
                lines=lines,
            )
    above: list[Paragraph] = []
    top = sheet.top
    if logo:
        room = window.top - top - opening.styles["logo"].after if recipient else logo.height
        if room >= min(_MIN_LOGO_HEIGHT, logo.height):
            above = [logo_paragraph(logo, sheet.text_width, room, template.logo.align)]
            top += min(room, logo.height) + opening.styles["logo"].after
        else:
            sender.insert(0, logo_paragraph(logo, max(width, 1), logo.height, "left"))
    if not (sender or recipient):
        return [*above]
    height = round(max(0, bottom - top), 1)
    if sender and width < _MIN_SENDER_WIDTH:
        left, width, sender[0].before = 0, sheet.text_width, height + _GAP
    if not sender:
        left, width = 0, sheet.text_width
    return [
        *above,
        el.Addresses(sender, round(left, 1), round(width, 1), height, recipient, window),
    ]
