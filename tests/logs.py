"""Logs to read and to forge."""

import hashlib
import json

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from controller.audit.sealed import open_sealed, sealed_files
from controller.audit.state_dir import StateDir
from controller.games.defaults import house_game
from hardware_sim.history import write_history


def history(folder, rounds=12, table="SIM", game="ultimate-holdem", seed=1):
    state = StateDir(folder)
    write_history(house_game(game), rounds, seed, state, table, lambda _: None)
    return state


def lines_of(state):
    lines = []
    for path in sealed_files(state.sealed):
        with open_sealed(path) as file:
            lines += file.read().splitlines()
    return lines


def records(table, type):
    """The data of a bench's sealed records of one type."""
    return [each["data"] for each in map(json.loads, lines_of(table.state)) if each["type"] == type]


def key_of(state):
    return json.loads(lines_of(state)[-1])["data"]["key"]


def own_key(state):
    return serialization.load_pem_private_key((state.private / "signing.key").read_bytes(), None)


def other_key():
    return Ed25519PrivateKey.generate()


def rebuilt(lines, key=None, signing_from=1):
    """Number and chain these lines afresh, as a forger would, and sign them if given a key."""
    prev, out = "0" * 64, []
    for seq, record in enumerate(map(json.loads, lines), 1):
        record |= {"seq": seq, "prev": prev}
        if key and seq >= signing_from and record["type"] == "seal":
            text = f"tablectl-seal-1\n{record['data']['table']}\n{seq}\n{record['time']}\n{prev}\n"
            public = key.public_key().public_bytes_raw().hex()
            record["data"] |= {"key": public, "signature": key.sign(text.encode()).hex()}
        out.append(json.dumps(record, separators=(",", ":")).encode())
        prev = hashlib.sha256(out[-1]).hexdigest()
    return out


def with_a_win_raised(lines):
    """The lines with the first closed round's first win made larger, and that line's index."""
    at = next(
        i for i, line in enumerate(lines) if b'"type":"round_closed"' in line and b'"1:1"' in line
    )
    return [
        *lines[:at],
        lines[at].replace(b'"1:1","net":"', b'"1:1","net":"9', 1),
        *lines[at + 1 :],
    ], at


def save(path, lines):
    path.write_bytes(b"".join(line + b"\n" for line in lines))
    return path
