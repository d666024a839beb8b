"""A column's cells as a few long texts. A million strings would cost far more time and memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

_CELLS_AT_ONCE = 5000


@dataclass(frozen=True)
class PackedCells:
    """The cells of one column, which are unpacked a block at a time."""

    blocks: Sequence[str]
    """The cells, joined by NUL."""
    count: int

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(text.split("\0") for text in self.texts())

    def texts(self) -> Iterator[str]:
        """The blocks, joined where they are as short as those of a wide table."""
        step = max(1, _CELLS_AT_ONCE * len(self.blocks) // max(1, self.count))
        for start in range(0, len(self.blocks), step):
            yield "\0".join(self.blocks[start : start + step])
