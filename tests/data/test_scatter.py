"""The matrix of scatter plots fits its figure."""

import classeval_weka as cw


def test_long_labels_push_no_name_off_the_figure():
    ax = cw.plots.scatter("labor", ["vacation", "duration", "pension"])
    ax.figure.draw_without_rendering()
    names = [axis.label for cell in ax.child_axes for axis in (cell.xaxis, cell.yaxis)]
    assert all(min(name.get_window_extent().p0) >= 0 for name in names if name.get_text())
