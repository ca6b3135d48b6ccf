"""The first schema."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Float, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("channel_id", BigInteger, nullable=False, unique=True),
        Column("gm_channel_id", BigInteger, index=True),
    )
    op.create_table(
        "members",
        Column("table_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "records",
        Column("table_id", BigInteger, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("id", Integer, primary_key=True),
        Column("body", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "journal",
        Column("table_id", BigInteger, primary_key=True),
        Column("slot", Integer, primary_key=True),
        Column("position", Integer, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "log",
        Column("table_id", BigInteger, primary_key=True),
        Column("serial", Integer, primary_key=True),
        Column("receipt", Text, nullable=False),
        Column("user_id", BigInteger, nullable=False),
        Column("at", Float, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("table_id", BigInteger, nullable=False),
        Column("audience", Text, nullable=False),
        Column("nonce", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("held", Boolean, nullable=False),
    )
    op.create_table(
        "notices",
        Column("table_id", BigInteger, primary_key=True),
        Column("notice", Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "alarms",
        Column("table_id", BigInteger, primary_key=True),
        Column("purpose", Text, primary_key=True),
        Column("due", Float, nullable=False, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dm_channels",
        Column("user_id", Integer, primary_key=True, autoincrement=False),
        Column("channel_id", BigInteger, nullable=False),
    )
    op.create_table(
        "meta",
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
