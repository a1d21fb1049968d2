import pytest

from tests.support.programs import COMPOSE, Program, required

NO_PLUGIN = "echo \"docker: 'compose' is not a docker command.\" >&2; exit 1"


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return str(tmp_path / name)

    return install


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("other", ""),
        ("docker", NO_PLUGIN),
        ("docker-compose", "echo docker-compose version 1.29.2"),
    ],
    ids=["missing", "incomplete", "too old"],
)
def test_an_unusable_program_skips_a_test_and_fails_it_in_ci(install, monkeypatch, name, script):
    install(name, script)
    with pytest.raises(pytest.skip.Exception, match="Install Docker Compose"):
        required(COMPOSE)
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pytest.fail.Exception, match="Install Docker Compose"):
        required(COMPOSE)


def test_a_usable_program_is_found_behind_one_that_is_too_old(install):
    install("docker-compose", "echo docker-compose version 1.29.2")
    docker = install("docker", "echo Docker Compose version v2.29.1")
    assert required(COMPOSE) == [docker, "compose"]


def test_a_build_that_names_no_version_is_used(install):
    compose = install("docker-compose", "echo Docker Compose version dev")
    assert required(COMPOSE) == [compose]


def test_a_program_needs_its_companions(install):
    install("initdb", "echo initdb 16.2")
    with pytest.raises(pytest.skip.Exception, match="Install the server"):
        required(Program("the server", (("initdb",),), beside=("postgres",)))
