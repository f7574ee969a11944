format: 1
id: theme-review
name: WordPress theme review
summary: >-
  Uploading a theme to WordPress.org needs two-factor authentication, and Theme Check reads the
  theme without running it. Automated tests run it on a throwaway machine at GitHub; later files,
  which may not be merged, tighten those tests further. Reviewers can open it in Playground, and
  accessibility reviews use InstaWP. Approved themes are previewed on wp-themes.com, which appears
  to run their PHP on a server. The wordpress.org history that we could read ends in February 2025,
  so some of this may be out of date.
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
  what: A theme's PHP and JavaScript, uploaded as a ZIP of up to 10 MB or committed to Subversion.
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
    name: The theme directory's servers
    sensitivity: high
  test-site:
    name: A test site
    sensitivity: low
  test-job:
    name: The rest of the throwaway machine
    sensitivity: low
  github-hosts:
    name: GitHub's hosts and other jobs
    sensitivity: high
  reviewer-machine:
    name: A reviewer's computer and WordPress.org session
    sensitivity: high
  preview-site:
    name: The preview site, and the web origin that all previews share
    sensitivity: low
  preview-servers:
    name: The previewer's servers
    sensitivity: high

out_of_scope:
  - What a theme can do on a site that installs it, and how well review finds malicious themes.
  - How GitHub and InstaWP secure their own services.

