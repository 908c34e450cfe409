-- A sale waits for the log alone. The other tables are projected from it, a window of pages at a time.

-- Sales wait behind these locks, so they are taken first, and not waited for long.
DO $$
BEGIN
    SET LOCAL lock_timeout = '3s';
    LOCK TABLE partitions, journal_links, reservations, reservation_events, shipment_lines IN ACCESS EXCLUSIVE MODE;
    IF EXISTS (
        SELECT FROM pg_class WHERE oid IN ('reservation_events'::regclass, 'shipment_lines'::regclass) AND relrowsecurity
    ) THEN
        RAISE 'reservation_events and shipment_lines become views, which cannot keep row-level security. Nothing was '
            'changed. Give those readers a view of their own in its place, and turn it off';
    END IF;
EXCEPTION WHEN lock_not_available THEN
    RAISE 'a long query or a backup is reading the ledger. Nothing was changed. Start again when it has ended';
END
$$;

-- Every statement with which a node of format 1 commits or rebuilds names this column, so from here on it can do neither.
ALTER TABLE partitions RENAME COLUMN number TO partition_number;
ALTER TABLE partitions ADD COLUMN logged_bytes bigint NOT NULL DEFAULT 0; -- of every page that it has ever had

-- A row now stands for a page: its last entry, and the links of the page's other entries, eight bytes each.
ALTER TABLE journal_links ADD COLUMN earlier_links bytea;

-- The log. A page is deleted once the tables have it. One that was appended after another was committed has a higher id.
CREATE TABLE journal_pages (
    id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    partition_number bigint NOT NULL,
    last_entry       bigint NOT NULL,
    size             bigint NOT NULL, -- of its body before that was compressed
    logged_bytes     bigint NOT NULL, -- the sizes of its partition's pages so far
    began_at         timestamptz NOT NULL,
    body             bytea  NOT NULL
) WITH (vacuum_truncate = false, toast.vacuum_truncate = false); -- which would take a lock that appends wait for
ALTER TABLE journal_pages ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE INDEX journal_pages_by_entry ON journal_pages (partition_number, last_entry);

-- How much of each partition's log the tables have. It is not in `partitions`, whose rows an append must find unlocked.
CREATE TABLE projected (
    partition_number bigint PRIMARY KEY,
    entry            bigint NOT NULL,
    logged_bytes     bigint NOT NULL
);
INSERT INTO projected SELECT partition_number, entry, 0 FROM partitions;

-- The newest window, and the lease of whoever writes it. Its holder keeps raising `beat`; any node takes over if that stops.
CREATE TABLE projection (
    singleton         bigint PRIMARY KEY CHECK (singleton = 1),
    window_number     bigint NOT NULL,
    pages             json   NOT NULL, -- their ids
    ticket            bigint NOT NULL, -- the holder's, and 0 once the window is published
    beat              bigint NOT NULL,
    took_microseconds bigint NOT NULL  -- of the last window that was published
);
INSERT INTO projection VALUES (1, 0, '[]', 0, 0, 0);

-- The last window that each group of tables has. The groups of a large window are written on a connection each.
CREATE TABLE table_groups (
    name          text PRIMARY KEY,
    window_number bigint NOT NULL
);
INSERT INTO table_groups VALUES ('steps', 0), ('orders', 0), ('stock', 0);

-- What a cell's next receipts will not put on sale. The overdraft left it while it had none on its books, and a receipt
-- that is dated up to `overdraft_until` makes that up. Waiting orders are `owed` units, of which `held` counts `set_aside`.
-- `protected` units are kept for channels.
CREATE TABLE debts (
    warehouse       text COLLATE "C" NOT NULL,
    sku             text COLLATE "C" NOT NULL,
    bucket          bigint NOT NULL,
    overdraft       bigint NOT NULL,
    overdraft_until timestamptz,
    owed            bigint NOT NULL,
    set_aside       bigint NOT NULL,
  protected       bigint NOT NULL,
    PRIMARY KEY (warehouse, sku)
);

-- The counters of units that are not on a sellable shelf. crates/model/src/supply/pool.rs says what each pool counts.
CREATE TABLE pools (
    warehouse    text COLLATE "C" NOT NULL,
    pool         text COLLATE "C" NOT NULL,
    sku          text COLLATE "C" NOT NULL,
    bucket       bigint NOT NULL,
    on_hand      bigint NOT NULL,
    held         bigint NOT NULL,
    committed    bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost    bigint NOT NULL,
    version      bigint NOT NULL,
    flow         bigint NOT NULL,
    backdated    bigint NOT NULL,
    counted_at   timestamptz,
    updated_at   timestamptz NOT NULL,
    PRIMARY KEY (warehouse, pool, sku)
);
CREATE INDEX pools_unsent ON pools (warehouse, sku) WHERE pool LIKE 'unsent/%';

