format: 1
id: playground
name: WordPress Playground
summary: >-
  Playground runs WordPress on PHP compiled to WebAssembly. In a browser, the barrier to rely on is
  the browser's own: code in a Playground site is held as any web page is, but shares an origin with
  your other Playground sites. Under Node.js, three packages expose very different amounts of the
  machine. The project makes several short safety statements; no threat model was found. The source
  cited is release 3.1.43, from June 2026, read in a fork (Zezo-Ai/wordpress-playground) that holds
  the same commits.
notice: >-
  This is an unofficial, model-written reading of public source as of the cited dates. It has not
  been reviewed by the WordPress project, and source code does not prove what is deployed. Unknown
  does not mean absent: it means not found in the places listed. The attackers and the sensitivity
  of each asset are this reading's own assumptions.
checklist: layered-defense@1
authority: third-party
owner:
  name: The posture maintainers
  contact: maintainers@users.noreply.posture.example
reviewed: 2026-12-25

untrusted_code:
  what: >-
    Any plugin, theme, PHP script or Blueprint (a JSON recipe for a site, which can be shared as a
    link), and the JavaScript in the pages that they produce.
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
    name: The Playground site's own files and database
    sensitivity: low
  internet:
    name: The public internet
    sensitivity: low
  other-playground-sites:
    name: The visitor's other open and saved Playground sites
    sensitivity: low
  playground-page:
    name: The Playground page, with a GitHub token if the visitor connected one
    sensitivity: high
  visitor-device:
    name: The visitor's computer and sessions on other websites
    sensitivity: high
  local-network:
    name: The services on the user's machine and local network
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
  - Other products built on Playground, and copies hosted on other origins.
  - Whether any barrier resists attack. This reading describes the design; no escape was attempted.

