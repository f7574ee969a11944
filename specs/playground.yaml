format: 1
id: playground
name: WordPress Playground
summary: >-
  Playground runs WordPress on PHP compiled to WebAssembly. On the web, the visitor's browser keeps
  it away from their files and from other websites, as it does any page. The sites in one browser
  share Playground's origin. Under Node.js, it depends on the package: the library hides host files
  but has the network, the CLI can mount a project, and the php-wasm command acts like ordinary PHP.
  We read the source as of July 2026.
notice: >-
  This is an unofficial, model-written reading of public source as of the cited dates. It has not
  been reviewed by the WordPress project, and source code does not prove what is deployed. Unknown
  does not mean absent: it means not found in the places listed. The attackers and the sensitivity
  of each asset are this reading's own assumptions.
checklist: layered-defense@1
authority: third-party
owner:
  name: The posture maintainers
reviewed: 2026-12-29

untrusted_code:
  what: >-
    Any plugin, theme, PHP script or Blueprint (a JSON recipe for a site), and the JavaScript in the
    pages that they produce.
  submitters: anyone

attackers:
  careless-author:
    name: An author whose code misbehaves by mistake
    capability: accidents
    intent: indifferent
  hostile-author:
    name: A hostile author, or someone using an author's account
    capability: known-exploits
    intent: hostile
  ai-agent:
    name: An AI agent that writes code and can find new bugs
    capability: novel-exploits
    automated: true
    intent: unknown

assets:
  site:
    name: The site's own files and database
    sensitivity: low
  internet:
    name: The public internet
    sensitivity: low
  other-playground-sites:
    name: The other Playground sites and pages in that browser
    sensitivity: low
  visitor-device:
    name: The visitor's computer and sessions on other websites
    sensitivity: high
  local-network:
    name: Services on the user's machine and network
    sensitivity: high
  project-files:
    name: The mounted project folder
    sensitivity: high
  user-account:
    name: The user's files, environment variables and programs
    sensitivity: high
  proxy-server:
    name: The CORS proxy's server and the network behind it
    sensitivity: high

out_of_scope:
  - Other products built on Playground, and copies that other people host.
  - >-
    Remote Access, the relay that downloads plugins and themes, and optional connections to other
    services.
  - Whether any barrier resists attack. This reading describes the design; no escape was attempted.

