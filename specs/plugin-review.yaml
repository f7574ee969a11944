format: 1
id: plugin-review
name: WordPress plugin review
summary: >-
  Submitting a plugin to WordPress.org needs two-factor authentication. Plugin Check reads the
  upload without running it, and then a person reviews it. The reviewer may run it, and has
  Playground links for that. Since June 2026, every release also gets an automated security review;
  we could not tell whether that runs the plugin. The wordpress.org history that we could read ends
  in February 2025, so some of this may be out of date.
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
    A plugin's PHP and JavaScript, uploaded as a ZIP of up to 10 MB and, after approval, released
    through Subversion.
  submitters: registered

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
  directory-servers:
    name: The plugin directory's servers and database
    sensitivity: high
  reviewer-machine:
    name: A reviewer's computer and WordPress.org session
    sensitivity: high
  host-site:
    name: The files and database of the site that runs Plugin Check
    sensitivity: high
  test-site:
    name: A development site
    sensitivity: low
  developer-machine:
    name: The developer's computer
    sensitivity: high
  caller-job:
    name: The calling workflow's job
    sensitivity: high

out_of_scope:
  - What a plugin can do on a site that installs it, and how well review finds malicious plugins.
  - Public previews of published plugins. They open in Playground, which has its own page.
  - >-
    The Tide audit service, the block validator and the extraction of strings for translation. We
    did not trace them.
  - >-
    Submitting through WordPress.org's MCP server. A [later handbook
    page](https://github.com/WordPress/developer-plugins-handbook/blob/7a60d100d8c3d657eb513ff74f08d72e764f9b1e/wordpress-org/using-the-mcp-server/index.md),
    which may not be merged, says that the review is the same.

environments:
  upload-scan:
    name: Upload scan on wordpress.org
    summary: >-
      The ZIP is unpacked, and Plugin Check reads the files in a child process with a time limit.
      The plugin is not installed or activated. We found no description of the servers that do this.
      Later files, which may not be merged, also scan updates and ask a model to read a submission.
    execution: parsed
    boundaries: unknown
    evidence: [scan-command, static-checks, scan-rejects, updates-scanned, model-review, no-scan-isolation]
    controls:
      intake.attribution: &accounts
        status: enforced
        how: >-
          Each submission and release is tied to a WordPress.org account, and plugin authors need
          two-factor authentication. One who keeps breaking the guidelines can be banned.
        evidence: [login-required, two-factor-rule, submitter-recorded, release-account, authors-can-be-banned]
      intake.no-early-execution:
        status: enforced
        how: >-
          The scan reads a plugin and does not run it, for two independent reasons: it asks for a
          category that has only static checks, and it starts Plugin Check in a way that allows no
          others.
        evidence:
          - scan-command
          - static-checks
          - runtime-checks-category
          - runtime-needs-preload
          - cli-needs-early-start
          - runtime-needs-activation
      intake.safe-parsing:
        status: partial
        how: >-
          Uploads are capped at 10 MB and unpacked with the system's `unzip`. Files lose their
          execute bits, and archives, shell scripts and PHAR files are rejected by name. We did not
          find which account does the unpacking.
        evidence: [unzip, upload-cap, unexpected-files]
      resources.storage:
        status: partial
        how: >-
          The ZIP is capped at 10 MB, and its folder is deleted when the request ends. Any disk
          quota would be in the servers' own configuration.
        evidence: [upload-cap, temporary-folder]
      resources.deadline:
        status: partial
        how: >-
          The scan is told to stop after 45 seconds. Any limit on the rest of the request would be
          in the servers' own configuration.
        evidence: [scan-timeout, unzip]
      data.no-ambient-secrets:
        status: not-applicable
        how: >-
          No submitted code runs here, so none is given a secret. The scan gets only two environment
          variables, and loads the directory's own site, whose configuration is not public.
        evidence: [scan-command]
      data.untrusted-output:
        status: partial
        how: >-
          The upload handler escapes file names and result codes, and leaves the escaping of
          messages to Plugin Check. We did not trace other uses of a submission's text.
        evidence: [results-shown, sniffer-messages-escaped]
      detection.escape-signal:
        status: unknown
        how: >-
          Scans that fail or time out are reported to the team. We found no description of other
          monitoring, which may well be private.
        evidence: [scan-failures-logged, no-scan-isolation]
      assurance.reporting-channel:
        status: partial
        how: >-
          WordPress takes private reports through HackerOne, and an older policy lists the
          wordpress.org website as in scope. We could not read today's scope.
        evidence: [security-txt, bounty-scope]
      assurance.containment-plan:
        status: unknown
        how: >-
          There is a documented process for a vulnerable plugin. We found none for the review
          systems themselves.
        evidence: [vulnerable-plugin-process, no-scan-isolation]
      privilege.*: &scan-servers
        status: unknown
        how: This would be in the servers' own configuration, which we could not see.
        evidence: [no-scan-isolation]
      filesystem.*: *scan-servers
      resources.*: *scan-servers
      platform.*:
        status: unknown
        how: We found nothing on how these servers are updated, or how changes to them are checked.
        evidence: [no-scan-isolation]
      detection.*:
        status: unknown
        how: Monitoring is often private, and we found none described.
        evidence: [no-scan-isolation]
      assurance.*:
        status: unknown
        how: We found no account of tests or outside reviews of these servers. They may be private.
        evidence: [no-scan-isolation]

  reviewer-playground:
    name: A reviewer's Playground link
    summary: >-
      The review screen offers two links that open the submission in Playground, in the reviewer's
      browser. One activates the plugin, and the other opens Plugin Check with the plugin inactive.
      A link needs no WordPress.org login, is for one ZIP, and expires within a week. Playground's
      boundary applies.
    inherits: playground/browser
    execution: may-run
    evidence:
      - review-screen-links
      - links-open-playground
      - preview-activates
      - blueprint-needs-no-login
      - preview-link-expires
    controls:
      network.egress-default-deny:
        status: absent
        how: The Blueprint made for reviewers turns networking on.
        evidence: [preview-networking]

  reviewer-machine:
    name: A reviewer's own machine
    run_by: Each reviewer, on their own computer
    summary: >-
      The handbook says that reviewers download and review the code. Its page on adopting a plugin
      adds that they test it. We found nothing on where they do so.
    execution: may-run
    boundaries: unknown
    evidence: [manual-review, team-tests-code, no-reviewer-rule]

  release-scan:
    name: Automated review of releases
    summary: >-
      Since June 2026, each release waits while several AI models and Jetpack Scan analyse its
      changes, and a high risk score keeps it from being offered as an update. The Plugin Handbook
      describes this. A single file, which may not be merged, sends releases to a service called
      Gandalf, which can report a finding as reproduced. We found nothing that says whether the
      plugin is run.
    execution: may-run
    boundaries: unknown
    evidence: [release-review-handbook, review-announcement, gandalf-scan, no-release-scan-isolation]
    controls:
      intake.attribution: *accounts
      intake.screening:
        status: not-applicable
        how: This review is itself the screening. A person has reviewed the plugin's first version.
        evidence: [manual-review, release-review-handbook]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. We could not confirm that it covers
          this service.
        evidence: [security-txt, no-release-scan-isolation]
      intake.*: &behind-the-scenes
        status: unknown
        how: >-
          We found no description of how the service handles a release, or of where it runs. The
          announcement says that much of this work stays behind the scenes.
        evidence: [no-release-scan-isolation]
      boundary.*: *behind-the-scenes
      privilege.*: *behind-the-scenes
      filesystem.*: *behind-the-scenes
      network.*: *behind-the-scenes
      resources.*: *behind-the-scenes
      data.*: *behind-the-scenes
      platform.*: *behind-the-scenes
      detection.*:
        status: unknown
        how: Monitoring is often private, and we found none described.
        evidence: [no-release-scan-isolation]
      assurance.*:
        status: unknown
        how: We found no account of tests, outside reviews or an incident plan. They may be private.
        evidence: [no-release-scan-isolation]

  plugin-check-runtime:
    name: Plugin Check's runtime mode
    run_by: Each developer, on their own site
    summary: >-
      A tool for checking your own plugin, and no part of wordpress.org's review. Its docs advise
      against use in production. It does not claim to be a sandbox: what is missing below follows
      from its purpose.
    execution: runs
    reaches: [host-site]
    evidence: [runtime-needs-activation, test-environment, no-containment-claim]
    boundaries:
      test-tables:
        kind: other
        name: A second set of database tables
        how: Checks use a second set of tables, with only the plugin under test active.
        bypassed: It is there to prevent accidents. The plugin runs in the site's own PHP process.
        evidence: [test-environment, table-prefix, shared-installation]
    controls:
      intake.no-early-execution:
        status: absent
        how: The plugin must already be active on the site before it is checked.
        evidence: [runtime-needs-activation]
      boundary.host-interface:
        status: absent
        how: The plugin can call whatever the site's PHP can.
        evidence: [test-environment, runtime-needs-activation]
      boundary.tenant-separation:
        status: absent
        how: >-
          The plugin shares the site's installation and database connection. The separation that the
          docs describe is one of tables and active plugins.
        evidence: [table-prefix, shared-installation]
        disputed_by: [test-environment]
      filesystem.host-paths:
        status: absent
        how: The plugin sees the site's files, as any active plugin does.
        evidence: [runtime-needs-activation, shared-installation]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          Clean-up drops the test tables and removes the tool's own file. Anything else that the
          plugin wrote stays.
        evidence: [clean-up]
      data.no-ambient-secrets:
        status: absent
        how: The plugin has the site's own configuration and database connection.
        evidence: [table-prefix, shared-installation]
      assurance.reporting-channel:
        status: enforced
        how: Plugin Check has a security policy, which sends private reports to HackerOne.
        evidence: [plugin-check-security-policy]

  wp-env:
    name: wp-env on a developer's machine
    run_by: Each developer, on their own computer
    summary: >-
      WordPress's tool for a local development site in Docker. We found no sign that wordpress.org's
      plugin review uses it, and it does not claim to be a sandbox. An experimental option starts
      the Playground CLI in place of Docker. We read version 11.16.0 and did not run it.
    execution: runs
    reaches: [test-site]
    evidence: [wp-env-containers, wp-env-playground, no-wp-env-claim]
    boundaries:
      container:
        kind: container
        name: The wp-env container layer
        how: The plugin's PHP runs in a development site inside Docker.
        bypassed: >-
          A project's wp-env settings are trusted, as its build scripts are. The containers are not
          counted, since the plugin and those settings usually have one author.
        protects: [developer-machine]
        evidence: [wp-env-containers, wp-env-settings]
    controls:
      intake.no-early-execution:
        status: absent
        how: A project's settings can name set-up commands, which run outside the containers.
        evidence: [wp-env-settings]
      privilege.non-root:
        status: partial
        how: PHP runs with the user id of whoever started wp-env, which may be root.
        evidence: [wp-env-containers]
      privilege.no-host-sharing:
        status: partial
        how: >-
          The containers are not privileged and share no host namespace. Set-up commands run outside
          them.
        evidence: [wp-env-containers, wp-env-settings]
      privilege.capabilities:
        status: absent
        how: The containers keep Docker's default capabilities.
        evidence: [wp-env-containers]
      privilege.no-escalation:
        status: absent
        how: The developer's account has `sudo` inside the containers, by design.
        evidence: [wp-env-sudo]
      filesystem.host-paths:
        status: absent
        how: The project's folders are mounted writable, with any others that its settings name.
        evidence: [wp-env-containers]
      filesystem.no-control-socket:
        status: partial
        how: wp-env mounts no Docker socket itself. The project's settings choose the other mounts.
        evidence: [wp-env-containers]
      filesystem.read-only-base:
        status: absent
        how: The containers' root file systems are writable.
        evidence: [wp-env-containers]
      network.ingress-restricted:
        status: absent
        how: >-
          Ports are published with no address, so any limit comes from Docker's settings or a
          firewall.
        evidence: [wp-env-containers]

  plugin-check-action:
    name: The Plugin Check GitHub Action
    run_by: Each developer, in their own GitHub workflow
    summary: >-
      A developer's own workflow activates their plugin in wp-env and runs the runtime checks. This
      is no part of wordpress.org's review. The caller chooses the runner, so none is counted here;
      one hosted by GitHub would add a single-use virtual machine.
    inherits: plugin-review/wp-env
    execution: runs
    evidence: [action-activates-plugin, no-wp-env-claim]
    boundaries:
      container:
        kind: container
        name: The wp-env container layer
        how: The plugin's PHP runs in a development site inside Docker.
        bypassed: >-
          The action keeps the repository's own wp-env settings, which are trusted as its build
          scripts are.
        protects: [caller-job]
        evidence: [action-keeps-config, wp-env-settings]
    controls:
      data.no-ambient-secrets:
        status: partial
        how: >-
          The action passes the repository's token only to its reporting step. What else the job
          holds is up to the caller.
        evidence: [action-token]
      platform.pinned-components:
        status: partial
        how: >-
          The other actions that it uses are pinned by commit. wp-env and Plugin Check are installed
          without naming a version.
        evidence: [action-pins, action-keeps-config, action-installs-checker]

evidence:
  # The upload scan
  login-required:
    kind: source
    says: >-
      Submitting needs a WordPress.org account, with two-factor authentication if the account is one
      that requires it.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload.php
    lines: [52, 66]
    contains: user_requires_2fa
    date: 2025-02-27
  two-factor-rule:
    kind: link
    says: >-
      Two-factor authentication has been mandatory for plugin and theme authors since October 2024.
      Read as an excerpt.
    basis: docs
    url: https://make.wordpress.org/plugins/tag/2fa/
    date: 2026-12-29
  submitter-recorded:
    kind: source
    says: A first submission records the submitter's account and IP address.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [481, 508]
    contains: _author_ip
    date: 2025-02-27
  authors-can-be-banned:
    kind: source
    says: >-
      Repeated violations can lead to an author's plugins being removed and the author being banned.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/detailed-plugin-guidelines/index.md
    lines: [21, 21]
    contains: banned from hosting plugins
    date: 2026-02-25
  release-account:
    kind: source
    says: Subversion uses the author's WordPress.org account.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/how-to-use-subversion/index.md
    lines: [24, 24]
    contains: Your account for SVN
    date: 2026-02-25
  upload-cap:
    kind: source
    says: Uploads are capped at 10 MB.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-plugin-directory.php
    lines: [71, 73]
    contains: upload_size_limit
    date: 2025-02-27
  unzip:
    kind: source
    says: >-
      The ZIP is unpacked with the system's `unzip`, and file modes are reset so that no file is
      executable.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/tools/class-filesystem.php
    lines: [57, 75]
    contains: unzip -DD
    date: 2025-02-27
  temporary-folder:
    kind: source
    says: Each upload has its own folder, which is deleted when the request ends.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/tools/class-filesystem.php
    lines: [28, 46]
    contains: register_shutdown_function
    date: 2025-02-27
  unexpected-files:
    kind: source
    says: >-
      Version-control folders, and files named as shell scripts, PHAR files or archives, are
      rejected.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [117, 137]
    contains: $unexpected_files
    date: 2025-02-27
  scan-command:
    kind: source
    says: >-
      Plugin Check is started through WP-CLI on the unpacked folder, for the `plugin_repo` category,
      with two environment variables and no `--require`.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [680, 702]
    contains: --categories=plugin_repo
    date: 2025-02-27
  static-checks:
    kind: source
    says: Static checks use code sniffers or pattern searches, and do not run the plugin.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: docs/technical-overview.md
    lines: [22, 28]
    contains: without running any code
    date: 2026-07-01
  runtime-checks-category:
    kind: source
    says: This runtime check is in the performance category, as the other four are.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/Checks/Performance/Enqueued_Scripts_Size_Check.php
    lines: [68, 68]
    contains: CATEGORY_PERFORMANCE
    date: 2026-07-01
  runtime-needs-preload:
    kind: source
    says: Under WP-CLI, only static checks run unless Plugin Check is preloaded with `--require`.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: README.md
    lines: [37, 37]
    contains: only static checks can be executed
    date: 2026-07-01
  cli-needs-early-start:
    kind: source
    says: Under WP-CLI, runtime checks are refused unless Plugin Check was started early.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/CLI_Runner.php
    lines: [238, 248]
    contains: initialized_early
    date: 2026-07-01
  runtime-needs-activation:
    kind: source
    says: Runtime checks are allowed only for a plugin that is active on the site.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/Abstract_Check_Runner.php
    lines: [585, 591]
    contains: is_plugin_active
    date: 2026-07-01
  scan-timeout:
    kind: source
    says: The handler signals the scan to stop once it has run for 45 seconds.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [711, 723]
    contains: proc_terminate
    date: 2025-02-27
  scan-rejects:
    kind: source
    says: An upload that fails Plugin Check is normally rejected, with the results.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [408, 424]
    contains: failed_checks
    date: 2025-02-27
  results-shown:
    kind: source
    says: The handler escapes file names and codes, and treats messages as already escaped.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [820, 829]
    contains: Already escaped
    date: 2025-02-27
  sniffer-messages-escaped:
    kind: source
    says: Plugin Check escapes the code sniffer's messages.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/Checks/Abstract_PHP_CodeSniffer_Check.php
    lines: [145, 145]
    contains: esc_html( $file_message['message'] )
    date: 2026-07-01
  scan-failures-logged:
    kind: source
    says: Scans that fail, end in an error or time out are posted to Slack.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [837, 890]
    contains: notify_slack
    date: 2025-02-27
  vulnerable-plugin-process:
    kind: source
    says: >-
      For a confirmed vulnerability, the security team contacts the author, and may pull or fix the
      plugin.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/plugin-security/index.md
    lines: [5, 7]
    contains: WordPress Security Team
    date: 2026-02-25
  security-txt:
    kind: source
    says: >-
      The site's `security.txt` names the WordPress HackerOne programme for core software, and an
      email address for problems in hosted plugins.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/mu-plugins/pub/wporg-well-known.php
    lines: [41, 49]
    contains: hackerone.com/wordpress
    date: 2025-02-27
  bounty-scope:
    kind: link
    says: >-
      The security policy from the time of WordPress 5.5 lists the wordpress.org website among the
      HackerOne programme's main targets.
    basis: docs
    url: https://github.com/WordPress/wordpress-develop/blob/088093f959c21b9bc92aa8cdb5bda3f38d016f64/SECURITY.md
    date: 2026-12-25

  # Changes in 2026. These are links, since no clone that we could read has them.
  review-announcement:
    kind: link
    says: >-
      The "Protect The Shire" announcement describes a temporary wait of up to 24 hours before
      plugin and theme releases reach automatic updates, and a reviewer called Gandalf. Read in
      copies.
    basis: docs
    url: https://wordpress.org/news/2026/06/pts/
    date: 2026-06-05
  release-review-handbook:
    kind: link
    says: >-
      The handbook says that AI models and Jetpack Scan analyse each release during its wait, and
      that a high score blocks it. It does not name Gandalf, or say whether the plugin is run. Read
      in a third party's copy.
    basis: docs
    url: https://developer.wordpress.org/plugins/wordpress-org/automated-security-review/
    date: 2026-12-29
  updates-scanned:
    kind: link
    says: >-
      A job scans updates with Plugin Check, still without `--require`. Read as a single file, which
      may not be merged.
    basis: code
    url: https://github.com/WordPress/wordpress.org/blob/13c6156306165eda7ff12b90667fc3d9f847224b/wordpress.org/public_html/wp-content/plugins/plugin-directory/jobs/class-plugin-scan.php
    date: 2026-12-25
  model-review:
    kind: link
    says: >-
      A job sends a submission's text to a model and leaves a note for reviewers. Read in part, as a
      single file, which may not be merged.
    basis: code
    url: https://github.com/WordPress/wordpress.org/blob/8259f914d0652ee858a1c08cdf97ae17d3312bfb/wordpress.org/public_html/wp-content/plugins/plugin-directory/jobs/class-plugin-automated-review.php
    date: 2026-12-25
  gandalf-scan:
    kind: link
    says: >-
      A job sends the address of a release's ZIP to Gandalf, at a host name of its own, and a
      finding can come back as reproduced. Read as a single file, which may not be merged.
    basis: code
    url: https://github.com/WordPress/wordpress.org/blob/0fa51bef2f114bddc444ae7dc13c62d6c22aed9a/wordpress.org/public_html/wp-content/plugins/plugin-directory/jobs/class-plugin-scan-gandalf.php
    date: 2026-12-25

  # Review by a person
  manual-review:
    kind: source
    says: Reviewers download the code and review it for security, documentation and presentation.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/plugin-developer-faq/index.md
    lines: [35, 35]
    contains: manually download
    date: 2026-02-25
  team-tests-code:
    kind: source
    says: >-
      When someone adopts a plugin, the team reviews and tests their ZIP, and treats it as a new
      plugin.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/take-over-an-existing-plugin/index.md
    lines: [60, 60]
    contains: review it and test it
    date: 2026-02-25
  review-screen-links:
    kind: source
    says: >-
      For each ZIP, the review screen has a download link, a preview link and a Plugin Check link.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/admin/metabox/class-review-tools.php
    lines: [138, 152]
    contains: preview_link_zip
    date: 2025-02-27
  links-open-playground:
    kind: source
    says: The preview and Plugin Check links open playground.wordpress.net.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-template.php
    lines: [778, 792]
    contains: playground.wordpress.net
    date: 2025-02-27
  preview-activates:
    kind: source
    says: The preview activates the plugin. The Plugin Check link leaves it inactive.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [145, 164]
    contains: $activate_plugin = false
    date: 2025-02-27
  preview-networking:
    kind: source
    says: The Blueprint made for reviewers turns networking on.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [166, 178]
    contains: "'networking' => true"
    date: 2025-02-27
  blueprint-needs-no-login:
    kind: source
    says: Playground fetches the Blueprint without WordPress.org's cookies.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [16, 22]
    contains: without cookie credentials
    date: 2025-02-27
  preview-link-expires:
    kind: source
    says: A preview link is tied to one ZIP and expires within a week.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-template.php
    lines: [817, 840]
    contains: preview_link_tick
    date: 2025-02-27

  # Tools that developers run
  test-environment:
    kind: source
    says: >-
      Runtime checks are kept apart from the real site by their own tables, and by activating only
      one plugin. The aim is to prevent unintended changes, and the docs advise against use in
      production.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: docs/technical-overview.md
    lines: [56, 66]
    contains: Separate Database Tables
    date: 2026-07-01
  table-prefix:
    kind: source
    says: The test tables use a longer prefix on the site's own database connection.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Traits/Amend_DB_Base_Prefix.php
    lines: [39, 60]
    contains: set_prefix
    date: 2026-07-01
  shared-installation:
    kind: source
    says: >-
      Set-up copies a file into the site's own `wp-content`, so the checks share that installation.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/Runtime_Environment_Setup.php
    lines: [88, 94]
    contains: object-cache.copy.php
    date: 2026-07-01
  clean-up:
    kind: source
    says: Clean-up drops the test copies of WordPress's tables and removes that file.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: includes/Checker/Runtime_Environment_Setup.php
    lines: [105, 140]
    contains: clean_up
    date: 2026-07-01
  plugin-check-security-policy:
    kind: source
    says: Security problems in Plugin Check go to the WordPress HackerOne programme.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: 597908a67eea91c5025dc309692c889a2773dfb6
    path: SECURITY.md
    lines: [1, 5]
    contains: hackerone.com/wordpress
    date: 2026-07-01
  wp-env-containers:
    kind: link
    says: >-
      wp-env writes a Compose file with Docker's default confinement, writable mounts, the caller's
      user id and ports with no address. It asks for no privileged mode, host namespace or Docker
      socket. Read in the published package, 11.16.0, which names this commit.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/56d8058eda6e30c4cc8bfc37818fa6ed972f7dc2/packages/env/lib/runtime/docker/build-docker-compose-config.js
    date: 2026-12-25
  wp-env-sudo:
    kind: link
    says: The images give the caller's user id `sudo`. Read in version 11.16.0.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/56d8058eda6e30c4cc8bfc37818fa6ed972f7dc2/packages/env/lib/runtime/docker/docker-config.js
    date: 2026-12-25
  wp-env-settings:
    kind: link
    says: Lifecycle commands from a project's settings run on the host. Read in version 11.16.0.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/56d8058eda6e30c4cc8bfc37818fa6ed972f7dc2/packages/env/lib/execute-lifecycle-script.js
    date: 2026-12-25
  wp-env-playground:
    kind: link
    says: A second runtime starts the Playground CLI. Read in version 11.16.0.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/56d8058eda6e30c4cc8bfc37818fa6ed972f7dc2/packages/env/lib/runtime/playground/index.js
    date: 2026-12-25
  action-activates-plugin:
    kind: source
    says: The action activates the plugin in wp-env and runs Plugin Check with runtime checks.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [223, 228]
    contains: wp plugin activate $PLUGIN_SLUG
    date: 2026-08-18
  action-keeps-config:
    kind: source
    says: >-
      The action adds to the repository's own `.wp-env.json`, and installs wp-env without naming a
      version.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [118, 155]
    contains: Merge the settings this action needs
    date: 2026-08-18
  action-installs-checker:
    kind: source
    says: The action installs Plugin Check without naming a version.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [192, 196]
    contains: wp plugin install plugin-check
    date: 2026-08-18
  action-pins:
    kind: source
    says: The three other actions that it uses are named by full commit id.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [88, 261]
    contains: nick-fields/retry@ad984534de44a9489a53aefd81eb77f87c70dc60
    date: 2026-08-18
  action-token:
    kind: source
    says: The repository's token is an input of the step that processes the results.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [252, 258]
    contains: INPUT_REPO_TOKEN
    date: 2026-08-18

  # Looked for and not found
  no-scan-isolation:
    kind: search
    says: >-
      We found no public description of how the servers that unpack and scan uploads are confined,
      patched or monitored.
    looked_in:
      - >-
        The upload code in WordPress/wordpress.org as of 2025-02-27, read in the fork
        jonathanbossenger/wordpress.org. The plugin directory was also searched for "sandbox" and
        "isolat".
      - WordPress/developer-plugins-handbook as of 2026-02-25, searched for the same words.
      - Excerpts of the reviewer handbook on make.wordpress.org and of Meta Trac.
    date: 2026-12-25
  no-release-scan-isolation:
    kind: search
    says: We found no description of where the automated review runs, or of how it is confined.
    looked_in:
      - >-
        Copies of the handbook's page and the announcement, the job that calls Gandalf, and excerpts
        of pull requests.
    date: 2026-12-29
  no-reviewer-rule:
    kind: search
    says: We found no guidance on where a reviewer runs a downloaded submission.
    looked_in:
      - >-
        WordPress/developer-plugins-handbook as of 2026-02-25 and WordPress/contributor-handbook as
        of 2026-07-01, searched for "sandbox" and "isolat".
      - Excerpts of the reviewer handbook on make.wordpress.org, which we could not read in full.
    date: 2026-12-25
  no-containment-claim:
    kind: search
    says: >-
      Plugin Check's docs make no claim to hold hostile code, and describe no limits for runtime
      checks.
    looked_in:
      - >-
        Plugin Check's Markdown files and readme.txt as of 2026-07-01, searched for "sandbox",
        "isolat" and "untrusted" in the fork Zezo-Ai/plugin-check.
    date: 2026-12-25
  no-wp-env-claim:
    kind: search
    says: >-
      We found no claim that wp-env or the action holds hostile code, and no egress rule, resource
      limit or monitoring in either.
    looked_in:
      - The README and the Docker set-up code of `@wordpress/env` 11.16.0.
      - action.yml in WordPress/plugin-check-action as of 2026-08-18.
    date: 2026-12-25

open_questions:
  - >-
    For the Plugins team: does the automated review of releases run the plugin, or only read it? A
    sentence on the handbook's page would settle it for every author.
  - >-
    For the Plugins team: when a reviewer wants to try a plugin, is Playground the usual place? If
    some use their own machines, is there guidance that we could link to?
  - >-
    For the Meta team, in private: in general terms, what keeps the upload scan and the review of
    releases apart from the rest of wordpress.org?
  - >-
    For the Meta team, in private: would someone be alerted if a submission reached beyond one of
    those places? A yes or no would be plenty.
  - >-
    For the Meta team: is HackerOne the right place for a private report about the review systems
    themselves?
