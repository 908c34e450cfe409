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
    document json NOT NULL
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
CREATE TABLE public.deliveries (
    sink text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    document json NOT NULL
);
CREATE TABLE public.installation (
    singleton bigint NOT NULL,
    id uuid NOT NULL,
    partitions bigint NOT NULL,
    CONSTRAINT installation_singleton_check CHECK ((singleton = 1))
);
CREATE TABLE public.journal_links (
    partition_number bigint NOT NULL,
    entry bigint NOT NULL,
    link bigint NOT NULL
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
CREATE TABLE public.operations (
    id uuid NOT NULL,
    bucket bigint NOT NULL,
    fingerprint bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    reservation_id uuid,
    effects text
);
CREATE TABLE public.partitions (
    number bigint NOT NULL,
    epoch bigint NOT NULL,
    entry bigint NOT NULL,
    link bigint NOT NULL,
    heartbeat bigint NOT NULL
);
CREATE TABLE public.products (
    seller text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    deleted boolean NOT NULL,
    document json NOT NULL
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
CREATE TABLE public.receipts (
    id uuid NOT NULL,
    fingerprint bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    answer json NOT NULL
);
CREATE TABLE public.reservation_events (
    "position" bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    type text NOT NULL,
    reservation_id uuid NOT NULL,
    version bigint NOT NULL,
    actor text NOT NULL,
    document json NOT NULL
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
    legs json NOT NULL
);
CREATE TABLE public.sequences (
    name text NOT NULL,
    value bigint NOT NULL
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
CREATE TABLE public.shipment_lines (
    reservation_id uuid NOT NULL,
    shipment bigint NOT NULL,
    line bigint NOT NULL,
    warehouse text COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    status text,
    ships_on date,
    quantity bigint NOT NULL,
    shipped bigint NOT NULL,
    cancelled bigint NOT NULL,
    returned bigint NOT NULL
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
CREATE TABLE public.warehouses (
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
INSERT INTO public._sqlx_migrations VALUES (1, 'ledger', '2026-12-26 07:50:49.252832+00', true, '\xb6a84a73e5c1c8416f6be201f26c52e4694ec00aa17cb6ec5162fe84f48fee047b6f3f4d85e8341429affa7b87392a87', 29393247);
INSERT INTO public.api_keys VALUES ('3b3d3765-5e5d-4534-b4d2-3aaf78925fc1', 6, false, '{"id":"3b3d3765-5e5d-4534-b4d2-3aaf78925fc1","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2026-12-26T07:50:49.590645Z","digest":"25e448016e59cbbe051a46f179d7e09eccb0e9428baed9079c2213ccae3d6f45"}');
INSERT INTO public.capacity VALUES ('south', '2026-12-26', 3846, 1, 0, 0, 2, 1, 0);
INSERT INTO public.cells VALUES ('south', 'B', 3846, 0, 0, 0, 0, 0, 3, -1, 0, '2026-12-26 07:50:49.504938+00', '2026-12-26 07:50:49.66527+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('south', '찻잔', 3846, 8, 0, 2, 1, 250, 4, -1, 0, '2026-12-26 07:50:49.504938+00', '2026-12-26 07:50:49.699342+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('west', 'B', 2000, 999, 0, 1, 0, 0, 8, 999, 0, NULL, '2026-12-26 07:50:49.762127+00', 0, 0, 0);
INSERT INTO public.cells VALUES ('east', 'A', 1803, 1000, 0, 2, 0, 0, 2, 1000, 0, NULL, '2026-12-26 07:50:49.768017+00', 0, 0, 4);
INSERT INTO public.installation VALUES (1, 'b8a5270d-3724-4ead-9c1f-a7342f79739f', 3);
INSERT INTO public.journal_links VALUES (0, 1, 4381942854853678611);
INSERT INTO public.journal_links VALUES (2, 1, -358207169265743216);
INSERT INTO public.journal_links VALUES (0, 2, -246528535171021808);
INSERT INTO public.journal_links VALUES (0, 3, 4714582135206399282);
INSERT INTO public.journal_links VALUES (0, 4, -612362428940108889);
INSERT INTO public.journal_links VALUES (0, 5, -5019871414626125754);
INSERT INTO public.journal_links VALUES (2, 2, 5691215198336364366);
INSERT INTO public.journal_links VALUES (1, 1, 7393522707448241675);
INSERT INTO public.journal_links VALUES (0, 6, -3889592375419810623);
INSERT INTO public.journal_links VALUES (2, 3, 6308646899825129337);
INSERT INTO public.journal_links VALUES (1, 2, -7079996215358815542);
INSERT INTO public.journal_links VALUES (2, 4, -5667199671743287112);
INSERT INTO public.journal_links VALUES (2, 5, -415408479026582428);
INSERT INTO public.journal_links VALUES (1, 3, -1343241948392730553);
INSERT INTO public.journal_links VALUES (2, 6, 3566042072226986679);
INSERT INTO public.journal_links VALUES (2, 7, 3500898007050330047);
INSERT INTO public.journal_links VALUES (0, 7, -4433450431068656552);
INSERT INTO public.journal_links VALUES (2, 8, -7976779260655581070);
INSERT INTO public.journal_links VALUES (2, 9, -4883592964429413242);
INSERT INTO public.journal_links VALUES (0, 8, 4156821606686015117);
INSERT INTO public.journal_links VALUES (0, 9, 5278736514278740261);
INSERT INTO public.journal_links VALUES (2, 10, 7065769405076441925);
INSERT INTO public.journal_links VALUES (2, 11, 2482673275439037307);
INSERT INTO public.journal_links VALUES (0, 10, 8148259835967611453);
INSERT INTO public.journal_links VALUES (0, 11, -3216679155085527888);
INSERT INTO public.journal_links VALUES (2, 12, -323720548562655453);
INSERT INTO public.journal_links VALUES (2, 13, 265385992849334379);
INSERT INTO public.journal_links VALUES (1, 4, 8690827218411814735);
INSERT INTO public.journal_links VALUES (0, 12, 5099327747694275506);
INSERT INTO public.journal_links VALUES (2, 14, 5169101462242899883);
INSERT INTO public.journal_links VALUES (0, 13, -1530245867417547580);
INSERT INTO public.journal_links VALUES (2, 15, -8001801757326929736);
INSERT INTO public.legs VALUES (2, '01a2b154-baa0-711d-bfab-c1f40c37a1ad', '{"id":"01a2b154-baa0-711d-bfab-c1f40c37a1ad","share":{"attempt":9585729703145367842,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO public.low_stock_thresholds VALUES ('south', '찻잔', 5, 7);
INSERT INTO public.movements VALUES (1, '2026-12-26 07:50:49.450921+00', '2026-12-26 07:50:49.450921+00', 'east', 'A', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (2, '2026-12-26 07:50:49.471588+00', '2026-12-26 07:50:49.471588+00', 'west', 'B', 'received', NULL, 'admin', NULL, 1000, 0, 0, 1000, 1000, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (3, '2026-12-26 07:50:49.507617+00', '2026-12-26 07:50:49.504938+00', 'south', 'B', 'counted', NULL, 'admin', NULL, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (4, '2026-12-26 07:50:49.507617+00', '2026-12-26 07:50:49.504938+00', 'south', '찻잔', 'counted', NULL, 'admin', NULL, 9, 0, 0, 0, 9, 0, 0, 0, 0, 1);
INSERT INTO public.movements VALUES (5, '2026-12-26 07:50:49.518786+00', '2026-12-26 07:50:49.518786+00', 'south', '찻잔', 'settings', NULL, 'admin', NULL, 0, 0, 0, 0, 9, 0, 0, 1, 250, 2);
INSERT INTO public.movements VALUES (7, '2026-12-26 07:50:49.597637+00', '2026-12-26 07:50:49.597637+00', 'south', 'B', 'confirmed', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 0, 0, 1, 0, 1, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (8, '2026-12-26 07:50:49.597637+00', '2026-12-26 07:50:49.597637+00', 'south', '찻잔', 'confirmed', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 0, 0, 3, 0, 9, 0, 3, 1, 250, 3);
INSERT INTO public.movements VALUES (9, '2026-12-26 07:50:49.612894+00', '2026-12-26 07:50:49.612894+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2b154-ba0b-75fe-97cb-357b621e3844', 0, 0, 1, 0, 1000, 0, 1, 0, 0, 2);
INSERT INTO public.movements VALUES (12, '2026-12-26 07:50:49.650615+00', '2026-12-26 07:50:49.650615+00', 'west', 'B', 'shipped', NULL, 'admin', '01a2b154-ba0b-75fe-97cb-357b621e3844', -1, 0, -1, -1, 999, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (13, '2026-12-26 07:50:49.656091+00', '2026-12-26 07:50:49.656091+00', 'west', 'B', 'rerouted', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 0, 0, 1, 0, 999, 0, 1, 0, 0, 4);
INSERT INTO public.movements VALUES (15, '2026-12-26 07:50:49.66527+00', '2026-12-26 07:50:49.66527+00', 'south', 'B', 'rerouted', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', -1, 0, -1, -1, 0, 0, 0, 0, 0, 3);
INSERT INTO public.movements VALUES (18, '2026-12-26 07:50:49.699342+00', '2026-12-26 07:50:49.699342+00', 'south', '찻잔', 'shipped', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', -1, 0, -1, -1, 8, 0, 2, 1, 250, 4);
INSERT INTO public.movements VALUES (19, '2026-12-26 07:50:49.694518+00', '2026-12-26 07:50:49.694518+00', 'west', 'B', 'cancelled', NULL, 'admin', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 0, 0, -1, 0, 999, 0, 0, 0, 0, 5);
INSERT INTO public.movements VALUES (20, '2026-12-26 07:50:49.716377+00', '2026-12-26 07:50:49.716377+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2b154-ba72-711d-b520-8362640e9cfb', 0, 0, 1, 0, 999, 0, 1, 0, 0, 6);
INSERT INTO public.movements VALUES (21, '2026-12-26 07:50:49.734975+00', '2026-12-26 07:50:49.734975+00', 'west', 'B', 'rolled_back', NULL, 'stockroute', '01a2b154-ba72-711d-b520-8362640e9cfb', 0, 0, -1, 0, 999, 0, 0, 0, 0, 7);
INSERT INTO public.movements VALUES (22, '2026-12-26 07:50:49.762127+00', '2026-12-26 07:50:49.762127+00', 'west', 'B', 'confirmed', NULL, 'admin', '01a2b154-baa0-711d-bfab-c1f40c37a1ad', 0, 0, 1, 0, 999, 0, 1, 0, 0, 8);
INSERT INTO public.movements VALUES (24, '2026-12-26 07:50:49.768017+00', '2026-12-26 07:50:49.768017+00', 'east', 'A', 'confirmed', NULL, 'admin', '01a2b154-baa0-711d-bfab-c1f40c37a1ad', 0, 0, 2, 0, 1000, 0, 2, 0, 0, 2);
INSERT INTO public.operations VALUES ('2e1a4f91-2ddc-bdfc-9cc1-c478bbda0a96', 1803, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('37f9a067-03d4-9eea-fe51-0010312062e6', 2000, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('59e98ea1-a53d-c0ee-a0dc-f297f2fb20d4', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'aa');
INSERT INTO public.operations VALUES ('cbda9d5f-88b5-94bd-3f8c-ddb65754027e', 3846, 0, '2100-01-01 00:00:00+00', NULL, 'a');
INSERT INTO public.operations VALUES ('775de1e8-e089-0f21-ac7b-23b8b1a48f7a', 540, 0, '2100-01-01 00:00:00+00', '01a2b154-b9fc-721c-b101-e1b2f36299a0', NULL);
INSERT INTO public.operations VALUES ('a1dc5def-30c9-05ed-3bb8-b635efd79b0d', 1534, 0, '2100-01-01 00:00:00+00', '01a2b154-ba0b-75fe-97cb-357b621e3844', NULL);
INSERT INTO public.operations VALUES ('9a1fc549-7e4b-04a0-890c-151b301471ff', 1534, 0, '2100-01-01 00:00:00+00', '01a2b154-ba0b-75fe-97cb-357b621e3844', NULL);
INSERT INTO public.operations VALUES ('f698d992-9d34-929b-c0d5-6ed609ad9571', 540, 0, '2100-01-01 00:00:00+00', '01a2b154-b9fc-721c-b101-e1b2f36299a0', NULL);
INSERT INTO public.operations VALUES ('970e0ff8-9454-2f3d-2959-0f61dec4259b', 540, 0, '2100-01-01 00:00:00+00', '01a2b154-b9fc-721c-b101-e1b2f36299a0', NULL);
INSERT INTO public.operations VALUES ('65259662-3088-ecd4-1540-09010bc2a24f', 540, 0, '2100-01-01 00:00:00+00', '01a2b154-b9fc-721c-b101-e1b2f36299a0', NULL);
INSERT INTO public.operations VALUES ('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a', 285, 2621644696163304908, '2100-01-01 00:00:00+00', '01a2b154-baa0-711d-bfab-c1f40c37a1ad', NULL);
INSERT INTO public.partitions VALUES (1, 3186278416464407452, 4, 8690827218411814735, 0);
INSERT INTO public.partitions VALUES (0, 1552581447296623365, 13, -1530245867417547580, 0);
INSERT INTO public.partitions VALUES (2, -2802055990216106601, 15, -8001801757326929736, 0);
INSERT INTO public.products VALUES ('', 'A', 5, false, '{"sku":"A","weight_kg":0.4,"tags":["fragile"],"tracked":true,"customer_limit":2}');
INSERT INTO public.products VALUES ('', 'CARD', 5, false, '{"sku":"CARD","weight_kg":0.0,"tags":[],"tracked":false}');
INSERT INTO public.purchases VALUES ('719977a5-5b07-3caa-c374-155530ae1630', 3246, 2, 0, 0, 1, 2, 0);
INSERT INTO public.reservation_events VALUES (6, '2026-12-26 07:50:49.597637+00', 'confirmed', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 1, 'admin', '{"id":"01a2b154-b9fc-721c-b101-e1b2f36299a0","status":"confirmed","version":1,"created_at":"2026-12-26T07:50:49.596671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}]}');
INSERT INTO public.reservation_events VALUES (10, '2026-12-26 07:50:49.620744+00', 'confirmed', '01a2b154-ba0b-75fe-97cb-357b621e3844', 1, 'admin', '{"id":"01a2b154-ba0b-75fe-97cb-357b621e3844","status":"confirmed","version":1,"created_at":"2026-12-26T07:50:49.611954Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}');
INSERT INTO public.reservation_events VALUES (11, '2026-12-26 07:50:49.640619+00', 'shipped', '01a2b154-ba0b-75fe-97cb-357b621e3844', 2, 'admin', '{"id":"01a2b154-ba0b-75fe-97cb-357b621e3844","status":"fulfilled","version":2,"created_at":"2026-12-26T07:50:49.611954Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}');
INSERT INTO public.reservation_events VALUES (14, '2026-12-26 07:50:49.66527+00', 'rerouted', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 2, 'admin', '{"id":"01a2b154-b9fc-721c-b101-e1b2f36299a0","status":"confirmed","version":2,"created_at":"2026-12-26T07:50:49.596671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO public.reservation_events VALUES (16, '2026-12-26 07:50:49.68752+00', 'cancelled', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 3, 'admin', '{"id":"01a2b154-b9fc-721c-b101-e1b2f36299a0","status":"confirmed","version":3,"created_at":"2026-12-26T07:50:49.596671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO public.reservation_events VALUES (17, '2026-12-26 07:50:49.699342+00', 'shipped', '01a2b154-b9fc-721c-b101-e1b2f36299a0', 4, 'admin', '{"id":"01a2b154-b9fc-721c-b101-e1b2f36299a0","status":"confirmed","version":4,"created_at":"2026-12-26T07:50:49.596671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO public.reservation_events VALUES (23, '2026-12-26 07:50:49.768017+00', 'confirmed', '01a2b154-baa0-711d-bfab-c1f40c37a1ad', 1, 'admin', '{"id":"01a2b154-baa0-711d-bfab-c1f40c37a1ad","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2026-12-26T07:50:49.760865Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}');
INSERT INTO public.reservations VALUES ('01a2b154-ba0b-75fe-97cb-357b621e3844', 1534, 'fulfilled', false, 2, NULL, NULL, 'US', 100, '2026-12-26 07:50:49.611954+00', '2026-12-26 07:50:49.640619+00', NULL, '{"id":"01a2b154-ba0b-75fe-97cb-357b621e3844","status":"fulfilled","version":2,"created_at":"2026-12-26T07:50:49.611954Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}', '{"2":1400125688726693048}');
INSERT INTO public.reservations VALUES ('01a2b154-b9fc-721c-b101-e1b2f36299a0', 540, 'confirmed', true, 4, NULL, NULL, 'US', 1670, '2026-12-26 07:50:49.596671+00', '2026-12-26 07:50:49.699342+00', NULL, '{"id":"01a2b154-b9fc-721c-b101-e1b2f36299a0","status":"confirmed","version":4,"created_at":"2026-12-26T07:50:49.596671Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}', '{"2":10336191267577565375}');
INSERT INTO public.reservations VALUES ('01a2b154-baa0-711d-bfab-c1f40c37a1ad', 285, 'confirmed', true, 1, 'order-1', 'ada', 'US', 200, '2026-12-26 07:50:49.760865+00', '2026-12-26 07:50:49.768017+00', NULL, '{"id":"01a2b154-baa0-711d-bfab-c1f40c37a1ad","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2026-12-26T07:50:49.760865Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}', '{"2":9585729703145367842}');
INSERT INTO public.sequences VALUES ('pruned', 0);
INSERT INTO public.sequences VALUES ('whole_since', 0);
INSERT INTO public.sequences VALUES ('settings', 6);
INSERT INTO public.sequences VALUES ('events', 24);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'lent', 1803, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'lent', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'lent', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'received', 0, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'received', 2, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'received', 1, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'allowance', 0, 0, 0, 0, 2, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'allowance', 2, 0, 0, 0, 2, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'allowance', 1, 0, 0, 0, 2, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 0, 'recovered', 1803, 334, 0, 0, 1, 334, 0);
INSERT INTO public.shards VALUES ('A', 'east', 1, 'recovered', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shards VALUES ('A', 'east', 2, 'recovered', 1803, 333, 0, 0, 1, 333, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-ba0b-75fe-97cb-357b621e3844', 1, 0, 'west', 'B', 'shipped', '2026-12-26', 1, 1, 0, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-b9fc-721c-b101-e1b2f36299a0', 1, 1, 'south', '찻잔', 'confirmed', '2026-12-26', 3, 1, 0, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-b9fc-721c-b101-e1b2f36299a0', 2, 0, 'west', 'B', 'cancelled', '2026-12-26', 1, 0, 1, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-b9fc-721c-b101-e1b2f36299a0', 0, 2, NULL, 'CARD', NULL, NULL, 1, 0, 0, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-baa0-711d-bfab-c1f40c37a1ad', 1, 0, 'east', 'A', 'confirmed', '2026-12-26', 2, 0, 0, 0);
INSERT INTO public.shipment_lines VALUES ('01a2b154-baa0-711d-bfab-c1f40c37a1ad', 2, 1, 'west', 'B', 'confirmed', '2026-12-26', 1, 0, 0, 0);
INSERT INTO public.sinks VALUES ('335555e9-c584-45e1-836c-e56282bd8826', 'webhook', '', false, NULL, 0, 1, '{"cursor":"5-9-6bdceaf486c4b772","failure":null,"endpoint":{"url":"http://127.0.0.1:26406/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_bmyLVgBU52xWUsnS3QtN6uAn0jaD3bAHUH3ehR9fwkI="},"basis":"","logged":0}');
INSERT INTO public.spread_cells VALUES ('east', 'A', 3);
INSERT INTO public.warehouses VALUES ('east', 1, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"08817"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('west', 2, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"89502"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO public.warehouses VALUES ('south', 4, false, '{"name":null,"seller":null,"address":{"country":"US","postal_code":"30303"},"priority":0,"active":true,"rates":[{"service":"standard","zone":"us","excluded_tags":[],"transit_days":2,"per_shipment":700,"per_km":0.1,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}],"time_zone":"America/New_York","cutoff_time":"14:00:00","daily_capacity":5}');
INSERT INTO public.zones VALUES ('us', 3, false, '{"include":[{"country":"US"}],"exclude":[{"country":"US","postal_codes":["995*"]}]}');
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.capacity
    ADD CONSTRAINT capacity_pkey PRIMARY KEY (warehouse, day);
ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (sink, number);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.journal_links
    ADD CONSTRAINT journal_links_pkey PRIMARY KEY (partition_number, entry);
ALTER TABLE ONLY public.legs
    ADD CONSTRAINT legs_pkey PRIMARY KEY (partition_number, reservation_id);
ALTER TABLE ONLY public.low_stock_thresholds
    ADD CONSTRAINT low_stock_thresholds_pkey PRIMARY KEY (warehouse, sku, since);
ALTER TABLE ONLY public.movements
    ADD CONSTRAINT movements_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (expires_at, id);
ALTER TABLE ONLY public.partitions
    ADD CONSTRAINT partitions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (seller, sku);
ALTER TABLE ONLY public.purchases
    ADD CONSTRAINT purchases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reservation_events
    ADD CONSTRAINT reservation_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sequences
    ADD CONSTRAINT sequences_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (sku, warehouse, shard, part);
ALTER TABLE ONLY public.shipment_lines
    ADD CONSTRAINT shipment_lines_pkey PRIMARY KEY (reservation_id, shipment, line);
ALTER TABLE ONLY public.sinks
    ADD CONSTRAINT sinks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.spread_cells
    ADD CONSTRAINT spread_cells_pkey PRIMARY KEY (warehouse, sku);
ALTER TABLE ONLY public.warehouses
    ADD CONSTRAINT warehouses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.zones
    ADD CONSTRAINT zones_pkey PRIMARY KEY (id);
CREATE INDEX api_keys_by_revision ON public.api_keys USING btree (revision);
CREATE INDEX cells_by_sku ON public.cells USING btree (sku);
CREATE INDEX movements_by_cell ON public.movements USING btree (warehouse, sku, "position");
CREATE INDEX movements_by_warehouse ON public.movements USING btree (warehouse, "position");
CREATE INDEX movements_since_count ON public.movements USING btree (warehouse, sku, occurred_at) WHERE (flow <> 0);
CREATE INDEX operations_with_effects ON public.operations USING btree (id) WHERE (effects IS NOT NULL);
CREATE INDEX products_by_revision ON public.products USING btree (revision);
CREATE INDEX receipts_by_expiry ON public.receipts USING btree (expires_at);
CREATE INDEX reservation_events_by_reservation ON public.reservation_events USING btree (reservation_id, "position");
CREATE INDEX reservations_by_customer ON public.reservations USING btree (customer, id) WHERE (customer IS NOT NULL);
CREATE INDEX reservations_by_reference ON public.reservations USING btree (reference, id) WHERE (reference IS NOT NULL);
CREATE INDEX reservations_by_status ON public.reservations USING btree (status, id);
CREATE INDEX reservations_open ON public.reservations USING btree (id) WHERE is_open;
CREATE INDEX shipment_lines_by_sku ON public.shipment_lines USING btree (sku, reservation_id);
CREATE INDEX shipment_lines_by_warehouse ON public.shipment_lines USING btree (warehouse, status, reservation_id, shipment);
CREATE INDEX warehouses_by_revision ON public.warehouses USING btree (revision);
CREATE INDEX zones_by_revision ON public.zones USING btree (revision);
