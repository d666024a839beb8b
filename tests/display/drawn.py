"""Draws a plot as it is saved, and measures what is on it."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from classeval_weka.display.writers.figures import size_of


def new_axes(size=(5.2, 4.2)):
    return Figure(figsize=size, layout="constrained").add_subplot()


def laid_out(ax):
    FigureCanvasAgg(ax.figure).draw()
    return ax


def drawn(panel):
    return laid_out(panel.draw(ax=new_axes(size_of(panel))))


def legend_names(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def overlapping(artists):
    boxes = [(artist, artist.get_window_extent()) for artist in artists]
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


def lies_within(artist, frame):
    box = artist.get_window_extent()
    return frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