environments:
  upload-scan:
    name: Upload scan on wordpress.org
    summary: >-
      The ZIP is unpacked, and Theme Check reads the files as text, inside the PHP process that
      handles the upload. A version committed to Subversion goes through the same import. We found
      no description of the servers that do this.
    execution: parsed
    boundaries: unknown
    evidence: [scan-in-process, files-read-as-text, svn-import, no-scan-isolation]
    controls:
      intake.attribution: &accounts
        status: partial
        how: >-
          An upload needs an account and a recent two-factor check, and a theme can be suspended. We
          did not trace sign-in for Subversion, or how an account is stopped.
        evidence: [login-required, suspension-removes-preview]
      intake.no-early-execution:
        status: enforced
        how: Theme Check reads an uploaded theme's files as text, and does not run its PHP.
        evidence: [files-read-as-text, scan-in-process]
      intake.safe-parsing:
        status: partial
        how: >-
          Uploads are capped at 10 MB and unpacked with the system's `unzip`. Files lose their
          execute bits, and links and special files are deleted. We did not find which account does
          the unpacking.
        evidence: [unzip, upload-cap]
      resources.storage:
        status: partial
        how: >-
          The ZIP is capped at 10 MB, and its folder is removed when the request ends. Any disk
          quota would be in the servers' own configuration.
        evidence: [upload-cap, temporary-folder]
      data.no-ambient-secrets:
        status: not-applicable
        how: >-
          No submitted code runs here, so none is given a secret. The process that reads the theme
          also has the credentials to open its ticket and commit it.
        evidence: [import-has-credentials, scan-in-process]
      detection.escape-signal:
        status: unknown
        how: >-
          Rejected uploads are reported to the team. We found no description of other monitoring,
          which may well be private.
        evidence: [failures-rejected, no-scan-isolation]
      assurance.reporting-channel:
        status: partial
        how: >-
          WordPress takes private reports through HackerOne, and an older policy lists the
          wordpress.org website as in scope. We could not read today's scope.
        evidence: [security-txt, bounty-scope]
      data.*:
        status: unknown
        how: We did not trace how a theme's text is escaped in tickets and messages.
        evidence: [no-scan-isolation]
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
        how: We found no account of tests, outside reviews or an incident plan. They may be private.
        evidence: [no-scan-isolation]

  automated-tests:
    name: Automated tests at GitHub
    summary: >-
      As of February 2025, each accepted upload starts a GitHub Actions job that activates the theme
      and browses it, away from WordPress.org's servers. The team appears to have reworked it since
      the versions whose history we could read, of 2021 and 2023: the reporting secret moves to a
      job of its own, and themes are rendered in a hardened container. We read that in single files,
      which may not be merged.
    execution: may-run
    reaches: [test-site]
    evidence:
      - import-triggers-test
      - test-repository
      - test-workflow
      - theme-activated
      - later-workflow
      - later-browser
    boundaries:
      container:
        kind: container
        name: The test containers
        how: >-
          The theme's PHP runs in wp-env, with Docker's default confinement. In later files, which
          may not be merged, its pages are rendered in a second container, with no capabilities, no
          way to gain privileges and only two read-only mounts.
        bypassed: >-
          The later container is meant to hold the theme's JavaScript. wp-env only provides a test
          site, and is not presented as a sandbox.
        protects: [test-job]
        evidence:
          - docker-required
          - checks-on-runner
          - wp-env-version
          - wp-env-containers
          - later-browser
          - later-launcher
      runner:
        kind: vm
        name: A throwaway machine at GitHub
        how: GitHub creates a virtual machine for the job, and then discards it.
        protects: [github-hosts]
        evidence: [test-workflow, runner-is-single-use]
        config:
          format: github-actions
          repo: https://github.com/WordPress/theme-review-e2e
          commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
          files: [.github/workflows/main.yml]
          target: run_tests
    controls:
      intake.attribution: *accounts
      intake.screening:
        status: partial
        how: >-
          Theme Check comes first, and flags `eval` and shell commands by pattern. The job does not
          wait for a reviewer.
        evidence: [failures-rejected, pattern-rules, import-triggers-test]
      intake.safe-parsing:
        status: partial
        how: >-
          The ZIP is unpacked with `unzip` on the single-use virtual machine, before any container
          starts.
        evidence: [test-workflow]
      boundary.tenant-separation:
        status: enforced
        how: >-
          Each theme gets a throwaway virtual machine of its own, away from WordPress.org's servers.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
      privilege.non-root:
        status: partial
        how: The WP-CLI containers run as an ordinary user. The web containers name no user.
        evidence: [wp-env-containers, wp-env-version]
      privilege.no-host-sharing:
        status: partial
        how: >-
          The wp-env containers are not privileged and share no host namespace. In later files,
          which may not be merged, the browser's container shares the virtual machine's network.
        evidence: [wp-env-containers, later-browser]
      privilege.capabilities:
        status: partial
        how: >-
          In later files, which may not be merged, the browser's container drops all capabilities.
          The wp-env containers keep Docker's default.
        by: container
        evidence: [later-browser, wp-env-containers]
      privilege.no-escalation:
        status: partial
        how: >-
          In later files, which may not be merged, the browser's container blocks this. The wp-env
          containers keep Docker's default, and GitHub's runners allow `sudo`.
        by: container
        evidence: [later-browser, wp-env-containers, runner-has-sudo]
      filesystem.host-paths:
        status: partial
        how: The containers see a listed few of the job's folders, which are writable.
        evidence: [mapped-folders, wp-env-containers]
      filesystem.no-control-socket:
        status: partial
        how: >-
          The Docker socket is not mounted in the containers. The checks that drive them run
          outside.
        evidence: [wp-env-containers, checks-on-runner]
      filesystem.read-only-base:
        status: absent
        how: The containers' root file systems are writable.
        evidence: [wp-env-containers]
      filesystem.fresh-per-run:
        status: enforced
        how: The test job's virtual machine is new for each run, and is discarded afterwards.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
      network.egress-default-deny: &runner-network
        status: absent
        how: >-
          Hosted runners reach the internet by default, and the workflow adds no rule. We could not
          see the organisation's settings.
        by: runner
        evidence: [test-workflow, runner-has-internet]
      network.dns-restricted: *runner-network
      resources.memory: &size-of-machine
        status: enforced
        how: The test job can use only the memory and CPUs of its virtual machine.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
      resources.cpu: *size-of-machine
      resources.deadline:
        status: enforced
        how: >-
          Each stage of the tests has five minutes by default, and GitHub ends the job after six
          hours.
        by: runner
        evidence: [step-timeout, runner-time-limit]
      data.no-ambient-secrets:
        status: partial
        how: >-
          The step that tests the theme is not given the reporting secret. In later files, which may
          not be merged, that secret moves to a separate job, on another machine.
        evidence: [secret-in-last-step, later-workflow]
      data.scoped-credentials:
        status: partial
        how: >-
          GitHub's own token is limited to one repository and ends with the job. In later files,
          which may not be merged, the theme's job gives it no permissions.
        evidence: [job-token, later-workflow]
      platform.patching:
        status: partial
        how: >-
          GitHub maintains the machines, and updates their software weekly. We found no such
          schedule for the containers.
        evidence: [runner-updates]
      platform.pinned-components:
        status: partial
        how: >-
          The review action has a lock file for its packages. Actions and images are named by branch
          or tag.
        evidence: [test-workflow, wp-env-version, wp-env-containers]
      platform.dedicated-hosts:
        status: partial
        how: >-
          The job runs away from WordPress.org's servers, on a service shared with GitHub's other
          customers.
        evidence: [test-workflow, runner-has-internet]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. We could not confirm that it covers
          these tests.
        evidence: [security-txt, no-test-hardening]
      intake.*: &read-in-part
        status: unknown
        how: We could read only parts of the reworked action, so we did not trace this.
        evidence: [no-test-hardening]
      boundary.*: *read-in-part
      filesystem.*: *read-in-part
      data.untrusted-output: *read-in-part
      privilege.*: &left-to-github
        status: unknown
        how: The workflow sets nothing for this, and we did not establish what GitHub's machines do.
        evidence: [no-test-hardening]
      network.*: *left-to-github
      resources.*: *left-to-github
      data.*: *left-to-github
      platform.*:
        status: unknown
        how: This would be in the repositories' settings, which we could not see.
        evidence: [no-test-hardening]
      detection.*:
        status: unknown
        how: Monitoring is often private, and we found none described.
        evidence: [no-test-hardening]
      assurance.*:
        status: unknown
        how: We found no account of tests, outside reviews or an incident plan. They may be private.
        evidence: [no-test-hardening]

  reviewer-playground:
    name: A reviewer's Playground link
    summary: >-
      Each review ticket has a link that installs the theme, Theme Check and test content in
      Playground, in the reviewer's browser. Since June 2026, a pathway for new contributors also
      starts them in Playground. It does not replace the Themes team's handbook, which we could not
      read in full.
    inherits: playground/browser
    execution: runs
    evidence: [ticket-playground-link, guide-starts-in-playground, guide-is-a-pathway]

  accessibility-review:
    name: Accessibility reviews on InstaWP
    run_by: InstaWP, a hosting service
    summary: >-
      Playground does not suit reviews for the accessibility-ready tag, so the contributors' pathway
      for them uses a test site hosted by InstaWP. We did not assess that service.
    execution: runs
    reaches: [test-site]
    boundaries: unknown
    evidence: [guide-uses-instawp, instawp-not-assessed]

  reviewer-machine:
    name: A reviewer's own machine
    run_by: Each reviewer, on their own computer
    summary: >-
      The pathway for new contributors advised a local site until June 2026, and reviewers may well
      use one. We could not read the Themes team's own onboarding pages.
    execution: may-run
    boundaries: unknown
    evidence: [guide-starts-in-playground, guide-changed, no-reviewer-rule]

  previewer:
    name: The wp-themes.com previewer
    summary: >-
      Approved themes are sent to a public WordPress site that shows them to visitors. That their
      PHP runs on its servers is our inference, from the source and its history. The directory also
      offers a preview of each theme in Playground, where the browser holds it.
    execution: may-run
    reaches: [preview-site]
    boundaries: unknown
    evidence:
      - live-themes-sent
      - previewer-loads-themes
      - themes-crash-previewer
      - preview-blueprint
      - no-previewer-isolation
    controls:
      intake.attribution: *accounts
      intake.screening:
        status: partial
        how: >-
          A new theme waits for a reviewer. In February 2025, updates were normally approved
          automatically after Theme Check. A wait and an automated review were announced in June
          2026; we could not confirm that they apply to themes today.
        evidence: [updates-auto-approved, live-themes-sent, failures-rejected, review-announcement]
      boundary.separate-origin:
        status: partial
        how: >-
          Previews have a domain of their own, apart from wordpress.org and its cookies. All themes
          share that origin.
        evidence: [preview-origin]
      filesystem.fresh-per-run:
        status: unknown
        how: >-
          A commit message from 2020 mentions database restrictions and resets. We did not find what
          they cover today.
        evidence: [database-resets, no-previewer-isolation]
      network.ingress-restricted:
        status: unknown
        how: >-
          The site is public by design, with XML-RPC switched off. We could not see its network
          rules.
        evidence: [xml-rpc-off, no-previewer-isolation]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. We could not confirm that it covers
          wp-themes.com.
        evidence: [security-txt, no-previewer-isolation]
      assurance.containment-plan:
        status: unknown
        how: >-
          Suspending a theme takes it off the previewer. We found no plan for the servers
          themselves, which may well be private.
        evidence: [suspension-removes-preview, no-previewer-isolation]
      intake.*:
        status: unknown
        how: The code that receives a theme here is not in the source that we read.
        evidence: [no-previewer-isolation]
      boundary.*: &previewer-servers
        status: unknown
        how: This would be in the servers' own configuration, which we could not see.
        evidence: [no-previewer-isolation]
      privilege.*: *previewer-servers
      filesystem.*: *previewer-servers
      network.*: *previewer-servers
      resources.*: *previewer-servers
      data.*: *previewer-servers
      platform.*:
        status: unknown
        how: We found nothing on how these servers are updated, or how changes to them are checked.
        evidence: [no-previewer-isolation]
      detection.*:
        status: unknown
        how: Monitoring is often private, and we found none described.
        evidence: [no-previewer-isolation]
      assurance.*:
        status: unknown
        how: We found no account of tests or outside reviews of these servers. They may be private.
        evidence: [no-previewer-isolation]