environments:
  browser:
    name: Playground in a browser
    summary: >-
      PHP runs as WebAssembly in a worker on playground.wordpress.net. The pages that it produces,
      with their JavaScript, are shown in a frame on that same origin. So the browser is counted as
      a barrier, and WebAssembly and the frame are not. What that puts in reach is inferred from the
      source, and was not tested.
    execution: runs
    reaches: [site, internet, other-playground-sites]
    evidence: [client-side, browser-layers, blueprints-run-php, tabs-share-origin, saved-sites]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP sees a virtual file system, an imitation shell and a network bridge built on `fetch`.
        bypassed: >-
          It holds the PHP, but PHP's job is to produce pages, and their JavaScript runs outside
          WebAssembly.
        evidence: [browser-layers, imitation-shell, frame-sandbox]
      frame:
        kind: other
        name: The same-origin frame
        how: >-
          WordPress is shown in a frame whose `sandbox` attribute does not list top-level
          navigation.
        bypassed: >-
          The frame allows scripts and same-origin access, so by the browser's rules it is not
          separated from a parent page on Playground's origin. The architecture docs give it another
          purpose: keeping the app alive as pages change. A site that embeds Playground from another
          origin is separated by that difference of origin.
        protects: [playground-page]
        evidence: [frame-sandbox, frame-purpose, github-token]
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
          By the docs, code is loaded and run in the visitor's browser, and no server runs it first.
        by: browser
        evidence: [client-side, browser-layers]
      intake.safe-parsing:
        status: partial
        how: >-
          Unpacking and parsing happen in the browser, with a web page's privileges. Size and path
          checks were not traced.
        evidence: [client-side]
      boundary.host-interface:
        status: partial
        how: >-
          PHP can start no real program and reaches the network only through a bridge. Its pages,
          though, can carry any JavaScript. The docs say that Blueprints need no trust because they
          cannot run arbitrary JavaScript; in the code, a Blueprint can run PHP, which writes those
          pages.
        evidence:
          - imitation-shell
          - browser-uses-imitation-shell
          - networking-bridge
          - blueprints-run-php
          - frame-sandbox
        disputed_by: [blueprints-need-no-trust]
      boundary.tenant-separation:
        status: absent
        how: >-
          Visitors are separate, since each uses their own browser. Within one browser, sites from
          different authors share an origin and its storage. The scope in the URL routes messages
          and is not presented as a security boundary.
        evidence: [tabs-share-origin, saved-sites]
      boundary.separate-origin:
        status: partial
        how: >-
          Playground has a domain of its own, apart from wordpress.org. Within it, the site's frame
          has the same origin as the Playground page. The repository's guide for coding agents says
          that the frame keeps untrusted code out of the parent window; by the frame's attributes,
          that holds only for a parent on another origin.
        evidence: [frame-sandbox, browser-layers, github-token]
        disputed_by: [guide-names-frame-isolation]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          A temporary site is available on request, but the website's code saves new sites to
          browser storage by default. The limitations page, at the same commit, says that a refresh
          discards whatever the visitor has not saved.
        evidence: [autosave-by-default, saved-sites]
        disputed_by: [temporary-by-design]
      network.egress-default-deny:
        status: absent
        how: >-
          Networking is on unless a Blueprint turns it off; in October 2024 the default was the
          reverse. The setting applies to PHP. No such setting was found for the JavaScript in its
          pages.
        evidence: [networking-on-by-default, networking-was-off, networking-bridge]
      data.no-ambient-secrets:
        status: partial
        how: >-
          Playground needs no login, so there is usually no credential to take. If the visitor
          connects GitHub, the token is kept in the Playground page's memory and production builds
          do not store it.
        evidence: [github-token, client-side]
      data.scoped-credentials:
        status: partial
        how: >-
          Playground has no accounts, and no credential was found that it hands to the code. A
          GitHub token, if the visitor connects one, belongs to the whole Playground page and not to
          one site.
        evidence: [github-token, client-side]
      platform.patching:
        status: unknown
        how: >-
          No patching deadline or owner was found. The website has a weekly deployment schedule, old
          PHP branches stay available, and the browser is the visitor's to update.
        evidence: [weekly-deploy, php-versions, no-security-process]
      platform.pinned-components:
        status: partial
        how: >-
          PHP builds are pinned by release number. Whether their sources are checked against digests
          was not traced.
        evidence: [php-versions]
      detection.denied-attempts:
        status: partial
        how: >-
          A crash reaches the maintainers only if the visitor chooses to send a report. No record of
          blocked actions was found.
        evidence: [crash-reports]
      assurance.reporting-channel:
        status: unknown
        how: >-
          No reporting instructions were found in the repository. Whether the WordPress HackerOne
          programme covers Playground was not confirmed.
        evidence: [no-security-process]
      boundary.*: &browser-not-found
        status: unknown
        how: Nothing on this was found in Playground's documentation.
        evidence: [no-threat-model, no-security-process]
      data.*: *browser-not-found
      platform.*: *browser-not-found
      detection.*: *browser-not-found
      assurance.*: *browser-not-found

  cors-proxy:
    name: Playground's CORS proxy
    summary: >-
      A server that relays web requests for code running in browser Playground. It reads requests
      that the code chose, and never runs the code. It has the most explicit written rules of any
      part. Its deployment files name WP Cloud as the host; what confines it there was not found.
    execution: parsed
    boundaries: unknown
    evidence: [networking-bridge, proxy-domain, proxy-rules, proxy-host, no-threat-model]
    controls:
      intake.no-early-execution:
        status: enforced
        how: The proxy relays HTTP requests and responses. It does not run what they carry.
        evidence: [proxy-rules, proxy-limits]
      intake.safe-parsing:
        status: partial
        how: >-
          The proxy validates the target URL, accepts only HTTP and HTTPS, and limits methods and
          sizes. Parsing is done by PHP and curl, under an account that was not found.
        evidence: [proxy-refuses-private, proxy-limits]
      network.no-internal-reach:
        status: partial
        how: >-
          The proxy's own code resolves the target and refuses private addresses. No network rule
          behind that check was found.
        evidence: [proxy-refuses-private, proxy-rules]
      resources.storage:
        status: partial
        how: >-
          The code limits declared sizes to 1 MB for requests and 100 MB for responses, and will not
          serve until rate limiting is set up or waived. The README suggests 100 KB for requests. No
          bound on logs was found.
        evidence: [proxy-limits]
        disputed_by: [proxy-rules]
      data.no-ambient-secrets:
        status: absent
        how: >-
          By the deployment files, the proxy's process signs in to a database to keep rate limits.
          Since it runs no submitted code, this would matter only after a bug in the proxy.
        evidence: [proxy-database]
      data.untrusted-output:
        status: partial
        how: >-
          Responses are relayed from a domain of their own. Cookies are not forwarded, and
          `Authorization` only on request. No filtering of response bodies was found.
        evidence: [proxy-drops-credentials, proxy-rules, proxy-domain]
      assurance.reporting-channel:
        status: unknown
        how: No reporting instructions were found in the repository.
        evidence: [no-security-process]
      intake.*: &proxy-not-found
        status: unknown
        how: >-
          Nothing on this was found in Playground's documentation. The host's own configuration was
          not seen.
        evidence: [no-threat-model, no-security-process]
      privilege.*: *proxy-not-found
      filesystem.*: *proxy-not-found
      resources.*: *proxy-not-found
      data.*: *proxy-not-found
      platform.*: *proxy-not-found
      detection.*: *proxy-not-found
      assurance.*: *proxy-not-found

  node:
    name: Playground's PHP under Node.js
    summary: >-
      The `@php-wasm/node` library with its default options, inside a Node.js process that the user
      owns. Host files are hidden until the calling program mounts them, and the network is open.
      The documentation says the reverse on both points. WebAssembly is counted as a barrier, but no
      statement was found that the library is meant to hold hostile code.
    execution: runs
    reaches: [site, internet, local-network]
    evidence: [node-probe, node-always-networked, node-host-files-opt-in, no-node-guidance]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP reaches the machine only through JavaScript that runs with the user's full rights. The
          calling program can widen that with mounts or a handler that starts real commands.
        protects: [user-account]
        evidence: [node-always-networked, node-host-files-opt-in]
    controls:
      boundary.host-interface:
        status: partial
        how: >-
          PHP can call only what the library gives it. That includes a general TCP bridge, and no
          list of the rest was found. PHP can start no host program unless the calling program
          installs a handler.
        by: wasm
        evidence: [spawn-needs-handler, node-host-files-opt-in, node-tcp-proxy]
      filesystem.host-paths:
        status: partial
        how: >-
          PHP starts with a virtual file system, and the probe's canary files on the host were
          hidden. The calling program can mount host folders, up to the whole disk, and PHP can then
          write to them. The docs say that the host's file system is used directly.
        by: wasm
        evidence: [node-host-files-opt-in, node-probe]
        disputed_by: [node-docs]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          Files that the probe left were gone at the next launch. Whether a runtime is reused, and
          what is mounted, is up to the calling program.
        evidence: [node-probe]
      network.egress-default-deny:
        status: absent
        how: >-
          Every runtime gets a TCP proxy that connects to the host and port that PHP asks for. The
          docs say that network access needs a proxy which you supply.
        evidence: [node-always-networked, node-tcp-proxy]
        disputed_by: [node-docs]
      network.no-internal-reach:
        status: absent
        how: >-
          The probe connected to a listener on the host's loopback. The proxy does not filter
          destinations, so PHP can open a TCP connection to whatever the Node.js process can.
        evidence: [node-probe, node-tcp-proxy, node-always-networked]
        disputed_by: [node-docs]
      network.no-metadata:
        status: absent
        how: >-
          By the source, the proxy does not filter destinations; no metadata address was tried. On a
          cloud machine, any block has to come from outside the library.
        evidence: [node-tcp-proxy]
      network.dns-restricted:
        status: absent
        how: The proxy looks up any name that PHP connects to.
        evidence: [node-tcp-proxy]
      resources.memory:
        status: partial
        how: >-
          The default is 256 MB, but it is a `php.ini` setting that the script can raise for itself.
        evidence: [php-ini-limits]
      resources.deadline:
        status: absent
        how: There is no time limit by default. The calling program has to supply one.
        evidence: [php-ini-limits]
      data.no-ambient-secrets:
        status: partial
        how: >-
          PHP did not inherit the probe's canary variable from the host. One canary does not show
          that nothing else is passed, and the calling program can pass more.
        evidence: [node-probe]
      platform.pinned-components:
        status: partial
        how: >-
          PHP builds are pinned by release number. Whether their sources are checked against digests
          was not traced.
        evidence: [php-versions]
      assurance.reporting-channel:
        status: unknown
        how: No reporting instructions were found in the repository.
        evidence: [no-security-process]
      intake.*: &node-not-found
        status: unknown
        how: >-
          No guidance on this was found. Much of it is up to the program that uses the library and
          the machine that runs it.
        evidence: [no-node-guidance, no-security-process]
      boundary.*: *node-not-found
      privilege.*: *node-not-found
      filesystem.*: *node-not-found
      network.*: *node-not-found
      resources.*: *node-not-found
      data.*: *node-not-found
      platform.*: *node-not-found
      detection.*: *node-not-found
      assurance.*: *node-not-found

  cli:
    name: The Playground CLI
    summary: >-
      The `@wp-playground/cli` package, a local development server on the same runtime. Its `start`
      command mounts the current project and keeps the site between runs. The one barrier counted
      holds the PHP only: its pages' JavaScript is left to the user's browser, and what it writes to
      the project stays there. This package was read and not run.
    execution: runs
    reaches: [site, project-files, internet, local-network]
    evidence: [cli-uses-node-runtime, cli-auto-mounts, cli-keeps-site, node-tcp-proxy]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        how: >-
          PHP sees the mounted folders and an imitation shell. Whatever it writes to the project
          stays there, outside this boundary, for the user's other tools to read or run.
        protects: [user-account]
        evidence: [cli-uses-node-runtime, cli-uses-imitation-shell, cli-symlinks-off]
    controls:
      intake.no-early-execution:
        status: unknown
        how: >-
          A local Blueprint needs a consent flag to read the files beside it. What else handles a
          Blueprint outside WebAssembly was not traced.
        evidence: [blueprint-file-consent, no-node-guidance]
      boundary.host-interface:
        status: partial
        how: >-
          Processes that PHP starts go to an imitation shell with no real programs. PHP still has
          the mounted folders and a general TCP bridge.
        by: wasm
        evidence: [cli-uses-imitation-shell, imitation-shell, node-tcp-proxy]
      filesystem.host-paths:
        status: partial
        how: >-
          Only mounted folders are visible, and symlinks out of them are not followed by default.
          The `start` command mounts the current project, which PHP can write to.
        by: wasm
        evidence: [cli-auto-mounts, cli-symlinks-off, blueprint-file-consent]
      filesystem.fresh-per-run:
        status: absent
        how: >-
          The `start` command keeps the site between runs by design, and changes to mounted folders
          last.
        evidence: [cli-keeps-site, cli-auto-mounts]
      network.egress-default-deny:
        status: absent
        how: The runtime's TCP proxy connects to the host and port that PHP asks for.
        evidence: [node-tcp-proxy, node-always-networked, cli-uses-node-runtime]
      network.no-internal-reach:
        status: absent
        how: By the source, the runtime's TCP proxy does not filter destinations.
        evidence: [node-tcp-proxy, cli-uses-node-runtime]
      network.no-metadata:
        status: absent
        how: By the source, the runtime's TCP proxy does not filter destinations.
        evidence: [node-tcp-proxy, cli-uses-node-runtime]
      network.dns-restricted:
        status: absent
        how: The proxy looks up any name that PHP connects to.
        evidence: [node-tcp-proxy, cli-uses-node-runtime]
      network.ingress-restricted:
        status: absent
        how: >-
          By the source, the web server listens on all of the machine's interfaces, so any limit has
          to come from a firewall.
        evidence: [cli-listens-everywhere]
      resources.memory:
        status: partial
        how: >-
          The runtime's default is 256 MB, but it is a `php.ini` setting that the script can raise
          for itself.
        evidence: [php-ini-limits]
      resources.deadline:
        status: unknown
        how: The runtime's default is no time limit, and no limit added by the CLI was found.
        evidence: [php-ini-limits, no-node-guidance]
      platform.pinned-components:
        status: partial
        how: >-
          PHP builds are pinned by release number. Whether their sources are checked against digests
          was not traced.
        evidence: [php-versions]
      assurance.reporting-channel:
        status: unknown
        how: No reporting instructions were found in the repository.
        evidence: [no-security-process]
      intake.*: &cli-not-found
        status: unknown
        how: No guidance on this was found. Much of it is up to the user's machine.
        evidence: [no-node-guidance, no-security-process]
      boundary.*: *cli-not-found
      privilege.*: *cli-not-found
      filesystem.*: *cli-not-found
      network.*: *cli-not-found
      resources.*: *cli-not-found
      data.*: *cli-not-found
      platform.*: *cli-not-found
      detection.*: *cli-not-found
      assurance.*: *cli-not-found

  php-wasm-cli:
    name: The php-wasm command
    summary: >-
      The separate `@php-wasm/cli` package stands in for the `php` command, and like that command it
      is not confined. A script has the user's files, environment variables and shell. No claim that
      it is a sandbox was found.
    execution: runs
    reaches: [user-account, internet, local-network]
    evidence: [php-wasm-cli-unconfined, no-node-guidance]
    boundaries:
      wasm:
        kind: wasm
        name: PHP in WebAssembly
        bypassed: >-
          The command mounts the host's file system and passes PHP's commands to the real shell.
        evidence: [php-wasm-cli-unconfined]
    controls:
      boundary.host-interface:
        status: absent
        how: A script can start any program that the user can.
        evidence: [php-wasm-cli-unconfined]
      boundary.tenant-separation:
        status: absent
        how: Every script runs as the user, with the same files.
        evidence: [php-wasm-cli-unconfined]
      privilege.no-host-sharing:
        status: absent
        how: Commands run directly on the host.
        evidence: [php-wasm-cli-unconfined]
      filesystem.host-paths:
        status: absent
        how: The host's top-level folders are mounted.
        evidence: [php-wasm-cli-unconfined, node-host-files-opt-in]
      filesystem.no-control-socket:
        status: absent
        how: Through the shell, a script reaches any socket that the user can.
        evidence: [php-wasm-cli-unconfined]
      filesystem.fresh-per-run:
        status: absent
        how: Writes go to the host's disk and stay there.
        evidence: [php-wasm-cli-unconfined]
      network.egress-default-deny:
        status: absent
        how: The runtime's TCP proxy connects to the host and port that PHP asks for.
        evidence: [node-always-networked, node-tcp-proxy]
      network.no-internal-reach:
        status: absent
        how: By the source, the runtime's TCP proxy does not filter destinations.
        evidence: [node-tcp-proxy]
      network.no-metadata:
        status: absent
        how: By the source, the runtime's TCP proxy does not filter destinations.
        evidence: [node-tcp-proxy]
      network.dns-restricted:
        status: absent
        how: The proxy looks up any name that PHP connects to.
        evidence: [node-tcp-proxy]
      data.no-ambient-secrets:
        status: absent
        how: The user's environment variables and files are passed through.
        evidence: [php-wasm-cli-unconfined]
      assurance.reporting-channel:
        status: unknown
        how: No reporting instructions were found in the repository.
        evidence: [no-security-process]
      intake.*: &php-wasm-cli-not-found
        status: unknown
        how: >-
          No guidance on this was found. It depends on the machine and account that run the command.
        evidence: [no-node-guidance, no-security-process]
      boundary.*: *php-wasm-cli-not-found
      privilege.*: *php-wasm-cli-not-found
      filesystem.*: *php-wasm-cli-not-found
      network.*: *php-wasm-cli-not-found
      resources.*: *php-wasm-cli-not-found
      data.*: *php-wasm-cli-not-found
      platform.*: *php-wasm-cli-not-found
      detection.*: *php-wasm-cli-not-found
      assurance.*: *php-wasm-cli-not-found

