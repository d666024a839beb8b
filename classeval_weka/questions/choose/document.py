"""The Document of `choose`, and that of a search which is still running."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.decision import Estimate
from classeval_weka.display.document import (
    Block,
    Document,
    Panel,
    Preformatted,
    Table,
    joined,
    plural,
    provenance,
    quoted,
    software_line,
)
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.choose import plots
from classeval_weka.questions.choose.record import ChoiceRecord, Standing
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.choose.result import Choice
    from classeval_weka.questions.choose.standings import Standings
    from classeval_weka.tuning.auto.race import Race

_SHOWN_ROWS = 10
_NAMED = 4
_LOPSIDED = 0.85
"""Where guessing is right so often, accuracy hides how the rare label fares."""
_OF_THESE = "among the candidates that finished"
_ENDINGS = {
    "done": "the search came to its end",
    "budget": "the budget ended the search",
    "stopped": "the search was stopped",
}
_COUNTED = {
    "ok": "finished",
    "running": "running",
    "dropped": "dropped as clearly behind",
    "timeout": "out of time",
    "failed": "failed",
    "skipped": "ruled out",
}


def _number(measure: Measure, value: float | None) -> str:
    if value is None:
        return ""
    return fixed(100 * value, 1) if measure.counts_hits else fixed(value)


def figure_in_prose(measure: Measure, value: float) -> str:
    """A score as a sentence gives it: accuracy and error in per cent."""
    return _number(measure, value) + (" %" if measure.counts_hits else "")


def span_in_prose(measure: Measure, estimate: Estimate) -> str:
    """The estimate's interval, or nothing if it has none."""
    if math.isnan(estimate.interval[0]):
        return ""
    return " to ".join(_number(measure, end) for end in estimate.interval)


def _tally(rows: Sequence[Standing]) -> str:
    counts = Counter(row.status for row in rows)
    return ", ".join(f"{counts[key]:,} {words}" for key, words in _COUNTED.items() if counts[key])


def _leaderboard(
    rows: Sequence[Standing], measure: Measure, title: str, winner: str | None
) -> Table:
    cells = [
        [row.label, _number(measure, row.score), fixed(row.seconds, 1), row.reason or row.status]
        for row in rows
    ]
    best = [(place, 0) for place, row in enumerate(rows) if row.scheme == winner]
    for place, _ in best:
        cells[place][3] = "the winner"
    header = ["Candidate", title + (" (%)" if measure.counts_hits else ""), "CPU seconds", "Status"]
    return Table("Leaderboard", header, cells, (0, 3), best=best)


def _tables(choice: Choice) -> Iterator[Table]:
    """The head of the leaderboard with the winner and any failure, and for a report all of it."""
    rows, table = (
        choice.leaderboard,
        partial(_leaderboard, measure=choice.measure, title=choice.title),
    )
    named = [each.scheme for each in (choice.winner, choice.record.readable) if each]
    failed = [row for row in rows if row.status == "failed"][:3]
    head = [r for n, r in enumerate(rows) if n < _SHOWN_ROWS or r.scheme in named or r in failed]
    candidates = [row for row in rows if len(choice.record.members) == 1 or row != choice.winner]
    caption = f"{_tally(candidates)}. The best of many scores flatters; go by the estimate."
    if rows[0].score != choice.winner.score and choice.measure.function:
        also = (
            "probabilities and its simplicity count" if choice.trial.labels else "simplicity counts"
        )
        caption += f" The winner is not first, since a model's {also} too."
    yield replace(table(head, winner=choice.winner.scheme), caption=caption)
    if len(head) < len(rows):
        whole = table(rows, winner=choice.winner.scheme)
        yield replace(whole, title="Every candidate", report_only=True, collapsed=True)


def _winner_in_prose(choice: Choice) -> str:
    members = [quoted(label) for label in choice.record.members]
    name = members[0] if len(members) == 1 else f"a vote of {joined(members)}"
    return f"{name}, made cost-sensitive" if choice.record.decides_by_cost else name


