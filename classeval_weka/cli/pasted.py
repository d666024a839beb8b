"""Recognises a command line of WEKA's that was typed where one of ours belongs."""

import shlex
from collections.abc import Sequence
from contextlib import suppress

from classeval_weka.bridge.resolution import resolve
from classeval_weka.cli import console
from classeval_weka.errors import ClassevalError
from classeval_weka.weka_gui.command_line import WekaCommand, is_weka_command, shell_words

_TELLING_FLAGS = {"-t", "-T", "-x", "-s", "-l", "-split-percentage", "-no-cv"}


def as_convert(words: Sequence[str]) -> list[str] | None:
    """The arguments of `convert`, if the words are a whole command line of WEKA's."""
    own = [word for word in words if word in ("--json", "--debug")]
    pasted = [word for word in words if word not in own]
    line = pasted[0] if len(pasted) == 1 else shlex.join(pasted)
    return ["convert", line, *own] if is_weka_command(line) else None


def _as_weka_s(words: list[str]) -> list[str]:
    """The arguments of `evaluate` in WEKA's order: the scheme first, and the data after -t."""
    for place, word in enumerate(words[:-1]):
        scheme = words[place + 1]
        if word == "-c" and not scheme.isdigit() and scheme not in ("first", "last"):
            name, *options = [*shell_words(scheme), *words[place + 2 :]]
            before = words[:place]
            if before and not before[0].startswith("-"):
                has_data = {"-t", "-l"} & {*before, *options}
                before = before[1:] if has_data else ["-t", *before]
            # After the launcher's own words, if there are any, and before any `--`.
            end = options.index("--") if "--" in options else len(options)
            return [name, *options[:end], *before, *options[end:]]
    return shell_words(words[0]) if len(words) == 1 else words


def say_our_command(arguments: Sequence[str]) -> None:
    """Says our command for the arguments that `evaluate` refused, if they were WEKA's flags."""
    words = [word for word in arguments[1:] if word not in ("--json", "--debug")]
    if not _TELLING_FLAGS & {part for word in words for part in word.split()}:
        return
    with suppress(ClassevalError):
        command = WekaCommand.parse(_as_weka_s(words))
        resolve(command.scheme)
        if len(command.options) > 1 or "-t" in " ".join(words).split():
            line = console.shell_line(command.words())
            console.say(f"These are the flags of WEKA's own command line. Here it is:\n{line}")
