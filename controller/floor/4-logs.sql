-- Months that begin without a stall, logs with holes in them, and tables restored from a backup.

-- PostgreSQL refuses a whole document for one \u0000 or half a surrogate pair, which a table may have signed.
CREATE FUNCTION floor.parsed(signed text) RETURNS json LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN strpos(signed, '\u') = 0 THEN signed ELSE regexp_replace(
        regexp_replace(replace(signed, '\\', '\u005c'), '\\u0000|\\ud[89ab]..(?!\\ud[c-f])', '\\ufffd', 'g'),
        '(?<!\\ud[89ab]..)\\ud[c-f]..', '\\ufffd', 'g') END::json
$$;

-- Attaching a partition shares its lock with readers and writers, as creating one in place does not.
-- It is done a month ahead, by whichever append finds the lock free.
CREATE OR REPLACE FUNCTION floor.ensure_partition() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' AS $$
DECLARE month timestamptz; part text;
BEGIN
    FOR ahead IN 0..1 LOOP
        month := date_trunc('month', now()) + make_interval(months => ahead);
        part := 'floor.segments_' || to_char(month, 'YYYY_MM');
        CONTINUE WHEN to_regclass(part) IS NOT NULL;
        BEGIN
            EXECUTE 'LOCK ONLY floor.segments IN SHARE UPDATE EXCLUSIVE MODE' || repeat(' NOWAIT', ahead);
            EXECUTE format('CREATE TABLE %s (LIKE floor.segments INCLUDING ALL)', part);
            EXECUTE format('ALTER TABLE floor.segments ATTACH PARTITION %s FOR VALUES FROM (%L) TO (%L)',
                part, month, month + interval '1 month');
        EXCEPTION
            WHEN duplicate_table THEN NULL;  -- another was quicker
            WHEN lock_not_available THEN IF ahead = 0 THEN RAISE; END IF;
        END;
    END LOOP;
END $$;

SELECT floor.ensure_partition();

-- Records that were damaged or missing at the table. The hashes tie whatever comes later to its place.
CREATE TABLE floor.holes (
    log int, first bigint, last bigint NOT NULL,
    prev text NOT NULL,  -- the hash of the record before the first
    hash text NOT NULL,  -- of the last, as the record after it has it
    seal text,  -- the last, if it was sound: the next round's evidence begins with it
    why text NOT NULL,
    found timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (log, first)
);

-- A table's logs take turns, in the order of their retiring. One that was restored from a backup
-- goes on with the `line` of the one before, and its first record says what it follows.
-- A key that was enrolled and never used begins no line.
CREATE VIEW floor.successions AS
    SELECT l.log, l.name, count(*) FILTER (WHERE f IS NULL AND l.seq > 0) OVER turns AS line, count(*) OVER turns AS turn,
        f ->> 'key' AS follows_key, (f ->> 'seq')::bigint AS follows_seq, f ->> 'hash' AS follows_hash,
        (f ->> 'round')::bigint AS follows_round
    FROM floor.logs l LEFT JOIN floor.notes n ON (n.log, n.seq, n.type) = (l.log, 1, 'created'),
        LATERAL (SELECT floor.parsed(n.data) -> 'follows') AS created (f)
    WINDOW turns AS (PARTITION BY l.name ORDER BY l.retired, l.log);

-- How each restored log's first record compares with the floor's copy of the log that it follows.
CREATE VIEW floor.restores AS
    SELECT s.*, old.log AS follows_log, CASE
        WHEN old.log IS NULL THEN 'unknown'
        WHEN old.seq < s.follows_seq OR EXISTS (
            SELECT FROM floor.holes h WHERE h.log = old.log AND s.follows_seq BETWEEN h.first AND h.last
        ) THEN 'awaited'
        WHEN EXISTS (
            SELECT FROM floor.segments g WHERE (g.log, g.seq, g.hash) = (old.log, s.follows_seq, s.follows_hash)
        ) THEN 'agrees'
        ELSE 'differs' END AS verdict
    FROM floor.successions s LEFT JOIN floor.logs old ON (old.name, old.key) = (s.name, s.follows_key)
    WHERE s.follows_key IS NOT NULL;

-- A role that may still log in serves every log of its table.
CREATE FUNCTION floor.logs_of(table_name text) RETURNS SETOF floor.logs
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN QUERY SELECT * FROM floor.logs l WHERE l.name = table_name AND (
        pg_has_role(session_user, current_user, 'member') OR EXISTS (
            SELECT FROM floor.logs mine JOIN pg_roles r ON r.rolname = mine.role AND r.rolcanlogin
            WHERE mine.name = table_name AND mine.role = session_user));
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'table %s is not enrolled, or not for this role: see tablectl floor enroll', table_name);
    END IF;
