"""Bringing a store up to this release, with Alembic."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "coscribe.storage:migrations")
    return config


def migrate(connection: Connection, format: str = "head") -> None:
    command.upgrade(migration_config(connection), format)
