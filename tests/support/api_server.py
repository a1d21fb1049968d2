"""A throwaway Kubernetes API server on loopback. It has no nodes, so it runs no pod."""

import asyncio
import secrets
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.postgres import free_port
from tests.support.programs import ETCD, KUBE_APISERVER, required
from tests.support.waiting import until


@asynccontextmanager
async def running_api_server(folder):
    """Gives an HTTP session of its administrator."""
    etcd, api_server = required(ETCD), required(KUBE_APISERVER)
    store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, token = free_port(), secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},owner,owner,system:masters\n")
    (folder / "signing.pem").write_bytes(_new_key())
    etcd += [f"--data-dir={folder}/etcd", "--unsafe-no-fsync", f"--listen-peer-urls={peers}"]
    etcd += [f"--listen-client-urls={store}", f"--advertise-client-urls={store}"]
    etcd += [f"--initial-advertise-peer-urls={peers}", f"--initial-cluster=default={peers}"]
    api_server += [
        f"--etcd-servers={store}",
        *("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={port}"),
        *(f"--cert-dir={folder}", f"--token-auth-file={folder}/tokens.csv"),
        f"--service-account-key-file={folder}/signing.pem",
        f"--service-account-signing-key-file={folder}/signing.pem",
        "--service-account-issuer=https://127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--disable-admission-plugins=ServiceAccount",  # no controller is there to make accounts
    ]
    async with AsyncExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))
        for command in (etcd, api_server):
            process = await asyncio.create_subprocess_exec(
                *command, stdout=log, stderr=subprocess.STDOUT
            )
            stack.push_async_callback(_kill, process)
        await until((folder / "apiserver.key").exists)  # it is written after the certificate
        trusting = ssl.create_default_context(cafile=folder / "apiserver.crt")
        session = aiohttp.ClientSession(
            f"https://127.0.0.1:{port}",
            connector=aiohttp.TCPConnector(ssl=trusting),
            headers={"Authorization": f"Bearer {token}"},
        )
        await stack.enter_async_context(session)
        await until(lambda: _is_ready(session), 120)
        yield session


def _new_key():
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )


async def _is_ready(session):
    await asyncio.sleep(0.2)
    with suppress(aiohttp.ClientError):
        async with session.get("/readyz") as response:
            return response.ok
    return False


async def _kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
