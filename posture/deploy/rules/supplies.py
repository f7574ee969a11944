"""Rules on what the code is supplied with: secrets and images."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.rules.effect import Effect, effect


def ambient_secrets(sandbox: Sandbox) -> Iterator[Effect]:
    for secret in sandbox.secrets:
        yield effect("contradicted" if secret.is_credential else "cannot-tell", c.AMBIENT_SECRETS, secret)


def unpinned_components(sandbox: Sandbox) -> Iterator[Effect]:
    for each in sandbox.unpinned:
        yield effect("contradicted", c.PINNED, each)


RULES = (ambient_secrets, unpinned_components)
