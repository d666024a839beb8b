#!/usr/bin/env python3
"""Write the tables and figures of the thesis's chapter 4 to a folder (default: paper3).

Table 4.6 comes from the recorded runs; `classeval reproduce 4.6 -o FOLDER` recomputes it.
"""

from _reproduce import reproduce

if __name__ == "__main__":
    reproduce(__doc__, "paper3", ["4.5", "4.6", "--recorded"])
