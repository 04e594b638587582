"""Column types that behave alike on SQLite and PostgreSQL."""

import zlib
from datetime import UTC, datetime
from enum import StrEnum

import brotli
from sqlalchemy import BigInteger, DateTime, Dialect, Enum, Integer, LargeBinary, TypeDecorator

# SQLite counts up only a key whose type is spelled INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer(), "sqlite")


class AnyText(TypeDecorator[str]):
    """Text that a learner controls. Stored as bytes, because PostgreSQL's text cannot hold NUL."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else value.encode()

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else value.decode()


class PackedText(TypeDecorator[str]):
    """Like AnyText, but compressed with Brotli. It also reads older rows, which hold plain text or a zlib stream."""

    impl = LargeBinary
    cache_ok = True
    # The first byte tells the format. UTF-8 text never holds either of these.
    _BROTLI, _ZLIB = b"\xfe", b"\xff"

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        # The default quality, 11, is many times slower, and a verdict waits for this.
        return None if value is None else self._BROTLI + brotli.compress(value.encode(), quality=7, lgwin=18)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        decompress = {self._BROTLI: brotli.decompress, self._ZLIB: zlib.decompress}.get(value[:1])
        return (decompress(value[1:]) if decompress else value).decode()


class Moment(TypeDecorator[datetime]):
    """A time that comes back in UTC. SQLite would drop its zone, and PostgreSQL would use the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        # `replace(tzinfo=UTC)` is several times slower, and a large class's grades need over 100,000 of these.
        return value.astimezone(UTC) if value.tzinfo else datetime.combine(value, value.time(), UTC)


def one_of(choices: type[StrEnum]) -> Enum:
    """Stored as plain text, so that a new member needs no migration."""
    return Enum(choices, native_enum=False, length=16, values_callable=lambda each: [*map(str, each)])
