"""The settings of the thesis's measure function, as a Study holds them."""

from dataclasses import dataclass, fields
from typing import Any

from classeval_weka.measures.measure_function.settings import Detail, Weights

_WEIGHTS = [weight.name for weight in fields(Weights)]


@dataclass(frozen=True, kw_only=True)
class MdmfSettings:
    """The weights and the detail of MDMF; `mdmf` describes each. None leaves the default."""

    method: str | None = None
    exact: bool | None = None
    square_size: float | None = None
    radius_step: float | None = None
    rough: bool | None = None
    a0: float | None = None
    a1: float | None = None
    a2: float | None = None
    k1: float | None = None
    k2: float | None = None

    def mdmf_settings(self) -> dict[str, Any]:
        """Those that were made."""
        values = {setting.name: getattr(self, setting.name) for setting in fields(MdmfSettings)}
        return {name: value for name, value in values.items() if value is not None}


def weights_and_detail(settings: dict[str, Any]) -> tuple[Weights, Detail]:
    """The settings, checked and completed by the defaults."""
    weights = {name: value for name, value in settings.items() if name in _WEIGHTS}
    detail = {name: value for name, value in settings.items() if name not in _WEIGHTS}
    return Weights(**weights), Detail(**detail)
