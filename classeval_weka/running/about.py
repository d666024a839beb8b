"""What a store keeps of a study besides its fits."""

import platform
from datetime import datetime
from typing import Any

from classeval_weka import __version__
from classeval_weka.running.results import Results

_CIRCUMSTANCES = ("command", "date", "versions", "notes", "study", "inputs", "data", "analysis")
"""The keys in which two runs of the same study may differ."""


def describe_run(versions: frozenset[str], command: str | None) -> dict[str, Any]:
    """The command, the date, and the versions of the software."""
    software = dict(version.rsplit(" ", 1) for version in sorted(versions) if " " in version)
    return {
        "command": command,
        "date": datetime.now().astimezone().isoformat(timespec="seconds"),
        "versions": {
            "classeval-weka": __version__,
            **software,
            "Python": platform.python_version(),
        },
    }


def keep_study(results: Results) -> None:
    """Lists the results in their store, in place of an earlier run of the same study."""
    store = results.trials[0].store
    if store.path is None:
        return
    identity = {key: value for key, value in results.about.items() if key not in _CIRCUMSTANCES}
    store.add_study(identity, results.about, [trial.about() for trial in results])
    store.settle()