def _expectation(choice: Choice) -> str:
    measure, estimate = choice.measure, choice.estimate
    span = f" ({span})" if (span := span_in_prose(measure, estimate)) else ""
    return f"{choice.title} {figure_in_prose(measure, estimate.value)}{span}"


def _guessing(choice: Choice) -> str:
    guess, measure = choice.guess, choice.measure
    assert guess is not None
    text = f"always guessing gives {figure_in_prose(measure, guess.score)}"
    if guess.fixed_score is None or guess.fixed_answer not in choice.trial.labels:
        return text
    fixed_score = figure_in_prose(measure, guess.fixed_score)
    return f"{text}, and always answering {guess.fixed_answer} {fixed_score}"


def _advice(choice: Choice) -> Iterator[str]:
    record, name = choice.record, _winner_in_prose(choice)
    if len(record.finalists) == 1:
        is_late = record.budget and record.unjudged and record.ending != "stopped"
        longer = f", or raise {spell('budget')}" if is_late else ""
        yield (
            "No candidate finished, so the model is ZeroR, which always guesses. See the "
            f"leaderboard for why{longer}."
        )
    elif math.isnan(choice.estimate.value):
        reason = choice.measure.undefined
        yield f"Nothing can be chosen by {choice.title}, which is undefined: {reason}."
    elif choice.results.flaws:
        yield f"The pick is {name}, with {_expectation(choice)}, but do not rely on that."
    elif choice.guess and (choice.beats_guessing is False or record.members == ("ZeroR",)):
        yield (
            f"Nothing that was tried is shown to beat guessing. Expect {_expectation(choice)} on "
            f"new rows; {_guessing(choice)}. If you need a model all the same, the pick is {name}."
        )
    else:
        guessing = f"; {_guessing(choice)}" if choice.guess else ""
        yield f"Use {name}. Expect {_expectation(choice)} on new rows{guessing}."
        if not span_in_prose(choice.measure, choice.estimate):
            yield "These splits give that figure no interval, so it may be far off."
        yield from _on_reading(choice)


def _on_reading(choice: Choice) -> Iterator[str]:
    readable, measure = choice.record.readable, choice.measure
    if choice.record.is_readable:
        yield "It is one model, of a kind that can be read."
    elif readable and readable.score is not None:
        own = choice.winner.score or 0
        close = f"close, at {fixed(readable.score)} against {fixed(own)}"
        near = "within a point" if measure.counts_hits else close
        if measure.better(readable.score) >= measure.better(own):
            near = "out as well"
        yield f"On these rows {quoted(readable.label)}, a readable model, came {near}."


def _on_time(record: ChoiceRecord) -> Iterator[str]:
    if not record.unjudged:
        return
    late = list(record.unjudged)
    if len(late) > _NAMED + 1:
        late[_NAMED:] = [f"{len(late) - _NAMED} other classifiers"]
    if record.ending == "stopped":
        yield f"The search was stopped before it could judge {joined(late)}."
    else:
        longer = f", so a larger {spell('budget')} may do better" if record.budget else ""
        yield f"Time was too short for {joined(late)}{longer}."


def _remarks(choice: Choice) -> Iterator[str]:
    measure, rarer = choice.measure, choice.trial.rarer
    yield from _on_time(choice.record)
    if choice.record.decides_by_cost:
        yield "A cost-sensitive model gives labels, and no probabilities."
    if measure.counts_hits and choice.guess and len(choice.trial.labels) > 1:
        share = choice.guess.score if measure.higher_is_better else 1 - choice.guess.score
        if _LOPSIDED <= share < 1:
            few = f"are {rarer}" if rarer else "have any label but the commonest"
            yield (
                f"Few rows {few}, and {measure.name} hardly minds missing them. If they "
                f"matter, choose by {spell('measures', 'balanced_accuracy')}, or give a "
                f"{spell('cost')}."
            )
    if test := choice.test:
        name = measure.name if measure.name in test else next(iter(test))
        title, figure = choice.title, figure_in_prose(measure, test[name])
        if name != measure.name:
            title, figure = name, fixed(test[name])
        unused = "" if choice.record.test_flaws else ", which played no part in the choice"
        rows = plural(int(test["rows"]), "row")
        yield f"On the test file's {rows}{unused}, its {title} is {figure}."
        yield from choice.record.test_flaws


