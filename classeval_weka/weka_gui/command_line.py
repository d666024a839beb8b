"""Turns a command line of WEKA's own into the Study, and the command, with the same numbers."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from classeval_weka.bridge.classes import CLASSIFIER, full_name, is_a
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError, UsageError, listing, require, shorten
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.study.definition import Study
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell, spell_command
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.weka_gui.experiment_setup import weka_source

_TYPOGRAPHY = str.maketrans("“”‘’\xa0", "\"\"'' ")
# A backslash is a Windows path's, unless it keeps a blank or a quote in the word.
_PIECE = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\([ "'])|([^\s"])""", re.DOTALL)
_WORD = re.compile(f'(?:{_PIECE.pattern})+|(")', re.DOTALL)
_LOOKS_LIKE_ONE = re.compile(r"""\bjavaw?(\.exe)?["']?\s.*weka|\s[-–−][tl]\s+\S""", re.DOTALL)
_JAVA_TAKES_A_VALUE = ("-cp", "-classpath", "--class-path", "--add-opens", "--add-modules")
_OF_THE_LAUNCHER = ("weka.Run", "weka.classifiers.Evaluation")

_WITH_VALUES = ("t", "T", "c", "x", "s", "split-percentage", "m", "l", "d", "p", "classifications")
_SWITCHES = ("no-cv", "preserve-order", "k", "force-batch-training")
_LAYOUT_SWITCHES = (
    "o",
    "v",
    "i",
    "distribution",
    "no-predictions",
    "do-not-output-per-class-statistics",
)
_LEFT_OUT_WITH_VALUES = ("z", "threshold-file", "threshold-label", "toggle")
_LEFT_OUT_SWITCHES = ("g", "r", "output-models-for-training-splits")


def _unquoted(piece: re.Match[str]) -> str:
    if piece[2] is not None:
        return re.sub(r'\\(["\\$`])', r"\1", piece[2])
    return piece[1] or piece[3] or piece[4] or ""


def shell_words(text: str) -> list[str]:
    """The words of a pasted line, whether a POSIX shell or Windows was to run it."""
    text = re.sub(r"[\\^`][ \t]*\r?\n", " ", text.translate(_TYPOGRAPHY))
    text = re.sub(r"(?<!\S)[–−](?=[A-Za-z])", "-", text).strip().lstrip("$>% ")
    words = []
    for found in _WORD.finditer(text):
        require(found[0] != '"', f"A double quote is not closed in: {shorten(text)}")
        if re.match(r"\d?>|[|&;]", found[0]):
            break
        words.append(_PIECE.sub(_unquoted, found[0]))
    return words


def _is_java(word: str) -> bool:
    return PureWindowsPath(word).stem.lower() in ("java", "javaw")


def is_weka_command(text: str) -> bool:
    """Whether the text is a command line of WEKA's, and not a scheme or the name of a file."""
    return bool(_LOOKS_LIKE_ONE.search(text)) and not os.path.exists(text)


def _from_the_scheme_on(words: Sequence[str]) -> list[str]:
    """Leaves out `java`, its own options, and WEKA's launcher."""
    rest = list(words[1:] if words and _is_java(words[0]) else words)
    while rest and (rest[0].startswith("-") or rest[0] in _OF_THE_LAUNCHER):
        del rest[: 2 if rest[0] in _JAVA_TAKES_A_VALUE else 1]
    is_scheme = bool(rest) and not rest[0].endswith(".jar")
    require(
        is_scheme,
        "The command names no classifier. It should be like: "
        "java weka.classifiers.trees.J48 -t iris.arff",
    )
    require(
        not re.match(r"weka\.(?!classifiers\.)", rest[0]),
        f"{shorten(rest[0])} is not a classifier, and only a classifier's command is converted.",
    )
    return rest


