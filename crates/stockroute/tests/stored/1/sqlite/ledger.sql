PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES(1,'ledger','2026-12-26 07:50:47',1,X'b8e31fdba0797dab842f07143428ef50c025b04034ff9875d8be1c9d5d34db3ff147fe3fc7e98b2bf9174a8d009da2ff',4442771);
CREATE TABLE installation (
    singleton  integer PRIMARY KEY CHECK (singleton = 1),
    id         text NOT NULL,
    partitions integer NOT NULL
) STRICT;
INSERT INTO installation VALUES(1,'e3f4a026-fd6a-47a2-a3f7-8f4a48f9258b',3);
CREATE TABLE sequences (
    name  text PRIMARY KEY,
    value integer NOT NULL
) STRICT;
INSERT INTO sequences VALUES('events',24);
INSERT INTO sequences VALUES('settings',6);
INSERT INTO sequences VALUES('pruned',0);
INSERT INTO sequences VALUES('whole_since',0);
CREATE TABLE partitions (
    number    integer PRIMARY KEY,
    epoch     integer NOT NULL,
    entry     integer NOT NULL,
    link      integer NOT NULL,
    heartbeat integer NOT NULL
) STRICT;
INSERT INTO partitions VALUES(0,6597302317564257372,13,-4286307793956408736,0);
INSERT INTO partitions VALUES(1,423921391516413531,4,-994329692798894128,0);
INSERT INTO partitions VALUES(2,-4409616206099364509,15,7042062845973177657,0);
CREATE TABLE journal_links (
    partition_number integer NOT NULL,
    entry            integer NOT NULL,
    link             integer NOT NULL,
    PRIMARY KEY (partition_number, entry)
) STRICT, WITHOUT ROWID;
INSERT INTO journal_links VALUES(0,1,1217713807704022146);
INSERT INTO journal_links VALUES(0,2,8709243542322273329);
INSERT INTO journal_links VALUES(0,3,-1874251308276075817);
INSERT INTO journal_links VALUES(0,4,-340971949827666718);
INSERT INTO journal_links VALUES(0,5,-288330816130165587);
INSERT INTO journal_links VALUES(0,6,6953124991391521980);
INSERT INTO journal_links VALUES(0,7,-7206714730629633183);
INSERT INTO journal_links VALUES(0,8,5646947985348265679);
INSERT INTO journal_links VALUES(0,9,2846625732868569006);
INSERT INTO journal_links VALUES(0,10,7632459268994362571);
INSERT INTO journal_links VALUES(0,11,-2207298381863516713);
INSERT INTO journal_links VALUES(0,12,3478333468268823666);
INSERT INTO journal_links VALUES(0,13,-4286307793956408736);
INSERT INTO journal_links VALUES(1,1,-5309372501757639948);
INSERT INTO journal_links VALUES(1,2,105208422010716410);
INSERT INTO journal_links VALUES(1,3,-7819623489758908599);
INSERT INTO journal_links VALUES(1,4,-994329692798894128);
INSERT INTO journal_links VALUES(2,1,1332575114308443577);
INSERT INTO journal_links VALUES(2,2,5022362814433867945);
INSERT INTO journal_links VALUES(2,3,7285894159961092683);
INSERT INTO journal_links VALUES(2,4,-1572671951059753469);
INSERT INTO journal_links VALUES(2,5,6040108884381515684);
INSERT INTO journal_links VALUES(2,6,5851305360662808846);
INSERT INTO journal_links VALUES(2,7,-4003035066394017387);
INSERT INTO journal_links VALUES(2,8,-5515296983523431914);
INSERT INTO journal_links VALUES(2,9,-7301447208491750111);
INSERT INTO journal_links VALUES(2,10,3664842420164749889);
INSERT INTO journal_links VALUES(2,11,4640965551401915330);
INSERT INTO journal_links VALUES(2,12,8205553122022827859);
INSERT INTO journal_links VALUES(2,13,-9137209298908497890);
INSERT INTO journal_links VALUES(2,14,-4231491282024295478);
INSERT INTO journal_links VALUES(2,15,7042062845973177657);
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
INSERT INTO cells VALUES('east','A',1803,1000,0,2,0,0,2,1000,0,NULL,'2026-12-26T07:50:48.134733Z',0,0,4);
INSERT INTO cells VALUES('south','B',3846,0,0,0,0,0,3,-1,0,'2026-12-26T07:50:47.942012Z','2026-12-26T07:50:48.044239Z',0,0,0);
INSERT INTO cells VALUES('south','찻잔',3846,8,0,2,1,250,4,-1,0,'2026-12-26T07:50:47.942012Z','2026-12-26T07:50:48.075766Z',0,0,0);
INSERT INTO cells VALUES('west','B',2000,999,0,1,0,0,8,999,0,NULL,'2026-12-26T07:50:48.128342Z',0,0,0);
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
INSERT INTO capacity VALUES('south','2026-12-26',3846,1,0,0,2,1,0);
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
INSERT INTO purchases VALUES('719977a5-5b07-3caa-c374-155530ae1630',3246,2,0,0,1,2,0);
CREATE TABLE spread_cells (
    warehouse text NOT NULL,
    sku       text NOT NULL,
    shards    integer NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;
INSERT INTO spread_cells VALUES('east','A',3);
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
INSERT INTO shards VALUES('A','east',0,'allowance',0,0,0,0,2,334,0);
INSERT INTO shards VALUES('A','east',0,'lent',1803,334,0,0,1,334,0);
INSERT INTO shards VALUES('A','east',0,'received',0,334,0,0,1,334,0);
INSERT INTO shards VALUES('A','east',0,'recovered',1803,334,0,0,1,334,0);
INSERT INTO shards VALUES('A','east',1,'allowance',1,0,0,0,2,333,0);
INSERT INTO shards VALUES('A','east',1,'lent',1803,333,0,0,1,333,0);
INSERT INTO shards VALUES('A','east',1,'received',1,333,0,0,1,333,0);
INSERT INTO shards VALUES('A','east',1,'recovered',1803,333,0,0,1,333,0);
INSERT INTO shards VALUES('A','east',2,'allowance',2,0,0,0,2,333,0);
INSERT INTO shards VALUES('A','east',2,'lent',1803,333,0,0,1,333,0);
INSERT INTO shards VALUES('A','east',2,'received',2,333,0,0,1,333,0);
INSERT INTO shards VALUES('A','east',2,'recovered',1803,333,0,0,1,333,0);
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
INSERT INTO movements VALUES(1,'2026-12-26T07:50:47.907520Z','2026-12-26T07:50:47.907520Z','east','A','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(2,'2026-12-26T07:50:47.918645Z','2026-12-26T07:50:47.918645Z','west','B','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(3,'2026-12-26T07:50:47.944014Z','2026-12-26T07:50:47.942012Z','south','B','counted',NULL,'admin',NULL,1,0,0,0,1,0,0,0,0,1);
INSERT INTO movements VALUES(4,'2026-12-26T07:50:47.944014Z','2026-12-26T07:50:47.942012Z','south','찻잔','counted',NULL,'admin',NULL,9,0,0,0,9,0,0,0,0,1);
INSERT INTO movements VALUES(5,'2026-12-26T07:50:47.951676Z','2026-12-26T07:50:47.951676Z','south','찻잔','settings',NULL,'admin',NULL,0,0,0,0,9,0,0,1,250,2);
INSERT INTO movements VALUES(7,'2026-12-26T07:50:47.993627Z','2026-12-26T07:50:47.993627Z','south','B','confirmed',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',0,0,1,0,1,0,1,0,0,2);
INSERT INTO movements VALUES(8,'2026-12-26T07:50:47.993627Z','2026-12-26T07:50:47.993627Z','south','찻잔','confirmed',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',0,0,3,0,9,0,3,1,250,3);
INSERT INTO movements VALUES(9,'2026-12-26T07:50:48.004413Z','2026-12-26T07:50:48.004413Z','west','B','confirmed',NULL,'admin','01a2b154-b3c3-7166-b804-3738778f8848',0,0,1,0,1000,0,1,0,0,2);
INSERT INTO movements VALUES(12,'2026-12-26T07:50:48.032188Z','2026-12-26T07:50:48.032188Z','west','B','shipped',NULL,'admin','01a2b154-b3c3-7166-b804-3738778f8848',-1,0,-1,-1,999,0,0,0,0,3);
INSERT INTO movements VALUES(13,'2026-12-26T07:50:48.037759Z','2026-12-26T07:50:48.037759Z','west','B','rerouted',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',0,0,1,0,999,0,1,0,0,4);
INSERT INTO movements VALUES(15,'2026-12-26T07:50:48.044239Z','2026-12-26T07:50:48.044239Z','south','B','rerouted',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',-1,0,-1,-1,0,0,0,0,0,3);
INSERT INTO movements VALUES(18,'2026-12-26T07:50:48.075766Z','2026-12-26T07:50:48.075766Z','south','찻잔','shipped',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',-1,0,-1,-1,8,0,2,1,250,4);
INSERT INTO movements VALUES(19,'2026-12-26T07:50:48.071198Z','2026-12-26T07:50:48.071198Z','west','B','cancelled',NULL,'admin','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',0,0,-1,0,999,0,0,0,0,5);
INSERT INTO movements VALUES(20,'2026-12-26T07:50:48.089417Z','2026-12-26T07:50:48.089417Z','west','B','confirmed',NULL,'admin','01a2b154-b417-711d-9ca0-40c65d96ba5a',0,0,1,0,999,0,1,0,0,6);
INSERT INTO movements VALUES(21,'2026-12-26T07:50:48.103387Z','2026-12-26T07:50:48.103387Z','west','B','rolled_back',NULL,'stockroute','01a2b154-b417-711d-9ca0-40c65d96ba5a',0,0,-1,0,999,0,0,0,0,7);
INSERT INTO movements VALUES(22,'2026-12-26T07:50:48.128342Z','2026-12-26T07:50:48.128342Z','west','B','confirmed',NULL,'admin','01a2b154-b43e-711d-94df-f262c1e00980',0,0,1,0,999,0,1,0,0,8);
INSERT INTO movements VALUES(24,'2026-12-26T07:50:48.134733Z','2026-12-26T07:50:48.134733Z','east','A','confirmed',NULL,'admin','01a2b154-b43e-711d-94df-f262c1e00980',0,0,2,0,1000,0,2,0,0,2);
CREATE TABLE reservation_events (
    position       integer PRIMARY KEY,
    recorded_at    text NOT NULL,
    type           text NOT NULL,
    reservation_id text NOT NULL,
    version        integer NOT NULL,
    actor          text NOT NULL,
    document       text NOT NULL
) STRICT;
INSERT INTO reservation_events VALUES(6,'2026-12-26T07:50:47.993627Z','confirmed','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',1,'admin','{"id":"01a2b154-b3b8-7f4e-8aac-ee3b425e01fb","status":"confirmed","version":1,"created_at":"2026-12-26T07:50:47.992446Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}]}');
INSERT INTO reservation_events VALUES(10,'2026-12-26T07:50:48.010660Z','confirmed','01a2b154-b3c3-7166-b804-3738778f8848',1,'admin','{"id":"01a2b154-b3c3-7166-b804-3738778f8848","status":"confirmed","version":1,"created_at":"2026-12-26T07:50:48.003487Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}');
INSERT INTO reservation_events VALUES(11,'2026-12-26T07:50:48.025881Z','shipped','01a2b154-b3c3-7166-b804-3738778f8848',2,'admin','{"id":"01a2b154-b3c3-7166-b804-3738778f8848","status":"fulfilled","version":2,"created_at":"2026-12-26T07:50:48.003487Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}');
INSERT INTO reservation_events VALUES(14,'2026-12-26T07:50:48.044239Z','rerouted','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',2,'admin','{"id":"01a2b154-b3b8-7f4e-8aac-ee3b425e01fb","status":"confirmed","version":2,"created_at":"2026-12-26T07:50:47.992446Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO reservation_events VALUES(16,'2026-12-26T07:50:48.064653Z','cancelled','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',3,'admin','{"id":"01a2b154-b3b8-7f4e-8aac-ee3b425e01fb","status":"confirmed","version":3,"created_at":"2026-12-26T07:50:47.992446Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO reservation_events VALUES(17,'2026-12-26T07:50:48.075766Z','shipped','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',4,'admin','{"id":"01a2b154-b3b8-7f4e-8aac-ee3b425e01fb","status":"confirmed","version":4,"created_at":"2026-12-26T07:50:47.992446Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}');
INSERT INTO reservation_events VALUES(23,'2026-12-26T07:50:48.134733Z','confirmed','01a2b154-b43e-711d-94df-f262c1e00980',1,'admin','{"id":"01a2b154-b43e-711d-94df-f262c1e00980","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2026-12-26T07:50:48.126377Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}');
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
INSERT INTO reservations VALUES('01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',3918,'confirmed',1,4,NULL,NULL,'US',1670,'2026-12-26T07:50:47.992446Z','2026-12-26T07:50:48.075766Z',NULL,'{"id":"01a2b154-b3b8-7f4e-8aac-ee3b425e01fb","status":"confirmed","version":4,"created_at":"2026-12-26T07:50:47.992446Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2026-12-26","delivers_by":"2026-12-28","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}]}','{"2":11662580215581698995}');
INSERT INTO reservations VALUES('01a2b154-b3c3-7166-b804-3738778f8848',358,'fulfilled',0,2,NULL,NULL,'US',100,'2026-12-26T07:50:48.003487Z','2026-12-26T07:50:48.025881Z',NULL,'{"id":"01a2b154-b3c3-7166-b804-3738778f8848","status":"fulfilled","version":2,"created_at":"2026-12-26T07:50:48.003487Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}','{"2":2161570950738313812}');
INSERT INTO reservations VALUES('01a2b154-b43e-711d-94df-f262c1e00980',285,'confirmed',1,1,'order-1','ada','US',200,'2026-12-26T07:50:48.126377Z','2026-12-26T07:50:48.134733Z',NULL,'{"id":"01a2b154-b43e-711d-94df-f262c1e00980","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2026-12-26T07:50:48.126377Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2026-12-26","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}','{"2":13086421659305574642}');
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
INSERT INTO shipment_lines VALUES('01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',0,2,NULL,'CARD',NULL,NULL,1,0,0,0);
INSERT INTO shipment_lines VALUES('01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',1,1,'south','찻잔','confirmed','2026-12-26',3,1,0,0);
INSERT INTO shipment_lines VALUES('01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',2,0,'west','B','cancelled','2026-12-26',1,0,1,0);
INSERT INTO shipment_lines VALUES('01a2b154-b3c3-7166-b804-3738778f8848',1,0,'west','B','shipped','2026-12-26',1,1,0,0);
INSERT INTO shipment_lines VALUES('01a2b154-b43e-711d-94df-f262c1e00980',1,0,'east','A','confirmed','2026-12-26',2,0,0,0);
INSERT INTO shipment_lines VALUES('01a2b154-b43e-711d-94df-f262c1e00980',2,1,'west','B','confirmed','2026-12-26',1,0,0,0);
CREATE TABLE legs (
    partition_number integer NOT NULL,
    reservation_id   text NOT NULL,
    document         text NOT NULL,
    PRIMARY KEY (partition_number, reservation_id)
) STRICT;
INSERT INTO legs VALUES(2,'01a2b154-b43e-711d-94df-f262c1e00980','{"id":"01a2b154-b43e-711d-94df-f262c1e00980","share":{"attempt":13086421659305574642,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
CREATE TABLE operations (
    id             text NOT NULL,
    bucket         integer NOT NULL,
    fingerprint    integer NOT NULL,
    expires_at     text NOT NULL,
    reservation_id text,
    effects        text,
    PRIMARY KEY (expires_at, id)
) STRICT, WITHOUT ROWID;
INSERT INTO operations VALUES('26149941-f69c-17bb-e3bc-775452d3e47a',2000,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('41e46c7a-0f78-8452-bed8-c44f983ed1c8',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('4264d919-e5d9-5f68-1c8e-82ca2192968b',3918,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',NULL);
INSERT INTO operations VALUES('4f486930-2af4-69ee-7117-cb597217bad4',3918,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',NULL);
INSERT INTO operations VALUES('5de981db-3835-4cc0-2e5f-214d63f1ba32',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a',285,2621644696163304908,'2100-01-01T00:00:00.000000Z','01a2b154-b43e-711d-94df-f262c1e00980',NULL);
INSERT INTO operations VALUES('7d3ea321-f17f-4997-3163-6005d55324ac',358,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3c3-7166-b804-3738778f8848',NULL);
INSERT INTO operations VALUES('8ac53104-db9d-6a28-3cf3-c111fb9c9807',3918,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',NULL);
INSERT INTO operations VALUES('af7b71eb-1fe2-74b1-6b1d-8136ce96eb13',1803,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('bb77ad7c-0757-7d63-e840-92a5c6f6d00e',3918,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3b8-7f4e-8aac-ee3b425e01fb',NULL);
INSERT INTO operations VALUES('d0f683e3-7102-960b-99d5-08e3751e71b5',358,0,'2100-01-01T00:00:00.000000Z','01a2b154-b3c3-7166-b804-3738778f8848',NULL);
CREATE TABLE receipts (
    id          text PRIMARY KEY,
    fingerprint integer NOT NULL,
    expires_at  text NOT NULL,
    answer      text NOT NULL
) STRICT;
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
INSERT INTO zones VALUES('us',3,0,'{"include":[{"country":"US"}],"exclude":[{"country":"US","postal_codes":["995*"]}]}');
CREATE TABLE warehouses (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO warehouses VALUES('east',1,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"08817"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO warehouses VALUES('west',2,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"89502"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO warehouses VALUES('south',4,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"30303"},"priority":0,"active":true,"rates":[{"service":"standard","zone":"us","excluded_tags":[],"transit_days":2,"per_shipment":700,"per_km":0.1,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}],"time_zone":"America/New_York","cutoff_time":"14:00:00","daily_capacity":5}');
CREATE TABLE products (
    seller   text NOT NULL,
    sku      text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (seller, sku)
) STRICT;
INSERT INTO products VALUES('','A',5,0,'{"sku":"A","weight_kg":0.4,"tags":["fragile"],"tracked":true,"customer_limit":2}');
INSERT INTO products VALUES('','CARD',5,0,'{"sku":"CARD","weight_kg":0.0,"tags":[],"tracked":false}');
CREATE TABLE api_keys (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO api_keys VALUES('95840a36-885d-43f0-bbb0-14957ec2af35',6,0,'{"id":"95840a36-885d-43f0-bbb0-14957ec2af35","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2026-12-26T07:50:47.989399Z","digest":"fb943e58518da49d8b4b54788204df486ff79bd1ff7fbf5e047e36edceab52a8"}');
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
INSERT INTO sinks VALUES('9f2018db-3183-4081-86a3-e50cadf8736b','webhook','',0,NULL,0,1,'{"cursor":"5-9-d0575a19d30621e6","failure":null,"endpoint":{"url":"http://127.0.0.1:26404/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_vyuLdSX7VKYJTa8L6QEXmgFusmX5xPObk8nzjFTXW40="},"basis":"","logged":0}');
CREATE TABLE deliveries (
    sink     text NOT NULL,
    number   integer NOT NULL,
    document text   NOT NULL,
    PRIMARY KEY (sink, number)
) STRICT;
CREATE TABLE low_stock_thresholds (
    warehouse text NOT NULL,
    sku       text NOT NULL,
    since     integer NOT NULL,
    threshold integer NOT NULL,
    PRIMARY KEY (warehouse, sku, since)
) STRICT;
INSERT INTO low_stock_thresholds VALUES('south','찻잔',5,7);
CREATE INDEX movements_by_warehouse ON movements (warehouse, position);
CREATE INDEX movements_by_cell ON movements (warehouse, sku, position);
CREATE INDEX movements_since_count ON movements (warehouse, sku, occurred_at) WHERE flow <> 0;
CREATE INDEX reservation_events_by_reservation ON reservation_events (reservation_id, position);
CREATE INDEX reservations_open ON reservations (id) WHERE is_open;
CREATE INDEX reservations_by_status ON reservations (status, id);
CREATE INDEX reservations_by_reference ON reservations (reference, id) WHERE reference IS NOT NULL;
CREATE INDEX reservations_by_customer ON reservations (customer, id) WHERE customer IS NOT NULL;
CREATE INDEX shipment_lines_by_warehouse ON shipment_lines (warehouse, status, reservation_id, shipment);
CREATE INDEX shipment_lines_by_sku ON shipment_lines (sku, reservation_id);
CREATE INDEX operations_with_effects ON operations (id) WHERE effects IS NOT NULL;
CREATE INDEX receipts_by_expiry ON receipts (expires_at);
CREATE INDEX zones_by_revision ON zones (revision);
CREATE INDEX warehouses_by_revision ON warehouses (revision);
CREATE INDEX products_by_revision ON products (revision);
CREATE INDEX api_keys_by_revision ON api_keys (revision);
CREATE INDEX cells_by_sku ON cells (sku);
COMMIT;
