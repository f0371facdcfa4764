-- One log for each key that a table has had.
CREATE TABLE floor.logs (
    log int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    key text NOT NULL UNIQUE,
    role name NOT NULL,
    test boolean NOT NULL DEFAULT false,
    enrolled timestamptz NOT NULL DEFAULT now(),
    enrolled_by name NOT NULL DEFAULT session_user,
    retired timestamptz,
    retired_why text,
    seq bigint NOT NULL DEFAULT 0,
    hash text NOT NULL DEFAULT repeat('0', 64)
);
CREATE UNIQUE INDEX ON floor.logs (name) WHERE retired IS NULL;

-- The records that one seal closes, exactly as the table stored them. Kept together, they compress.
CREATE TABLE floor.segments (
    log int NOT NULL,
    seq bigint NOT NULL,
    hash text NOT NULL,
    received timestamptz NOT NULL DEFAULT now(),
    lines text NOT NULL
) PARTITION BY RANGE (received);
CREATE INDEX ON floor.segments (log, seq);

-- For search. The shipper derives these from the records, and `floor verify` checks them.
CREATE TABLE floor.rounds (
    log int, seq bigint, round bigint, opened text COLLATE "C", closed text COLLATE "C",
    dealer text, dealer_name text, setup text, facts text,
    PRIMARY KEY (log, seq)
);
CREATE INDEX ON floor.rounds (closed);
CREATE INDEX ON floor.rounds (log, closed);
CREATE INDEX ON floor.rounds (round, log);
CREATE TABLE floor.seats (
    log int, seq bigint, seat int, hand text, won bigint, PRIMARY KEY (log, seq, seat)
);
CREATE TABLE floor.events (
    log int, seq bigint, time text COLLATE "C", round bigint, type text, kind text, data text,
    PRIMARY KEY (log, seq)
);
CREATE INDEX ON floor.events (time);
CREATE INDEX ON floor.events (log, round);
CREATE TABLE floor.setups (log int, id text, setup text, PRIMARY KEY (id, log));

-- What is heard while a round is still open. None of it depends on a card.
CREATE TABLE floor.heartbeats (log int PRIMARY KEY, heard timestamptz NOT NULL, status jsonb);
CREATE TABLE floor.heard (
    log int, number bigint, heard timestamptz NOT NULL DEFAULT now(), incident jsonb NOT NULL,
    PRIMARY KEY (log, number)
);
CREATE INDEX ON floor.heard (heard);

CREATE TABLE floor.alarms (
    log int, kind text, text text,
    first_seen timestamptz NOT NULL DEFAULT now(), last_seen timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (log, kind, text)
);

-- A table's role has no rights on any of the above. It has these functions, for its own log alone.

CREATE FUNCTION floor.own_log(table_name text) RETURNS floor.logs
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE found_log floor.logs;
BEGIN
    SELECT * INTO found_log FROM floor.logs l WHERE l.name = table_name AND l.retired IS NULL
        AND (l.role = session_user OR pg_has_role(session_user, current_user, 'member'));
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'table %s is not enrolled, or not for this role: see tablectl floor enroll', table_name);
    END IF;
    RETURN found_log;
END $$;

-- Refusals are returned and not raised, or the alarm would be rolled back with them.
CREATE FUNCTION floor.raise_alarm(table_name text, alarm_kind text, why text) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO floor.alarms (log, kind, text)
        VALUES ((floor.own_log(table_name)).log, left(alarm_kind, 20), left(why, 500))
        ON CONFLICT (log, kind, text) DO UPDATE SET last_seen = now()
        RETURNING kind || ': ' || text
$$;

CREATE FUNCTION floor.beat(table_name text, now_status jsonb, incidents jsonb) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO floor.heartbeats VALUES ((floor.own_log(table_name)).log, now(), now_status)
        ON CONFLICT (log) DO UPDATE SET heard = excluded.heard, status = excluded.status;
    INSERT INTO floor.heard (log, number, incident)
        SELECT (floor.own_log(table_name)).log, (each ->> 'number')::bigint, each
        FROM jsonb_array_elements(incidents) each ON CONFLICT DO NOTHING;
$$;

CREATE FUNCTION floor.ensure_partition() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' AS $$
DECLARE month timestamptz := date_trunc('month', now());
DECLARE part text := 'floor.segments_' || to_char(month, 'YYYY_MM');
BEGIN
    IF to_regclass(part) IS NULL THEN
        LOCK floor.segments IN ACCESS EXCLUSIVE MODE;
        EXECUTE format('CREATE TABLE IF NOT EXISTS %s PARTITION OF floor.segments '
            'FOR VALUES FROM (%L) TO (%L)', part, month, month + interval '1 month');
    END IF;
END $$;

-- Takes every segment or none. PostgreSQL has no Ed25519, so the chain and the key are checked
-- here, and the signatures by the shipper and by `floor verify`.
CREATE FUNCTION floor.append(table_name text, batch text[], derived json) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    own floor.logs := floor.own_log(table_name);
    segment text; lines text[]; seal jsonb; first bigint; seqs bigint[]; hashes text[];
    began bigint;
