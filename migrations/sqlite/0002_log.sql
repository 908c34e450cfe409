-- The same changes as in ../postgres, which explains them.

ALTER TABLE partitions RENAME COLUMN number TO partition_number;
ALTER TABLE partitions ADD COLUMN logged_bytes integer NOT NULL DEFAULT 0;

ALTER TABLE journal_links ADD COLUMN earlier_links blob;

CREATE TABLE journal_pages (
    id               integer PRIMARY KEY,
    partition_number integer NOT NULL,
    last_entry       integer NOT NULL,
    size             integer NOT NULL,
    logged_bytes     integer NOT NULL,
    began_at         text    NOT NULL,
    body             blob    NOT NULL
) STRICT;
CREATE INDEX journal_pages_by_entry ON journal_pages (partition_number, last_entry);

CREATE TABLE projected (
    partition_number integer PRIMARY KEY,
    entry            integer NOT NULL,
    logged_bytes     integer NOT NULL
) STRICT;
INSERT INTO projected SELECT partition_number, entry, 0 FROM partitions;

CREATE TABLE projection (
    singleton         integer PRIMARY KEY CHECK (singleton = 1),
    window_number     integer NOT NULL,
    pages             text    NOT NULL,
    ticket            integer NOT NULL,
    beat              integer NOT NULL,
    took_microseconds integer NOT NULL
) STRICT;
INSERT INTO projection VALUES (1, 0, '[]', 0, 0, 0);

