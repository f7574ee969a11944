"""One job with the workflow around it, and the expressions in its values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, fill_tree
from posture.syntax.tree import Map, Node, Text, map_at, seq_at

# An expression is named only if it is a plain reference: anything else could hold a literal secret.
PLACEHOLDER = re.compile(r"\$\{\{ *+([\w.-]++) *+\}\}|(\$\{\{)(?s:.*?(?:\}\}|\Z))")
_EXPRESSION = re.compile(r"\$\{\{((?>(?:'[^']*+'?|[^'}]++|\}(?!\}))*))")


@dataclass(frozen=True, slots=True)
class Job:
    workflow: Map
    body: Map

    @classmethod
    def named(cls, name: str, workflow: Map, variables: Mapping[str, str]) -> "Job":
        jobs = fields.mapping(workflow, "jobs")
        body = map_at(jobs.key_span(name))
        body.update(fields.as_mapping(fill_tree(jobs[name], PLACEHOLDER, variables), "a job"))
        return cls(workflow, body)

    def holder_of(self, key: str) -> Map:
        """A job's setting replaces the workflow's."""
        return self.body if fields.get(self.body, key) is not None else self.workflow

    def steps(self) -> Iterator[Map]:
        return steps_in(self.body)

    def container(self) -> Map | None:
        written = fields.get(self.body, "container")
        return _as_container(written, self.body, "container") if written else None

    def services(self) -> dict[str, Map]:
        """Empty if one expression stands for them all."""
        written = self.body.get("services")
        if not isinstance(written, Map):
            return {}
        named = {
            name: _as_container(each, written, name)
            for name, each in written.items()
            if fields.get(written, name)
        }
        return {name: service for name, service in named.items() if service}

    def matrix_values(self, name: str) -> list[Node] | None:
        """All that `matrix.NAME` can be. None if an expression decides."""
        strategy = self.body.get("strategy")
        matrix = strategy.get("matrix") if isinstance(strategy, Map) else None
        if not isinstance(matrix, Map):
            return None
        listed, included = (matrix.get(key, seq_at(matrix.span)) for key in (name, "include"))
        if not isinstance(listed, list) or not isinstance(included, list):
            return None
        if not all(isinstance(entry, Map) for entry in included):
            return None
        return [
            *listed,
            *(entry[name] for entry in included if isinstance(entry, Map) and name in entry),
        ] or None


def steps_in(holder: Map, key: str = "steps") -> Iterator[Map]:
    for step in fields.mappings(holder, key):
        yield step
        yield from steps_in(step, "parallel")


def _as_container(written: Node, holder: Map, key: str) -> Map | None:
    container = map_at(holder.key_span(key))
    container.update(
        {"image": written} if isinstance(written, Text) else fields.as_mapping(written, f"`{key[:60]}`")
    )
    return container if fields.text(container, "image") else None


def action_of(step: Map) -> str:
    """What a step uses, without its version. Empty for a script."""
    return as_written(uses).partition("@")[0].lower() if (uses := fields.text(step, "uses")) else ""


def inputs_of(step: Map) -> dict[str, Text]:
    """The runner ignores the case of their names."""
    written = step.get("with")
    pairs = written.items() if isinstance(written, Map) else ()
    return {name.lower(): value for name, value in pairs if isinstance(value, Text) and not value.is_null}


def expressions_in(text: Text) -> list[str]:
    return _EXPRESSION.findall(as_written(text))
