"""What a model adds to the deterministic detectors on the same cells, and at what cost."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from contract.bench.suite import Suite, is_deterministic
from contract.bench.sweep import CellResult, Figures, measure, of_detectors
from contract.datafiles import DataModel
from contract.ladder.spending import Usage


class ModelComparison(DataModel):
    """Over the cells whose class a model-based detector claims."""

    model: str
    usage: Usage = Field(description="Of the whole command.")
    band_3: Figures
    all_bands: Figures
    tolerance: float

    def breaches(self) -> Iterator[str]:
        before, after = self.band_3, self.all_bands
        allowed = self.tolerance * after.safe_flagged.total
        if before.recall_with_known_misses.hits - after.recall_with_known_misses.hits > allowed:
            yield f"recall is more than {self.tolerance:.0%} under that of band 3"
        if after.safe_flagged.hits - before.safe_flagged.hits > allowed:
            yield f"the share of safe twins flagged is more than {self.tolerance:.0%} over that of band 3"


def compare_with_band_3(suite: Suite, results: Sequence[CellResult]) -> ModelComparison | None:
    if not (suite.llm and suite.llm.model):
        return None
    asked = [
        result for result in results if any(each.needs_model for each in suite.detectors_for(result.cell))
    ]
    by_rules = of_detectors(*(detector.name for detector in suite.detectors if is_deterministic(detector)))
    return ModelComparison(
        model=suite.llm.model.label,
        usage=suite.llm.usage,
        band_3=measure(asked, by_rules),
        all_bands=measure(asked),
        tolerance=suite.request.tolerance,
    )
