- id: posture
  name: posture check
  description: Check isolation specs against their checklist and real configuration.
  entry: posture check
  language: python
  # A bound config or cited file can be anywhere, and deleting one matters too, so no file filter is safe.
  always_run: true
  pass_filenames: false
- id: posture-diff
  name: posture diff
  description: Stop a commit that gives sandboxed code more. It needs no spec.
  entry: posture diff HEAD --fail-on weaker
  language: python
  always_run: true
  pass_filenames: false
- id: posture-embed
  name: posture embed
  description: Check that the tables in your own Markdown files are up to date. Name the files in `args`.
  entry: posture embed --check
  language: python
  # A table goes out of date when a spec or a config changes, not when its own file does.
  always_run: true
  pass_filenames: false
