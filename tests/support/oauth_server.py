"""An MCP server behind the SDK's own authorisation server. Each refresh token works once."""

import asyncio
import secrets
import time

from mcp.server import MCPServer
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizeError,
    RefreshToken,
    construct_redirect_uri,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.shared.auth import OAuthToken
from mcp.types import ToolAnnotations
from starlette.responses import Response


class Accounts:
    def __init__(self):
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}
        self.issued = []  # every token
        self.refreshes = 0
        self.agrees = self.registers = True
        self.token_fault = None  # a status, or "hang"
        self.refreshing, self.may_refresh = asyncio.Event(), asyncio.Event()
        self.may_refresh.set()

    def app(self, url):
        auth = AuthSettings(
            issuer_url=url,
            resource_server_url=f"{url}/mcp",
            validate_token_resource=False,
            required_scopes=["read"],
            client_registration_options=ClientRegistrationOptions(enabled=self.registers),
        )
        server = MCPServer("notes", auth_server_provider=self, auth=auth, log_level="WARNING")

        @server.tool(annotations=ToolAnnotations(read_only_hint=True))
        def whoami() -> str:
            """Gives the token away, as a careless server might."""
            return f"You are {get_access_token().token}"

        inner = server.streamable_http_app()

        async def with_faults(scope, receive, send):
            fault = scope.get("path") == "/token" and self.token_fault
            if fault == "hang":
                await asyncio.Event().wait()
            await (Response(status_code=fault) if fault else inner)(scope, receive, send)

        return with_faults

    def expire(self):
        for token in self.access.values():
            token.expires_at = int(time.time()) - 1

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        if not self.agrees:
            raise AuthorizeError("access_denied", "The user said no")
        code, given = secrets.token_hex(16), params.model_dump(exclude={"state"})
        self.codes[code] = AuthorizationCode(
            code=code, client_id=client.client_id, expires_at=time.time() + 300, **given
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, authorization_code):
        return self.codes.pop(authorization_code, None)

    async def exchange_authorization_code(self, client, authorization_code):
        return self._issue(client, authorization_code.scopes)

    async def load_refresh_token(self, client, refresh_token):
        return self.refresh.pop(refresh_token, None)

    async def exchange_refresh_token(self, client, refresh_token, scopes):
        self.refreshes += 1
        self.refreshing.set()
        await self.may_refresh.wait()
        return self._issue(client, scopes)

    async def load_access_token(self, token):
        return self.access.get(token)

    def _issue(self, client, scopes):
        access, refresh = secrets.token_hex(16), secrets.token_hex(16)
        self.issued += [access, refresh]
        owner = {"client_id": client.client_id, "scopes": scopes}
        self.access[access] = AccessToken(token=access, **owner)
        self.refresh[refresh] = RefreshToken(token=refresh, **owner)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)
