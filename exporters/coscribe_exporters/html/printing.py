"""Print a template that has a stylesheet, with WeasyPrint."""

import logging
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO

from ziamath.zmath import Math

from coscribe_document.causes import explain
from coscribe_exporters.errors import ExportFailed, MissingPango
from coscribe_exporters.glyphs import report_missing_glyphs
from coscribe_exporters.html.blocks import Blocks
from coscribe_exporters.html.inlines import Inlines
from coscribe_exporters.html.writer import page
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.mathml import mathml
from coscribe_exporters.notices import Notices, excerpt

_FORMULA_SIZE = 24


def write(layout: el.Layout, notices: Notices) -> bytes:
    try:
        with redirect_stdout(StringIO()):  # It prints its own advice.
            import weasyprint
    except OSError:
        raise MissingPango(
            "pango_missing",
            "A template with a stylesheet needs Pango, which is not installed: run `apt install "
            "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0` on Debian or Ubuntu, `dnf "
            "install pango` on Fedora, or `brew install pango` on macOS.",
        ) from None
    inlines = _PagedInlines(layout, notices)
    body = f"<main>\n{inlines.blocks.write(layout.blocks)}</main>"
    report_missing_glyphs(body, notices)
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    document = weasyprint.HTML(string=page(layout, body, notices, "paged"), url_fetcher=fetcher)
    standards = layout.template.pdf
    if standards.archive and standards.accessible:
        notices.add(
            "one_standard",
            "With a stylesheet, the PDF is a tagged PDF/A-2a that does not claim PDF/UA.",
        )
    variant = "pdf/a-2a" if standards.archive else "pdf/ua-1" if standards.accessible else None
    with _reporting(notices):
        try:
            printed: bytes = document.write_pdf(
                pdf_variant=variant, pdf_tags=True, presentational_hints=True
            )
        except Exception as error:  # A stylesheet can lead its layout into any of them.
            raise ExportFailed(
                "stylesheet_not_printed",
                "The stylesheet could not be printed: {reason:.200}.",
                reason=repr(error),
            ) from error
    return printed


class _PagedInlines(Inlines):
    """WeasyPrint has footnotes, and neither MathML nor check boxes."""

    def __init__(self, layout: el.Layout, notices: Notices) -> None:
        self.blocks = Blocks(layout, self)
        self._layout, self._notices = layout, notices

    def formula(self, formula: el.Formula) -> str:
        display = "block" if formula.display else "inline"
        try:
            drawn = Math(
                f'<math display="{display}">{mathml(formula.term)}</math>', size=_FORMULA_SIZE
            )
            svg, (width, _), drop = drawn.svg(), drawn.getsize(), drawn.getyofst()
        except Exception:  # It has no error of its own.
            self._notices.add_explained(
                "bad_formula",
                explain(
                    "formula_not_drawn",
                    'The formula "{latex}" cannot be drawn, so its source is printed.',
                    latex=excerpt(formula.latex),
                ),
            )
            return f"<code>{escape(formula.latex)}</code>"
        return (
            f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" '
            f'alt="{attribute(formula.latex)}" style="width:{(width + 2) / _FORMULA_SIZE:.3f}em;'
            f'vertical-align:{(drop - 1) / _FORMULA_SIZE:.3f}em">'
        )

    def call(self, call: el.NoteCall) -> str:
        if not call.first:
            return f"<sup>{call.number}</sup>"
        note = self._layout.footnotes[call.number]
        # A paragraph cannot hold another, except inside an `object`.
        rest = f"<object>{self.blocks.write(note.rest)}</object>" if note.rest else ""
        return (
            f'<span class="footnote_text" data-number="{call.number}">'
            f"{self.write(note.lead.inlines)}{rest}</span>"
        )

    def task(self, done: bool) -> str:
        return f'<span class="box">{"☒" if done else "☐"}</span>'


@contextmanager
def _reporting(notices: Notices) -> Iterator[None]:
    """WeasyPrint only logs a rule that it ignores, or a file that it may not fetch."""

    class Reporter(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            said = " ".join(record.getMessage().split())[:200].rstrip(".")
            notices.add("bad_stylesheet", "In the stylesheet: {reason}.", reason=said)

    logger, reporter = logging.getLogger("weasyprint"), Reporter(logging.WARNING)
    logger.addHandler(reporter)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(reporter)