END $$;

-- Wherever a table's functions take its name, they take a log's key too. A name, as older shippers
-- give, means the log that the role was made for, so a dead Pi is never taken for its spare.
CREATE FUNCTION floor.log_of(table_name text) RETURNS floor.logs
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE found_log floor.logs;
BEGIN
    SELECT * INTO found_log FROM floor.logs_of(coalesce((SELECT name FROM floor.logs WHERE key = table_name), table_name))
        ORDER BY key = table_name DESC, role = session_user DESC, retired DESC LIMIT 1;
    RETURN found_log;
END $$;

-- Only a log in use may join a meter, or claim on one.
CREATE OR REPLACE FUNCTION floor.own_log(table_name text) RETURNS floor.logs
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE own floor.logs := floor.log_of(table_name);
BEGIN
    IF own.retired IS NOT NULL THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'this log of table %s has been retired, and another has taken its place', own.name);
    END IF;
    RETURN own;
END $$;

CREATE OR REPLACE FUNCTION floor.raise_alarm(table_name text, alarm_kind text, why text) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO floor.alarms (log, kind, text)
        VALUES ((floor.log_of(table_name)).log, left(alarm_kind, 20), left(why, 500))
        ON CONFLICT (log, kind, text) DO UPDATE SET last_seen = now()
        RETURNING kind || ': ' || text
$$;

CREATE FUNCTION floor.came_back(own floor.logs) RETURNS void LANGUAGE sql AS $$
    SELECT floor.raise_alarm(own.key, 'came_back', format(
        'the Pi that kept log %s, with key %s, has run since it was replaced: switch it off', own.log, left(own.key, 8)))
$$;

