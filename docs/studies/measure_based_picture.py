"""Draws docs/images/measure-based.png: what MeasureBased learns under four sets of weights."""

from pathlib import Path

from matplotlib.figure import Figure

import classeval_weka as cw

WEIGHTS = {
    "Borders are dear": cw.Weights(a2=0.4),
    "The thesis's weights": cw.Weights(),
    "Distance counts most": cw.Weights(a1=4, a2=0.01),
    "Fit nearly alone": cw.Weights(a1=0.01, a2=0.001),
}

# With two attributes, the picture is the whole space and not a slice of it.
petals = cw.load("iris", drop=["sepallength", "sepalwidth"])
figure = Figure(figsize=(10, 8.4), layout="constrained")
for ax, (name, weights) in zip(figure.subplots(2, 2).flat, WEIGHTS.items(), strict=True):
    model = cw.fit(petals, cw.MeasureBased(weights))
    found = model.components
    title = (
        f"{name}: a1 = {weights.a1:g}, a2 = {weights.a2:g}\n"
        f"fit {found.subset_fit:.3f}, similarity {found.similarity:.3f}, "
        f"simplicity {found.simplicity:.2f}"
    )
    cw.plots.decision_space(model, petals, title=title, ax=ax)
figure.savefig(Path(__file__).parent.parent / "images" / "measure-based.png", dpi=90)
