# An invented service that runs an affected Firecracker, so `posture check` fails here on purpose.
# docs/advisories.md works through it.
format: 1
id: build-farm
name: Build farm
summary: An invented service that runs customers' build scripts in Firecracker microVMs.
authority: operator
owner:
  name: Build team
  contact: security@example.org
reviewed: 2026-12-01

untrusted_code:
  what: Build scripts, which run as root in the guest.
  submitters: registered

attackers:
  customer:
    name: Hostile customer
    capability: known-exploits
    intent: hostile

assets:
  guest:
    name: The build's own guest
    sensitivity: low
  jail:
    name: The files in one VMM's jail
    sensitivity: low
  other-builds:
    name: Other customers' builds
    sensitivity: high
  signing-key:
    name: The signing key on the host
    sensitivity: high

environments:
  bare:
    name: Bare microVM
    summary: Firecracker is started directly, with `--enable-pci`, by the account that signs the results.
    execution: runs
    reaches: [guest]
    boundaries:
      microvm:
        kind: microvm
        name: Firecracker
        protects: [other-builds, signing-key]
        component:
          purl: pkg:github/firecracker-microvm/firecracker
          version: 1.15.0

  jailed:
    name: Jailed microVM
    summary: Firecracker is started by its jailer, with `--enable-pci`.
    execution: runs
    reaches: [guest]
    boundaries:
      microvm:
        kind: microvm
        name: Firecracker
        protects: [jail]
        component:
          purl: pkg:github/firecracker-microvm/firecracker
          version: 1.15.0
      jailer:
        kind: process
        name: Jailer
        how: Each VMM has a root folder, namespaces and an unprivileged account of its own.
        protects: [other-builds, signing-key]

  mmio:
    name: Jailed microVM without PCI
    summary: The same version and jail, with the default MMIO transport.
    inherits: build-farm/jailed
    accepted:
      CVE-2026-5747:
        reason: The flaw is in the PCI transport, and these hosts never pass `--enable-pci`.
        basis: compensated
        by: Build team
        until: 2027-03-31

# This example is about boundaries, so it leaves the checklist open.
controls:
  intake.*: unknown
  boundary.*: unknown
  privilege.*: unknown
  filesystem.*: unknown
  network.*: unknown
  resources.*: unknown
  data.*: unknown
  platform.*: unknown
  detection.*: unknown
  assurance.*: unknown

accepted:
  control-gap:
    reason: The checklist has not been worked through yet.
    basis: temporary
    by: Build team
    until: 2027-03-31