evidence:
  # In a browser
  client-side:
    kind: source
    says: >-
      The introduction says that Playground runs wholly in the browser, in WebAssembly, with no
      login or backend, and leaves no lasting effects outside its sandbox.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/main/intro.md
    lines: [86, 86]
    contains: client-side in WebAssembly
    date: 2026-06-29
  guide-names-frame-isolation:
    kind: source
    says: >-
      The repository's guide for coding agents says that isolation by iframe stops untrusted code
      from running in the parent window.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: AGENTS.md
    lines: [298, 298]
    contains: Iframe-based isolation
    date: 2026-06-29
  browser-layers:
    kind: source
    says: >-
      The Playground page embeds `remote.html`, which starts a worker for PHP and a service worker
      that routes requests to it. WordPress is shown in a further frame. Both frames are loaded from
      paths on the same origin.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/23-architecture/08-browser-concepts.md
    lines: [7, 13]
    contains: remote.html
    date: 2026-06-29
  frame-purpose:
    kind: source
    says: >-
      The architecture docs explain the inner frame as a way to stop navigation from destroying the
      running app. They give no security reason.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/23-architecture/10-browser-iframe-rendering.md
    lines: [5, 23]
    contains: Iframe-based rendering
    date: 2026-06-29
  frame-sandbox:
    kind: source
    says: >-
      The inner frame's `sandbox` attribute allows scripts, same-origin access, forms, pop-ups,
      downloads and dialogs. It does not list top-level navigation.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/remote/remote.html
    lines: [79, 83]
    contains: allow-same-origin allow-scripts
    date: 2026-06-29
  blueprints-need-no-trust:
    kind: source
    says: >-
      The docs say that running someone else's Blueprint needs no trust, because Blueprints are JSON
      and cannot run arbitrary JavaScript.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/blueprints/01-index.md
    lines: [72, 76]
    contains: Trusted by default
    date: 2026-06-29
  blueprints-run-php:
    kind: source
    says: A Blueprint step runs PHP source supplied by the Blueprint's author.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/blueprints/src/lib/steps/run-php.ts
    lines: [1, 60]
    contains: runPHP
    date: 2026-06-29
  tabs-share-origin:
    kind: source
    says: >-
      Tabs are told apart by a scope in the URL's path, on one origin. The docs present scopes as a
      way to route messages.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/23-architecture/13-browser-scopes.md
    lines: [5, 19]
    contains: BroadcastChannel
    date: 2026-06-29
  saved-sites:
    kind: source
    says: Saved sites are folders under one root in the origin's private file system.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/website/src/lib/state/opfs/opfs-site-path.ts
    lines: [3, 14]
    contains: OPFS_SITES_ROOT_PATH
    date: 2026-06-29
  networking-on-by-default:
    kind: source
    says: Networking is on unless the Blueprint turns it off.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/blueprints/src/lib/v1/compile.ts
    lines: [411, 411]
    contains: "networking ?? true"
    date: 2026-06-29
  networking-was-off:
    kind: source
    says: In October 2024, networking was off unless the Blueprint turned it on.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: b1c6d5a3b7184f0c4f5f49a52000b3c940b8fd18
    path: packages/playground/blueprints/src/lib/compile.ts
    lines: [278, 278]
    contains: "networking ?? false"
    date: 2024-10-24
  networking-bridge:
    kind: source
    says: >-
      With networking on, PHP's traffic is carried by the browser's `fetch`, with a CORS proxy
      available. With it off, that bridge is not set up, and PHP's URL access and some network
      functions are disabled.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/remote/src/lib/playground-worker-endpoint.ts
    lines: [170, 202]
    contains: withNetworking
    date: 2026-06-29
  imitation-shell:
    kind: source
    says: >-
      A process that PHP starts goes to an imitation of a shell, written in TypeScript. Apart from a
      few stubbed terminal commands, it accepts only `php`, `ls` and `pwd`, and runs no program of
      the operating system.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/universal/src/lib/sandboxed-spawn-handler-factory.ts
    lines: [7, 88]
    contains: "['php', 'ls', 'pwd']"
    date: 2026-06-29
  browser-uses-imitation-shell:
    kind: source
    says: The browser's PHP worker is given the imitation shell.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/remote/src/lib/playground-worker-endpoint.ts
    lines: [267, 267]
    contains: sandboxedSpawnHandlerFactory
    date: 2026-06-29
  temporary-by-design:
    kind: source
    says: >-
      The limitations page says that each page load starts a fresh site, and that a refresh discards
      changes unless the user saves them.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/24-limitations/01-index.md
    lines: [14, 27]
    contains: Temporary by design
    date: 2026-06-29
  autosave-by-default:
    kind: source
    says: >-
      The website creates an autosaved site by default. It uses a temporary one when that is
      requested, saving is disabled or browser storage is unavailable.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/website/src/components/ensure-playground-site/ensure-playground-site-is-selected.tsx
    lines: [31, 61]
    contains: shouldUseTemporarySite
    date: 2026-06-29
  github-token:
    kind: source
    says: >-
      If a user connects GitHub, the token is held in the page's memory. Only development builds put
      it in `localStorage`.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/website/src/github/state.ts
    lines: [8, 24]
    contains: shouldStoreToken
    date: 2026-06-29
  crash-reports:
    kind: source
    says: >-
      Crash reports are not collected automatically. A user can choose to send one, and it goes to a
      WordPress Slack channel.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/23-architecture/10-browser-iframe-rendering.md
    lines: [27, 33]
    contains: Crash reports
    date: 2026-06-29
  weekly-deploy:
    kind: source
    says: >-
      The website's deployment workflow is scheduled for every Tuesday, and can be run on demand.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: .github/workflows/deploy-website.yml
    lines: [1, 7]
    contains: "'0 11 * * 2'"
    date: 2026-06-29
  php-versions:
    kind: source
    says: >-
      The bundled PHP builds are listed by exact release, from 8.5 back to old branches such as 7.4
      and 5.2.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/supported-php-versions.mjs
    lines: [15, 62]
    contains: lastRelease
    date: 2026-06-29

  # The CORS proxy
  proxy-rules:
    kind: source
    says: >-
      The proxy's design rules are to stream data, refuse private addresses, allow only GET, POST
      and OPTIONS, and pass no authentication headers unless the caller opts in. It suggests caps of
      100 KB for requests and 100 MB for responses.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/php-cors-proxy/README.md
    lines: [24, 32]
    contains: Design decisions
    date: 2026-06-29
  proxy-refuses-private:
    kind: source
    says: >-
      The proxy validates the URL, accepts only HTTP and HTTPS, resolves the host and refuses the
      request if an address is private.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/php-cors-proxy/cors-proxy-functions.php
    lines: [30, 75]
    contains: is_private_ip
    date: 2026-06-29
  proxy-limits:
    kind: source
    says: >-
      The proxy sets limits of 1 MB for requests and 100 MB for responses, relays only GET and POST,
      and refuses to serve until rate limiting is configured or explicitly waived.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/php-cors-proxy/cors-proxy.php
    lines: [6, 63]
    contains: MAX_REQUEST_SIZE
    date: 2026-06-29
  proxy-drops-credentials:
    kind: source
    says: >-
      The proxy strips cookies from requests, and forwards `Authorization` only if the caller opts
      in.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/php-cors-proxy/cors-proxy.php
    lines: [159, 183]
    contains: "$strictly_disallowed_headers"
    date: 2026-06-29
  proxy-host:
    kind: source
    says: >-
      The proxy is deployed through a workflow environment named for WP Cloud.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: .github/workflows/deploy-cors-proxy.yml
    lines: [68, 84]
    contains: cors-proxy-wp-cloud
    date: 2026-06-29
  proxy-database:
    kind: source
    says: >-
      The rate limiter in the proxy's deployment configuration connects to a database with a
      password held in a PHP constant.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/php-cors-proxy-deployment/cors-proxy-config.php
    lines: [44, 59]
    contains: mysqli_real_connect
    date: 2026-06-29
  proxy-domain:
    kind: source
    says: Production builds use a proxy on a separate domain unless told otherwise.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/remote/vite.config.ts
    lines: [48, 53]
    contains: wordpress-playground-cors-proxy.net
    date: 2026-06-29

  # Under Node.js
  node-probe:
    kind: probe
    says: >-
      A run of `posture probe` in `@php-wasm/node` 3.1.56, a later release than the source cited,
      with default options, PHP 8.3.33 and Node.js 25.8.2. PHP reached a listener on the host's
      loopback, and saw neither the canary files nor the canary variable. It tests defaults, and not
      resistance to escape.
    basis: observed
    path: evidence/php-wasm-node.json
  php-ini-limits:
    kind: source
    says: The default `php.ini` sets a memory limit of 256 MB and no time limit.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/universal/src/lib/php.ts
    lines: [326, 349]
    contains: "max_execution_time = 0"
    date: 2026-06-29
  node-always-networked:
    kind: source
    says: >-
      `@php-wasm/node` sets up networking each time it loads a runtime.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/node/src/lib/load-runtime.ts
    lines: [370, 382]
    contains: withNetworking
    date: 2026-06-29
  node-tcp-proxy:
    kind: source
    says: >-
      The library's proxy takes a host and port, resolves the name and opens a TCP connection. It
      checks that the port is valid, and has no list of allowed or refused destinations.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/node/src/lib/networking/outbound-ws-to-tcp-proxy.ts
    lines: [153, 250]
    contains: net.createConnection
    date: 2026-06-29
  node-host-files-opt-in:
    kind: source
    says: >-
      PHP has an in-memory file system. A separate function, which the calling program must choose
      to use, mounts the host's top-level folders into it.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/node/src/lib/use-host-filesystem.ts
    lines: [6, 13]
    contains: Enables host filesystem usage
    date: 2026-06-29
  spawn-needs-handler:
    kind: source
    says: >-
      A process is started only through a handler that the calling program supplies. Without one,
      the runtime reports that starting processes is unsupported.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/compile/php/phpwasm-emscripten-library.js
    lines: [498, 543]
    contains: are unsupported on this PHP instance
    date: 2026-06-29
  node-docs:
    kind: source
    says: >-
      The docs say that the Node.js package works directly on the host's files, and needs a proxy of
      your own for network access.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/developers/05-local-development/03-php-wasm-node.md
    lines: [15, 17]
    contains: custom WS proxy
    date: 2026-06-29
  cli-uses-node-runtime:
    kind: source
    says: The Playground CLI loads PHP through `@php-wasm/node`.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/blueprints-v1/worker-thread-v1.ts
    lines: [238, 238]
    contains: loadNodeRuntime
    date: 2026-06-29
  cli-symlinks-off:
    kind: source
    says: >-
      The CLI shares host folders through mount options. Following symlinks out of them is off by
      default and carries a security warning.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/run-cli.ts
    lines: [262, 271]
    contains: follow-symlinks
    date: 2026-06-29
  cli-auto-mounts:
    kind: source
    says: The CLI's `start` command detects and mounts the current project by default.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/run-cli.ts
    lines: [471, 476]
    contains: --no-auto-mount
    date: 2026-06-29
  blueprint-file-consent:
    kind: source
    says: >-
      A local Blueprint may read the files beside it only if the user passes a consent flag, which
      the docs present as a security measure.
    basis: docs
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/docs/site/docs/blueprints/06-bundles.md
    lines: [58, 58]
    contains: --blueprint-may-read-adjacent-files
    date: 2026-06-29
  cli-uses-imitation-shell:
    kind: source
    says: The CLI gives PHP the imitation shell.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/blueprints-v1/worker-thread-v1.ts
    lines: [184, 190]
    contains: sandboxedSpawnHandlerFactory
    date: 2026-06-29
  cli-listens-everywhere:
    kind: source
    says: >-
      The CLI's web server is started with a port and no address, which in Node.js means all
      interfaces.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/start-server.ts
    lines: [40, 55]
    contains: ".listen(options.port"
    date: 2026-06-29
  cli-keeps-site:
    kind: source
    says: >-
      The `start` command keeps the site in a folder under the user's home, unless a WordPress
      folder is mounted.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/cli/src/run-cli.ts
    lines: [1810, 1840]
    contains: .wordpress-playground/sites
    date: 2026-06-29
  php-wasm-cli-unconfined:
    kind: source
    says: >-
      `@php-wasm/cli` passes on the host's environment variables, runs PHP's commands in the real
      shell and mounts the host's file system.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/php-wasm/cli/src/main.ts
    lines: [94, 153]
    contains: useHostFilesystem
    date: 2026-06-29

  # Looked for and not found
  no-threat-model:
    kind: search
    says: >-
      No threat model was found. Nothing lists attackers, protected assets or non-goals, or says
      whether one site is protected from another on the same origin. The safety statements are short
      and spread over several pages.
    looked_in:
      - >-
        Playground as of 2026-07-01. The docs site, README, AGENTS.md and package READMEs were
        searched for "sandbox", "isolat", "untrusted", "threat model", "security" and "malicious".
      - Excerpts of GitHub issues and documentation pages.
    date: 2026-12-25
  no-security-process:
    kind: search
    says: >-
      No SECURITY.md, reporting instructions, advisory, escape detection or incident procedure was
      found for Playground. A policy for the whole WordPress organisation on GitHub was neither
      found nor ruled out.
    looked_in:
      - Playground's tree, changelog and Markdown as of 2026-07-01.
      - One web search for advisories. No advisory database was queried.
    date: 2026-12-25
  no-node-guidance:
    kind: search
    says: >-
      No statement was found on whether the Node.js packages are meant to hold hostile code, and no
      guidance on egress, time limits or an outer sandbox.
    looked_in:
      - >-
        Playground as of 2026-07-01. The docs site, README, AGENTS.md and package READMEs were
        searched for "sandbox", "isolat", "untrusted", "threat model", "security" and "malicious".
      - Excerpts of GitHub issues and documentation pages.
    date: 2026-12-25

open_questions:
  - >-
    Is one Playground site meant to be protected from another in the same browser, and the
    Playground page from the site that it shows?
  - >-
    The docs say that a stranger's Blueprint needs no trust. Is that still the intent, given that a
    Blueprint can run PHP, and that saving and networking are on by default?
  - >-
    Are `@php-wasm/node` and the Playground CLI meant to hold hostile code? If not, what outer
    sandbox does the team advise?
  - What confines the CORS proxy's server, and would anyone notice if its rules failed?
  - >-
    Where should an escape be reported privately? Does the WordPress HackerOne programme cover
    Playground?
