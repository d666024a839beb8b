"""Python's garbage collector, tuned for the start of a process that is ours alone."""

import gc

_usual: list[tuple[int, int, int]] = []


def hold_back() -> None:
    """Until Java has started, nearly every new object belongs to a module, and none is garbage."""
    _usual.append(gc.get_threshold())
    gc.set_threshold(200_000)


def resume() -> None:
    """Collects as usual from now on, if the collector was held back."""
    if _usual:
        # JPype has Python collect all its garbage whenever Java collects; spare it the modules.
        gc.freeze()
        # It also has Java collect as Python grows, to free our objects there. Java holds none.
        gc.callbacks[:] = [h for h in gc.callbacks if getattr(h, "__module__", "") != "_jpype"]
        gc.set_threshold(*_usual.pop())
