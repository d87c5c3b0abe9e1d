"""Checks that the Scrubjay installed beside this Python serves a memory, the web page and the demo."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from scrubjay import local
from scrubjay.stack import free_port


def check(home: Path) -> None:
    stack = local.running(home)
    assert stack
    with httpx.Client(base_url=stack.url, headers={"X-API-Key": stack.api_key}, timeout=60) as gateway:
        turn = {"role": "user", "content": "I moved to Riga last week."}
        gateway.post("/api/v1/messages", json={"user_id": "ana", "messages": [turn], "wait": True}).raise_for_status()
        found = gateway.post("/api/v1/search", json={"user_id": "ana", "query": "Where do I live?"}).json()
        assert "Riga" in found["memories"][0]["fact"], found
        for path in ("/", "/docs"):
            page = gateway.get(path).raise_for_status()
            files = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.text)
            assert files, f"{path} loads no script or style"
            for file in files:
                gateway.get(page.url.join(file)).raise_for_status()
    subprocess.run([sys.executable, "-m", "scrubjay.demo"], check=True, stdout=subprocess.DEVNULL)


with tempfile.TemporaryDirectory() as home:
    os.environ |= {"SCRUBJAY_HOME": home, "SCRUBJAY_PORT": str(free_port())}
    with subprocess.Popen([Path(sys.executable).with_name("scrubjay"), "up"], stdout=subprocess.PIPE, text=True) as up:
        try:
            assert "is ready" in up.stdout.readline()
            check(Path(home))
        finally:
            up.terminate()
    assert up.returncode == 0
