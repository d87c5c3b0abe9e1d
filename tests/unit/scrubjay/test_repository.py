import subprocess

import pytest

from scrubjay.mcp_server.repository import project_at


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "atlas" / "src").mkdir(parents=True)
    git(tmp_path / "atlas", "init")
    return tmp_path / "atlas"


@pytest.mark.parametrize(
    ("remote", "project"),
    [
        ("git@code.example:Acme/api.git", "acme/api"),
        ("https://ana:hunter2@code.example/acme/api/", "acme/api"),
        ("ssh://git@code.example:2222/acme/team/api.git", "acme/team/api"),
        ("https://code.example/acme/api.git?token=hunter2", "acme/api"),
        ("https://ana:hunter2@code.example", "atlas"),
        ("../elsewhere", "atlas"),
        ("file:///srv/api.git", "atlas"),
    ],
)
def test_a_project_is_named_after_its_remote(repository, remote, project):
    git(repository, "remote", "add", "origin", remote)
    assert project_at(repository / "src") == project


def test_without_a_remote_worktrees_go_by_the_main_folder(repository, tmp_path):
    git(repository, "commit", "--allow-empty", "-m", "First")
    git(repository, "worktree", "add", str(tmp_path / "feature"))
    assert [project_at(folder) for folder in (repository, tmp_path / "feature", tmp_path)] == ["atlas", "atlas", None]


def test_the_folder_serves_without_git_and_the_home_never_does(repository, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert project_at(repository / "src") == "atlas"
    monkeypatch.setenv("HOME", str(repository))
    assert project_at(repository / "src") is None
