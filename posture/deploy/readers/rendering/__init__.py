"""What the Helm and Kustomize readers share: running the tool safely, and tracing its output to files."""
