"""`scrubjay up`: the stack in the foreground, until it is told to stop."""

import json
import shlex
import signal
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from scrubjay import local
from scrubjay.settings import Settings
from scrubjay.stack import preflight
from scrubjay.stack.launch import Stack, running

FIRST_REQUEST = {
    "user_id": "ana",
    "wait": True,
    "messages": [{"role": "user", "content": "I moved to Riga last week."}],
}


def up(settings: Settings) -> None:
    """Serve until Ctrl-C, SIGTERM or the terminal's closing. Raises `StackError` if the stack cannot run."""
    preflight.check_platform()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores SIGHUP, and it must stay ignored.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running(settings) as stack:
        print(welcome(stack, settings, terminal=sys.stdout.isatty()), flush=True)
        stack.supervisor.wait()


def welcome(stack: Stack, asked: Settings, *, terminal: bool) -> str:
    """Where things are. The key itself is shown only on a terminal, never in a log."""
    key_file = shlex.quote(str(asked.home.absolute() / local.KEY_FILE))
    key = "$SCRUBJAY_API_KEY" if asked.api_key else f"$(cat {key_file})"
    sign_in = f"#key={quote(stack.api_key, safe='')}" if terminal else ""
    command = shlex.quote(str(Path(sysconfig.get_path("scripts"), "scrubjay")))
    proxy = f"\n  Proxy     {stack.url}/v1\n  Chat      {command} chat" if asked.proxy_url else ""
    return f"""\
Scrubjay is ready at {stack.url}. Ctrl-C stops it.

  Web page  {stack.url}/{sign_in}
  API docs  {stack.url}/docs{proxy}
  Key       {key}
  Logs      {stack.supervisor.logs}

Try it from another terminal:

  curl {stack.url}/api/v1/messages \\
    -H "X-API-Key: {key}" \\
    -H 'Content-Type: application/json' \\
    -d '{json.dumps(FIRST_REQUEST)}'
"""
