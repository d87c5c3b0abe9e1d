import pytest
from pymongo.errors import AutoReconnect, DuplicateKeyError, OperationFailure

from scrubjay_store.adapters.mongo.database import is_outage


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (AutoReconnect("connection closed"), True),
        # What a server answers in the moment after its restart.
        (OperationFailure("No keys found for HMAC that is valid for time", 211), True),
        (OperationFailure("not authorized", 13), False),
        (DuplicateKeyError("duplicate", 11000), False),
        (ValueError(), False),
    ],
)
def test_only_what_passes_by_itself_is_an_outage(error, expected):
    assert is_outage(error) is expected
