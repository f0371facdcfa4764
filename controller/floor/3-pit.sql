-- The table's day, and what the exception list needs beyond `events`. The floor picks these records
-- out itself, so it has them from older shippers, and from what it held before, too.
-- `floor verify` checks them against NOTED, in audit/searching/rows.py.
CREATE TABLE floor.notes (
    log int, seq bigint, time text COLLATE "C", round bigint, type text, data text,
    PRIMARY KEY (log, seq)
);
CREATE INDEX ON floor.notes (time);

-- A record's fields have a fixed order, so they are cut out as text. Parsing would be slower, and
-- PostgreSQL refuses some JSON that a table may have signed, such as \u0000.
CREATE FUNCTION floor.notes_in(segment text) RETURNS SETOF floor.notes
LANGUAGE plpgsql IMMUTABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    noted CONSTANT text[] := '{tray, seated, created, started, config_changed, staff_changed,
        sign_in_failed, clock_jump, journal_set_aside, sealed_damaged, loss_accepted}';
    shown boolean := false;
    line text; note floor.notes;
BEGIN
    FOREACH line IN ARRAY string_to_array(segment, E'\n') LOOP
        note.type := split_part(line, '"', 14);
        IF note.type = 'round_opened' THEN
            note.round := substring(left(line, 250) FROM '"data":\{"round":(\d+)');
        ELSIF note.type = 'step' THEN
            shown := shown OR strpos(line, '"step":"showdown"') > 0;
        ELSIF note.type = ANY (noted) OR shown AND note.type = 'input'
                AND split_part(line, '"', 20) IN ('stake', 'same_stakes') AND strpos(line, ',"refused":') = 0 THEN
            note.seq := btrim(split_part(line, '"', 3), ':,');
            note.time := split_part(line, '"', 10);
            note.data := left(substr(line, strpos(line, '"data":') + 7), -1);
            RETURN NEXT note;
        END IF;
    END LOOP;
END $$;

CREATE FUNCTION floor.take_notes() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO floor.notes SELECT a.log, n.seq, n.time, n.round, n.type, n.data FROM added a, floor.notes_in(a.lines) n
        ON CONFLICT DO NOTHING;  -- a copy of a floor brings its notes with it
    RETURN NULL;
END $$;
CREATE TRIGGER take_notes AFTER INSERT ON floor.segments REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION floor.take_notes();
INSERT INTO floor.notes SELECT s.log, n.seq, n.time, n.round, n.type, n.data FROM floor.segments s, floor.notes_in(s.lines) n;

-- For analysts.

CREATE OR REPLACE VIEW analysis.awards AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (a ->> 0)::int AS seat, a ->> 1 AS award,
        (a ->> 2)::numeric AS net, (a ->> 3)::numeric AS assumed_net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'awards') a;
CREATE VIEW analysis.tokes AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (w ->> 0)::int AS seat, w ->> 1 AS wager,
        (w ->> 2)::numeric AS stake, w ->> 3 AS result, (w ->> 4)::numeric AS net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'tokes') w;
CREATE VIEW analysis.assumed_stakes AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (w ->> 0)::int AS seat, w ->> 1 AS wager,
        (w ->> 2)::numeric AS stake, w ->> 3 AS result, (w ->> 4)::numeric AS net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'assumed') w;
CREATE VIEW analysis.players AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (p ->> 0)::int AS seat, p ->> 1 AS player
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'players') p;
CREATE VIEW analysis.wrong_payouts AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, nullif(r.dealer, '') AS dealer_id,
        (w ->> 0)::int AS seat, w ->> 1 AS spot, (w ->> 2)::numeric AS due, (w ->> 3)::numeric AS found,
        (w ->> 4)::boolean AS put_right,
        (SELECT p ->> 1 FROM json_array_elements(r.facts::json -> 'players') p WHERE p ->> 0 = w ->> 0) AS player
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'wrong_payouts') w;

-- As each log's newest round was dealt. A table that names no zone is taken to be in the session's.
CREATE VIEW floor.calendars AS
    SELECT l.log, coalesce(g ->> 'zone', current_setting('TimeZone')) AS zone, coalesce(g ->> 'starts', '06:00')::interval AS starts
    FROM floor.logs l LEFT JOIN LATERAL (
        SELECT s.setup::json -> 'gaming_day' FROM floor.rounds r JOIN floor.setups s ON (s.log, s.id) = (r.log, r.setup)
        WHERE r.log = l.log ORDER BY r.closed DESC LIMIT 1
    ) newest (g) ON true;

-- The latest day to have begun. PostgreSQL reads a time that the clocks repeat as its second coming, so
-- the first is found from the day before.
CREATE FUNCTION analysis.gaming_day(moment timestamptz, zone text, starts interval) RETURNS date
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT max(day) FROM generate_series(-1, 1) n, CAST((moment AT TIME ZONE zone - starts)::date + n AS date) day,
        CAST((day - 1 + starts) AT TIME ZONE zone + interval '24 hours' AS timestamptz) first
    WHERE moment >= CASE WHEN first AT TIME ZONE zone = day + starts THEN first ELSE (day + starts) AT TIME ZONE zone END
$$;

-- What each round did to the tray, as in pit/tray/tray_win.py. The cage pays a share, so its stake stays.
CREATE VIEW floor.tray_wins AS
    SELECT r.log, r.seq, r.closed::timestamptz, r.setup, sum(part.known) AS known, sum(part.assumed) AS assumed,
        sum(part.unknown_stakes) AS unknown_stakes, sum(part.assumed_stakes) AS assumed_stakes
    FROM floor.rounds r, CAST(r.facts AS jsonb) f, LATERAL (
        SELECT 0::numeric, 0::numeric, 0, 0
        UNION ALL SELECT CASE WHEN EXISTS (SELECT FROM jsonb_array_elements(f -> 'shares') s WHERE (s -> 0, s -> 1) = (w -> 0, w -> 1))
                THEN (w ->> 2)::numeric ELSE -(w ->> 4)::numeric END, 0, 0, 0
            FROM jsonb_array_elements((f -> 'wagers') || coalesce(f -> 'tokes', '[]')) w WHERE w ->> 2 IS NOT NULL
        UNION ALL SELECT 0, 0, 1, 0 FROM jsonb_array_elements(f -> 'wagers') w WHERE w ->> 2 IS NULL AND w ->> 3 <> 'returned'
        UNION ALL SELECT 0, -(w ->> 4)::numeric, 0, (w ->> 3 <> 'returned')::int FROM jsonb_array_elements(f -> 'assumed') w
        UNION ALL SELECT -(a ->> 2)::numeric, -(a ->> 3)::numeric, 0, 0 FROM jsonb_array_elements(f -> 'awards') a
        UNION ALL SELECT x::numeric, 0, 0, 0 FROM jsonb_array_elements_text(f -> 'over_cap') x
    ) part (known, assumed, unknown_stakes, assumed_stakes)
    GROUP BY r.log, r.seq;

GRANT SELECT ON ALL TABLES IN SCHEMA floor, analysis TO tablectl_reader;
REVOKE ALL ON FUNCTION floor.notes_in, floor.take_notes FROM PUBLIC;