evidence:
  # The upload scan
  login-required:
    kind: source
    says: An upload needs a logged-in account whose second factor was confirmed recently.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/upload.php
    lines: [140, 157]
    contains: 2fa_required
    date: 2025-02-27
  upload-cap:
    kind: source
    says: Uploads are capped at 10 MB.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/upload.php
    lines: [20, 23]
    contains: wporg_themes_upload_size_limit
    date: 2025-02-27
  unzip:
    kind: source
    says: >-
      The ZIP is unpacked with the system's `unzip`, file modes are reset, and anything but files
      and folders is deleted.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [829, 849]
    contains: unzip_package
    date: 2025-02-27
  temporary-folder:
    kind: source
    says: Each upload has its own folder, which is removed when the request ends.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [792, 824]
    contains: remove_files
    date: 2025-02-27
  scan-in-process:
    kind: source
    says: Theme Check is called inside the PHP process that handles the upload.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1064, 1069]
    contains: run_themechecks_against_theme
    date: 2025-02-27
  files-read-as-text:
    kind: source
    says: Theme Check loads the theme's files as strings and hands those to its checks.
    basis: code
    repo: https://github.com/WordPress/theme-check
    commit: e07e6afd9711684b18f82b4c40e5ea7ce55d62c8
    path: checkbase.php
    lines: [47, 86]
    contains: file_get_contents
    date: 2026-08-21
  pattern-rules:
    kind: source
    says: >-
      Patterns flag `eval` and PHP's functions for running commands as problems that must be fixed.
    basis: code
    repo: https://github.com/WordPress/theme-check
    commit: e07e6afd9711684b18f82b4c40e5ea7ce55d62c8
    path: checks/class-bad-things-check.php
    lines: [33, 62]
    contains: shell_exec
    date: 2026-08-21
  import-has-credentials:
    kind: source
    says: >-
      The import opens a ticket and commits to Subversion when its process has the credentials to do
      so.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [351, 357]
    contains: create_trac_ticket
    date: 2025-02-27
  failures-rejected:
    kind: source
    says: An upload that fails Theme Check is normally rejected, and that is logged to Slack.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [691, 716]
    contains: log_to_slack
    date: 2025-02-27
  svn-import:
    kind: source
    says: A version committed to Subversion is passed to the same import routine.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [281, 291]
    contains: return $this->import(
    date: 2025-02-27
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

  # Automated tests
  import-triggers-test:
    kind: source
    says: An import that passes the checks ends by triggering a GitHub Actions run.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [766, 778]
    contains: trigger_e2e_run
    date: 2025-02-27
  test-repository:
    kind: source
    says: The trigger goes to WordPress/theme-review-e2e.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [44, 44]
    contains: WordPress/theme-review-e2e
    date: 2025-02-27
  test-workflow:
    kind: source
    says: >-
      The job runs on a GitHub-hosted runner. It unpacks the theme and passes it to the `trunk`
      branch of theme-review-action.
    basis: code
    repo: https://github.com/WordPress/theme-review-e2e
    commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
    path: .github/workflows/main.yml
    lines: [4, 31]
    contains: ubuntu-latest
    date: 2021-08-06
  secret-in-last-step:
    kind: source
    says: In 2021, only the last step, which reports the results, was given a secret.
    basis: code
    repo: https://github.com/WordPress/theme-review-e2e
    commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
    path: .github/workflows/main.yml
    lines: [26, 50]
    contains: Post UI Errors
    date: 2021-08-06
  later-workflow:
    kind: link
    says: >-
      A later workflow gives the theme's job no secret and no token permissions. A second job
      reports the results. Read as a single file, which may not be merged.
    basis: code
    url: https://github.com/WordPress/theme-review-e2e/blob/0b9bbf3f18a39aaf62c8f99ee1e1bce13843db54/.github/workflows/main.yml
    date: 2026-12-29
  later-browser:
    kind: link
    says: >-
      A later action starts the browser in a throwaway container, with all capabilities dropped, no
      new privileges, two read-only mounts and the runner's network. It names a Playwright release
      of July 2026. Read as a single file, which may not be merged.
    basis: code
    url: https://github.com/WordPress/theme-review-action/blob/4652797f119d184bf294177e933a99a64dfd478b/bin/browser-sandbox.js
    date: 2026-12-29
  later-launcher:
    kind: link
    says: >-
      The container is there to keep untrusted theme JavaScript out of the runner's own namespace.
      Read as a single file, which may not be merged.
    basis: code
    url: https://github.com/WordPress/theme-review-action/blob/4652797f119d184bf294177e933a99a64dfd478b/actions/ui-check/docker/launch-browser.cjs
    date: 2026-12-29
  theme-activated:
    kind: source
    says: The action activates the theme in a wp-env site.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: bin/configure.js
    lines: [112, 122]
    contains: theme activate test-theme
    date: 2023-02-06
  docker-required:
    kind: source
    says: The README lists Docker as a requirement, and makes no security claim for it.
    basis: docs
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: README.md
    lines: [5, 9]
    contains: Docker
    date: 2023-02-06
  mapped-folders:
    kind: source
    says: Five of the action's folders are mapped into the site.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: .wp-env.json
    lines: [11, 18]
    contains: mappings
    date: 2023-02-06
  checks-on-runner:
    kind: source
    says: >-
      Theme Check is run through wp-env. The structure and interface checks are started on the
      runner.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: package.json
    lines: [10, 14]
    contains: check:ui
    date: 2023-02-06
  step-timeout:
    kind: source
    says: The action's default time limit for a stage is five minutes.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: bin/program.js
    lines: [18, 18]
    contains: DEFAULT_TIMEOUT
    date: 2023-02-06
  wp-env-version:
    kind: source
    says: The lock file names wp-env 4.1.0.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: package-lock.json
    lines: [95, 96]
    contains: 4.1.0
    date: 2023-02-06
  wp-env-containers:
    kind: link
    says: >-
      wp-env 4.1.0 writes a Compose file with Docker's default confinement, writable mounts and
      images without digests. It names a user only for WP-CLI, and asks for no privileged mode, host
      namespace or Docker socket. Read in the published package, which names this commit.
    basis: code
    url: https://github.com/WordPress/gutenberg/blob/743b70f86f1e75fd66a583bf659f2b2fe5daf1cc/packages/env/lib/build-docker-compose-config.js
    date: 2021-07-21
  runner-is-single-use:
    kind: link
    says: >-
      GitHub says that each job on a hosted runner gets a new virtual machine, which is
      decommissioned afterwards. Read as an excerpt.
    basis: docs
    url: https://docs.github.com/en/actions/how-tos/manage-runners/github-hosted-runners/use-github-hosted-runners
    date: 2026-12-25
  runner-has-sudo:
    kind: link
    says: GitHub's hosted Linux machines allow `sudo`.
    basis: docs
    url: https://github.com/github/docs/blob/241fa03fd70ed24359c2718d83ec649be6a0a091/content/actions/reference/runners/github-hosted-runners.md
    date: 2026-12-25
  runner-has-internet:
    kind: link
    says: Hosted runners reach the internet by default, and are shared among GitHub's customers.
    basis: docs
    url: https://github.com/github/docs/blob/aa46b786cdc0a0f681d49c890ae8c615d46f6ce2/data/reusables/actions/about-private-networking-github-hosted-runners.md
    date: 2026-12-25
  runner-time-limit:
    kind: link
    says: GitHub ends a job on a hosted runner after six hours. Read as an excerpt.
    basis: docs
    url: https://docs.github.com/en/actions/reference/limits
    date: 2026-12-25
  runner-updates:
    kind: link
    says: GitHub maintains hosted runners, and updates the software in their images weekly.
    basis: docs
    url: https://github.com/github/docs/blob/021cf0d13d59ef373f451c8ef39b7ec5be856731/content/actions/concepts/runners/github-hosted-runners.md
    date: 2026-12-29
  job-token:
    kind: link
    says: A job's token is limited to the workflow's repository, and expires when the job ends.
    basis: docs
    url: https://github.com/github/docs/blob/160db52226ac2301c318f5a089e6ea02500f4ace/content/actions/concepts/security/github_token.md
    date: 2026-12-29

  # Review by a person
  guide-starts-in-playground:
    kind: source
    says: The pathway's first step is to open a prepared site in Playground.
    basis: docs
    repo: https://github.com/WordPress/contributor-handbook
    commit: 764c20ddd84fe1f232e70d0e9ff6c74f6f433c99
    path: pathways/test/review-themes.md
    lines: [10, 10]
    contains: Theme Review Environment in Playground
    date: 2026-07-01
  guide-is-a-pathway:
    kind: source
    says: Pathways help new contributors to start, and do not replace the teams' handbooks.
    basis: docs
    repo: https://github.com/WordPress/contributor-handbook
    commit: 764c20ddd84fe1f232e70d0e9ff6c74f6f433c99
    path: README.md
    lines: [3, 13]
    contains: maps, not manuals
    date: 2026-07-01
  guide-changed:
    kind: link
    says: This commit replaced the advice to set up a local site with the Playground link.
    basis: docs
    url: https://github.com/WordPress/contributor-handbook/commit/2f18a78c9cf907e6ee31f00d5eb3026ead2cd794
    date: 2026-06-09
  ticket-playground-link:
    kind: source
    says: >-
      Each review ticket gets a Playground link that installs the theme, Theme Check and test
      content.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1171, 1225]
    contains: $live_preview_link
    date: 2025-02-27
  guide-uses-instawp:
    kind: source
    says: >-
      Accessibility reviewers activate the theme on an InstaWP site, since Playground does not work
      for these reviews.
    basis: docs
    repo: https://github.com/WordPress/contributor-handbook
    commit: 764c20ddd84fe1f232e70d0e9ff6c74f6f433c99
    path: pathways/test/review-themes-for-accessibility-ready-tag.md
    lines: [15, 15]
    contains: InstaWP
    date: 2026-07-01

  # Previews
  live-themes-sent:
    kind: source
    says: Approving a version of a theme sends it to wp-themes.com.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [473, 481]
    contains: wporg_themes_update_wpthemescom
    date: 2025-02-27
  updates-auto-approved:
    kind: source
    says: An update to a live theme with no open ticket is approved automatically.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1372, 1379]
    contains: new_no_review
    date: 2025-02-27
  review-announcement:
    kind: link
    says: >-
      The "Protect The Shire" announcement describes a temporary wait of up to 24 hours before
      plugin and theme releases reach automatic updates, and a reviewer called Gandalf. Read in
      copies.
    basis: docs
    url: https://wordpress.org/news/2026/06/pts/
    date: 2026-06-05
  preview-origin:
    kind: source
    says: Previews are served from wp-themes.com, each theme under its own path.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-repo-package.php
    lines: [125, 130]
    contains: https://wp-themes.com/
    date: 2025-02-27
  previewer-loads-themes:
    kind: source
    says: >-
      A plugin on the previewer adapts to what themes do as they load, which implies that their PHP
      runs there.
    basis: inferred
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wp-themes.com/public_html/wp-content/mu-plugins/pub/starter-content.php
    lines: [20, 38]
    contains: setup_theme
    date: 2025-02-27
  themes-crash-previewer:
    kind: link
    says: >-
      A commit works around PHP errors that some themes caused on the previewer, which implies that
      their PHP ran there.
    basis: inferred
    url: https://github.com/WordPress/wordpress.org/commit/6c8b3729ac298ac72f9ee7ea52183790ed9d5fb4
    date: 2021-02-08
  xml-rpc-off:
    kind: source
    says: XML-RPC is switched off on the previewer.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wp-themes.com/public_html/wp-content/mu-plugins/pub/disallow-xmlrpc.php
    lines: [8, 10]
    contains: XMLRPC_REQUEST
    date: 2025-02-27
  database-resets:
    kind: link
    says: A commit message says that the previewer relies on database restrictions and resets.
    basis: docs
    url: https://github.com/WordPress/wordpress.org/commit/f471fd1ea6d3334d9181bdff69d6dbe596e78a3b
    date: 2020-12-08
  suspension-removes-preview:
    kind: source
    says: Suspending a theme removes it from the previewer.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [1133, 1142]
    contains: wporg_themes_remove_wpthemescom
    date: 2025-02-27
  preview-blueprint:
    kind: source
    says: >-
      A public endpoint returns a Playground Blueprint that previews a theme, with networking on.
      The theme's author can add to it.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 58f10ba913ec1b260cdc57d742dab5e3824521af
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/rest-api/class-theme-preview.php
    lines: [10, 104]
    contains: preview-blueprint
    date: 2025-02-27

  # Looked for and not found
  no-scan-isolation:
    kind: search
    says: >-
      We found no public description of how the servers that unpack and scan uploads are confined,
      patched or monitored.
    looked_in:
      - >-
        The upload code in WordPress/wordpress.org as of 2025-02-27, read in the fork
        jonathanbossenger/wordpress.org. The theme directory was also searched for "sandbox" and
        "isolat".
      - Excerpts of the reviewer handbook on make.wordpress.org and of Meta Trac.
    date: 2026-12-25
  no-test-hardening:
    kind: search
    says: The workflow and the action describe no egress rule or monitoring.
    looked_in:
      - WordPress/theme-review-e2e as of 2021-08-06, and one later workflow.
      - >-
        action.yml, .wp-env.json and the README of WordPress/theme-review-action as of 2023-02-06,
        and three later files.
    date: 2026-12-29
  instawp-not-assessed:
    kind: search
    says: >-
      The pathway does not describe how an InstaWP site is confined, and we did not read InstaWP's own
      documentation.
    looked_in:
      - The accessibility review guide in WordPress/contributor-handbook as of 2026-07-01.
    date: 2026-12-25
  no-reviewer-rule:
    kind: search
    says: >-
      We found no guidance on keeping a local review site apart from the rest of a reviewer's
      machine.
    looked_in:
      - WordPress/contributor-handbook as of 2026-07-01, searched for "sandbox" and "isolat".
      - Excerpts of the reviewer handbook on make.wordpress.org, which we could not read in full.
    date: 2026-12-25
  no-previewer-isolation:
    kind: search
    says: >-
      We found no public description of how the previewer is confined, patched or monitored, or of
      how it keeps themes apart.
    looked_in:
      - >-
        The wp-themes.com tree of WordPress/wordpress.org as of 2025-02-27, searched for "sandbox"
        and "isolat", and its git history.
      - Excerpts of the reviewer handbook, Meta Trac and GitHub issues.
    date: 2026-12-25

open_questions:
  - >-
    For the Themes team: are the reworked tests live? Moving the secret to a job of its own and
    rendering themes in a hardened container look like real improvements, and we would like to give
    the credit without a caveat.
  - >-
    For the Themes team: do the wait and the automated review announced in June 2026 apply to theme
    updates today? If so, does that review run the theme?
  - >-
    For the Meta team, in private: in general terms, what keeps a theme on wp-themes.com apart from
    other themes, and from the rest of WordPress.org?
  - >-
    For the Themes team: do reviewers mostly use Playground or a local site, and is there guidance
    that we could link to?
  - >-
    For the Meta team, in private: what keeps the upload scan apart from the rest of wordpress.org?
  - >-
    For the Meta team, in private: would someone be alerted if a theme reached beyond the upload
    scan or the previewer? A yes or no would be plenty.
