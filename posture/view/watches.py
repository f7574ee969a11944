"""What is published of the things that a boundary watches."""

from posture.assess.result import AssessedBoundary, AssessedEnvironment, AssessedWatch
from posture.deploy import controls
from posture.deploy.agents import agent_of
from posture.deploy.parsing.safe_text import SafeText
from posture.files.disk import Files
from posture.view import model as view


def public_watches(
    boundary: AssessedBoundary, environment: AssessedEnvironment
) -> tuple[view.PublicWatch, ...]:
    config = boundary.boundary.config
    may_list = bool(config and config.publish) and not any(map(environment.withholds, controls.NETWORK))
    return tuple(_public(each, each.files if may_list else None) for each in boundary.watches)


def watched_by_reader(boundary: AssessedBoundary, environment: AssessedEnvironment) -> tuple[str, ...]:
    config, report = boundary.boundary.config, boundary.config
    if not (config and config.publish and report and report.files) or config.format == "opaque":
        return ()
    public = (
        each
        for each in report.watched
        if not any(map(environment.withholds, controls.decided_by(each.about)))
    )
    return tuple(dict.fromkeys(SafeText(each.label) for each in public))


def _public(watch: AssessedWatch, files: Files | None) -> view.PublicWatch:
    """The hosts are listed only if there are `files` to read them from."""
    hosts = None
    if files and watch.entry.hosts and watch.paths:
        from posture.deploy.compare.watching import allowed_hosts  # It loads Pygments, which is slow.

        hosts = tuple(allowed_hosts(files, watch.watched))
    agents = (agent_of(path) for path in watch.paths)
    return view.PublicWatch(
        files=watch.entry.files,
        is_partial=bool(watch.entry.between),
        is_found=bool(watch.paths),
        hosts=hosts,
        agent=next((each.name for each in agents if each), None),
    )
