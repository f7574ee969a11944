format: 1
id: theme-review
name: WordPress theme review
summary: >-
  By the source, a theme uploaded to WordPress.org is scanned without being run. It runs later:
  wherever a volunteer tests it, perhaps in a test job at GitHub and, once approved, on the public
  previewer at wp-themes.com. The previewer appears to run other people's PHP on a server, and is
  the place with the least written about it. Most of the wordpress.org source cited here dates from
  October 2024, and newer code exists.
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
    name: The theme directory's servers, with their Trac and Subversion passwords
    sensitivity: high
  test-site:
    name: A throwaway test site
    sensitivity: low
  reporting-secret:
    name: The test job, with its secret for reporting to WordPress.org
    sensitivity: high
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
    name: The previewer's servers, and whatever else they host
    sensitivity: high

out_of_scope:
  - What a theme can do on a site that installs it, and how well review finds malicious themes.

environments:
  upload-scan:
    name: Upload scan on wordpress.org
    summary: >-
      The ZIP is unpacked and Theme Check reads the files as text. By the source, the theme is not
      run, and that is the protection. The reading happens inside the PHP process that handles the
      upload, which also uses service passwords. What confines that process was not found.
    execution: parsed
    boundaries: unknown
    evidence: [scan-in-process, files-read-as-text, service-passwords, no-scan-isolation]
    controls:
      intake.attribution:
        status: partial
        how: >-
          An upload needs an account, and a theme can be suspended. How an account is stopped was
          not traced.
        evidence: [login-required, suspension-removes-preview]
      intake.no-early-execution:
        status: enforced
        how: >-
          Theme Check loads the theme's files as strings and does not include its PHP. The version
          read is from 2026; which one is deployed was not found.
        evidence: [files-read-as-text, scan-in-process]
      intake.safe-parsing:
        status: partial
        how: >-
          Uploads are capped, files lose their execute bits, and links and special files are
          deleted. Unpacking is done by the system's `unzip`, and the scan has the privileges of the
          upload request.
        evidence: [unzip, upload-cap, scan-in-process]
      resources.storage:
        status: partial
        how: >-
          The ZIP is capped at 10 MB and its folder is removed when the request ends. No bound on
          the unpacked size was found.
        evidence: [upload-cap, temporary-folder]
      resources.deadline:
        status: unknown
        how: The scan sets no time limit of its own. No limit on the web request was found.
        evidence: [scan-in-process, no-scan-isolation]
      data.no-ambient-secrets:
        status: absent
        how: >-
          By the source, the process that reads the theme also uses the passwords of the Trac and
          Subversion service accounts. Since the theme is not run, this would matter only after a
          bug in the code that reads it.
        evidence: [service-passwords, trac-sign-in, scan-in-process]
      detection.escape-signal:
        status: unknown
        how: Rejected uploads are logged to Slack. No signal for an escape was found.
        evidence: [failures-rejected, no-scan-isolation]
      assurance.reporting-channel:
        status: partial
        how: >-
          WordPress takes private reports through HackerOne. The programme covered wordpress.org in
          2017, but the site's `security.txt` describes it as for WordPress core. Today's scope was
          not confirmed.
        evidence: [security-txt, bounty-scope-at-launch]
      privilege.*: &scan-not-found
        status: unknown
        how: >-
          Nothing on this was found. It would be part of the servers' own configuration and
          procedures.
        evidence: [no-scan-isolation]
      filesystem.*: *scan-not-found
      resources.*: *scan-not-found
      data.*: *scan-not-found
      platform.*: *scan-not-found
      detection.*: *scan-not-found
      assurance.*: *scan-not-found

  automated-tests:
    name: Automated tests at GitHub
    summary: >-
      As written, each upload that passes the scan triggers a GitHub Actions job, which activates
      the theme and browses it without waiting for a reviewer. The virtual machine keeps it off
      WordPress.org's servers, but a reporting secret is used on that machine too. The workflow that
      was read dates from 2021 and uses an action that GitHub has since retired, so it may have
      stopped running or been replaced.
    execution: may-run
    reaches: [test-site]
    evidence:
      - import-triggers-test
      - test-repository
      - test-workflow
      - theme-activated
      - logs-kept
      - artifact-action-retired
    boundaries:
      container:
        kind: container
        name: The wp-env container layer
        how: >-
          The theme's PHP runs in a development site with Docker's default confinement. The README
          lists Docker as a requirement and makes no security claim for it.
        bypassed: >-
          The containers share writable folders with the job around them, and the theme's JavaScript
          runs outside them, in a headless browser whose own sandbox was not confirmed. The job is
          therefore shown as in reach. That is a cautious reading, and was not tested.
        protects: [reporting-secret]
        evidence:
          - docker-required
          - mapped-folders
          - headless-browser
          - checks-on-runner
          - wp-env-version
          - wp-env-containers
      runner:
        kind: vm
        name: The GitHub-hosted runner
        how: A virtual machine that GitHub creates for the job and then discards.
        protects: [github-hosts]
        evidence: [test-workflow, runner-is-single-use]
    controls:
      intake.attribution:
        status: partial
        how: >-
          An upload needs an account, and a theme can be suspended. How an account is stopped was
          not traced.
        evidence: [login-required, suspension-removes-preview]
      intake.screening:
        status: partial
        how: >-
          Theme Check comes first, and flags `eval` and shell commands by pattern. It is a content
          rule with a few exemptions, and is skipped if it is not installed. No person looks before
          the run.
        evidence: [failures-rejected, pattern-rules, scan-in-process, import-triggers-test]
      boundary.tenant-separation:
        status: enforced
        how: >-
          Each submission is tested in a job of its own, and GitHub gives each job its own virtual
          machine.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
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
        evidence: [test-workflow, runner-is-single-use]
      network.egress-default-deny:
        status: unknown
        how: >-
          Probably open. Hosted runners reach the internet by default and the workflow adds no
          restriction, but the organisation's settings are not visible.
        evidence: [runner-has-internet, no-test-hardening]
      resources.memory:
        status: enforced
        how: >-
          By inference, the size of the virtual machine is the ceiling. The containers have no limit
          of their own.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
      resources.cpu:
        status: enforced
        how: By inference, the job has only the virtual machine's CPUs.
        by: runner
        evidence: [test-workflow, runner-is-single-use]
      platform.dedicated-hosts:
        status: partial
        how: >-
          The job runs at GitHub, away from WordPress.org's servers. The service is shared with
          GitHub's other customers.
        evidence: [test-workflow, runner-has-internet]
      filesystem.host-paths:
        status: partial
        how: >-
          The containers see a listed few of the job's folders, and these are not mounted read-only.
        evidence: [mapped-folders, wp-env-containers]
      resources.deadline:
        status: enforced
        how: >-
          The action gives each step five minutes by default, and GitHub ends the job after six
          hours.
        by: elsewhere
        evidence: [step-timeout, runner-time-limit]
      data.no-ambient-secrets:
        status: partial
        how: >-
          The reporting secret is not given to the step that runs the theme. A later step uses it on
          the same virtual machine.
        evidence: [secret-in-last-step]
      data.scoped-credentials:
        status: unknown
        how: >-
          The secret is sent to an endpoint that comments on a review ticket. Its lifetime, any
          other use of it and the permissions of the job's token were not found.
        evidence: [results-endpoint, secret-in-last-step, no-test-hardening]
      data.untrusted-output:
        status: unknown
        how: >-
          Logs are kept as artifacts and errors become a comment on the review ticket. How Trac
          escapes that comment was not traced.
        evidence: [results-endpoint, logs-kept, secret-in-last-step, no-test-hardening]
      platform.pinned-components:
        status: partial
        how: >-
          The action has a lock file for its packages. The action itself is named by branch, and
          other actions and images without digests.
        evidence: [test-workflow, wp-env-version, wp-env-containers]
      detection.denied-attempts:
        status: unknown
        how: The logs that are kept are test results. No security monitoring was found.
        evidence: [logs-kept, no-test-hardening]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. Whether it covers this workflow was not
          confirmed.
        evidence: [security-txt, no-test-hardening]
      intake.*: &tests-not-found
        status: unknown
        how: >-
          Nothing on this was found in the workflow or the action. The organisation's settings are
          not visible, and GitHub's own measures were not assessed.
        evidence: [no-test-hardening]
      boundary.*: *tests-not-found
      privilege.*: *tests-not-found
      filesystem.*: *tests-not-found
      network.*: *tests-not-found
      resources.*: *tests-not-found
      data.*: *tests-not-found
      platform.*: *tests-not-found
      detection.*: *tests-not-found
      assurance.*: *tests-not-found

  reviewer-playground:
    name: A reviewer's Playground link
    summary: >-
      Each review ticket has a link that installs the theme, Theme Check and test content in
      Playground, in the reviewer's browser. Playground's boundary applies. The link's Blueprint
      does not mention networking, so it takes Playground's default, which was off in October 2024
      and on in June 2026.
    inherits: playground/browser
    execution: may-run
    evidence: [ticket-playground-link, throwaway-admin]
    controls:
      data.scoped-credentials:
        status: partial
        how: >-
          The link passes no WordPress.org credential. Its administrator password is a placeholder
          for the throwaway site. A GitHub token, if the reviewer connects one, belongs to the whole
          Playground page.
        evidence: [ticket-playground-link, throwaway-admin, github-token]

  reviewer-machine:
    name: A reviewer's own machine
    summary: >-
      The reviewers' guide asks volunteers to install and test themes on a local WordPress site.
      Only excerpts of the guidance were read. They do not say how to isolate that site, so the
      boundary may differ from one reviewer to the next.
    execution: runs
    boundaries: unknown
    evidence: [guide-says-local-site, handbook-accepts-any-site, no-reviewer-rule]
    controls:
      intake.attribution:
        status: partial
        how: >-
          An upload needs an account, and a theme can be suspended. How an account is stopped was
          not traced.
        evidence: [login-required, suspension-removes-preview]
      intake.screening:
        status: partial
        how: >-
          Theme Check comes first, and flags `eval` and shell commands by pattern. It is a content
          rule with a few exemptions, and is skipped if it is not installed.
        evidence: [failures-rejected, pattern-rules, scan-in-process]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress has private reporting channels. Whether they cover a reviewer's own machine was
          not found.
        evidence: [security-txt, no-reviewer-rule]
      intake.*: &reviewer-not-found
        status: unknown
        how: No rule on this was found. It may differ from one reviewer to the next.
        evidence: [no-reviewer-rule]
      boundary.*: *reviewer-not-found
      privilege.*: *reviewer-not-found
      filesystem.*: *reviewer-not-found
      network.*: *reviewer-not-found
      resources.*: *reviewer-not-found
      data.*: *reviewer-not-found
      platform.*: *reviewer-not-found
      detection.*: *reviewer-not-found
      assurance.*: *reviewer-not-found

  previewer:
    name: The wp-themes.com previewer
    summary: >-
      Approved themes are sent to a public WordPress site that shows them to visitors. That their
      PHP runs on its servers is inferred from the source and its history, since the loader and the
      server configuration are not public. No description of the isolation was found. In the October
      2024 code, updates to a live theme normally get there without review by a person.
    execution: runs
    reaches: [preview-site]
    boundaries: unknown
    evidence:
      - live-themes-sent
      - previewer-loads-themes
      - themes-crash-previewer
      - preview-origin
      - no-previewer-isolation
    controls:
      intake.attribution:
        status: partial
        how: >-
          An upload needs an account, and suspending a theme removes it from the previewer. How an
          account is stopped was not traced.
        evidence: [login-required, suspension-removes-preview]
      intake.screening:
        status: partial
        how: >-
          A new theme waits for approval. In the October 2024 code, an update to a live theme with
          no open ticket is approved automatically once it passes the upload checks, Theme Check
          among them.
        evidence:
          - updates-auto-approved
          - live-themes-sent
          - failures-rejected
          - pattern-rules
          - svn-updates-go-live
      boundary.separate-origin:
        status: partial
        how: >-
          Previews have a domain of their own, apart from wordpress.org and its cookies. All themes
          share that one origin.
        evidence: [preview-origin]
      boundary.tenant-separation:
        status: unknown
        how: >-
          All previews share one web origin. Whether themes share a process, an account or a
          database on the server was not found.
        evidence: [preview-origin, no-previewer-isolation]
      filesystem.fresh-per-run:
        status: unknown
        how: >-
          A commit message from 2020 mentions database restrictions and resets, in removing a
          short-lived plugin that blocked writes. What they cover, and whether they still exist, was
          not found.
        evidence: [database-resets, write-block-removed, no-previewer-isolation]
      network.ingress-restricted:
        status: unknown
        how: >-
          The site is public by design, with XML-RPC switched off. Whether anything but the web
          server can be reached was not found.
        evidence: [xml-rpc-off, no-previewer-isolation]
      data.no-ambient-secrets:
        status: unknown
        how: >-
          Updates are authenticated with a shared secret. Where the previewer keeps it, and what
          else a theme's PHP can read, was not found.
        evidence: [sync-to-servers, no-previewer-isolation]
      platform.dedicated-hosts:
        status: unknown
        how: >-
          Updates go to each server in a list named `wporg_webs`. The code does not show what else
          those servers do, or how the previewer is separated from it.
        evidence: [sync-to-servers, no-previewer-isolation]
      assurance.reporting-channel:
        status: unknown
        how: >-
          WordPress takes private reports through HackerOne. Whether it covers wp-themes.com was not
          confirmed.
        evidence: [security-txt, no-previewer-isolation]
      assurance.containment-plan:
        status: unknown
        how: >-
          A theme can be taken off the previewer by suspending it. No plan for a breach of the
          servers was found.
        evidence: [suspension-removes-preview, no-previewer-isolation]
      intake.*: &previewer-not-found
        status: unknown
        how: >-
          Nothing on this was found. It would be part of the servers' own configuration and
          procedures.
        evidence: [no-previewer-isolation]
      boundary.*: *previewer-not-found
      privilege.*: *previewer-not-found
      filesystem.*: *previewer-not-found
      network.*: *previewer-not-found
      resources.*: *previewer-not-found
      data.*: *previewer-not-found
      platform.*: *previewer-not-found
      detection.*: *previewer-not-found
      assurance.*: *previewer-not-found

