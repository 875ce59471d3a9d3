"""What a race measured, and how it is shown."""

from collections.abc import Sequence
from statistics import median
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.reports.layout import write_heading, write_rows, write_table
from contract.reports.page import Page
from contract.wording import count
from domains.security.benchers.speed.stopwatch import Reading

Job = Literal["cold", "unchanged", "edit"]


class Timing(DataModel):
    job: Job
    tool: str
    wall_seconds: float = Field(description="The median of the runs, as is the CPU time.")
    slowest_seconds: float
    cpu_seconds: float
    peak_megabytes: int
    shares: dict[str, float] = Field(default={}, description="Of the gate: its wall time over each peer's.")

    @classmethod
    def of(cls, job: Job, tool: str, runs: Sequence[Reading], peers: Sequence["Timing"] = ()) -> "Timing":
        wall = median(run.wall_seconds for run in runs)
        return cls(
            job=job,
            tool=tool,
            wall_seconds=round(wall, 3),
            slowest_seconds=round(max(run.wall_seconds for run in runs), 3),
            cpu_seconds=round(median(run.cpu_seconds for run in runs), 2),
            peak_megabytes=round(max(run.peak_bytes for run in runs) / 10**6),
            shares={peer.tool: round(wall / peer.wall_seconds, 3) for peer in peers},
        )


class Race(DataModel):
    project: str
    files: int
    cores: int
    verdict: str = Field(description="Of the gate's cold scan. One with gaps may have done less work.")
    timings: tuple[Timing, ...]
    absent: dict[str, str] = Field(description="Why each peer that has no timing has none.")


def write_race(page: Page, race: Race) -> None:
    write_heading(page, race.project, f"{count(race.files, 'file')}, {count(race.cores, 'core')}")
    rows = (
        (
            timing.job,
            timing.tool,
            *(f"{s:6.2f} s" for s in (timing.wall_seconds, timing.slowest_seconds, timing.cpu_seconds)),
            f"{timing.peak_megabytes:5} MB",
            ", ".join(f"{share:.2f} {peer}" for peer, share in timing.shares.items()),
        )
        for timing in race.timings
    )
    write_table(page, ("job", "tool", "    wall", " slowest", "     CPU", "  memory", "share of"), rows)
    write_rows(page, "Gate", [race.verdict])
    write_rows(page, "Not timed", (f"{name}: {reason}" for name, reason in race.absent.items()))