CREATE OR REPLACE FUNCTION floor.beat(table_name text, now_status jsonb, incidents jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE own floor.logs := floor.log_of(table_name);
BEGIN
    IF own.retired IS NOT NULL THEN
        PERFORM floor.came_back(own);
    END IF;
    INSERT INTO floor.heartbeats VALUES (own.log, now(), now_status)
        ON CONFLICT (log) DO UPDATE SET heard = excluded.heard, status = excluded.status;
    INSERT INTO floor.heard (log, number, incident)
        SELECT own.log, (each ->> 'number')::bigint, each FROM jsonb_array_elements(incidents) each
        ON CONFLICT DO NOTHING;
END $$;

CREATE FUNCTION floor.holes_in(table_name text) RETURNS TABLE (first bigint, last bigint)
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT h.first, h.last FROM floor.log_of(table_name) own JOIN floor.holes h USING (log) ORDER BY h.first
$$;

-- Whether the floor holds something else in this seal's place.
CREATE FUNCTION floor.contradicts(table_name text, its_seq bigint, its_hash text) RETURNS boolean
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT NOT EXISTS (SELECT FROM floor.segments s WHERE (s.log, s.seq, s.hash) = (own.log, its_seq, its_hash))
        AND NOT EXISTS (SELECT FROM floor.holes h WHERE h.log = own.log AND its_seq BETWEEN h.first AND h.last)
    FROM floor.log_of(table_name) own
$$;

-- The highest number that any of the table's logs is known to have used, sealed or not.
CREATE FUNCTION floor.last_round(table_name text, OUT sealed bigint, OUT begun bigint)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM FROM floor.logs WHERE name = table_name AND pg_has_role(session_user, 'tablectl_reader', 'member');
    IF NOT FOUND THEN
        PERFORM floor.logs_of(table_name);  -- refuses all but the owner and the table itself
    END IF;
    SELECT coalesce(max(newest), 0), coalesce(max(greatest(newest, shown, claimed)), 0) INTO sealed, begun
    FROM floor.logs l, LATERAL (SELECT
        (SELECT round FROM floor.rounds WHERE log = l.log ORDER BY seq DESC LIMIT 1),
        (SELECT (status ->> 'round')::bigint - (status ->> 'step' = 'betting')::int FROM floor.heartbeats WHERE log = l.log),
        (SELECT max(round) FROM floor.claims WHERE log = l.log)) AS known (newest, shown, claimed)
    WHERE l.name = table_name;
END $$;

-- Takes records `began` to `ended` out of the room that they go in: a hole, or all past the log's end.
-- What is left on either side is a hole.
CREATE FUNCTION floor.take_room(room floor.holes, began bigint, its_prev text, ended bigint, its_hash text, damage json)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE seal text := damage ->> 'seal';
BEGIN
    DELETE FROM floor.holes h WHERE (h.log, h.first) = (room.log, room.first);
    INSERT INTO floor.holes SELECT room.log, room.first, began - 1, room.prev, its_prev,
        CASE WHEN encode(sha256(convert_to(seal, 'UTF8')), 'hex') = its_prev THEN seal END,
        coalesce(left(damage ->> 'why', 500), room.why) WHERE room.first < began;
    INSERT INTO floor.holes SELECT room.log, ended + 1, room.last, its_hash, room.hash, room.seal, room.why, room.found
        WHERE ended < room.last;
END $$;

-- Takes every segment or none. `derived` has the search rows, and any `damage` that came before the batch.
CREATE OR REPLACE FUNCTION floor.append(table_name text, batch text[], derived json) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '10s' AS $$
DECLARE
    own floor.logs := floor.log_of(table_name);
    head text[] := regexp_match(left(batch[1], 120), '^\{"seq":([1-9]\d*),"prev":"([0-9a-f]{64})",');
    forked CONSTANT text := 'the records from %s on are not those that the floor holds or awaits';
    began bigint := head[1]; ended bigint := began - 1; digest text := head[2];
    segment text; lines text[]; line text; seal jsonb; seqs bigint[]; hashes text[];
    room floor.holes; damage json; booked floor.joined[]; restore floor.restores;
BEGIN
    PERFORM floor.ensure_partition();
    SELECT * INTO own FROM floor.logs l WHERE l.log = own.log FOR UPDATE;
    IF own.retired IS NOT NULL AND own.role <> session_user
            AND NOT EXISTS (SELECT FROM floor.successions s WHERE (s.name, s.follows_key) = (own.name, own.key)) THEN
        RETURN floor.raise_alarm(own.key, 'wrong_key', 'records are sealed with a retired key, which no restored log follows');
    ELSIF head IS NULL THEN
        RETURN floor.raise_alarm(own.key, 'fork', format(forked, own.seq + 1));
    END IF;
    FOREACH segment IN ARRAY batch LOOP
        lines := string_to_array(segment, E'\n');
        seal := lines[cardinality(lines)]::jsonb;
        IF (seal ->> 'type', seal #>> '{data,key}', seal #>> '{data,table}') IS DISTINCT FROM ('seal', own.key, own.name) THEN
            RETURN floor.raise_alarm(own.key, 'wrong_key', 'records are not sealed with the enrolled key');
        ELSIF substring(left(lines[1], 30) FROM '^\{"seq":(\d+),')::bigint > ended + 1 THEN
            RETURN floor.raise_alarm(own.key, 'gap', format('the records that were sent skip record %s', ended + 1));
        END IF;
        FOREACH line IN ARRAY lines LOOP
            ended := ended + 1;
            IF line NOT LIKE '{"seq":' || ended || ',"prev":"' || digest || '",%' THEN
                RETURN floor.raise_alarm(own.key, 'fork', format(forked, coalesce(seqs[cardinality(seqs)] + 1, began)));
            END IF;
            digest := encode(sha256(convert_to(line, 'UTF8')), 'hex');
        END LOOP;
        seqs := seqs || ended;
        hashes := hashes || digest;
    END LOOP;

    IF began > own.seq THEN
        SELECT own.log, own.seq + 1, own.hash INTO room.log, room.first, room.prev;
    ELSE
        SELECT * INTO room FROM floor.holes h WHERE h.log = own.log AND h.first <= began AND ended <= h.last;
    END IF;
    IF room.log IS NULL THEN  -- nested, since even planning this waits for an old month that is being moved
        IF EXISTS (SELECT FROM floor.segments s WHERE (s.log, s.seq, s.hash) = (own.log, seqs[1], hashes[1])) THEN
            RETURN 'again';  -- another shipper was quicker
        END IF;
    END IF;
    IF room.log IS NULL OR began = room.first AND head[2] <> room.prev OR ended = room.last AND digest <> room.hash THEN
        RETURN floor.raise_alarm(own.key, 'fork', format(forked, began));
    END IF;
    damage := CASE WHEN began > room.first THEN derived -> 'damage' END;
    IF began > own.seq + 1 THEN
        IF damage ->> 'why' IS NULL THEN
            RETURN floor.raise_alarm(own.key, 'gap', format('record %s was sent, and the floor has only %s', began, own.seq));
        END IF;
        PERFORM floor.raise_alarm(own.key, 'hole', format('the floor goes on without records %s to %s', room.first, began - 1));
    END IF;
    PERFORM floor.take_room(room, began, head[2], ended, digest, damage);

    IF began <= own.seq THEN  -- a meter books a log's rounds in order, and these come late
        booked := ARRAY(SELECT j FROM floor.joined j WHERE j.log = own.log);
        UPDATE floor.joined j SET sealed = 0 WHERE j.log = own.log;
    END IF;
    INSERT INTO floor.segments (log, seq, hash, lines) SELECT own.log, * FROM unnest(seqs, hashes, batch);
    UPDATE floor.joined j SET sealed = greatest(j.sealed, b.sealed) FROM unnest(booked) b
        WHERE (j.log, j.wager, j.meter) = (b.log, b.wager, b.meter);
    IF own.seq = 0 THEN  -- the first record says so, and so does every checkpoint
        own.test := floor.parsed(split_part(batch[1], E'\n', 1))::jsonb @> '{"data": {"test": true}}'
            OR floor.parsed(lines[cardinality(lines) - 1])::jsonb @> '{"data": {"setup": {"test": true}}}' IS TRUE;
    END IF;
    UPDATE floor.logs l SET seq = ended, hash = digest, test = own.test WHERE l.log = own.log AND l.seq < ended;
    -- Rows can be added only for the records that came with them.
    INSERT INTO floor.rounds SELECT own.log, seq, round, opened, closed, dealer, dealer_name, setup, facts
        FROM json_populate_recordset(NULL::floor.rounds, derived -> 'rounds') WHERE seq = ANY (seqs);
    INSERT INTO floor.seats SELECT own.log, seq, seat, hand, won
        FROM json_populate_recordset(NULL::floor.seats, derived -> 'seats') WHERE seq = ANY (seqs);
    INSERT INTO floor.events SELECT own.log, seq, time, round, type, kind, data
        FROM json_populate_recordset(NULL::floor.events, derived -> 'events') WHERE seq BETWEEN began AND ended;
    INSERT INTO floor.setups SELECT own.log, id, setup
        FROM json_populate_recordset(NULL::floor.setups, derived -> 'setups') ON CONFLICT DO NOTHING;

    IF own.retired IS NOT NULL AND (seal ->> 'time')::timestamptz > own.retired THEN
        PERFORM floor.came_back(own);
    END IF;
    IF began = 1 AND strpos(split_part(batch[1], E'\n', 1), '"follows":') > 0 OR own.retired IS NOT NULL THEN
        FOR restore IN SELECT * FROM floor.restores r WHERE r.name = own.name AND own.log IN (r.log, r.follows_log) LOOP
            PERFORM floor.raise_alarm(l.key, 'bad_follows', format('log %s follows record %s under key %s, and the floor holds %s',
                    l.log, restore.follows_seq, left(restore.follows_key, 8),
                    CASE restore.verdict WHEN 'unknown' THEN 'no such log of this table' ELSE 'another record there' END))
                FROM floor.logs l WHERE l.log = restore.log AND restore.verdict IN ('unknown', 'differs');
        END LOOP;
    END IF;
    RETURN NULL;
END $$;

-- The default method takes as long as all the rest of an append. Set here, it needs no lock on `segments`.
DO $$ BEGIN
    ALTER FUNCTION floor.append SET default_toast_compression = lz4;
EXCEPTION WHEN invalid_parameter_value THEN NULL;  -- a server that was built without it
END $$;

GRANT SELECT ON floor.holes, floor.successions, floor.restores TO tablectl_reader;
REVOKE ALL ON FUNCTION floor.logs_of, floor.log_of, floor.came_back, floor.holes_in, floor.contradicts, floor.last_round,
    floor.take_room FROM PUBLIC;
GRANT EXECUTE ON FUNCTION floor.last_round TO tablectl_reader;
DO $$ DECLARE enrolled name; BEGIN
    FOR enrolled IN SELECT role FROM floor.logs JOIN pg_roles ON rolname = role WHERE retired IS NULL LOOP
        EXECUTE format('GRANT EXECUTE ON FUNCTION floor.logs_of, floor.holes_in, floor.contradicts, floor.last_round TO %I', enrolled);
    END LOOP;
END $$;
