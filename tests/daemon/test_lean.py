from hardware_sim.bench import Layout, virtual_table


def test_the_daemon_loads_none_of_the_large_libraries_that_it_has_no_use_for(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with virtual_table(Layout(game="ultimate-holdem")) as table:
        lines = table.daemon.log.read_text().splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time")}
    assert {"structlog", "aiohttp"} <= loaded
    assert not {"rich.console", "pygments", "numpy", "psycopg", "babel", "multiprocessing"} & loaded
