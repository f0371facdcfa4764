-- For analysts, across a table's logs. The rules are those of audit/searching/succession.py and
-- pit/tray, and a test keeps the two equal.

CREATE VIEW analysis.restores AS
    SELECT l.log, l.table_name, r.follows_log, r.follows_seq, r.follows_round, r.verdict
    FROM floor.restores r JOIN analysis.logs l USING (log);
CREATE VIEW analysis.holes AS
    SELECT l.log, l.table_name, h.first, h.last, h.why, h.found FROM floor.holes h JOIN analysis.logs l USING (log);
CREATE OR REPLACE VIEW analysis.incidents AS
    SELECT l.log, l.table_name, e.round, e.time::timestamptz, e.kind, (d ->> 'seat')::int AS seat,
        d ->> 'spot' AS spot, d ->> 'text' AS text
    FROM floor.events e JOIN analysis.logs l USING (log), floor.parsed(e.data) d WHERE e.type = 'incident';
CREATE VIEW analysis.rulings AS
    SELECT l.log, l.table_name, e.round, e.time::timestamptz, e.kind, d ->> 'by' AS supervisor_id,
        d ->> 'reason' AS reason, d -> 'before' AS before, d -> 'after' AS after
    FROM floor.events e JOIN analysis.logs l USING (log), floor.parsed(e.data) d WHERE e.type = 'ruling';

-- Each log, with those that it goes on from. The highest `turn` is its own.
CREATE VIEW floor.lines AS
    SELECT s.log, b.log AS holder, b.turn FROM floor.successions s JOIN floor.successions b USING (name, line)
    WHERE b.turn <= s.turn;

-- `log` is that of the round, which a restored table may amend from its new log.
CREATE VIEW analysis.amendments AS
    SELECT coalesce(CASE WHEN NOT EXISTS (SELECT FROM floor.rounds r WHERE (r.log, r.round) = (e.log, e.round)) THEN (
            SELECT b.holder FROM floor.lines b WHERE b.log = e.log
                AND EXISTS (SELECT FROM floor.rounds r WHERE r.log = b.holder AND r.round <= e.round)
            ORDER BY b.turn DESC LIMIT 1
        ) END, e.log) AS log,
        l.table_name, e.round, e.time::timestamptz, (d ->> 'seat')::int AS seat,
        (d ->> 'adjustment')::numeric AS adjustment, d ->> 'note' AS note, d ->> 'by' AS supervisor_id, e.log AS recorded_in
    FROM floor.events e JOIN analysis.logs l USING (log), floor.parsed(e.data) d WHERE e.type = 'amendment';
CREATE OR REPLACE VIEW analysis.rounds AS
    SELECT l.log, l.table_name, r.round, s.setup::json ->> 'game' AS game,
        r.opened::timestamptz, r.closed::timestamptz, nullif(r.dealer, '') AS dealer_id,
        nullif(r.dealer_name, '') AS dealer_name, r.facts::json ->> 'outcome' AS outcome,
        s.setup::json #>> '{currency,symbol}' AS currency,
        (SELECT coalesce(sum(x::numeric), 0) FROM json_array_elements_text(r.facts::json -> 'over_cap') x) AS over_cap,
        (SELECT coalesce(sum(a.adjustment), 0) FROM analysis.amendments a
            WHERE (a.table_name, a.round, a.log) = (l.table_name, r.round, r.log)) AS adjustments,
        r.facts::json -> 'table_closed' IS NOT NULL AS table_closed
    FROM floor.rounds r JOIN analysis.logs l USING (log) JOIN floor.setups s ON (s.log, s.id) = (r.log, r.setup);