def _general_options(words: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """WEKA's general options, and what is left for the classifier.

    As in WEKA, each is taken the first time that it occurs, and none is sought beyond `--`.
    """
    with_values = (*_WITH_VALUES, *_LEFT_OUT_WITH_VALUES)
    switches = (*_SWITCHES, *_LAYOUT_SWITCHES, *_LEFT_OUT_SWITCHES)
    general: dict[str, str] = {}
    own, rest = [], list(words)
    while rest and rest[0] != "--":
        word = rest.pop(0)
        flag = word[1:] if word.startswith("-") and word[1:] not in general else ""
        if flag in with_values:
            require(bool(rest), f"WEKA's -{flag} needs a value.")
            general[flag] = rest.pop(0)
        elif flag in switches:
            general[flag] = ""
        else:
            own.append(word)
    return general, own + rest


@dataclass(frozen=True)
class WekaCommand:
    """A classifier, and the general options of WEKA's command line without their dashes."""

    scheme: Scheme
    options: dict[str, str]

    @classmethod
    def parse(cls, command: str | Sequence[str]) -> "WekaCommand":
        """Reads a pasted line, or the words that a shell made of one."""
        name, *words = _from_the_scheme_on(
            shell_words(command) if isinstance(command, str) else command
        )
        options, own = _general_options(words)
        require(
            "t" in options or {"l", "T"} <= options.keys(),
            "The command needs -t and a training file, or -l and -T. WEKA looks for them only "
            "before `--`.",
        )
        require(
            not {"t", "l"} <= options.keys(),
            "With both -t and -l, WEKA goes on training a saved model, which classeval cannot.",
        )
        return cls(Scheme(Scheme.parse(name.lstrip(".")).name, tuple(own)), options)

    def _whole(self, flag: str) -> int | None:
        try:
            return int(self.options[flag]) if flag in self.options else None
        except ValueError:
            given = shorten(self.options[flag])
            raise UsageError(f"WEKA's -{flag} takes a whole number, not {given!r}.") from None

    def _class(self) -> int | None:
        named = {"first": 1, "last": None}
        given = self.options.get("c", "last")
        return named[given] if given in named else self._whole("c")

    def _percent(self) -> float:
        try:
            return float(self.options["split-percentage"])
        except ValueError:
            raise UsageError("WEKA's -split-percentage takes a number.") from None

    def _splitting(self) -> Splitting:
        options = self.options
        for pair in (("split-percentage", "x"), ("split-percentage", "T"), ("no-cv", "T")):
            is_sound = not set(pair) <= options.keys()
            require(is_sound, f"WEKA takes -{pair[0]} or -{pair[1]}, not both.")
        if "preserve-order" in options:
            require("split-percentage" in options, "-preserve-order needs -split-percentage.")
            return Splitting(split=self._percent(), preserve_order=True)
        if "split-percentage" in options:
            return Splitting(split=self._percent(), seed=self._whole("s"))
        if "T" in options:
            return Splitting(test=options["T"])
        if "no-cv" in options:
            return Splitting(train=True)
        return Splitting(cv=self._whole("x"), seed=self._whole("s"))

    def _recipe(self, splitting: Splitting) -> Recipe:
        try:
            name = full_name(self.scheme.name, CLASSIFIER)
        except SchemeError as error:
            note(f"The command cannot run yet. {error}")
            return Recipe(str(self.scheme))
        is_row_by_row = is_a(name, "weka.classifiers.UpdateableClassifier") and (
            "force-batch-training" not in self.options
        )
        if is_row_by_row and (splitting.test or splitting.train):
            note(
                f"Here WEKA's command line feeds {self.scheme.simple_name} one row at a time, "
                "which can give another model. classeval trains as the Explorer does, so its "
                "numbers are those of the same command with -force-batch-training."
            )
        return Recipe(str(self.scheme))

    def study(self) -> Study:
        """What the command evaluates."""
        options, splitting = self.options, self._splitting()
        if left_out := [f for f in (*_LEFT_OUT_SWITCHES, *_LEFT_OUT_WITH_VALUES) if f in options]:
            note(
                f"What WEKA prints for {listing(f'-{flag}' for flag in left_out)} is left out. "
                f"{spell('plot')} draws curves, and {spell_command('show')} draws a model."
            )
        is_saved = "l" in options
        return Study(
            data=weka_source(options["T" if is_saved else "t"], self._class()),
            learners=None if is_saved else self._recipe(splitting),
            model=options.get("l"),
            resampling=splitting if splitting.given and not is_saved else None,
            cost=options.get("m"),
            questions=EvaluateQuestion(),
        )

    def words(self) -> list[str]:
        """Our command, which also writes the model and the predictions if WEKA's does."""
        options, words = self.options, self.study().to_command()
        wants_predictions = "p" in options or "classifications" in options
        if wants_predictions and "l" in options:
            return ["classeval", "predict", *words[2:]]
        if wants_predictions:
            words += ["--predictions", "predictions.csv"]
        if "d" in options:
            words += ["--save-model", options["d"]]
        if "k" in options:
            words += ["--format", "weka", "--entropy"]
        return words


def study_from_command(command: str | Sequence[str]) -> Study:
    """The Study that gives the numbers of a command line of WEKA's own.

    Parameters
    ----------
    command
        The line, with or without `java` in front, or its words.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> study = cw.study_from_command("java weka.classifiers.trees.J48 -t iris.arff -x 5")
    >>> print(*study.to_command())
    classeval evaluate iris.arff -c weka.classifiers.trees.J48 --cv 5
    """
    return WekaCommand.parse(command).study()
