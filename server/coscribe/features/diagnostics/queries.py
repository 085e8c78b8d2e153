"""Asking the database whether its file is sound."""

from sqlmodel import Session


def is_sound(session: Session) -> bool | None:
    """It reads the whole file. None on PostgreSQL, which has its own tools for that."""
    connection = session.connection()
    if connection.dialect.name != "sqlite":
        return None
    is_whole = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
    return is_whole and not connection.exec_driver_sql("PRAGMA foreign_key_check").first()