-- `place` orders the records of a whole line. A number means the latest entry that had it.
CREATE VIEW analysis.tray_entries AS
    WITH noted AS NOT MATERIALIZED (
        SELECT n.log, n.seq, n.type, n.time::timestamptz, floor.parsed(n.data) AS d, s.name, s.line, (s.turn << 40) + n.seq AS place
        FROM floor.notes n JOIN floor.successions s USING (log) WHERE n.type IN ('tray', 'seated')
    ), entries AS NOT MATERIALIZED (
        SELECT *, lead(place, 1, 1::bigint << 62) OVER (PARTITION BY name, line, d ->> 'entry' ORDER BY place) AS reused
        FROM noted WHERE type = 'tray'
    ), strikes AS (
        SELECT name, line, d ->> 'strikes' AS entry, array_agg(place) AS places FROM noted
        WHERE type = 'tray' AND d ->> 'strikes' IS NOT NULL GROUP BY 1, 2, 3
    ), claims AS (
        SELECT name, line, entry, place, d ->> 'player' AS player,
            lead(place) OVER (PARTITION BY name, line, entry ORDER BY place) AS next
        FROM noted, json_array_elements_text(d -> 'buy_ins') entry WHERE type = 'seated'
    )
    SELECT l.log, l.table_name, e.seq AS record, (e.d ->> 'entry')::int AS entry, (e.d ->> 'day')::int AS day, e.time,
        e.d ->> 'do' AS kind, (e.d ->> 'amount')::numeric AS amount, e.d #>> '{currency,symbol}' AS currency,
        (e.d #>> '{currency,places}')::int AS places, e.d -> 'chips' AS chips, e.d ->> 'slip' AS slip,
        (e.d ->> 'seat')::int AS seat, coalesce(k.player, e.d ->> 'player') AS player,
        coalesce(nullif(e.d ->> 'gaming_day', '')::date, analysis.gaming_day(e.time, c.zone, c.starts)) AS gaming_day,
        e.d ->> 'by' AS staff_id, e.d #>> '{dealer,id}' AS dealer_id, e.d ->> 'reason' AS reason,
        e.d ->> 'of' AS recounts, (e.d ->> 'strikes')::int AS strikes,
        EXISTS (SELECT FROM unnest(s.places) p WHERE p BETWEEN e.place AND e.reused) AS struck, e.line, e.place
    FROM entries e JOIN analysis.logs l ON (l.log, l.table_name) = (e.log, e.name) JOIN floor.calendars c ON c.log = e.log
        LEFT JOIN strikes s ON (s.name, s.line, s.entry) = (e.name, e.line, e.d ->> 'entry')
        LEFT JOIN claims k ON (k.name, k.line, k.entry) = (e.name, e.line, e.d ->> 'entry')
            AND k.place BETWEEN e.place AND e.reused AND (k.next IS NULL OR k.next > e.reused);
CREATE VIEW analysis.buy_ins AS
    SELECT player, gaming_day, currency, l.test, sum(amount) AS amount, count(*) AS buy_ins,
        array_agg(DISTINCT e.table_name) AS tables
    FROM analysis.tray_entries e JOIN analysis.logs l USING (log) WHERE kind = 'buy_in' AND NOT struck
    GROUP BY player, gaming_day, currency, l.test;

-- One row for each opening, as `floor days` has it. A figure that the log can't give is null.
-- An opening that a log's death cut short goes on in the restored log, whatever its number is there,
-- and even if the spare had to be opened.
CREATE VIEW analysis.days AS
    WITH after_count AS (
        SELECT *, max(ARRAY[place, log, (kind = 'open_table')::int]) FILTER (WHERE kind IN ('open_table', 'close_table'))
            OVER (PARTITION BY table_name, line ORDER BY place ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS count
        FROM analysis.tray_entries
    ), running AS (
        SELECT *, max(ARRAY[place, log, day]) FILTER (WHERE opens) OVER so_far AS current,
            lead(entry) OVER so_far > entry + 1 AS skips
        FROM after_count, LATERAL (SELECT kind = 'open_table' AND (count[3] = 1 AND count[2] <> log) IS NOT TRUE) AS o (opens)
        WINDOW so_far AS (PARTITION BY table_name, line ORDER BY place)
    ), placed AS (
        SELECT *, CASE kind WHEN 'count_drop' THEN max(current) FILTER (WHERE kind = 'close_table') OVER so_far ELSE current END AS opening,
            max(current) FILTER (WHERE kind = 'close_table') OVER (so_far ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) = current AS late,
            bool_or(skips) OVER (PARTITION BY table_name, line, current) AS lacking,
            min(place) FILTER (WHERE opens) OVER (PARTITION BY table_name, line ORDER BY place DESC
                ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS next_opener
        FROM running WINDOW so_far AS (PARTITION BY table_name, line ORDER BY place)
    ), counted AS (
        SELECT opening[2]::int AS log, table_name, line, opening[3]::int AS day, opening[1] AS first, max(time) AS latest,
            coalesce(min(place) FILTER (WHERE kind = 'close_table'), min(next_opener), 1::bigint << 62) AS last,
            min(time) FILTER (WHERE opens) AS opened, min(time) FILTER (WHERE kind = 'close_table') AS closed,
            min(currency) FILTER (WHERE opens) AS currency, min(places) AS places,
            count(DISTINCT (currency, places)) = 1 AND bool_or(lacking) FILTER (WHERE opens) IS NOT TRUE AS adds_up,
            (array_agg(amount ORDER BY place DESC) FILTER (WHERE opens OR recounts = 'opener' AND log = opening[2]))[1] AS opener,
            (array_agg(amount ORDER BY place DESC) FILTER (WHERE kind = 'close_table' OR late AND recounts = 'closer'))[1] AS closer,
            (array_agg(amount ORDER BY place DESC) FILTER (WHERE kind = 'count_drop'))[1] AS counted_drop,
            coalesce(sum(amount) FILTER (WHERE kind = 'fill'), 0) AS fills,
            coalesce(sum(amount) FILTER (WHERE kind = 'credit'), 0) AS credits,
            coalesce(sum(amount) FILTER (WHERE kind = 'buy_in'), 0) AS buy_ins
        FROM placed WHERE NOT struck AND (day = opening[3] OR log <> opening[2])
            AND (late IS NOT TRUE OR kind = 'count_drop' OR recounts = 'closer')
        GROUP BY table_name, line, opening
    )
    SELECT d.log, d.table_name, d.day,
        analysis.gaming_day(d.opened + (coalesce(d.closed, greatest(d.latest, dealt.latest)) - d.opened) / 2, c.zone, c.starts) AS gaming_day,
        d.opened, d.closed, d.currency, d.opener, tray.fills, tray.credits, tray.drop, tray.closer, tray.win,
        tray.win / nullif(tray.drop, 0) AS hold, hands.computed_win, hands.estimated_win, tray.win - hands.computed_win AS difference,
        tray.buy_ins, tray.counted_drop, dealt.rounds, dealt.unknown_stakes
    FROM counted d JOIN floor.calendars c USING (log)
    LEFT JOIN LATERAL (
        SELECT d.fills, d.credits, d.closer, d.buy_ins, d.counted_drop, coalesce(d.counted_drop, d.buy_ins) AS drop,
            d.closer + d.credits + coalesce(d.counted_drop, d.buy_ins) - d.opener - d.fills AS win
        WHERE d.adds_up
    ) tray ON true
    CROSS JOIN LATERAL (
        SELECT sum(w.rounds)::bigint AS rounds, max(w.latest) AS latest, coalesce(sum(w.known), 0) - coalesce(sum(amended.paid), 0) AS known,
            coalesce(sum(w.assumed), 0) AS assumed, coalesce(sum(w.unknown_stakes), 0) AS unknown_stakes,
            coalesce(sum(w.assumed_stakes), 0) AS assumed_stakes,
            bool_or(EXISTS (
                SELECT FROM floor.setups u WHERE u.log = s.log AND u.id = ANY (w.setups)
                    AND u.setup::jsonb -> 'currency' <> jsonb_build_object('symbol', d.currency, 'places', d.places)
            ) OR EXISTS (
                SELECT FROM floor.notes n WHERE n.log = s.log AND n.seq BETWEEN span.first AND span.last AND n.type = 'journal_set_aside'
            ) OR EXISTS (
                SELECT FROM floor.holes h WHERE h.log = s.log AND h.first < span.last AND span.first < h.last
            ) OR span.first < 0 AND s.follows_key IS NOT NULL AND NOT EXISTS (
                SELECT FROM floor.logs old WHERE old.key = s.follows_key AND old.seq >= s.follows_seq
            )) AS unsure
        FROM floor.successions s, LATERAL (SELECT d.first - (s.turn << 40), d.last - (s.turn << 40)) AS span (first, last),
        LATERAL (
            SELECT count(*) AS rounds, max(closed) AS latest, sum(known) AS known, sum(assumed) AS assumed,
                sum(unknown_stakes) AS unknown_stakes, sum(assumed_stakes) AS assumed_stakes, array_agg(DISTINCT setup) AS setups
            FROM floor.tray_wins WHERE log = s.log AND seq BETWEEN span.first AND span.last
        ) w, LATERAL (
            SELECT sum((floor.parsed(data) ->> 'adjustment')::numeric) AS paid FROM floor.events
            WHERE log = s.log AND seq BETWEEN span.first AND span.last AND type = 'amendment'
        ) amended
        WHERE (s.name, s.line) = (d.table_name, d.line) AND s.turn BETWEEN d.first >> 40 AND d.last >> 40
    ) dealt
    LEFT JOIN LATERAL (
        SELECT CASE WHEN dealt.unknown_stakes = 0 THEN dealt.known END AS computed_win,
            CASE WHEN dealt.unknown_stakes <= dealt.assumed_stakes THEN dealt.known + dealt.assumed END AS estimated_win
        WHERE d.adds_up AND NOT dealt.unsure
    ) hands ON true;

GRANT SELECT ON ALL TABLES IN SCHEMA floor, analysis TO tablectl_reader;

-- Last, since appends wait from here to the commit.
CREATE INDEX ON floor.logs (name);
