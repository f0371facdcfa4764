-- The table's day, and what the exception list needs beyond `events`. The floor picks these records
-- out itself, so it has them from older shippers, and from what it held before, too.
-- `floor verify` checks them against NOTED, in audit/searching/rows.py.
CREATE TABLE floor.notes (
    log int, seq bigint, time text COLLATE "C", round bigint, type text, data text,
    PRIMARY KEY (log, seq)
);
CREATE INDEX ON floor.notes (time);

CREATE FUNCTION floor.notes_in(segment text)
RETURNS TABLE (seq bigint, "time" text, round bigint, type text, data text)
LANGUAGE sql IMMUTABLE SET search_path = pg_catalog, pg_temp AS $$
    WITH records AS (
        SELECT n, line, split_part(line, '"', 14) AS type
        FROM unnest(string_to_array(segment, E'\n')) WITH ORDINALITY AS l (line, n)
    )
    SELECT (line::json ->> 'seq')::bigint, split_part(line, '"', 10),
        (SELECT (o.line::json #>> '{data,round}')::bigint FROM records o
            WHERE o.type = 'round_opened' AND o.n < r.n LIMIT 1),
        type, line::json ->> 'data'
    FROM records r
    WHERE type IN ('tray', 'seated', 'created', 'started', 'config_changed', 'staff_changed',
            'sign_in_failed', 'clock_jump', 'journal_set_aside')
        OR type = 'input' AND split_part(line, '"', 20) IN ('stake', 'same_stakes')
            AND strpos(line, ',"refused":') = 0
            AND n > (SELECT min(s.n) FROM records s
                WHERE s.type = 'step' AND strpos(s.line, '"step":"showdown"') > 0)
$$;

CREATE FUNCTION floor.take_notes() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO floor.notes SELECT a.log, n.* FROM added a, floor.notes_in(a.lines) n;
    RETURN NULL;
END $$;
CREATE TRIGGER take_notes AFTER INSERT ON floor.segments REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION floor.take_notes();
INSERT INTO floor.notes SELECT s.log, n.* FROM floor.segments s, floor.notes_in(s.lines) n;

GRANT SELECT ON ALL TABLES IN SCHEMA floor, analysis TO tablectl_reader;
REVOKE ALL ON FUNCTION floor.notes_in, floor.take_notes FROM PUBLIC;
