"""A throwaway PostgreSQL server, on loopback unless it is given another address."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.programs import POSTGRES, required


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def name_in(url):
    return url.rpartition("/")[2]


class Postgres:
    def __init__(self, folder, host, port):
        self.folder = folder
        self.host = host
        self.port = port
        self.user = "postgres" if os.geteuid() == 0 else None  # it will not run as root

    def run(self, program, *arguments):
        command = [Path(required(POSTGRES)[0]).with_name(program), "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        options = f"-p {self.port} -h {self.host} -k {self.folder} -c fsync=off"
        self.run(
            "pg_ctl", action, "--wait", "-m", "fast", "-o", options, "-l", f"{self.folder}/log"
        )

    def new_database(self, template="template1"):
        """The URL of a new database, which is empty by default."""
        name = f"test_{secrets.token_hex(6)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    @contextmanager
    def temporary_copy(self, original_url):
        """Left to the end, hundreds of databases would take a minute to write out and delete."""
        yield (url := self.new_database(template=name_in(original_url)))
        self._execute(f"DROP DATABASE {name_in(url)} WITH (FORCE)")

    def _url(self, database):
        return f"postgresql://parley@{self.host}:{self.port}/{database}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)


@contextmanager
def running_postgres(host="127.0.0.1"):
    required(POSTGRES)
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder, host, free_port())
        if server.user:
            shutil.chown(folder, server.user)
        server.run("initdb", "--username=parley", "--auth=trust", "--no-sync", "--encoding=UTF8")
        Path(folder, "pg_hba.conf").write_text("host all all samenet trust\n")
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop")
