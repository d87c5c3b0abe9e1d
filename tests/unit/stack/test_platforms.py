import platform
import subprocess
import sys

import pytest

from scrubjay.stack import platforms


def pretend(monkeypatch, system, machine, version="", python="3.12.1"):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "python_version", lambda: python)
    monkeypatch.setattr(platform, "mac_ver", lambda: (version, (), machine))
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc" if version else "", version))


@pytest.mark.parametrize(
    ("where", "refusal"),
    [
        (("Linux", "x86_64", "2.28", "3.11.0"), ""),
        (("Linux", "aarch64", "2.41", "3.14.2"), ""),
        (("Linux", "x86_64", "2.41", "3.15.0a1"), "Python 3.11 to 3.14, and this is 3.15.0a1"),
        (("Linux", "x86_64", "2.31", "3.9.2"), "Python 3.11 to 3.14"),
        (("Linux", "x86_64", "2.17"), "has glibc 2.17"),
        (("Linux", "x86_64", ""), "another C library"),
        (("Darwin", "x86_64", "13.7.1", "3.13.1"), ""),
        (("Darwin", "arm64", "13.0"), ""),
        (("Darwin", "arm64", "14.0", "3.14.0"), ""),
        (("Darwin", "arm64", "13.6", "3.14.0"), "3.11 to 3.13 on this Mac"),
        (("Darwin", "x86_64", "15.1", "3.14.0"), "3.11 to 3.13 on this Mac"),
        (("Darwin", "arm64", "12.7"), "macOS 13 or later"),
    ],
)
def test_where_the_lock_has_no_wheels_is_named(monkeypatch, where, refusal):
    pretend(monkeypatch, *where)
    reason = platforms.missing_wheels()
    assert refusal in reason if refusal else not reason


@pytest.mark.parametrize(
    ("machine", "flags", "lacks"),
    [
        ("x86_64", "flags : sse4_2 avx avx2", ""),
        ("x86_64", "flags : sse4_2 avx_vnni", "AVX"),
        ("aarch64", "Features : fp asimd atomics", ""),
        ("aarch64", "Features : fp asimd crc32", "ARMv8.2-A"),
    ],
)
def test_a_processor_that_cannot_run_mongodb_is_named(monkeypatch, tmp_path, machine, flags, lacks):
    pretend(monkeypatch, "Linux", machine)
    monkeypatch.setattr(platforms, "CPU_INFO", tmp_path / "cpuinfo")
    platforms.CPU_INFO.write_text(flags)
    reason = platforms.missing_instructions()
    assert lacks in reason if lacks else not reason


def test_the_check_runs_with_nothing_installed():
    assert subprocess.run([sys.executable, "-I", "-S", platforms.__file__], check=False).returncode == 0
