"""Which optional parts a store uses. It reads a store of any format, and changes nothing."""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, inspect, select
from sqlmodel import col

from coscribe import extras, settings
from coscribe.storage.tables import LogEntry, SavedTemplate, Setting
from coscribe_document.errors import DocumentError

_ROWS_AT_ONCE = 50


def require_before_migrating(connection: Connection) -> None:
    """Raises MissingExtra while the earlier release can still open the store."""
    needed = of_settings()
    if not settings.embedding_model():
        needed += of_embedding_model(_chosen_embedding_model(connection))
    if extras.CSS.is_missing and has_stylesheet(connection):
        needed.append(extras.CSS)
    # No command adds a part that has no wheel. The health page tells of that one.
    extras.require(*(part for part in needed if part.has_wheels))


def of_settings() -> list[extras.Part]:
    """Returns the parts that the environment's variables ask for."""
    needed = []
    if settings.database_url():
        needed.append(extras.POSTGRESQL)
    if settings.redis_url():
        needed.append(extras.REDIS)
    return needed + of_embedding_model(settings.embedding_model())


def of_embedding_model(name: str) -> list[extras.Part]:
    if not name:
        return []
    is_own_folder = name == settings.embedding_model() and Path(name).is_dir()
    is_local = name == settings.LOCAL_EMBEDDING_MODEL or is_own_folder
    return [extras.LOCAL_EMBEDDING if is_local else extras.SEMANTIC_SEARCH]


def has_stylesheet(connection: Connection) -> bool:
    """Says whether any template or document has one. It may read the whole log."""
    return template_has_stylesheet(connection) or any(
        _states_a_stylesheet(connection, document_id)
        for document_id in set(_documents_with_the_word(connection))
    )


def template_has_stylesheet(connection: Connection) -> bool:
    if not inspect(connection).has_table("saved_template"):
        return False
    templates = connection.scalars(select(col(SavedTemplate.parameters))).all()
    return any(parameters.get("stylesheet") for parameters in templates)


def _chosen_embedding_model(connection: Connection) -> str:
    if not inspect(connection).has_table("setting"):
        return ""
    chosen = connection.scalar(select(col(Setting.value)).where(col(Setting.name) == "meaning"))
    return str(chosen["model"]) if chosen else ""


def _documents_with_the_word(connection: Connection) -> Iterator[str]:
    """Finds the few that are worth loading, since an update holds its text as plain UTF-8."""
    entries = select(col(LogEntry.document_id), col(LogEntry.data))
    for document_id, data in connection.execute(entries.execution_options(yield_per=_ROWS_AT_ONCE)):
        if b"stylesheet" in data:
            yield document_id


def _states_a_stylesheet(connection: Connection, document_id: str) -> bool:
    from coscribe_document.crdt.replica import Replica
    from coscribe_exporters.applied_template import applied_template

    log = select(col(LogEntry.data)).where(col(LogEntry.document_id) == document_id)
    updates = connection.scalars(log.order_by(col(LogEntry.seq))).all()
    try:
        return bool(applied_template(Replica(updates).tree(), None, {}).template.stylesheet)
    except (DocumentError, ValueError):
        return False  # It cannot be printed with the extra either, and its export says why.
