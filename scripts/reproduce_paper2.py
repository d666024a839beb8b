#!/usr/bin/env python3
"""Write the tables and figures of the thesis's chapter 3 to a folder (default: paper2).

With --exact, the whole lattice is walked.
"""

from _reproduce import reproduce

if __name__ == "__main__":
    reproduce(__doc__, "paper2", ["3.2", "3.3", "3.4", "3.5"])
