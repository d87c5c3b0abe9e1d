import platform
import socket

import pytest

from scrubjay import assets
from scrubjay.settings import Settings
from scrubjay.stack import StackError, free_port, preflight, running


def refusal(**given):
    with pytest.raises(StackError) as caught, running(Settings(**given)):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal(home=tmp_path, port=port) == f"Port {port} is in use. Choose another with SCRUBJAY_PORT."


def test_an_unsupported_platform(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    assert "this is Windows" in refusal(home=tmp_path)


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in refusal(home=tmp_path / "file")


@pytest.mark.parametrize(
    ("check", "url", "variable"),
    [
        (preflight.check_mongodb, "mongodb://ana:hunter2@127.0.0.1:{port}", "SCRUBJAY_MONGO_URL"),
        (preflight.check_mongodb, "postgres://ana:hunter2@127.0.0.1:{port}", "SCRUBJAY_MONGO_URL"),
        (preflight.check_rabbitmq, "amqp://ana:hunter2@127.0.0.1:{port}", "SCRUBJAY_AMQP_URL"),
        (preflight.check_rabbitmq, "ana:hunter2@127.0.0.1:{port}", "SCRUBJAY_AMQP_URL must begin with amqp://"),
    ],
)
def test_a_server_that_cannot_be_used_is_named_without_its_password(monkeypatch, check, url, variable):
    monkeypatch.setattr(preflight, "CONNECT_SECONDS", 0.1)
    with pytest.raises(StackError, match=variable) as caught:
        check(url.format(port=free_port()))
    assert "hunter2" not in str(caught.value)


def test_a_download_that_was_cut_short_is_done_again_and_then_never(tmp_path):
    def cut_short(folder):
        folder.mkdir()
        (folder / "half").touch()
        raise ConnectionError("no route\nand a trace")

    with pytest.raises(assets.DownloadError, match=r"model .*: no route$"):
        assets._cached(tmp_path / "model", cut_short)
    folder = assets._cached(tmp_path / "model", lambda folder: folder.mkdir())
    assert assets._cached(folder, cut_short) == folder
    assert not (folder / "half").exists()
