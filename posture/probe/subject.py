"""The environment that `--for` names."""

from typing import TYPE_CHECKING

from posture.reading.errors import InputError
from posture.reading.suggest import did_you_mean, listed

if TYPE_CHECKING:
    from posture.assess.result import AssessedEnvironment, Assessment

_RUN_CHECK = "run `posture check`, and mend that first"


def environment_named(assessment: "Assessment", name: str) -> "AssessedEnvironment":
    """Raises InputError unless its spec and its bound config could be read."""
    known = {
        f"{surface.id}/{environment_id}": environment
        for surface in assessment.surfaces
        if surface.is_sound
        for environment_id, environment in surface.environments.items()
    }
    if name not in known:
        if any(
            surface.id == name.partition("/")[0] and not surface.is_sound for surface in assessment.surfaces
        ):
            raise InputError(f"the spec of `{name}` has a mistake", _RUN_CHECK)
        choices = f"write SURFACE/ENV, such as {listed(list(known)[:3])}" if known else _RUN_CHECK
        raise InputError(f"there is no environment `{name}`", did_you_mean(name, known, choices))
    for boundary in known[name].boundaries.values():
        if problem := boundary.config_problem:
            message = f"the config of `{name}` cannot be read: {problem.message}"
            raise InputError(message, problem.help, problem.span)
    return known[name]


def claims(environment: "AssessedEnvironment", control: str) -> bool:
    """Whether a refutation of this control would make the spec untrue."""
    answer = environment.answers.get(control)
    return answer is not None and not answer.is_gap
