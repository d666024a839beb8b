"""Packages come over TLS alone, and through the proxy. Every server here is on loopback."""

import base64
import io
import select
import shutil
import socket
import ssl
import subprocess
import threading
import zipfile
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import cli

from classeval_weka.bridge import classes, jvm
from classeval_weka.bridge.package_downloads import secured

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl for a certificate")
DESCRIPTION = "PackageName=tiny\nVersion=1.0.0\nDepends=weka (>=3.7.1)\n"


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`, of which a text is a redirect, and tunnels to this machine."""

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        found = self.server.files[self.path]
        self.send_response(302 if isinstance(found, str) else 200)
        if isinstance(found, str):
            self.send_header("Location", found)
        self.end_headers()
        self.wfile.write(b"" if isinstance(found, str) else found)

    def do_CONNECT(self):
        self.server.asked.append(self.headers["Proxy-Authorization"])
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far:
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while True:
                (ready, *_), _, _ = select.select(list(other), [], [])
                if not (block := ready.recv(1 << 16)):
                    return
                other[ready].sendall(block)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request.split(), *names], cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


@pytest.fixture(autouse=True)
def _own_setup(tmp_path, monkeypatch, certificate):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    monkeypatch.setenv("CLASSEVAL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(classes, "load_packages", lambda names: None)


@pytest.fixture
def serve(certificate):
    """Starts a repository of one package, which can be a proxy too."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("Description.props", DESCRIPTION)

    def started(scheme):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if scheme == "https":
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.place, server.asked = f"127.0.0.1:{server.server_port}", []
        server.files = {
            "/tiny/versions.txt": b"1.0.0\r\n",
            # As in the official repository, the archive's address says http.
            "/tiny/1.0.0.props": f"{DESCRIPTION}PackageURL=http://{server.place}/get".encode(),
            "/get": "/tiny.zip",
            "/tiny.zip": archive.getvalue(),
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server

    with ExitStack() as stack:
        yield started


def install(server):
    return cli("packages", "install", "tiny", "--repository", f"https://{server.place}")


def test_an_archive_whose_address_says_http_comes_over_tls(serve):
    site = serve("https")
    assert "Installed tiny." in install(site).out
    assert site.asked == list(site.files)
    assert secured("http://mirror.example:80/a.zip?b") == "https://mirror.example/a.zip?b"


def test_a_failure_of_tls_is_not_tried_again_without(serve):
    plain = serve("http")
    assert (install(plain).code, plain.asked) == (2, [])


def test_an_unknown_certificate_is_refused(serve, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    ran = install(serve("https"))
    assert (ran.code, "CERTIFICATE_VERIFY_FAILED" in ran.err) == (2, True)


@pytest.mark.parametrize("path", ["/tiny/versions.txt", "/tiny/1.0.0.props", "/get"])
@pytest.mark.parametrize("scheme", ["http", "ftp"])
def test_no_redirect_leads_away_from_tls(serve, path, scheme):
    site, plain = serve("https"), serve("http")
    site.files[path] = f"{scheme}://{plain.place}{path}"
    assert (install(site).code, plain.asked) == (2, [])


def test_redirects_come_to_an_end(serve):
    site = serve("https")
    site.files["/get"] = "/get"
    assert "redirects without end" in install(site).err


def test_plain_http_is_refused_unless_it_names_this_machine(serve):
    plain = serve("http")
    # The short form reaches the same server, but is none of the names that are known to be local.
    ran = cli("packages", "install", "tiny", "--repository", f"http://127.1:{plain.server_port}")
    assert (ran.code, "must start with https://" in ran.err, plain.asked) == (2, True, [])


LOGIN = f"Basic {base64.b64encode(b'ann:p@ss').decode()}"


@pytest.mark.parametrize("variable", ["https_proxy", "ALL_PROXY", "http_proxy"])
def test_every_request_goes_through_the_proxy_of_the_environment(serve, monkeypatch, variable):
    site, proxy = serve("https"), serve("http")
    monkeypatch.setenv(variable, f"http://ann:p%40ss@{proxy.place}")
    assert (install(site).code, proxy.asked) == (0, [LOGIN] * 4)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert (install(site).code, len(proxy.asked)) == (0, 4)


@pytest.mark.parametrize("kind", ["http", "https"])
def test_every_request_goes_through_javas_proxy(serve, kind):
    site, proxy, system = serve("https"), serve("http"), jvm.java("java.lang.System")
    given = {"Host": "127.0.0.1", "Port": proxy.server_port, "User": "ann", "Password": "p@ss"}
    with ExitStack() as stack:
        for name, value in given.items():
            system.setProperty(f"{kind}.proxy{name}", str(value))
            stack.callback(system.clearProperty, f"{kind}.proxy{name}")
        assert (install(site).code, proxy.asked) == (0, [LOGIN] * 4)
        system.setProperty("http.nonProxyHosts", "*.example|127.*")
        stack.callback(system.clearProperty, "http.nonProxyHosts")
        assert (install(site).code, len(proxy.asked)) == (0, 4)
