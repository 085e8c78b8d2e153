"""What the checks ask of the database."""

from sqlmodel import Session

from coscribe.storage import needed_extras


def is_sound(session: Session) -> bool | None:
    """It reads the whole file. None on PostgreSQL, which has its own tools for that."""
    connection = session.connection()
    if connection.dialect.name != "sqlite":
        return None
    is_whole = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
    return is_whole and not connection.exec_driver_sql("PRAGMA foreign_key_check").first()


def template_has_stylesheet(session: Session) -> bool:
    return needed_extras.template_has_stylesheet(session.connection())


def has_stylesheet(session: Session) -> bool:
    """It looks in the documents too, and may read the whole log."""
    return needed_extras.has_stylesheet(session.connection())
