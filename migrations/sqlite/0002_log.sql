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

CREATE TABLE overdrafts (
    warehouse  text NOT NULL,
    sku        text NOT NULL,
    bucket     integer NOT NULL,
    units      integer NOT NULL,
    until_time text,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;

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
CREATE INDEX reservations_promised ON reservations (id) WHERE late_from IS NOT NULL;
CREATE INDEX reservations_paused ON reservations (id) WHERE paused;

ALTER TABLE api_keys ADD COLUMN takes_returns integer NOT NULL DEFAULT false;

-- What an admin has decided about a seller: whether it is suspended, and its quotas where they are not the defaults.
CREATE TABLE sellers (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE INDEX sellers_by_revision ON sellers (revision);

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
    CASE WHEN type = 'imported' THEN 'confirmed' WHEN type = 'moved' THEN 'rerouted'
        WHEN type IN ('edited', 'accepted', 'paused', 'resumed') THEN 'amended' ELSE type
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
    PRIMARY KEY (reservation_id, shipment)
) STRICT, WITHOUT ROWID;
INSERT INTO shipments (reservation_id, shipment, warehouse, status, ships_on, lines)
SELECT reservation_id, shipment, warehouse, status, ships_on,
    json_group_array(json_array(line, sku, quantity, shipped, cancelled, returned))
FROM shipment_lines GROUP BY reservation_id, shipment;
CREATE INDEX shipments_by_warehouse ON shipments (warehouse, status, reservation_id, shipment);
CREATE INDEX shipments_accepted ON shipments (warehouse, status, reservation_id, shipment) WHERE accepted;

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
