SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL,
    takes_returns boolean DEFAULT false NOT NULL,
    channel text
);
CREATE TABLE public.capacity (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    bucket bigint NOT NULL,
    shipped bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    version bigint NOT NULL,
    flow bigint NOT NULL,
    backdated bigint NOT NULL
);
CREATE TABLE public.carriers (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.cells (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    on_hand bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost bigint NOT NULL,
    version bigint NOT NULL,
    flow bigint NOT NULL,
    backdated bigint NOT NULL,
    counted_at timestamp with time zone,
    updated_at timestamp with time zone NOT NULL,
    held_offset bigint DEFAULT 0 NOT NULL,
    committed_offset bigint DEFAULT 0 NOT NULL,
    version_offset bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.channels (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.debts (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    overdraft bigint NOT NULL,
    overdraft_until timestamp with time zone,
    owed bigint NOT NULL,
    set_aside bigint NOT NULL,
    protected bigint NOT NULL
);
CREATE TABLE public.deleted_cells (
    sku text NOT NULL COLLATE pg_catalog."C",
    warehouse text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    deleted_at timestamp with time zone NOT NULL
);
CREATE TABLE public.deliveries (
    sink text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.pools (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    pool text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    on_hand bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost bigint NOT NULL,
    version bigint NOT NULL,
    flow bigint NOT NULL,
    backdated bigint NOT NULL,
    counted_at timestamp with time zone,
    updated_at timestamp with time zone NOT NULL
);
CREATE VIEW public.inbound_lines AS
 SELECT h.warehouse,
    substr(h.pool, 9) AS inbound,
    NULLIF(h.sku, '*'::text) AS from_warehouse,
    ('2000-01-01'::date + (h.unit_cost)::integer) AS expected_on,
    (h.safety_stock > 0) AS closed,
    l.sku,
    l.safety_stock AS quantity,
    l.on_hand AS received
   FROM (public.pools h
     JOIN public.pools l ON (((l.warehouse = h.warehouse) AND (l.pool = ('received/'::text || substr(h.pool, 9))))))
  WHERE (h.pool ~~ 'inbound/%'::text);
CREATE TABLE public.installation (
    singleton bigint NOT NULL,
    id uuid NOT NULL,
    partitions bigint NOT NULL,
    CONSTRAINT installation_singleton_check CHECK ((singleton = 1))
);
CREATE TABLE public.journal_links (
    partition_number bigint NOT NULL,
    entry bigint NOT NULL,
    link bigint NOT NULL,
    earlier_links bytea
);
CREATE TABLE public.journal_pages (
    id bigint NOT NULL,
    partition_number bigint NOT NULL,
    last_entry bigint NOT NULL,
    size bigint NOT NULL,
    logged_bytes bigint NOT NULL,
    began_at timestamp with time zone NOT NULL,
    body bytea NOT NULL
)
WITH (vacuum_truncate='false', toast.vacuum_truncate='false');
ALTER TABLE ONLY public.journal_pages ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE public.journal_pages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.journal_pages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.legs (
    partition_number bigint NOT NULL,
    reservation_id uuid NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.low_stock_thresholds (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    threshold bigint NOT NULL
);
CREATE TABLE public.maintenance (
    recorded_at timestamp with time zone NOT NULL,
    action text NOT NULL,
    report json NOT NULL
);
CREATE TABLE public.movements (
    "position" bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    note text,
    actor text NOT NULL,
    reservation_id uuid,
    on_hand_change bigint NOT NULL,
    held_change bigint NOT NULL,
    committed_change bigint NOT NULL,
    flow bigint NOT NULL,
    on_hand bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost bigint NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE public.net_counts (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    counted_at timestamp with time zone NOT NULL,
    orders_through timestamp with time zone NOT NULL
);
CREATE TABLE public.operations (
    id uuid NOT NULL,
    bucket bigint NOT NULL,
    fingerprint bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    reservation_id uuid,
    effects text
);
CREATE TABLE public.partitions (
    partition_number bigint NOT NULL,
    epoch bigint NOT NULL,
    entry bigint NOT NULL,
    link bigint NOT NULL,
    heartbeat bigint NOT NULL,
    logged_bytes bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.pool_movements (
    "position" bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    warehouse text NOT NULL COLLATE pg_catalog."C",
    pool text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    note text,
    actor text NOT NULL,
    on_hand_change bigint NOT NULL,
    flow bigint NOT NULL,
    on_hand bigint NOT NULL,
    safety_stock bigint NOT NULL,
    unit_cost bigint NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE public.products (
    seller text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.projected (
    partition_number bigint NOT NULL,
    entry bigint NOT NULL,
    logged_bytes bigint NOT NULL
);
CREATE TABLE public.projection (
    singleton bigint NOT NULL,
    window_number bigint NOT NULL,
    pages json NOT NULL,
    ticket bigint NOT NULL,
    beat bigint NOT NULL,
    took_microseconds bigint NOT NULL,
    CONSTRAINT projection_singleton_check CHECK ((singleton = 1))
);
CREATE TABLE public.purchases (
    id uuid NOT NULL,
    bucket bigint NOT NULL,
    bought bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    version bigint NOT NULL,
    flow bigint NOT NULL,
    backdated bigint NOT NULL
);
CREATE TABLE public.rate_cards (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.receipts (
    id uuid NOT NULL,
    fingerprint bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    answer json NOT NULL
);
CREATE TABLE public.reservation_steps (
    "position" bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    type text NOT NULL,
    reservation_id uuid NOT NULL,
    version bigint NOT NULL,
    actor text NOT NULL,
    content text NOT NULL,
    base bigint
);
CREATE TABLE public.sequences (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE VIEW public.reservation_actions AS
 SELECT reservation_steps."position",
    reservation_steps.type AS action
   FROM public.reservation_steps
  WHERE (reservation_steps."position" <= ( SELECT sequences.value
           FROM public.sequences
          WHERE (sequences.name = 'events'::text)));
CREATE VIEW public.reservation_events AS
 SELECT step."position",
    step.recorded_at,
        CASE
            WHEN (step.type = 'imported'::text) THEN 'confirmed'::text
            WHEN (step.type = ANY (ARRAY['moved'::text, 'served'::text, 'resupplied'::text])) THEN 'rerouted'::text
            WHEN (step.type = ANY (ARRAY['edited'::text, 'accepted'::text, 'paused'::text, 'resumed'::text, 'rescheduled'::text, 'supply_lost'::text, 'ready'::text, 'overdue'::text])) THEN 'amended'::text
            ELSE step.type
        END AS type,
    step.reservation_id,
    step.version,
    step.actor,
    (
        CASE
            WHEN (step.base IS NULL) THEN step.content
            ELSE ( SELECT string_agg(
                    CASE json_typeof(pieces.piece)
                        WHEN 'string'::text THEN (pieces.piece #>> '{}'::text[])
                        ELSE convert_from(substr(convert_to(whole.content, 'UTF8'::name), (((pieces.piece ->> 0))::integer + 1), ((pieces.piece ->> 1))::integer), 'UTF8'::name)
                    END, ''::text ORDER BY pieces.place) AS string_agg
               FROM public.reservation_steps whole,
                json_array_elements((step.content)::json) WITH ORDINALITY pieces(piece, place)
              WHERE (whole."position" = step.base))
        END)::json AS document
   FROM public.reservation_steps step
  WHERE (step."position" <= ( SELECT sequences.value
           FROM public.sequences
          WHERE (sequences.name = 'events'::text)));
CREATE TABLE public.reservation_skus (
    sku text NOT NULL COLLATE pg_catalog."C",
    reservation_id uuid NOT NULL
);
CREATE TABLE public.reservations (
    id uuid NOT NULL,
    bucket bigint NOT NULL,
    status text NOT NULL,
    is_open boolean NOT NULL,
    version bigint NOT NULL,
    reference text,
    customer text,
    country text NOT NULL,
    cost bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    document json NOT NULL,
    legs json NOT NULL,
    late_from timestamp with time zone,
    paused boolean DEFAULT false NOT NULL,
    channel text COLLATE pg_catalog."C"
);
CREATE TABLE public.sales (
    reservation_id uuid NOT NULL,
    part bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    late_from timestamp with time zone,
    shipments bigint NOT NULL,
    units bigint NOT NULL,
    cancelled_units bigint NOT NULL,
    returned_units bigint NOT NULL,
    rejected_units bigint NOT NULL,
    cost bigint NOT NULL,
    shipping_cost bigint NOT NULL,
    warehouse text COLLATE pg_catalog."C",
    carrier text COLLATE pg_catalog."C",
    channel text COLLATE pg_catalog."C",
    subdivision text NOT NULL COLLATE pg_catalog."C",
    other_parts text COLLATE pg_catalog."C"
);
CREATE TABLE public.sales_backfill (
    after_id uuid NOT NULL
);
CREATE TABLE public.sellers (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.shards (
    sku text NOT NULL COLLATE pg_catalog."C",
    warehouse text NOT NULL COLLATE pg_catalog."C",
    shard bigint NOT NULL,
    part text NOT NULL,
    bucket bigint NOT NULL,
    on_hand bigint NOT NULL,
    held bigint NOT NULL,
    committed bigint NOT NULL,
    version bigint NOT NULL,
    flow bigint NOT NULL,
    backdated bigint NOT NULL
);
CREATE TABLE public.shipments (
    reservation_id uuid NOT NULL,
    shipment bigint NOT NULL,
    warehouse text COLLATE pg_catalog."C",
    status text,
    ships_on date,
    lines text NOT NULL,
    accepted boolean DEFAULT false NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    awaits text,
    supply_lost boolean DEFAULT false NOT NULL,
    pickup text,
    collect_by timestamp with time zone,
    kits text
);
CREATE VIEW public.shipment_lines AS
 SELECT s.reservation_id,
    s.shipment,
    ((lines.figures ->> 0))::bigint AS line,
    s.warehouse,
    k.sku,
    s.status,
    s.ships_on,
    ((lines.figures ->> 2))::bigint AS quantity,
    ((lines.figures ->> 3))::bigint AS shipped,
    ((lines.figures ->> 4))::bigint AS cancelled,
    ((lines.figures ->> 5))::bigint AS returned
   FROM ((public.shipments s
     CROSS JOIN LATERAL json_array_elements((s.lines)::json) lines(figures))
     JOIN public.reservation_skus k ON (((k.reservation_id = s.reservation_id) AND (k.sku = (lines.figures ->> 1)))));
CREATE TABLE public.shortages (
    quarter_hour timestamp with time zone NOT NULL,
    tally uuid NOT NULL,
    seller text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    refusals bigint NOT NULL,
    units bigint NOT NULL,
    missing_units bigint NOT NULL
);
CREATE TABLE public.sinks (
    name text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    seller text NOT NULL,
    enabled boolean NOT NULL,
    holder uuid,
    beat bigint NOT NULL,
    revision bigint NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.spread_cells (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    shards bigint NOT NULL
);
CREATE TABLE public.table_groups (
    name text NOT NULL,
    window_number bigint NOT NULL
);
CREATE VIEW public.unsellable_stock AS
 SELECT pools.warehouse,
    pools.sku,
    pools.pool AS state,
    pools.on_hand
   FROM public.pools
  WHERE (pools.pool = ANY (ARRAY['damaged'::text, 'quality_control'::text, 'set_aside'::text]));
CREATE TABLE public.waiting_lines (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    awaits text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    is_held boolean NOT NULL,
    reservation_id uuid NOT NULL,
    shipment bigint NOT NULL,
    units bigint NOT NULL,
    expected_on date NOT NULL,
    is_lost boolean NOT NULL
);
CREATE TABLE public.warehouses (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.zone_charts (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.zones (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'ledger', '2027-01-01 09:08:43.824257+00', true, '\xb6a84a73e5c1c8416f6be201f26c52e4694ec00aa17cb6ec5162fe84f48fee047b6f3f4d85e8341429affa7b87392a87', 40507907);
INSERT INTO public._sqlx_migrations VALUES (2, 'log', '2027-01-01 09:08:43.865582+00', true, '\x244d808a55794d6055e0d426d986867e38616b3beb82301e37ecbab8983dfecd217e9311f14225c91183098cd8ae0e7d', 42045988);
INSERT INTO public.api_keys VALUES ('a159733f-3f6b-4eef-bc5e-3ac86ceae2ee', 6, false, '{"id":"a159733f-3f6b-4eef-bc5e-3ac86ceae2ee","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2027-01-01T09:08:44.120362Z","digest":"f56e1d7f474014541549868ef26407057eeba34a8a96a4f34a5f7799830b3799"}', false, NULL);
INSERT INTO public.api_keys VALUES ('82f6fceb-846e-4013-9688-196d220068b5', 14, false, '{"id":"82f6fceb-846e-4013-9688-196d220068b5","name":"checkout","role":"checkout","seller":null,"warehouses":[],"rate_limit":null,"created_at":"2027-01-01T09:08:44.169064Z","digest":"009cc805a33e65b9408dfd75af265dee2644deb2ac0911a364adb415fbe8f34a"}', false, 'market');
INSERT INTO public.api_keys VALUES ('44961043-81bb-4a3e-80a5-24b71a2c3a01', 15, false, '{"id":"44961043-81bb-4a3e-80a5-24b71a2c3a01","name":"warehouse","role":"warehouse","seller":null,"warehouses":["north"],"rate_limit":null,"created_at":"2027-01-01T09:08:44.170489Z","digest":"d7d50f25fce686b80b7eba87bfbfb2b3769dbb973a47d5ed7ba4a480984bfdcc"}', true, NULL);
INSERT INTO public.capacity VALUES ('south', '2027-01-01', 3846, 1, 0, 0, 2, 1, 0);
INSERT INTO public.carriers VALUES ('heron', 7, false, '{"name":"Heron","cutoff_time":"16:00:00"}');
INSERT INTO public.cells VALUES ('east', 'A', 1803, 1000, 0, 2, 0, 0, 2, 1000, 0, NULL, '2027-01-01 09:08:44.151873+00', 0, 0, 4);
INSERT INTO public.cells VALUES ('north', 'NEW', 3367, 2, 2, 0, 0, 0, 2, 2, 0, NULL, '2027-01-01 09:08:44.187497+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('soho', 'BOOK', 907, 8, 0, 2, 0, 0, 4, 8, 0, NULL, '2027-01-01 09:08:44.18259+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('south', 'B', 3846, 0, 0, 0, 0, 0, 3, -1, 1, '2027-01-01 09:08:44.056212+00', '2027-01-01 09:08:44.133701+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('south', '찻잔', 3846, 8, 0, 2, 1, 250, 4, -1, 0, '2027-01-01 09:08:44.056212+00', '2027-01-01 09:08:44.140205+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('west', 'B', 2000, 999, 0, 1, 0, 0, 8, 999, 0, NULL, '2027-01-01 09:08:44.151251+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'LATER', 3367, 0, 0, 0, 0, 0, 1, 0, 0, NULL, '2027-01-01 09:08:44.228504+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'LEG', 3367, 83, 0, 9, 0, 0, 5, 83, 0, NULL, '2027-01-01 09:08:44.243857+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('soho', 'LEG', 907, 0, 0, 0, 0, 0, 1, 0, 0, NULL, '2027-01-01 09:08:44.24241+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'TOP', 3367, 19, 0, 1, 0, 0, 3, 20, 0, '2027-01-01 09:08:44.244922+00', '2027-01-01 09:08:44.257944+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'CUP', 3367, 9, 0, 0, 0, 0, 4, 9, 0, NULL, '2027-01-01 09:08:44.278139+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('spare', 'CUP', 2465, 8, 0, 2, 0, 0, 3, 8, 0, NULL, '2027-01-01 09:08:44.283478+00', 0, 0, 0);
INSERT INTO public.channels VALUES ('market', 13, false, '{"name":null,"warehouses":["north"]}');
INSERT INTO public.debts VALUES ('north', 'NEW', 3367, 0, NULL, 2, 2, 0);
INSERT INTO public.debts VALUES ('north', 'TOP', 3367, 0, NULL, 0, 0, 1);
INSERT INTO public.debts VALUES ('north', 'LATER', 3367, 0, NULL, 1, 0, 0);
INSERT INTO public.deleted_cells VALUES ('GONE', 'north', 1, '2027-01-01 09:08:44.260098+00');
INSERT INTO public.installation VALUES (1, 'c0dec01d-f5ff-4642-93bc-27971bcfed8c', 3);
INSERT INTO public.journal_links VALUES (0, 1, -2345326065539936876, '\x');
INSERT INTO public.journal_links VALUES (2, 1, 1683625875136082475, '\x');
INSERT INTO public.journal_links VALUES (0, 2, 8060039958884329739, '\x');
INSERT INTO public.journal_links VALUES (0, 3, -5511869507344888099, '\x');
INSERT INTO public.journal_links VALUES (0, 4, 3508022678061472595, '\x');
INSERT INTO public.journal_links VALUES (2, 2, -1441946398994409101, '\x');
INSERT INTO public.journal_links VALUES (1, 1, 1844130587289923146, '\x');
INSERT INTO public.journal_links VALUES (0, 5, -419591740512356464, '\x');
INSERT INTO public.journal_links VALUES (0, 6, 1453946792005349324, '\x');
INSERT INTO public.journal_links VALUES (1, 2, -1960265847823778039, '\x');
INSERT INTO public.journal_links VALUES (2, 3, -871054446823097400, '\x');
INSERT INTO public.journal_links VALUES (1, 3, -6024253864458247294, '\x');
INSERT INTO public.journal_links VALUES (2, 5, 675221194187285966, '\x04f10b6fe04ee01c');
INSERT INTO public.journal_links VALUES (1, 4, -6877228193938099226, '\x');
INSERT INTO public.journal_links VALUES (0, 8, -523346502620547919, '\x4678c475be6aa934');
INSERT INTO public.journal_links VALUES (2, 7, -7676782357737881995, '\xfd8830530ffa4fb7');
INSERT INTO public.journal_links VALUES (1, 5, -2559804228344841632, '\x');
INSERT INTO public.journal_links VALUES (2, 9, 7137122217676283660, '\xc69d735553317b86');
INSERT INTO public.journal_links VALUES (1, 6, -8105924949894924503, '\x');
INSERT INTO public.journal_links VALUES (0, 10, -8167826936323390049, '\x62d1115735f031fa');
INSERT INTO public.journal_links VALUES (1, 7, -5831491226018859375, '\x');
INSERT INTO public.journal_links VALUES (2, 11, 6102814410434842427, '\x9474755edafc2d4e');
INSERT INTO public.journal_links VALUES (0, 12, 3470460399249075252, '\xb3d829df8df46ee1');
INSERT INTO public.journal_links VALUES (0, 13, 2566274194356640250, '\x');
INSERT INTO public.journal_links VALUES (1, 8, -3645367716862093071, '\x');
INSERT INTO public.journal_links VALUES (2, 13, 6930021564176992138, '\x1aa07b156ee0063b');
INSERT INTO public.journal_links VALUES (0, 14, -95271918706204085, '\x');
INSERT INTO public.journal_links VALUES (2, 14, 3470560324203394409, '\x');
INSERT INTO public.journal_links VALUES (0, 15, 7062347788048224190, '\x');
INSERT INTO public.journal_links VALUES (1, 9, -5972926604557253039, '\x');
INSERT INTO public.journal_links VALUES (1, 10, 732422735296579266, '\x');
INSERT INTO public.journal_links VALUES (1, 11, -145167258639225968, '\x');
INSERT INTO public.journal_links VALUES (1, 12, 595626120270931971, '\x');
INSERT INTO public.journal_links VALUES (2, 16, -2604105304768639854, '\x6d27f82e3249462e');
INSERT INTO public.journal_links VALUES (1, 14, -7831319647437584041, '\x6a4e0dbbbee4d1b1');
INSERT INTO public.journal_links VALUES (0, 16, 4600788841066030815, '\x');
INSERT INTO public.journal_links VALUES (1, 16, 8111788183019873004, '\x656ce936ce56dc0f');
INSERT INTO public.journal_links VALUES (0, 17, -1298055432550267352, '\x');
INSERT INTO public.journal_links VALUES (0, 18, 7334712072786588319, '\x');
INSERT INTO public.journal_links VALUES (1, 18, -73128684492727677, '\xc2aa41dbaeb6c364');
INSERT INTO public.journal_links VALUES (0, 19, 2707639130000945636, '\x');
INSERT INTO public.journal_links VALUES (1, 19, -4076908615935467944, '\x');
INSERT INTO public.journal_links VALUES (1, 20, -2599837495240543478, '\x');
INSERT INTO public.journal_links VALUES (1, 21, 3314828385774348136, '\x');
INSERT INTO public.journal_links VALUES (2, 17, -6605744674915841512, '\x');
INSERT INTO public.journal_links VALUES (1, 22, -171793014349212012, '\x');
INSERT INTO public.journal_links VALUES (1, 23, 8057614681016224397, '\x');
INSERT INTO public.journal_links VALUES (1, 24, -6013597772029124521, '\x');
INSERT INTO public.journal_links VALUES (1, 25, -4033628968287875486, '\x');
INSERT INTO public.journal_links VALUES (0, 20, 494131236645501825, '\x');
INSERT INTO public.journal_links VALUES (1, 27, 6444186327273633662, '\x037d85e98958d739');
INSERT INTO public.journal_links VALUES (1, 28, -3568903913398816289, '\x');
INSERT INTO public.journal_links VALUES (1, 29, -2495264511097279573, '\x');
INSERT INTO public.journal_links VALUES (1, 30, 8599484961175644128, '\x');
INSERT INTO public.journal_links VALUES (1, 31, -9082143824887526585, '\x');
INSERT INTO public.journal_links VALUES (1, 32, 6716291540749897905, '\x');
INSERT INTO public.journal_links VALUES (2, 18, 4730735049190223956, '\x');
INSERT INTO public.journal_links VALUES (1, 33, -1720262461085576966, '\x');
INSERT INTO public.journal_links VALUES (1, 34, -62529614548299758, '\x');
INSERT INTO public.journal_links VALUES (0, 21, 3602618119485220750, '\x');
INSERT INTO public.journal_links VALUES (1, 36, 8929112380993612374, '\xf79d6e48bedf8d3f');
INSERT INTO public.journal_links VALUES (0, 22, -8601697315525478857, '\x');
INSERT INTO public.journal_links VALUES (1, 38, -800588343902761797, '\xe662236cfff38cb1');
INSERT INTO public.journal_links VALUES (2, 19, 4310431106985298032, '\x');
INSERT INTO public.journal_links VALUES (0, 23, 5733525396118572517, '\x');
INSERT INTO public.journal_links VALUES (0, 24, 4685727808177588979, '\x');
INSERT INTO public.journal_links VALUES (2, 21, -1934175472077029989, '\x057ea7d8db60528f');
INSERT INTO public.journal_links VALUES (0, 25, -362535695523111835, '\x');
INSERT INTO public.journal_links VALUES (2, 23, -6940610170525133436, '\x0aaf4a8074b547a8');
INSERT INTO public.journal_links VALUES (0, 26, 3043605423686527692, '\x');
INSERT INTO public.journal_links VALUES (0, 27, -3187689686953206171, '\x');
INSERT INTO public.journal_links VALUES (2, 24, -532653299928330959, '\x');
INSERT INTO public.journal_links VALUES (1, 39, -8048317517981563136, '\x');
INSERT INTO public.journal_links VALUES (2, 25, -8655831635774048063, '\x');
INSERT INTO public.journal_links VALUES (1, 40, -5760673746010444454, '\x');
INSERT INTO public.journal_pages OVERRIDING SYSTEM VALUE VALUES (74, 2, 25, 286, 5857, '2027-01-01 09:08:44.353517+00', '\x021e0100005200000002000100f2211987e04efce21978c1f89ba2a555550d31000663fe7ca5e3ed000000f60000000b633a73706172653a435550000000083600053f0002020011030700110806000b02007b0663fe7ca4ca581600f30b13000000530000002e0561646d696e09636f6e6669726d656400010013010800050200253ff00b00090200f223026c1001a2d08236bf76d380decc245ce9598000000001f79ea0a0e5e5a8ebe70101000573706172650343555000000200017300a7beb4bbb30db6e3a8cf02210060500000020100');
INSERT INTO public.journal_pages OVERRIDING SYSTEM VALUE VALUES (75, 1, 40, 323, 14997, '2027-01-01 09:08:44.35603+00', '\x02430100005200000002000100f20e28b00df9bfd620ed5a904ea1dbf527c700000663fe7ca5edbe0000011b2300fe520044000000c7000000000561646d696e09636f6e6669726d656400010101106543ca99acef9511230d9b99d60b31c700f4b4bbb30d80fca5cf02d30d011001a2d08236bf76d380decc245ce9598002681001a2d08236bf76d380decc245ce959802500c5010101066c6f6767656400b84e00f2170002555301053130303031000000010343555002000101057370617265087374616e64617264b400062b00fd0901024e5939b4c876be5f44402b8716d9ce7f52c0030184073900f10c1708025c66dd91408407840700d61f0101000000010003435550015400e001060102f79ea0a0e5e5a8ebe701');
INSERT INTO public.legs VALUES (0, '01a2d082-35da-7dae-8668-7fe7ff67cd6b', '{"id":"01a2d082-35da-7dae-8668-7fe7ff67cd6b","share":{"attempt":18179365525354915330,"claims":[[{"cell":["south","찻잔"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d082-360d-7ed8-b30f-98ad2e984e05', '{"id":"01a2d082-360d-7ed8-b30f-98ad2e984e05","share":{"attempt":11728655142630771561,"claims":[[{"cell":["soho","BOOK"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', '{"id":"01a2d082-360f-7d05-9ac3-9bae0e6f3f6d","share":{"attempt":5688063593790021382,"claims":[[{"cell":["north","LEG"]},{"on_hand":0,"held":0,"committed":4}],[{"cell":["north","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/cap/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/protected/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d082-3619-74cd-bf71-cc491a67cf59', '{"id":"01a2d082-3619-74cd-bf71-cc491a67cf59","share":{"attempt":14908859007696846711,"claims":[[{"cell":["north/incoming/PO-1","NEW"]},{"on_hand":0,"held":0,"committed":3}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (2, '01a2d082-35f6-711d-87bd-61a9c5cf4b81', '{"id":"01a2d082-35f6-711d-87bd-61a9c5cf4b81","share":{"attempt":4971805352729364358,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d082-3644-7318-9039-c85d316d20dd', '{"id":"01a2d082-3644-7318-9039-c85d316d20dd","share":{"attempt":2837821530811226199,"claims":[[{"cell":["north/backorder","LATER"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (2, '01a2d082-366f-752b-93b6-04aef7a1948e', '{"id":"01a2d082-366f-752b-93b6-04aef7a1948e","share":{"attempt":2712839269981299954,"claims":[[{"cell":["spare","CUP"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.low_stock_thresholds VALUES ('south', '찻잔', 5, 7);
INSERT INTO public.movements VALUES (1, '2027-01-01 09:08:44.02106+00', '2027-01-01 09:08:44.02106+00', 'east', 'A', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (2, '2027-01-01 09:08:44.039167+00', '2027-01-01 09:08:44.039167+00', 'west', 'B', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (3, '2027-01-01 09:08:44.061451+00', '2027-01-01 09:08:44.056212+00', 'south', 'B', 'counted', NULL, 'admin', NULL, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (4, '2027-01-01 09:08:44.061451+00', '2027-01-01 09:08:44.056212+00', 'south', '찻잔', 'counted', NULL, 'admin', NULL, 9, 0, 0, 0, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (5, '2027-01-01 09:08:44.063706+00', '2027-01-01 09:08:44.063706+00', 'south', '찻잔', 'settings', NULL, 'admin', NULL, 0, 0, 0, 0, 9, 0, 0, 1, 250, 2);
INSERT INTO public.movements VALUES (6, '2027-01-01 09:08:44.123103+00', '2027-01-01 09:08:44.123103+00', 'south', 'B', 'confirmed', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, 0, 1, 0, 1, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (7, '2027-01-01 09:08:44.123103+00', '2027-01-01 09:08:44.123103+00', 'south', '찻잔', 'confirmed', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, 0, 3, 0, 9, 0, 3, 1, 250, 3);
INSERT INTO public.movements VALUES (9, '2027-01-01 09:08:44.126572+00', '2027-01-01 09:08:44.126572+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d082-35de-756e-b69b-1dc78ad918c2', 0, 0, 1, 0, 1000, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (12, '2027-01-01 09:08:44.130468+00', '2027-01-01 09:08:44.130468+00', 'west', 'B', 'shipped', NULL, 'admin', '01a2d082-35de-756e-b69b-1dc78ad918c2', -1, 0, -1, -1, 999, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (13, '2027-01-01 09:08:44.132146+00', '2027-01-01 09:08:44.132146+00', 'west', 'B', 'rerouted', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, 0, 1, 0, 999, 0, 1, 0, 0, 4);
INSERT INTO public.movements VALUES (16, '2027-01-01 09:08:44.133701+00', '2027-01-01 09:08:44.133701+00', 'south', 'B', 'rerouted', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', -1, 0, -1, -1, 0, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (18, '2027-01-01 09:08:44.13704+00', '2027-01-01 09:08:44.13704+00', 'west', 'B', 'cancelled', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, 0, -1, 0, 999, 0, 0, 0, 0, 5);
INSERT INTO public.movements VALUES (19, '2027-01-01 09:08:44.141751+00', '2027-01-01 09:08:44.141751+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d082-35ed-711d-a6fb-08207934ab66', 0, 0, 1, 0, 999, 0, 1, 0, 0, 6);
INSERT INTO public.movements VALUES (20, '2027-01-01 09:08:44.140205+00', '2027-01-01 09:08:44.140205+00', 'south', '찻잔', 'shipped', NULL, 'admin', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', -1, 0, -1, -1, 8, 0, 2, 1, 250, 4);
INSERT INTO public.movements VALUES (21, '2027-01-01 09:08:44.145935+00', '2027-01-01 09:08:44.145935+00', 'west', 'B', 'rolled_back', NULL, 'stockroute', '01a2d082-35ed-711d-a6fb-08207934ab66', 0, 0, -1, 0, 999, 0, 0, 0, 0, 7);
INSERT INTO public.movements VALUES (22, '2027-01-01 09:08:44.151251+00', '2027-01-01 09:08:44.151251+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d082-35f6-711d-87bd-61a9c5cf4b81', 0, 0, 1, 0, 999, 0, 1, 0, 0, 8);
INSERT INTO public.movements VALUES (24, '2027-01-01 09:08:44.151873+00', '2027-01-01 09:08:44.151873+00', 'east', 'A', 'confirmed', NULL, 'admin', '01a2d082-35f6-711d-87bd-61a9c5cf4b81', 0, 0, 2, 0, 1000, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (31, '2027-01-01 09:08:44.173664+00', '2027-01-01 09:08:44.173664+00', 'soho', 'BOOK', 'confirmed', NULL, 'admin', '01a2d082-360d-7ed8-b30f-98ad2e984e05', 0, 0, 2, 0, 9, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (33, '2027-01-01 09:08:44.176072+00', '2027-01-01 09:08:44.176072+00', 'north', 'LEG', 'confirmed', NULL, 'admin', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 0, 0, 4, 0, 90, 0, 4, 0, 0, 2);
INSERT INTO public.movements VALUES (34, '2027-01-01 09:08:44.176072+00', '2027-01-01 09:08:44.176072+00', 'north', 'TOP', 'confirmed', NULL, 'admin', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 0, 0, 1, 0, 20, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (36, '2027-01-01 09:08:44.178224+00', '2027-01-01 09:08:44.178224+00', 'soho', 'BOOK', 'confirmed', NULL, 'admin', '01a2d082-3612-7f54-b95e-30b3869f89c2', 0, 0, 1, 0, 9, 0, 3, 0, 0, 3);
INSERT INTO public.movements VALUES (40, '2027-01-01 09:08:44.18259+00', '2027-01-01 09:08:44.18259+00', 'soho', 'BOOK', 'shipped', NULL, 'admin', '01a2d082-3612-7f54-b95e-30b3869f89c2', -1, 0, -1, -1, 8, 0, 2, 0, 0, 4);
INSERT INTO public.movements VALUES (25, '2027-01-01 09:08:44.160404+00', '2027-01-01 09:08:44.160404+00', 'soho', 'BOOK', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (26, '2027-01-01 09:08:44.163241+00', '2027-01-01 09:08:44.163241+00', 'north', 'TOP', 'received', NULL, 'admin', NULL, 20, 0, 0, 20, 20, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (27, '2027-01-01 09:08:44.163241+00', '2027-01-01 09:08:44.163241+00', 'north', 'LEG', 'received', NULL, 'admin', NULL, 90, 0, 0, 90, 90, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (28, '2027-01-01 09:08:44.163241+00', '2027-01-01 09:08:44.163241+00', 'north', 'GONE', 'received', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (42, '2027-01-01 09:08:44.183997+00', '2027-01-01 09:08:44.183997+00', 'north', 'NEW', 'expected', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (45, '2027-01-01 09:08:44.187497+00', '2027-01-01 09:08:44.187497+00', 'north', 'NEW', 'received', NULL, 'admin', NULL, 2, 2, 0, 2, 2, 2, 0, 0, 0, 2);
INSERT INTO public.movements VALUES (46, '2027-01-01 09:08:44.210146+00', '2027-01-01 09:08:44.210146+00', 'north', 'LATER', 'settings', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (48, '2027-01-01 09:08:44.231135+00', '2027-01-01 09:08:44.231135+00', 'north', 'LEG', 'moved', NULL, 'admin', NULL, -3, 0, 0, -3, 87, 0, 4, 0, 0, 3);
INSERT INTO public.movements VALUES (51, '2027-01-01 09:08:44.241025+00', '2027-01-01 09:08:44.241025+00', 'north', 'LEG', 'transfer_made', NULL, 'admin', NULL, 0, 0, 9, 0, 87, 0, 13, 0, 0, 4);
INSERT INTO public.movements VALUES (53, '2027-01-01 09:08:44.24241+00', '2027-01-01 09:08:44.24241+00', 'soho', 'LEG', 'expected', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (55, '2027-01-01 09:08:44.243857+00', '2027-01-01 09:08:44.243857+00', 'north', 'LEG', 'transfer_shipped', NULL, 'admin', NULL, -4, 0, -4, -4, 83, 0, 9, 0, 0, 5);
INSERT INTO public.movements VALUES (56, '2027-01-01 09:08:44.257944+00', '2027-01-01 09:08:44.244922+00', 'north', 'TOP', 'counted', NULL, 'admin', NULL, -1, 0, 0, 0, 19, 0, 1, 0, 0, 3);
INSERT INTO public.movements VALUES (57, '2027-01-01 09:08:44.260098+00', '2027-01-01 09:08:44.260098+00', 'north', 'GONE', 'deleted', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.movements VALUES (60, '2027-01-01 09:08:44.271496+00', '2027-01-01 09:08:44.271496+00', 'north', 'CUP', 'confirmed', NULL, 'admin', '01a2d082-366f-752b-93b6-04aef7a1948e', 0, 0, 2, 0, 9, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (62, '2027-01-01 09:08:44.274125+00', '2027-01-01 09:08:44.274125+00', 'north', 'CUP', 'amended', NULL, 'admin', '01a2d082-366f-752b-93b6-04aef7a1948e', 0, 0, 1, 0, 9, 0, 3, 0, 0, 3);
INSERT INTO public.movements VALUES (64, '2027-01-01 09:08:44.276642+00', '2027-01-01 09:08:44.276642+00', 'spare', 'CUP', 'rerouted', NULL, 'admin', '01a2d082-366f-752b-93b6-04aef7a1948e', 0, 0, 3, 0, 9, 0, 3, 0, 0, 2);
INSERT INTO public.movements VALUES (68, '2027-01-01 09:08:44.281432+00', '2027-01-01 09:08:44.281432+00', 'spare', 'CUP', 'shipped', NULL, 'admin', '01a2d082-366f-752b-93b6-04aef7a1948e', -1, 0, -1, -1, 8, 0, 2, 0, 0, 3);
INSERT INTO public.movements VALUES (58, '2027-01-01 09:08:44.268349+00', '2027-01-01 09:08:44.268349+00', 'spare', 'CUP', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (59, '2027-01-01 09:08:44.269958+00', '2027-01-01 09:08:44.269958+00', 'north', 'CUP', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (72, '2027-01-01 09:08:44.278139+00', '2027-01-01 09:08:44.278139+00', 'north', 'CUP', 'rerouted', NULL, 'admin', '01a2d082-366f-752b-93b6-04aef7a1948e', 0, 0, -3, 0, 9, 0, 0, 0, 0, 4);
INSERT INTO public.net_counts VALUES ('north', 'TOP', '2027-01-01 09:08:44.244922+00', '2027-01-01 09:08:44.244703+00');
INSERT INTO public.operations VALUES ('29b1ef08-375b-f126-3b3b-9116894c0959', 1803, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('7f923aab-b3ac-0d5e-80c8-1061e7e9a3c3', 2000, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('46bd401c-48fa-1acf-31eb-62082b34fe2e', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('07a9c36a-8f4e-c63a-0841-06da7a42a19b', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('6bd8337f-d60c-d9e6-9214-1528e444d843', 3502, 0, '2100-01-01 00:00:00+00', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', NULL);
INSERT INTO public.operations VALUES ('211c58b7-faad-963d-16c4-d1b6f614c4dc', 1390, 0, '2100-01-01 00:00:00+00', '01a2d082-35de-756e-b69b-1dc78ad918c2', NULL);
INSERT INTO public.operations VALUES ('d87e9923-6d0b-da34-9d69-7ac705f62cd7', 1390, 0, '2100-01-01 00:00:00+00', '01a2d082-35de-756e-b69b-1dc78ad918c2', NULL);
INSERT INTO public.operations VALUES ('c9a36496-a708-c47b-1d97-6dc2f281edb7', 3502, 0, '2100-01-01 00:00:00+00', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', NULL);
INSERT INTO public.operations VALUES ('291de840-a491-440c-ff9b-a4f5f6547012', 3502, 0, '2100-01-01 00:00:00+00', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', NULL);
INSERT INTO public.operations VALUES ('713cb187-e3bc-cd70-3a38-db77a52c9710', 3502, 0, '2100-01-01 00:00:00+00', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', NULL);
INSERT INTO public.operations VALUES ('ab6c806e-b9b4-ea3d-c16d-b664c5ccd20a', 907, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('aa657b95-7bb0-61a1-62d8-db59f95afb8a', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaa');
INSERT INTO public.operations VALUES ('2c509f43-411e-5567-82cc-a9edeccb4c23', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aauuaaua');
INSERT INTO public.operations VALUES ('41535b7b-b278-7708-289c-e8ac438c20bf', 3800, 0, '2100-01-01 00:00:00+00', '01a2d082-360d-7ed8-b30f-98ad2e984e05', NULL);
INSERT INTO public.operations VALUES ('b72601d5-1906-298c-27da-d000812931d3', 3333, 0, '2100-01-01 00:00:00+00', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', NULL);
INSERT INTO public.operations VALUES ('2f4b1d66-ef64-8af4-ed6c-37ed9d887c84', 3924, 0, '2100-01-01 00:00:00+00', '01a2d082-3612-7f54-b95e-30b3869f89c2', NULL);
INSERT INTO public.operations VALUES ('3d2a3c01-375a-7e04-77b9-12a441f54ffb', 3924, 0, '2100-01-01 00:00:00+00', '01a2d082-3612-7f54-b95e-30b3869f89c2', NULL);
INSERT INTO public.operations VALUES ('0db28afc-75a8-8f14-b89c-7289fbd2c0e2', 3924, 0, '2100-01-01 00:00:00+00', '01a2d082-3612-7f54-b95e-30b3869f89c2', NULL);
INSERT INTO public.operations VALUES ('f2640bc3-bdd7-7539-2dac-f0a9fc8f60c1', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('afe664ac-f156-c759-148b-f9b38715cc34', 1229, 0, '2100-01-01 00:00:00+00', '01a2d082-3619-74cd-bf71-cc491a67cf59', NULL);
INSERT INTO public.operations VALUES ('db2dc257-58fa-d35e-5c24-7cc7dfda162d', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'uuauaaa');
INSERT INTO public.operations VALUES ('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a', 285, 2621644696163304908, '2100-01-01 00:00:00+00', '01a2d082-35f6-711d-87bd-61a9c5cf4b81', NULL);
INSERT INTO public.operations VALUES ('8d3791b0-27db-636d-15d6-e83ac803213c', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('b1e86860-7732-5675-8780-b5d13f495815', 792, 0, '2100-01-01 00:00:00+00', '01a2d082-3644-7318-9039-c85d316d20dd', NULL);
INSERT INTO public.operations VALUES ('4f51d378-fce9-b552-34af-831c1e1cceca', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('072c622f-393f-5f27-9716-575a79ab13f2', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('0cc9c206-a7ea-8b8b-2cc4-feb7c76eda28', 907, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('b0642bcf-39b2-8666-03cb-4565abd95ed7', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'uaaaa');
INSERT INTO public.operations VALUES ('b78c495a-a502-6666-12d4-9d01b6fc1362', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('d1fe827a-5352-0178-76bc-1a23039520d6', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('fc3507f9-f678-36b5-e59a-778a13641610', 2465, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('b1173b70-dfee-5af3-a474-800cec1fabba', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('4ef75663-a286-40cd-feb0-7e80d2510595', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('0c5e2447-2d56-b001-412d-25df7306c380', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('ef6fe035-3ed5-c5be-d71e-53a5f80cf289', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('a596e506-3efd-622f-03bf-c2088aa40887', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('bc75c6f1-a1f0-4153-52b6-9c7af6310438', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('8d9ad677-ef88-e8d7-bd56-eb7b5aae76ba', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.operations VALUES ('35ef2b0e-a973-a43a-a5c0-4108741878c0', 1323, 0, '2100-01-01 00:00:00+00', '01a2d082-366f-752b-93b6-04aef7a1948e', NULL);
INSERT INTO public.partitions VALUES (0, 5778560953568798331, 27, -3187689686953206171, 0, 9797);
INSERT INTO public.partitions VALUES (2, 677549909013441974, 25, -8655831635774048063, 0, 5857);
INSERT INTO public.partitions VALUES (1, 819148021723325314, 40, -5760673746010444454, 0, 14997);
INSERT INTO public.pool_movements VALUES (29, '2027-01-01 09:08:44.167998+00', '2027-01-01 09:08:44.167998+00', 'north', 'protected/market/1', 'TOP', 'allocated', NULL, 'admin', 0, 0, 0, 0, 2, 1);
INSERT INTO public.pool_movements VALUES (30, '2027-01-01 09:08:44.167998+00', '2027-01-01 09:08:44.167998+00', 'north', 'cap/market/1', 'TOP', 'allocated', NULL, 'admin', 0, 0, 0, 0, 5, 1);
INSERT INTO public.pool_movements VALUES (41, '2027-01-01 09:08:44.183997+00', '2027-01-01 09:08:44.183997+00', 'north', 'inbound/PO-1', '*', 'expected', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (44, '2027-01-01 09:08:44.187497+00', '2027-01-01 09:08:44.187497+00', 'north', 'received/PO-1', 'NEW', 'received', NULL, 'admin', 2, 2, 2, 5, 0, 2);
INSERT INTO public.pool_movements VALUES (49, '2027-01-01 09:08:44.231135+00', '2027-01-01 09:08:44.231135+00', 'north', 'damaged', 'LEG', 'moved', NULL, 'admin', 3, 3, 3, 0, 0, 1);
INSERT INTO public.pool_movements VALUES (50, '2027-01-01 09:08:44.241025+00', '2027-01-01 09:08:44.241025+00', 'north', 'transfer/072c622f-393f-5f27-9716-575a79ab13f2', 'soho', 'transfer_made', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (52, '2027-01-01 09:08:44.24241+00', '2027-01-01 09:08:44.24241+00', 'soho', 'inbound/072c622f-393f-5f27-9716-575a79ab13f2', 'north', 'expected', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (54, '2027-01-01 09:08:44.243857+00', '2027-01-01 09:08:44.243857+00', 'north', 'transfer/072c622f-393f-5f27-9716-575a79ab13f2', 'soho', 'transfer_shipped', NULL, 'admin', 1, 1, 2, 0, 72684, 3);
INSERT INTO public.pool_movements VALUES (71, '2027-01-01 09:08:44.283478+00', '2027-01-01 09:08:44.283478+00', 'spare', 'damaged', 'CUP', 'returned', NULL, 'admin', 1, 1, 1, 0, 0, 1);
INSERT INTO public.pools VALUES ('north', 'allocations/market', '*', 3367, 1, 0, 0, 0, 0, 1, 1, 0, NULL, '2027-01-01 09:08:44.176072+00');
INSERT INTO public.pools VALUES ('north', 'arrived/PO-1', 'NEW', 3367, 2, 0, 0, 0, 0, 1, 2, 0, NULL, '2027-01-01 09:08:44.187497+00');
INSERT INTO public.pools VALUES ('north', 'cap/market/1', 'TOP', 3367, 5, 0, 1, 0, 5, 3, 5, 0, NULL, '2027-01-01 09:08:44.176072+00');
INSERT INTO public.pools VALUES ('north', 'inbound/PO-1', '*', 3367, 2, 0, 0, 0, 72684, 3, 2, 0, NULL, '2027-01-01 09:08:44.187497+00');
INSERT INTO public.pools VALUES ('north', 'incoming/PO-1', 'NEW', 3367, 5, 0, 3, 0, 0, 2, 5, 0, NULL, '2027-01-01 09:08:44.187497+00');
INSERT INTO public.pools VALUES ('north', 'protected/market/1', 'TOP', 3367, 2, 0, 1, 0, 2, 3, 2, 0, NULL, '2027-01-01 09:08:44.176072+00');
INSERT INTO public.pools VALUES ('north', 'received/PO-1', 'NEW', 3367, 2, 0, 0, 5, 0, 2, 2, 0, NULL, '2027-01-01 09:08:44.187497+00');
INSERT INTO public.pools VALUES ('north', 'backorder', 'LATER', 3367, 4, 0, 1, 0, 0, 2, 4, 0, NULL, '2027-01-01 09:08:44.228504+00');
INSERT INTO public.pools VALUES ('north', 'damaged', 'LEG', 3367, 3, 0, 0, 0, 0, 1, 3, 0, NULL, '2027-01-01 09:08:44.231135+00');
INSERT INTO public.pools VALUES ('north', 'shipped/072c622f-393f-5f27-9716-575a79ab13f2', 'LEG', 3367, 4, 0, 0, 9, 0, 2, 4, 0, NULL, '2027-01-01 09:08:44.243857+00');
INSERT INTO public.pools VALUES ('north', 'transfer/072c622f-393f-5f27-9716-575a79ab13f2', 'soho', 3367, 2, 0, 0, 0, 72684, 3, 2, 0, NULL, '2027-01-01 09:08:44.243857+00');
INSERT INTO public.pools VALUES ('north', 'unsent/072c622f-393f-5f27-9716-575a79ab13f2', 'LEG', 3367, 5, 0, 0, 0, 0, 2, 5, 0, NULL, '2027-01-01 09:08:44.243857+00');
INSERT INTO public.pools VALUES ('soho', 'inbound/072c622f-393f-5f27-9716-575a79ab13f2', 'north', 907, 1, 0, 0, 0, 72684, 2, 1, 0, NULL, '2027-01-01 09:08:44.24241+00');
INSERT INTO public.pools VALUES ('soho', 'incoming/072c622f-393f-5f27-9716-575a79ab13f2', 'LEG', 907, 9, 0, 0, 0, 0, 1, 9, 0, NULL, '2027-01-01 09:08:44.24241+00');
INSERT INTO public.pools VALUES ('soho', 'received/072c622f-393f-5f27-9716-575a79ab13f2', 'LEG', 907, 0, 0, 0, 9, 0, 1, 0, 0, NULL, '2027-01-01 09:08:44.24241+00');
INSERT INTO public.pools VALUES ('spare', 'damaged', 'CUP', 2465, 1, 0, 0, 0, 0, 1, 1, 0, NULL, '2027-01-01 09:08:44.283478+00');
INSERT INTO public.products VALUES ('', 'A', 5, false, '{"sku":"A","weight_kg":0.4,"tags":["fragile"],"tracked":true,"customer_limit":2}');
INSERT INTO public.products VALUES ('', 'CARD', 5, false, '{"sku":"CARD","weight_kg":0.0,"tags":[],"tracked":false}');
INSERT INTO public.products VALUES ('', 'BOOK', 12, false, '{"sku":"BOOK","weight_kg":0.45,"tags":[],"tracked":true}');
INSERT INTO public.products VALUES ('', 'TABLE', 12, false, '{"sku":"TABLE","weight_kg":0.0,"tags":[],"tracked":true,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}');
INSERT INTO public.projected VALUES (0, 27, 9797);
INSERT INTO public.projected VALUES (1, 39, 14674);
INSERT INTO public.projected VALUES (2, 24, 5571);
INSERT INTO public.projection VALUES (1, 12, '[74,75]', 5947508543838384303, 0, 3787);
INSERT INTO public.purchases VALUES ('719977a5-5b07-3caa-c374-155530ae1630', 3246, 2, 0, 0, 1, 2, 0);
INSERT INTO public.rate_cards VALUES ('heron', 8, false, '{"unit":"lb","breaks":[1.0,2.0],"prices":{"2":[120,205],"3":[165,290]}}');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d082-35da-7dae-8668-7fe7ff67cd6b');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d082-35de-756e-b69b-1dc78ad918c2');
INSERT INTO public.reservation_skus VALUES ('CARD', '01a2d082-35da-7dae-8668-7fe7ff67cd6b');
INSERT INTO public.reservation_skus VALUES ('찻잔', '01a2d082-35da-7dae-8668-7fe7ff67cd6b');
INSERT INTO public.reservation_skus VALUES ('A', '01a2d082-35f6-711d-87bd-61a9c5cf4b81');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d082-35f6-711d-87bd-61a9c5cf4b81');
INSERT INTO public.reservation_skus VALUES ('BOOK', '01a2d082-360d-7ed8-b30f-98ad2e984e05');
INSERT INTO public.reservation_skus VALUES ('BOOK', '01a2d082-3612-7f54-b95e-30b3869f89c2');
INSERT INTO public.reservation_skus VALUES ('LEG', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d');
INSERT INTO public.reservation_skus VALUES ('NEW', '01a2d082-3619-74cd-bf71-cc491a67cf59');
INSERT INTO public.reservation_skus VALUES ('TABLE', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d');
INSERT INTO public.reservation_skus VALUES ('TOP', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d');
INSERT INTO public.reservation_skus VALUES ('LATER', '01a2d082-3644-7318-9039-c85d316d20dd');
INSERT INTO public.reservation_skus VALUES ('CUP', '01a2d082-366f-752b-93b6-04aef7a1948e');
INSERT INTO public.reservation_steps VALUES (8, '2027-01-01 09:08:44.124665+00', 'confirmed', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 1, 'admin', '{"id":"01a2d082-35da-7dae-8668-7fe7ff67cd6b","status":"confirmed","version":1,"created_at":"2027-01-01T09:08:44.122614Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"promised_by":"2027-01-03"}', NULL);
INSERT INTO public.reservation_steps VALUES (10, '2027-01-01 09:08:44.127327+00', 'confirmed', '01a2d082-35de-756e-b69b-1dc78ad918c2', 1, 'admin', '{"id":"01a2d082-35de-756e-b69b-1dc78ad918c2","status":"confirmed","version":1,"created_at":"2027-01-01T09:08:44.126329Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}', NULL);
INSERT INTO public.reservation_steps VALUES (11, '2027-01-01 09:08:44.129804+00', 'shipped', '01a2d082-35de-756e-b69b-1dc78ad918c2', 2, 'admin', '[[0,45],"\"status\":\"fulfilled\",\"version\":2,",[78,470],"\"tracking\":[\"1Z999\"],",[548,52],"0],\"shipped\":1}]}],",[607,19]]', 10);
INSERT INTO public.reservation_steps VALUES (14, '2027-01-01 09:08:44.132883+00', 'rerouted', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 2, 'admin', '[[0,66],"\"version\":2,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":100,\"shipping_cost\":100,\"ships_on\":\"2027-01-01\",",[648,52],[754,7],"\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (15, '2027-01-01 09:08:44.135589+00', 'cancelled', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 3, 'admin', '[[0,66],"\"version\":3,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (17, '2027-01-01 09:08:44.138843+00', 'shipped', '01a2d082-35da-7dae-8668-7fe7ff67cd6b', 4, 'admin', '[[0,66],"\"version\":4,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0],\"shipped\":1}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (23, '2027-01-01 09:08:44.151873+00', 'confirmed', '01a2d082-35f6-711d-87bd-61a9c5cf4b81', 1, 'admin', '{"id":"01a2d082-35f6-711d-87bd-61a9c5cf4b81","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:08:44.150818Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}', NULL);
INSERT INTO public.reservation_steps VALUES (32, '2027-01-01 09:08:44.174483+00', 'confirmed', '01a2d082-360d-7ed8-b30f-98ad2e984e05', 1, 'admin', '{"id":"01a2d082-360d-7ed8-b30f-98ad2e984e05","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:08:44.173217Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}', NULL);
INSERT INTO public.reservation_steps VALUES (35, '2027-01-01 09:08:44.176851+00', 'confirmed', '01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 1, 'admin', '{"id":"01a2d082-360f-7d05-9ac3-9bae0e6f3f6d","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:08:44.175817Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}', NULL);
INSERT INTO public.reservation_steps VALUES (37, '2027-01-01 09:08:44.178816+00', 'confirmed', '01a2d082-3612-7f54-b95e-30b3869f89c2', 1, 'admin', '{"id":"01a2d082-3612-7f54-b95e-30b3869f89c2","status":"confirmed","version":1,"reference":"collected","created_at":"2027-01-01T09:08:44.178007Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-01","pickups":[{"shipment":1,"ready_by":"2027-01-01T11:09:00Z","ready_at":null,"collect_by":null,"is_reported":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (38, '2027-01-01 09:08:44.180266+00', 'ready', '01a2d082-3612-7f54-b95e-30b3869f89c2', 2, 'admin', '[[0,66],"\"version\":2,",[78,624],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:08:44.180048Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:08:44.180048Z\",\"collect_by\":\"2027-01-08T09:08:44.180048Z\",",[795,22]]', 37);
INSERT INTO public.reservation_steps VALUES (39, '2027-01-01 09:08:44.182025+00', 'shipped', '01a2d082-3612-7f54-b95e-30b3869f89c2', 3, 'admin', '[[0,45],"\"status\":\"fulfilled\",\"version\":3,",[78,571],"0],\"shipped\":1}]}],",[656,46],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:08:44.180048Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:08:44.180048Z\",\"collect_by\":\"2027-01-08T09:08:44.180048Z\",",[795,22]]', 37);
INSERT INTO public.reservation_steps VALUES (43, '2027-01-01 09:08:44.185846+00', 'confirmed', '01a2d082-3619-74cd-bf71-cc491a67cf59', 1, 'admin', '{"id":"01a2d082-3619-74cd-bf71-cc491a67cf59","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:08:44.185093Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (47, '2027-01-01 09:08:44.229649+00', 'confirmed', '01a2d082-3644-7318-9039-c85d316d20dd', 1, 'admin', '{"id":"01a2d082-3644-7318-9039-c85d316d20dd","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:08:44.228193Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (61, '2027-01-01 09:08:44.272189+00', 'confirmed', '01a2d082-366f-752b-93b6-04aef7a1948e', 1, 'admin', '{"id":"01a2d082-366f-752b-93b6-04aef7a1948e","status":"confirmed","version":1,"reference":"paid","created_at":"2027-01-01T09:08:44.271229Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0]}]}],"shipments_made":1}', NULL);
INSERT INTO public.reservation_steps VALUES (63, '2027-01-01 09:08:44.274854+00', 'edited', '01a2d082-366f-752b-93b6-04aef7a1948e', 2, 'admin', '[[0,66],"\"version\":2,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,224],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,26]]', 61);
INSERT INTO public.reservation_steps VALUES (65, '2027-01-01 09:08:44.277418+00', 'moved', '01a2d082-366f-752b-93b6-04aef7a1948e', 3, 'admin', '[[0,66],"\"version\":3,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]', 61);
INSERT INTO public.reservation_steps VALUES (66, '2027-01-01 09:08:44.278933+00', 'accepted', '01a2d082-366f-752b-93b6-04aef7a1948e', 4, 'admin', '[[0,66],"\"version\":4,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"acceptances\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:44.278732Z\"}],\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]', 61);
INSERT INTO public.reservation_steps VALUES (67, '2027-01-01 09:08:44.280953+00', 'shipped', '01a2d082-366f-752b-93b6-04aef7a1948e', 5, 'admin', '{"id":"01a2d082-366f-752b-93b6-04aef7a1948e","status":"confirmed","version":5,"reference":"paid","created_at":"2027-01-01T09:08:44.271229Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"acceptances":[{"shipment":2,"at":"2027-01-01T09:08:44.278732Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}]}', NULL);
INSERT INTO public.reservation_steps VALUES (69, '2027-01-01 09:08:44.282812+00', 'returned', '01a2d082-366f-752b-93b6-04aef7a1948e', 6, 'admin', '[[0,66],"\"version\":6,",[78,559],"\"shipped\":1,\"returned\":1},",[650,166],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:44.281955Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]', 67);
INSERT INTO public.reservation_steps VALUES (70, '2027-01-01 09:08:44.284215+00', 'paused', '01a2d082-366f-752b-93b6-04aef7a1948e', 7, 'admin', '[[0,66],"\"version\":7,",[78,559],"\"shipped\":1,\"returned\":1},",[650,71],"\"paused\":true,\"pause_reason\":\"fraud check\",",[721,95],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:44.281955Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]', 67);
INSERT INTO public.reservations VALUES ('01a2d082-35de-756e-b69b-1dc78ad918c2', 1390, 'fulfilled', false, 2, NULL, NULL, 'US', 100, '2027-01-01 09:08:44.126329+00', '2027-01-01 09:08:44.129804+00', NULL, '{"id":"01a2d082-35de-756e-b69b-1dc78ad918c2","status":"fulfilled","version":2,"created_at":"2027-01-01T09:08:44.126329Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}', '{"2":13226433393778582531}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 3502, 'confirmed', true, 4, NULL, NULL, 'US', 1570, '2027-01-01 09:08:44.122614+00', '2027-01-01 09:08:44.138843+00', NULL, '{"id":"01a2d082-35da-7dae-8668-7fe7ff67cd6b","status":"confirmed","version":4,"created_at":"2027-01-01T09:08:44.122614Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}],"promised_by":"2027-01-03"}', '{"0":18179365525354915330,"2":863776128935882997}', '2027-01-02 12:00:00+00', false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-35f6-711d-87bd-61a9c5cf4b81', 285, 'confirmed', true, 1, 'order-1', 'ada', 'US', 200, '2027-01-01 09:08:44.150818+00', '2027-01-01 09:08:44.151873+00', NULL, '{"id":"01a2d082-35f6-711d-87bd-61a9c5cf4b81","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:08:44.150818Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}', '{"2":4971805352729364358}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-360d-7ed8-b30f-98ad2e984e05', 3800, 'confirmed', true, 1, 'weighed', NULL, 'US', 205, '2027-01-01 09:08:44.173217+00', '2027-01-01 09:08:44.174483+00', NULL, '{"id":"01a2d082-360d-7ed8-b30f-98ad2e984e05","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:08:44.173217Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}', '{"1":11728655142630771561}', '2027-01-02 12:00:00+00', false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 3333, 'confirmed', true, 1, 'kit', NULL, 'US', 100, '2027-01-01 09:08:44.175817+00', '2027-01-01 09:08:44.176851+00', NULL, '{"id":"01a2d082-360f-7d05-9ac3-9bae0e6f3f6d","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:08:44.175817Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}', '{"1":5688063593790021382}', NULL, false, 'market');
INSERT INTO public.reservations VALUES ('01a2d082-3612-7f54-b95e-30b3869f89c2', 3924, 'fulfilled', false, 3, 'collected', NULL, 'US', 0, '2027-01-01 09:08:44.178007+00', '2027-01-01 09:08:44.182025+00', NULL, '{"id":"01a2d082-3612-7f54-b95e-30b3869f89c2","status":"fulfilled","version":3,"reference":"collected","created_at":"2027-01-01T09:08:44.178007Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1,"promised_by":"2027-01-01","acceptances":[{"shipment":1,"at":"2027-01-01T09:08:44.180048Z"}],"pickups":[{"shipment":1,"ready_by":"2027-01-01T11:09:00Z","ready_at":"2027-01-01T09:08:44.180048Z","collect_by":"2027-01-08T09:08:44.180048Z","is_reported":false}]}', '{"1":10776427961857140808}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-3619-74cd-bf71-cc491a67cf59', 1229, 'confirmed', true, 1, 'preordered', NULL, 'US', 100, '2027-01-01 09:08:44.185093+00', '2027-01-01 09:08:44.185846+00', NULL, '{"id":"01a2d082-3619-74cd-bf71-cc491a67cf59","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:08:44.185093Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}', '{"1":14908859007696846711}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-3644-7318-9039-c85d316d20dd', 792, 'confirmed', true, 1, 'backordered', NULL, 'US', 100, '2027-01-01 09:08:44.228193+00', '2027-01-01 09:08:44.229649+00', NULL, '{"id":"01a2d082-3644-7318-9039-c85d316d20dd","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:08:44.228193Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}', '{"1":2837821530811226199}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d082-366f-752b-93b6-04aef7a1948e', 1323, 'confirmed', true, 7, 'paid', NULL, 'US', 900, '2027-01-01 09:08:44.271229+00', '2027-01-01 09:08:44.284215+00', NULL, '{"id":"01a2d082-366f-752b-93b6-04aef7a1948e","status":"confirmed","version":7,"reference":"paid","created_at":"2027-01-01T09:08:44.271229Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1,"returned":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"paused":true,"pause_reason":"fraud check","acceptances":[{"shipment":2,"at":"2027-01-01T09:08:44.278732Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}],"returns":[{"shipment":2,"at":"2027-01-01T09:08:44.281955Z","restocked_in":"spare","state":"damaged","reason":"chipped","lines":[{"line":0,"sku":"CUP","quantity":1}]}]}', '{"1":3492675356494786007,"2":2712839269981299954}', NULL, true, NULL);
INSERT INTO public.sales VALUES ('01a2d082-35de-756e-b69b-1dc78ad918c2', 0, '2027-01-01 09:08:44.126329+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'west', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, '2027-01-01 09:08:44.122614+00', '2027-01-02 12:00:00+00', 0, 1, 0, 0, 0, 0, 0, NULL, NULL, NULL, 'US-NY', '[["south",null,1]]');
INSERT INTO public.sales VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 1, '2027-01-01 09:08:44.122614+00', '2027-01-02 12:00:00+00', 1, 3, 0, 0, 1, 1570, 820, 'south', NULL, NULL, 'US-NY', '[[null,null,0]]');
INSERT INTO public.sales VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 2, '2027-01-01 09:08:44.122614+00', '2027-01-02 12:00:00+00', 0, 0, 1, 0, 0, 0, 0, 'west', NULL, NULL, 'US-NY', '[[null,null,0],["south",null,1]]');
INSERT INTO public.sales VALUES ('01a2d082-35f6-711d-87bd-61a9c5cf4b81', 0, '2027-01-01 09:08:44.150818+00', NULL, 1, 2, 0, 0, 0, 100, 100, 'east', NULL, NULL, 'US-NY', '[["west",null,1]]');
INSERT INTO public.sales VALUES ('01a2d082-35f6-711d-87bd-61a9c5cf4b81', 1, '2027-01-01 09:08:44.150818+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'west', NULL, NULL, 'US-NY', '[["east",null,1]]');
INSERT INTO public.sales VALUES ('01a2d082-360d-7ed8-b30f-98ad2e984e05', 0, '2027-01-01 09:08:44.173217+00', '2027-01-02 12:00:00+00', 1, 2, 0, 0, 0, 205, 205, 'soho', 'heron', NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 0, '2027-01-01 09:08:44.175817+00', NULL, 1, 5, 0, 0, 0, 100, 100, 'north', NULL, 'market', 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-3612-7f54-b95e-30b3869f89c2', 0, '2027-01-01 09:08:44.178007+00', NULL, 1, 1, 0, 0, 0, 0, 0, 'soho', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-3619-74cd-bf71-cc491a67cf59', 0, '2027-01-01 09:08:44.185093+00', NULL, 1, 3, 0, 0, 0, 100, 100, 'north', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-3644-7318-9039-c85d316d20dd', 0, '2027-01-01 09:08:44.228193+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'north', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d082-366f-752b-93b6-04aef7a1948e', 0, '2027-01-01 09:08:44.271229+00', NULL, 1, 3, 0, 1, 0, 900, 900, 'spare', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sellers VALUES ('kiln', 16, false, '{"suspended":false,"quotas":{"cells":77}}');
INSERT INTO public.sequences VALUES ('pruned', 0);
INSERT INTO public.sequences VALUES ('whole_since', 0);
INSERT INTO public.sequences VALUES ('settings', 17);
INSERT INTO public.sequences VALUES ('events', 72);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'received', 0, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'lent', 1803, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'received', 1, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'lent', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'received', 2, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'lent', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'allowance', 0, 0, 0, 0, 2, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'recovered', 1803, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'allowance', 1, 0, 0, 0, 2, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'recovered', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'allowance', 2, 0, 0, 0, 2, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'recovered', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shipments VALUES ('01a2d082-35de-756e-b69b-1dc78ad918c2', 1, 'west', 'shipped', '2027-01-01', '[[0,"B",1,1,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 1, 'south', 'confirmed', '2027-01-01', '[[1,"찻잔",3,1,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 2, 'west', 'cancelled', '2027-01-01', '[[0,"B",1,0,1,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-35da-7dae-8668-7fe7ff67cd6b', 0, NULL, NULL, NULL, '[[2,"CARD",1,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-35f6-711d-87bd-61a9c5cf4b81', 1, 'east', 'confirmed', '2027-01-01', '[[0,"A",2,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-35f6-711d-87bd-61a9c5cf4b81', 2, 'west', 'confirmed', '2027-01-01', '[[1,"B",1,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-360d-7ed8-b30f-98ad2e984e05', 1, 'soho', 'confirmed', '2027-01-01', '[[0,"BOOK",2,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-360f-7d05-9ac3-9bae0e6f3f6d', 1, 'north', 'confirmed', '2027-01-01', '[[0,"LEG",4,0,0,0],[0,"TOP",1,0,0,0]]', false, false, NULL, false, NULL, NULL, '["TABLE"]');
INSERT INTO public.shipments VALUES ('01a2d082-3612-7f54-b95e-30b3869f89c2', 1, 'soho', 'shipped', '2027-01-01', '[[0,"BOOK",1,1,0,0]]', true, false, NULL, false, 'other', NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-3619-74cd-bf71-cc491a67cf59', 1, 'north', 'confirmed', '2199-01-01', '[[0,"NEW",3,0,0,0]]', false, false, 'PO-1', false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-3644-7318-9039-c85d316d20dd', 1, 'north', 'confirmed', '2027-01-01', '[[0,"LATER",1,0,0,0]]', false, false, 'backorder', false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d082-366f-752b-93b6-04aef7a1948e', 2, 'spare', 'confirmed', '2027-01-01', '[[0,"CUP",2,1,0,1],[1,"CUP",1,0,0,0]]', true, true, NULL, false, NULL, NULL, NULL);
INSERT INTO public.sinks VALUES ('a7879984-cc16-434d-8474-e6192759fd8f', 'webhook', '', false, NULL, 0, 1, '{"cursor":"5-9-54fc28b16b0332a8","failure":null,"endpoint":{"url":"http://127.0.0.1:15234/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_mv46Mf2rvdhyP8+/sT6FlClPtb5kBKojOY4Npi2X3G4="},"basis":"","logged":0}');
INSERT INTO public.spread_cells VALUES ('east', 'A', 3);
INSERT INTO public.table_groups VALUES ('stock', 11);
INSERT INTO public.table_groups VALUES ('steps', 11);
INSERT INTO public.table_groups VALUES ('orders', 11);
INSERT INTO public.waiting_lines VALUES ('north', 'PO-1', 'NEW', false, '01a2d082-3619-74cd-bf71-cc491a67cf59', 1, 3, '2199-01-01', false);
INSERT INTO public.waiting_lines VALUES ('north', 'backorder', 'LATER', false, '01a2d082-3644-7318-9039-c85d316d20dd', 1, 1, '2027-01-01', false);
INSERT INTO public.warehouses VALUES ('east', 1, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"08817"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('west', 2, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"89502"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('south', 4, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"30303"},"priority":0,"active":true,"rates":[{"service":"standard","zone":"us","excluded_tags":[],"transit_days":2,"per_shipment":700,"per_km":0.1,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}],"time_zone":"America/New_York","cutoff_time":"14:00:00","daily_capacity":5}');
INSERT INTO public.warehouses VALUES ('soho', 10, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"10012"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"transit_days":2,"per_shipment":0,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0,"carrier":"heron","card":"heron","chart":"heron"}],"pickup":{"ready_in_hours":2.0,"keep_days":7}}');
INSERT INTO public.warehouses VALUES ('north', 11, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"55401"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('spare', 17, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"60601"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":900,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.zone_charts VALUES ('heron', 9, false, '{"country":"US","services":["Ground"],"rows":[{"from":"004","to":"999","zones":["2"]}]}');
INSERT INTO public.zones VALUES ('us', 3, false, '{"include":[{"country":"US"}],"exclude":[{"country":"US","postal_codes":["995*"]}]}');
SELECT pg_catalog.setval('public.journal_pages_id_seq', 75, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.capacity
    ADD CONSTRAINT capacity_pkey PRIMARY KEY (warehouse, day);
ALTER TABLE ONLY public.carriers
    ADD CONSTRAINT carriers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.debts
    ADD CONSTRAINT debts_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.deleted_cells
    ADD CONSTRAINT deleted_cells_pkey PRIMARY KEY (sku, warehouse);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (sink, number);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.journal_links
    ADD CONSTRAINT journal_links_pkey PRIMARY KEY (partition_number, entry);
ALTER TABLE ONLY public.journal_pages
    ADD CONSTRAINT journal_pages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.legs
    ADD CONSTRAINT legs_pkey PRIMARY KEY (partition_number, reservation_id);
ALTER TABLE ONLY public.low_stock_thresholds
    ADD CONSTRAINT low_stock_thresholds_pkey PRIMARY KEY (warehouse, sku, since);
ALTER TABLE ONLY public.movements
    ADD CONSTRAINT movements_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.net_counts
    ADD CONSTRAINT net_counts_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (expires_at, id);
ALTER TABLE ONLY public.partitions
    ADD CONSTRAINT partitions_pkey PRIMARY KEY (partition_number);
ALTER TABLE ONLY public.pool_movements
    ADD CONSTRAINT pool_movements_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_pkey PRIMARY KEY (warehouse, pool, sku);
ALTER TABLE ONLY public.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (seller, sku);
ALTER TABLE ONLY public.projected
    ADD CONSTRAINT projected_pkey PRIMARY KEY (partition_number);
ALTER TABLE ONLY public.projection
    ADD CONSTRAINT projection_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.purchases
    ADD CONSTRAINT purchases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rate_cards
    ADD CONSTRAINT rate_cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reservation_skus
    ADD CONSTRAINT reservation_skus_pkey PRIMARY KEY (sku, reservation_id);
ALTER TABLE ONLY public.reservation_steps
    ADD CONSTRAINT reservation_steps_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sales_backfill
    ADD CONSTRAINT sales_backfill_pkey PRIMARY KEY (after_id);
ALTER TABLE ONLY public.sales
    ADD CONSTRAINT sales_pkey PRIMARY KEY (reservation_id, part);
ALTER TABLE ONLY public.sellers
    ADD CONSTRAINT sellers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sequences
    ADD CONSTRAINT sequences_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (sku, warehouse, shard, part);
ALTER TABLE ONLY public.shipments
    ADD CONSTRAINT shipments_pkey PRIMARY KEY (reservation_id, shipment);
ALTER TABLE ONLY public.shortages
    ADD CONSTRAINT shortages_pkey PRIMARY KEY (quarter_hour, tally, seller, sku);
ALTER TABLE ONLY public.sinks
    ADD CONSTRAINT sinks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.spread_cells
    ADD CONSTRAINT spread_cells_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.table_groups
    ADD CONSTRAINT table_groups_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.waiting_lines
    ADD CONSTRAINT waiting_lines_pkey PRIMARY KEY (warehouse, awaits, sku, is_held, reservation_id, shipment);
ALTER TABLE ONLY public.warehouses
    ADD CONSTRAINT warehouses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.zone_charts
    ADD CONSTRAINT zone_charts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_pkey PRIMARY KEY (id);
CREATE INDEX api_keys_by_revision ON public.api_keys USING btree (revision);
CREATE INDEX carriers_by_revision ON public.carriers USING btree (revision);
CREATE INDEX cells_by_sku ON public.cells USING btree (sku);
CREATE INDEX channels_by_revision ON public.channels USING btree (revision);
CREATE INDEX journal_pages_by_entry ON public.journal_pages USING btree (partition_number, last_entry);
CREATE INDEX movements_by_cell ON public.movements USING btree (warehouse, sku, "position");
CREATE INDEX movements_by_warehouse ON public.movements USING btree (warehouse, "position");
CREATE INDEX movements_since_count ON public.movements USING btree (warehouse, sku, occurred_at) WHERE (flow <> 0);
CREATE INDEX operations_with_effects ON public.operations USING btree (id) WHERE (effects IS NOT NULL);
CREATE INDEX pool_movements_by_counter ON public.pool_movements USING btree (warehouse, pool, sku, occurred_at);
CREATE INDEX pool_movements_unsellable ON public.pool_movements USING btree (warehouse, "position") WHERE (pool = ANY (ARRAY['damaged'::text, 'quality_control'::text, 'set_aside'::text]));
CREATE INDEX pools_unsent ON public.pools USING btree (warehouse, sku) WHERE (pool ~~ 'unsent/%'::text);
CREATE INDEX products_by_revision ON public.products USING btree (revision);
CREATE INDEX rate_cards_by_revision ON public.rate_cards USING btree (revision);
CREATE INDEX receipts_by_expiry ON public.receipts USING btree (expires_at);
CREATE INDEX reservation_steps_by_reservation ON public.reservation_steps USING btree (reservation_id, "position");
CREATE INDEX reservations_by_channel ON public.reservations USING btree (channel, id) WHERE (channel IS NOT NULL);
CREATE INDEX reservations_by_customer ON public.reservations USING btree (customer, id) WHERE (customer IS NOT NULL);
CREATE INDEX reservations_by_reference ON public.reservations USING btree (reference, id) WHERE (reference IS NOT NULL);
CREATE INDEX reservations_by_status ON public.reservations USING btree (status, id);
CREATE INDEX reservations_open ON public.reservations USING btree (id) WHERE is_open;
CREATE INDEX reservations_paused ON public.reservations USING btree (id) WHERE paused;
CREATE INDEX reservations_promised ON public.reservations USING btree (id) WHERE (late_from IS NOT NULL);
CREATE INDEX sellers_by_revision ON public.sellers USING btree (revision);
CREATE INDEX shipments_accepted ON public.shipments USING btree (warehouse, status, reservation_id, shipment) WHERE accepted;
CREATE INDEX shipments_by_warehouse ON public.shipments USING btree (warehouse, status, reservation_id, shipment);
CREATE INDEX shipments_ready ON public.shipments USING btree (collect_by) WHERE (pickup = 'ready'::text);
CREATE INDEX shipments_waiting ON public.shipments USING btree (warehouse, status, reservation_id, shipment) WHERE (awaits IS NOT NULL);
CREATE INDEX waiting_lines_by_reservation ON public.waiting_lines USING btree (reservation_id);
CREATE INDEX warehouses_by_revision ON public.warehouses USING btree (revision);
CREATE INDEX zone_charts_by_revision ON public.zone_charts USING btree (revision);
CREATE INDEX zones_by_revision ON public.zones USING btree (revision);
