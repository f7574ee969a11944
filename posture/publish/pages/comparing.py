"""The table that sets environments side by side. A column that is the same in every row is said once."""

from collections.abc import Mapping
from typing import NamedTuple

from posture.publish.wording.doubts import boundary_notes
from posture.publish.wording.reach import in_reach
from posture.publish.wording.summary import Reply, summary_of
from posture.publish.wording.tally import tally_of, worst_gaps
from posture.text import counted
from posture.view.model import PublicChecklist, PublicEnvironment, PublicSurface


class Row(NamedTuple):
    runs: Reply
    cells: list[Reply]


class Comparison(NamedTuple):
    questions: list[str]
    rows: dict[tuple[str, str], Row]
    """By the ids of the surface and the environment."""
    common: list[Reply]


def comparison_of(surfaces: Mapping[str, PublicSurface], checklist: PublicChecklist) -> Comparison:
    rows = {
        (surface_id, name): _row(environment, checklist)
        for surface_id, surface in surfaces.items()
        for name, environment in surface.environments.items()
    }
    columns = list(zip(*(row.cells for row in rows.values()), strict=True))
    common = [cells[0] for cells in columns if len(cells) > 1 and len(set(cells)) == 1]
    return Comparison(
        [cells[0].question for cells in columns if cells[0] not in common],
        {
            key: row._replace(cells=[cell for cell in row.cells if cell not in common])
            for key, row in rows.items()
        },
        common,
    )


def _row(environment: PublicEnvironment, checklist: PublicChecklist) -> Row:
    summary = summary_of(environment, checklist)
    cells = [
        summary.holds._replace(details=_barrier_notes(environment)),
        summary.reaches._replace(details=_reach_notes(summary.reaches, environment)),
        _worst_gap(summary.gaps, environment, checklist),
        summary.checked._replace(details=()),
        summary.noticed._replace(details=()),
    ]
    return Row(summary.runs, cells)


def _barrier_notes(environment: PublicEnvironment) -> tuple[str, ...]:
    """Two names must not pass for two barriers, nor a mitigated advisory for none."""
    notes = [f"{each.name} is {note}." for each in environment.boundaries for note in boundary_notes(each)]
    if sum(not each.open for each in environment.boundaries) > 1:
        notes.insert(0, f"{counted(environment.depth or 0, 'barrier')} in all.")
    return tuple(notes)


def _reach_notes(reply: Reply, environment: PublicEnvironment) -> tuple[str, ...]:
    """Harmless assets must not stand alone, as if the code had nothing else."""
    assets = in_reach(environment)
    others = sum(each.sensitivity != "high" for each in assets)
    if others == len(assets):
        return reply.details if environment.depth else ()
    return (f"And {counted(others, 'other asset')}.",) if others else ()


def _worst_gap(reply: Reply, environment: PublicEnvironment, checklist: PublicChecklist) -> Reply:
    gaps, unknown = worst_gaps(environment, checklist), tally_of(environment)["unknown"]
    notes = [
        f"{counted(len(gaps) - 1, 'more gap')}." if gaps[1:] else "",
        f"{counted(unknown, 'control')} unknown." if unknown else "",
        "The checklist was not applied." if environment.run_by else "",
    ]
    return Reply("The worst known gap", str(gaps[0]) if gaps else reply.headline, tuple(filter(None, notes)))
