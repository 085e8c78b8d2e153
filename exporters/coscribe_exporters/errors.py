"""Why an export is refused."""

from coscribe_document.errors import DocumentError


class BadTemplate(DocumentError):
    """A template, or an override of one, has a wrong name, key or value."""

    code = "bad_template"


class UnknownFormat(DocumentError):
    code = "unknown_format"


class ExportFailed(DocumentError):
    """The typesetter could not print a document."""

    code = "export_failed"


class MissingPango(ExportFailed):
    code = "missing_pango"
