"""What a program can rely on: public names, parameters, flags and JSON keys.

To keep a release, run this at its commit, and save the output as fixtures/release/COMMIT.json.
"""

import dataclasses
import inspect
import json
import re
import shutil
import tempfile
from contextlib import chdir

from helpers import EXPERIMENTER, ROOT, cli

import classeval_weka as cw

MODEL = EXPERIMENTER / "iris_j48.model"
RUNS = [
    "evaluate iris -c J48 --measure auc",
    "evaluate iris -c J48 --bootstrap 3",
    "compare iris labor -c J48 -c OneR -c ZeroR --repeats 1",
    "compare iris -c J48 -c OneR --repeats 1 --stat bayesian",
    "compare iris -c J48 -c OneR --repeats 1 --dry-run",
    "compare scores.csv",
    "sweep iris -c J48 -c PART -p M=1:2 --cv 2 --analyse",
    "mdmf iris -c J48 --square-size 0.1 --radius-step 0.05",
    "curve iris -c J48 --points 0.5,1",
    "verify buffer.txt --data plants.csv",
    "reproduce 4.5",
    "inspect iris",
    "convert plants.csv plants.arff",
    "predict iris --model iris_j48.model --trust-model",
    "vc iris -c J48",
    "srm iris --family degree",
    "mdl iris -c J48",
    "pac --epsilon 0.1 --hypotheses 100",
    "methods",
    "doctor",
]
COMMANDS = sorted({"report", *(run.split()[0] for run in RUNS)})
# The keys within these are the user's own names.
OPEN_KEYS = ("ranks", "priorities", "class_counts", "shortcuts", "libraries")


def unpacked(annotation, function):
    """The keywords that **options: Unpack[...] stands for."""
    if "Unpack[" not in str(annotation):
        return []
    typed = re.search(r"(\w+)\]$", str(annotation))[1]
    return vars(inspect.getmodule(function))[typed].__annotations__


def parameters(name, function):
    """A parameter's place counts where it can be passed by position, and so does being optional."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return
    for place, parameter in enumerate(found):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{name}({parameter.kind.name})"
            for keyword in unpacked(parameter.annotation, function):
                yield from (f"{name}({keyword})", f"{name}({keyword} is optional)")
            continue
        yield f"{name}({parameter.name})"
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{name}({parameter.name} at {place})"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name} is optional)"


def members(name, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    yield from (f"{name}.{field.name}" for field in fields if not field.name.startswith("_"))
    for base in kind.__mro__:
        if base is not kind and base.__name__ in cw.__all__:
            yield f"{name} is a {base.__name__}"
        for member in vars(base) if base.__module__.startswith("classeval_weka") else ():
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if callable(getattr(kind, member, None)):
                    yield from parameters(f"{name}.{member}", getattr(kind, member))


def python_names():
    public = {name: getattr(cw, name) for name in [*cw.__all__, "WekaClassifier"]}
    public |= {f"plots.{name}": getattr(cw.plots, name) for name in cw.plots.__all__}
    for name, value in public.items():
        yield name
        if not (inspect.isclass(value) and issubclass(value, Exception)):
            yield from parameters(name, value)
        if inspect.isclass(value):
            yield from members(name, value)


def flags():
    for command in COMMANDS:
        for line in cli(command, "--help").out.splitlines():
            if declared := re.match(r"  (-\S+( \S+)*)", line):
                yield from (f"{command} {flag}" for flag in re.findall(r"-[-\w]+", declared[1]))


def key_paths(value, path):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(OPEN_KEYS):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from key_paths(item, f"{path}.{key}")


def json_keys():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(ROOT / "docs" / "examples", folder, dirs_exist_ok=True)
        shutil.copy(MODEL, folder)
        for run in RUNS:
            yield from key_paths(cli(*run.split(), "--json").json, run.split()[0])


PARTS = {"python": python_names, "flags": flags, "json": json_keys}

if __name__ == "__main__":
    print(json.dumps({name: sorted(set(part())) for name, part in PARTS.items()}, indent=0))
