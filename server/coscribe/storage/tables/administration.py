"""What administrators choose, and what the models have cost."""

from datetime import date
from typing import Any

from sqlalchemy import JSON, BigInteger, false
from sqlmodel import Field, SQLModel


class Setting(SQLModel, table=True):
    """What an administrator has chosen in the page."""

    name: str = Field(primary_key=True)
    value: dict[str, Any] = Field(sa_type=JSON)


class Usage(SQLModel, table=True):
    """A day's calls to one model for one person."""

    day: date = Field(primary_key=True)
    account_id: str = Field(primary_key=True)
    """Empty for the server's own. It is no foreign key: what was spent stays spent."""
    model: str = Field(primary_key=True)
    calls: int = 0
    input_tokens: int = Field(default=0, sa_type=BigInteger)
    output_tokens: int = Field(default=0, sa_type=BigInteger)
    cost: float = 0
    estimated: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The tokens of some of the calls are estimates, since the server did not count them."""
