"""What a verdict rests on: what the text says against itself, and what the rerun had to guess."""

from dataclasses import dataclass

from classeval_weka.weka_gui.contradictions import Contradiction


@dataclass(frozen=True)
class Guess:
    """A setting of the rerun that the text does not state, and that may be why the two differ."""

    need: str
    """An entry of `Verification.needs`."""
    doubt: str
    """What was guessed and what would settle it, for the user."""
    is_slight: bool = False
    """Whether a wrong guess moves the figures no further than chance does, as a seed's would."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What a check has learnt about the differences. It alone decides if they count."""

    contradictions: tuple[Contradiction, ...] = ()
    guesses: tuple[Guess, ...] = ()
    is_isolated: bool = False
    """The figures that agree single out the very run that was repeated, so no guess was wrong."""
    is_far_off: bool = False
    """The text lies further from the rerun than chance could take it."""
    causes: tuple[str, ...] = ()
    """What could lie behind differences that count, but are not isolated."""
    may_depend_on_processor: bool = False

    @property
    def open_guesses(self) -> list[Guess]:
        """The guesses that could explain the differences."""
        if self.is_isolated:
            return []
        return [guess for guess in self.guesses if not (guess.is_slight and self.is_far_off)]

    @property
    def reasons(self) -> list[str]:
        """The sentences that explain the verdict on a text that differs."""
        if self.contradictions:
            said = [contradiction.sentence for contradiction in self.contradictions]
            return [*said, "The text contradicts itself, so a figure was mistyped or edited."]
        if self.is_isolated:
            return ["The rest shows that this is the very run, so these were mistyped or edited."]
        return [guess.doubt for guess in self.open_guesses] or list(self.causes)