CREATE TABLE table_groups (
    name          text PRIMARY KEY,
    window_number integer NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO table_groups VALUES ('steps', 0), ('orders', 0), ('stock', 0);

CREATE TABLE debts (
    warehouse       text NOT NULL,
    sku             text NOT NULL,
    bucket          integer NOT NULL,
    overdraft       integer NOT NULL,
    overdraft_until text,
    owed            integer NOT NULL,
    set_aside       integer NOT NULL,
    protected       integer NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;

CREATE TABLE pools (
    warehouse    text NOT NULL,
    pool         text NOT NULL,
    sku          text NOT NULL,
    bucket       integer NOT NULL,
    on_hand      integer NOT NULL,
    held         integer NOT NULL,
    committed    integer NOT NULL,
    safety_stock integer NOT NULL,
    unit_cost    integer NOT NULL,
    version      integer NOT NULL,
    flow         integer NOT NULL,
    backdated    integer NOT NULL,
    counted_at   text,
    updated_at   text NOT NULL,
    PRIMARY KEY (warehouse, pool, sku)
) STRICT, WITHOUT ROWID;
CREATE INDEX pools_unsent ON pools (warehouse, sku) WHERE pool LIKE 'unsent/%';

CREATE VIEW unsellable_stock AS
SELECT warehouse, sku, pool AS state, on_hand FROM pools WHERE pool IN ('damaged', 'quality_control', 'set_aside');

CREATE VIEW inbound_lines AS
SELECT h.warehouse, substr(h.pool, 9) AS inbound, nullif(h.sku, '*') AS from_warehouse,
    date('2000-01-01', h.unit_cost || ' days') AS expected_on, h.safety_stock > 0 AS closed,
    l.sku, l.safety_stock AS quantity, l.on_hand AS received
FROM pools h JOIN pools l ON l.warehouse = h.warehouse AND l.pool = 'received/' || substr(h.pool, 9)
WHERE h.pool LIKE 'inbound/%';

CREATE TABLE pool_movements (
    position       integer PRIMARY KEY,
    recorded_at    text NOT NULL,
    occurred_at    text NOT NULL,
    warehouse      text NOT NULL,
    pool           text NOT NULL,
    sku            text NOT NULL,
    reason         text NOT NULL,
    note           text,
    actor          text NOT NULL,
    on_hand_change integer NOT NULL,
    flow           integer NOT NULL,
    on_hand        integer NOT NULL,
    safety_stock   integer NOT NULL,
    unit_cost      integer NOT NULL,
    version        integer NOT NULL
) STRICT;
CREATE INDEX pool_movements_by_counter ON pool_movements (warehouse, pool, sku, occurred_at);
CREATE INDEX pool_movements_unsellable ON pool_movements (warehouse, position)
WHERE pool IN ('damaged', 'quality_control', 'set_aside');

CREATE TABLE waiting_lines (
    warehouse      text NOT NULL,
    awaits         text NOT NULL,
    sku            text NOT NULL,
    is_held        integer NOT NULL,
    reservation_id text NOT NULL,
    shipment       integer NOT NULL,
    units          integer NOT NULL,
    expected_on    text NOT NULL,
    is_lost        integer NOT NULL,
    PRIMARY KEY (warehouse, awaits, sku, is_held, reservation_id, shipment)
) STRICT, WITHOUT ROWID;
CREATE INDEX waiting_lines_by_reservation ON waiting_lines (reservation_id);

CREATE TABLE net_counts (
    warehouse      text NOT NULL,
    sku            text NOT NULL,
    counted_at     text NOT NULL,
    orders_through text NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;

CREATE TABLE deleted_cells (
    sku        text NOT NULL,
    warehouse  text NOT NULL,
    version    integer NOT NULL,
    deleted_at text NOT NULL,
    PRIMARY KEY (sku, warehouse)
) STRICT, WITHOUT ROWID;

ALTER TABLE reservations ADD COLUMN late_from text;
ALTER TABLE reservations ADD COLUMN paused integer NOT NULL DEFAULT false;
ALTER TABLE reservations ADD COLUMN channel text;
CREATE INDEX reservations_by_channel ON reservations (channel, id) WHERE channel IS NOT NULL;
CREATE INDEX reservations_promised ON reservations (id) WHERE late_from IS NOT NULL;
CREATE INDEX reservations_paused ON reservations (id) WHERE paused;

ALTER TABLE api_keys ADD COLUMN takes_returns integer NOT NULL DEFAULT false;
ALTER TABLE api_keys ADD COLUMN channel text;

-- What an admin has decided about a seller: whether it is suspended, and its quotas where they are not the defaults.
CREATE TABLE sellers (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX sellers_by_revision ON sellers (revision);

CREATE TABLE carriers (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX carriers_by_revision ON carriers (revision);

CREATE TABLE channels (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX channels_by_revision ON channels (revision);

CREATE TABLE rate_cards (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX rate_cards_by_revision ON rate_cards (revision);

CREATE TABLE zone_charts (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX zone_charts_by_revision ON zone_charts (revision);

-- The old tables are copied and dropped, not renamed, so that an analyst's views go on naming what they named.
CREATE TABLE reservation_steps (
    position       integer PRIMARY KEY,
    recorded_at    text NOT NULL,
    type           text NOT NULL,
    reservation_id text NOT NULL,
    version        integer NOT NULL,
    actor          text NOT NULL,
    content        text NOT NULL,
    base           integer
) STRICT;
INSERT INTO reservation_steps
SELECT position, recorded_at, type, reservation_id, version, actor, document, NULL FROM reservation_events;
CREATE INDEX reservation_steps_by_reservation ON reservation_steps (reservation_id, position);
DROP TABLE reservation_events;

CREATE VIEW reservation_events AS
SELECT position, recorded_at,
    CASE WHEN type = 'imported' THEN 'confirmed' WHEN type IN ('moved', 'served', 'resupplied') THEN 'rerouted'
        WHEN type IN ('edited', 'accepted', 'paused', 'resumed', 'rescheduled', 'supply_lost', 'ready', 'overdue')
            THEN 'amended' ELSE type
    END AS type,
    reservation_id, version, actor,
    CASE WHEN base IS NULL THEN content ELSE (
        SELECT group_concat(
            CASE piece.type WHEN 'text' THEN piece.value ELSE CAST(substr(CAST(whole.content AS blob),
                json_extract(piece.value, '$[0]') + 1, json_extract(piece.value, '$[1]')) AS text)
            END, '')
        FROM reservation_steps whole, json_each(step.content) piece
        WHERE whole.position = step.base
    ) END AS document
FROM reservation_steps step
WHERE position <= (SELECT value FROM sequences WHERE name = 'events');

CREATE VIEW reservation_actions AS
SELECT position, type AS action FROM reservation_steps
WHERE position <= (SELECT value FROM sequences WHERE name = 'events');

CREATE TABLE shipments (
    reservation_id text NOT NULL,
    shipment       integer NOT NULL,
    warehouse      text,
    status         text,
    ships_on       text,
    lines          text NOT NULL,
    accepted       integer NOT NULL DEFAULT false,
    paused         integer NOT NULL DEFAULT false,
    awaits         text,
    supply_lost    integer NOT NULL DEFAULT false,
    pickup         text, -- null if it is sent, and 'ready' from then until it is collected or reported as overdue
    collect_by     text,
    kits           text, -- a JSON list of those that its lines are parts of, if there are any
    PRIMARY KEY (reservation_id, shipment)
) STRICT, WITHOUT ROWID;
INSERT INTO shipments (reservation_id, shipment, warehouse, status, ships_on, lines)
SELECT reservation_id, shipment, warehouse, status, ships_on,
    json_group_array(json_array(line, sku, quantity, shipped, cancelled, returned))
FROM shipment_lines GROUP BY reservation_id, shipment;
CREATE INDEX shipments_by_warehouse ON shipments (warehouse, status, reservation_id, shipment);
CREATE INDEX shipments_accepted ON shipments (warehouse, status, reservation_id, shipment) WHERE accepted;
CREATE INDEX shipments_waiting ON shipments (warehouse, status, reservation_id, shipment) WHERE awaits IS NOT NULL;
CREATE INDEX shipments_ready ON shipments (collect_by) WHERE pickup = 'ready';

CREATE TABLE reservation_skus (
    sku            text NOT NULL,
    reservation_id text NOT NULL,
    PRIMARY KEY (sku, reservation_id)
) STRICT, WITHOUT ROWID;
INSERT INTO reservation_skus SELECT DISTINCT sku, reservation_id FROM shipment_lines;
DROP TABLE shipment_lines;

CREATE VIEW shipment_lines AS
SELECT s.reservation_id, s.shipment, CAST(json_extract(figures.value, '$[0]') AS integer) AS line, s.warehouse, k.sku,
    s.status, s.ships_on, CAST(json_extract(figures.value, '$[2]') AS integer) AS quantity,
    CAST(json_extract(figures.value, '$[3]') AS integer) AS shipped,
    CAST(json_extract(figures.value, '$[4]') AS integer) AS cancelled,
    CAST(json_extract(figures.value, '$[5]') AS integer) AS returned
FROM shipments s, json_each(s.lines) figures
JOIN reservation_skus k ON k.reservation_id = s.reservation_id AND k.sku = json_extract(figures.value, '$[1]');

-- What reports add up. A sale has a part for each warehouse and carrier, and one with no warehouse for untracked products.
-- `other_parts` lists those of its others that still have units, each as [warehouse, carrier, shipments].
CREATE TABLE sales (
    reservation_id  text NOT NULL,
    part            integer NOT NULL,
    created_at      text NOT NULL,
    late_from       text,
    shipments       integer NOT NULL,
    units           integer NOT NULL,
    cancelled_units integer NOT NULL,
    returned_units  integer NOT NULL,
    rejected_units  integer NOT NULL,
    cost            integer NOT NULL,
    shipping_cost   integer NOT NULL,
    warehouse       text,
    carrier         text,
    channel         text,
    subdivision     text NOT NULL,
    other_parts     text,
    PRIMARY KEY (reservation_id, part)
) STRICT, WITHOUT ROWID;

-- While it has a row, `sales` may lack the reservations after this one, which an earlier release stored.
CREATE TABLE sales_backfill (after_id text PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO sales_backfill SELECT '00000000-0000-0000-0000-000000000000' WHERE EXISTS (SELECT 1 FROM reservations);

-- The orders that were refused for lack of a SKU. Each node has a tally of its own, so writing a row twice does no harm.
CREATE TABLE shortages (
    quarter_hour  text NOT NULL,
    tally         text NOT NULL,
    seller        text NOT NULL, -- as the order's line has it, and empty for the platform
    sku           text NOT NULL,
    refusals      integer NOT NULL,
    units         integer NOT NULL,
    missing_units integer NOT NULL,
    PRIMARY KEY (quarter_hour, tally, seller, sku)
) STRICT, WITHOUT ROWID;
