import pytest

from scrubjay.stack import StackError, preflight


def test_a_wrong_password_for_mongodb_gets_one_short_line(servers):
    url = servers.mongo_url.get_secret_value().replace("@", "wrong@")
    with pytest.raises(StackError, match=r"SCRUBJAY_MONGO_URL: Authentication failed\.$"):
        preflight.check_mongodb(url)


def test_a_missing_virtual_host_is_named(servers):
    with pytest.raises(StackError, match="no virtual host"):
        preflight.check_rabbitmq(servers.amqp_url.get_secret_value() + "missing")
