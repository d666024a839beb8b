"""Makes classes from outside weka.jar take turns.

Such a class may keep state in a static field, as LibLINEAR keeps its random generator, and two
threads would spoil each other's results. One lock serves them all, since they may share a library.
"""

import re
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import TypeAlias

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import is_added
from classeval_weka.bridge.scheme import Scheme

Turn: TypeAlias = AbstractContextManager[object]
_FULL_NAME = re.compile(r"[A-Za-z_][\w$]*(?:\.[A-Za-z_][\w$]*)+")
_lock = threading.RLock()


@lru_cache(4096)
def _names_added_class(text: str) -> bool:
    return any(map(is_added, [text.partition(" ")[0], *_FULL_NAME.findall(text)]))


def may_share_state(text: str) -> bool:
    """Whether a learner's name mentions, at any depth, a class of a package or a user's jar."""
    return jvm.is_started() and _names_added_class(text)


def turn_of(scheme: Scheme) -> Turn:
    """The block in which the scheme may be built, train or predict. WEKA's own never wait."""
    return _lock if _names_added_class(str(scheme)) else nullcontext()