evidence:
  # The upload scan
  login-required:
    kind: source
    says: Uploading a theme needs a logged-in account and agreement to three terms.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/upload.php
    lines: [99, 119]
    contains: is_user_logged_in
    date: 2024-10-24
  upload-cap:
    kind: source
    says: Theme uploads are capped at 10 MB.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/upload.php
    lines: [14, 17]
    contains: wporg_themes_upload_size_limit
    date: 2024-10-24
  unzip:
    kind: source
    says: >-
      The archive is unpacked with the system's `unzip`, file modes are reset, and anything that is
      not a regular file or a folder is deleted.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [819, 839]
    contains: unzip_package
    date: 2024-10-24
  temporary-folder:
    kind: source
    says: Each upload has its own temporary folder, which is removed when the request shuts down.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [782, 814]
    contains: remove_files
    date: 2024-10-24
  scan-in-process:
    kind: source
    says: >-
      Theme Check is loaded and called inside the PHP process that handles the upload. This function
      starts no child process and sets no time limit. If Theme Check cannot be loaded, the theme
      passes.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1035, 1055]
    contains: run_themechecks_against_theme
    date: 2024-10-24
  files-read-as-text:
    kind: source
    says: >-
      Theme Check loads the theme's files as strings and hands those to its checks. It does not
      include the theme's PHP.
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
      This is a rule about content, and restricts nothing at run time.
    basis: code
    repo: https://github.com/WordPress/theme-check
    commit: e07e6afd9711684b18f82b4c40e5ea7ce55d62c8
    path: checks/class-bad-things-check.php
    lines: [33, 62]
    contains: shell_exec
    date: 2026-08-21
  service-passwords:
    kind: source
    says: >-
      The import routine opens a ticket and commits to Subversion only if the passwords of those two
      service accounts are defined as PHP constants in its process.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [351, 357]
    contains: THEME_DROPBOX_PASSWORD
    date: 2024-10-24
  trac-sign-in:
    kind: source
    says: >-
      The upload code signs in to Trac with the service account's password.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1303, 1313]
    contains: THEME_TRACBOT_PASSWORD
    date: 2024-10-24
  failures-rejected:
    kind: source
    says: >-
      An upload that fails Theme Check is rejected and logged to Slack. Special-case and default
      themes are exempt.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [681, 706]
    contains: log_to_slack
    date: 2024-10-24

  # Automated tests
  import-triggers-test:
    kind: source
    says: >-
      An import that passes the checks ends by triggering a GitHub Actions run, with no reviewer in
      between.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [756, 768]
    contains: trigger_e2e_run
    date: 2024-10-24
  test-repository:
    kind: source
    says: The repository that receives the trigger is WordPress/theme-review-e2e.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [44, 44]
    contains: WPORG_THEMES_E2E_REPO
    date: 2024-10-24
  test-workflow:
    kind: source
    says: >-
      The job runs on a GitHub-hosted Ubuntu runner. It downloads the theme's ZIP and passes it to
      the `trunk` branch of theme-review-action.
    basis: code
    repo: https://github.com/WordPress/theme-review-e2e
    commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
    path: .github/workflows/main.yml
    lines: [4, 31]
    contains: ubuntu-latest
    date: 2021-08-06
  theme-activated:
    kind: source
    says: The action activates the submitted theme in a wp-env site, so its PHP runs.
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
    says: >-
      Five folders of the action's checkout, among them the theme and the logs, are mapped into the
      wp-env site.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: .wp-env.json
    lines: [11, 18]
    contains: mappings
    date: 2023-02-06
  headless-browser:
    kind: source
    says: >-
      The interface checks drive a headless browser with Puppeteer, so the theme's JavaScript runs
      too.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: actions/ui-check/jest-puppeteer.config.js
    lines: [1, 10]
    contains: PUPPETEER_HEADLESS
    date: 2023-02-06
  checks-on-runner:
    kind: source
    says: >-
      Theme Check is run through wp-env. The interface checks are started directly on the runner.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: package.json
    lines: [10, 14]
    contains: "check:ui"
    date: 2023-02-06
  wp-env-version:
    kind: source
    says: The lock file fixes wp-env at version 4.1.0.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: package-lock.json
    lines: [95, 96]
    contains: "4.1.0"
    date: 2023-02-06
  step-timeout:
    kind: source
    says: The action's default time limit for a step is five minutes.
    basis: code
    repo: https://github.com/WordPress/theme-review-action
    commit: f0cc45412c24cdab423b5563af1e3f488d23dd24
    path: bin/program.js
    lines: [18, 18]
    contains: DEFAULT_TIMEOUT
    date: 2023-02-06
  secret-in-last-step:
    kind: source
    says: >-
      The job's last step uses a secret to post the results to WordPress.org. The secret is not an
      input of the step that runs the theme.
    basis: code
    repo: https://github.com/WordPress/theme-review-e2e
    commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
    path: .github/workflows/main.yml
    lines: [26, 50]
    contains: ORG_POST_SECRET
    date: 2021-08-06
  results-endpoint:
    kind: source
    says: >-
      An endpoint on wordpress.org, guarded by a bearer token, adds the posted results to a Trac
      ticket as a comment.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/rest-api/class-themes-auto-review.php
    lines: [50, 175]
    contains: ticket_update
    date: 2024-10-24
  logs-kept:
    kind: source
    says: Test logs and interface output are kept with version 2 of `actions/upload-artifact`.
    basis: code
    repo: https://github.com/WordPress/theme-review-e2e
    commit: 6756a4f1c4d561809828ce582eecdc3c92d50a49
    path: .github/workflows/main.yml
    lines: [32, 42]
    contains: upload-artifact
    date: 2021-08-06
  artifact-action-retired:
    kind: link
    says: >-
      GitHub announced that workflows which use version 1 or 2 of its artifact actions would fail
      after June 2024.
    basis: docs
    url: https://github.blog/changelog/2024-02-13-deprecation-notice-v1-and-v2-of-the-artifact-actions
    date: 2024-02-13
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

  # Review by a person
  ticket-playground-link:
    kind: source
    says: >-
      Each review ticket gets a Playground link that installs the submitted theme, Theme Check and
      test content. Its Blueprint has no networking option.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1157, 1211]
    contains: "$live_preview_link"
    date: 2024-10-24
  throwaway-admin:
    kind: source
    says: >-
      The Blueprint signs in as the throwaway site's administrator. A comment notes that the
      password is local to the browser and no secret.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1157, 1169]
    contains: "\"step\": \"login\""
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
  guide-says-local-site:
    kind: link
    says: >-
      Reviewers are told to set up a local WordPress site with debugging and Theme Check, and to
      install and test themes. Read as an excerpt, and not checked against the live page.
    basis: docs
    url: https://make.wordpress.org/handbook/pathways/design/review-themes/
    date: 2026-12-25
  handbook-accepts-any-site:
    kind: link
    says: >-
      In 2020 the reviewer handbook accepted any test installation, and suggested the VVV
      development environment without requiring it. Read as an excerpt, and not checked against the
      live page.
    basis: docs
    url: https://make.wordpress.org/themes/handbook/get-involved/become-a-reviewer
    date: 2026-12-25

  # The previewer
  live-themes-sent:
    kind: source
    says: Approving a version of a theme sends it to wp-themes.com.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [473, 481]
    contains: wporg_themes_update_wpthemescom
    date: 2024-10-24
  updates-auto-approved:
    kind: source
    says: >-
      A new ticket that is classed as an update to a live theme is approved automatically. A theme
      with an open ticket is not.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [1358, 1365]
    contains: new_no_review
    date: 2024-10-24
  svn-updates-go-live:
    kind: source
    says: >-
      A version imported from Subversion is given the status "live" and passed to the same import
      routine.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-upload.php
    lines: [281, 291]
    contains: "The version should be set live as it's from SVN"
    date: 2024-10-24
  preview-origin:
    kind: source
    says: Previews are served from wp-themes.com, each theme under its own path.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/class-wporg-themes-repo-package.php
    lines: [125, 130]
    contains: "https://wp-themes.com/"
    date: 2024-10-24
  previewer-loads-themes:
    kind: source
    says: >-
      The previewer has a must-use WordPress plugin that hooks theme set-up and adapts to what
      themes do as they load, which implies that their PHP runs there.
    basis: inferred
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wp-themes.com/public_html/wp-content/mu-plugins/pub/starter-content.php
    lines: [20, 38]
    contains: setup_theme
    date: 2024-10-24
  themes-crash-previewer:
    kind: link
    says: >-
      A commit works around fatal PHP errors that one family of themes caused on the previewer,
      which implies that their PHP ran there.
    basis: inferred
    url: https://github.com/WordPress/wordpress.org/commit/6c8b3729ac298ac72f9ee7ea52183790ed9d5fb4
    date: 2021-02-08
  sync-to-servers:
    kind: source
    says: >-
      Updates are sent to each server in a list named `wporg_webs`, addressed to the host
      wp-themes.com and carrying a shared secret.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [703, 722]
    contains: THEME_PREVIEWS_SYNC_SECRET
    date: 2024-10-24
  xml-rpc-off:
    kind: source
    says: XML-RPC is switched off on the previewer.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wp-themes.com/public_html/wp-content/mu-plugins/pub/disallow-xmlrpc.php
    lines: [8, 10]
    contains: XMLRPC_REQUEST
    date: 2024-10-24
  write-block-removed:
    kind: source
    says: >-
      In December 2020 a plugin blocked database writes on the previewer, from inside WordPress. It
      was removed six days later.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: f48569048489221489779fa255451393a97e01b8
    path: wp-themes.com/public_html/wp-content/mu-plugins/pub/disallow-db-writes.php
    lines: [3, 24]
    contains: "add_filter( 'query'"
    date: 2020-12-02
  database-resets:
    kind: link
    says: >-
      The commit that removed the write-blocking plugin says that the site relies on database
      restrictions and resets already in place. It is the only first-party mention of them that was
      found.
    basis: docs
    url: https://github.com/WordPress/wordpress.org/commit/f471fd1ea6d3334d9181bdff69d6dbe596e78a3b
    date: 2020-12-08
  suspension-removes-preview:
    kind: source
    says: Suspending a theme removes it from the previewer.
    basis: code
    repo: https://github.com/WordPress/wordpress.org
    commit: 301a6c98e442ef855aae627ee33f1de3085d52a1
    path: wordpress.org/public_html/wp-content/plugins/theme-directory/theme-directory.php
    lines: [1133, 1142]
    contains: wporg_themes_remove_wpthemescom
    date: 2024-10-24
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
      memory limit, patching or escape detection for the upload process.
    looked_in:
      - >-
        WordPress/wordpress.org as of 2024-10-24. The plugin-directory, theme-directory and
        wp-themes.com trees were searched for "sandbox" and "isolat", with no hits, and the upload
        code was read.
      - >-
        WordPress/theme-check as of 2026-08-21. checkbase.php was read; the repository's root has no
        SECURITY.md.
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
    date: 2026-12-25
  no-test-hardening:
    kind: search
    says: >-
      The workflow and the action declare no egress rule, token permissions, container hardening or
      escape detection, and give no security rationale. Settings of the repositories and the
      organisation are not visible.
    looked_in:
      - WordPress/theme-review-e2e as of 2021-08-06. Both of its files were read in full.
      - >-
        WordPress/theme-review-action as of 2023-02-06. action.yml, .wp-env.json and the README were
        read in full.
    date: 2026-12-25
  no-reviewer-rule:
    kind: search
    says: >-
      No isolation requirement was found for a reviewer's local site. The guidance seen asks for a
      local or test installation with debugging on.
    looked_in:
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
    date: 2026-12-25
  no-previewer-isolation:
    kind: search
    says: >-
      No public description was found of the previewer's process or host isolation, file access,
      disabled PHP functions, egress, resource limits, separation between themes, patching or escape
      detection.
    looked_in:
      - >-
        WordPress/wordpress.org as of 2024-10-24. The plugin-directory, theme-directory and
        wp-themes.com trees were searched for "sandbox" and "isolat", with no hits, and the upload
        code was read.
      - The git history of the wp-themes.com tree.
      - Excerpts of the reviewer handbooks on make.wordpress.org and of Meta Trac, not read in full.
      - Excerpts of GitHub issues and documentation pages.
    date: 2026-12-25

open_questions:
  - >-
    What separates a theme's PHP on wp-themes.com from other themes, from the network and from the
    rest of WordPress.org? Do the database restrictions and resets of 2020 still exist?
  - >-
    Pull request 651 in WordPress/wordpress.org, which is closed and was not verified, describes a
    24-hour delay before automatically approved updates go live and reach the previewer. Did it
    land?
  - Which account, container or machine unpacks and scans an upload, and what else can it reach?
  - >-
    Do the automated tests still run, and does their secret allow anything beyond commenting on
    tickets?
  - >-
    Is there guidance on keeping a reviewer's local site apart from their own files and
    WordPress.org session?
  - What would show that a theme had got out of any of these places, and when was that last tested?
