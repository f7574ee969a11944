import pytest

from posture.deploy.model.host_paths import cleaned, control_socket_in, controls_the_host, exposes_devices


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("/var/run/..", "/"),
        ("/var/run/../etc/", "/etc"),
        ("//var/./run/a", "/run/a"),
        ("/proc/1/root/..", "/"),
        ("/proc/1/root/proc/self/root/var/run", "/run"),
        ("/proc/1/cwd", "/"),
    ],
)
def test_links_of_a_stock_host_are_followed(written, meant):
    assert cleaned(written) == meant


@pytest.mark.parametrize(
    "path", ["/proc", "/proc/42", "/tmp", "~/.orbstack", "/root/.kube", "/etc/kubernetes"]
)
def test_these_may_lead_to_a_control_endpoint(path):
    assert not control_socket_in(path).is_certain


@pytest.mark.parametrize("path", ["/proc/cpuinfo", "/tmp/work", "/etc", "/etc/ssl", "/usr/lib", "./data"])
def test_these_do_not(path):
    assert control_socket_in(path) is None


def test_the_hosts_terminals_are_devices():
    assert exposes_devices("/dev/pts")
    assert not exposes_devices("/dev/null")


def test_writing_where_the_host_takes_its_orders_controls_it():
    assert all(map(controls_the_host, ["/", "/usr", "/root/.ssh", "/etc/cron.d", "/var/lib/docker"]))
    assert not any(map(controls_the_host, ["/etc/box", "/var/lib/box", "/usr/share/box", "/root/.cache"]))
