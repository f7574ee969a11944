"""The Jinja environment. Every value is escaped unless it is markup."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension

from posture.publish.pages import comparing, escaping, footnotes, grouping, picture
from posture.publish.wording import assurance, doubts, labels, reach, summary, tally
from posture.text import counted, in_sentence, mid_sentence
from posture.view.model import STATUSES
from posture.view.prose import is_linkable
from posture.view.standing import due_after


class _Unindented(Extension):
    """Templates are indented for people, but to Markdown an indented line is code."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("posture.publish.pages"),
        extensions=[_Unindented],
        autoescape=True,
        finalize=escaping.escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(
        prose=escaping.prose, with_code=escaping.with_code, listed=in_sentence, counted=counted
    )
    environment.tests.update(linkable=is_linkable)
    environment.globals.update(
        STATUSES=STATUSES,
        labels=labels,
        mid_sentence=mid_sentence,
        assurance=assurance,
        doubts=doubts,
        summary=summary,
        reach=reach,
        tally=tally,
        grouping=grouping,
        comparison_of=comparing.comparison_of,
        footnotes_of=footnotes.footnotes_of,
        picture=picture,
        due_after=due_after,
    )
    return environment
