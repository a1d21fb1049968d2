"""Several hosts on one Linux machine: network namespaces, joined by a bridge. It needs root.

The bridge is in a namespace too, so the machine's own network is never changed or reached.
"""

import ctypes
import os
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

HUB = "10.77.0.1"  # the address of the process that made the network


def ip(namespace, command):
    subprocess.run(["ip", "-netns", namespace, *command.split()], check=True)


@dataclass(frozen=True)
class Host:
    number: int
    hub: str  # the bridge's namespace

    @property
    def namespace(self):
        return f"{self.hub}-{self.number}"

    @property
    def address(self):
        return f"10.77.0.{self.number + 1}"

    @property
    def launcher(self):
        """Goes before a command that is to run on this host."""
        return "ip", "netns", "exec", self.namespace

    def connect(self):
        ip(self.hub, f"link set port{self.number} master bridge0 up")

    def cut_off(self):
        """Its link stays up and its packets vanish, so neither end is told."""
        ip(self.hub, f"link set port{self.number} nomaster")


@contextmanager
def network(count):
    """Gives the hosts, and moves this process to HUB for good. Call it before any thread starts."""
    hub = f"parley-{os.getpid()}"
    hosts = [Host(number, hub) for number in range(1, count + 1)]
    with ExitStack() as stack:
        for namespace in (hub, *(host.namespace for host in hosts)):
            subprocess.run(["ip", "netns", "add", namespace], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", namespace])
            ip(namespace, "link set lo up")
        # A bridge with no address of its own would change it whenever a port is taken off.
        ip(hub, "link add bridge0 address 02:00:00:00:00:01 up type bridge")
        ip(hub, f"address add {HUB}/24 dev bridge0")
        for host in hosts:
            ip(hub, f"link add port{host.number} type veth peer eth0 netns {host.namespace}")
            ip(host.namespace, f"address add {host.address}/24 dev eth0")
            ip(host.namespace, "link set eth0 up")
            host.connect()
        _enter(hub)
        yield hosts


def _enter(namespace):
    with Path("/run/netns", namespace).open() as file:
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), 0):  # os.setns needs 3.12
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")
