"""The key under which a store keeps a learner's fits. It changes whenever a fit could.

A key is the learner's name and version and the names of the scores collected. To these come
digests of whatever the names do not tell: what the user's own code declares, outside jars, files,
and in a store that another machine may open, Java's arithmetic.
"""

import uuid
from collections.abc import Sequence
from functools import cache
from typing import Any

from classeval_weka.bridge import provenance, settings
from classeval_weka.bridge.arithmetic import arithmetic
from classeval_weka.bridge.origin import ARITHMETIC
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import UsageError
from classeval_weka.learners.base import Learner
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.running.equipment import may_use_java
from classeval_weka.running.store import Store
from classeval_weka.support.content import Unidentifiable, content_digest, digest
from classeval_weka.support.libraries import is_ours

_LONGEST_PATH = 4096


def _is_built_in(measure: Measure) -> bool:
    if not is_ours(type(measure).__module__):
        return False
    if measure.function is None:
        return True
    try:
        return measure == by_name.restore(by_name.describe(measure))
    except UsageError:
        return False


class Keys:
    """The keys of one plan. Each is worked out once, before anything is fitted."""

    def __init__(self, measures: Sequence[Measure], store: Store) -> None:
        self._store = store
        self._in_store: dict[str, str] = {}
        self.doubts: dict[str, str] = {}
        """Why the fits of a learner or measure cannot be reused, by what it is called."""
        self._files_named = cache(provenance.files_named)
        self._by_learner: dict[int, tuple[Learner, list[str]]] = {}
        self._scores = sorted({name for measure in measures for name in measure.stored})
        collecting = [measure for measure in measures if measure.needs == "model"]
        self._of_measures = self._collected_by(collecting)
        self.settings = {m.name: m.settings for m in collecting if not _is_built_in(m)}
        """The settings of the user's own measures, by name."""

    @property
    def has_own_measures(self) -> bool:
        """Whether some scores mean more than their names say."""
        return bool(self._of_measures)

    def plain(self, learner: Learner) -> str:
        """The key of a fit from which nothing is collected but its predictions."""
        key = digest(learner.name, learner.version, *self._of_learner(learner))
        return self._with_arithmetic(key, learner)

    def measured(self, learner: Learner) -> str:
        """The key of a learner's fits with their collected scores.

        Collecting scores can fail where the fit does not, so such fits have their own key.
        """
        more = [*self._of_learner(learner), *self._of_measures]
        key = digest(learner.name, learner.version, *self._scores, *more)
        return self._with_arithmetic(key, learner)

    def _with_arithmetic(self, key: str, learner: Learner) -> str:
        if key not in self._in_store:
            is_bare = not (self._store.path and may_use_java(learner)) or self._is_inherited(key)
            self._in_store[key] = key if is_bare else digest(key, arithmetic())
        return self._in_store[key]

    def _is_inherited(self, key: str) -> bool:
        """The first release's keys lack the arithmetic. The first one to add to them keeps them."""
        found = {origin.get(ARITHMETIC) for origin in self._store.origins(key)}
        return bool(found) and found <= {None, arithmetic()}

    def _of_learner(self, learner: Learner) -> list[str]:
        if id(learner) not in self._by_learner:
            self._by_learner[id(learner)] = (learner, self._or_unique(learner))
        return self._by_learner[id(learner)][1]

    def _collected_by(self, measures: Sequence[Measure]) -> list[str]:
        by_score: dict[str, list[str]] = {}
        for place, measure in enumerate(measures):
            if measure in measures[:place]:
                continue
            parts = self._or_unique(measure)
            for score in measure.stored or [measure.name]:
                if by_score.setdefault(score, parts) != parts:
                    raise UsageError(
                        f"Two different measures are both called {measure.name}. Give each a name "
                        "of its own.",
                        parameter="measures",
                    )
        return [digest(score, *parts) for score, parts in sorted(by_score.items()) if parts]

    def _or_unique(self, thing: Learner | Measure) -> list[str]:
        """A key that no store holds is the way to fit again."""
        try:
            return self._beyond_name(thing)
        except Unidentifiable as doubt:
            called = thing.label if isinstance(thing, Learner) else f"the measure {thing.name}"
            self.doubts[called] = str(doubt)
            return [uuid.uuid4().hex]

    def _beyond_name(self, thing: object) -> list[str]:
        if isinstance(thing, Scheme):
            return [*provenance.code_of(str(thing)), *self._files_in(str(thing))]
        if not isinstance(thing, Learner | Measure):
            return self._content(thing)
        is_own = not is_ours(type(thing).__module__)
        if is_own or (isinstance(thing, Measure) and not _is_built_in(thing)):
            return self._content(thing)
        parts = []
        for part in thing.ingredients():
            parts += self._content(part) if part is thing else self._beyond_name(part)
        return parts

    def _files_in(self, text: str) -> list[str]:
        return [part for word in provenance.words_of(text) for part in self._files_named(word)]

    def _beside(self, part: Any) -> list[str]:
        """The digests of the code or files that a part names.

        A text may be the name of a file, or a scheme that names one.
        """
        if isinstance(part, Scheme):
            return provenance.code_of(str(part))
        is_path = isinstance(part, str) and "." in part and len(part) < _LONGEST_PATH
        return self._files_in(part) if is_path else []

    def _content(self, value: object) -> list[str]:
        """The digests of a value's content.

        Python code can call WEKA, so a jar of the user's counts for it too.
        """
        found = content_digest(value, beside=self._beside)
        has_own_java = any(map(settings.setting, ("weka_jar", "jars", "packages")))
        return [found, *(provenance.outside_code() if has_own_java else ())]
