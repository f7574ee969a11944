from posture.cli.main import console

console()
