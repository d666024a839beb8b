"""The lecture's comparison of one classifier with bagging of 3, 5, 7 and 10.

The lecture's base learner, MODLEM, is not in WEKA, so this uses J48, on bundled data sets. It
prints the lecture's plain paired t-test and then the corrected one, which finds less.
"""

import classeval_weka as cw

schemes = ["J48", *(f"Bagging -I {size} -W J48" for size in (3, 5, 7, 10))]
corrected = cw.compare(["iris", "zoo", "labor", "lymph"], schemes)
plain = cw.compare(corrected.results, stat="paired-t")

for title, comparison in (("Plain paired t-test", plain), ("Corrected t-test", corrected)):
    frame = comparison.to_frame()
    frame["cell"] = [
        f"{100 * r['mean']:.2f} ± {100 * r['sd']:.2f} {r['mark']:1}"
        for r in frame.to_dict("records")
    ]
    table = frame.pivot(index="data", columns="scheme", values="cell")[comparison.labels]
    print(f"{title} (v: better than J48, *: worse)\n{table.to_string()}\n")
