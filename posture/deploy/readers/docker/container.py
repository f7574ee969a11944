"""Describes one container, which every Docker format spells as a Compose service."""

from posture.deploy.model.facts import Fact, Partial
from posture.deploy.parsing.settings import audit
from posture.deploy.readers.docker.environment import environment_facts
from posture.deploy.readers.docker.mounts import storage_facts
from posture.deploy.readers.docker.network import network_facts
from posture.deploy.readers.docker.privileges import privilege_facts
from posture.deploy.readers.docker.resources import resource_facts
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import as_entries, one_or_more
from posture.deploy.readers.docker.watching import watched_in
from posture.syntax.tree import Map, map_at, seq_of


def container_facts(service: Map, around: Surroundings, *, is_partial: bool = False) -> list[Fact]:
    """Describe a container. A fact that rests on a key's absence has the span of `service` itself.

    `is_partial` says that something unread may set more keys, so that those facts contradict nothing.
    """
    image = around.image(service)
    facts = [
        *audit(_in_one_spelling(service), around.table),
        *privilege_facts(service, around, image),
        *storage_facts(service, around),
        *network_facts(service, around),
        *resource_facts(service, around),
        *environment_facts(service, around),
        *around.secret_facts(service),
        *image.facts,
        *watched_in(service, around, image.recipe),
    ]
    if is_partial:
        # What is not read can add to these lists too.
        places = (service.span, service.key_span("security_opt"), service.key_span("networks"))
        facts.append(Partial(places, span=service.span))
    return facts


def _in_one_spelling(service: Map) -> Map:
    """Give one spelling to the settings that have two, since `diff` compares their content."""
    copy = map_at(service.span)
    copy.update(service)
    for key in service.keys() & {"dns", "dns_search"}:
        copy[key] = seq_of(service[key].span, one_or_more(service, key))
    for key in service.keys() & {"annotations", "sysctls"}:
        copy[key] = as_entries(service[key])
    return copy
