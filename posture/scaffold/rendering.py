"""The templates of the files that `init` writes."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from posture.scaffold.yaml_text import comment, scalar


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def title_of(id: str) -> str:
    return id.replace("-", " ").capitalize()


def _sentence(clause: str) -> str:
    """A first word such as `seccomp=unconfined` or `hostPID` is a name, and keeps its case."""
    first_word = clause.partition(" ")[0]
    start = clause[:1].upper() if first_word.isalpha() and first_word.islower() else clause[:1]
    return f"{start}{clause[1:].rstrip('.')}."


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("posture.scaffold"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(scalar=scalar, comment=comment, title_of=title_of, sentence=_sentence)
    return environment