CREATE VIEW unsellable_stock AS
SELECT warehouse, sku, pool AS state, on_hand FROM pools WHERE pool IN ('damaged', 'quality_control', 'set_aside');

CREATE VIEW inbound_lines AS
SELECT h.warehouse, substr(h.pool, 9) AS inbound, nullif(h.sku, '*') AS from_warehouse,
    date '2000-01-01' + h.unit_cost::integer AS expected_on, h.safety_stock > 0 AS closed,
    l.sku, l.safety_stock AS quantity, l.on_hand AS received
FROM pools h JOIN pools l ON l.warehouse = h.warehouse AND l.pool = 'received/' || substr(h.pool, 9)
WHERE h.pool LIKE 'inbound/%';

-- The changes to pools that are events. Positions are shared with movements and steps.
CREATE TABLE pool_movements (
    position       bigint PRIMARY KEY,
    recorded_at    timestamptz NOT NULL,
    occurred_at    timestamptz NOT NULL,
    warehouse      text COLLATE "C" NOT NULL,
    pool           text COLLATE "C" NOT NULL,
    sku            text COLLATE "C" NOT NULL,
    reason         text NOT NULL,
    note           text,
    actor          text NOT NULL,
    on_hand_change bigint NOT NULL,
    flow           bigint NOT NULL,
    on_hand        bigint NOT NULL,
    safety_stock   bigint NOT NULL,
    unit_cost      bigint NOT NULL,
    version        bigint NOT NULL
);
CREATE INDEX pool_movements_by_counter ON pool_movements (warehouse, pool, sku, occurred_at);
CREATE INDEX pool_movements_unsellable ON pool_movements (warehouse, position)
WHERE pool IN ('damaged', 'quality_control', 'set_aside');

-- The units that open orders wait for, in the order in which they are served.
CREATE TABLE waiting_lines (
    warehouse      text COLLATE "C" NOT NULL,
    awaits         text COLLATE "C" NOT NULL,
    sku            text COLLATE "C" NOT NULL,
    is_held        boolean NOT NULL,
    reservation_id uuid NOT NULL,
    shipment       bigint NOT NULL,
    units          bigint NOT NULL,
    expected_on    date NOT NULL,
    is_lost        boolean NOT NULL,
    PRIMARY KEY (warehouse, awaits, sku, is_held, reservation_id, shipment)
);
CREATE INDEX waiting_lines_by_reservation ON waiting_lines (reservation_id);

-- A cell's last count that was net of orders and had units added back. A shipment that is reported late needs it.
CREATE TABLE net_counts (
    warehouse      text COLLATE "C" NOT NULL,
    sku            text COLLATE "C" NOT NULL,
    counted_at     timestamptz NOT NULL,
    orders_through timestamptz NOT NULL,
    PRIMARY KEY (warehouse, sku)
);

-- Every cell that has been deleted, with the last version that it had then.
CREATE TABLE deleted_cells (
    sku        text COLLATE "C" NOT NULL,
    warehouse  text COLLATE "C" NOT NULL,
    version    bigint NOT NULL,
    deleted_at timestamptz NOT NULL,
    PRIMARY KEY (sku, warehouse)
);

-- `late_from` is the time from which a sale is certain to miss its promised date, unless it takes a step first.
ALTER TABLE reservations ADD COLUMN late_from timestamptz;
ALTER TABLE reservations ADD COLUMN paused boolean NOT NULL DEFAULT false;
ALTER TABLE reservations ADD COLUMN channel text COLLATE "C";
CREATE INDEX reservations_by_channel ON reservations (channel, id) WHERE channel IS NOT NULL;
CREATE INDEX reservations_promised ON reservations (id) WHERE late_from IS NOT NULL;
CREATE INDEX reservations_paused ON reservations (id) WHERE paused;

ALTER TABLE api_keys ADD COLUMN takes_returns boolean NOT NULL DEFAULT false;
ALTER TABLE api_keys ADD COLUMN channel text;

