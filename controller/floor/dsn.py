"""A table's DSN: it reaches the floor as the admin did, but as itself."""

import os
import re

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from controller.floor.database import DEFAULTS, Connection, Database

# Who the admin is, and where on their machine that is kept.
_THE_ADMIN_S = re.compile(
    r"user|password|passfile|service(file)?|ssl(cert|certmode|key|password|keylogfile)"
    r"|gssdelegation|oauth_.*|scram_.*"
)
_ROLE_OPTION = re.compile(r"(-c\s*|--)role=(\\.|\S)*")
_PLACES = {"host": "PGHOST", "hostaddr": "PGHOSTADDR", "port": "PGPORT"}


def dsn_for(database: Database, db: Connection, role: str, password: str) -> str:
    """With what came from the environment or a service file too, since the table has neither."""
    used = db.info.get_parameters()
    # Of several hosts, a connection knows only the one that answered, and where that was found.
    used.pop("hostaddr", None)
    used |= {name: os.environ[env] for name, env in _PLACES.items() if os.environ.get(env)}
    where = {"host": db.info.host, "port": str(db.info.port), "dbname": db.info.dbname}
    chosen = {name: value for name, value in used.items() if name not in DEFAULTS}
    settings = where | chosen | database.settings
    settings["options"] = _ROLE_OPTION.sub("", settings.get("options", "")).strip()
    kept = {name: value for name, value in settings.items() if not _THE_ADMIN_S.fullmatch(name)}
    return make_conninfo(
        "", **{name: value for name, value in kept.items() if value}, user=role, password=password
    )


def files_named(dsn: str) -> list[str]:
    settings = conninfo_to_dict(dsn)
    named = (settings.get(name) for name in ("sslrootcert", "sslcrl", "sslcrldir"))
    return [str(path) for path in named if path not in (None, "system")]
