"""Starts a command, and turns its end into an exit status."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from classeval_weka import __version__
from classeval_weka.cli import console
from classeval_weka.cli.summaries import SUMMARIES
from classeval_weka.errors import ClassevalError
from classeval_weka.study.registry import OTHER_COMMANDS, is_question, question_keys, question_kind
from classeval_weka.support import collector
from classeval_weka.support.scratch import remove_temporaries
from classeval_weka.support.wrapping_up import ask_to_wrap_up

if TYPE_CHECKING:
    from classeval_weka.cli.groups import Flags, Values

_VERSION = f"classeval-weka {__version__}"
_LIBRARY_SETTINGS = {
    # NumPy starts a thread for each core, and each would spin for a while before it sleeps.
    "OPENBLAS_THREAD_TIMEOUT": "4",
    # Looking for plugins reads the description of every installed package.
    "PYDANTIC_DISABLE_PLUGINS": "__all__",
}


def commands() -> list[str]:
    """Every command, in the order of the help."""
    first, *rest = OTHER_COMMANDS
    return [first, *(key for key in question_keys() if key not in rest), *rest]


def _is_command(word: str) -> bool:
    return word in OTHER_COMMANDS or is_question(word)


def parts_of(name: str) -> tuple["Flags", Callable[["Values"], int | None], str]:
    """A command's flags, what runs it, and its help."""
    if name in OTHER_COMMANDS:
        from classeval_weka.cli.groups import function_command

        module = import_module(f"classeval_weka.cli.{name}")
        return function_command(getattr(module, f"{name}_command"))
    from classeval_weka.cli.question import question_command

    return question_command(question_kind(name))


def _put_off_numpy_tools() -> None:
    """SciPy touches every part of NumPy, and half of its import would go on these two."""
    import numpy

    for part in ("f2py", "testing"):
        spec = None if f"numpy.{part}" in sys.modules else find_spec(f"numpy.{part}")
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[spec.name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, part, module)


def _add_whole(app: typer.Typer, name: str) -> None:
    from classeval_weka.cli.groups import add_command

    _put_off_numpy_tools()
    add_command(app, name, *parts_of(name))


def _add_all(app: typer.Typer) -> None:
    """Enough of each command to list it."""
    for name in commands():
        if name in SUMMARIES:
            app.command(name, help=SUMMARIES[name])(lambda: None)
        else:
            _add_whole(app, name)


def _version(asked: bool) -> None:
    if asked:
        print(_VERSION)
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    """Evaluate, compare and tune real WEKA classifiers. Try: classeval evaluate iris -c J48"""


def _invoke(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        # Typer would load pydantic to read the flag.
        print(_VERSION)
        return 0
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_top)
    # Options may come before the command. Only the one that is named is loaded, to start quickly.
    named = next((word for word in arguments if _is_command(word)), None)
    if named and (arguments[0] == named or arguments[0].startswith("-")):
        arguments.remove(named)
        arguments.insert(0, named)
    if named and arguments[0] == named:
        _add_whole(app, named)
    else:
        _add_all(app)
    try:
        typer.main.get_command(app).main(arguments, prog_name="classeval")
    except SystemExit as ended:
        return ended.code if isinstance(ended.code, int) else 0
    return 0


def _with_pasted_command(arguments: Sequence[str]) -> Sequence[str]:
    """A command line of WEKA's, in place of ours or unquoted after `convert`, is converted."""
    first = arguments[0] if arguments else "--help"
    is_unquoted = first == "convert" and not {"-t", "-l"}.isdisjoint(arguments)
    if not is_unquoted and (first.startswith("-") or _is_command(first)):
        return arguments
    from classeval_weka.cli.pasted import as_convert

    return as_convert(arguments[1:] if is_unquoted else arguments) or arguments


def main(arguments: Sequence[str]) -> int:
    """0: done. 1: done, but a check differed or fits failed. 2: bad input or usage."""
    with console.session(arguments):
        status = _status(_with_pasted_command(arguments))
        if status == 2 and arguments and arguments[0] == "evaluate":
            from classeval_weka.cli.pasted import say_our_command

            say_our_command(arguments)
        return status


def _status(arguments: Sequence[str]) -> int:
    try:
        return _invoke(list(arguments))
    except Exception as error:
        if "--debug" in arguments:
            console.say(traceback.format_exc().rstrip())
        if isinstance(error, ClassevalError):
            console.say(f"error: {error}")
        elif isinstance(error, MemoryError):
            console.say("error: The machine ran out of memory.")
        elif isinstance(error, OSError):
            console.say(f"error: {error}")
        else:
            console.say(f"error: unexpected {type(error).__name__}: {error} (--debug shows where)")
        console.say_how_to_continue()
        return 2


def _call_if_loaded(module: str, function: str) -> None:
    """A module that was never loaded, or only in part, has nothing to put away."""
    if found := getattr(sys.modules.get(f"classeval_weka.{module}"), function, None):
        found()


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()


def _leave(status: int) -> NoReturn:
    _flush()
    _call_if_loaded("bridge.jvm", "remove_scratch")
    remove_temporaries()
    # A fit that is still running inside Java cannot be stopped, and would hold up a normal exit.
    os._exit(status)


def _interrupt(number: int, frame: object) -> None:
    if number == signal.SIGINT and ask_to_wrap_up():
        console.say("Ending with the best so far. Ctrl-C once more ends at once.")
        return
    console.interrupted()
    _leave(128 + number)


def run() -> NoReturn:
    """The work runs on another thread, so that this one can always answer Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            is_ascii = stream.encoding.lower() in ("ascii", "ansi_x3.4-1968")
            reconfigure(
                errors="backslashreplace",
                **({"encoding": "utf-8"} if is_ascii or not stream.isatty() else {}),
            )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    for name, value in _LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    collector.hold_back()
    status = [2]
    threading.stack_size(64 << 20)
    worker = threading.Thread(target=lambda: status.append(main(sys.argv[1:])), daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(0.1)
    _flush()
    _call_if_loaded("running.store", "close_stores")
    _call_if_loaded("bridge.class_archive", "finish_archive")
    _leave(status[-1])
