-- The same tables as in ../postgres, which explains them. Times are RFC 3339 in UTC, to the microsecond.

CREATE TABLE installation (
    singleton  integer PRIMARY KEY CHECK (singleton = 1),
    id         text NOT NULL,
    partitions integer NOT NULL
) STRICT;

CREATE TABLE sequences (
    name  text PRIMARY KEY,
    value integer NOT NULL
) STRICT;
-- History is deleted up to the position `pruned`, and whole from the microsecond `whole_since` on.
INSERT INTO sequences VALUES ('events', 0), ('settings', 0), ('pruned', 0), ('whole_since', 0);

CREATE TABLE partitions (
    number    integer PRIMARY KEY,
    epoch     integer NOT NULL,
    entry     integer NOT NULL,
    link      integer NOT NULL,
    heartbeat integer NOT NULL
) STRICT;

CREATE TABLE journal_links (
    partition_number integer NOT NULL,
    entry            integer NOT NULL,
    link             integer NOT NULL,
    PRIMARY KEY (partition_number, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE cells (
    warehouse    text NOT NULL,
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
    -- What to add for the levels of the counter in Redis, which differ once the cell has been spread.
    held_offset      integer NOT NULL DEFAULT 0,
    committed_offset integer NOT NULL DEFAULT 0,
    version_offset   integer NOT NULL DEFAULT 0,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;

CREATE TABLE capacity (
    warehouse text NOT NULL,
    day       text NOT NULL,
    bucket    integer NOT NULL,
    shipped   integer NOT NULL,
    held      integer NOT NULL,
    committed integer NOT NULL,
    version   integer NOT NULL,
    flow      integer NOT NULL,
    backdated integer NOT NULL,
    PRIMARY KEY (warehouse, day)
) STRICT, WITHOUT ROWID;

-- What each customer has of a product with a limit. The id is a hash of the two.
CREATE TABLE purchases (
    id        text NOT NULL,
    bucket    integer NOT NULL,
    bought    integer NOT NULL,
    held      integer NOT NULL,
    committed integer NOT NULL,
    version   integer NOT NULL,
    flow      integer NOT NULL,
    backdated integer NOT NULL,
    PRIMARY KEY (id)
) STRICT, WITHOUT ROWID;

-- The cells that an operator has spread.
CREATE TABLE spread_cells (
    warehouse text NOT NULL,
    sku       text NOT NULL,
    shards    integer NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;

-- The counters of every shard that there has been. Their cell's row and movements already count them.
CREATE TABLE shards (
    sku       text NOT NULL,
    warehouse text NOT NULL,
    shard     integer NOT NULL,
    part      text NOT NULL,
    bucket    integer NOT NULL,
    on_hand   integer NOT NULL,
    held      integer NOT NULL,
    committed integer NOT NULL,
    version   integer NOT NULL,
    flow      integer NOT NULL,
    backdated integer NOT NULL,
    PRIMARY KEY (sku, warehouse, shard, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE movements (
    position         integer PRIMARY KEY,
    recorded_at      text NOT NULL,
    occurred_at      text NOT NULL,
    warehouse        text NOT NULL,
    sku              text NOT NULL,
    reason           text NOT NULL,
    note             text,
    actor            text NOT NULL,
    reservation_id   text,
    on_hand_change   integer NOT NULL,
    held_change      integer NOT NULL,
    committed_change integer NOT NULL,
    flow             integer NOT NULL,
    on_hand          integer NOT NULL,
    held             integer NOT NULL,
    committed        integer NOT NULL,
    safety_stock     integer NOT NULL,
    unit_cost        integer NOT NULL,
    version          integer NOT NULL
) STRICT;
CREATE INDEX movements_by_warehouse ON movements (warehouse, position);
CREATE INDEX movements_by_cell ON movements (warehouse, sku, position);
CREATE INDEX movements_since_count ON movements (warehouse, sku, occurred_at) WHERE flow <> 0;

CREATE TABLE reservation_events (
    position       integer PRIMARY KEY,
    recorded_at    text NOT NULL,
    type           text NOT NULL,
    reservation_id text NOT NULL,
    version        integer NOT NULL,
    actor          text NOT NULL,
    document       text NOT NULL
) STRICT;
CREATE INDEX reservation_events_by_reservation ON reservation_events (reservation_id, position);

CREATE TABLE reservations (
    id         text PRIMARY KEY,
    bucket     integer NOT NULL,
    status     text NOT NULL,
    is_open    integer NOT NULL,
    version    integer NOT NULL,
    reference  text,
    customer   text,
    country    text NOT NULL,
    cost       integer NOT NULL,
    created_at text NOT NULL,
    updated_at text NOT NULL,
    expires_at text,
    document   text NOT NULL,
    legs       text NOT NULL
) STRICT;
CREATE INDEX reservations_open ON reservations (id) WHERE is_open;
CREATE INDEX reservations_by_status ON reservations (status, id);
CREATE INDEX reservations_by_reference ON reservations (reference, id) WHERE reference IS NOT NULL;
CREATE INDEX reservations_by_customer ON reservations (customer, id) WHERE customer IS NOT NULL;

CREATE TABLE shipment_lines (
    reservation_id text NOT NULL,
    shipment       integer NOT NULL,
    line           integer NOT NULL,
    warehouse      text,
    sku            text NOT NULL,
    status         text,
    ships_on       text,
    quantity       integer NOT NULL,
    shipped        integer NOT NULL,
    cancelled      integer NOT NULL,
    returned       integer NOT NULL,
    PRIMARY KEY (reservation_id, shipment, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX shipment_lines_by_warehouse ON shipment_lines (warehouse, status, reservation_id, shipment);
CREATE INDEX shipment_lines_by_sku ON shipment_lines (sku, reservation_id);

CREATE TABLE legs (
    partition_number integer NOT NULL,
    reservation_id   text NOT NULL,
    document         text NOT NULL,
    PRIMARY KEY (partition_number, reservation_id)
) STRICT;

CREATE TABLE operations (
    id             text NOT NULL,
    bucket         integer NOT NULL,
    fingerprint    integer NOT NULL,
    expires_at     text NOT NULL,
    reservation_id text,
    effects        text,
    PRIMARY KEY (expires_at, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX operations_with_effects ON operations (id) WHERE effects IS NOT NULL;

CREATE TABLE receipts (
    id          text PRIMARY KEY,
    fingerprint integer NOT NULL,
    expires_at  text NOT NULL,
    answer      text NOT NULL
) STRICT;
CREATE INDEX receipts_by_expiry ON receipts (expires_at);

CREATE TABLE maintenance (
    recorded_at text NOT NULL,
    action      text NOT NULL,
    report      text NOT NULL
) STRICT;

CREATE TABLE zones (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX zones_by_revision ON zones (revision);

CREATE TABLE warehouses (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX warehouses_by_revision ON warehouses (revision);

CREATE TABLE products (
    seller   text NOT NULL,
    sku      text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (seller, sku)
) STRICT;
CREATE INDEX products_by_revision ON products (revision);

CREATE TABLE api_keys (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX api_keys_by_revision ON api_keys (revision);

-- Each place that events are delivered to. Its holder keeps raising `beat`; any other node takes over one that stops.
CREATE TABLE sinks (
    name     text PRIMARY KEY,
    kind     text    NOT NULL,
    seller   text    NOT NULL, -- empty for the platform's own
    enabled  integer NOT NULL,
    holder   text,
    beat     integer NOT NULL,
    revision integer NOT NULL, -- grows with each edit or replay, which voids the progress that its holder has not saved
    document text    NOT NULL  -- its settings, its cursor and its failures
) STRICT;

CREATE TABLE deliveries (
    sink     text NOT NULL,
    number   integer NOT NULL,
    document text   NOT NULL,
    PRIMARY KEY (sink, number)
) STRICT;

-- A threshold holds for the movements after position `since`. Old ones stay, so that a replay gives the same events.
CREATE TABLE low_stock_thresholds (
    warehouse text NOT NULL,
    sku       text NOT NULL,
    since     integer NOT NULL,
    threshold integer NOT NULL,
    PRIMARY KEY (warehouse, sku, since)
) STRICT;

CREATE INDEX cells_by_sku ON cells (sku);
