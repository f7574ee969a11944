"""Every attribute and `sandbox` token of a frame, and what posture makes of it."""

from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

ATTRIBUTES: Table = {
    **rows("sandbox src srcdoc allow allowfullscreen allowpaymentrequest csp credentialless", judged()),
    **rows("webkitallowfullscreen mozallowfullscreen", inert("is an old spelling that browsers ignore")),
    **rows("id name title class lang role aria-* data-* slot part longdesc", inert("is only a name")),
    **rows(
        "width height style align frameborder marginwidth marginheight scrolling hidden dir tabindex inert"
        " allowtransparency border seamless translate draggable autofocus loading fetchpriority",
        inert("only changes how or when the frame is shown"),
    ),
    "on*": judged(),  # A handler is one of the page's scripts.
    "referrerpolicy": blocks_confirmation((), "decides how much of the page's address the frame learns"),
    **rows(
        "browsingtopics adauctionheaders sharedstoragewritable privatetoken policy connectionallowlist",
        blocks_confirmation((), "changes what the browser sends or stores for the frame"),
    ),
}
TOKENS = (
    "allow-downloads", "allow-forms", "allow-modals", "allow-orientation-lock", "allow-pointer-lock",
    "allow-popups", "allow-popups-to-escape-sandbox", "allow-presentation", "allow-same-origin",
    "allow-same-site-none-cookies", "allow-scripts", "allow-storage-access-by-user-activation",
    "allow-top-navigation", "allow-top-navigation-by-user-activation",
    "allow-top-navigation-to-custom-protocols",
)  # fmt: skip
