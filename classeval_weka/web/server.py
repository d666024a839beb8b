"""Starts the workbench."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn

from classeval_weka.bridge.settings import home_folder
from classeval_weka.errors import SetupError
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.web.app import application
from classeval_weka.web.gate import Access, Gate, is_loopback
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Workspace

USUAL_PORT = 8765


def _listen(host: str, port: int | None) -> socket.socket:
    """A listening socket.

    With no port given it takes the usual one if that is free, so that old tabs work again.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and port is None:
            return _listen(host, 0)
        is_taken = error.errno == errno.EADDRINUSE
        cause = os.strerror(errno.EADDRINUSE) if is_taken else error.strerror
        advice = f" {spell('port', 0)} takes a free port." if is_taken else ""
        raise SetupError(
            f"The workbench cannot listen on {host}, port {port or USUAL_PORT}: {cause}.{advice}",
            parameter="port" if is_taken else "host",
        ) from None


def serve(
    folder: Path | None, host: str, port: int | None, announce: Callable[[str], None]
) -> None:
    """Serves a workspace until the process ends. `announce` is given the address to open."""
    check_parameter("port", port is None or 0 <= port <= 65535, "must be from 0 to 65535.")
    check_parameter("host", bool(host.strip()), "must be a name or an address.")
    with (
        _listen(host, port) as listener,
        closing(Workspace(folder or home_folder() / "workspace")) as workspace,
        closing(Workbench(workspace)) as bench,
    ):
        # Or each answer on a connection that is kept open would wait 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        access = Access(host, listener.getsockname()[1])
        announce(access.address)
        note(f"The workspace is {workspace.path}. Ctrl-C stops the workbench, and loses nothing.")
        if not is_loopback(host):
            note(
                f"With {spell('host', host)}, whoever has the address shares this one workspace: "
                "they can read, run and delete everything in it. The connection is not encrypted."
            )
        settings = uvicorn.Config(
            Gate(application(bench), access),
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        uvicorn.Server(settings).run([listener])