environments:
  browser:
    name: Playground in a browser
    summary: >-
      PHP runs as WebAssembly in a worker on playground.wordpress.net, and its pages are shown in a
      frame on the same origin. Playground's introduction calls it isolated to the browser, and safe
      for AI-generated demos. A later page, which may not be merged, adds: treat someone else's
      Blueprint as code, and keep private data out of a site that you experiment in.
      my.wordpress.net keeps one lasting personal site, on an origin of its own.
    execution: runs
    reaches: [site, internet, other-playground-sites]
    evidence: [client-side, browser-layers, blueprint-guidance, personal-site]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP sees a virtual file system, an imitation shell and a network bridge built on `fetch`.
        bypassed: It holds the PHP. The JavaScript in a site's pages runs outside WebAssembly.
        evidence: [browser-layers, imitation-shell, networking-bridge]
      frame:
        kind: other
        name: The same-origin frame
        how: WordPress is shown in a frame whose `sandbox` attribute an embedding page can change.
        bypassed: >-
          By default it shares Playground's origin. The architecture docs give its purpose as
          keeping the app alive as pages change.
        evidence: [frame-sandbox, frame-flags-can-change, frame-purpose]
        config:
          format: web
          repo: https://github.com/WordPress/wordpress-playground
          commit: 045b09feaeb6e5e24645daa968158898437c2411
          files: [packages/playground/remote/remote.html]
          target: wp
      browser:
        kind: browser
        name: The visitor's browser
        how: >-
          The browser's origin rules and sandbox keep Playground apart from other websites and from
          the computer, as they do for any page.
        protects: [visitor-device]
        evidence: [client-side, browser-layers]
    controls:
      intake.no-early-execution:
        status: enforced
        how: >-
          Playground's website runs code in the visitor's own browser, so no server has to run it.
        by: browser
        evidence: [client-side, browser-layers]
      intake.safe-parsing:
        status: partial
        how: >-
          Plugins and themes are unpacked by PHP inside WebAssembly, in the visitor's browser. We
          found no limit on the unpacked size.
        evidence: [unzip-in-wasm]
      boundary.host-interface:
        status: partial
        how: >-
          PHP can start no real program, and reaches the network only through a bridge. A site's
          pages can use JavaScript, as any web page can.
        evidence: [imitation-shell, browser-uses-imitation-shell, networking-bridge, frame-sandbox]
        disputed_by: [blueprints-need-no-trust]
      boundary.tenant-separation:
        status: absent
        how: >-
          Each visitor has their own browser. Within one browser, sites share an origin and its
          storage.
        evidence: [tabs-share-origin, saved-sites]
      boundary.separate-origin:
        status: partial
        how: >-
          Playground has a domain of its own, apart from wordpress.org. Within it, a site shares the
          Playground page's origin. The docs' note on frame isolation fits a website that embeds
          Playground.
        by: frame
        evidence: [frame-sandbox, browser-layers]
        disputed_by: [guide-names-frame-isolation]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          The website saves new sites in the browser by default, and makes a temporary one on
          request.
        evidence: [autosave-by-default, saved-sites]
        disputed_by: [temporary-by-design]
      network.egress-default-deny:
        status: absent
        how: >-
          PHP's networking is on unless a version 1 Blueprint turns it off. A version 2 Blueprint
          has it off unless it asks.
        evidence: [networking-on-by-default, networking-off-in-v2, networking-bridge]
      data.no-ambient-secrets: &no-login
        status: partial
        how: >-
          Playground needs no login, and gives a site no credential of its own. Optional connections
          to other services are outside this reading.
        evidence: [client-side]
      data.scoped-credentials: *no-login
      data.side-channels:
        status: partial
        how: >-
          This is left to the visitor's browser. Desktop Chromium, for one, gives each website its
          own process.
        by: browser
        evidence: [site-isolation]
      platform.patching:
        status: unknown
        how: >-
          The website is deployed weekly, and the browser is the visitor's to update. We found no
          stated deadline for patches.
        evidence: [weekly-deploy, no-security-process]
      platform.pinned-components: &php-by-tag
        status: partial
        how: PHP's source is cloned by release tag, with no digest check in that step.
        evidence: [php-versions, php-source]
      detection.denied-attempts:
        status: partial
        how: A visitor can choose to send a crash report. We found no record of blocked actions.
        evidence: [crash-reports]
      assurance.boundary-tests:
        status: partial
        how: Browser tests check that PHP's requests fail when networking is off.
        evidence: [networking-tests]
      assurance.reporting-channel: &where-to-report
        status: unknown
        how: >-
          We found no reporting instructions in the repository, and could not confirm that
          WordPress's HackerOne programme covers Playground.
        evidence: [no-security-process]
      boundary.*:
        status: unknown
        how: We did not trace what happens when part of the set-up fails.
        evidence: [no-threat-model]
      data.*:
        status: unknown
        how: We did not trace how the Playground page shows a site's logs and errors.
        evidence: [no-threat-model]
      platform.*: &no-check
        status: unknown
        how: We found no check that is meant to catch a loosening of these defaults.
        evidence: [no-threat-model]
      detection.*: &on-device
        status: unknown
        how: The code runs on the user's own device, and we found no monitoring described.
        evidence: [no-threat-model]
      assurance.*: &no-review
        status: unknown
        how: We found no account of an outside review or an incident plan. They may be private.
        evidence: [no-security-process]

  mcp:
    name: Playground's MCP server
    summary: >-
      A local bridge that lets an AI agent run PHP and change files in a Playground site. The code
      still runs in the browser, and the site's output goes back to the agent. The README names two
      threats: other websites, and prompt injection from a site's content.
    inherits: playground/browser
    execution: runs
    evidence: [mcp-tools, mcp-threats]
    controls:
      network.ingress-restricted:
        status: partial
        how: >-
          The bridge listens only on loopback, and checks a connection's origin and a token. Its
          stated aim is to keep other websites out.
        evidence: [mcp-bridge, mcp-threats]
      data.untrusted-output:
        status: unknown
        how: >-
          The README warns that a site's content could carry instructions for the agent, and advises
          using a capable model. We did not trace how output is passed on.
        evidence: [mcp-threats, no-threat-model]

  cors-proxy:
    name: Playground's CORS proxy
    summary: >-
      A server that relays web requests for code in browser Playground, and never runs that code.
      Its README lists its design rules. It is deployed to an environment named for WP Cloud, whose
      configuration we could not see.
    execution: parsed
    boundaries: unknown
    evidence: [networking-bridge, proxy-domain, proxy-rules, proxy-host, no-threat-model]
    controls:
      intake.no-early-execution:
        status: enforced
        how: The proxy passes requests and responses on, and runs nothing that they carry.
        evidence: [proxy-rules, proxy-limits]
      intake.safe-parsing:
        status: partial
        how: >-
          The proxy validates the target URL, accepts only HTTP and HTTPS, and limits methods and
          sizes. We did not find which account it runs as.
        evidence: [proxy-refuses-private, proxy-limits]
      boundary.fail-closed:
        status: enforced
        how: >-
          It refuses to relay anything until its operator has set up rate limiting, or has turned
          that off on purpose.
        evidence: [proxy-needs-rate-limit]
      network.no-internal-reach:
        status: partial
        how: >-
          The proxy resolves each target and refuses private addresses. We could not see its host's
          network rules.
        evidence: [proxy-refuses-private, proxy-rules]
      resources.storage:
        status: partial
        how: >-
          Declared sizes are limited to 1 MB for requests and 100 MB for responses. We could not see
          how logs are bounded.
        evidence: [proxy-limits]
      data.no-ambient-secrets:
        status: not-applicable
        how: >-
          No submitted code runs here, so none is given a secret. The proxy itself signs in to a
          database, for its rate limits.
        evidence: [proxy-database]
      data.untrusted-output:
        status: partial
        how: >-
          Responses come from a domain of their own, apart from Playground's. As a relay, the proxy
          passes their content on.
        evidence: [proxy-domain, proxy-rules]
      assurance.boundary-tests:
        status: partial
        how: Unit tests cover its rules on private addresses and headers.
        evidence: [proxy-tests]
      assurance.reporting-channel: *where-to-report
      intake.*:
        status: unknown
        how: Playground needs no login. We did not find what the proxy records of a caller.
        evidence: [no-threat-model]
      privilege.*: &proxy-host
        status: unknown
        how: This would be in the servers' own configuration, which we could not see.
        evidence: [no-threat-model]
      filesystem.*: *proxy-host
      resources.*: *proxy-host
      platform.*:
        status: unknown
        how: We found nothing on how these servers are updated, or how changes to them are checked.
        evidence: [no-threat-model]
      detection.*:
        status: unknown
        how: Monitoring is often private, and we found none described.
        evidence: [no-threat-model]
      assurance.*: *no-review

  node:
    name: Playground's PHP under Node.js
    summary: >-
      The `@php-wasm/node` library with its default options, inside the user's own Node.js process.
      Host files are hidden until the calling program mounts them, and the network is on; the docs
      describe the reverse. We count WebAssembly as a barrier, though we found no claim that the
      library holds hostile code.
    execution: runs
    reaches: [site, internet, local-network]
    evidence: [node-probe, node-always-networked, node-host-files-opt-in, no-threat-model]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP reaches the machine only through JavaScript that runs with the user's rights. The
          calling program can widen that with mounts, or with a handler that starts real commands.
        protects: [user-account]
        evidence: [node-host-files-opt-in, spawn-needs-handler]
    controls:
      boundary.host-interface:
        status: partial
        how: >-
          PHP can call only what the library gives it, which includes a general TCP bridge. It can
          start no host program unless the calling program allows that.
        by: wasm
        evidence: [spawn-needs-handler, node-tcp-proxy]
      filesystem.host-paths:
        status: partial
        how: >-
          PHP starts with a virtual file system, and did not see our test files on the host. The
          calling program can mount host folders, which are then writable.
        by: wasm
        evidence: [node-host-files-opt-in, node-probe]
        disputed_by: [node-docs]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          Files that our probe left were gone at the next launch. Reusing a runtime is up to the
          calling program.
        evidence: [node-probe]
      network.egress-default-deny:
        status: absent
        how: Every runtime gets a TCP proxy, which connects to the host and port that PHP asks for.
        evidence: [node-always-networked, node-tcp-proxy]
        disputed_by: [node-docs]
      network.no-internal-reach:
        status: absent
        how: >-
          The proxy does not filter destinations, and our probe reached its own listener on
          loopback.
        evidence: [node-probe, node-tcp-proxy]
        disputed_by: [node-docs]
      network.no-metadata:
        status: absent
        how: The proxy does not filter destinations.
        evidence: [node-tcp-proxy]
      network.dns-restricted:
        status: absent
        how: The proxy looks up any name that PHP connects to.
        evidence: [node-tcp-proxy]
      network.ingress-restricted:
        status: absent
        how: A port that PHP listens on is opened on all of the machine's interfaces.
        evidence: [node-listens-everywhere]
      resources.memory:
        status: partial
        how: The default is 256 MB, as a `php.ini` setting that a script can change.
        evidence: [php-ini-limits]
      resources.deadline:
        status: absent
        how: There is no time limit by default. The calling program can supply one.
        evidence: [php-ini-limits]
      data.no-ambient-secrets:
        status: partial
        how: >-
          PHP did not inherit our test variable from the host. We tried only that one, and the
          calling program can pass more.
        evidence: [node-probe]
      platform.pinned-components: *php-by-tag
      assurance.reporting-channel: *where-to-report
      platform.patching: &user-updates
        status: unknown
        how: >-
          Users choose when to update. We found no stated deadline for patches to the bundled PHP.
        evidence: [no-security-process]
      platform.config-enforced: *no-check
      assurance.boundary-tests: &tests-not-traced
        status: unknown
        how: We did not trace which of the tests check that forbidden actions fail.
        evidence: [no-threat-model]
      intake.*: &up-to-the-user
        status: unknown
        how: >-
          This is up to the user's own program and machine. We found no advice on it for untrusted
          code.
        evidence: [no-threat-model]
      boundary.*: *up-to-the-user
      privilege.*: *up-to-the-user
      filesystem.*: *up-to-the-user
      resources.*: *up-to-the-user
      data.*: *up-to-the-user
      platform.*: *up-to-the-user
      detection.*: *on-device
      assurance.*: *no-review

  cli:
    name: The Playground CLI
    summary: >-
      `@wp-playground/cli` is a local development server on the same runtime. A site is temporary
      unless `start` or a mount keeps it, and `start` also mounts the current project. WebAssembly
      holds the PHP, and the user's browser holds its pages. We did not run it.
    execution: runs
    reaches: [site, project-files, internet, local-network]
    evidence: [cli-uses-node-runtime, cli-auto-mounts, cli-keeps-site]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP sees the mounted folders and an imitation shell. What it writes to a mounted project
          stays there.
        protects: [user-account]
        evidence: [cli-uses-node-runtime, cli-uses-imitation-shell, cli-symlinks-off]
    controls:
      intake.no-early-execution:
        status: unknown
        how: >-
          A local Blueprint needs the user's consent to read the files beside it. We did not trace
          what else handles a Blueprint outside WebAssembly.
        evidence: [blueprint-file-consent, no-threat-model]
      boundary.host-interface:
        status: partial
        how: >-
          Commands that PHP starts go to an imitation shell with no real programs. PHP has the
          mounted folders and a general TCP bridge.
        by: wasm
        evidence: [cli-uses-imitation-shell, imitation-shell, node-tcp-proxy]
      filesystem.host-paths:
        status: partial
        how: >-
          PHP sees only mounted folders, and symlinks out of them are not followed by default.
          Mounts are writable.
        by: wasm
        evidence: [cli-auto-mounts, cli-symlinks-off, cli-mounts-writable]
      filesystem.fresh-per-run:
        status: partial
        how: Each run gets a new temporary folder. The `start` command, or a mount, keeps a site.
        evidence: [cli-temporary-site, cli-keeps-site]
      network.egress-default-deny: &cli-open-network
        status: absent
        how: The runtime's TCP proxy looks up and connects to any destination.
        evidence: [node-tcp-proxy, node-always-networked, cli-uses-node-runtime]
      network.no-internal-reach: *cli-open-network
      network.no-metadata: *cli-open-network
      network.dns-restricted: *cli-open-network
      network.ingress-restricted:
        status: absent
        how: >-
          The web server listens on all of the machine's interfaces. A public issue proposes to
          change that.
        evidence: [cli-listens-everywhere, cli-listening-issue]
      resources.memory:
        status: partial
        how: The default is 256 MB, as a `php.ini` setting that a script can change.
        evidence: [php-ini-limits]
      platform.pinned-components: *php-by-tag
      assurance.reporting-channel: *where-to-report
      platform.patching: *user-updates
      platform.config-enforced: *no-check
      assurance.boundary-tests: *tests-not-traced
      intake.*: *up-to-the-user
      boundary.*: *up-to-the-user
      privilege.*: *up-to-the-user
      filesystem.*: *up-to-the-user
      resources.*: *up-to-the-user
      data.*: *up-to-the-user
      platform.*: *up-to-the-user
      detection.*: *on-device
      assurance.*: *no-review

  php-wasm-cli:
    name: The php-wasm command
    run_by: Each user, on their own computer
    summary: >-
      `@php-wasm/cli` stands in for the `php` command, and so gives a script the user's files,
      variables and shell. It does not claim to be a sandbox: what is missing below follows from its
      purpose.
    execution: runs
    reaches: [user-account, internet, local-network]
    evidence: [php-wasm-cli-unconfined, no-threat-model]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        bypassed: >-
          The command mounts the host's file system and passes PHP's commands to the real shell.
        evidence: [php-wasm-cli-unconfined]
    controls:
      boundary.host-interface: &like-php
        status: absent
        how: As with ordinary PHP, a script has the user's own files, variables and programs.
        evidence: [php-wasm-cli-unconfined]
      filesystem.host-paths: *like-php
      filesystem.fresh-per-run: *like-php
      data.no-ambient-secrets: *like-php
      network.egress-default-deny: &open-network
        status: absent
        how: The runtime's TCP proxy looks up and connects to any destination.
        evidence: [node-tcp-proxy, node-always-networked]
      network.no-internal-reach: *open-network
      network.no-metadata: *open-network
      network.dns-restricted: *open-network
      network.ingress-restricted:
        status: absent
        how: A port that PHP listens on is opened on all of the machine's interfaces.
        evidence: [node-listens-everywhere]

