"""Every setting, read from `SCRUBJAY_*` environment variables."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import BeforeValidator, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def _origins(value: object) -> object:
    """As browsers write them in `Origin`."""
    text = ",".join(value) if isinstance(value, list | tuple) else str(value)
    origins = [origin.lower().rstrip("/") for origin in text.replace(",", " ").split()]
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/*?#@]+", origin) for origin in origins):
        raise ValueError("each must be a scheme and a host, such as https://app.example.com or http://localhost:5173")
    return origins


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SCRUBJAY_", env_ignore_empty=True, hide_input_in_errors=True)

    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("scrubjay"),
        description="All state of the local stack. By default, your data folder.",
    )
    cache: Path = Field(
        default_factory=lambda: platformdirs.user_cache_path("scrubjay"),
        description="Downloaded servers and models. By default, your cache folder.",
    )
    host: str = Field("127.0.0.1", description="The address that the gateway listens on.")
    port: int = Field(8420, ge=1, le=65535, description="The gateway's port.")
    api_key: SecretStr | None = Field(None, description="The operator's key. By default, generated in the home.")
    url: str | None = Field(
        None, description="Where the client, CLI and MCP server connect. By default, the local stack."
    )
    allowed_origins: Annotated[list[str], NoDecode, BeforeValidator(_origins)] = Field(
        default_factory=list,
        description="The origins whose pages may call the gateway, with commas between them, or `*`. By default, none.",
    )

    mongo_url: SecretStr | None = Field(None, description="A MongoDB replica set or `mongos`. By default, a local one.")
    amqp_url: SecretStr | None = Field(None, description="A RabbitMQ broker. By default, a local one.")
    namespace: str = Field(
        "scrubjay",
        pattern=r"^[A-Za-z0-9_-]{1,40}$",
        description="The database's name and the queues' prefix, so that installations can share servers.",
    )

    spacy_model: Path | None = Field(None, description="The folder of `en_core_web_sm`. By default, in the cache.")
    multilingual: bool = Field(False, description="Keep facts, and search, in fifty languages.")
    embedding_model: str = Field(
        default_factory=lambda given: MULTILINGUAL_MODEL if given.get("multilingual") else ENGLISH_MODEL,
        description=f"The embedding model. By default `{ENGLISH_MODEL}`, or `{MULTILINGUAL_MODEL}` with "
        "`SCRUBJAY_MULTILINGUAL`. Any other name or folder needs `[models]` or `SCRUBJAY_EMBEDDING_URL`.",
    )
    embedding_url: HttpUrl | None = Field(
        None, description="The base URL of an OpenAI-compatible server to embed with. By default, none is called."
    )
    embedding_api_key: SecretStr | None = Field(None, description="The key for `SCRUBJAY_EMBEDDING_URL`.")
    rerank_model: str | None = Field(
        None, description="A cross-encoder's name or folder, or a chat model at `SCRUBJAY_RERANK_URL`."
    )
    rerank_url: HttpUrl | None = Field(
        None, description="The base URL of an OpenAI-compatible server to rerank with. By default, none is called."
    )
    rerank_api_key: SecretStr | None = Field(None, description="The key for `SCRUBJAY_RERANK_URL`.")
    reader_url: HttpUrl | None = Field(
        None, description="The base URL of an OpenAI-compatible server that infers facts. By default, none is called."
    )
    reader_model: str | None = Field(None, description="The name of a chat model at `SCRUBJAY_READER_URL`.")
    reader_api_key: SecretStr | None = Field(None, description="The key for `SCRUBJAY_READER_URL`.")
    reader_since: date | None = Field(
        None, description="That model reads what was said from this day on. By default, since it was first switched on."
    )
    reader_daily_calls: int = Field(2_000, ge=1, description="The most calls to that model in a day (UTC), in all.")
    proxy_url: HttpUrl | None = Field(
        None, description="The base URL of the OpenAI-compatible server behind the chat proxy. By default, it is off."
    )
    proxy_api_key: SecretStr | None = Field(None, description="The key for `SCRUBJAY_PROXY_URL`.")
    proxy_inline: bool = Field(
        False, description="The chat proxy puts memory inside the messages, for models that take one system message."
    )
    rebuild: bool = Field(
        False, description="Start although the vectors are another model's, and embed everything again."
    )

    index_cache_mb: int = Field(512, ge=1, description="Memory for recently used users' indexes, in each gateway.")
    max_backlog: int = Field(
        100_000, ge=1, description="A tenant's pending messages in a lane, beyond which its writes get 429."
    )
    message_retention_days: int | None = Field(
        None, ge=1, description="`gc` deletes messages older than this. Their memories stay. By default, never."
    )
    gc_interval_minutes: float = Field(60, gt=0, description="How often the store runs `gc` by itself.")
    heartbeat_file: Path | None = Field(None, description="A file that a service keeps touching, for a liveness probe.")
    log_level: str = Field(
        "info", pattern=r"(?i)^(debug|info|warning|error)$", description="`debug`, `info`, `warning` or `error`."
    )
