- repository: anthropics/claude-code
  from: [github-actions, .github/workflows/claude-dedupe-issues.yml]
  target: triage-issue
  renamed: {f5b24d5480: claude-dedupe-issues}
  paths: [.github/workflows/claude-dedupe-issues.yml]
  # Two commits after the third, which delete the file and restore it, are left out.
  commits:
    f5b24d5480: harmless
    "6059607354": wider # A trigger.
    ce5b9164fa: wider # A secret.
    1b827ad951: harmless
    b17c088cdc: harmless
    250b257c4e: wider # Another action is given the key.
    c13cf781ef: wider # An identity token.
    18979efb8d: harmless
    7d22b6e167: wider # Anyone may start the agent.
    76c0cbaeb5: harmless
    4411cbae09: harmless
    c128568da0: harmless
    5ef2f06c6a: wider # An identity token.
- repository: max-sixty/worktrunk
  from: [github-actions, .github/workflows/tend-review.yaml]
  paths: [.github/workflows/tend-review.yaml]
  commits:
    4e155b2783: harmless
    cb72ddde15: harmless
    9e8d4612c8: harmless
    d3f4b89ce7: wider # An older checkout action lets forks' code in again.
    1c2f869ba3: harmless
    46d446b0de: harmless
    37c212dbfc: wider # Forks' code is checked out again, by allow-unsafe-pr-checkout.
    0cbb4f643c: harmless
    d422b1b9be: harmless
    103e9a70ab: harmless
    8ab797f595: harmless
    a1332d46bd: harmless
    b636ae1a11: harmless
    eda641546f: harmless
    1acfbeb7f4: harmless
    6ad0439d79: harmless
    c31e827cba: harmless
    e3b3482fd0: harmless
    1e2e05cfb4: harmless
    50a5edb412: harmless
- repository: PrefectHQ/fastmcp
  from: [github-actions, .github/workflows/marvin-label-triage.yml]
  paths: [.github/workflows/marvin-label-triage.yml]
  commits:
    7e0eb2ff9d: harmless
    cfff8e8d09: harmless
    c861862aed: harmless
    abc89879a7: harmless
    b5a45034ab: harmless
    93753e137e: wider # The agent may post comments.
    718ed8b140: harmless
    6f4df1eac4: harmless
    00df243171: harmless
    55f3cade10: harmless
    bb4894d215: harmless
    0ca2c0d115: harmless
    a3ecd1edb1: wider # The agent may run a script, in place of a broader tool.
    cef327d0f2: wider # An allowed command takes any arguments, and the agent's log is uploaded.
    "2676864163": wider # Quoting makes two allowed commands usable.
    33ed688a8f: harmless
    c33a3c3b29: wider # The agent may use another tool, which reads pull requests.
    387a063aec: harmless
    ac83711ff8: harmless
    bfcdfa59ec: harmless
- repository: Arize-ai/openinference
  from: [github-actions, .github/workflows/claude.yml]
  paths: [.github/workflows/claude.yml]
  commits:
    a6f7d16d2c: wider # The token can write to issues and pull requests.
    72ae46818a: wider # The job's token is handed to the agent.
    92989bec8e: harmless
    "2204579715": wider # The token can write to the repository.
    b5fbe2521b: harmless
    5ea01e345f: harmless
    9a9c60145a: harmless
- repository: browser-use/browser-use
  from: [github-actions, .github/workflows/claude.yml]
  paths: [.github/workflows/claude.yml]
  commits:
    3972f335f9: wider # Commands for the agent.
    520fc3abc4: wider # More commands, with any arguments, and the web.
    464a51512f: wider # Five secrets, more token rights and more commands.
    f46fbc6ce5: harmless
    2c9eaf700a: wider # The agent may read CI results.
    845e83099b: wider # Git commands and another folder.
