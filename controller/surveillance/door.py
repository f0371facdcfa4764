"""Where the console listens, and who may come in."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from controller.errors import BadInput
from controller.staff.roster import Roster
from controller.surveillance.access import AccessLog, default_path

IDLE_SECONDS = 30 * 60


@dataclass(frozen=True)
class Door:
    host: str
    port: int
    users: Path
    certificate: Path | None = None
    private_key: Path | None = None
    access_log: Path | None = None
    idle_seconds: float = IDLE_SECONDS

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'https' if self.certificate else 'http'}://{host}:{self.port}/"

    def tls(self) -> ssl.SSLContext | None:
        from controller.display.web import LOOPBACK_NAMES  # not above, since it loads aiohttp

        if self.certificate is None:
            if self.host not in LOOPBACK_NAMES:
                raise BadInput(f"listening on {self.host} needs TLS: add --cert and --cert-key")
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.certificate, self.private_key, password="")
        except OSError as error:
            why = f"can't be used with its key ({error.strerror}): both must be PEM files"
            raise BadInput(f"{self.certificate}: {why}") from None
        return context

    def roster(self) -> Roster:
        roster = Roster(self.users)
        roles = {member.role for member in roster.members.values()}
        if "surveillance" not in roles and not roster.damage:  # that is mended while it runs
            raise BadInput(
                f"{self.users}: has no users. Add one: "
                f'tablectl staff add ID "NAME" --role surveillance --users {self.users}'
            )
        return roster

    def access(self) -> AccessLog:
        path = self.access_log or default_path(self.users)
        try:
            if self.access_log is None:
                path.parent.mkdir(0o700, parents=True, exist_ok=True)
            AccessLog(path).check()
        except OSError as error:
            raise BadInput(
                f"the console keeps a log of its users, and can't write {path} ({error.strerror}): "
                "name a file that it can write, with --access-log FILE"
            ) from None
        return AccessLog(path)
