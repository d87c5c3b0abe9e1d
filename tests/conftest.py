"""The real stack, started once and only for the tests that ask for it."""

import secrets
from contextlib import contextmanager

import pytest

from scrubjay.settings import Settings
from scrubjay.stack import SERVICES, free_port, running
from tests.fake_model import API_KEY, fake_model
from tests.stacks import api_client, drop_namespace

FOLDERS_WITH_COSTLY_FIXTURES = ("chaos", "page")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a fixture go to one worker, so that it is set up once."""
    for item in items:
        shared = item.path.parent if item.path.parent.name in FOLDERS_WITH_COSTLY_FIXTURES else item.path
        item.add_marker(pytest.mark.xdist_group(f"{shared.parent.name}-{shared.stem}"))


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """Settings that name MongoDB and RabbitMQ: those in the environment, else a pair started for this run."""
    with running(Settings(home=tmp_path_factory.mktemp("servers")), names=()) as started:
        yield started.settings


@pytest.fixture(scope="session")
def fresh_settings(servers, tmp_path_factory):
    """`with fresh_settings(**changes)`: a home, port, key and namespace of their own, on the shared servers."""

    @contextmanager
    def fresh(**changes):
        own = {
            "home": tmp_path_factory.mktemp("home"),
            "host": "127.0.0.1",
            "port": free_port(),
            "url": None,
            "api_key": None,
            "namespace": f"test-{secrets.token_hex(6)}",
        }
        settings = Settings(**dict(servers) | own | changes)
        try:
            yield settings
        finally:
            if "namespace" not in changes:
                drop_namespace(settings)

    return fresh


@pytest.fixture(scope="session")
def another_stack(fresh_settings):
    """`with another_stack(names, **changes)`: more services. Give a `namespace` to share another stack's data."""

    @contextmanager
    def start(names=SERVICES, **changes):
        with fresh_settings(**changes) as settings, running(settings, names) as started:
            yield started

    return start


@pytest.fixture(scope="session")
def upstream():
    with fake_model() as server:
        yield server


@pytest.fixture
def chat_model(upstream):
    """The model behind the shared stack's chat proxy, with nothing received or queued."""
    upstream.reset()
    return upstream


@pytest.fixture
def model_in_environment(chat_model, monkeypatch):
    """SDKs call the fake model, and report to nobody."""
    monkeypatch.setenv("OPENAI_BASE_URL", chat_model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "true")


@pytest.fixture(scope="session")
def stack(another_stack, upstream):
    with another_stack(proxy_url=upstream.url, proxy_api_key=API_KEY, allowed_origins="https://app.example") as started:
        yield started


@pytest.fixture(scope="session")
def api(stack):
    with api_client(stack) as client:
        yield client


@pytest.fixture
def user():
    return f"user-{secrets.token_hex(6)}"
