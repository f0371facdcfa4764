-- Linked meters. The arithmetic is that of controller/games/meter.py.
-- Locks are taken in one order: a table's row in `logs`, and then meters, by name.

CREATE TABLE floor.meters (
    name text PRIMARY KEY,
    seed numeric NOT NULL CHECK (seed > 0),
    to_meter numeric NOT NULL CHECK (to_meter >= 0),  -- parts of each stake
    to_reserve numeric NOT NULL CHECK (to_reserve >= 0 AND to_meter + to_reserve <= 1),
    terms jsonb,  -- the first joiner's: stake, currency, shares with their chances, exchange, test
    stakes bigint NOT NULL DEFAULT 0,  -- how many have fed it
    meter numeric NOT NULL DEFAULT 0,
    reserve numeric NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX ON floor.meters (lower(name));

CREATE TABLE floor.joined (
    log int, wager text, meter text,
    joined timestamptz NOT NULL DEFAULT now(),
    sealed bigint NOT NULL DEFAULT 0,  -- the last round that was booked from its seal
    PRIMARY KEY (log, wager, meter)
);

CREATE TABLE floor.claims (
    log int, round bigint, wager text, claim int,
    meter text NOT NULL, stakes int NOT NULL, shares jsonb NOT NULL, awarded jsonb NOT NULL,
    arrived timestamptz NOT NULL DEFAULT clock_timestamp(),
    state text NOT NULL DEFAULT 'awarded' CHECK (state IN ('awarded', 'paid', 'reversed')),
    PRIMARY KEY (log, round, wager, claim)
);
CREATE UNIQUE INDEX ON floor.claims (log, round, wager) WHERE state <> 'reversed';

-- Every movement of money. `reserved` is what it put into the reserve, or took out.
CREATE TABLE floor.bookings (
    booking bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    meter text NOT NULL,
    time timestamptz NOT NULL DEFAULT clock_timestamp(),
    booked_by name NOT NULL DEFAULT session_user,
    kind text NOT NULL CHECK (kind IN ('seed', 'contribution', 'top_up', 'correction', 'share')),
    amount numeric NOT NULL,
    reserved numeric NOT NULL,
    log int, round bigint, wager text, claim int, seat int, share text,
    keyed boolean NOT NULL DEFAULT false,
    reversed boolean NOT NULL DEFAULT false,
    reason text
);
CREATE INDEX ON floor.bookings (log, round) WHERE claim IS NOT NULL;
CREATE INDEX ON floor.bookings (meter, booking) WHERE kind <> 'contribution';

-- The ledger. Its callers hold the meter's lock.

CREATE TYPE floor.cause AS (meter text, log int, round bigint, wager text, claim int, reason text);

CREATE FUNCTION floor.book(
    cause floor.cause, kind text, amount numeric, reserved numeric = 0,
    seat int = NULL, share text = NULL, keyed boolean = false
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF amount <> 0 OR reserved <> 0 OR seat IS NOT NULL THEN
        INSERT INTO floor.bookings (meter, log, round, wager, claim, reason, kind, amount, reserved, seat, share, keyed)
            SELECT (cause).*, kind, amount, reserved, seat, share, keyed;
        UPDATE floor.meters m SET reserve = m.reserve + reserved,
            meter = m.meter + CASE kind WHEN 'share' THEN -amount ELSE amount END - reserved
            WHERE m.name = cause.meter;
    END IF;
END $$;

CREATE FUNCTION floor.top_up(cause floor.cause) RETURNS void LANGUAGE sql AS $$
    SELECT floor.book(cause, 'top_up', seed - meter) FROM floor.meters WHERE name = cause.meter AND meter < seed
$$;

-- Fewer than no stakes take a contribution back. What the reserve no longer holds is on the meter.
CREATE FUNCTION floor.contribute(cause floor.cause, more_stakes int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE m floor.meters; staked numeric;
BEGIN
    UPDATE floor.meters SET stakes = stakes + more_stakes WHERE name = cause.meter RETURNING * INTO m;
    staked := more_stakes * (m.terms ->> 'stake')::numeric;
    PERFORM floor.book(cause, 'contribution', staked * (m.to_meter + m.to_reserve),
        greatest(staked * m.to_reserve, -m.reserve));
    PERFORM floor.top_up(cause);
END $$;

-- `shares` is like {"3": "10%"}. The lesser first, from the highest seat, each on what is left.
CREATE FUNCTION floor.price(meter_name text, shares jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE rest numeric; places int; hit record; amount numeric; priced jsonb := '[]';
BEGIN
    SELECT meter, terms #>> '{currency,places}' INTO rest, places FROM floor.meters WHERE name = meter_name;
    FOR hit IN
        SELECT key::int AS seat, value AS share, rtrim(value, '%')::numeric * 0.01 AS part,
            count(*) OVER (PARTITION BY value) AS alike
        FROM jsonb_each_text(shares) ORDER BY part, seat DESC
    LOOP
        IF hit.part < 1 THEN
            amount := trunc(rest * hit.part, places);
            rest := rest - amount;
        ELSE
            amount := trunc(div(rest * 10::numeric ^ places, hit.alike) / 10::numeric ^ places, places);
        END IF;
        priced := priced || jsonb_build_object('seat', hit.seat, 'share', hit.share, 'amount', amount::text);
    END LOOP;
    RETURN priced;
END $$;

CREATE FUNCTION floor.shares_in(entries jsonb) RETURNS TABLE (seat int, share text, amount numeric, keyed boolean)
LANGUAGE sql IMMUTABLE AS $$
    SELECT seat, share, amount, coalesce(keyed, false)
    FROM jsonb_to_recordset(entries) AS e (seat int, share text, amount numeric, keyed boolean)
$$;

CREATE FUNCTION floor.pay(cause floor.cause, entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE m floor.meters;
BEGIN
    PERFORM floor.book(cause, 'share', amount, 0, seat, share, keyed) FROM floor.shares_in(entries);
    IF entries @> '[{"share": "100%"}]' THEN
        SELECT * INTO m FROM floor.meters WHERE name = cause.meter;
        PERFORM floor.book(cause, 'top_up', greatest(-m.meter, 0));  -- more was keyed than it held
        -- The reserve goes on the meter, and what wasn't paid stays the players', in the next reserve.
        PERFORM floor.book(cause, 'seed', m.seed, greatest(m.meter, 0) - m.reserve);
    END IF;
    PERFORM floor.top_up(cause);
END $$;

-- The shares go back on the meter. The reserve and the house then get back what they put on it,
-- as far as it stands above its seed: another table may have won some of that since.
CREATE FUNCTION floor.reverse(old floor.claims, why text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    cause floor.cause := (old.meter, old.log, old.round, old.wager, old.claim, why);
    m floor.meters; made_up numeric; released numeric; spare numeric;
BEGIN
    UPDATE floor.claims SET state = 'reversed'
        WHERE (log, round, wager, claim) = (old.log, old.round, old.wager, old.claim);
    WITH undone AS (
        UPDATE floor.bookings SET reversed = true
        WHERE (log, round, wager, claim) = (old.log, old.round, old.wager, old.claim) RETURNING *
    ) SELECT coalesce(sum(amount), 0), coalesce(-sum(reserved), 0) INTO made_up, released
        FROM undone WHERE kind IN ('seed', 'top_up');
    PERFORM floor.book(cause, 'correction', amount, 0, seat, share) FROM floor.shares_in(old.awarded);

    SELECT * INTO m FROM floor.meters WHERE name = old.meter;
    spare := m.meter - m.seed - old.stakes * (m.terms ->> 'stake')::numeric * m.to_meter;
    released := greatest(least(released, greatest(spare, 0)), -m.reserve);
    PERFORM floor.book(cause, 'correction', -least(made_up, greatest(spare - released, 0)), released);
    PERFORM floor.contribute(cause, -old.stakes);
END $$;

-- A sealed `meter` record is the truth of its round, whatever was claimed before it.
CREATE FUNCTION floor.book_round(own floor.logs, sealed_round jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    cause floor.cause := (sealed_round ->> 'linked', own.log, (sealed_round ->> 'round')::bigint,
        sealed_round ->> 'wager', (sealed_round ->> 'claim')::int, NULL::text);
    stakes int := sealed_round ->> 'stakes'; paid jsonb := sealed_round -> 'entries'; old floor.claims;
BEGIN
    UPDATE floor.joined SET sealed = cause.round
        WHERE (log, wager, meter) = (cause.log, cause.wager, cause.meter) AND sealed < cause.round
        AND stakes >= jsonb_array_length(paid) AND 0 <= ALL (SELECT amount FROM floor.shares_in(paid));
    IF NOT FOUND THEN
        PERFORM floor.raise_alarm(own.name, 'not_booked', format(
            'a round is not booked on meter %s: the table has not joined it, or the record is unsound', cause.meter));
        RETURN;
    END IF;
    SELECT * INTO old FROM floor.claims
        WHERE (log, round, wager, meter, state) = (cause.log, cause.round, cause.wager, cause.meter, 'awarded');
    IF old.claim = cause.claim AND ARRAY(SELECT (seat, amount) FROM floor.shares_in(paid) ORDER BY seat)
            = ARRAY(SELECT (seat, amount) FROM floor.shares_in(old.awarded) ORDER BY seat) THEN
        UPDATE floor.claims SET state = 'paid'
            WHERE (log, round, wager, claim) = (old.log, old.round, old.wager, old.claim);
        UPDATE floor.bookings b SET keyed = true FROM floor.shares_in(paid) p WHERE p.keyed
            AND (b.log, b.round, b.wager, b.claim, b.seat) = (old.log, old.round, old.wager, old.claim, p.seat);
        cause.reason := format('the round closed with %s of the %s stakes claimed', stakes, old.stakes);
        PERFORM floor.contribute(cause, stakes - old.stakes);
        RETURN;
    ELSIF old.claim IS NOT NULL THEN
        PERFORM floor.reverse(old, CASE
            WHEN paid = '[]' THEN 'the round closed without this share'
            WHEN old.claim = cause.claim THEN 'another amount was keyed at the table'
            ELSE format('claim %s took its place', cause.claim) END);
    END IF;
    PERFORM floor.contribute(cause, stakes);
    PERFORM floor.pay(cause, paid);
END $$;

-- In the transaction that appends the records, so each is booked once, whoever ships it.
CREATE FUNCTION floor.book_sealed() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE closed record;
BEGIN
    FOR closed IN
        SELECT l AS own, r.data FROM appended s JOIN floor.logs l USING (log),
            LATERAL (SELECT line::jsonb -> 'data' AS data, n
                FROM string_to_table(s.lines, E'\n') WITH ORDINALITY AS t (line, n)
                WHERE strpos(left(line, 200), 'Z","type":"meter","data":') > 0) r
        WHERE strpos(s.lines, '"type":"meter"') > 0 AND r.data ->> 'linked' IS NOT NULL
        ORDER BY r.data ->> 'linked', s.seq, r.n
    LOOP
        PERFORM FROM floor.meters m JOIN floor.joined j ON (j.log, j.meter) = ((closed.own).log, m.name)
            WHERE m.name = closed.data ->> 'linked' FOR UPDATE OF m;
        PERFORM floor.book_round(closed.own, closed.data);
    END LOOP;
    RETURN NULL;
END $$;
CREATE TRIGGER book_sealed AFTER INSERT ON floor.segments REFERENCING NEW TABLE AS appended
    FOR EACH STATEMENT EXECUTE FUNCTION floor.book_sealed();

-- A table's role has these two. As in `append`, a refusal is returned, so that its alarm stays.

-- Joins the meter if need be, and reads it. Above `break_even` a seed would favour the player.
CREATE FUNCTION floor.join_meter(
    table_name text, wager_name text, meter_name text, offered jsonb, break_even numeric,
    OUT amount numeric, OUT contribution numeric, OUT refusal text
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE own floor.logs := floor.own_log(table_name); m floor.meters;
BEGIN
    offered := offered || jsonb_build_object('test', own.test);
    SELECT * INTO m FROM floor.meters WHERE name = meter_name;
    IF m.terms IS NULL THEN  -- of two first joiners, one must wait for the other
        SELECT * INTO m FROM floor.meters WHERE name = meter_name FOR UPDATE;
    END IF;
    refusal := CASE
        WHEN m.name IS NULL THEN format('the floor has no meter %s: see tablectl floor meter add', meter_name)
        WHEN own.seq = 0 THEN 'the floor has none of this table''s records yet'
        WHEN m.seed > break_even THEN format('at the seed of meter %s, %s, the wager favours the player: '
            'check it against the felt, or add `favours_player: [%s]` if that is meant', m.name, m.seed, wager_name)
        WHEN m.terms -> 'test' <> offered -> 'test' THEN
            format('meter %s is for %s tables', m.name, CASE WHEN own.test THEN 'live' ELSE 'test' END)
        WHEN m.terms <> offered THEN (
            SELECT format('meter %s has the %s %s, and this wager has %s', m.name, key, m.terms -> key, offered -> key)
            FROM jsonb_object_keys(m.terms || offered) key WHERE m.terms -> key IS DISTINCT FROM offered -> key LIMIT 1)
        WHEN NOT coalesce((offered ->> 'stake')::numeric > 0 AND offered ?& '{currency,shares}', false) THEN
            'the wager''s terms are incomplete' END;
    IF refusal IS NOT NULL THEN
        PERFORM floor.raise_alarm(table_name, 'not_joined', refusal);
        RETURN;
    END IF;
    UPDATE floor.meters SET terms = offered WHERE name = m.name AND terms IS NULL;
    INSERT INTO floor.joined (log, wager, meter) VALUES (own.log, wager_name, m.name) ON CONFLICT DO NOTHING;
    amount := trim_scale(m.meter);
    contribution := trim_scale(m.to_meter);
END $$;

-- `asked` is the data of a `claim` record. Asked again, it gets the same answer.
CREATE FUNCTION floor.claim(table_name text, asked jsonb, OUT award jsonb, OUT refusal text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    cause floor.cause := (asked ->> 'linked', (floor.own_log(table_name)).log, (asked ->> 'round')::bigint,
        asked ->> 'wager', (asked ->> 'claim')::int, NULL::text);
    stakes int := asked ->> 'stakes'; shares jsonb := asked -> 'shares';
    last_sealed bigint; offered jsonb; old floor.claims;
BEGIN
    PERFORM FROM floor.logs WHERE log = cause.log FOR UPDATE;  -- its seal may be on the way in
    SELECT j.sealed, m.terms -> 'shares' INTO last_sealed, offered FROM floor.joined j JOIN floor.meters m ON m.name = j.meter
        WHERE (j.log, j.wager, j.meter) = (cause.log, cause.wager, cause.meter) FOR UPDATE OF m;
    SELECT * INTO old FROM floor.claims WHERE (log, round, wager) = (cause.log, cause.round, cause.wager)
        ORDER BY claim DESC LIMIT 1;
    IF offered IS NULL THEN
        refusal := floor.raise_alarm(table_name, 'bad_claim', format('the table has not joined meter %s', cause.meter));
    ELSIF cause.round <= last_sealed THEN
        refusal := format('round %s is sealed', cause.round);
    ELSIF cause.claim < old.claim THEN
        refusal := format('claim %s has taken its place', old.claim);
    ELSIF old.meter <> cause.meter OR (cause.claim = old.claim AND (stakes, shares) <> (old.stakes, old.shares))
        OR (SELECT count(*) <= stakes AND bool_and(offered ? value) FROM jsonb_each_text(shares)) IS NOT TRUE THEN
        refusal := floor.raise_alarm(table_name, 'bad_claim',
            format('claim %s of round %s is not one that meter %s can pay', cause.claim, cause.round, cause.meter));
    ELSIF cause.claim = old.claim THEN
        award := old.awarded;
    ELSE
        IF old.claim IS NOT NULL THEN
            PERFORM floor.reverse(old, format('claim %s took its place', cause.claim));
        END IF;
        PERFORM floor.contribute(cause, stakes);
        award := floor.price(cause.meter, shares);
        PERFORM floor.pay(cause, award);
        INSERT INTO floor.claims VALUES (cause.log, cause.round, cause.wager, cause.claim, cause.meter, stakes, shares, award);
    END IF;
END $$;

-- The totals are summed from the bookings, apart from `meter` and `reserve`, so the two can be compared.
CREATE VIEW floor.accounts AS
    SELECT m.name, m.seed, m.to_meter, m.to_reserve, (m.terms ->> 'stake')::numeric AS stake,
        m.terms #>> '{currency,symbol}' AS currency, coalesce((m.terms #>> '{currency,places}')::int, 2) AS places,
        coalesce((m.terms -> 'test')::boolean, false) AS test, m.stakes, b.*, m.meter, m.reserve
    FROM floor.meters m, LATERAL (
        SELECT coalesce(sum(amount) FILTER (WHERE kind = 'seed'), 0) AS seeds,
            coalesce(sum(amount) FILTER (WHERE kind = 'contribution'), 0) AS contributions,
            coalesce(sum(amount) FILTER (WHERE kind = 'top_up'), 0) AS top_ups,
            coalesce(sum(amount) FILTER (WHERE kind = 'correction'), 0) AS corrections,
            coalesce(sum(amount) FILTER (WHERE kind = 'share'), 0) AS shares
        FROM floor.bookings WHERE meter = m.name) b;

CREATE VIEW analysis.meters AS SELECT * FROM floor.accounts WHERE NOT test OR current_setting('floor.tests', true) = 'on';
CREATE VIEW analysis.bookings AS
    SELECT b.*, l.name AS table_name FROM floor.bookings b JOIN analysis.meters m ON m.name = b.meter LEFT JOIN floor.logs l USING (log);
CREATE VIEW analysis.claims AS SELECT c.*, l.table_name FROM floor.claims c JOIN analysis.logs l USING (log);

-- What a seat won without a wager of its own; and each share of any meter, which is in `wagers` too.
CREATE VIEW analysis.awards AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (a ->> 0)::int AS seat, a ->> 1 AS award, (a ->> 2)::numeric AS net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'awards') a;
CREATE VIEW analysis.shares AS
    SELECT l.log, l.table_name, r.round, r.closed::timestamptz, (s ->> 0)::int AS seat, s ->> 1 AS wager,
        s ->> 2 AS share, (s ->> 3)::numeric AS net
    FROM floor.rounds r JOIN analysis.logs l USING (log), json_array_elements(r.facts::json -> 'shares') s;

GRANT SELECT ON ALL TABLES IN SCHEMA floor, analysis TO tablectl_reader;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA floor FROM PUBLIC;
DO $$ DECLARE enrolled name; BEGIN
    FOR enrolled IN SELECT role FROM floor.logs JOIN pg_roles ON rolname = role WHERE retired IS NULL LOOP
        EXECUTE format('GRANT EXECUTE ON FUNCTION floor.join_meter, floor.claim TO %I', enrolled);
    END LOOP;
END $$;
