#!/usr/bin/env python3
"""Write the tables and figures of the thesis's chapter 2 to a folder (default: paper1).

Other options go to `classeval reproduce`.
"""

from _reproduce import reproduce

if __name__ == "__main__":
    reproduce(__doc__, "paper1", ["2.1", "2.2", "lecture"])
