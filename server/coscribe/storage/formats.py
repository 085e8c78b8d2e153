"""A store's format: the number of its last migration. Alembic would cost a tenth of the memory."""

from importlib.resources import files

from sqlalchemy import Connection, inspect

from coscribe.errors import Unavailable

_MIGRATIONS = files("coscribe.storage") / "migrations" / "versions"
KNOWN = sorted(each.name[:4] for each in _MIGRATIONS.iterdir() if each.name.endswith(".py"))
CURRENT = KNOWN[-1]


def format_of(connection: Connection, what: str = "store") -> str | None:
    """None if it has no tables yet. Raise for one of a later release."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql(
        "SELECT version_num FROM alembic_version"
    ).scalar()
    if found not in (None, *KNOWN):
        raise Unavailable.untranslated(
            f"This {what} was made by a newer release: upgrade Coscribe to open it."
        )
    return found
