"""What every request must pass: the token, its Host and Origin, and a limit on its size."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UPLOAD_MEGABYTES = 256
TOO_LARGE = (
    f"An upload may have at most {UPLOAD_MEGABYTES} MB. Pack the file with gzip, or use the "
    "command line."
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
"""The headers of every response that has none of its own."""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    return None


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach that name or address."""
    address = _address(host)
    return host == "localhost" if address is None else address.is_loopback


@dataclass(frozen=True)
class Access:
    """Where the server listens, and the secret that lets a browser in."""

    host: str
    port: int
    token: str = field(default_factory=lambda: secrets.token_hex(24))

    @property
    def cookie(self) -> str:
        """The cookie's name. It has the port, as browsers share cookies between a host's ports."""
        return f"classeval-{self.port}"

    @property
    def address(self) -> str:
        """The one to open."""
        address = _address(self.host)
        host = socket.gethostname() if address and address.is_unspecified else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/?token={self.token}"

    def answers_to(self, host: str) -> bool:
        """Whether the server answers to a host name.

        Another site's name could have been pointed at this machine; an address cannot.
        """
        if is_loopback(host) or is_loopback(self.host):
            return is_loopback(host)
        own = socket.gethostname().lower()
        return _address(host) is not None or host in (self.host.lower(), own, f"{own}.local")

    def accepts(self, given: str | None) -> bool:
        """Whether a token is the right one.

        Takes the same time however much of the token is right.
        """
        return secrets.compare_digest((given or "").encode(errors="replace"), self.token.encode())


def _host_name(header: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{header}").hostname or ""
    return ""


def _refusal(request: Request, access: Access) -> tuple[int, str] | None:
    headers = request.headers
    host = headers.get("host", "")
    if not access.answers_to(_host_name(host)):
        return 403, "The workbench does not answer to that host name."
    if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
        return 403, "The workbench takes no request from another site."
    tokens = (
        request.query_params.get("token"),
        request.cookies.get(access.cookie),
        headers.get("authorization", "").removeprefix("token "),
    )
    if not any(map(access.accepts, tokens)):
        return 403, (
            "To use the workbench, open the address that `classeval serve` printed, with its "
            "token. Each start prints a new one."
        )
    if "transfer-encoding" in headers:
        return 411, "A request must state its length."
    if int(headers.get("content-length", 0)) > UPLOAD_MEGABYTES << 20:
        return 413, TOO_LARGE
    return None


class Gate:
    """Refuses a request before any of its body is read, and adds the policy to each response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, access = Request(scope), self._access

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not refusal and access.accepts(request.query_params.get("token")):
                    cookie = f"{access.cookie}={access.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        refusal = _refusal(request, access)
        app = PlainTextResponse(refusal[1], refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_policy)