def _gain(measure: Measure, gain: float) -> str:
    size = _number(measure, abs(gain))
    if not float(size):
        return "gained nothing"
    return f"{'gained' if gain > 0 else 'lost'} {size}{' points' if measure.counts_hits else ''}"


def _gains_sentence(choice: Choice) -> Iterator[str]:
    gains, measure = choice.gains, choice.measure
    # Where nothing beats guessing, every gain is luck.
    if not (gains and choice.beats_guessing) or any(math.isnan(g.value) for g in gains.values()):
        return
    verdict = {
        "algorithm": f"{_OF_THESE}, the algorithm mattered more than its tuning",
        "tuning": f"{_OF_THESE}, tuning mattered more than the algorithm",
        None: "neither is shown to have mattered more",
    }[choice.what_mattered_more]
    start = plots.start_name(choice) + (
        ", with its best costs," if choice.record.may_weigh_costs else ""
    )
    choosing = (
        f"From {start} at {figure_in_prose(measure, choice.steps['start'])}, "
        f"choosing the algorithm {_gain(measure, gains['algorithm'].value)}"
    )
    if name := choice.record.untuned:
        yield f"{choosing}. {name} was judged only at its defaults, so the gain of tuning is open."
    else:
        yield f"{choosing}, and tuning {_gain(measure, gains['tuning'].value)}: {verdict}."


def _gains_table(choice: Choice) -> Table:
    measure, gains = choice.measure, [None, *choice.gains.values()]
    rows = [
        [name, _number(measure, step)]
        + ([_number(measure, gain.value), span_in_prose(measure, gain)] if gain else ["", ""])
        for name, step, gain in zip(
            plots.step_names(choice), choice.steps.values(), gains, strict=True
        )
    ]
    caption = (
        "Each step chooses without seeing the rows that it is scored on, so a gain can be "
        "negative. Tuning covers the settings tried of every algorithm whose default finished."
    )
    header = ["Step", choice.title, "Gain", "95 % interval"]
    return Table("What each step gained", header, rows, caption=caption, report_only=True)


def winner_line(choice: Choice) -> Preformatted:
    """The line that trains the winner in WEKA, and the filters that must go before it."""
    filters = choice.results.about.data[0].filters
    after = f", once the file has been through {joined(filters)}" if filters else ""
    return Preformatted(f"The winner in WEKA{after}", choice.winner.scheme)


def choice_document(choice: Choice) -> Document:
    """The advice first, then the winner's line and the leaderboard."""
    record, results = choice.record, choice.results
    of_budget = f" of {record.budget:g}" if record.budget else ""
    blocks: list[Block] = [
        *_tables(choice),
        winner_line(choice),
    ]
    race = partial(plots.choice_over_time, choice)
    panels = [Panel("search", race, caption="Each candidate's score when it finished the race.")]
    if choice.gains:
        blocks.append(_gains_table(choice))
        panels.append(Panel("gains", partial(plots.choice_gains, choice)))
    return Document(
        f"Choice for {choice.trial.data}",
        subtitle=[
            choice.trial.resampling,
            f"{record.seconds:.0f} s{of_budget}: {_ENDINGS[record.ending]}",
            *software_line(results.weka_version, ()),
        ],
        conclusion=[*_advice(choice), *results.flaws, *_remarks(choice), *_gains_sentence(choice)],
        blocks=blocks,
        panels=panels,
        provenance=provenance(results, with_schemes=False),
    )


def interim_document(standings: Standings, race: Race) -> Document:
    """The leaderboard so far, and the plot of its scores against time."""
    rows, measure = standings.ranked(race.pick), race.course.measure
    title = measure.title(race.course.data.labels)
    table = replace(
        _leaderboard(rows[:_SHOWN_ROWS], measure, title, None),
        caption=f"{_tally(standings.of_entrants())}.",
    )
    draw = partial(plots.scores_over_time, rows, measure, title, race.clock.spent)
    return Document("So far", blocks=[table], panels=[Panel("search", draw)])
