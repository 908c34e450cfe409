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
INSERT INTO public._sqlx_migrations VALUES (1, 'ledger', '2027-01-01 09:26:11.609163+00', true, '\xb6a84a73e5c1c8416f6be201f26c52e4694ec00aa17cb6ec5162fe84f48fee047b6f3f4d85e8341429affa7b87392a87', 25515743);
INSERT INTO public._sqlx_migrations VALUES (2, 'log', '2027-01-01 09:26:11.635119+00', true, '\x244d808a55794d6055e0d426d986867e38616b3beb82301e37ecbab8983dfecd217e9311f14225c91183098cd8ae0e7d', 36722679);
INSERT INTO public.api_keys VALUES ('de4cb719-d5c7-44b2-9a78-4532f1be0ac8', 6, false, '{"id":"de4cb719-d5c7-44b2-9a78-4532f1be0ac8","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2027-01-01T09:26:11.873533Z","digest":"9de3ca69b649a64f25e571aa3f9b0d4f2fe8c6cbca23a5bfdbb21ba72d82f790"}', false, NULL);
INSERT INTO public.api_keys VALUES ('065ba702-d1c1-450d-87e5-d78101c911f2', 14, false, '{"id":"065ba702-d1c1-450d-87e5-d78101c911f2","name":"checkout","role":"checkout","seller":null,"warehouses":[],"rate_limit":null,"created_at":"2027-01-01T09:26:11.913556Z","digest":"6d567e40cda16ff160eb99b05a100c5cb4a1df522208c922bb3b0b83a59c6190"}', false, 'market');
INSERT INTO public.api_keys VALUES ('7c6715ee-835c-43b8-9f7e-7a05addfd4bd', 15, false, '{"id":"7c6715ee-835c-43b8-9f7e-7a05addfd4bd","name":"warehouse","role":"warehouse","seller":null,"warehouses":["north"],"rate_limit":null,"created_at":"2027-01-01T09:26:11.915051Z","digest":"25f8ded4538b6d78611800e0122a7c69c77bf311fc50537ff883e9d41743c75e"}', true, NULL);
INSERT INTO public.capacity VALUES ('south', '2027-01-01', 3846, 1, 0, 0, 2, 1, 0);
INSERT INTO public.carriers VALUES ('heron', 7, false, '{"name":"Heron","cutoff_time":"16:00:00"}');
INSERT INTO public.cells VALUES ('south', 'B', 3846, 0, 0, 0, 0, 0, 3, -1, 1, '2027-01-01 09:26:11.81986+00', '2027-01-01 09:26:11.88399+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('east', 'A', 1803, 1000, 0, 2, 0, 0, 2, 1000, 0, NULL, '2027-01-01 09:26:11.897161+00', 0, 0, 4);
INSERT INTO public.cells VALUES ('north', 'NEW', 3367, 2, 2, 0, 0, 0, 2, 2, 0, NULL, '2027-01-01 09:26:11.928888+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('soho', 'BOOK', 907, 8, 0, 2, 0, 0, 4, 8, 0, NULL, '2027-01-01 09:26:11.924531+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('south', '찻잔', 3846, 8, 0, 2, 1, 250, 4, -1, 0, '2027-01-01 09:26:11.81986+00', '2027-01-01 09:26:11.887819+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('west', 'B', 2000, 999, 0, 1, 0, 0, 8, 999, 0, NULL, '2027-01-01 09:26:11.896292+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'LATER', 3367, 0, 0, 0, 0, 0, 1, 0, 0, NULL, '2027-01-01 09:26:11.960814+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'LEG', 3367, 83, 0, 9, 0, 0, 5, 83, 0, NULL, '2027-01-01 09:26:11.97669+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('soho', 'LEG', 907, 0, 0, 0, 0, 0, 1, 0, 0, NULL, '2027-01-01 09:26:11.975332+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'TOP', 3367, 19, 0, 1, 0, 0, 3, 20, 0, '2027-01-01 09:26:11.977865+00', '2027-01-01 09:26:11.990927+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('north', 'CUP', 3367, 9, 0, 0, 0, 0, 4, 9, 0, NULL, '2027-01-01 09:26:12.008829+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('spare', 'CUP', 2465, 8, 0, 2, 0, 0, 3, 8, 0, NULL, '2027-01-01 09:26:12.013534+00', 0, 0, 0);
INSERT INTO public.channels VALUES ('market', 13, false, '{"name":null,"warehouses":["north"]}');
INSERT INTO public.debts VALUES ('north', 'NEW', 3367, 0, NULL, 2, 2, 0);
INSERT INTO public.debts VALUES ('north', 'TOP', 3367, 0, NULL, 0, 0, 1);
INSERT INTO public.debts VALUES ('north', 'LATER', 3367, 0, NULL, 1, 0, 0);
INSERT INTO public.deleted_cells VALUES ('GONE', 'north', 1, '2027-01-01 09:26:11.992695+00');
INSERT INTO public.installation VALUES (1, 'bb1ff1fc-8ae1-4d93-b00d-a804716a3a53', 3);
INSERT INTO public.journal_links VALUES (0, 1, -7950965691162191567, '\x');
INSERT INTO public.journal_links VALUES (2, 1, -6385707168320727879, '\x');
INSERT INTO public.journal_links VALUES (0, 2, 6321860969564709270, '\x');
INSERT INTO public.journal_links VALUES (0, 3, 4213832213294955222, '\x');
INSERT INTO public.journal_links VALUES (0, 4, -2646739970366571606, '\x');
INSERT INTO public.journal_links VALUES (1, 1, -608975615574257935, '\x');
INSERT INTO public.journal_links VALUES (0, 5, -6774688969301690917, '\x');
INSERT INTO public.journal_links VALUES (2, 2, -5813210648717972914, '\x');
INSERT INTO public.journal_links VALUES (0, 6, 3973916934344732106, '\x');
INSERT INTO public.journal_links VALUES (2, 3, 3069153922974150655, '\x');
INSERT INTO public.journal_links VALUES (2, 4, -3602830405819946909, '\x');
INSERT INTO public.journal_links VALUES (0, 8, -25661398922501387, '\xf2780d4a1426e6e3');
INSERT INTO public.journal_links VALUES (2, 6, 369544456612016073, '\xd86189dd34403007');
INSERT INTO public.journal_links VALUES (0, 9, 760980188265661029, '\x');
INSERT INTO public.journal_links VALUES (0, 10, 8968897126792750364, '\x');
INSERT INTO public.journal_links VALUES (2, 8, 1697006996519315099, '\xdf6ab5aba76c0d44');
INSERT INTO public.journal_links VALUES (2, 9, -8778406544410547579, '\x');
INSERT INTO public.journal_links VALUES (0, 12, 2554567745483446690, '\xa811dda3ec42c259');
INSERT INTO public.journal_links VALUES (2, 10, -3122402036459683491, '\x');
INSERT INTO public.journal_links VALUES (2, 11, 6279311338321675069, '\x');
INSERT INTO public.journal_links VALUES (0, 14, -4358488892079165197, '\x9dc23ab22e805f1e');
INSERT INTO public.journal_links VALUES (2, 13, -7435614744007737726, '\xfc75b2633dcbd0f2');
INSERT INTO public.journal_links VALUES (1, 2, -1491299075623988742, '\x');
INSERT INTO public.journal_links VALUES (0, 15, 4278272583759581647, '\x');
INSERT INTO public.journal_links VALUES (0, 16, 132087169414958617, '\x');
INSERT INTO public.journal_links VALUES (2, 14, 7281107162206108610, '\x');
INSERT INTO public.journal_links VALUES (0, 17, -3684946623830496532, '\x');
INSERT INTO public.journal_links VALUES (1, 3, -1229824672936375101, '\x');
INSERT INTO public.journal_links VALUES (1, 4, -5310502762812139675, '\x');
INSERT INTO public.journal_links VALUES (1, 5, 135823292490457982, '\x');
INSERT INTO public.journal_links VALUES (1, 6, -850313792777925890, '\x');
INSERT INTO public.journal_links VALUES (2, 16, 4616198010428637440, '\xcee1a9ae6446ca8c');
INSERT INTO public.journal_links VALUES (1, 8, -3336085723717308430, '\x6c1948abcdc17106');
INSERT INTO public.journal_links VALUES (2, 17, -4771440318413816006, '\x');
INSERT INTO public.journal_links VALUES (1, 10, 8277928203533009513, '\xe3fdf3fb607a3bfd');
INSERT INTO public.journal_links VALUES (1, 11, -7496575038048133648, '\x');
INSERT INTO public.journal_links VALUES (1, 12, -7938044824532532509, '\x');
INSERT INTO public.journal_links VALUES (1, 13, -942360436031158478, '\x');
INSERT INTO public.journal_links VALUES (1, 14, -5771977286265615256, '\x');
INSERT INTO public.journal_links VALUES (2, 18, -8338488468609278194, '\x');
INSERT INTO public.journal_links VALUES (1, 15, 5149622933326311570, '\x');
INSERT INTO public.journal_links VALUES (1, 16, -7378635354657409694, '\x');
INSERT INTO public.journal_links VALUES (1, 17, 7722180184230912014, '\x');
INSERT INTO public.journal_links VALUES (1, 18, -4599784193257973880, '\x');
INSERT INTO public.journal_links VALUES (1, 19, 7737511450017269667, '\x');
INSERT INTO public.journal_links VALUES (1, 20, 7361120487342846349, '\x');
INSERT INTO public.journal_links VALUES (1, 21, 1314074293308311023, '\x');
INSERT INTO public.journal_links VALUES (1, 22, -8173415603424994617, '\x');
INSERT INTO public.journal_links VALUES (1, 23, 2850608103536465813, '\x');
INSERT INTO public.journal_links VALUES (1, 24, 2865535296713474008, '\x');
INSERT INTO public.journal_links VALUES (2, 19, 4705911006733265406, '\x');
INSERT INTO public.journal_links VALUES (1, 25, -1949069754606723205, '\x');
INSERT INTO public.journal_links VALUES (1, 26, 8910770954878781858, '\x');
INSERT INTO public.journal_links VALUES (0, 18, -4594954481299394264, '\x');
INSERT INTO public.journal_links VALUES (1, 28, -8352631398028392543, '\x25737766a4b259ad');
INSERT INTO public.journal_links VALUES (0, 19, -6116971618214919102, '\x');
INSERT INTO public.journal_links VALUES (2, 20, -5751033056746832126, '\x');
INSERT INTO public.journal_links VALUES (1, 30, -740645960849707597, '\x61a729eb128cd3ba');
INSERT INTO public.journal_links VALUES (0, 20, -5915116285683709169, '\x');
INSERT INTO public.journal_links VALUES (0, 21, 4896890369681292899, '\x');
INSERT INTO public.journal_links VALUES (2, 22, 1610712549532250027, '\x6d46d8ff89da0246');
INSERT INTO public.journal_links VALUES (0, 22, -4997710768202446309, '\x');
INSERT INTO public.journal_links VALUES (2, 24, -1959265454363466579, '\x2d90921102947f46');
INSERT INTO public.journal_links VALUES (0, 23, -5594570631775878998, '\x');
INSERT INTO public.journal_links VALUES (0, 24, -1233733246702081853, '\x');
INSERT INTO public.journal_links VALUES (1, 31, -3879622167902922841, '\x');
INSERT INTO public.journal_links VALUES (2, 25, 8478968233490228323, '\x');
INSERT INTO public.journal_links VALUES (2, 26, 3927654997335582752, '\x');
INSERT INTO public.journal_pages OVERRIDING SYSTEM VALUE VALUES (68, 2, 26, 436, 7504, '2027-01-01 09:26:12.079351+00', '\x02b40100005200000002000100f2211a3681d5691479a82075ab58af5301a463000663febb18eaf70000018c0000000b633a73706172653a435550000000083600053f0002020011030700110806000b02007b0663febb17e2941600f13d43000000b90000002e0561646d696e09636f6e6669726d656400010101106f5a038be595ee2ded04b4617c0d9ba600a4c5bbb30df09f9e4bf103011001a2d092336e71f18afe453fb8d1952f5b0011010600070200273ff00d000702002d026841000e5300d3010101066c6f6767656400e8c47b00f2170002555301053130303031000000010343555002000101057370617265087374616e646172646a00062b00fd0901024e5939b4c876be5f44402b8716d9ce7f52c0030184073900f0121708025c66dd91408407840700d61f010100000001000343555001000000000001');
INSERT INTO public.legs VALUES (0, '01a2d092-32a3-738c-8851-d1e3c719c601', '{"id":"01a2d092-32a3-738c-8851-d1e3c719c601","share":{"attempt":7008762101365488852,"claims":[[{"cell":["south","찻잔"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d092-32cd-73ce-a4f3-1da1c9a24a58', '{"id":"01a2d092-32cd-73ce-a4f3-1da1c9a24a58","share":{"attempt":15716548625471801679,"claims":[[{"cell":["soho","BOOK"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d092-32d0-7b81-af7f-af092b75f017', '{"id":"01a2d092-32d0-7b81-af7f-af092b75f017","share":{"attempt":2689852810440303130,"claims":[[{"cell":["north","LEG"]},{"on_hand":0,"held":0,"committed":4}],[{"cell":["north","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/cap/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/protected/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (1, '01a2d092-32d6-777c-a1b6-131befd8e4f3', '{"id":"01a2d092-32d6-777c-a1b6-131befd8e4f3","share":{"attempt":3912228463457094109,"claims":[[{"cell":["north/incoming/PO-1","NEW"]},{"on_hand":0,"held":0,"committed":3}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (2, '01a2d092-32b7-711d-8300-f4df6b1432ca', '{"id":"01a2d092-32b7-711d-8300-f4df6b1432ca","share":{"attempt":6192696990401505024,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.legs VALUES (2, '01a2d092-3322-79e1-acb7-f5a12d4521b6', '{"id":"01a2d092-3322-79e1-acb7-f5a12d4521b6","share":{"attempt":13843859860917540036,"claims":[[{"cell":["spare","CUP"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO public.low_stock_thresholds VALUES ('south', '찻잔', 5, 7);
INSERT INTO public.movements VALUES (1, '2027-01-01 09:26:11.792382+00', '2027-01-01 09:26:11.792382+00', 'east', 'A', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (2, '2027-01-01 09:26:11.805861+00', '2027-01-01 09:26:11.805861+00', 'west', 'B', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (3, '2027-01-01 09:26:11.825563+00', '2027-01-01 09:26:11.81986+00', 'south', 'B', 'counted', NULL, 'admin', NULL, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (4, '2027-01-01 09:26:11.825563+00', '2027-01-01 09:26:11.81986+00', 'south', '찻잔', 'counted', NULL, 'admin', NULL, 9, 0, 0, 0, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (5, '2027-01-01 09:26:11.827533+00', '2027-01-01 09:26:11.827533+00', 'south', '찻잔', 'settings', NULL, 'admin', NULL, 0, 0, 0, 0, 9, 0, 0, 1, 250, 2);
INSERT INTO public.movements VALUES (6, '2027-01-01 09:26:11.87621+00', '2027-01-01 09:26:11.87621+00', 'south', 'B', 'confirmed', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', 0, 0, 1, 0, 1, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (7, '2027-01-01 09:26:11.87621+00', '2027-01-01 09:26:11.87621+00', 'south', '찻잔', 'confirmed', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', 0, 0, 3, 0, 9, 0, 3, 1, 250, 3);
INSERT INTO public.movements VALUES (9, '2027-01-01 09:26:11.878844+00', '2027-01-01 09:26:11.878844+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d092-32a6-74ce-a0b3-4f47b472d701', 0, 0, 1, 0, 1000, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (12, '2027-01-01 09:26:11.881901+00', '2027-01-01 09:26:11.881901+00', 'west', 'B', 'shipped', NULL, 'admin', '01a2d092-32a6-74ce-a0b3-4f47b472d701', -1, 0, -1, -1, 999, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (14, '2027-01-01 09:26:11.883506+00', '2027-01-01 09:26:11.883506+00', 'west', 'B', 'rerouted', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', 0, 0, 1, 0, 999, 0, 1, 0, 0, 4);
INSERT INTO public.movements VALUES (16, '2027-01-01 09:26:11.884712+00', '2027-01-01 09:26:11.884712+00', 'west', 'B', 'cancelled', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', 0, 0, -1, 0, 999, 0, 0, 0, 0, 5);
INSERT INTO public.movements VALUES (17, '2027-01-01 09:26:11.88399+00', '2027-01-01 09:26:11.88399+00', 'south', 'B', 'rerouted', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', -1, 0, -1, -1, 0, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (19, '2027-01-01 09:26:11.889121+00', '2027-01-01 09:26:11.889121+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d092-32b0-711d-9186-3d282c25ac7d', 0, 0, 1, 0, 999, 0, 1, 0, 0, 6);
INSERT INTO public.movements VALUES (20, '2027-01-01 09:26:11.887819+00', '2027-01-01 09:26:11.887819+00', 'south', '찻잔', 'shipped', NULL, 'admin', '01a2d092-32a3-738c-8851-d1e3c719c601', -1, 0, -1, -1, 8, 0, 2, 1, 250, 4);
INSERT INTO public.movements VALUES (21, '2027-01-01 09:26:11.891928+00', '2027-01-01 09:26:11.891928+00', 'west', 'B', 'rolled_back', NULL, 'stockroute', '01a2d092-32b0-711d-9186-3d282c25ac7d', 0, 0, -1, 0, 999, 0, 0, 0, 0, 7);
INSERT INTO public.movements VALUES (22, '2027-01-01 09:26:11.896292+00', '2027-01-01 09:26:11.896292+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2d092-32b7-711d-8300-f4df6b1432ca', 0, 0, 1, 0, 999, 0, 1, 0, 0, 8);
INSERT INTO public.movements VALUES (24, '2027-01-01 09:26:11.897161+00', '2027-01-01 09:26:11.897161+00', 'east', 'A', 'confirmed', NULL, 'admin', '01a2d092-32b7-711d-8300-f4df6b1432ca', 0, 0, 2, 0, 1000, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (31, '2027-01-01 09:26:11.91813+00', '2027-01-01 09:26:11.91813+00', 'soho', 'BOOK', 'confirmed', NULL, 'admin', '01a2d092-32cd-73ce-a4f3-1da1c9a24a58', 0, 0, 2, 0, 9, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (33, '2027-01-01 09:26:11.920587+00', '2027-01-01 09:26:11.920587+00', 'north', 'LEG', 'confirmed', NULL, 'admin', '01a2d092-32d0-7b81-af7f-af092b75f017', 0, 0, 4, 0, 90, 0, 4, 0, 0, 2);
INSERT INTO public.movements VALUES (34, '2027-01-01 09:26:11.920587+00', '2027-01-01 09:26:11.920587+00', 'north', 'TOP', 'confirmed', NULL, 'admin', '01a2d092-32d0-7b81-af7f-af092b75f017', 0, 0, 1, 0, 20, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (37, '2027-01-01 09:26:11.922392+00', '2027-01-01 09:26:11.922392+00', 'soho', 'BOOK', 'confirmed', NULL, 'admin', '01a2d092-32d2-777b-a131-b320386b41a9', 0, 0, 1, 0, 9, 0, 3, 0, 0, 3);
INSERT INTO public.movements VALUES (40, '2027-01-01 09:26:11.924531+00', '2027-01-01 09:26:11.924531+00', 'soho', 'BOOK', 'shipped', NULL, 'admin', '01a2d092-32d2-777b-a131-b320386b41a9', -1, 0, -1, -1, 8, 0, 2, 0, 0, 4);
INSERT INTO public.movements VALUES (25, '2027-01-01 09:26:11.905381+00', '2027-01-01 09:26:11.905381+00', 'soho', 'BOOK', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (26, '2027-01-01 09:26:11.907852+00', '2027-01-01 09:26:11.907852+00', 'north', 'TOP', 'received', NULL, 'admin', NULL, 20, 0, 0, 20, 20, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (27, '2027-01-01 09:26:11.907852+00', '2027-01-01 09:26:11.907852+00', 'north', 'LEG', 'received', NULL, 'admin', NULL, 90, 0, 0, 90, 90, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (28, '2027-01-01 09:26:11.907852+00', '2027-01-01 09:26:11.907852+00', 'north', 'GONE', 'received', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (42, '2027-01-01 09:26:11.925658+00', '2027-01-01 09:26:11.925658+00', 'north', 'NEW', 'expected', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (45, '2027-01-01 09:26:11.928888+00', '2027-01-01 09:26:11.928888+00', 'north', 'NEW', 'received', NULL, 'admin', NULL, 2, 2, 0, 2, 2, 2, 0, 0, 0, 2);
INSERT INTO public.movements VALUES (46, '2027-01-01 09:26:11.946211+00', '2027-01-01 09:26:11.946211+00', 'north', 'LATER', 'settings', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (48, '2027-01-01 09:26:11.962298+00', '2027-01-01 09:26:11.962298+00', 'north', 'LEG', 'moved', NULL, 'admin', NULL, -3, 0, 0, -3, 87, 0, 4, 0, 0, 3);
INSERT INTO public.movements VALUES (51, '2027-01-01 09:26:11.97399+00', '2027-01-01 09:26:11.97399+00', 'north', 'LEG', 'transfer_made', NULL, 'admin', NULL, 0, 0, 9, 0, 87, 0, 13, 0, 0, 4);
INSERT INTO public.movements VALUES (53, '2027-01-01 09:26:11.975332+00', '2027-01-01 09:26:11.975332+00', 'soho', 'LEG', 'expected', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (55, '2027-01-01 09:26:11.97669+00', '2027-01-01 09:26:11.97669+00', 'north', 'LEG', 'transfer_shipped', NULL, 'admin', NULL, -4, 0, -4, -4, 83, 0, 9, 0, 0, 5);
INSERT INTO public.movements VALUES (56, '2027-01-01 09:26:11.990927+00', '2027-01-01 09:26:11.977865+00', 'north', 'TOP', 'counted', NULL, 'admin', NULL, -1, 0, 0, 0, 19, 0, 1, 0, 0, 3);
INSERT INTO public.movements VALUES (57, '2027-01-01 09:26:11.992695+00', '2027-01-01 09:26:11.992695+00', 'north', 'GONE', 'deleted', NULL, 'admin', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.movements VALUES (60, '2027-01-01 09:26:12.003161+00', '2027-01-01 09:26:12.003161+00', 'north', 'CUP', 'confirmed', NULL, 'admin', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 0, 0, 2, 0, 9, 0, 2, 0, 0, 2);
INSERT INTO public.movements VALUES (62, '2027-01-01 09:26:12.005622+00', '2027-01-01 09:26:12.005622+00', 'north', 'CUP', 'amended', NULL, 'admin', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 0, 0, 1, 0, 9, 0, 3, 0, 0, 3);
INSERT INTO public.movements VALUES (64, '2027-01-01 09:26:12.007596+00', '2027-01-01 09:26:12.007596+00', 'spare', 'CUP', 'rerouted', NULL, 'admin', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 0, 0, 3, 0, 9, 0, 3, 0, 0, 2);
INSERT INTO public.movements VALUES (68, '2027-01-01 09:26:12.011668+00', '2027-01-01 09:26:12.011668+00', 'spare', 'CUP', 'shipped', NULL, 'admin', '01a2d092-3322-79e1-acb7-f5a12d4521b6', -1, 0, -1, -1, 8, 0, 2, 0, 0, 3);
INSERT INTO public.movements VALUES (58, '2027-01-01 09:26:12.000472+00', '2027-01-01 09:26:12.000472+00', 'spare', 'CUP', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (59, '2027-01-01 09:26:12.001875+00', '2027-01-01 09:26:12.001875+00', 'north', 'CUP', 'received', NULL, 'admin', NULL, 9, 0, 0, 9, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (71, '2027-01-01 09:26:12.008829+00', '2027-01-01 09:26:12.008829+00', 'north', 'CUP', 'rerouted', NULL, 'admin', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 0, 0, -3, 0, 9, 0, 0, 0, 0, 4);
INSERT INTO public.net_counts VALUES ('north', 'TOP', '2027-01-01 09:26:11.977865+00', '2027-01-01 09:26:11.977654+00');
INSERT INTO public.operations VALUES ('71b98ef5-593f-9b85-2313-9f7647b613de', 1803, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('06428b18-aa1d-136c-5822-a99f8d4a0ef3', 2000, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('87d95662-ec34-03c6-0c43-dea92e1cc79a', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('b2f1caea-f7d5-c3d6-4ed1-07d13ad37147', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('f03a503e-d351-b9a4-7f86-70fb0e7eff16', 908, 0, '2100-01-01 00:00:00+00', '01a2d092-32a3-738c-8851-d1e3c719c601', NULL);
INSERT INTO public.operations VALUES ('ab5b124d-b528-74aa-9c18-b147cc87d150', 1230, 0, '2100-01-01 00:00:00+00', '01a2d092-32a6-74ce-a0b3-4f47b472d701', NULL);
INSERT INTO public.operations VALUES ('85356699-ddaf-1371-e9c5-16d7b0efd5cf', 1230, 0, '2100-01-01 00:00:00+00', '01a2d092-32a6-74ce-a0b3-4f47b472d701', NULL);
INSERT INTO public.operations VALUES ('ea5a9185-05c9-4d0a-1006-1306ab3cbb58', 908, 0, '2100-01-01 00:00:00+00', '01a2d092-32a3-738c-8851-d1e3c719c601', NULL);
INSERT INTO public.operations VALUES ('595000c6-ef2e-bbc0-7f57-6fb342056887', 908, 0, '2100-01-01 00:00:00+00', '01a2d092-32a3-738c-8851-d1e3c719c601', NULL);
INSERT INTO public.operations VALUES ('b94507ab-4fb2-e59b-63f6-a2e04b0ab8d8', 908, 0, '2100-01-01 00:00:00+00', '01a2d092-32a3-738c-8851-d1e3c719c601', NULL);
INSERT INTO public.operations VALUES ('e07c477c-d4fd-fa12-79fb-f9e5f028bd84', 907, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('1a8d5688-98ce-78b1-3734-921d9f7dc3a3', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaa');
INSERT INTO public.operations VALUES ('c33da2e7-d31a-9e39-cc6f-af6055afec87', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aauuaaua');
INSERT INTO public.operations VALUES ('89f3dd42-c655-7725-0e48-cfb4f9b15da3', 974, 0, '2100-01-01 00:00:00+00', '01a2d092-32cd-73ce-a4f3-1da1c9a24a58', NULL);
INSERT INTO public.operations VALUES ('21498613-cc12-7c14-c169-13a80b95764c', 2945, 0, '2100-01-01 00:00:00+00', '01a2d092-32d0-7b81-af7f-af092b75f017', NULL);
INSERT INTO public.operations VALUES ('2df4e81f-8e85-47e4-18ee-787a1ab68424', 1915, 0, '2100-01-01 00:00:00+00', '01a2d092-32d2-777b-a131-b320386b41a9', NULL);
INSERT INTO public.operations VALUES ('15162173-e0a8-b67b-2ab5-fdbf2b5b32c5', 1915, 0, '2100-01-01 00:00:00+00', '01a2d092-32d2-777b-a131-b320386b41a9', NULL);
INSERT INTO public.operations VALUES ('be4c59fa-a682-9ad0-bd28-2d90bea20c57', 1915, 0, '2100-01-01 00:00:00+00', '01a2d092-32d2-777b-a131-b320386b41a9', NULL);
INSERT INTO public.operations VALUES ('0b248a18-c1a2-a10f-6238-35f3d0a6cba6', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('bc33f337-75f0-1d1c-ceff-a876f2386e31', 1916, 0, '2100-01-01 00:00:00+00', '01a2d092-32d6-777c-a1b6-131befd8e4f3', NULL);
INSERT INTO public.operations VALUES ('163542ac-cc6d-5def-f3bc-64ec161909bb', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'uuauaaa');
INSERT INTO public.operations VALUES ('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a', 285, 2621644696163304908, '2100-01-01 00:00:00+00', '01a2d092-32b7-711d-8300-f4df6b1432ca', NULL);
INSERT INTO public.operations VALUES ('984e1288-3520-a8f1-283c-3273bd3cf280', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('1741a2d8-b9fe-aa63-98ec-9aeb2b0511df', 94, 0, '2100-01-01 00:00:00+00', '01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', NULL);
INSERT INTO public.operations VALUES ('ce3f81a3-9462-3b6c-be58-df3930a61e17', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('e2a66e8f-66db-6c41-ece8-8e9e8848573c', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('ed06e9b5-dcca-9d35-e3fb-fca5ea9b116f', 907, 0, '2100-01-01 00:00:00+00', NULL, 'aaaaa');
INSERT INTO public.operations VALUES ('750f6667-e90f-ca9f-b13d-b99d0bde1b0b', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'uaaaa');
INSERT INTO public.operations VALUES ('56012eed-497c-eace-c414-96e0c40e8b5e', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('b7e5c86f-5383-888a-ba4b-16c4b29907a0', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('b1429c31-1bfe-fef3-fb24-db18e0b8dc63', 2465, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('85d80524-afd3-090a-5c3f-b75959ad6fb3', 3367, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('c0fbcf28-867a-84dd-a602-c681b746b99e', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('25d83b79-d233-a626-61df-d042901dcc11', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('aad43b06-225c-2231-1954-a258fd9c75bb', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('16072081-e0b3-f48b-2aba-a9145f446606', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('773114b7-d312-cccf-1485-03be811f70e5', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('47e453e1-8124-f7b2-40f1-f52178a3acfa', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.operations VALUES ('1ad49453-3df1-4b2e-90b8-92beb5ce27dc', 2529, 0, '2100-01-01 00:00:00+00', '01a2d092-3322-79e1-acb7-f5a12d4521b6', NULL);
INSERT INTO public.partitions VALUES (0, 2475425958549151254, 24, -1233733246702081853, 0, 8569);
INSERT INTO public.partitions VALUES (1, 82060745362276585, 31, -3879622167902922841, 0, 12936);
INSERT INTO public.partitions VALUES (2, 1588990990146651663, 26, 3927654997335582752, 0, 7504);
INSERT INTO public.pool_movements VALUES (29, '2027-01-01 09:26:11.912359+00', '2027-01-01 09:26:11.912359+00', 'north', 'protected/market/1', 'TOP', 'allocated', NULL, 'admin', 0, 0, 0, 0, 2, 1);
INSERT INTO public.pool_movements VALUES (30, '2027-01-01 09:26:11.912359+00', '2027-01-01 09:26:11.912359+00', 'north', 'cap/market/1', 'TOP', 'allocated', NULL, 'admin', 0, 0, 0, 0, 5, 1);
INSERT INTO public.pool_movements VALUES (41, '2027-01-01 09:26:11.925658+00', '2027-01-01 09:26:11.925658+00', 'north', 'inbound/PO-1', '*', 'expected', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (44, '2027-01-01 09:26:11.928888+00', '2027-01-01 09:26:11.928888+00', 'north', 'received/PO-1', 'NEW', 'received', NULL, 'admin', 2, 2, 2, 5, 0, 2);
INSERT INTO public.pool_movements VALUES (49, '2027-01-01 09:26:11.962298+00', '2027-01-01 09:26:11.962298+00', 'north', 'damaged', 'LEG', 'moved', NULL, 'admin', 3, 3, 3, 0, 0, 1);
INSERT INTO public.pool_movements VALUES (50, '2027-01-01 09:26:11.97399+00', '2027-01-01 09:26:11.97399+00', 'north', 'transfer/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'soho', 'transfer_made', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (52, '2027-01-01 09:26:11.975332+00', '2027-01-01 09:26:11.975332+00', 'soho', 'inbound/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'north', 'expected', NULL, 'admin', 1, 1, 1, 0, 72684, 2);
INSERT INTO public.pool_movements VALUES (54, '2027-01-01 09:26:11.97669+00', '2027-01-01 09:26:11.97669+00', 'north', 'transfer/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'soho', 'transfer_shipped', NULL, 'admin', 1, 1, 2, 0, 72684, 3);
INSERT INTO public.pool_movements VALUES (72, '2027-01-01 09:26:12.013534+00', '2027-01-01 09:26:12.013534+00', 'spare', 'damaged', 'CUP', 'returned', NULL, 'admin', 1, 1, 1, 0, 0, 1);
INSERT INTO public.pools VALUES ('north', 'allocations/market', '*', 3367, 1, 0, 0, 0, 0, 1, 1, 0, NULL, '2027-01-01 09:26:11.920587+00');
INSERT INTO public.pools VALUES ('north', 'arrived/PO-1', 'NEW', 3367, 2, 0, 0, 0, 0, 1, 2, 0, NULL, '2027-01-01 09:26:11.928888+00');
INSERT INTO public.pools VALUES ('north', 'cap/market/1', 'TOP', 3367, 5, 0, 1, 0, 5, 3, 5, 0, NULL, '2027-01-01 09:26:11.920587+00');
INSERT INTO public.pools VALUES ('north', 'inbound/PO-1', '*', 3367, 2, 0, 0, 0, 72684, 3, 2, 0, NULL, '2027-01-01 09:26:11.928888+00');
INSERT INTO public.pools VALUES ('north', 'incoming/PO-1', 'NEW', 3367, 5, 0, 3, 0, 0, 2, 5, 0, NULL, '2027-01-01 09:26:11.928888+00');
INSERT INTO public.pools VALUES ('north', 'protected/market/1', 'TOP', 3367, 2, 0, 1, 0, 2, 3, 2, 0, NULL, '2027-01-01 09:26:11.920587+00');
INSERT INTO public.pools VALUES ('north', 'received/PO-1', 'NEW', 3367, 2, 0, 0, 5, 0, 2, 2, 0, NULL, '2027-01-01 09:26:11.928888+00');
INSERT INTO public.pools VALUES ('north', 'backorder', 'LATER', 3367, 4, 0, 1, 0, 0, 2, 4, 0, NULL, '2027-01-01 09:26:11.960814+00');
INSERT INTO public.pools VALUES ('north', 'damaged', 'LEG', 3367, 3, 0, 0, 0, 0, 1, 3, 0, NULL, '2027-01-01 09:26:11.962298+00');
INSERT INTO public.pools VALUES ('north', 'shipped/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'LEG', 3367, 4, 0, 0, 9, 0, 2, 4, 0, NULL, '2027-01-01 09:26:11.97669+00');
INSERT INTO public.pools VALUES ('north', 'transfer/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'soho', 3367, 2, 0, 0, 0, 72684, 3, 2, 0, NULL, '2027-01-01 09:26:11.97669+00');
INSERT INTO public.pools VALUES ('north', 'unsent/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'LEG', 3367, 5, 0, 0, 0, 0, 2, 5, 0, NULL, '2027-01-01 09:26:11.97669+00');
INSERT INTO public.pools VALUES ('soho', 'inbound/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'north', 907, 1, 0, 0, 0, 72684, 2, 1, 0, NULL, '2027-01-01 09:26:11.975332+00');
INSERT INTO public.pools VALUES ('soho', 'incoming/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'LEG', 907, 9, 0, 0, 0, 0, 1, 9, 0, NULL, '2027-01-01 09:26:11.975332+00');
INSERT INTO public.pools VALUES ('soho', 'received/e2a66e8f-66db-6c41-ece8-8e9e8848573c', 'LEG', 907, 0, 0, 0, 9, 0, 1, 0, 0, NULL, '2027-01-01 09:26:11.975332+00');
INSERT INTO public.pools VALUES ('spare', 'damaged', 'CUP', 2465, 1, 0, 0, 0, 0, 1, 1, 0, NULL, '2027-01-01 09:26:12.013534+00');
INSERT INTO public.products VALUES ('', 'A', 5, false, '{"sku":"A","weight_kg":0.4,"tags":["fragile"],"tracked":true,"customer_limit":2}');
INSERT INTO public.products VALUES ('', 'CARD', 5, false, '{"sku":"CARD","weight_kg":0.0,"tags":[],"tracked":false}');
INSERT INTO public.products VALUES ('', 'BOOK', 12, false, '{"sku":"BOOK","weight_kg":0.45,"tags":[],"tracked":true}');
INSERT INTO public.products VALUES ('', 'TABLE', 12, false, '{"sku":"TABLE","weight_kg":0.0,"tags":[],"tracked":true,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}');
INSERT INTO public.projected VALUES (0, 24, 8569);
INSERT INTO public.projected VALUES (1, 31, 12936);
INSERT INTO public.projected VALUES (2, 25, 7068);
INSERT INTO public.projection VALUES (1, 12, '[68]', 2731435305162653251, 0, 3506);
INSERT INTO public.purchases VALUES ('719977a5-5b07-3caa-c374-155530ae1630', 3246, 2, 0, 0, 1, 2, 0);
INSERT INTO public.rate_cards VALUES ('heron', 8, false, '{"unit":"lb","breaks":[1.0,2.0],"prices":{"2":[120,205],"3":[165,290]}}');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d092-32a3-738c-8851-d1e3c719c601');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d092-32a6-74ce-a0b3-4f47b472d701');
INSERT INTO public.reservation_skus VALUES ('CARD', '01a2d092-32a3-738c-8851-d1e3c719c601');
INSERT INTO public.reservation_skus VALUES ('찻잔', '01a2d092-32a3-738c-8851-d1e3c719c601');
INSERT INTO public.reservation_skus VALUES ('A', '01a2d092-32b7-711d-8300-f4df6b1432ca');
INSERT INTO public.reservation_skus VALUES ('B', '01a2d092-32b7-711d-8300-f4df6b1432ca');
INSERT INTO public.reservation_skus VALUES ('BOOK', '01a2d092-32cd-73ce-a4f3-1da1c9a24a58');
INSERT INTO public.reservation_skus VALUES ('BOOK', '01a2d092-32d2-777b-a131-b320386b41a9');
INSERT INTO public.reservation_skus VALUES ('LEG', '01a2d092-32d0-7b81-af7f-af092b75f017');
INSERT INTO public.reservation_skus VALUES ('NEW', '01a2d092-32d6-777c-a1b6-131befd8e4f3');
INSERT INTO public.reservation_skus VALUES ('TABLE', '01a2d092-32d0-7b81-af7f-af092b75f017');
INSERT INTO public.reservation_skus VALUES ('TOP', '01a2d092-32d0-7b81-af7f-af092b75f017');
INSERT INTO public.reservation_skus VALUES ('LATER', '01a2d092-32f8-705e-bbb5-f2a5f6c3ea10');
INSERT INTO public.reservation_skus VALUES ('CUP', '01a2d092-3322-79e1-acb7-f5a12d4521b6');
INSERT INTO public.reservation_steps VALUES (8, '2027-01-01 09:26:11.877405+00', 'confirmed', '01a2d092-32a3-738c-8851-d1e3c719c601', 1, 'admin', '{"id":"01a2d092-32a3-738c-8851-d1e3c719c601","status":"confirmed","version":1,"created_at":"2027-01-01T09:26:11.875671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"promised_by":"2027-01-03"}', NULL);
INSERT INTO public.reservation_steps VALUES (10, '2027-01-01 09:26:11.879493+00', 'confirmed', '01a2d092-32a6-74ce-a0b3-4f47b472d701', 1, 'admin', '{"id":"01a2d092-32a6-74ce-a0b3-4f47b472d701","status":"confirmed","version":1,"created_at":"2027-01-01T09:26:11.878596Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}', NULL);
INSERT INTO public.reservation_steps VALUES (11, '2027-01-01 09:26:11.881363+00', 'shipped', '01a2d092-32a6-74ce-a0b3-4f47b472d701', 2, 'admin', '[[0,45],"\"status\":\"fulfilled\",\"version\":2,",[78,470],"\"tracking\":[\"1Z999\"],",[548,52],"0],\"shipped\":1}]}],",[607,19]]', 10);
INSERT INTO public.reservation_steps VALUES (13, '2027-01-01 09:26:11.883506+00', 'rerouted', '01a2d092-32a3-738c-8851-d1e3c719c601', 2, 'admin', '[[0,66],"\"version\":2,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":100,\"shipping_cost\":100,\"ships_on\":\"2027-01-01\",",[648,52],[754,7],"\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (15, '2027-01-01 09:26:11.884712+00', 'cancelled', '01a2d092-32a3-738c-8851-d1e3c719c601', 3, 'admin', '[[0,66],"\"version\":3,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (18, '2027-01-01 09:26:11.886434+00', 'shipped', '01a2d092-32a3-738c-8851-d1e3c719c601', 4, 'admin', '[[0,66],"\"version\":4,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0],\"shipped\":1}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]', 8);
INSERT INTO public.reservation_steps VALUES (23, '2027-01-01 09:26:11.897161+00', 'confirmed', '01a2d092-32b7-711d-8300-f4df6b1432ca', 1, 'admin', '{"id":"01a2d092-32b7-711d-8300-f4df6b1432ca","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:26:11.895924Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}', NULL);
INSERT INTO public.reservation_steps VALUES (32, '2027-01-01 09:26:11.918933+00', 'confirmed', '01a2d092-32cd-73ce-a4f3-1da1c9a24a58', 1, 'admin', '{"id":"01a2d092-32cd-73ce-a4f3-1da1c9a24a58","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:26:11.917797Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}', NULL);
INSERT INTO public.reservation_steps VALUES (35, '2027-01-01 09:26:11.921221+00', 'confirmed', '01a2d092-32d0-7b81-af7f-af092b75f017', 1, 'admin', '{"id":"01a2d092-32d0-7b81-af7f-af092b75f017","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:26:11.920313Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}', NULL);
INSERT INTO public.reservation_steps VALUES (36, '2027-01-01 09:26:11.922392+00', 'confirmed', '01a2d092-32d2-777b-a131-b320386b41a9', 1, 'admin', '{"id":"01a2d092-32d2-777b-a131-b320386b41a9","status":"confirmed","version":1,"reference":"collected","created_at":"2027-01-01T09:26:11.922137Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-01","pickups":[{"shipment":1,"ready_by":"2027-01-01T11:27:00Z","ready_at":null,"collect_by":null,"is_reported":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (38, '2027-01-01 09:26:11.923475+00', 'ready', '01a2d092-32d2-777b-a131-b320386b41a9', 2, 'admin', '[[0,66],"\"version\":2,",[78,624],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:26:11.923229Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:26:11.923229Z\",\"collect_by\":\"2027-01-08T09:26:11.923229Z\",",[795,22]]', 36);
INSERT INTO public.reservation_steps VALUES (39, '2027-01-01 09:26:11.924531+00', 'shipped', '01a2d092-32d2-777b-a131-b320386b41a9', 3, 'admin', '[[0,45],"\"status\":\"fulfilled\",\"version\":3,",[78,571],"0],\"shipped\":1}]}],",[656,46],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:26:11.923229Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:26:11.923229Z\",\"collect_by\":\"2027-01-08T09:26:11.923229Z\",",[795,22]]', 36);
INSERT INTO public.reservation_steps VALUES (43, '2027-01-01 09:26:11.927362+00', 'confirmed', '01a2d092-32d6-777c-a1b6-131befd8e4f3', 1, 'admin', '{"id":"01a2d092-32d6-777c-a1b6-131befd8e4f3","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:26:11.926658Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (47, '2027-01-01 09:26:11.960814+00', 'confirmed', '01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', 1, 'admin', '{"id":"01a2d092-32f8-705e-bbb5-f2a5f6c3ea10","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:26:11.960509Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}', NULL);
INSERT INTO public.reservation_steps VALUES (61, '2027-01-01 09:26:12.003802+00', 'confirmed', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 1, 'admin', '{"id":"01a2d092-3322-79e1-acb7-f5a12d4521b6","status":"confirmed","version":1,"reference":"paid","created_at":"2027-01-01T09:26:12.002902Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0]}]}],"shipments_made":1}', NULL);
INSERT INTO public.reservation_steps VALUES (63, '2027-01-01 09:26:12.006192+00', 'edited', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 2, 'admin', '[[0,66],"\"version\":2,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,224],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,26]]', 61);
INSERT INTO public.reservation_steps VALUES (65, '2027-01-01 09:26:12.008245+00', 'moved', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 3, 'admin', '[[0,66],"\"version\":3,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]', 61);
INSERT INTO public.reservation_steps VALUES (66, '2027-01-01 09:26:12.009573+00', 'accepted', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 4, 'admin', '[[0,66],"\"version\":4,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"acceptances\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:12.009323Z\"}],\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]', 61);
INSERT INTO public.reservation_steps VALUES (67, '2027-01-01 09:26:12.011154+00', 'shipped', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 5, 'admin', '{"id":"01a2d092-3322-79e1-acb7-f5a12d4521b6","status":"confirmed","version":5,"reference":"paid","created_at":"2027-01-01T09:26:12.002902Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"acceptances":[{"shipment":2,"at":"2027-01-01T09:26:12.009323Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}]}', NULL);
INSERT INTO public.reservation_steps VALUES (69, '2027-01-01 09:26:12.012948+00', 'returned', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 6, 'admin', '[[0,66],"\"version\":6,",[78,559],"\"shipped\":1,\"returned\":1},",[650,166],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:12.01214Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]', 67);
INSERT INTO public.reservation_steps VALUES (70, '2027-01-01 09:26:12.014255+00', 'paused', '01a2d092-3322-79e1-acb7-f5a12d4521b6', 7, 'admin', '[[0,66],"\"version\":7,",[78,559],"\"shipped\":1,\"returned\":1},",[650,71],"\"paused\":true,\"pause_reason\":\"fraud check\",",[721,95],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:12.01214Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]', 67);
INSERT INTO public.reservations VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 908, 'confirmed', true, 4, NULL, NULL, 'US', 1570, '2027-01-01 09:26:11.875671+00', '2027-01-01 09:26:11.886434+00', NULL, '{"id":"01a2d092-32a3-738c-8851-d1e3c719c601","status":"confirmed","version":4,"created_at":"2027-01-01T09:26:11.875671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}],"promised_by":"2027-01-03"}', '{"0":7008762101365488852}', '2027-01-02 12:00:00+00', false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32a6-74ce-a0b3-4f47b472d701', 1230, 'fulfilled', false, 2, NULL, NULL, 'US', 100, '2027-01-01 09:26:11.878596+00', '2027-01-01 09:26:11.881363+00', NULL, '{"id":"01a2d092-32a6-74ce-a0b3-4f47b472d701","status":"fulfilled","version":2,"created_at":"2027-01-01T09:26:11.878596Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}', '{"2":14107327324536617865}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32b7-711d-8300-f4df6b1432ca', 285, 'confirmed', true, 1, 'order-1', 'ada', 'US', 200, '2027-01-01 09:26:11.895924+00', '2027-01-01 09:26:11.897161+00', NULL, '{"id":"01a2d092-32b7-711d-8300-f4df6b1432ca","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:26:11.895924Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}', '{"2":6192696990401505024}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32cd-73ce-a4f3-1da1c9a24a58', 974, 'confirmed', true, 1, 'weighed', NULL, 'US', 205, '2027-01-01 09:26:11.917797+00', '2027-01-01 09:26:11.918933+00', NULL, '{"id":"01a2d092-32cd-73ce-a4f3-1da1c9a24a58","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:26:11.917797Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}', '{"1":15716548625471801679}', '2027-01-02 12:00:00+00', false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32d0-7b81-af7f-af092b75f017', 2945, 'confirmed', true, 1, 'kit', NULL, 'US', 100, '2027-01-01 09:26:11.920313+00', '2027-01-01 09:26:11.921221+00', NULL, '{"id":"01a2d092-32d0-7b81-af7f-af092b75f017","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:26:11.920313Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}', '{"1":2689852810440303130}', NULL, false, 'market');
INSERT INTO public.reservations VALUES ('01a2d092-32d2-777b-a131-b320386b41a9', 1915, 'fulfilled', false, 3, 'collected', NULL, 'US', 0, '2027-01-01 09:26:11.922137+00', '2027-01-01 09:26:11.924531+00', NULL, '{"id":"01a2d092-32d2-777b-a131-b320386b41a9","status":"fulfilled","version":3,"reference":"collected","created_at":"2027-01-01T09:26:11.922137Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1,"promised_by":"2027-01-01","acceptances":[{"shipment":1,"at":"2027-01-01T09:26:11.923229Z"}],"pickups":[{"shipment":1,"ready_by":"2027-01-01T11:27:00Z","ready_at":"2027-01-01T09:26:11.923229Z","collect_by":"2027-01-08T09:26:11.923229Z","is_reported":false}]}', '{}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32d6-777c-a1b6-131befd8e4f3', 1916, 'confirmed', true, 1, 'preordered', NULL, 'US', 100, '2027-01-01 09:26:11.926658+00', '2027-01-01 09:26:11.927362+00', NULL, '{"id":"01a2d092-32d6-777c-a1b6-131befd8e4f3","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:26:11.926658Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}', '{"1":3912228463457094109}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', 94, 'confirmed', true, 1, 'backordered', NULL, 'US', 100, '2027-01-01 09:26:11.960509+00', '2027-01-01 09:26:11.960814+00', NULL, '{"id":"01a2d092-32f8-705e-bbb5-f2a5f6c3ea10","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:26:11.960509Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}', '{}', NULL, false, NULL);
INSERT INTO public.reservations VALUES ('01a2d092-3322-79e1-acb7-f5a12d4521b6', 2529, 'confirmed', true, 7, 'paid', NULL, 'US', 900, '2027-01-01 09:26:12.002902+00', '2027-01-01 09:26:12.014255+00', NULL, '{"id":"01a2d092-3322-79e1-acb7-f5a12d4521b6","status":"confirmed","version":7,"reference":"paid","created_at":"2027-01-01T09:26:12.002902Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1,"returned":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"paused":true,"pause_reason":"fraud check","acceptances":[{"shipment":2,"at":"2027-01-01T09:26:12.009323Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}],"returns":[{"shipment":2,"at":"2027-01-01T09:26:12.01214Z","restocked_in":"spare","state":"damaged","reason":"chipped","lines":[{"line":0,"sku":"CUP","quantity":1}]}]}', '{"1":15879352190087130927,"2":13843859860917540036}', NULL, true, NULL);
INSERT INTO public.sales VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 0, '2027-01-01 09:26:11.875671+00', '2027-01-02 12:00:00+00', 0, 1, 0, 0, 0, 0, 0, NULL, NULL, NULL, 'US-NY', '[["south",null,1]]');
INSERT INTO public.sales VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 1, '2027-01-01 09:26:11.875671+00', '2027-01-02 12:00:00+00', 1, 3, 0, 0, 1, 1570, 820, 'south', NULL, NULL, 'US-NY', '[[null,null,0]]');
INSERT INTO public.sales VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 2, '2027-01-01 09:26:11.875671+00', '2027-01-02 12:00:00+00', 0, 0, 1, 0, 0, 0, 0, 'west', NULL, NULL, 'US-NY', '[[null,null,0],["south",null,1]]');
INSERT INTO public.sales VALUES ('01a2d092-32a6-74ce-a0b3-4f47b472d701', 0, '2027-01-01 09:26:11.878596+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'west', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-32b7-711d-8300-f4df6b1432ca', 0, '2027-01-01 09:26:11.895924+00', NULL, 1, 2, 0, 0, 0, 100, 100, 'east', NULL, NULL, 'US-NY', '[["west",null,1]]');
INSERT INTO public.sales VALUES ('01a2d092-32b7-711d-8300-f4df6b1432ca', 1, '2027-01-01 09:26:11.895924+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'west', NULL, NULL, 'US-NY', '[["east",null,1]]');
INSERT INTO public.sales VALUES ('01a2d092-32cd-73ce-a4f3-1da1c9a24a58', 0, '2027-01-01 09:26:11.917797+00', '2027-01-02 12:00:00+00', 1, 2, 0, 0, 0, 205, 205, 'soho', 'heron', NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-32d0-7b81-af7f-af092b75f017', 0, '2027-01-01 09:26:11.920313+00', NULL, 1, 5, 0, 0, 0, 100, 100, 'north', NULL, 'market', 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-32d2-777b-a131-b320386b41a9', 0, '2027-01-01 09:26:11.922137+00', NULL, 1, 1, 0, 0, 0, 0, 0, 'soho', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-32d6-777c-a1b6-131befd8e4f3', 0, '2027-01-01 09:26:11.926658+00', NULL, 1, 3, 0, 0, 0, 100, 100, 'north', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', 0, '2027-01-01 09:26:11.960509+00', NULL, 1, 1, 0, 0, 0, 100, 100, 'north', NULL, NULL, 'US-NY', NULL);
INSERT INTO public.sales VALUES ('01a2d092-3322-79e1-acb7-f5a12d4521b6', 0, '2027-01-01 09:26:12.002902+00', NULL, 1, 3, 0, 1, 0, 900, 900, 'spare', NULL, NULL, 'US-NY', NULL);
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
INSERT INTO public.shipments VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 1, 'south', 'confirmed', '2027-01-01', '[[1,"찻잔",3,1,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 2, 'west', 'cancelled', '2027-01-01', '[[0,"B",1,0,1,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32a3-738c-8851-d1e3c719c601', 0, NULL, NULL, NULL, '[[2,"CARD",1,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32a6-74ce-a0b3-4f47b472d701', 1, 'west', 'shipped', '2027-01-01', '[[0,"B",1,1,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32b7-711d-8300-f4df6b1432ca', 1, 'east', 'confirmed', '2027-01-01', '[[0,"A",2,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32b7-711d-8300-f4df6b1432ca', 2, 'west', 'confirmed', '2027-01-01', '[[1,"B",1,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32cd-73ce-a4f3-1da1c9a24a58', 1, 'soho', 'confirmed', '2027-01-01', '[[0,"BOOK",2,0,0,0]]', false, false, NULL, false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32d0-7b81-af7f-af092b75f017', 1, 'north', 'confirmed', '2027-01-01', '[[0,"LEG",4,0,0,0],[0,"TOP",1,0,0,0]]', false, false, NULL, false, NULL, NULL, '["TABLE"]');
INSERT INTO public.shipments VALUES ('01a2d092-32d2-777b-a131-b320386b41a9', 1, 'soho', 'shipped', '2027-01-01', '[[0,"BOOK",1,1,0,0]]', true, false, NULL, false, 'other', NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32d6-777c-a1b6-131befd8e4f3', 1, 'north', 'confirmed', '2199-01-01', '[[0,"NEW",3,0,0,0]]', false, false, 'PO-1', false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', 1, 'north', 'confirmed', '2027-01-01', '[[0,"LATER",1,0,0,0]]', false, false, 'backorder', false, NULL, NULL, NULL);
INSERT INTO public.shipments VALUES ('01a2d092-3322-79e1-acb7-f5a12d4521b6', 2, 'spare', 'confirmed', '2027-01-01', '[[0,"CUP",2,1,0,1],[1,"CUP",1,0,0,0]]', true, true, NULL, false, NULL, NULL, NULL);
INSERT INTO public.sinks VALUES ('652a8aef-a2e6-45f7-aece-293768cf8c1e', 'webhook', '', false, NULL, 0, 1, '{"cursor":"5-9-c5df5f3fa157cade","failure":null,"endpoint":{"url":"http://127.0.0.1:22346/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_TMSqW1hiyIro/F5K5V48i2u7LFY+JUrVeg7aatGdO9U="},"basis":"","logged":0}');
INSERT INTO public.spread_cells VALUES ('east', 'A', 3);
INSERT INTO public.table_groups VALUES ('stock', 11);
INSERT INTO public.table_groups VALUES ('steps', 11);
INSERT INTO public.table_groups VALUES ('orders', 11);
INSERT INTO public.waiting_lines VALUES ('north', 'PO-1', 'NEW', false, '01a2d092-32d6-777c-a1b6-131befd8e4f3', 1, 3, '2199-01-01', false);
INSERT INTO public.waiting_lines VALUES ('north', 'backorder', 'LATER', false, '01a2d092-32f8-705e-bbb5-f2a5f6c3ea10', 1, 1, '2027-01-01', false);
INSERT INTO public.warehouses VALUES ('east', 1, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"08817"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('west', 2, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"89502"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('south', 4, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"30303"},"priority":0,"active":true,"rates":[{"service":"standard","zone":"us","excluded_tags":[],"transit_days":2,"per_shipment":700,"per_km":0.1,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}],"time_zone":"America/New_York","cutoff_time":"14:00:00","daily_capacity":5}');
INSERT INTO public.warehouses VALUES ('soho', 10, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"10012"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"transit_days":2,"per_shipment":0,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0,"carrier":"heron","card":"heron","chart":"heron"}],"pickup":{"ready_in_hours":2.0,"keep_days":7}}');
INSERT INTO public.warehouses VALUES ('north', 11, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"55401"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('spare', 17, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"60601"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":900,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.zone_charts VALUES ('heron', 9, false, '{"country":"US","services":["Ground"],"rows":[{"from":"004","to":"999","zones":["2"]}]}');
INSERT INTO public.zones VALUES ('us', 3, false, '{"include":[{"country":"US"}],"exclude":[{"country":"US","postal_codes":["995*"]}]}');
SELECT pg_catalog.setval('public.journal_pages_id_seq', 68, true);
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
