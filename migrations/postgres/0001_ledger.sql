-- Rows that the relay writes have no foreign keys and no checks: the ledger must accept whatever Redis accepted.

CREATE TABLE installation (
    singleton  bigint PRIMARY KEY CHECK (singleton = 1),
    id         uuid   NOT NULL,
    partitions bigint NOT NULL
);

-- A writer holds its row's lock until it commits, so numbers become visible in order.
CREATE TABLE sequences (
    name  text PRIMARY KEY,
    value bigint NOT NULL
);
-- History is deleted up to the position `pruned`, and whole from the microsecond `whole_since` on.
INSERT INTO sequences VALUES ('events', 0), ('settings', 0), ('pruned', 0), ('whole_since', 0);

-- How much of each partition's journal is here. Every commit checks the epoch, so changing it fences the relays.
CREATE TABLE partitions (
    number    bigint PRIMARY KEY,
    epoch     bigint NOT NULL,
    entry     bigint NOT NULL,
    link      bigint NOT NULL,
    heartbeat bigint NOT NULL -- grows while a rebuild runs, and is 0 otherwise
);

CREATE TABLE journal_links (
    partition_number bigint NOT NULL,
    entry            bigint NOT NULL,
    link             bigint NOT NULL,
    PRIMARY KEY (partition_number, entry)
);

CREATE TABLE cells (
    warehouse    text COLLATE "C" NOT NULL,
    sku          text COLLATE "C" NOT NULL,
    bucket       bigint NOT NULL,
    on_hand      bigint NOT NULL,
    held         bigint NOT NULL,
    committed    bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost    bigint NOT NULL,
    version      bigint NOT NULL,
    flow         bigint NOT NULL, -- the running total of changes to on_hand other than counts
    backdated    bigint NOT NULL,
    counted_at   timestamptz,
    updated_at   timestamptz NOT NULL,
    -- What to add for the levels of the counter in Redis, which differ once the cell has been spread.
    held_offset      bigint NOT NULL DEFAULT 0,
    committed_offset bigint NOT NULL DEFAULT 0,
    version_offset   bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (warehouse, sku)
) WITH (fillfactor = 70); -- so that an update stays on its page and touches no index

-- The shipments booked against a warehouse's daily capacity.
CREATE TABLE capacity (
    warehouse text COLLATE "C" NOT NULL,
    day       date   NOT NULL,
    bucket    bigint NOT NULL,
    shipped   bigint NOT NULL,
    held      bigint NOT NULL,
    committed bigint NOT NULL,
    version   bigint NOT NULL,
    flow      bigint NOT NULL,
    backdated bigint NOT NULL,
    PRIMARY KEY (warehouse, day)
);

-- What each customer has of a product with a limit. The id is a hash of the two.
CREATE TABLE purchases (
    id        uuid NOT NULL,
    bucket    bigint NOT NULL,
    bought    bigint NOT NULL,
    held      bigint NOT NULL,
    committed bigint NOT NULL,
    version   bigint NOT NULL,
    flow      bigint NOT NULL,
    backdated bigint NOT NULL,
    PRIMARY KEY (id)
);

-- The cells that an operator has spread.
CREATE TABLE spread_cells (
    warehouse text COLLATE "C" NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    shards    bigint NOT NULL,
    PRIMARY KEY (warehouse, sku)
);

-- The counters of every shard that there has been. Their cell's row and movements already count them.
CREATE TABLE shards (
    sku       text COLLATE "C" NOT NULL,
    warehouse text COLLATE "C" NOT NULL,
    shard     bigint NOT NULL,
    part      text NOT NULL,
    bucket    bigint NOT NULL,
    on_hand   bigint NOT NULL,
    held      bigint NOT NULL,
    committed bigint NOT NULL,
    version   bigint NOT NULL,
    flow      bigint NOT NULL,
    backdated bigint NOT NULL,
    PRIMARY KEY (sku, warehouse, shard, part)
);

-- Every change to every cell, with the levels that it left. Positions are shared with reservation_events.
CREATE TABLE movements (
    position         bigint PRIMARY KEY,
    recorded_at      timestamptz NOT NULL,
    occurred_at      timestamptz NOT NULL,
    warehouse        text COLLATE "C" NOT NULL,
    sku              text COLLATE "C" NOT NULL,
    reason           text NOT NULL,
    note             text,
    actor            text NOT NULL,
    reservation_id   uuid,
    on_hand_change   bigint NOT NULL,
    held_change      bigint NOT NULL,
    committed_change bigint NOT NULL,
    flow             bigint NOT NULL,
    on_hand          bigint NOT NULL,
    held             bigint NOT NULL,
    committed        bigint NOT NULL,
    safety_stock     bigint NOT NULL,
    unit_cost        bigint NOT NULL,
    version          bigint NOT NULL
);
CREATE INDEX movements_by_warehouse ON movements (warehouse, position);
CREATE INDEX movements_by_cell ON movements (warehouse, sku, position);
CREATE INDEX movements_since_count ON movements (warehouse, sku, occurred_at) WHERE flow <> 0;

