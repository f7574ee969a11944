format: 1
id: plugin-review
name: WordPress plugin review
summary: >-
  By the source, a plugin submitted to WordPress.org is scanned without being run, and then read by
  a person. It may run later: in a reviewer's browser, on a reviewer's machine or, for an approved
  block plugin, in a test job at GitHub. Plugin Check's runtime mode is a separate tool for a
  developer's own site; it guards against accidents and is not a sandbox. The wordpress.org source
  cited here dates from October 2024, and newer code exists.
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
    name: A throwaway test site
    sensitivity: low
  caller-job:
    name: The calling workflow's runner, checkout and tokens
    sensitivity: high
  reporting-secret:
    name: The test job, with its secret for reporting to WordPress.org
    sensitivity: high
  github-hosts:
    name: GitHub's hosts and other jobs
    sensitivity: high

out_of_scope:
  - What a plugin can do on a site that installs it, and how well review finds malicious plugins.
  - Public previews of published plugins. They open in Playground, which has its own page.
  - Any scanner added after October 2024. Unverified signs of some appear among the open questions.

environments:
  upload-scan:
    name: Upload scan on wordpress.org
    summary: >-
      The ZIP is unpacked and Plugin Check reads the files, in a child process with a time limit.
      The protection is that the plugin is not installed or activated there. That is inferred from
      the source, since the production configuration is not public. What would confine a bug in the
      unpacker or the scanner was not found.
    execution: parsed
    boundaries: unknown
    evidence:
      - scan-command
      - static-checks
      - runtime-needs-preload
      - runtime-needs-activation
      - no-scan-isolation
    controls:
      intake.attribution:
        status: partial
        how: >-
          An upload needs an account, with two-factor authentication where that is required, and a
          first submission records the account and its IP address. How an account is stopped was not
          traced.
        evidence: [login-required, submitter-recorded]
      intake.no-early-execution:
        status: enforced
        how: >-
          Runtime checks need both a preload option and an active plugin. The command has no such
          option and is given only an unpacked folder. This is inferred from the source; the
          production WP-CLI configuration is not public.
        evidence:
          - scan-command
          - static-checks
          - runtime-needs-preload
          - cli-needs-early-start
          - runtime-needs-activation
      intake.safe-parsing:
        status: partial
        how: >-
          Uploads are capped. The web request unpacks them with the system's `unzip`, under an
          account that was not found. Files then lose their execute bits, and archives, shell
          scripts and PHAR files among them are rejected by name.
        evidence: [unzip, upload-cap, unexpected-files]
      resources.storage:
        status: partial
        how: >-
          The ZIP is capped at 10 MB and its folder is deleted when the request ends. No bound on
          the unpacked size was found.
        evidence: [upload-cap, temporary-folder]
      resources.deadline:
        status: partial
        how: The scan is given 45 seconds. The unpacking step sets no limit of its own.
        evidence: [scan-timeout, unzip]
      data.no-ambient-secrets:
        status: unknown
        how: >-
          The scan starts WP-CLI against the live plugin directory site. Which credentials that
          process holds was not found.
        evidence: [scan-command, no-scan-isolation]
      data.untrusted-output:
        status: partial
        how: >-
          Scan results are escaped before they are shown as HTML. Other uses of a submission's text
          were not traced.
        evidence: [results-escaped]
      detection.escape-signal:
        status: unknown
        how: >-
          Failed and timed-out scans are posted to Slack. That shows a broken scan; no signal for an
          escape was found.
        evidence: [scan-failures-logged, no-escape-procedure]
      assurance.reporting-channel:
        status: partial
        how: >-
          WordPress takes private reports through HackerOne. The programme covered wordpress.org in
          2017, but the site's `security.txt` describes it as for WordPress core. Today's scope was
          not confirmed.
        evidence: [security-txt, bounty-scope-at-launch]
      assurance.containment-plan:
        status: unknown
        how: >-
          There is a documented process for a vulnerable plugin. None was found for a breach of the
          review systems.
        evidence: [vulnerable-plugin-process, no-escape-procedure]
      privilege.*: &scan-not-found
        status: unknown
        how: >-
          Nothing on this was found. It would be part of the servers' own configuration and
          procedures.
        evidence: [no-scan-isolation, no-escape-procedure]
      filesystem.*: *scan-not-found
      resources.*: *scan-not-found
      platform.*: *scan-not-found
      detection.*: *scan-not-found
      assurance.*: *scan-not-found

  reviewer-playground:
    name: A reviewer's Playground link
    summary: >-
      The review screen offers two links that open the submission in Playground, in the reviewer's
      browser. The preview activates the plugin; the Plugin Check link installs it inactive.
      Playground's boundary applies. Whether reviewers use the links was not found.
    inherits: playground/browser
    execution: may-run
    evidence: [review-screen-links, links-open-playground, preview-activates, throwaway-admin]
    controls:
      network.egress-default-deny:
        status: absent
        how: The Blueprint made for reviewers turns networking on.
        evidence: [preview-networking]
      data.scoped-credentials:
        status: partial
        how: >-
          No WordPress.org login is passed to Playground, and the administrator's password is a
          placeholder for the throwaway site. The link carries a key for one unpublished ZIP, which
          lasts up to a week. A GitHub token, if the reviewer connects one, belongs to the whole
          Playground page.
        evidence: [preview-link-expires, throwaway-admin, blueprint-needs-no-login, github-token]

  reviewer-machine:
    name: A reviewer's own machine
    summary: >-
      Review is documented as downloading the code and reading it. No rule was found on whether a
      reviewer may run it, or inside what.
    execution: may-run
    boundaries: unknown
    evidence: [manual-review, handbook-says-download, review-screen-links, no-reviewer-rule]
    controls:
      intake.attribution:
        status: partial
        how: Each submission is tied to an account. How an account is stopped was not traced.
        evidence: [login-required, submitter-recorded]
      intake.screening:
        status: partial
        how: >-
          The upload scan comes first, and rejects a plugin that breaks the directory's rules. It
          has exemptions, and an upload for which it gives no result goes on to a reviewer.
        evidence: [scan-rejects, unexpected-files, scan-can-be-skipped, scan-verdict]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress has private reporting channels. Whether they cover a reviewer's own machine was
          not found.
        evidence: [security-txt, no-reviewer-rule]
      intake.*: &reviewer-not-found
        status: unknown
        how: No rule on this was found. It may differ from one reviewer to the next.
        evidence: [no-reviewer-rule, no-escape-procedure]
      boundary.*: *reviewer-not-found
      privilege.*: *reviewer-not-found
      filesystem.*: *reviewer-not-found
      network.*: *reviewer-not-found
      resources.*: *reviewer-not-found
      data.*: *reviewer-not-found
      platform.*: *reviewer-not-found
      detection.*: *reviewer-not-found
      assurance.*: *reviewer-not-found

  plugin-check-runtime:
    name: Plugin Check's runtime mode
    summary: >-
      Anyone can install Plugin Check and have it run a plugin on their own site. This is not part
      of the upload scan. The tool aims to prevent unintended changes, and its docs advise against
      use in production. No claim that it holds hostile code was found. Any real barrier is the
      user's to add, and none is counted here.
    execution: runs
    reaches: [host-site]
    evidence:
      - runtime-needs-activation
      - test-environment
      - shared-installation
      - no-containment-claim
    boundaries:
      test-tables:
        kind: other
        name: A second set of database tables
        how: Checks use a second set of tables, with only the plugin under test active.
        bypassed: >-
          It prevents accidents. The plugin runs in the site's own PHP process, with the same files
          and database connection.
        evidence: [test-environment, table-prefix, shared-installation]
    controls:
      intake.no-early-execution:
        status: absent
        how: >-
          The plugin must already be active on the site, so it has run before the test environment
          is set up.
        evidence: [runtime-needs-activation]
      boundary.host-interface:
        status: absent
        how: >-
          The plugin can call whatever the site's PHP can. The tool's two measures do not limit
          that.
        evidence: [test-environment, runtime-needs-activation]
      boundary.tenant-separation:
        status: absent
        how: >-
          The plugin shares the site's installation and database connection. Only the table prefix
          and the list of active plugins differ. The docs describe it as kept apart from the real
          site, with the aim of avoiding unintended changes.
        evidence: [table-prefix, shared-installation]
        disputed_by: [test-environment]
      filesystem.host-paths:
        status: absent
        how: The plugin sees the site's files as any active plugin does.
        evidence: [shared-installation]
      filesystem.fresh-per-run:
        status: partial
        how: >-
          Clean-up drops the test copies of WordPress's tables and removes the drop-in file. It does
          not undo anything else that the plugin wrote.
        evidence: [clean-up]
      data.no-ambient-secrets:
        status: absent
        how: The plugin has the site's own configuration and database connection.
        evidence: [table-prefix, shared-installation]
      assurance.reporting-channel:
        status: enforced
        how: Security problems in Plugin Check go to the WordPress HackerOne programme.
        evidence: [plugin-check-security-policy]
      intake.*: &runtime-not-found
        status: unknown
        how: >-
          The tool describes nothing for this. It depends on the site and server where it is
          installed.
        evidence: [no-containment-claim]
      boundary.*: *runtime-not-found
      privilege.*: *runtime-not-found
      filesystem.*: *runtime-not-found
      network.*: *runtime-not-found
      resources.*: *runtime-not-found
      data.*: *runtime-not-found
      platform.*: *runtime-not-found
      detection.*: *runtime-not-found
      assurance.*: *runtime-not-found

  plugin-check-action:
    name: The Plugin Check GitHub Action
    summary: >-
      A developer's own workflow can activate their plugin in wp-env, a Docker-based development
      site, and run the runtime checks. This is not part of WordPress.org's review. The caller
      chooses the runner: a GitHub-hosted one adds a single-use virtual machine, and a self-hosted
      one may add nothing, so no runner is counted here.
    execution: runs
    reaches: [test-site]
    evidence: [action-activates-plugin, action-keeps-config, runner-is-single-use]
    boundaries:
      container:
        kind: container
        name: The wp-env container layer
        how: The plugin's PHP runs in a development site inside Docker.
        bypassed: >-
          The action keeps the checked repository's own wp-env settings, so whoever wrote that
          repository decides how the containers are set up.
        protects: [caller-job]
        evidence: [action-activates-plugin, action-keeps-config, wp-env-settings]
    controls:
      intake.no-early-execution:
        status: absent
        how: >-
          The repository's wp-env settings are trusted, as a project's build scripts are, and take
          effect outside the containers.
        evidence: [action-keeps-config, wp-env-settings]
      filesystem.host-paths:
        status: absent
        how: >-
          The plugin's folder is mapped into the site, with any other folders that the repository's
          settings name.
        evidence: [action-keeps-config]
      data.no-ambient-secrets:
        status: unknown
        how: >-
          The action passes the repository's token to its reporting step, and not to the step that
          runs the plugin. What else the job holds is up to the caller.
        evidence: [action-token, no-action-guidance]
      platform.pinned-components:
        status: partial
        how: >-
          The other actions that it uses are pinned by commit. wp-env is installed at its newest
          version on each run.
        evidence: [action-pins, action-keeps-config]
      intake.*: &action-not-found
        status: unknown
        how: >-
          The action sets nothing for this that was found. It depends on the calling workflow and
          its runner.
        evidence: [no-action-guidance]
      boundary.*: *action-not-found
      privilege.*: *action-not-found
      filesystem.*: *action-not-found
      network.*: *action-not-found
      resources.*: *action-not-found
      data.*: *action-not-found
      platform.*: *action-not-found
      detection.*: *action-not-found
      assurance.*: *action-not-found

  block-directory-tests:
    name: Block directory tests at GitHub
    summary: >-
      As written in 2024, importing a plugin of the block directory starts a GitHub Actions job,
      which installs it in a test site and tries it in a headless browser. The virtual machine keeps
      it off WordPress.org's servers, but a reporting secret is inside that machine too. Whether the
      workflow still runs was not confirmed.
    execution: may-run
    reaches: [test-site]
    evidence: [block-import-triggers-test, block-test-workflow]
    boundaries:
      container:
        kind: container
        name: The wp-env container layer
        how: The plugin's PHP runs in a development site with Docker's default confinement.
        bypassed: >-
          The containers hold only the PHP. The plugin's JavaScript runs outside them, in a headless
          browser started by the step that has the secret. That browser's own sandbox was not
          confirmed and is not counted, so the job is shown as in reach. That is a cautious reading,
          and was not tested.
        protects: [reporting-secret]
        evidence: [block-test-workflow, headless-browser, wp-env-version, wp-env-containers]
      runner:
        kind: vm
        name: The GitHub-hosted runner
        how: A virtual machine that GitHub creates for the job and then discards.
        protects: [github-hosts]
        evidence: [block-test-workflow, runner-is-single-use]
    controls:
      intake.attribution:
        status: partial
        how: >-
          A plugin can require that each release be confirmed, which records its committer, and the
          security team can pull a plugin. How an account is stopped was not traced.
        evidence: [release-confirmation, vulnerable-plugin-process]
      intake.screening:
        status: partial
        how: >-
          A person reviews the first version. In the code read, later releases reach the test
          without review; release confirmation is by the plugin's own committers.
        evidence: [manual-review, block-import-triggers-test, release-confirmation]
      boundary.tenant-separation:
        status: enforced
        how: >-
          Each submission is tested in a job of its own, and GitHub gives each job its own virtual
          machine.
        by: runner
        evidence: [block-test-workflow, runner-is-single-use]
      privilege.no-host-sharing:
        status: partial
        how: >-
          The containers are not privileged and share no host namespace. The headless browser runs
          directly on the runner.
        evidence: [wp-env-containers, wp-env-version, headless-browser]
      privilege.capabilities:
        status: absent
        how: The containers keep Docker's default capabilities.
        evidence: [wp-env-containers, wp-env-version]
      privilege.no-escalation:
        status: absent
        how: The containers do not set no-new-privileges, and the runner's account has `sudo`.
        evidence: [wp-env-containers, runner-has-sudo]
      filesystem.no-control-socket:
        status: partial
        how: >-
          The Docker socket is not mounted in the containers. The headless browser runs outside
          them, in the job that controls Docker.
        evidence: [wp-env-containers, headless-browser]
      filesystem.read-only-base:
        status: absent
        how: The containers' root file systems are writable.
        evidence: [wp-env-containers]
      filesystem.fresh-per-run:
        status: enforced
        how: The virtual machine is new for each job and is discarded afterwards.
        by: runner
        evidence: [block-test-workflow, runner-is-single-use]
      network.egress-default-deny:
        status: unknown
        how: >-
          Probably open. Hosted runners reach the internet by default and the workflow adds no
          restriction, but the organisation's settings are not visible.
        evidence: [runner-has-internet, no-block-test-hardening]
      resources.memory:
        status: enforced
        how: >-
          By inference, the size of the virtual machine is the ceiling. The containers have no limit
          of their own.
        by: runner
        evidence: [block-test-workflow, runner-is-single-use]
      resources.cpu:
        status: enforced
        how: By inference, the job has only the virtual machine's CPUs.
        by: runner
        evidence: [block-test-workflow, runner-is-single-use]
      platform.dedicated-hosts:
        status: partial
        how: >-
          The job runs at GitHub, away from WordPress.org's servers. The service is shared with
          GitHub's other customers.
        evidence: [block-test-workflow, runner-has-internet]
      resources.deadline:
        status: enforced
        how: GitHub ends the job after six hours. The workflow sets no shorter limit.
        by: elsewhere
        evidence: [block-test-workflow, runner-time-limit]
      data.no-ambient-secrets:
        status: partial
        how: >-
          The containers are started without the reporting secret. It is in the environment of the
          test step, on the same virtual machine.
        evidence: [block-test-workflow]
      data.scoped-credentials:
        status: unknown
        how: >-
          The secret is sent to an endpoint that stores a plugin's test results. Its lifetime, any
          other use of it and the permissions of the job's token were not found.
        evidence: [results-endpoint, block-test-workflow, no-block-test-hardening]
      platform.pinned-components:
        status: partial
        how: Packages come from a lock file. Actions and container images are named without digests.
        evidence: [block-test-workflow, wp-env-version, wp-env-containers]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. Whether it covers this workflow was not
          confirmed.
        evidence: [security-txt, no-block-test-hardening]
      intake.*: &block-not-found
        status: unknown
        how: >-
          Nothing on this was found in the workflow. The organisation's settings are not visible,
          and GitHub's own measures were not assessed.
        evidence: [no-block-test-hardening, no-escape-procedure]
      boundary.*: *block-not-found
      privilege.*: *block-not-found
      filesystem.*: *block-not-found
      network.*: *block-not-found
      resources.*: *block-not-found
      data.*: *block-not-found
      platform.*: *block-not-found
      detection.*: *block-not-found
      assurance.*: *block-not-found

