"""What the checks ask of the database."""

from sqlmodel import Session

from coscribe.storage import needed_extras


def is_sound(session: Session) -> bool | None:
    """Tells whether SQLite's file is intact, by reading all of it.

    Returns None on PostgreSQL, which has its own tools for that.
    """
    connection = session.connection()
    if connection.dialect.name != "sqlite":
        return None
    is_whole = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
    return is_whole and not connection.exec_driver_sql("PRAGMA foreign_key_check").first()


def template_has_stylesheet(session: Session) -> bool:
    return needed_extras.template_has_stylesheet(session.connection())


def has_stylesheet(session: Session) -> bool:
    """Tells whether a template or a document has a stylesheet. It may read the whole log."""
    return needed_extras.has_stylesheet(session.connection())
