"""The user's own configuration. Unlike a project's, it is trusted to name code that will run."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel, load_toml, locate
from contract.errors import ConfigurationError
from contract.ladder.settings import LlmSettings
from contract.remedy.settings import FixSettings, ReviewSettings


class UserSettings(DataModel):
    version: Literal[1] = 1
    domains: tuple[Path, ...] = ()
    llm: LlmSettings = Field(default_factory=LlmSettings)
    fix: FixSettings = Field(default_factory=FixSettings)
    review: ReviewSettings = Field(default_factory=ReviewSettings)


def user_configuration_file() -> Path:
    if chosen := os.environ.get("AUDIT_USER_CONFIG"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_config_path("audit-platform", appauthor=False) / "config.toml"


def user_settings() -> UserSettings:
    path = user_configuration_file()
    return load_toml(path, UserSettings) if os.path.lexists(path) else UserSettings()


def configured_domains() -> list[Path]:
    """A relative path starts at the file, never at the folder that happens to be scanned."""
    path = user_configuration_file()
    if not os.path.lexists(path):
        return []
    folders = [path.parent / folder.expanduser() for folder in load_toml(path, UserSettings).domains]
    for index, folder in enumerate(folders):
        if not folder.is_dir():
            raise ConfigurationError(f"{locate(path, ('domains', index))}: {folder} is no folder; correct it")
    return folders