evidence:
  # The upload scan
  login-required:
    kind: source
    says: >-
      Submitting needs a logged-in WordPress.org account. An account that is required to use
      two-factor authentication must have it switched on.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload.php
    lines: [52, 66]
    contains: user_requires_2fa
    date: 2024-10-24
  upload-cap:
    kind: source
    says: The plugin directory caps uploads at 10 MB.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-plugin-directory.php
    lines: [71, 73]
    contains: upload_size_limit
    date: 2024-10-24
  unzip:
    kind: source
    says: >-
      The archive is unpacked with the system's `unzip` into a temporary folder, and file modes are
      reset so that no file is executable.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/tools/class-filesystem.php
    lines: [57, 75]
    contains: unzip -DD
    date: 2024-10-24
  temporary-folder:
    kind: source
    says: Each upload gets a folder with a unique name, which is deleted when the PHP request ends.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/tools/class-filesystem.php
    lines: [28, 46]
    contains: register_shutdown_function
    date: 2024-10-24
  scan-command:
    kind: source
    says: >-
      The upload handler runs Plugin Check as a WP-CLI child process against wordpress.org/plugins,
      on the unpacked folder and for the `plugin_repo` category only. The command has no `--require`
      option.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [680, 692]
    contains: "--categories=plugin_repo"
    date: 2024-10-24
  runtime-needs-activation:
    kind: source
    says: >-
      Plugin Check allows runtime checks only when the plugin under test is active on the site that
      does the checking.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: includes/Checker/Abstract_Check_Runner.php
    lines: [499, 505]
    contains: is_plugin_active
    date: 2024-10-24
  runtime-needs-preload:
    kind: source
    says: >-
      Under WP-CLI, Plugin Check does only static checks unless its `cli.php` is preloaded with
      `--require`.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: README.md
    lines: [33, 33]
    contains: --require
    date: 2024-10-24
  cli-needs-early-start:
    kind: source
    says: >-
      Under WP-CLI, Plugin Check refuses runtime checks unless it was started early, which is what
      the preload does.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: includes/Checker/CLI_Runner.php
    lines: [188, 198]
    contains: initialized_early
    date: 2024-10-24
  static-checks:
    kind: source
    says: Static checks use code sniffers or pattern searches, and do not run the plugin.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: docs/technical-overview.md
    lines: [22, 28]
    contains: Static Checks
    date: 2024-10-24
  scan-timeout:
    kind: source
    says: The scan is started under `timeout`, with 45 seconds.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [682, 685]
    contains: timeout 45
    date: 2024-10-24
  unexpected-files:
    kind: source
    says: >-
      A submission is rejected if it holds version-control folders, or files named as shell scripts,
      PHAR files or archives.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [117, 137]
    contains: "$unexpected_files"
    date: 2024-10-24
  scan-rejects:
    kind: source
    says: An upload that fails Plugin Check is rejected, unless it comes with an upload token.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [408, 424]
    contains: failed_checks
    date: 2024-10-24
  scan-can-be-skipped:
    kind: source
    says: If Plugin Check cannot be run on the server, the upload is treated as passing.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [662, 678]
    contains: "we'll just return a pass"
    date: 2024-10-24
  scan-verdict:
    kind: source
    says: >-
      The verdict is a pass unless the scan's output reports an error in the plugin.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [718, 745]
    contains: "$verdict = false"
    date: 2024-10-24
  results-escaped:
    kind: source
    says: File names, codes and messages from the scan are escaped as they are put into HTML.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [757, 766]
    contains: "esc_html( $result['message'] )"
    date: 2024-10-24
  scan-failures-logged:
    kind: source
    says: >-
      Failed scans, and scans that exit with an error or time out, are posted to a Slack channel.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [772, 819]
    contains: PLUGIN_CHECK_LOGS_SLACK_CHANNEL
    date: 2024-10-24
  submitter-recorded:
    kind: source
    says: >-
      A first submission records the submitter's IP address, and adds an audit-log entry that names
      the account.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/shortcodes/class-upload-handler.php
    lines: [481, 508]
    contains: _author_ip
    date: 2024-10-24

  # Review by a person
  manual-review:
    kind: source
    says: >-
      The developer FAQ describes review as downloading the code and examining it. The passage does
      not say whether or where it is run.
    basis: docs
    repo: https://github.com/WordPress/developer-plugins-handbook
    commit: 47cac876f2e6259e31251ad3ad49d0999f7febc3
    path: wordpress-org/plugin-developer-faq/index.md
    lines: [35, 35]
    contains: manually download
    date: 2026-02-25
  handbook-says-download:
    kind: link
    says: >-
      The reviewer handbook tells reviewers to download the submitted ZIP. Read as an excerpt, and
      not checked against the live page.
    basis: docs
    url: https://make.wordpress.org/plugins/handbook/performing-reviews/review-admin-tool/
    date: 2026-12-25
  review-screen-links:
    kind: source
    says: >-
      For each submitted ZIP, the review screen shows a download link, a preview link and a Plugin
      Check link.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/admin/metabox/class-review-tools.php
    lines: [138, 152]
    contains: preview_link_zip
    date: 2024-10-24
  links-open-playground:
    kind: source
    says: >-
      The preview and Plugin Check links open playground.wordpress.net, a different registrable
      domain from wordpress.org.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-template.php
    lines: [778, 792]
    contains: playground.wordpress.net
    date: 2024-10-24
  preview-activates:
    kind: source
    says: >-
      The preview's Blueprint activates the submitted plugin. The Plugin Check one leaves it
      inactive.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [145, 164]
    contains: "$activate_plugin = false"
    date: 2024-10-24
  preview-networking:
    kind: source
    says: The Blueprint made for reviewers turns networking on.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [166, 178]
    contains: "'networking' => true"
    date: 2024-10-24
  throwaway-admin:
    kind: source
    says: >-
      The Blueprint signs in as the throwaway site's administrator, with a fixed placeholder
      password.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [270, 275]
    contains: "'step' => 'login'"
    date: 2024-10-24
  blueprint-needs-no-login:
    kind: source
    says: >-
      Playground fetches the Blueprint without WordPress.org cookies, so that endpoint needs no
      login.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-blueprint.php
    lines: [16, 22]
    contains: __return_true
    date: 2024-10-24
  github-token:
    kind: source
    says: >-
      If a user connects GitHub, Playground holds one token in the page's memory.
    basis: code
    repo: https://github.com/WordPress/wordpress-playground
    commit: 7cc9b0e4e673406ca2d1eaf9cbcb40fdb86563fe
    path: packages/playground/website/src/github/state.ts
    lines: [8, 24]
    contains: shouldStoreToken
    date: 2026-06-29
  preview-link-expires:
    kind: source
    says: >-
      A preview link for an unpublished ZIP carries a keyed hash of that file's path, which expires
      within a week.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/class-template.php
    lines: [817, 840]
    contains: preview_link_tick
    date: 2024-10-24

  # Plugin Check's runtime mode and its GitHub Action
  test-environment:
    kind: source
    says: >-
      The docs describe a test environment kept apart from the real site by two measures: its own
      database tables, and activating only the plugin under test. The aim is to prevent unintended
      changes, and they strongly advise against use on a production site.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: docs/technical-overview.md
    lines: [56, 66]
    contains: Separate Database Tables
    date: 2024-10-24
  table-prefix:
    kind: source
    says: >-
      The separate tables come from extending the table prefix on the site's existing database
      connection.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: includes/Checker/Runtime_Environment_Setup.php
    lines: [37, 41]
    contains: set_prefix
    date: 2024-10-24
  shared-installation:
    kind: source
    says: >-
      Set-up copies a drop-in file into the host site's own `wp-content`, so the checks share that
      installation.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: includes/Checker/Runtime_Environment_Setup.php
    lines: [84, 90]
    contains: object-cache.copy.php
    date: 2024-10-24
  clean-up:
    kind: source
    says: Clean-up drops the test copies of WordPress's tables and removes the drop-in.
    basis: code
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: includes/Checker/Runtime_Environment_Setup.php
    lines: [102, 135]
    contains: clean_up
    date: 2024-10-24
  plugin-check-security-policy:
    kind: source
    says: >-
      Security problems in Plugin Check are to be reported through the WordPress HackerOne
      programme.
    basis: docs
    repo: https://github.com/WordPress/plugin-check
    commit: da1e4d6c9b5fa71e552e8830c037b512f3b3b662
    path: SECURITY.md
    lines: [1, 5]
    contains: hackerone.com/wordpress
    date: 2024-10-24
  action-activates-plugin:
    kind: source
    says: >-
      The action activates the plugin in wp-env, on the calling workflow's runner, and runs Plugin
      Check with runtime checks enabled.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [223, 228]
    contains: "wp plugin activate $PLUGIN_SLUG"
    date: 2026-08-18
  action-keeps-config:
    kind: source
    says: >-
      The action merges its settings into the repository's own `.wp-env.json`, keeping what that
      file configures. It maps the plugin's folder into the site, and installs wp-env without naming
      a version.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [118, 155]
    contains: Merge the settings this action needs
    date: 2026-08-18
  action-pins:
    kind: source
    says: The three other actions that it uses are named by full commit id.
    basis: code
    repo: https://github.com/WordPress/plugin-check-action
    commit: 005058d6dbd2942b6a58610836b981c2ee3cc19d
    path: action.yml
    lines: [88, 261]
    contains: "nick-fields/retry@ad984534de44a9489a53aefd81eb77f87c70dc60"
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
  wp-env-settings:
    kind: link
    says: >-
      A project's `.wp-env.json` can map folders into the site and name commands to run as the
      environment starts. Read in the published package, version 11.16.0, which names this commit.
    basis: docs
    url: https://github.com/WordPress/gutenberg/blob/56d8058eda6e30c4cc8bfc37818fa6ed972f7dc2/packages/env/README.md
    date: 2026-09-23

  # After approval
  block-import-triggers-test:
    kind: source
    says: Importing a plugin that belongs to the block directory triggers an end-to-end test.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/cli/class-import.php
    lines: [496, 499]
    contains: "Block_e2e::run"
    date: 2024-10-24
  block-test-workflow:
    kind: source
    says: >-
      The test runs on a GitHub-hosted Ubuntu runner, with packages from a lock file and WordPress
      started by wp-env. The test step is given a secret for reporting to WordPress.org.
    basis: code
    repo: https://github.com/WordPress/block-directory-e2e
    commit: 8452303212595f7bcd4f321ffcff194978a42615
    path: .github/workflows/node.js.yml
    lines: [6, 24]
    contains: wp-env start
    date: 2024-12-11
  results-endpoint:
    kind: source
    says: >-
      An endpoint on wordpress.org, guarded by a bearer token, stores a plugin's test results.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/api/routes/class-plugin-e2e-callback.php
    lines: [19, 37]
    contains: permission_check_github_api_bearer
    date: 2024-10-24
  headless-browser:
    kind: source
    says: The test drives a headless browser with Puppeteer.
    basis: code
    repo: https://github.com/WordPress/block-directory-e2e
    commit: 8452303212595f7bcd4f321ffcff194978a42615
    path: jest-puppeteer.config.js
    lines: [1, 6]
    contains: PUPPETEER_HEADLESS
    date: 2024-12-11
  wp-env-version:
    kind: source
    says: The lock file fixes wp-env at version 4.1.0.
    basis: code
    repo: https://github.com/WordPress/block-directory-e2e
    commit: 8452303212595f7bcd4f321ffcff194978a42615
    path: package-lock.json
    lines: [6165, 6166]
    contains: "4.1.0"
    date: 2024-12-11
  runner-is-single-use:
    kind: link
    says: >-
      GitHub gives each job on a hosted runner a new virtual machine, runs all of the job's steps on
      it, and decommissions it afterwards. This is GitHub's statement about its service, read as an
      excerpt.
    basis: docs
    url: https://docs.github.com/en/actions/how-tos/manage-runners/github-hosted-runners/use-github-hosted-runners
    date: 2026-12-25
  runner-has-sudo:
    kind: link
    says: GitHub's hosted Linux machines allow `sudo` without a password.
    basis: docs
    url: https://github.com/github/docs/blob/241fa03fd70ed24359c2718d83ec649be6a0a091/content/actions/reference/runners/github-hosted-runners.md
    date: 2026-12-25
  runner-has-internet:
    kind: link
    says: >-
      Hosted runners can reach the public internet by default, and the service is shared among
      GitHub's customers.
    basis: docs
    url: https://github.com/github/docs/blob/aa46b786cdc0a0f681d49c890ae8c615d46f6ce2/data/reusables/actions/about-private-networking-github-hosted-runners.md
    date: 2026-12-25
  runner-time-limit:
    kind: link
    says: GitHub ends a job on a hosted runner after six hours.
    basis: docs
    url: https://github.com/github/docs/blob/02ac71cd67f12f791665800215adb392e5bbea21/content/actions/reference/limits.md
    date: 2026-12-25
  wp-env-containers:
    kind: link
    says: >-
      wp-env 4.1.0 writes a Compose file with Docker's defaults. Images are named without digests,
      and mapped folders are writable. It asks for no privileged mode, host namespace or Docker
      socket, and sets no capability drop, no-new-privileges flag, read-only root or resource limit.
      Read in the published package, which names this commit.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/743b70f86f1e75fd66a583bf659f2b2fe5daf1cc/packages/env/lib/build-docker-compose-config.js
    date: 2021-07-21
  release-confirmation:
    kind: source
    says: >-
      Release confirmation is a setting of each plugin. When it is on, the importer records the
      committer, emails the plugin's committers and refuses to publish a release that has not been
      confirmed.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/plugin-directory/cli/class-import.php
    lines: [171, 283]
    contains: release_confirmation
    date: 2024-10-24
  vulnerable-plugin-process:
    kind: source
    says: >-
      For a confirmed vulnerability, the security team contacts the author, and may pull the plugin
      or fix it themselves. The passage is about vulnerable plugins, and not about a breach of the
      review systems.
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
      The `security.txt` for wordpress.org names the WordPress HackerOne programme. Its comment says
      that this contact is for WordPress core, and gives an email address for problems in hosted
      plugins.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/mu-plugins/pub/wporg-well-known.php
    lines: [41, 49]
    contains: hackerone.com/wordpress
    date: 2024-10-24
  bounty-scope-at-launch:
    kind: link
    says: >-
      A press report of the programme's public launch, in 2017, lists WordPress.org and its
      subdomains as in scope. Today's scope was not read.
    basis: docs
    url: https://helpnetsecurity.com/2017/05/17/wordpress-bug-bounty-program
    date: 2017-05-17

  # Looked for and not found
  no-scan-isolation:
    kind: search
    says: >-
      No public description was found of the account, container or virtual machine, network access,
      memory limit, reachable credentials, patching or escape detection for the unpacking and the
      scan.
    looked_in:
      - >-
        WordPress/wordpress.org as of 2024-10-24. The plugin-directory, theme-directory and
        wp-themes.com trees were searched for "sandbox" and "isolat", with no hits, and the upload
        code was read.
      - >-
        WordPress/developer-plugins-handbook as of 2026-02-25, searched for "sandbox", "isolat" and
        "playground".
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
    date: 2026-12-25
  no-reviewer-rule:
    kind: search
    says: >-
      No rule was found on where a reviewer may run a downloaded submission, or on what separates it
      from the reviewer's machine and credentials.
    looked_in:
      - >-
        WordPress/developer-plugins-handbook as of 2026-02-25, searched for "sandbox", "isolat" and
        "playground".
      - >-
        WordPress/wordpress.org as of 2024-10-24. The plugin-directory, theme-directory and
        wp-themes.com trees were searched for "sandbox" and "isolat", with no hits, and the upload
        code was read.
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
    date: 2026-12-25
  no-containment-claim:
    kind: search
    says: >-
      Plugin Check's documentation makes no claim to hold hostile code, and describes no limit on
      processes, network, credentials or resources for runtime checks.
    looked_in:
      - >-
        Plugin Check as of 2026-07-01. All Markdown and readme.txt were searched for "sandbox",
        "isolat", "untrusted" and "production".
      - Runtime_Environment_Setup.php, and the code that prepares plugins and the database.
    date: 2026-12-25
  no-action-guidance:
    kind: search
    says: >-
      No container hardening, egress rule, resource limit or escape detection was found in the
      action's steps.
    looked_in:
      - >-
        The steps of action.yml in WordPress/plugin-check-action as of 2026-08-18, from setting up
        wp-env to uploading the results.
    date: 2026-12-25
  no-block-test-hardening:
    kind: search
    says: >-
      The workflow declares no egress rule, token permissions, container hardening or escape
      detection. Settings of the repository and the organisation are not visible.
    looked_in:
      - >-
        WordPress/block-directory-e2e as of 2024-12-11. The workflow, .wp-env.json and the browser's
        configuration were read in full.
    date: 2026-12-25
  no-escape-procedure:
    kind: search
    says: >-
      No procedure was found for detecting or responding to a submission that escapes any review
      environment.
    looked_in:
      - >-
        WordPress/developer-plugins-handbook as of 2026-02-25, searched for "sandbox", "isolat" and
        "playground".
      - >-
        WordPress/wordpress.org as of 2024-10-24. The plugin-directory, theme-directory and
        wp-themes.com trees were searched for "sandbox" and "isolat", with no hits, and the upload
        code was read.
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
    date: 2026-12-25

open_questions:
  - >-
    Which account, container or machine unpacks and scans an upload, and which credentials and
    networks can it reach?
  - >-
    May a reviewer run a submission outside Playground? If so, what should separate it from their
    WordPress.org session?
  - >-
    Unverified newer code appears to scan updates too, to add an automated review job, and to send
    releases to a service called Gandalf, which the trade press also mentions. Is any of it live,
    does any of it run the plugin, and inside what?
  - >-
    Do the block directory tests still run, and does their secret allow anything beyond storing
    results?
  - >-
    What would show that a submission had got out of any of these places, and when was that last
    tested?
