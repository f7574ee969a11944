- id: posture
  name: posture check
  description: Check isolation specs against their checklist and real configuration.
  entry: posture check
  language: python
  # A bound config or cited file can be anywhere, and deleting one matters too, so no file filter is safe.
  always_run: true
  pass_filenames: false