-- What an admin has decided about a seller: whether it is suspended, and its quotas where they are not the defaults.
CREATE TABLE sellers (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX sellers_by_revision ON sellers (revision);

CREATE TABLE carriers (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX carriers_by_revision ON carriers (revision);

CREATE TABLE channels (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX channels_by_revision ON channels (revision);

CREATE TABLE rate_cards (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX rate_cards_by_revision ON rate_cards (revision);

CREATE TABLE zone_charts (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX zone_charts_by_revision ON zone_charts (revision);

-- Two documented tables become views. Whatever views an analyst has made of them are pointed at those, below.
CREATE TABLE dependent_views AS
SELECT DISTINCT v.oid::regclass::text AS name, v.reloptions::text AS options, pg_get_viewdef(v.oid) AS definition
FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class
WHERE d.refobjid IN ('reservation_events'::regclass, 'shipment_lines'::regclass) AND v.relkind = 'v';
ALTER TABLE reservation_events RENAME TO old_reservation_events;
ALTER TABLE shipment_lines RENAME TO old_shipment_lines;

-- With no `base`, `content` is the reservation after the step. Otherwise it is a list of the pieces that make up that
-- document: each is text, or the [offset, length] of some bytes of the content at the position `base`.
CREATE TABLE reservation_steps (
    position       bigint NOT NULL,
    recorded_at    timestamptz NOT NULL,
    type           text   NOT NULL,
    reservation_id uuid   NOT NULL,
    version        bigint NOT NULL,
    actor          text   NOT NULL,
    content        text   NOT NULL,
    base           bigint
);
INSERT INTO reservation_steps
SELECT position, recorded_at, type, reservation_id, version, actor, document::text, NULL FROM old_reservation_events;
ALTER TABLE reservation_steps ADD PRIMARY KEY (position);
CREATE INDEX reservation_steps_by_reservation ON reservation_steps (reservation_id, position);

-- A step is shown once its window is published, together with its movements. `type` keeps the values that it had, and
-- the next view names the very step.
CREATE VIEW reservation_events AS
SELECT position, recorded_at,
    CASE WHEN type = 'imported' THEN 'confirmed' WHEN type IN ('moved', 'served', 'resupplied') THEN 'rerouted'
        WHEN type IN ('edited', 'accepted', 'paused', 'resumed', 'rescheduled', 'supply_lost', 'ready', 'overdue')
            THEN 'amended' ELSE type
    END AS type,
    reservation_id, version, actor,
    CASE WHEN base IS NULL THEN content ELSE (
        SELECT string_agg(
            CASE json_typeof(piece) WHEN 'string' THEN piece #>> '{}' ELSE convert_from(
                substr(convert_to(whole.content, 'UTF8'), (piece ->> 0)::integer + 1, (piece ->> 1)::integer), 'UTF8')
            END, '' ORDER BY place)
        FROM reservation_steps whole, json_array_elements(step.content::json) WITH ORDINALITY AS pieces (piece, place)
        WHERE whole.position = step.base
    ) END::json AS document
FROM reservation_steps step
WHERE position <= (SELECT value FROM sequences WHERE name = 'events');

CREATE VIEW reservation_actions AS
SELECT position, type AS action FROM reservation_steps
WHERE position <= (SELECT value FROM sequences WHERE name = 'events');

-- Each of `lines` is [line, sku, quantity, shipped, cancelled, returned]. Those of untracked products are in shipment 0,
-- which has no warehouse.
CREATE TABLE shipments (
    reservation_id uuid   NOT NULL,
    shipment       bigint NOT NULL,
    warehouse      text COLLATE "C",
    status         text,
    ships_on       date,
    lines          text   NOT NULL,
    accepted       boolean NOT NULL DEFAULT false,
    paused         boolean NOT NULL DEFAULT false,
    awaits         text,
    supply_lost    boolean NOT NULL DEFAULT false,
    pickup         text, -- null if it is sent, and 'ready' from then until it is collected or reported as overdue
    collect_by     timestamptz,
    kits           text -- a JSON list of those that its lines are parts of, if there are any
);
INSERT INTO shipments (reservation_id, shipment, warehouse, status, ships_on, lines)
SELECT reservation_id, shipment, warehouse, status, ships_on,
    json_agg(json_build_array(line, sku, quantity, shipped, cancelled, returned) ORDER BY line)::text
FROM old_shipment_lines GROUP BY reservation_id, shipment, warehouse, status, ships_on;
ALTER TABLE shipments ADD PRIMARY KEY (reservation_id, shipment);
CREATE INDEX shipments_by_warehouse ON shipments (warehouse, status, reservation_id, shipment);
CREATE INDEX shipments_accepted ON shipments (warehouse, status, reservation_id, shipment) WHERE accepted;
CREATE INDEX shipments_waiting ON shipments (warehouse, status, reservation_id, shipment) WHERE awaits IS NOT NULL;
CREATE INDEX shipments_ready ON shipments (collect_by) WHERE pickup = 'ready';

-- The SKUs in each reservation's shipments. Most steps leave them as they are.
CREATE TABLE reservation_skus (
    sku            text COLLATE "C" NOT NULL,
    reservation_id uuid NOT NULL
);
INSERT INTO reservation_skus SELECT DISTINCT sku, reservation_id FROM old_shipment_lines;
ALTER TABLE reservation_skus ADD PRIMARY KEY (sku, reservation_id);

-- The join gives a query by SKU its index.
CREATE VIEW shipment_lines AS
SELECT s.reservation_id, s.shipment, (figures ->> 0)::bigint AS line, s.warehouse, k.sku,
    s.status, s.ships_on, (figures ->> 2)::bigint AS quantity,
    (figures ->> 3)::bigint AS shipped, (figures ->> 4)::bigint AS cancelled, (figures ->> 5)::bigint AS returned
FROM shipments s CROSS JOIN LATERAL json_array_elements(s.lines::json) AS lines (figures)
JOIN reservation_skus k ON k.reservation_id = s.reservation_id AND k.sku = figures ->> 1;

DO $$
DECLARE
    each record;
BEGIN
    FOR each IN SELECT * FROM dependent_views LOOP
        BEGIN
            EXECUTE format('CREATE OR REPLACE VIEW %s %s AS %s', each.name,
                'WITH ' || translate(each.options, '{}', '()'), each.definition);
        EXCEPTION WHEN insufficient_privilege THEN
            RAISE 'the view % reads a table that is being replaced, and belongs to another role. Nothing was changed. '
                'Drop it, and make it again after the upgrade', each.name;
        END;
    END LOOP;
    -- Whoever could read the tables, or some of their columns, can read as much of the views.
    FOR each IN
        SELECT substr(relname, 5) AS name, part, grantee FROM pg_class, LATERAL (
            SELECT '' AS part, relacl AS acl
            UNION ALL SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = pg_class.oid
        ) parts, aclexplode(acl)
        WHERE oid IN ('old_reservation_events'::regclass, 'old_shipment_lines'::regclass) AND privilege_type = 'SELECT'
    LOOP
        EXECUTE format('GRANT SELECT %s ON %I TO %s', each.part, each.name,
            CASE each.grantee WHEN 0 THEN 'PUBLIC' ELSE each.grantee::regrole::text END);
    END LOOP;
END
$$;
DROP TABLE dependent_views, old_reservation_events, old_shipment_lines;

-- What reports add up. A sale has a part for each warehouse and carrier, and one with no warehouse for untracked products.
-- `other_parts` lists those of its others that still have units, each as [warehouse, carrier, shipments].
CREATE TABLE sales (
    reservation_id  uuid NOT NULL,
    part            bigint NOT NULL,
    created_at      timestamptz NOT NULL,
    late_from       timestamptz,
    shipments       bigint NOT NULL,
    units           bigint NOT NULL,
    cancelled_units bigint NOT NULL,
    returned_units  bigint NOT NULL,
    rejected_units  bigint NOT NULL,
    cost            bigint NOT NULL,
    shipping_cost   bigint NOT NULL,
    warehouse       text COLLATE "C",
    carrier         text COLLATE "C",
    channel         text COLLATE "C",
    subdivision     text COLLATE "C" NOT NULL,
    other_parts     text COLLATE "C",
    PRIMARY KEY (reservation_id, part)
);

-- While it has a row, `sales` may lack the reservations after this one, which an earlier release stored.
CREATE TABLE sales_backfill (after_id uuid PRIMARY KEY);
INSERT INTO sales_backfill SELECT '00000000-0000-0000-0000-000000000000' WHERE EXISTS (SELECT 1 FROM reservations);

-- The orders that were refused for lack of a SKU. Each node has a tally of its own, so writing a row twice does no harm.
CREATE TABLE shortages (
    quarter_hour  timestamptz NOT NULL,
    tally         uuid NOT NULL,
    seller        text COLLATE "C" NOT NULL, -- as the order's line has it, and empty for the platform
    sku           text COLLATE "C" NOT NULL,
    refusals      bigint NOT NULL,
    units         bigint NOT NULL,
    missing_units bigint NOT NULL,
    PRIMARY KEY (quarter_hour, tally, seller, sku)
);