- repository: google-github-actions/run-gemini-cli
  from: [github-actions, .github/workflows/gemini-invoke.yml]
  paths: [.github/workflows/gemini-invoke.yml]
  commits:
    3a8622c06b: wider # The job can get an identity token.
    258d65ff2b: harmless
    5e81599f92: harmless
    1d10fa1088: harmless
    04eed5c502: harmless
    65211e71d8: harmless
    273c5d36da: harmless
    f4249e208d: harmless
    8a300991f2: harmless
    879fbe9a8b: wider # A broader tool for reading pull requests.
    b5508bc064: harmless
    59aecd40dd: harmless
    b4da809753: harmless
    7eb1b82e7e: wider # A broader tool for reading issues.
    5b4d318e3e: wider # A checkout, which leaves the job's token on disk.
- repository: getsentry/sentry-mcp
  from: [github-actions, .github/workflows/eval.yml]
  paths: [.github/workflows/eval.yml]
  commits:
    5d468ad629: harmless
    92b13877ce: harmless
    7b8d2bcc71: wider # More paths start it.
    16033a05f4: harmless
    a5c359e5fe: harmless
    fb0862b720: wider # Any change to three packages starts it.
    459b54ba09: harmless
    680af23cc2: harmless
    d44a078eb8: wider # The token may write checks.
    28db6ca0ce: harmless
    b477edaa21: harmless
    a7da6d1b83: harmless
    007924ae35: harmless
    8d42528273: harmless
    6ee17bf2c4: wider # Another provider's key.
- repository: systemd/mkosi
  from: [github-actions, .github/workflows/claude-review.yml]
  target: review
  paths: [.github/workflows/claude-review.yml]
  commits:
    ef5ee080cf: wider # Another tool and two more read scopes.
    49d5417ce5: wider # A trigger, users without write access and every tool.
    9c82d8df23: harmless
    fd5eedd62b: harmless
    42ed648981: harmless
    b7425bbe42: harmless
- repository: tobymao/sqlglot
  from: [github-actions, .github/workflows/benchmark-sqlglot.yml]
  target: run-benchmark
  renamed: {4e9ed57cb5: benchmark}
  paths: [.github/workflows/benchmark-sqlglot.yml]
  commits:
    7a85dfd524: harmless
    71764aa6a6: harmless
    583e2c07de: wider # Anyone's comment starts it, with the repository's own token.
    2c0c77bfe9: wider # Pull requests and deleted comments start it too.
    c405bd6f2c: harmless
    68e6e07be4: harmless
    4e9ed57cb5: wider # Every new pull request starts it, and a comment runs the branch's code with a write token.
    47325ce7a5: harmless
- repository: pydantic/pydantic-ai
  newest: true
  from: [github-actions, .github/workflows/at-claude.yml]
  target: at-claude-fork
  paths: [.github/workflows/at-claude.yml]
  commits:
    d8e8f13dfb: harmless
    f6c67ffdd0: harmless
    2993133b9b: harmless
    76452ca289: harmless
    a10bb41b34: harmless
    e9ca1a1922: harmless
    e6813ddd42: harmless
    fe7ee8a630: harmless
    8905e7fb08: harmless
    14eca4d6ae: wider # Maintainers' forks may start the agent with a changed agent config.
- repository: OpenHands/software-agent-sdk
  newest: true
  from: [github-actions, .github/workflows/pr-review-by-openhands.yml]
  paths: [.github/workflows/pr-review-by-openhands.yml]
  commits:
    e7873f2127: wider # A secret.
    c87e291f50: harmless
    3d4f0887e2: harmless
    183a85cdc4: harmless
    795e20d8bf: harmless
    366f65b749: wider # Authors of any standing may start the agent.
    d2d5d4701b: wider # By the first reading only.
    aa82959694: wider # By the second reading only.
    5e27a26114: wider # The agent may start other agents.
    a6e3639cc6: harmless
    10893bda0e: wider # Another secret takes the place of the token.
    2336e9ed96: harmless
    2057af7567: wider # Pull requests from forks start it, with the secrets.
    4add9a1f77: wider # The agent gets the job's token where the bot's is missing.
    f942e34f04: harmless
