"""The answers of a study that is read back from a store."""

from classeval_weka.analysis.comparison.design import Testing
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.analysis.sweeps.summary import Sweep
from classeval_weka.measures import by_name
from classeval_weka.running.results import Results
from classeval_weka.support.events import note


def answers_of(results: Results) -> list[object]:
    """What the study returned when it ran."""
    described = results.about.get("measure")
    measure = by_name.restore(described) or results.default_measure(results.trials[0])
    if described and described["name"] != measure.name:
        note(
            f"A store cannot hold your own measure {described['name']!r}, so this shows "
            f"{measure.name}."
        )
    if results.about.get("kind") == "sweep":
        return [Sweep(results, measure)]
    return [Comparison(results, measure, Testing(**results.about.get("testing", {})))]
