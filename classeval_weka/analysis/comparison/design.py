"""Which test fits which design."""

from dataclasses import dataclass

from classeval_weka.errors import listing, require

TESTS = {
    "corrected-t": "corrected resampled t-test",
    "paired-t": "plain paired t-test",
    "5x2cv": "5x2cv t-test",
    "mcnemar": "McNemar's exact test",
    "bayesian": "Bayesian correlated t-test",
}


@dataclass(frozen=True)
class Design:
    kind: str
    repeats: int
    splits: int
    has_labels_right_or_wrong: bool
    """The measure is accuracy or error, and unweighted predictions were kept."""

    def needs(self, test: str) -> str | None:
        """What the test needs that this design lacks."""
        if test == "5x2cv":
            fits = (self.kind, self.repeats, self.splits) == ("cv", 5, 10)
            return None if fits else "five repeats of two folds (--cv 2 --repeats 5)"
        if test == "mcnemar":
            once = self.kind in ("cv", "holdout", "test") and self.repeats == 1
            if once and self.has_labels_right_or_wrong:
                return None
            return (
                "accuracy, and one unweighted prediction of each test row (--repeats 1 or --test)"
            )
        resampled = self.kind in ("cv", "holdout") and self.splits > 1
        return None if resampled else "cross-validation or a repeated hold-out"

    def choose(self, test: str | None) -> str | None:
        """The test asked for, or the best that fits; None if none was asked for and none fits."""
        fitting = [name for name in ("corrected-t", "mcnemar") if self.needs(name) is None]
        if test is not None:
            instead = f"Here --stat {fitting[0]} fits." if fitting else "No test fits this design."
            require(
                self.needs(test) is None, f"The {test} test needs {self.needs(test)}. {instead}"
            )
        return test or next(iter(fitting), None)


@dataclass(frozen=True, kw_only=True)
class Testing:
    stat: str | None = None
    alpha: float = 0.05
    rope: float | None = None
    across: str | None = None
    post_hoc: str | None = None

    def __post_init__(self) -> None:
        for flag, value, allowed in (
            ("--stat", self.stat, tuple(TESTS)),
            ("--across", self.across, ("wilcoxon", "friedman")),
            ("--post-hoc", self.post_hoc, ("nemenyi", "holm")),
        ):
            require(
                value in (None, *allowed),
                f"{flag} must be one of {listing(allowed)}, not {value!r}.",
            )
        require(0 < self.alpha < 1, f"--alpha must be between 0 and 1, not {self.alpha}.")
        require(self.rope is None or self.stat == "bayesian", "--rope belongs to --stat bayesian.")
        require(self.rope is None or self.rope >= 0, "--rope cannot be negative.")

    def across_for(self, data_sets: int, schemes: int) -> str | None:
        possible = data_sets > 1 and schemes > 1
        require(
            possible or not (self.across or self.post_hoc),
            "A test across data sets needs several data sets and schemes. On one, use --stat.",
        )
        test = self.across or ("friedman" if schemes > 2 else "wilcoxon")
        require(
            test != "friedman" or schemes > 2,
            "Friedman's test needs three or more schemes. For two, --across wilcoxon fits.",
        )
        require(test == "friedman" or not self.post_hoc, "--post-hoc follows Friedman's test only.")
        return test if possible else None
