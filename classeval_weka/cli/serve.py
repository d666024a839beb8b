import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Java


def serve_command(
    *,
    workspace: Annotated[
        Path | None,
        option(
            "Keep data, learners and runs here. Default: ~/.classeval/workspace.", metavar="FOLDER"
        ),
    ] = None,
    port: Annotated[
        int | None, option("0 takes a free one. Default: 8765, if it is free.", metavar="N")
    ] = None,
    host: Annotated[
        str,
        option(
            "Listen here, and so share the workspace with whoever has the address. Default: "
            "this machine only.",
            metavar="ADDRESS",
        ),
    ] = "127.0.0.1",
    no_browser: Annotated[bool, option("Only print the address.", "--no-browser")] = False,
    java: Java,
) -> None:
    """Open the workbench: data, learners, runs and results in your browser.

    Examples:
      classeval serve
      classeval serve --workspace course --port 0 --no-browser
    """
    from classeval_weka.web.server import serve

    def announce(address: str) -> None:
        print(address, flush=True)
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(workspace, host, port, announce)
