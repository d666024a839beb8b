"""Tables of what one learner chose in its splits."""

from classeval_weka.analysis.choices import kept_attributes, wins
from classeval_weka.display.document import Table, plural
from classeval_weka.errors import listing
from classeval_weka.running.results import Trial

_MOST_ATTRIBUTES = 30


def _winners(trial: Trial) -> Table:
    rows = [[winner, str(len(splits)), listing(splits)] for winner, splits in wins(trial).items()]
    caption = "Each split chose on its own training rows, so the figures above include the choice."
    return Table("What tuning chose", ["Winner", "Wins", "In splits"], rows, (0, 2), caption)


def _attributes(trial: Trial) -> Table:
    counts = list(kept_attributes(trial).items())
    rows = [[name, str(count)] for name, count in counts[:_MOST_ATTRIBUTES]]
    rest = len(counts) - len(rows)
    caption = f"{plural(rest, 'more attribute')} came up no more often." if rest else ""
    header = ["Attribute", f"Of {plural(len(trial.chosen), 'split')}"]
    return Table("What attribute selection kept", header, rows, caption=caption)


def choice_tables(trial: Trial) -> list[Table]:
    """How often each candidate won, and each attribute was kept. Most learners have neither."""
    return [table for table in (_winners(trial), _attributes(trial)) if table.rows]
