"""Every setting, read from PAPERKATA_* variables."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    DirectoryPath,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.errors import SetupError
from grader.limits import Limits

PREFIX = "PAPERKATA_"
SECRETS = ("database_url", "queue_url")
# A query's LIMIT is a 32-bit number, and may be the sum of two settings.
MOST_ROWS = 10**9
CENTURY_DAYS = 36_500


class Settings(BaseSettings, Limits):
    """docs/operators.md says what each one does."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, allow_inf_nan=False)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data_dir: Path = Path("data")
    exercises_dir: DirectoryPath | None = None
    reload: bool = False
    public_url: HttpUrl | None = None
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []
    require_invitation: bool = False
    require_sign_in: bool = False

    database_url: SecretStr | None = None
    queue_url: SecretStr | None = None
    log_format: Literal["text", "json"] = "text"
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65535)

    waiting_per_learner: PositiveInt = 5
    waiting_per_address: PositiveInt = 500
    waiting_total: PositiveInt = 1000
    jobs_per_address: int | None = Field(None, ge=1, le=MOST_ROWS)
    slow_jobs_per_address: int = Field(8, ge=0, le=MOST_ROWS)
    request_seconds: PositiveFloat = 60
    drain_seconds: NonNegativeFloat = 8

    guest_mib: PositiveInt = 32
    daily_mib: PositiveInt = 256
    idle_guest_days: float = Field(30, gt=0, le=CENTURY_DAYS)
    idle_guests: int = Field(10_000, ge=1, le=MOST_ROWS)

    @field_validator("host", "metrics_host")
    @classmethod
    def _could_be_a_host(cls, host: str) -> str:
        """A socket encodes the name in the same way, but would fail with a traceback."""
        try:
            return host.encode("idna").decode()
        except UnicodeError:
            raise ValueError("give an IP address or a host name") from None

    @field_validator("data_dir", "exercises_dir", mode="before")
    @classmethod
    def _from_home(cls, path: str | Path | None) -> str | None:
        """A shell leaves the ~ of `--data-dir=~/kata` alone, and so does a service's environment file."""
        return None if path is None else os.path.expanduser(path)  # noqa: PTH111 (Path's raises for an unknown user)

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("require_sign_in")
    @classmethod
    def _follows_invitations(cls, required: bool, info: ValidationInfo) -> bool:
        """Closing sign-up would keep nobody out of a site that lets guests in."""
        return required or bool(info.data.get("require_invitation"))

    @field_validator("public_url", mode="wrap")
    @classmethod
    def _at_the_root(cls, text: object, parse: Callable[[object], HttpUrl | None]) -> HttpUrl | None:
        with suppress(ValidationError):
            url = parse(text)
            if url is None or (url.path == "/" and not (url.query or url.fragment or url.username)):
                return url
        raise ValueError("give a scheme and a host, with no path, such as https://kata.example.org")

    @field_validator("database_url")
    @classmethod
    def _names_postgresql(cls, url: SecretStr | None) -> SecretStr | None:
        return url and _check_server(url, schemes=("postgresql", "postgres"), driver="psycopg")

    @field_validator("queue_url")
    @classmethod
    def _names_redis(cls, url: SecretStr | None) -> SecretStr | None:
        return url and _check_server(url, schemes=("redis", "rediss"), driver="redis")

    @property
    def limits(self) -> Limits:
        """The grader's part, which holds nothing secret."""
        return Limits(**self.model_dump(include=set(Limits.model_fields)))

    @property
    def address_share(self) -> int:
        """By default one address can keep every slot busy, with a few jobs ready behind them."""
        return self.jobs_per_address or self.slot_count + 3


def load_settings(**flags: Any) -> Settings:
    """A flag that is not None overrides its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        causes = []
        for each in error.errors():
            name = str(each["loc"][0])
            value = "used" if name in SECRETS else repr(each["input"])
            causes.append(f"{PREFIX}{name.upper()} cannot be {value}: {each['msg'].removeprefix('Value error, ')}")
        # Pydantic's own error quotes the values, passwords included.
        raise SetupError("; ".join(causes)) from None


def unknown_variables() -> list[str]:
    """PAPERKATA_ variables that are not settings. They only get a warning, since Kubernetes sets some itself."""
    names = [name for name in os.environ if name.upper().startswith(PREFIX)]
    return sorted(name for name in names if name[len(PREFIX) :].lower() not in Settings.model_fields)


def _check_server(url: SecretStr, schemes: tuple[str, ...], driver: str) -> SecretStr:
    text = url.get_secret_value().strip()
    if not text.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ValueError(f"it must start with {schemes[0]}://")
    # If a password holds a bare @ or /, a driver takes part of it for the host or port, and quotes that in its error.
    try:
        parts = urlsplit(text)
        clear = parts.port != 0 and text.count("@") == ("@" in parts.netloc)
    except ValueError:
        clear = False
    if not clear:
        raise ValueError("write it as USER:PASSWORD@HOST:PORT/NAME, and percent-encode any @ / ? # [ ] in the password")
    # libpq would drop all that follows, and connect to its default server.
    if "%00" in text:
        raise ValueError("it holds a NUL character, %00")
    if not find_spec(driver):
        raise ValueError("its driver is not installed. In Paperkata's folder, run: pip install '.[cluster]'")
    return SecretStr(text)
