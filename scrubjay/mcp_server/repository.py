"""The project that a coding agent works in: the Git repository around its working folder."""

import re
import subprocess
from pathlib import Path

MAX_NAME = 256


def project_at(folder: Path) -> str | None:
    """`owner/name` from the remote `origin`, so that clones share it, or else the name of the repository's folder."""
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
    # Desktop apps start in the home folder, which may be a repository of dotfiles.
    if root is None or root == Path.home().resolve():
        return None
    if remote := _path_of(_git(root, "config", "--local", "--get", "remote.origin.url")):
        name = remote
    else:
        # A linked worktree goes by its main one.
        shared = (root / _git(root, "rev-parse", "--git-common-dir")).resolve()
        name = shared.parent.name if shared.name == ".git" else root.name
    return "".join(filter(str.isprintable, name))[-MAX_NAME:] or None


def _path_of(remote: str) -> str | None:
    """Without the host, and so without any password. A remote that is a local folder says nothing."""
    found = re.fullmatch(r"(?:[a-z+]+://[^/]+/|[^/:]{2,}:(?!//)/?)([^?#]+?)(?:\.git)?/*(?:[?#].*)?", remote)
    return found[1].lower() if found else None


def _git(root: Path, *arguments: str) -> str:
    """Empty if Git is missing, or fails."""
    # Naming the folder keeps Git from looking further up.
    command = ["git", "--git-dir", ".git", *arguments]
    try:
        done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace").strip()
