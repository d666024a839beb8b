"""The settings of the thesis's measure function, as a Study holds them."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.support.headings import (
    MDMF,
)
from classeval_weka.support.settings import Settings, made, setting, settings_of
from classeval_weka.support.spelling import check_parameter

_WEIGHTS = [weight.name for weight in fields(Weights)]


def _weight(name: str, of: str) -> Any:
    return setting(
        f"The weight of {of}.",
        label=f"{name}, {of}",
        usual=f"{getattr(Weights, name):g}",
        group=MDMF,
        in_form="shown",
    )


@dataclass(frozen=True, kw_only=True)
class MdmfSettings(Settings):
    """The weights and the detail of the measure function. None leaves a setting at its default."""

    method: str | None = setting(
        "The thesis's method is for a few numeric attributes.",
        choices={"thesis": "Thesis", "general": "General"},
        usual="the one that fits",
        metavar="NAME",
        group=MDMF,
    )
    exact: bool | None = setting(
        "Walk the thesis's whole lattice, and not a sample of its lines.",
        label="Walk the whole lattice",
        group=MDMF,
    )
    square_size: float | None = setting(
        "The lattice's step, as a share of each attribute's maximum.",
        usual=f"{Detail.square_size:g}",
        group=MDMF,
    )
    radius_step: float | None = setting(
        "The step of the search for the nearest border.",
        usual=f"{Detail.radius_step:g}",
        group=MDMF,
    )
    rough: bool | None = setting(
        "The general method with far fewer predictions.",
        label="Estimate roughly, and sooner",
        group=MDMF,
    )
    a0: float | None = _weight("a0", "subset fit")
    a1: float | None = _weight("a1", "similarity")
    a2: float | None = _weight("a2", "simplicity")
    k1: float | None = _weight("k1", "similarity of the right")
    k2: float | None = _weight("k2", "similarity of the wrong")

    def mdmf_settings(self) -> dict[str, Any]:
        """The settings of the measure function that were made."""
        return {
            name: value for name, value in made(self).items() if name in settings_of(MdmfSettings)
        }


def weight_keywords(weights: Weights | None) -> dict[str, object]:
    """A function's `weights` as the keywords a0 to k2."""
    check_parameter("weights", isinstance(weights, Weights | None), "must be Weights(a2=0.2, ...).")
    return asdict(weights) if weights else {}


def weights_and_detail(settings: dict[str, Any]) -> tuple[Weights, Detail]:
    """The settings, checked and completed by the defaults."""
    weights = {name: value for name, value in settings.items() if name in _WEIGHTS}
    detail = {name: value for name, value in settings.items() if name not in _WEIGHTS}
    return Weights(**weights), Detail(**detail)