CREATE TABLE reservation_events (
    position       bigint PRIMARY KEY,
    recorded_at    timestamptz NOT NULL,
    type           text   NOT NULL,
    reservation_id uuid   NOT NULL,
    version        bigint NOT NULL,
    actor          text   NOT NULL,
    document       json   NOT NULL -- the reservation after the event
);
CREATE INDEX reservation_events_by_reservation ON reservation_events (reservation_id, position);

CREATE TABLE reservations (
    id         uuid PRIMARY KEY,
    bucket     bigint  NOT NULL,
    status     text    NOT NULL,
    is_open    boolean NOT NULL,
    version    bigint  NOT NULL,
    reference  text,
    customer   text,
    country    text    NOT NULL,
    cost       bigint  NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    expires_at timestamptz,
    document   json NOT NULL,
    legs       json NOT NULL -- the last attempt decided for each other partition
);
CREATE INDEX reservations_open ON reservations (id) WHERE is_open;
CREATE INDEX reservations_by_status ON reservations (status, id);
CREATE INDEX reservations_by_reference ON reservations (reference, id) WHERE reference IS NOT NULL;
CREATE INDEX reservations_by_customer ON reservations (customer, id) WHERE customer IS NOT NULL;

-- The lines of untracked products are in shipment 0, which has no warehouse.
CREATE TABLE shipment_lines (
    reservation_id uuid   NOT NULL,
    shipment       bigint NOT NULL,
    line           bigint NOT NULL,
    warehouse      text COLLATE "C",
    sku            text COLLATE "C" NOT NULL,
    status         text,
    ships_on       date,
    quantity       bigint NOT NULL,
    shipped        bigint NOT NULL,
    cancelled      bigint NOT NULL,
    returned       bigint NOT NULL,
    PRIMARY KEY (reservation_id, shipment, line)
);
CREATE INDEX shipment_lines_by_warehouse ON shipment_lines (warehouse, status, reservation_id, shipment);
CREATE INDEX shipment_lines_by_sku ON shipment_lines (sku, reservation_id);

-- The shares of open reservations in partitions other than their home.
CREATE TABLE legs (
    partition_number bigint NOT NULL,
    reservation_id   uuid   NOT NULL,
    document         json   NOT NULL,
    PRIMARY KEY (partition_number, reservation_id)
);

-- The idempotency markers of changes made in Redis.
CREATE TABLE operations (
    id             uuid NOT NULL,
    bucket         bigint NOT NULL,
    fingerprint    bigint NOT NULL,
    expires_at     timestamptz NOT NULL,
    reservation_id uuid,
    effects        text, -- of a stock request, a letter a line: applied, unchanged or skipped
    PRIMARY KEY (expires_at, id) -- ids are random, and a key that only grows is far cheaper to add to
);
CREATE INDEX operations_with_effects ON operations (id) WHERE effects IS NOT NULL;

-- The idempotency markers of changes made here, with their answers.
CREATE TABLE receipts (
    id          uuid PRIMARY KEY,
    fingerprint bigint NOT NULL,
    expires_at  timestamptz NOT NULL,
    answer      json NOT NULL
);
CREATE INDEX receipts_by_expiry ON receipts (expires_at);

-- Each repair, rebuild and move that an operator ran, with what it found.
CREATE TABLE maintenance (
    recorded_at timestamptz NOT NULL,
    action      text NOT NULL,
    report      json NOT NULL
);

-- Settings are deleted softly, so that each node can follow them by revision.

CREATE TABLE zones (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX zones_by_revision ON zones (revision);

CREATE TABLE warehouses (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX warehouses_by_revision ON warehouses (revision);

CREATE TABLE products (
    seller   text COLLATE "C" NOT NULL, -- empty for the platform's own
    sku      text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (seller, sku)
);
CREATE INDEX products_by_revision ON products (revision);

CREATE TABLE api_keys (
    id       text COLLATE "C" NOT NULL,
    revision bigint  NOT NULL,
    deleted  boolean NOT NULL,
    document json    NOT NULL,
    PRIMARY KEY (id)
);
CREATE INDEX api_keys_by_revision ON api_keys (revision);

-- Each place that events are delivered to. Its holder keeps raising `beat`; any other node takes over one that stops.
CREATE TABLE sinks (
    name     text COLLATE "C" PRIMARY KEY,
    kind     text    NOT NULL,
    seller   text    NOT NULL, -- empty for the platform's own
    enabled  boolean NOT NULL,
    holder   uuid,
    beat     bigint  NOT NULL,
    revision bigint  NOT NULL, -- grows with each edit or replay, which voids the progress that its holder has not saved
    document json    NOT NULL  -- its settings, its cursor and its failures
);

CREATE TABLE deliveries (
    sink     text COLLATE "C" NOT NULL,
    number   bigint NOT NULL,
    document json   NOT NULL,
    PRIMARY KEY (sink, number)
);

-- A threshold holds for the movements after position `since`. Old ones stay, so that a replay gives the same events.
CREATE TABLE low_stock_thresholds (
    warehouse text COLLATE "C" NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    since     bigint NOT NULL,
    threshold bigint NOT NULL,
    PRIMARY KEY (warehouse, sku, since)
);

CREATE INDEX cells_by_sku ON cells (sku);
