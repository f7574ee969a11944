"""What posture knows of the commands in a script. A command that is in no table here is watched."""

import re

from posture.deploy.parsing.options import OptionSyntax
from posture.deploy.parsing.placeholders import BLANK

ENGINES = ("docker", "podman")
SANDBOXES = (*ENGINES, "bwrap", "nsjail")
MENTION = re.compile("docker|podman|bwrap|nsjail|slirp4netns|pasta|engine|runtime|container", re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WRAPPERS = {
    name: OptionSyntax.of(with_value, is_getopt=True)
    for name, with_value in {
        "exec": "-a",
        "sudo": "-u|--user -g|--group -C -D|--chdir -h|--host -p|--prompt -r -t -T -U",
        "doas": "-u|--user -C",
        "env": "-u|--unset -C|--chdir",
        "timeout": "-k|--kill-after -s|--signal",
        "nice": "-n|--adjustment",
        "ionice": "-c|--class -n|--classdata",
        "stdbuf": "-i -o -e",
        "time": "-f|--format -o|--output",
        **dict.fromkeys(("command", "nohup", "setsid", "winpty"), ""),
    }.items()
}
ONLY_NAMING = _words(
    "echo printf which type hash man grep pgrep logger test [ : true apt apt-get dnf yum apk brew pacman"
    " ls cp mv ln chmod install"
)
"""A sandbox's program among their arguments is not started."""

ENGINE_OPTIONS = OptionSyntax.of(
    "-H|--host -c|--context --config -l|--log-level --tlscacert --tlscert --tlskey --root --runroot --runtime"
    " --runtime-flag --storage-driver --storage-opt --url --connection --identity --cgroup-manager --conmon"
    " --events-backend --hooks-dir --tmpdir --module",
    "-D|--debug",
)
ENGINE_LOGGING = _words("--log-level --debug --events-backend --syslog --noout")
OPTION_THAT_CHOOSES_AN_ENGINE = re.compile(
    r"--(?:host|context|config|tls\w*|url|connection|identity|remote|r\w*oot|storage-driver)"
)
VARIABLES_THAT_CHOOSE_AN_ENGINE = _words(
    "DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG DOCKER_API_VERSION CONTAINER_HOST CONTAINER_CONNECTION"
    " CONTAINERS_STORAGE_CONF CONTAINERS_REGISTRIES_CONF STORAGE_DRIVER HOME XDG_CONFIG_HOME XDG_RUNTIME_DIR"
)
PODMAN_VARIABLES = _words(
    "CONTAINERS_CONF CONTAINERS_CONF_OVERRIDE CONTAINERS_HELPER_BINARY_DIR PODMAN_USERNS STORAGE_OPTS"
)
"""These change the defaults of Podman's flags, or the programs that it starts."""
ENGINE_VARIABLES = VARIABLES_THAT_CHOOSE_AN_ENGINE | PODMAN_VARIABLES
ENGINE_GROUPS = _words("network volume pod secret system context machine buildx builder manifest compose")
"""These take a second word, as in `network create`."""
_RENAMING = OptionSyntax.of("-a|--author -c|--change -m|--message")
ENGINE_SUBCOMMANDS = {
    "network create": OptionSyntax.of(
        "-d|--driver -o|--opt --subnet --gateway --ip-range --label --aux-address --ipam-driver"
        " --ipam-opt --dns --route --scope --config-from --interface-name"
    ),
    "network connect": OptionSyntax.of("--alias --ip --ip6 --link --driver-opt"),
    "network disconnect": OptionSyntax.of(),
    "volume create": OptionSyntax.of("-d|--driver -o|--opt --label --name"),
    "pod create": OptionSyntax.of(
        "-n|--name --network --net -p|--publish -v|--volume --share --userns -l|--label --hostname --add-host"
        " --dns --device --security-opt --cpus -m|--memory --pid --sysctl"
    ),
    "build": OptionSyntax.of(
        "-t|--tag -f|--file --target --build-arg --build-context --label --platform --progress --cache-from"
        " --cache-to --iidfile --network --secret --ssh --add-host --allow -o|--output --builder -v|--volume",
        "-q|--quiet",
    ),
    "tag": _RENAMING,
    "commit": _RENAMING,
    "cp": OptionSyntax.of("", "-q|--quiet"),
    "update": OptionSyntax.of("--cpus -m|--memory --memory-swap --pids-limit --restart"),
    "exec": OptionSyntax.of(
        "-e|--env --env-file -u|--user -w|--workdir --detach-keys", "-i|--interactive -t|--tty -d|--detach"
    ),
}
"""Those that act only on what they name. Any other that is not harmless is watched."""
QUIET_ENGINE_OPTIONS = _words(
    "--label --quiet --ignore --interactive --tty --detach --workdir --detach-keys --alias --progress --rm"
    " --platform --pull --no-cache --cache-from --cache-to --iidfile --force-rm --load --push --builder"
    " --replace --tag --file --target --build-arg --author --message"
)
"""These give the code nothing, or are read with the Dockerfile."""
HARMLESS_ENGINE_CALL = re.compile(
    r"(?:\w+ )?(?:ps|ls|list|images|inspect|exists|info|version|show|logs|stats|top|events|port|history"
    r"|diff|df|search|pull|push|login|logout|save|export|imagetools|start|restart|attach|wait|pause|unpause"
    r"|stop|kill|rm|rmi|remove|down|prune|help|--help|--version|-v)|buildx (?:create|use|install)|"
)

HARMLESS = _words(
    # These print, test or wait.
    ": true false test [ echo printf logger tput clear stty tty sleep wait jobs kill pkill disown shopt popd"
    " complete compgen compdef compadd _arguments _describe _files shuf date seq expr bc yes uuidgen"
    " notify-send open xdg-open umask exec exit sync flock"
    # These look things up.
    " pwd dirname basename realpath readlink which type command hash id whoami groups getent logname uname"
    " arch hostname nproc getconf lsb_release free uptime ps pgrep pidof lsof ss netstat df du ls stat file"
    " tree mountpoint findmnt ldd printenv env getopt cygpath wslpath dig nslookup host ping nvidia-smi"
    " getenforce selinuxenabled sw_vers"
    # These turn text into other text.
    " cat head tail grep egrep fgrep rg cut tr sort uniq wc rev tac nl paste column fold fmt xxd od"
    " base64 diff cmp comm jq yq awk gawk sed find less more envsubst md5sum md5 sha1sum sha256sum"
    " sha512sum shasum cksum"
    # These make what is empty, or check or install programs on the host.
    " mkdir mktemp touch rmdir shellcheck shfmt hadolint yamllint actionlint ruff flake8 mypy black eslint"
    " prettier apt apt-get apt-cache dnf yum apk pacman brew"
)
HARMLESS_CALL = re.compile(
    r"git (?:-C \S+ )?(?:rev-parse|rev-list|describe|status|log|show|diff|branch|tag|ls-\w+|symbolic-ref"
    r"|remote|config|fetch)"
    r"|systemctl (?:--user )?(?:status|is-\w+|show)|openssl (?:rand|dgst)|pip3? install|go env"
    r"|\S+ --print[= ](?:sysroot|cfg|host-tuple|target-[\w-]+)(?: |$)"
    r"|ip (?:-\w+ )*(?:a|addr|r|route|link)(?: (?:show|get|list)\b|$)|\S+ (?:--version|--help|version)$"
    r"|(?:npm|pnpm|yarn|make|cargo|go) (?:run )?(?:lint|fmt|format|clippy|vet)$"
)
NOT_HARMLESS_WITH = {
    name: re.compile(pattern)
    for names, pattern in {
        "find": r" -(?:exec(?! (?:sha\d*sum|md5sum|stat|ls|wc|basename|dirname) )|ok|delete|fprint)",
        "awk gawk": r" -f|system ?\(|\| ?getline|print[^;}]*[>|] ?\"",
        "flock": r" (?:-c|[^-\d\s$]\S* \S)",
        "env": r" \S",
        "pip pip3": f"{BLANK}| -e ",
        "git": r" config (?:--\w+ )?[\w.]+ [^-\s]",
        "curl wget": r" (?:-[a-zA-Z]*[XdFT]\b|--(?:request|data|form|json|upload|post|method|unix-socket))",
    }.items()
    for name in names.split()
}
"""With such arguments, a command that is harmless or that only writes files can do anything."""
MESSAGE_FUNCTION = re.compile(
    r"(?i)_*(?:(?:log|print|echo|msg|show)(?:[_:]\w+)?|e?(?:info|warn|warning|error)|err|debug|say|success|die"
    r"|fatal|fail|usage|help)"
)
"""Names for a function that prints, where a file that posture cannot read defines it."""

COPYING = _words("cp mv ln install rsync")
"""These write to their last operand."""
WRITING = COPYING | _words(
    "git tee tar zip unzip gzip gunzip xz zstd curl wget dd truncate patch chmod chown chgrp setfacl chcon"
)
EDITING_IN_PLACE = re.compile(r"(?:sed|yq) (?:.* )?(?:-[a-zA-Z]*i|--in-?place)")
REMOVING = _words("rm shred unlink")
SHAPING = re.compile(
    r"(?:ip6?|eb|arp)tables\S*|nft|ipset|ufw|firewall-cmd|pfctl|tc|sysctl|u?mount|setenforce|apparmor_parser"
    r"|aa-\w+|cg(?:create|set|exec|classify)|prlimit|unshare|nsenter|chroot|setpriv|capsh|setcap|systemd-run"
    r"|firejail|sandbox-exec|xhost|xdg-dbus-proxy|slirp4netns|pasta|ip"
)
"""These set up a firewall, a namespace, a limit or a policy, so their order counts too."""
SAFEGUARD = re.compile(
    r"--(?:unshare-[a-z-]{3,10}|new-session|die-with-parent|clearenv|disable-userns|cap-drop)"
)
SHELLS = re.compile(r"(?:ba|da|z|k)?sh")
SYSTEM_PATHS = ("/etc", "/proc", "/sys", "/usr", "/bin", "/lib", "/run", "/var/run", "~/.docker", "~/.config")
QUIET_VARIABLE = re.compile(r"LOG|DEBUG|VERBOS|COLOR|VERSION|^(?:TZ|LANG|LC_\w+|TERM|IFS)$")
SHAPING_VARIABLE = re.compile(
    r"PATH|LD_\w+|BASH_ENV|DOCKER_CONTENT_TRUST|\w*(?:PROXY|proxy|ALLOW|DENY|FIREWALL|SANDBOX|SECCOMP)\w*"
)
"""Other programs obey these, whether or not the sandbox is given them."""
