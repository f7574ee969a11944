format: 1
advisories: [advisories]
# Off by default: a page that names an unpatched boundary tells attackers where to aim.
publish_advisories: true
