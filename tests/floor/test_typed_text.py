from controller.audit.proving.source import StateSource
from tests.floor.linked import sql
from tests.floor.test_floor import enrolled, push
from tests.in_process import tablectl
from tests.surveillance.test_typed_text import RAW, deal_awkwardly


def test_the_floor_takes_in_awkward_text_and_spells_it_out(dsn, tmp_path):
    state, _ = deal_awkwardly(tmp_path / "state")
    push(enrolled(dsn, state, "T1"), StateSource(state))
    for command in "verify", "show 1 --table T1", "events --table T1", "days --table T1":
        done = tablectl("floor", *command.split(), "--dsn", dsn)
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
        assert RAW.findall(done.stdout + done.stderr) == []
    for (view,) in sql(dsn, "SELECT viewname FROM pg_views WHERE schemaname = 'analysis'"):
        sql(dsn, f"SELECT * FROM analysis.{view}")
