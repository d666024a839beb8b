"""What the pages share: a Visit for each request, the templates, and the list of routes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlencode

from jinja2 import Environment
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from classeval_weka.display.document import plural
from classeval_weka.display.writers import pages
from classeval_weka.errors import ClassevalError, require
from classeval_weka.support import limits
from classeval_weka.support.events import keeping_notes
from classeval_weka.support.rounding import duration
from classeval_weka.web.activities import title_of
from classeval_weka.web.charts import figure
from classeval_weka.web.controls import Form
from classeval_weka.web.gate import TOO_LARGE, UPLOAD_MEGABYTES
from classeval_weka.web.remarks import Controls, control_of, remedy
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

_MOST_FIELDS, _LONGEST_NAME = 5000, 200


def address(path: str, pairs: Iterable[tuple[str, Any]] = (), **more: Any) -> str:
    """The path with a query, in which blank values are left out."""
    query = urlencode([(key, v) for key, v in (*pairs, *more.items()) if v not in ("", None)])
    return f"{path}?{query}" if query else path


@cache
def _engine() -> Environment:
    engine = pages.engine(Path(__file__).parent.parent / "templates")
    engine.filters["duration"] = duration
    engine.filters["day"] = lambda time: time and f"{datetime.fromisoformat(time):%d %b %Y, %H:%M}"
    engine.globals.update(
        address=address,
        plural=plural,
        remedy=remedy,
        figure=figure,
        title_of=title_of,
        scripts=pages.SCRIPTS,
        upload_megabytes=UPLOAD_MEGABYTES,
        too_large=TOO_LARGE,
    )
    return engine


@dataclass(frozen=True)
class Visit:
    """One request. `form` is what it posted, or else the query of its address."""

    bench: Workbench
    request: Request
    form: Form
    files: list[UploadFile] = field(default_factory=list)

    @property
    def wants_json(self) -> bool:
        """Whether a script sent the form, and will show any problem beside it."""
        return self.request.headers.get("accept") == "application/json"

    @property
    def page_number(self) -> int:
        """The number of the page that was asked for, from 1."""
        text = self.form.get("page", "")
        return max(1, int(text)) if text.isdecimal() and len(text) < 9 else 1

    def new_name(self) -> str:
        """What a form for renaming sent."""
        name = self.form.get("name", "").strip()
        require(
            0 < len(name) <= _LONGEST_NAME, f"A name has 1 to {_LONGEST_NAME} characters.", "name"
        )
        return name

    def show(self, template: str, status: int = 200, /, **content: Any) -> Response:
        """A page, or a part of one."""
        active = sum(run.is_active and not run.has_result for run in self.bench.runs.all())
        known = {"form": self.form, "path": self.request.url.path, "active_runs": active}
        text = _engine().get_template(template).render(known | content)
        return HTMLResponse(text.encode(errors="replace"), status)

    def go(self, target: str) -> Response:
        """Where the browser goes once a form has done its work."""
        return (
            JSONResponse({"address": target}) if self.wants_json else RedirectResponse(target, 303)
        )

    def refuse(self, error: ClassevalError) -> Response:
        """Shows an error beside the control at fault, or else on a page of its own."""
        status = 404 if isinstance(error, Missing) else 422
        if self.wants_json:
            text = str(error).encode(errors="replace").decode()
            return JSONResponse({"problem": text, "control": control_of(error.parameter)}, status)
        return self.show("problem.html", status, problem=str(error), is_missing=status == 404)


Handler: TypeAlias = Callable[..., Response]
"""Takes the Visit, and the parts of the path by name. It runs on a thread, so it may wait."""


def _answer(handler: Handler, visit: Visit) -> Response:
    try:
        # What deserves a note gets one in the worker, and on the page.
        with Controls().in_force(), keeping_notes(aloud=False):
            return handler(visit, **visit.request.path_params)
    except ClassevalError as error:
        return visit.refuse(error)
    except OSError as error:
        cause = error.strerror or error
        return visit.refuse(ClassevalError(f"The workspace cannot be read or written: {cause}."))


async def _visit(handler: Handler, request: Request) -> Response:
    bench = request.app.state.bench
    async with request.form(max_fields=_MOST_FIELDS, max_part_size=limits.SMALL_FILE_BYTES) as sent:
        pairs = (sent if request.method == "POST" else request.query_params).multi_items()
        texts = [(key, v) for key, v in pairs if isinstance(v, str) and key != "token"]
        files = [v for _, v in pairs if isinstance(v, UploadFile) and v.filename]
        visit = Visit(bench, request, ImmutableMultiDict(texts), files)
        return await run_in_threadpool(_answer, handler, visit)


class Routes(list[Route]):
    """The routes of one module. Only a POST may change anything."""

    def _adding(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                return await _visit(handler, request)

            self.append(Route(path, endpoint, methods=[method]))
            return handler

        return add

    def get(self, path: str) -> Callable[[Handler], Handler]:
        """Decorates the handler of a page."""
        return self._adding("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        """Decorates the handler of a form."""
        return self._adding("POST", path)
