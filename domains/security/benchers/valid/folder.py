"""The folder in which the steps of one benchmark leave their files for each other."""

from dataclasses import dataclass
from pathlib import Path

from contract.console import to_json
from contract.datafiles import DataModel, Model, load_json
from contract.errors import ConfigurationError
from contract.saving import save, taking_turns
from domains.security.benchers.valid.catalog import Case, Catalog
from domains.security.benchers.valid.manifest import Manifest
from domains.security.benchers.valid.replay_log import Arm
from domains.security.benchers.valid.verification import ModelCheck, SpotCheck, Verification


@dataclass(frozen=True)
class Folder:
    path: Path

    def catalog(self) -> Catalog:
        return self._load(Catalog, "catalog")

    def verification(self) -> Verification:
        return (
            load_json(file, Verification) if (file := self._file(Verification)).exists() else Verification()
        )

    def manifest(self) -> Manifest:
        manifest = self._load(Manifest, "assemble")
        if manifest != manifest.frozen():
            raise ConfigurationError(f"{self._file(Manifest)}: edited since it was frozen; restore it")
        return manifest

    def log_file(self, arm: Arm) -> Path:
        return self.path / f"replay-{arm}.jsonl"

    def write(self, record: DataModel) -> None:
        save(self._file(type(record)), to_json(record.model_dump(mode="json")))

    def record(self, case: Case, check: ModelCheck | SpotCheck) -> None:
        with taking_turns(self.path):
            self.write(self.verification().adding(case, check))

    def freeze(self, manifest: Manifest) -> None:
        """A set that is chosen after its results are known measures nothing."""
        is_replayed = any(self.log_file(arm).exists() for arm in Arm)
        if is_replayed and self.manifest() != manifest:
            raise ConfigurationError(
                f"{self._file(Manifest)}: frozen, and its replay has begun; "
                "to make another set, copy the catalog and the verification to a new folder"
            )
        self.write(manifest)

    def _file(self, model: type[object]) -> Path:
        return self.path / f"{model.__name__.lower()}.json"

    def _load(self, model: type[Model], step: str) -> Model:
        file = self._file(model)
        if not file.exists():
            raise ConfigurationError(f"{file}: no such file; first run: audit-bench valid {step} {self.path}")
        return load_json(file, model)
