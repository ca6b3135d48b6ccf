"""What the host can set, in the environment or in .env in the working folder."""

import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.hosting.problem import HostProblem

ENV_FILE = Path(".env")
# By the type of pydantic's error, whose context fills the blanks.
_REASONS = {
    "value_error": "{error}",
    "literal_error": "it should be {expected}",
    "int_parsing": "it should be a whole number",
    "greater_than_equal": "it should be greater than or equal to {ge}",
}


def _default_database_url() -> str:
    folder = platformdirs.user_data_path("silvertongue", appauthor=False)
    return f"sqlite+aiosqlite:///{folder / 'silvertongue.db'}"


def tidy_token(token: SecretStr) -> SecretStr:
    text = token.get_secret_value().strip()
    if not re.fullmatch(r"[A-Za-z0-9._-]+", text):
        raise ValueError("a token has only letters, digits, dots, dashes and underscores, so copy it again")
    return SecretStr(text)


class HostSettings(BaseSettings):
    # A .env is often shared with other programs, so names that are not ours are left alone.
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", frozen=True
    )

    discord_token: Annotated[SecretStr, AfterValidator(tidy_token)] | None = None
    database_url: str = Field(default_factory=_default_database_url)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"
    requests_per_second: int = Field(default=50, ge=1)


def load_settings() -> HostSettings:
    try:
        return HostSettings()
    except ValidationError as error:
        # The error's own text quotes the value, which may be the token.
        first = error.errors()[0]
        reason = _REASONS.get(first["type"], "{msg}").format(msg=first["msg"], **first.get("ctx", {}))
        raise HostProblem(f"{str(first['loc'][0]).upper()} is not valid: {reason}.") from None
    except UnicodeDecodeError:
        raise HostProblem(f"{ENV_FILE.absolute()} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise HostProblem(f"Cannot read {ENV_FILE.absolute()}: {error.strerror}.") from None
