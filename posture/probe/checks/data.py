"""Whether the launcher's environment reaches the code."""

from posture.probe.checks.common import Judgement, Scene, cannot_tell, contradicted, failed_control


def no_ambient_secrets(scene: Scene) -> Judgement:
    if scene.inside.one("variable") == scene.canaries.variable:
        return contradicted("It read a canary variable from the launcher's environment.")
    if scene.host.one("variable") != scene.canaries.variable:
        return failed_control("the canary variable")
    return cannot_tell("It did not inherit the canary variable. Other variables and files were not searched.")
