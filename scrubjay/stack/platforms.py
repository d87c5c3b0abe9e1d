"""Where Scrubjay's dependencies are built for.

The Makefile runs this file before anything is installed, so it imports only the standard library, and an old Python
must get as far as its refusal.
"""

from __future__ import annotations

import platform
import sys
from pathlib import Path

PYTHONS = ((3, 11), (3, 14))
LEAST_GLIBC = (2, 28)
LEAST_MACOS = 13
MACHINES = ("x86_64", "aarch64", "arm64")
CPU_INFO = Path("/proc/cpuinfo")


def unsupported_system() -> str:
    """One line that says why the local stack cannot run here, or nothing."""
    system, machine = platform.system(), platform.machine()
    if system in ("Linux", "Darwin") and machine in MACHINES:
        return ""
    return (
        f"The local stack needs Linux or macOS on x86-64 or ARM64, and this is {system} on {machine}. "
        "On Windows, run it in WSL 2."
    )


def missing_wheels() -> str:
    """One line that says why the locked packages cannot be installed for this Python, or nothing."""
    python = _numbers(platform.python_version())
    if not PYTHONS[0] <= python <= PYTHONS[1]:
        return _needs_python("3.11 to 3.14")
    if platform.system() == "Linux":
        library, version = platform.libc_ver()
        if library != "glibc" or _numbers(version) < LEAST_GLIBC:
            found = f"glibc {version}" if library == "glibc" else "another C library"
            return f"Scrubjay needs glibc 2.28 or later, and this Linux has {found}. Use deploy/compose.yaml."
        return ""
    macos = _numbers(platform.mac_ver()[0])[0]
    if macos < LEAST_MACOS:
        return f"Scrubjay needs macOS {LEAST_MACOS} or later, and this is {platform.mac_ver()[0]}."
    # The ONNX Runtime for Python 3.14 is built only for Apple silicon, from macOS 14 on.
    if python >= (3, 14) and (platform.machine() == "x86_64" or macos < 14):
        return _needs_python("3.11 to 3.13 on this Mac")
    return ""


def missing_instructions() -> str:
    """One line if MongoDB would die of an illegal instruction here. Every Mac that runs macOS 13 can run it."""
    if platform.system() != "Linux" or not CPU_INFO.exists():
        return ""
    name, flag = ("AVX", "avx") if platform.machine() == "x86_64" else ("ARMv8.2-A", "atomics")
    if flag in CPU_INFO.read_text().split():
        return ""
    return (
        f"MongoDB needs a processor with {name}, which this one lacks or its virtual machine hides. "
        "Set SCRUBJAY_MONGO_URL to a server elsewhere."
    )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2])


def _needs_python(versions: str) -> str:
    return (
        f"Scrubjay needs Python {versions}, and this is {platform.python_version()}. "
        "Install one, or name it: make PYTHON=/path/to/python"
    )


if __name__ == "__main__":
    sys.exit(unsupported_system() or missing_wheels() or 0)
