import json
import subprocess
import sys

PROGRAM = """
import logging, structlog
from scrubjay import logs
logs.configure("store", "info")
text = "".join(["al", "paca"])
logging.getLogger("aiormq.channel").error("Unhandled message %r returning", text)
try:
    raise ValueError(text)
except ValueError:
    structlog.get_logger().exception("ours")
    logging.getLogger("library").exception("theirs")
"""


def test_neither_an_error_nor_a_returned_message_is_quoted():
    log = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stderr
    assert [json.loads(line).get("error") for line in log.splitlines()] == [None, "ValueError", "ValueError"]
    assert "alpaca" not in log