evidence:
  # In a browser
  client-side:
    kind: source
    says: >-
      The introduction says that Playground needs no login or backend, is isolated to the browser
      with no lasting effects outside it, and is safe for AI-generated demos.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/main/intro.md
    lines: [86, 86]
    contains: client-side in WebAssembly
    date: 2026-07-01
  browser-layers:
    kind: source
    says: >-
      The Playground page embeds `remote.html`, which starts PHP in a worker and shows WordPress in
      a further frame, all on one origin.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/23-architecture/08-browser-concepts.md
    lines: [7, 13]
    contains: remote.html
    date: 2026-07-01
  personal-site:
    kind: source
    says: my.wordpress.net is a Playground that keeps one lasting site in the browser's storage.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/personal-wp/README.md
    lines: [3, 23]
    contains: my.wordpress.net
    date: 2026-07-01
  frame-sandbox:
    kind: source
    says: >-
      The frame's `sandbox` attribute allows scripts, same-origin access, forms, pop-ups, downloads
      and dialogs.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/remote/remote.html
    lines: [79, 83]
    contains: allow-same-origin allow-scripts
    date: 2026-07-01
  frame-flags-can-change:
    kind: source
    says: An embedding page can replace that attribute.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/remote/src/lib/boot-playground-remote.ts
    lines: [363, 365]
    contains: setIframeSandboxFlags
    date: 2026-07-01
  frame-purpose:
    kind: source
    says: The frame is there so that following a link does not end the running app.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/23-architecture/10-browser-iframe-rendering.md
    lines: [5, 23]
    contains: Iframe-based rendering
    date: 2026-07-01
  guide-names-frame-isolation:
    kind: source
    says: >-
      The guide for coding agents says that the frame keeps untrusted code out of the parent window.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: AGENTS.md
    lines: [295, 295]
    contains: Iframe-based isolation
    date: 2026-07-01
  blueprints-need-no-trust:
    kind: source
    says: >-
      The docs say that Blueprints need no trust, since they are JSON and cannot run arbitrary
      JavaScript.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/blueprints/01-index.md
    lines: [72, 76]
    contains: Trusted by default
    date: 2026-07-01
  blueprint-guidance:
    kind: link
    says: >-
      A later page says to treat a third party's Blueprint as code, gives a safe default for each
      place, and says that the browser does not protect data put into a site. Read as a single file,
      which may not be merged.
    basis: docs
    url: https://github.com/WordPress/wordpress-playground/blob/636eccabcfdf0072149f8226a2c0fe075733e7f1/packages/docs/site/docs/blueprints/v2/07-security.md
    date: 2026-12-29
  unzip-in-wasm:
    kind: source
    says: A ZIP is unpacked by PHP's own ZipArchive, inside Playground.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/common/src/index.ts
    lines: [22, 75]
    contains: new ZipArchive
    date: 2026-07-01
  tabs-share-origin:
    kind: source
    says: Tabs share one origin, and a scope in the URL routes each request to its tab.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/23-architecture/13-browser-scopes.md
    lines: [5, 19]
    contains: BroadcastChannel
    date: 2026-07-01
  saved-sites:
    kind: source
    says: Saved sites are folders in the origin's private file system.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/website/src/lib/state/opfs/opfs-site-path.ts
    lines: [3, 14]
    contains: OPFS_SITES_ROOT_PATH
    date: 2026-07-01
  networking-on-by-default:
    kind: source
    says: In a version 1 Blueprint, networking is on by default.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/blueprints/src/lib/v1/compile.ts
    lines: [411, 411]
    contains: networking ?? true
    date: 2026-07-01
  networking-off-in-v2:
    kind: source
    says: In a version 2 Blueprint, it is off by default.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/blueprints/src/lib/v2/wep-1-blueprint-v2-schema/appendix-A-blueprint-v2-schema.ts
    lines: [69, 74]
    contains: "@default false"
    date: 2026-07-01
  networking-tests:
    kind: source
    says: Two tests expect PHP's requests to fail when networking is off.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/website/playwright/e2e/blueprints.spec.ts
    lines: [595, 684]
    contains: should fail when networking is disabled
    date: 2026-07-01
  networking-bridge:
    kind: source
    says: >-
      With networking on, PHP's traffic is carried by the browser's `fetch`, with a CORS proxy
      available.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/remote/src/lib/playground-worker-endpoint.ts
    lines: [170, 202]
    contains: withNetworking
    date: 2026-07-01
  imitation-shell:
    kind: source
    says: >-
      An imitation shell offers `php`, `ls`, `pwd` and a few terminal stubs, and runs no real
      program.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/universal/src/lib/sandboxed-spawn-handler-factory.ts
    lines: [7, 88]
    contains: "['php', 'ls', 'pwd']"
    date: 2026-07-01
  browser-uses-imitation-shell:
    kind: source
    says: The browser's PHP is given the imitation shell.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/remote/src/lib/playground-worker-endpoint.ts
    lines: [267, 267]
    contains: sandboxedSpawnHandlerFactory
    date: 2026-07-01
  temporary-by-design:
    kind: source
    says: The limitations page says that a refresh discards a site unless it was saved.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/24-limitations/01-index.md
    lines: [14, 27]
    contains: Temporary by design
    date: 2026-07-01
  autosave-by-default:
    kind: source
    says: The website saves a new site unless a temporary one is asked for or saving is unavailable.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/website/src/components/ensure-playground-site/ensure-playground-site-is-selected.tsx
    lines: [31, 61]
    contains: shouldUseTemporarySite
    date: 2026-07-01
  crash-reports:
    kind: source
    says: Crash reports are sent only when the user chooses.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/23-architecture/10-browser-iframe-rendering.md
    lines: [27, 33]
    contains: Crash reports
    date: 2026-07-01
  weekly-deploy:
    kind: source
    says: The website is deployed every Tuesday, and on demand.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: .github/workflows/deploy-website.yml
    lines: [1, 7]
    contains: "'0 11 * * 2'"
    date: 2026-07-01
  php-versions:
    kind: source
    says: The bundled PHP builds are listed by exact release.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/supported-php-versions.mjs
    lines: [15, 62]
    contains: lastRelease
    date: 2026-07-01
  php-source:
    kind: source
    says: The build clones PHP's source by its release tag.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/compile/php/Dockerfile
    lines: [19, 23]
    contains: --branch $PHP_REF
    date: 2026-07-01
  site-isolation:
    kind: link
    says: On desktops, Chromium gives each site its own process, against Spectre-like attacks.
    basis: docs
    url: https://github.com/chromium/chromium/blob/0530189446b1fdfd2398a6a74458d24f01d3651c/docs/process_model_and_site_isolation.md
    date: 2026-12-29

  # The MCP server
  mcp-tools:
    kind: source
    says: >-
      The server gives an agent tools that run PHP and change files in a browser Playground site.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/mcp/README.md
    lines: [75, 103]
    contains: playground_execute_php
    date: 2026-07-01
  mcp-threats:
    kind: source
    says: >-
      The README says how the bridge keeps other websites out, and warns of prompt injection from a
      site.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/mcp/README.md
    lines: [89, 93]
    contains: prompt injection
    date: 2026-07-01
  mcp-bridge:
    kind: source
    says: >-
      The bridge listens on loopback, and refuses a connection without an allowed origin and its
      token.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/mcp/src/bridge-server.ts
    lines: [102, 151]
    contains: httpServer.listen(port, '127.0.0.1'
    date: 2026-07-01

  # The CORS proxy
  proxy-rules:
    kind: source
    says: >-
      The proxy is to stream data, refuse private addresses, limit methods and sizes, and pass
      authentication headers only on request.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy/README.md
    lines: [24, 32]
    contains: Design decisions
    date: 2026-07-01
  proxy-refuses-private:
    kind: source
    says: The proxy validates the URL, accepts only HTTP and HTTPS, and refuses private addresses.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy/cors-proxy-functions.php
    lines: [30, 75]
    contains: is_private_ip
    date: 2026-07-01
  proxy-limits:
    kind: source
    says: >-
      The proxy relays only GET and POST, with limits of 1 MB for requests and 100 MB for responses.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy/cors-proxy.php
    lines: [6, 63]
    contains: MAX_REQUEST_SIZE
    date: 2026-07-01
  proxy-needs-rate-limit:
    kind: source
    says: With no rate limiter, and no setting that waives one, the proxy answers with an error.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy/cors-proxy.php
    lines: [52, 63]
    contains: Server needs to configure rate-limiting
    date: 2026-07-01
  proxy-tests:
    kind: source
    says: Tests cover private addresses and the filtering of headers.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy/tests/ProxyFunctionsTests.php
    lines: [12, 151]
    contains: testIsPrivateIp
    date: 2026-07-01
  proxy-host:
    kind: source
    says: The proxy is deployed to an environment named for WP Cloud.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: .github/workflows/deploy-cors-proxy.yml
    lines: [68, 69]
    contains: cors-proxy-wp-cloud
    date: 2026-07-01
  proxy-database:
    kind: source
    says: The proxy's rate limiter connects to a database.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/php-cors-proxy-deployment/cors-proxy-config.php
    lines: [44, 59]
    contains: mysqli_real_connect
    date: 2026-07-01
  proxy-domain:
    kind: source
    says: By default, production builds use a proxy on a separate domain.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/remote/vite.config.ts
    lines: [52, 57]
    contains: wordpress-playground-cors-proxy.net
    date: 2026-07-01

  # Under Node.js
  node-probe:
    kind: probe
    says: >-
      A run of `posture probe` in `@php-wasm/node` 3.1.56, a later release than the source cited,
      with default options. It tests defaults, and not resistance to escape.
    basis: observed
    path: evidence/php-wasm-node.json
  php-ini-limits:
    kind: source
    says: The default `php.ini` sets a memory limit of 256 MB and no time limit.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/universal/src/lib/php.ts
    lines: [326, 349]
    contains: max_execution_time = 0
    date: 2026-07-01
  node-always-networked:
    kind: source
    says: The library sets up networking each time it loads a runtime.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/node/src/lib/load-runtime.ts
    lines: [378, 382]
    contains: withNetworking
    date: 2026-07-01
  node-tcp-proxy:
    kind: source
    says: >-
      The proxy takes a host and port, resolves the name and connects. It has no list of
      destinations.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/node/src/lib/networking/outbound-ws-to-tcp-proxy.ts
    lines: [153, 250]
    contains: net.createConnection
    date: 2026-07-01
  node-listens-everywhere:
    kind: source
    says: A listener for PHP is opened with no address, which in Node.js means all interfaces.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/node/src/lib/networking/inbound-tcp-to-ws-proxy.ts
    lines: [88, 90]
    contains: server.listen(tcpListenPort
    date: 2026-07-01
  node-host-files-opt-in:
    kind: source
    says: >-
      PHP has an in-memory file system. The calling program can choose to mount the host's folders
      in it.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/node/src/lib/use-host-filesystem.ts
    lines: [6, 13]
    contains: Enables host filesystem usage
    date: 2026-07-01
  spawn-needs-handler:
    kind: source
    says: A process is started only through a handler that the calling program supplies.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/compile/php/phpwasm-emscripten-library.js
    lines: [498, 543]
    contains: are unsupported on this PHP instance
    date: 2026-07-01
  node-docs:
    kind: source
    says: >-
      The docs say that the package uses the host's files directly, and needs your own proxy for the
      network.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/developers/05-local-development/03-php-wasm-node.md
    lines: [15, 17]
    contains: custom WS proxy
    date: 2026-07-01
  cli-uses-node-runtime:
    kind: source
    says: The CLI loads PHP through `@php-wasm/node`.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/blueprints-v1/worker-thread-v1.ts
    lines: [238, 238]
    contains: loadNodeRuntime
    date: 2026-07-01
  cli-uses-imitation-shell:
    kind: source
    says: The CLI gives PHP the imitation shell.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/blueprints-v1/worker-thread-v1.ts
    lines: [184, 190]
    contains: sandboxedSpawnHandlerFactory
    date: 2026-07-01
  cli-symlinks-off:
    kind: source
    says: Following symlinks out of a mount is off by default, and carries a warning.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/run-cli.ts
    lines: [266, 271]
    contains: follow-symlinks
    date: 2026-07-01
  cli-auto-mounts:
    kind: source
    says: The `start` command mounts the current project by default.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/run-cli.ts
    lines: [471, 476]
    contains: --no-auto-mount
    date: 2026-07-01
  cli-mounts-writable:
    kind: source
    says: A comment lists read-only mounts as future work.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/run-cli.ts
    lines: [167, 169]
    contains: Support read-only mounts
    date: 2026-07-01
  cli-temporary-site:
    kind: source
    says: Each run puts the site in a new temporary folder.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/run-cli.ts
    lines: [1136, 1148]
    contains: createPlaygroundCliTempDir
    date: 2026-07-01
  cli-keeps-site:
    kind: source
    says: >-
      The `start` command keeps the site under the user's home, unless a WordPress folder is
      mounted.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/run-cli.ts
    lines: [1810, 1840]
    contains: .wordpress-playground/sites
    date: 2026-07-01
  blueprint-file-consent:
    kind: source
    says: A local Blueprint may read the files beside it only with the user's consent.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/docs/site/docs/blueprints/06-bundles.md
    lines: [58, 58]
    contains: --blueprint-may-read-adjacent-files
    date: 2026-07-01
  cli-listens-everywhere:
    kind: source
    says: The web server is started with no address, which in Node.js means all interfaces.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/playground/cli/src/start-server.ts
    lines: [40, 55]
    contains: .listen(options.port
    date: 2026-07-01
  cli-listening-issue:
    kind: link
    says: An issue proposes listening only on loopback by default. Read as an excerpt.
    basis: docs
    url: https://github.com/WordPress/wordpress-playground/issues/4224
    date: 2026-07-31
  php-wasm-cli-unconfined:
    kind: source
    says: >-
      `@php-wasm/cli` passes on the host's variables, uses the real shell and mounts the host's file
      system.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 045b09feaeb6e5e24645daa968158898437c2411
    path: packages/php-wasm/cli/src/main.ts
    lines: [94, 153]
    contains: useHostFilesystem
    date: 2026-07-01

  # Looked for and not found
  no-threat-model:
    kind: search
    says: >-
      The MCP server and the CORS proxy write down their security rules, and a later page gives
      advice on Blueprints. We found no such statement for the rest, and nothing on the proxy's
      server.
    looked_in:
      - >-
        The docs site, AGENTS.md and the READMEs as of 2026-07-01, read in the fork
        Zezo-Ai/wordpress-playground, and searched for "sandbox", "untrusted", "malicious" and
        "threat model".
      - Excerpts of GitHub issues.
    date: 2026-12-25
  no-security-process:
    kind: search
    says: >-
      We found no security policy or incident procedure for Playground. One for the whole WordPress
      organisation may apply.
    looked_in:
      - Playground's file names and Markdown as of 2026-07-01.
    date: 2026-12-25

open_questions:
  - >-
    For the Playground team: should people think of the sites in one browser as one shared space? We
    read the design that way, and would like to describe it as you would.
  - >-
    For the Playground team: would you recommend `@php-wasm/node` or the CLI for code that the user
    does not trust? Projects such as [WP Codebox](https://github.com/Automattic/wp-codebox) build on
    Playground to run agents and untrusted patches. What would you put around it?
  - >-
    For the Playground team: would a documentation patch be welcome? The pages on temporary sites,
    on trust in Blueprints and on the Node.js defaults seem to differ from the code that we read.
  - >-
    For the Playground team: does WordPress's HackerOne programme cover Playground? We found no
    reporting instructions in the repository.
  - >-
    For the Meta team, or whoever runs it, in private: in general terms, how is the CORS proxy's
    server confined and monitored?
