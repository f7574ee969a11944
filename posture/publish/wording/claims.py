"""What a track record does and does not show."""

from posture.assess.claims import duration_words
from posture.publish.view import Claim
from posture.publish.wording.labels import counted

NO_FALSIFIER = "The claim does not say what would show it to be wrong."


def years_words(years: float | None) -> str:
    if years is None:
        return "unknown"
    return duration_words(years) if years else "none"


def bound_words(claim: Claim) -> str:
    incidents = counted(claim.incidents, "incident") if claim.incidents else "no incident"
    opening = f"This record of {years_words(claim.claimed_years)} with {incidents}"
    if not claim.watched_years:
        return (
            f"Nothing could have shown this claim to be wrong: no detection that counts was watching "
            f"between {claim.since} and {claim.until}. It sets no bound on escapes."
        )
    if claim.current_threat_years is None:
        return (
            f"{opening} was watched for {years_words(claim.watched_years)}. It is not known when today's "
            "most capable attackers appeared, so it sets no bound on escapes by them."
        )
    if claim.max_rate_per_year is None:
        return f"{opening} was never watched under today's attackers, so it sets no bound on escapes by them."
    rate = claim.max_rate_per_year
    figure = f"{rate:,.0f}" if rate >= 100 else f"{rate:.1f}" if rate >= 1 else f"{rate:.2g}"
    return (
        f"{opening} rests on {years_words(claim.current_threat_years)} of watching under today's attackers, "
        f"which still allows about {figure} escapes a year."
    )


def assumption_words(claim: Claim) -> str | None:
    if claim.max_rate_per_year is None:
        return None
    return (
        "That is a 95% upper limit. "
        f"Drills caught {claim.caught} of {counted(claim.staged, 'staged event')}; "
        "the figure assumes this catch rate and charges all incidents to that window. "
        "It is a best case, since drills are easier to catch than attackers."
    )
