"""Puts the pages together."""

import mimetypes
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from classeval_weka.display.writers.pages import STATIC_FOLDER
from classeval_weka.web.pages import (
    checks,
    data,
    downloads,
    evaluation_tabs,
    learners,
    reasons,
    run_form,
    runs,
    scatter_plots,
    steps,
)
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

_last = Routes()


@_last.get("/{rest:path}")
def _no_page(visit: Visit, rest: str) -> Response:
    raise Missing("There is no page at this address.")


class _Assets(StaticFiles):
    """The static files, which a browser may keep if it asks whether they have changed."""

    def file_response(self, *arguments: Any, **named: Any) -> Response:
        response = super().file_response(*arguments, **named)
        response.headers["Cache-Control"] = "private, no-cache"
        return response


def application(bench: Workbench) -> Starlette:
    """Every page. It trusts its requests, so it belongs behind the Gate."""
    # Windows may have registered another type, with which no browser runs a module.
    mimetypes.add_type("text/javascript", ".js")
    parts = (
        data,
        steps,
        scatter_plots,
        learners,
        run_form,
        runs,
        evaluation_tabs,
        reasons,
        downloads,
        checks,
    )
    app = Starlette(
        routes=[
            Mount("/static", _Assets(directory=Path(__file__).parent / "static")),
            Mount("/shared", _Assets(directory=STATIC_FOLDER)),
            *(route for part in parts for route in part.routes),
            *_last,
        ]
    )
    app.state.bench = bench
    return app
