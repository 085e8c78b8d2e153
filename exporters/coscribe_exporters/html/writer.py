"""One HTML file that holds its images and styles, and can load nothing else."""

from coscribe_exporters.html.blocks import Blocks
from coscribe_exporters.html.inlines import Inlines
from coscribe_exporters.html.stylesheet import Medium, safe_in_html, stylesheet
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.notices import Notices

_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"


def write(layout: el.Layout, notices: Notices) -> bytes:
    inlines = Inlines()
    blocks, running = Blocks(layout, inlines), layout.running
    notes = "".join(
        f'<li id="note{number}" value="{number}">{blocks.write([note.lead, *note.rest])}</li>'
        for number, note in sorted(layout.footnotes.items())
    )
    on_cover = isinstance(layout.blocks[0], el.Cover)
    body = (
        blocks.write([running.logo] if running.logo and not on_cover else [])
        + _running("header", running.header, inlines)
        + f"<main>\n{blocks.write(layout.blocks)}"
        + f'<ol class="notes">{notes}</ol>' * bool(notes)
        + f"</main>\n{_running('footer', running.footer, inlines)}"
    )
    return page(layout, body, notices, "browser").encode()


def page(layout: el.Layout, body: str, notices: Notices, medium: Medium) -> str:
    own = notices.printable(layout.template.stylesheet.replace("\f", " "))
    author = f'<meta name="author" content="{attribute(layout.author)}">\n' * bool(layout.author)
    return (
        f'<!DOCTYPE html>\n<html lang="{layout.language_tag}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(layout.title or 'Document')}</title>\n{author}"
        f"<style>\n{stylesheet(layout, medium)}</style>\n"
        + f"<style>\n{safe_in_html(own)}\n</style>\n" * bool(own)
        + f"</head>\n<body>\n{body}</body>\n</html>\n"
    )


def _running(role: str, line: list[list[el.Inline]], inlines: Inlines) -> str:
    """On a screen it shows once, without the parts that count pages."""
    parts = [
        "" if any(isinstance(each, el.PageNumber) for each in part) else inlines.write(part)
        for part in line
    ]
    spans = "".join(f"<span>{each}</span>" for each in parts)
    return f'<{role} class="running {role}">{spans}</{role}>\n' if any(parts) else ""