BEGIN
    PERFORM floor.ensure_partition();
    SELECT * INTO own FROM floor.logs l WHERE l.log = own.log FOR UPDATE;
    began := own.seq;
    FOREACH segment IN ARRAY batch LOOP
        lines := string_to_array(segment, E'\n');
        seal := lines[cardinality(lines)]::jsonb;
        first := substring(lines[1] FROM '^\{"seq":(\d+),')::bigint;
        IF (seal ->> 'type', seal #>> '{data,key}', seal #>> '{data,table}')
                IS DISTINCT FROM ('seal', own.key, own.name) THEN
            RETURN floor.raise_alarm(table_name, 'wrong_key', 'records are not sealed with the enrolled key');
        ELSIF first > own.seq + 1 THEN
            RETURN floor.raise_alarm(table_name, 'gap',
                format('record %s was sent, and the floor has only %s', first, own.seq));
        ELSIF first <= own.seq AND EXISTS (
            SELECT FROM floor.segments s WHERE s.log = own.log AND s.seq = (seal ->> 'seq')::bigint
                AND s.lines = segment
        ) THEN
            RETURN 'again';  -- another shipper was quicker
        ELSIF EXISTS (
            SELECT FROM unnest(lines, ARRAY[''] || lines) WITH ORDINALITY AS l (line, before, n)
            WHERE line IS NOT NULL AND NOT starts_with(line, format('{"seq":%s,"prev":"%s",', own.seq + n,
                CASE n WHEN 1 THEN own.hash ELSE encode(sha256(convert_to(before, 'UTF8')), 'hex') END))
        ) THEN
            RETURN floor.raise_alarm(table_name, 'fork',
                format('the records from %s on are not those that the floor holds or awaits', first));
        END IF;
        IF own.seq = 0 THEN
            own.test := lines[1]::jsonb @> '{"data": {"test": true}}';
        END IF;
        own.seq := own.seq + cardinality(lines);
        own.hash := encode(sha256(convert_to(lines[cardinality(lines)], 'UTF8')), 'hex');
        seqs := seqs || own.seq;
        hashes := hashes || own.hash;
    END LOOP;

    INSERT INTO floor.segments (log, seq, hash, lines) SELECT own.log, * FROM unnest(seqs, hashes, batch);
    UPDATE floor.logs l SET seq = own.seq, hash = own.hash, test = own.test WHERE l.log = own.log;
    -- Rows can be added only for the records that came with them.
    INSERT INTO floor.rounds SELECT own.log, seq, round, opened, closed, dealer, dealer_name, setup, facts
        FROM json_populate_recordset(NULL::floor.rounds, derived -> 'rounds') WHERE seq = ANY (seqs);
    INSERT INTO floor.seats SELECT own.log, seq, seat, hand, won
        FROM json_populate_recordset(NULL::floor.seats, derived -> 'seats') WHERE seq = ANY (seqs);
    INSERT INTO floor.events SELECT own.log, seq, time, round, type, kind, data
        FROM json_populate_recordset(NULL::floor.events, derived -> 'events')
        WHERE seq > began AND seq <= own.seq;
    INSERT INTO floor.setups SELECT own.log, id, setup
        FROM json_populate_recordset(NULL::floor.setups, derived -> 'setups') ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

-- For analysts. Test tables are left out, unless the session has: SET floor.tests = on

CREATE SCHEMA analysis;
CREATE VIEW analysis.logs AS
    SELECT log, name AS table_name, key, test, enrolled, enrolled_by, retired, retired_why
    FROM floor.logs WHERE NOT test OR current_setting('floor.tests', true) = 'on';
CREATE VIEW analysis.rounds AS
    SELECT l.log, l.table_name, r.round, s.setup::json ->> 'game' AS game,
        r.opened::timestamptz, r.closed::timestamptz, nullif(r.dealer, '') AS dealer_id,
        nullif(r.dealer_name, '') AS dealer_name, r.facts::json ->> 'outcome' AS outcome,
        s.setup::json #>> '{currency,symbol}' AS currency,
        (SELECT coalesce(sum(x::numeric), 0) FROM json_array_elements_text(r.facts::json -> 'over_cap') x) AS over_cap
    FROM floor.rounds r JOIN analysis.logs l USING (log) JOIN floor.setups s ON (s.log, s.id) = (r.log, r.setup);
CREATE VIEW analysis.wagers AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (w ->> 0)::int AS seat, w ->> 1 AS wager,
        (w ->> 2)::numeric AS stake, w ->> 3 AS result, (w ->> 4)::numeric AS net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'wagers') w;
CREATE VIEW analysis.incidents AS
    SELECT l.log, l.table_name, e.round, e.time::timestamptz, e.kind, (e.data::json ->> 'seat')::int AS seat,
        e.data::json ->> 'spot' AS spot, e.data::json ->> 'text' AS text
    FROM floor.events e JOIN analysis.logs l USING (log) WHERE e.type = 'incident';

DO $$ BEGIN
    CREATE ROLE tablectl_reader;
EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;  -- roles are shared by a whole cluster
END $$;
GRANT USAGE ON SCHEMA floor, analysis TO tablectl_reader;
GRANT SELECT ON ALL TABLES IN SCHEMA floor, analysis TO tablectl_reader;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA floor FROM PUBLIC;
