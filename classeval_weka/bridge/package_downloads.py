"""Fetches from a package repository over TLS, through the user's proxy.

WEKA's own manager tries plain HTTP when TLS fails, and so lets the network choose the code.
"""

from collections.abc import Iterator
from fnmatch import fnmatch
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, build_opener, getproxies

from classeval_weka.bridge import jvm
from classeval_weka.support import events

_PATIENCE_SECONDS = 30
_MOST_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class DownloadError(Exception):
    """An address could not be read. The message says why, as a clause."""


class NotFound(DownloadError):
    """The server says that it has no such file."""


class _NoRedirects(HTTPRedirectHandler):
    """Leaves redirects to `_open`, since each new address needs its own check and its own proxy."""

    def http_error_302(self, *answer: Any, **named: Any) -> None:
        return None

    http_error_301 = http_error_303 = http_error_307 = http_error_308 = http_error_302


def is_plain_on_this_machine(address: str) -> bool:
    """Whether the address is plain HTTP that crosses no network."""
    parts = urlsplit(address)
    return parts.scheme == "http" and parts.hostname in _THIS_MACHINE


def secured(address: str) -> str:
    """The address with https for http, which is how WEKA's descriptions give most archives."""
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https"):
        raise DownloadError(f"{address} is not a web address")
    place = parts.netloc.removesuffix(":80") if parts.scheme == "http" else parts.netloc
    return parts._replace(scheme="https", netloc=place).geturl()


def _java_setting(name: str) -> str:
    return str(jvm.java("java.lang.System").getProperty(name, ""))


def _java_proxy() -> str | None:
    """The proxy in Java's properties. WEKA takes that of http for https too."""
    kind = "https" if _java_setting("https.proxyHost") else "http"
    host = _java_setting(f"{kind}.proxyHost")
    if not host:
        return None
    port = _java_setting(f"{kind}.proxyPort") or (443 if kind == "https" else 80)
    user, password = (
        quote(_java_setting(f"{kind}.{name}") or _java_setting(f"http.{name}"), safe="")
        for name in ("proxyUser", "proxyPassword")
    )
    return f"http://{user}:{password}@{host}:{port}" if user else f"http://{host}:{port}"


def _proxies(address: str) -> dict[str, str]:
    """The proxy for an address.

    Only https has one, since plain HTTP must not leave this machine. urllib itself heeds no_proxy.
    """
    host = urlsplit(address).hostname or ""
    if any(fnmatch(host, each) for each in _java_setting("http.nonProxyHosts").lower().split("|")):
        return {}
    system = getproxies()
    proxy = _java_proxy() or system.get("https") or system.get("all") or system.get("http")
    return {"https": proxy} if proxy else {}


def _open(address: str, allows_local_http: bool) -> Any:
    for _ in range(_MOST_REDIRECTS):
        if not (allows_local_http and is_plain_on_this_machine(address)):
            address = secured(address)
        opener = build_opener(ProxyHandler(_proxies(address)), _NoRedirects)
        try:
            return opener.open(address, timeout=_PATIENCE_SECONDS)
        except HTTPError as answer:
            answer.close()
            if answer.code in (404, 410):
                raise NotFound(f"there is no {address}") from None
            if answer.code not in _REDIRECTS or "Location" not in answer.headers:
                raise
            address = urljoin(address, answer.headers["Location"].replace(" ", "%20"))
    raise DownloadError("it redirects without end")


def blocks_of(address: str, most_bytes: int, *, allows_local_http: bool) -> Iterator[bytes]:
    """The content at an address, piece by piece. Raises `DownloadError`."""
    size = 0
    try:
        with _open(address, allows_local_http) as answer:
            while block := answer.read(1 << 20):
                events.check_cancelled()
                size += len(block)
                if size > most_bytes:
                    raise DownloadError(f"it is larger than {most_bytes >> 20:,} MiB")
                yield block
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(str(error)) from None
