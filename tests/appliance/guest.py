"""A Debian guest in qemu, with no network: its power, its USB adapters, its screen and a shell."""

import json
import socket
import subprocess
import threading
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue

from hardware_sim.devices.wire import Cable
from tests.appliance import image
from tests.waiting import until

PATIENCE = 1800  # seconds; an emulated processor on a busy machine is very slow
MACHINE = """qemu-system-x86_64 -accel tcg -cpu Nehalem -m 2048 -no-reboot -nodefaults -nic none
    -display none -device VGA,xres=1024,yres=600 -mon monitor,mode=control -device qemu-xhci
    -device virtio-serial -device virtserialport,chardev=agent,name=agent"""
KERNEL = (
    "root=/dev/vda rw console=ttyS0 quiet panic=-1 systemd.default_device_timeout_sec=600 "
    # All the rest only make the boot cheaper.
    "mitigations=off nokaslr init_on_alloc=0 cryptomgr.notests apparmor=0 audit=0 tsc=reliable "
    "lsm=capability systemd.ssh_auto=no"
)


class Adapter(Cable):
    """The far end of an FTDI adapter's cable."""

    def __init__(self, serial):
        super().__init__()
        self.serial, self.socket = serial, None
        self.path = f"/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_{serial}-if00-port0"

    def attach(self, end):
        self.socket = end
        _in_background(self._listen, end)

    def send(self, data):
        with suppress(OSError):
            self.socket.sendall(data)

    def _listen(self, end):
        with end, suppress(OSError):
            while data := end.recv(4096):
                self.on_receive(data)


class Guest:
    def __init__(self, folder: Path):
        self.folder = folder
        self.disk, self.kit, self.stick = (folder / f"{n}.img" for n in ("disk", "kit", "stick"))
        self.shoe, self.spots = Adapter("SHOE"), Adapter("SPOTS")
        self._qemu = None
        self._up, self._writing = threading.Event(), threading.Lock()
        self._channels, self._numbers = {}, count(1)

    def boot(self, *, without=(), kiosk=True):
        ends = {n: socket.socketpair() for n in ("agent", "monitor", "SHOE", "SPOTS")}
        boot = image.system() / "boot"
        kernel = KERNEL if kiosk else f"{KERNEL} systemd.mask=tablectl-kiosk.service"
        words = MACHINE.split()
        words += ["-kernel", *boot.glob("vmlinuz-*"), "-initrd", boot / "initrd", "-append", kernel]
        words += ["-serial", f"file:{self.folder / 'console.log'}"]
        for disk in self.disk, self.kit, self.stick:
            # What the guest has written outlives qemu. What it only holds in memory doesn't.
            words += ["-drive", f"file={disk},if=virtio,format=raw,cache=unsafe"]
        for name, (_, theirs) in ends.items():
            words += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
        self._qemu = subprocess.Popen(words, pass_fds=[end.fileno() for _, end in ends.values()])
        for _, theirs in ends.values():
            theirs.close()

        self._monitor = ends["monitor"][0].makefile("rw")
        self._ask_qemu("qmp_capabilities")
        for adapter in self.shoe, self.spots:
            adapter.attach(ends[adapter.serial][0])
            if adapter not in without:
                self.plug(adapter)
        self._agent, self._channels = ends["agent"][0], {0: SimpleQueue()}
        _in_background(self._listen, self._agent, self._channels)
        greeting = self._channels[0].get(timeout=PATIENCE)
        assert greeting == ("end", 0), f"the guest didn't boot: see {self.folder}/console.log"

    def cut_power(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            until(lambda: not self._up.is_set())
        self._qemu = None

    def switch_off(self):
        """The guest's own log is kept, for whoever wants to know why a stage failed."""
        try:
            if self._up.is_set():
                (self.folder / "journal.log").write_text(self.run("sync; journalctl -b"))
        finally:
            self.cut_power()

    def plug(self, adapter):
        name = adapter.serial
        device = {"driver": "usb-serial", "always-plugged": True}
        self._ask_qemu("device_add", id=name, chardev=name, serial=name, **device)

    def unplug(self, adapter):
        self._ask_qemu("device_del", id=adapter.serial)

    def screendump(self, path, format="ppm"):
        self._ask_qemu("screendump", filename=str(path), format=format)

    def run(self, command, status=0):
        """What a shell command prints. With `status=None` it may fail."""
        channel, answers = self._open("run", command)
        (verb, text) = answers.get(timeout=PATIENCE)
        assert verb == "data", f"the guest went down in: {command}"
        (_, ended), output = answers.get(), text.encode("latin-1").decode(errors="replace")
        del self._channels[channel]
        assert status in (None, ended), f"`{command}` gave status {ended}:\n{output}"
        return output.strip()

    def wait_for(self, command):
        """Until a shell command succeeds."""
        until(lambda: self.run(f"if {command}; then echo yes; else sleep 2; fi")[-3:] == "yes", 900)

    def forward(self, port):
        """A port of the host's that leads to the one in the guest that `port()` gives."""
        server = socket.create_server(("127.0.0.1", 0))

        def accept():
            while True:
                _in_background(self._relay, server.accept()[0], port())

        _in_background(accept)
        return server.getsockname()[1]

    def _relay(self, client, port):
        def send():
            with suppress(OSError):
                while data := client.recv(65536):
                    self._say(channel, "send", data.decode("latin-1"))
                self._say(channel, "close")

        with closing(client), suppress(OSError):
            channel, answers = self._open("connect", port)
            _in_background(send)
            while (answer := answers.get())[0] == "data":
                client.sendall(answer[1].encode("latin-1"))
            time.sleep(answer[1])  # or a client that is refused would keep the guest busy
            client.shutdown(socket.SHUT_RDWR)

    def _open(self, verb, text):
        if not self._up.is_set():
            time.sleep(0.5)
            raise ConnectionError("the guest isn't up")
        channel = next(self._numbers)
        answers = self._channels[channel] = SimpleQueue()
        self._say(channel, verb, text)
        return channel, answers

    def _say(self, channel, verb, text=""):
        with self._writing:
            self._agent.sendall(json.dumps([channel, verb, text]).encode() + b"\n")

    def _listen(self, agent, channels):
        with agent, suppress(OSError, ValueError):  # a cut can leave half a line
            for channel, verb, text in map(json.loads, agent.makefile()):
                self._up.set()
                channels.get(channel, SimpleQueue()).put((verb, text))
        self._up.clear()
        for answers in list(channels.values()):
            answers.put(("end", 1))

    def _ask_qemu(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor)
        self._monitor.flush()
        answer = next(a for a in map(json.loads, self._monitor) if {"return", "error"} & {*a})
        assert "return" in answer, answer


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()
