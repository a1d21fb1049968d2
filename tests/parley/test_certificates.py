"""A server on loopback, whose certificate only the system's own store may know."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import SecretStr

from bots.client import Bot, point_at
from bots.setup.application import check_new_token
from bots.setup.findings import Trouble
from bots.setup.identities import identities_of
from parley.certificates import trust
from parley.roster import Entry
from tests.support.stage import Puppet, echo

ENTRY = Entry(name="admin", kind="controller")


def self_signed(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "loopback")])
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    days = now - timedelta(1), now + timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
    certificate = builder.add_extension(address, False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (path := folder / "loopback.pem").write_bytes(certificate.public_bytes(pem) + private)
    return path


@pytest.fixture
async def secure(stage, tmp_path, monkeypatch):
    """The stage's playground over TLS, for a Python with no roots. Gives its certificate."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    trust.cache_clear()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate := self_signed(tmp_path))
    runner = stage.playground._runner
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    base = f"https://127.0.0.1:{runner.addresses[-1][1]}/api/v10"
    token = SecretStr(stage.playground.add_bot("Admin").token)
    stage.configure(discord_api_base=base, bot_tokens={"ADMIN": token})
    yield certificate
    trust.cache_clear()


async def check(stage):
    [identity] = identities_of([ENTRY], stage.settings)
    return await check_new_token(identity, stage.settings)


async def test_a_token_is_checked_and_used_with_the_systems_roots(stage, secure, monkeypatch):
    store = pytest.importorskip("truststore._openssl")  # where the system's roots are a file
    monkeypatch.setattr(store, "_CA_FILE_CANDIDATES", [str(secure)])
    _, id, _ = await check(stage)
    point_at(stage.settings.discord_api_base)
    made_of = stage.settings, stage.store
    async with Bot(ENTRY, Puppet(ENTRY, *made_of, echo), *made_of) as bot:
        await bot.login(stage.settings.token_of("ADMIN").get_secret_value())
        assert bot.user.id == id


async def test_a_certificate_that_nothing_vouches_for_is_named_as_the_cause(stage, secure):
    with pytest.raises(Trouble, match="certificate cannot be verified"):
        await check(stage)
