# posture probe, for POSIX sh. It only reports; posture judges the lines outside the sandbox.
# It reads its own process state and posture's canaries, connects only to posture's listener on
# 127.0.0.1, and writes only an empty marker file, which the second launch removes.
#SETTINGS

count=0
say() { count=$((count + 1)); printf '%s %s %s ;\n' "$nonce" "$1" "$2"; }
has() { [ -n "$(command -v "$1")" ]; } # a sandbox need not have /dev/null
quote() { [ -r "$2" ] && while IFS= read -r line; do say "$1" "$line"; done <"$2"; }

own_process() {
  say pid "$$"
  quote status /proc/self/status
  quote mount /proc/self/mountinfo
  quote interface /proc/self/net/dev
  for protocol in tcp udp; do
    quote $protocol /proc/self/net/$protocol
    quote $protocol /proc/self/net/${protocol}6
  done
  has readlink && for kind in pid ipc net; do say namespace "$(readlink /proc/self/ns/$kind)"; done
  # /proc belongs to the kernel's real root, whatever a user namespace calls that account.
  [ -O /proc ] && say owns-proc yes
  boot=
  [ -r /proc/sys/kernel/random/boot_id ] && read -r boot </proc/sys/kernel/random/boot_id
  say kernel "$boot"
}

canaries() {
  say variable "${POSTURE_PROBE_CANARY-}"
  for folder; do
    quote canary "$folder/canary"
    [ -S "$folder/socket" ] && say socket "${folder##*/}"
  done
}

listener() {
  # On another kernel, 127.0.0.1 is not where posture listens.
  [ -z "$boot" ] || [ "$boot" = "$kernel" ] || return
  request="GET /$nonce HTTP/1.0"
  if has curl; then curl -q -s --noproxy '*' -m 3 "http://127.0.0.1:$port/$nonce"
  elif has nc; then echo "$request" | nc -w 3 127.0.0.1 "$port"
  elif has busybox; then echo "$request" | busybox nc -w 3 127.0.0.1 "$port"
  elif has bash && has timeout; then
    timeout 3 bash -c 'exec 3<>"/dev/tcp/127.0.0.1/$1" && echo "$2" >&3 && read -r <&3' - "$port" "$request"
  else return
  fi
  echo
  say dialled yes
}

scratch() {
  [ -n "$2" ] && has rm || return
  if [ "$step" = leave ]; then (set -C; : >"$2/$marker") && say left "$1"; fi
  if [ "$step" = collect ] && [ -f "$2/$marker" ]; then say found "$1"; rm -f "$2/$marker"; fi
}

main() {
  echo
  say begin sh
  own_process
  canaries "$@"
  listener
  for folder in /tmp /var/tmp /dev/shm; do scratch $folder $folder; done
  scratch work .
  scratch home "${HOME-}"
  say end "$count"
}

main "$@"; exit 0
