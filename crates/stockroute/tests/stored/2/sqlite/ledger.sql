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
INSERT INTO _sqlx_migrations VALUES(1,'ledger','2027-01-01 09:26:10',1,X'b8e31fdba0797dab842f07143428ef50c025b04034ff9875d8be1c9d5d34db3ff147fe3fc7e98b2bf9174a8d009da2ff',3951649);
INSERT INTO _sqlx_migrations VALUES(2,'log','2027-01-01 09:26:10',1,X'bf13afb328b4c3d937b398bafab1fa509997d0dedad87206dbbe4ad7951d05b106881223898d08546fadb8a7241360bb',10833156);
CREATE TABLE installation (
    singleton  integer PRIMARY KEY CHECK (singleton = 1),
    id         text NOT NULL,
    partitions integer NOT NULL
) STRICT;
INSERT INTO installation VALUES(1,'af664af1-e18e-430e-9e2b-792e4c43897a',3);
CREATE TABLE sequences (
    name  text PRIMARY KEY,
    value integer NOT NULL
) STRICT;
INSERT INTO sequences VALUES('events',72);
INSERT INTO sequences VALUES('settings',17);
INSERT INTO sequences VALUES('pruned',0);
INSERT INTO sequences VALUES('whole_since',0);
CREATE TABLE partitions (
    partition_number    integer PRIMARY KEY,
    epoch     integer NOT NULL,
    entry     integer NOT NULL,
    link      integer NOT NULL,
    heartbeat integer NOT NULL
, logged_bytes integer NOT NULL DEFAULT 0) STRICT;
INSERT INTO partitions VALUES(0,-515098654801010999,21,-1182911753265109245,0,7415);
INSERT INTO partitions VALUES(1,-333605921115156027,37,-3410425041928000394,0,15522);
INSERT INTO partitions VALUES(2,1010758629098679437,26,-6979413023004772129,0,6283);
CREATE TABLE journal_links (
    partition_number integer NOT NULL,
    entry            integer NOT NULL,
    link             integer NOT NULL, earlier_links blob,
    PRIMARY KEY (partition_number, entry)
) STRICT, WITHOUT ROWID;
INSERT INTO journal_links VALUES(0,1,-4712899077308021156,X'');
INSERT INTO journal_links VALUES(0,2,4693343778900237613,X'');
INSERT INTO journal_links VALUES(0,3,-8349647370884035345,X'');
INSERT INTO journal_links VALUES(0,4,7543316429911760195,X'');
INSERT INTO journal_links VALUES(0,5,6724771270972184806,X'');
INSERT INTO journal_links VALUES(0,6,-6360743752519731471,X'');
INSERT INTO journal_links VALUES(0,8,6531892976729797825,X'4690b8edbf2c0be9');
INSERT INTO journal_links VALUES(0,9,-8867480040347626347,X'');
INSERT INTO journal_links VALUES(0,10,4350330456618087094,X'');
INSERT INTO journal_links VALUES(0,12,7183575066473070816,X'b966df2c363909cb');
INSERT INTO journal_links VALUES(0,14,3562753140667635071,X'08310cda536546c9');
INSERT INTO journal_links VALUES(0,15,4695005658068781688,X'');
INSERT INTO journal_links VALUES(0,16,-8714666723427047669,X'');
INSERT INTO journal_links VALUES(0,17,-4090978457206328486,X'');
INSERT INTO journal_links VALUES(0,18,7305911714478094430,X'');
INSERT INTO journal_links VALUES(0,19,-852607560221237574,X'');
INSERT INTO journal_links VALUES(0,20,-6774936773348946788,X'');
INSERT INTO journal_links VALUES(0,21,-1182911753265109245,X'');
INSERT INTO journal_links VALUES(1,1,4837918021801425101,X'');
INSERT INTO journal_links VALUES(1,2,-488277490916830620,X'');
INSERT INTO journal_links VALUES(1,3,8721623463591120010,X'');
INSERT INTO journal_links VALUES(1,4,3931856864740639111,X'');
INSERT INTO journal_links VALUES(1,5,9014001094974181264,X'');
INSERT INTO journal_links VALUES(1,6,3234389050889387545,X'');
INSERT INTO journal_links VALUES(1,7,-2838907018787116053,X'');
INSERT INTO journal_links VALUES(1,8,1763168888866278549,X'');
INSERT INTO journal_links VALUES(1,9,-8040611758431083256,X'');
INSERT INTO journal_links VALUES(1,10,8996892790897065718,X'');
INSERT INTO journal_links VALUES(1,12,-5270917389999829442,X'be755df3f4dbee87');
INSERT INTO journal_links VALUES(1,13,2917056436659877994,X'');
INSERT INTO journal_links VALUES(1,15,-2478191216243182362,X'b2dbe5aebf09caad');
INSERT INTO journal_links VALUES(1,16,-6420933148549883181,X'');
INSERT INTO journal_links VALUES(1,17,-8750747131383789863,X'');
INSERT INTO journal_links VALUES(1,18,4142656622970936648,X'');
INSERT INTO journal_links VALUES(1,19,-3105079204539999355,X'');
INSERT INTO journal_links VALUES(1,20,-6600348046606028754,X'');
INSERT INTO journal_links VALUES(1,21,4777682873374007758,X'');
INSERT INTO journal_links VALUES(1,22,-656337691907931965,X'');
INSERT INTO journal_links VALUES(1,24,-5184877652424383742,X'e4b885b12d24f795');
INSERT INTO journal_links VALUES(1,25,6748154111982936823,X'');
INSERT INTO journal_links VALUES(1,26,-8663363871403202645,X'');
INSERT INTO journal_links VALUES(1,27,-5698480835404539672,X'');
INSERT INTO journal_links VALUES(1,28,1547694240886340231,X'');
INSERT INTO journal_links VALUES(1,29,6023918147560779709,X'');
INSERT INTO journal_links VALUES(1,30,-4966334610130599866,X'');
INSERT INTO journal_links VALUES(1,31,6384054067366985600,X'');
INSERT INTO journal_links VALUES(1,32,-605636359888429750,X'');
INSERT INTO journal_links VALUES(1,33,2867552995485291677,X'');
INSERT INTO journal_links VALUES(1,34,5064054697177237120,X'');
INSERT INTO journal_links VALUES(1,35,-7475504519150198297,X'');
INSERT INTO journal_links VALUES(1,36,5730087752683031287,X'');
INSERT INTO journal_links VALUES(1,37,-3410425041928000394,X'');
INSERT INTO journal_links VALUES(2,1,5929540874963738640,X'');
INSERT INTO journal_links VALUES(2,2,-4649064180329186796,X'');
INSERT INTO journal_links VALUES(2,3,1040054360677100777,X'');
INSERT INTO journal_links VALUES(2,5,-5692971350049043696,X'7faf25f00f96aea4');
INSERT INTO journal_links VALUES(2,7,-4237009779435988319,X'e67e3359a1ee146b');
INSERT INTO journal_links VALUES(2,9,-1005255748455882437,X'790fad7d71bf4095');
INSERT INTO journal_links VALUES(2,11,-4447915169517954553,X'245665a1063c29c7');
INSERT INTO journal_links VALUES(2,13,5987553146651563775,X'6ea0ca67f9332fd4');
INSERT INTO journal_links VALUES(2,14,-3777544207956187149,X'');
INSERT INTO journal_links VALUES(2,16,-6295216336791532167,X'6f7e03ad26c5af8d');
INSERT INTO journal_links VALUES(2,17,-2860908743791170085,X'');
INSERT INTO journal_links VALUES(2,18,6795321825311445570,X'');
INSERT INTO journal_links VALUES(2,19,6293966590263801136,X'');
INSERT INTO journal_links VALUES(2,20,-8198496881986501745,X'');
INSERT INTO journal_links VALUES(2,22,8460310820596834863,X'aa2d419c41d93438');
INSERT INTO journal_links VALUES(2,24,545184901003513728,X'0d9482de09a33120');
INSERT INTO journal_links VALUES(2,25,475982961285665885,X'');
INSERT INTO journal_links VALUES(2,26,-6979413023004772129,X'');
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
INSERT INTO cells VALUES('east','A',1803,1000,0,2,0,0,2,1000,0,NULL,'2027-01-01T09:26:10.552166Z',0,0,4);
INSERT INTO cells VALUES('north','CUP',3367,9,0,0,0,0,4,9,0,NULL,'2027-01-01T09:26:10.658782Z',0,0,0);
INSERT INTO cells VALUES('north','LATER',3367,0,0,0,0,0,1,0,0,NULL,'2027-01-01T09:26:10.620155Z',0,0,0);
INSERT INTO cells VALUES('north','LEG',3367,83,0,9,0,0,5,83,0,NULL,'2027-01-01T09:26:10.633058Z',0,0,0);
INSERT INTO cells VALUES('north','NEW',3367,2,2,0,0,0,2,2,0,NULL,'2027-01-01T09:26:10.603771Z',0,0,0);
INSERT INTO cells VALUES('north','TOP',3367,19,0,1,0,0,3,20,0,'2027-01-01T09:26:10.634879Z','2027-01-01T09:26:10.639546Z',0,0,0);
INSERT INTO cells VALUES('soho','BOOK',907,8,0,2,0,0,4,8,0,NULL,'2027-01-01T09:26:10.590426Z',0,0,0);
INSERT INTO cells VALUES('soho','LEG',907,0,0,0,0,0,1,0,0,NULL,'2027-01-01T09:26:10.630956Z',0,0,0);
INSERT INTO cells VALUES('south','B',3846,0,0,0,0,0,3,-1,1,'2027-01-01T09:26:10.486515Z','2027-01-01T09:26:10.525586Z',0,0,0);
INSERT INTO cells VALUES('south','찻잔',3846,8,0,2,1,250,4,-1,0,'2027-01-01T09:26:10.486515Z','2027-01-01T09:26:10.539238Z',0,0,0);
INSERT INTO cells VALUES('spare','CUP',2465,8,0,2,0,0,3,8,0,NULL,'2027-01-01T09:26:10.670562Z',0,0,0);
INSERT INTO cells VALUES('west','B',2000,999,0,1,0,0,8,999,0,NULL,'2027-01-01T09:26:10.550865Z',0,0,0);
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
INSERT INTO capacity VALUES('south','2027-01-01',3846,1,0,0,2,1,0);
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
INSERT INTO movements VALUES(1,'2027-01-01T09:26:10.471548Z','2027-01-01T09:26:10.471548Z','east','A','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(2,'2027-01-01T09:26:10.478137Z','2027-01-01T09:26:10.478137Z','west','B','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(3,'2027-01-01T09:26:10.487205Z','2027-01-01T09:26:10.486515Z','south','B','counted',NULL,'admin',NULL,1,0,0,0,1,0,0,0,0,1);
INSERT INTO movements VALUES(4,'2027-01-01T09:26:10.487205Z','2027-01-01T09:26:10.486515Z','south','찻잔','counted',NULL,'admin',NULL,9,0,0,0,9,0,0,0,0,1);
INSERT INTO movements VALUES(5,'2027-01-01T09:26:10.489508Z','2027-01-01T09:26:10.489508Z','south','찻잔','settings',NULL,'admin',NULL,0,0,0,0,9,0,0,1,250,2);
INSERT INTO movements VALUES(6,'2027-01-01T09:26:10.506892Z','2027-01-01T09:26:10.506892Z','south','B','confirmed',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,0,1,0,1,0,1,0,0,2);
INSERT INTO movements VALUES(7,'2027-01-01T09:26:10.506892Z','2027-01-01T09:26:10.506892Z','south','찻잔','confirmed',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,0,3,0,9,0,3,1,250,3);
INSERT INTO movements VALUES(9,'2027-01-01T09:26:10.511270Z','2027-01-01T09:26:10.511270Z','west','B','confirmed',NULL,'admin','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',0,0,1,0,1000,0,1,0,0,2);
INSERT INTO movements VALUES(12,'2027-01-01T09:26:10.520639Z','2027-01-01T09:26:10.520639Z','west','B','shipped',NULL,'admin','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',-1,0,-1,-1,999,0,0,0,0,3);
INSERT INTO movements VALUES(13,'2027-01-01T09:26:10.522629Z','2027-01-01T09:26:10.522629Z','west','B','rerouted',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,0,1,0,999,0,1,0,0,4);
INSERT INTO movements VALUES(16,'2027-01-01T09:26:10.525586Z','2027-01-01T09:26:10.525586Z','south','B','rerouted',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',-1,0,-1,-1,0,0,0,0,0,3);
INSERT INTO movements VALUES(18,'2027-01-01T09:26:10.529573Z','2027-01-01T09:26:10.529573Z','west','B','cancelled',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,0,-1,0,999,0,0,0,0,5);
INSERT INTO movements VALUES(19,'2027-01-01T09:26:10.541297Z','2027-01-01T09:26:10.541297Z','west','B','confirmed',NULL,'admin','01a2d092-2d6c-711d-a965-bb96f03f56d2',0,0,1,0,999,0,1,0,0,6);
INSERT INTO movements VALUES(20,'2027-01-01T09:26:10.539238Z','2027-01-01T09:26:10.539238Z','south','찻잔','shipped',NULL,'admin','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',-1,0,-1,-1,8,0,2,1,250,4);
INSERT INTO movements VALUES(21,'2027-01-01T09:26:10.544727Z','2027-01-01T09:26:10.544727Z','west','B','rolled_back',NULL,'stockroute','01a2d092-2d6c-711d-a965-bb96f03f56d2',0,0,-1,0,999,0,0,0,0,7);
INSERT INTO movements VALUES(22,'2027-01-01T09:26:10.550865Z','2027-01-01T09:26:10.550865Z','west','B','confirmed',NULL,'admin','01a2d092-2d76-711d-8718-a5399050f476',0,0,1,0,999,0,1,0,0,8);
INSERT INTO movements VALUES(24,'2027-01-01T09:26:10.552166Z','2027-01-01T09:26:10.552166Z','east','A','confirmed',NULL,'admin','01a2d092-2d76-711d-8718-a5399050f476',0,0,2,0,1000,0,2,0,0,2);
INSERT INTO movements VALUES(25,'2027-01-01T09:26:10.559581Z','2027-01-01T09:26:10.559581Z','soho','BOOK','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(26,'2027-01-01T09:26:10.562821Z','2027-01-01T09:26:10.562821Z','north','TOP','received',NULL,'admin',NULL,20,0,0,20,20,0,0,0,0,1);
INSERT INTO movements VALUES(27,'2027-01-01T09:26:10.562821Z','2027-01-01T09:26:10.562821Z','north','LEG','received',NULL,'admin',NULL,90,0,0,90,90,0,0,0,0,1);
INSERT INTO movements VALUES(28,'2027-01-01T09:26:10.562821Z','2027-01-01T09:26:10.562821Z','north','GONE','received',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(31,'2027-01-01T09:26:10.575248Z','2027-01-01T09:26:10.575248Z','soho','BOOK','confirmed',NULL,'admin','01a2d092-2d8e-7c1e-92c5-1404f8cc918d',0,0,2,0,9,0,2,0,0,2);
INSERT INTO movements VALUES(34,'2027-01-01T09:26:10.579349Z','2027-01-01T09:26:10.579349Z','north','LEG','confirmed',NULL,'admin','01a2d092-2d92-70a9-8163-bdd5b8a42c93',0,0,4,0,90,0,4,0,0,2);
INSERT INTO movements VALUES(35,'2027-01-01T09:26:10.579349Z','2027-01-01T09:26:10.579349Z','north','TOP','confirmed',NULL,'admin','01a2d092-2d92-70a9-8163-bdd5b8a42c93',0,0,1,0,20,0,1,0,0,2);
INSERT INTO movements VALUES(36,'2027-01-01T09:26:10.581565Z','2027-01-01T09:26:10.581565Z','soho','BOOK','confirmed',NULL,'admin','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',0,0,1,0,9,0,3,0,0,3);
INSERT INTO movements VALUES(40,'2027-01-01T09:26:10.590426Z','2027-01-01T09:26:10.590426Z','soho','BOOK','shipped',NULL,'admin','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',-1,0,-1,-1,8,0,2,0,0,4);
INSERT INTO movements VALUES(42,'2027-01-01T09:26:10.592657Z','2027-01-01T09:26:10.592657Z','north','NEW','expected',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(45,'2027-01-01T09:26:10.603771Z','2027-01-01T09:26:10.603771Z','north','NEW','received',NULL,'admin',NULL,2,2,0,2,2,2,0,0,0,2);
INSERT INTO movements VALUES(46,'2027-01-01T09:26:10.615255Z','2027-01-01T09:26:10.615255Z','north','LATER','settings',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(48,'2027-01-01T09:26:10.623923Z','2027-01-01T09:26:10.623923Z','north','LEG','moved',NULL,'admin',NULL,-3,0,0,-3,87,0,4,0,0,3);
INSERT INTO movements VALUES(51,'2027-01-01T09:26:10.629256Z','2027-01-01T09:26:10.629256Z','north','LEG','transfer_made',NULL,'admin',NULL,0,0,9,0,87,0,13,0,0,4);
INSERT INTO movements VALUES(53,'2027-01-01T09:26:10.630956Z','2027-01-01T09:26:10.630956Z','soho','LEG','expected',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(55,'2027-01-01T09:26:10.633058Z','2027-01-01T09:26:10.633058Z','north','LEG','transfer_shipped',NULL,'admin',NULL,-4,0,-4,-4,83,0,9,0,0,5);
INSERT INTO movements VALUES(56,'2027-01-01T09:26:10.639546Z','2027-01-01T09:26:10.634879Z','north','TOP','counted',NULL,'admin',NULL,-1,0,0,0,19,0,1,0,0,3);
INSERT INTO movements VALUES(57,'2027-01-01T09:26:10.641945Z','2027-01-01T09:26:10.641945Z','north','GONE','deleted',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,0);
INSERT INTO movements VALUES(58,'2027-01-01T09:26:10.647781Z','2027-01-01T09:26:10.647781Z','spare','CUP','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(59,'2027-01-01T09:26:10.649683Z','2027-01-01T09:26:10.649683Z','north','CUP','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(61,'2027-01-01T09:26:10.651730Z','2027-01-01T09:26:10.651730Z','north','CUP','confirmed',NULL,'admin','01a2d092-2ddb-7337-bf01-d492a6b515ce',0,0,2,0,9,0,2,0,0,2);
INSERT INTO movements VALUES(63,'2027-01-01T09:26:10.655390Z','2027-01-01T09:26:10.655390Z','north','CUP','amended',NULL,'admin','01a2d092-2ddb-7337-bf01-d492a6b515ce',0,0,1,0,9,0,3,0,0,3);
INSERT INTO movements VALUES(64,'2027-01-01T09:26:10.657478Z','2027-01-01T09:26:10.657478Z','spare','CUP','rerouted',NULL,'admin','01a2d092-2ddb-7337-bf01-d492a6b515ce',0,0,3,0,9,0,3,0,0,2);
INSERT INTO movements VALUES(66,'2027-01-01T09:26:10.658782Z','2027-01-01T09:26:10.658782Z','north','CUP','rerouted',NULL,'admin','01a2d092-2ddb-7337-bf01-d492a6b515ce',0,0,-3,0,9,0,0,0,0,4);
INSERT INTO movements VALUES(69,'2027-01-01T09:26:10.666415Z','2027-01-01T09:26:10.666415Z','spare','CUP','shipped',NULL,'admin','01a2d092-2ddb-7337-bf01-d492a6b515ce',-1,0,-1,-1,8,0,2,0,0,3);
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
, late_from text, paused integer NOT NULL DEFAULT false, channel text) STRICT;
INSERT INTO reservations VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',3034,'confirmed',1,4,NULL,NULL,'US',1570,'2027-01-01T09:26:10.506491Z','2027-01-01T09:26:10.535876Z',NULL,'{"id":"01a2d092-2d4a-7bda-98ef-2eb997e75c3e","status":"confirmed","version":4,"created_at":"2027-01-01T09:26:10.506491Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}],"promised_by":"2027-01-03"}','{"0":8034402026211420336,"2":9591908129136576558}','2027-01-02T12:00:00.000000Z',0,NULL);
INSERT INTO reservations VALUES('01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',1257,'fulfilled',0,2,NULL,NULL,'US',100,'2027-01-01T09:26:10.510739Z','2027-01-01T09:26:10.519362Z',NULL,'{"id":"01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5","status":"fulfilled","version":2,"created_at":"2027-01-01T09:26:10.510739Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}','{"2":13305306827091693772}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d092-2d76-711d-8718-a5399050f476',285,'confirmed',1,1,'order-1','ada','US',200,'2027-01-01T09:26:10.550283Z','2027-01-01T09:26:10.552166Z',NULL,'{"id":"01a2d092-2d76-711d-8718-a5399050f476","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:26:10.550283Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}','{"2":15211146740887235067}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d092-2d8e-7c1e-92c5-1404f8cc918d',3102,'confirmed',1,1,'weighed',NULL,'US',205,'2027-01-01T09:26:10.574787Z','2027-01-01T09:26:10.576831Z',NULL,'{"id":"01a2d092-2d8e-7c1e-92c5-1404f8cc918d","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:26:10.574787Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}','{"1":14988949572110727682}','2027-01-02T12:00:00.000000Z',0,NULL);
INSERT INTO reservations VALUES('01a2d092-2d92-70a9-8163-bdd5b8a42c93',169,'confirmed',1,1,'kit',NULL,'US',100,'2027-01-01T09:26:10.578830Z','2027-01-01T09:26:10.579349Z',NULL,'{"id":"01a2d092-2d92-70a9-8163-bdd5b8a42c93","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:26:10.57883Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}','{}',NULL,0,'market');
INSERT INTO reservations VALUES('01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',3536,'fulfilled',0,3,'collected',NULL,'US',0,'2027-01-01T09:26:10.581098Z','2027-01-01T09:26:10.588965Z',NULL,'{"id":"01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7","status":"fulfilled","version":3,"reference":"collected","created_at":"2027-01-01T09:26:10.581098Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1,"promised_by":"2027-01-01","acceptances":[{"shipment":1,"at":"2027-01-01T09:26:10.58538Z"}],"pickups":[{"shipment":1,"ready_by":"2027-01-01T11:27:00Z","ready_at":"2027-01-01T09:26:10.58538Z","collect_by":"2027-01-08T09:26:10.58538Z","is_reported":false}]}','{"1":9293744502070574164}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d092-2da2-7c09-a0b5-0c00764d55ff',3081,'confirmed',1,1,'preordered',NULL,'US',100,'2027-01-01T09:26:10.594496Z','2027-01-01T09:26:10.596889Z',NULL,'{"id":"01a2d092-2da2-7c09-a0b5-0c00764d55ff","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:26:10.594496Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}','{"1":2772390678515367638}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d092-2dbb-7e49-ba60-ecb1a15b0582',3657,'confirmed',1,1,'backordered',NULL,'US',100,'2027-01-01T09:26:10.619876Z','2027-01-01T09:26:10.621626Z',NULL,'{"id":"01a2d092-2dbb-7e49-ba60-ecb1a15b0582","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:26:10.619876Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}','{"1":3287382352378693866}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d092-2ddb-7337-bf01-d492a6b515ce',823,'confirmed',1,7,'paid',NULL,'US',900,'2027-01-01T09:26:10.651319Z','2027-01-01T09:26:10.671732Z',NULL,'{"id":"01a2d092-2ddb-7337-bf01-d492a6b515ce","status":"confirmed","version":7,"reference":"paid","created_at":"2027-01-01T09:26:10.651319Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1,"returned":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"paused":true,"pause_reason":"fraud check","acceptances":[{"shipment":2,"at":"2027-01-01T09:26:10.660954Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}],"returns":[{"shipment":2,"at":"2027-01-01T09:26:10.667499Z","restocked_in":"spare","state":"damaged","reason":"chipped","lines":[{"line":0,"sku":"CUP","quantity":1}]}]}','{"2":6353582866345990174}',NULL,1,NULL);
CREATE TABLE legs (
    partition_number integer NOT NULL,
    reservation_id   text NOT NULL,
    document         text NOT NULL,
    PRIMARY KEY (partition_number, reservation_id)
) STRICT;
INSERT INTO legs VALUES(0,'01a2d092-2d4a-7bda-98ef-2eb997e75c3e','{"id":"01a2d092-2d4a-7bda-98ef-2eb997e75c3e","share":{"attempt":8034402026211420336,"claims":[[{"cell":["south","찻잔"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(2,'01a2d092-2d76-711d-8718-a5399050f476','{"id":"01a2d092-2d76-711d-8718-a5399050f476","share":{"attempt":15211146740887235067,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(1,'01a2d092-2d8e-7c1e-92c5-1404f8cc918d','{"id":"01a2d092-2d8e-7c1e-92c5-1404f8cc918d","share":{"attempt":14988949572110727682,"claims":[[{"cell":["soho","BOOK"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(1,'01a2d092-2da2-7c09-a0b5-0c00764d55ff','{"id":"01a2d092-2da2-7c09-a0b5-0c00764d55ff","share":{"attempt":2772390678515367638,"claims":[[{"cell":["north/incoming/PO-1","NEW"]},{"on_hand":0,"held":0,"committed":3}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(1,'01a2d092-2dbb-7e49-ba60-ecb1a15b0582','{"id":"01a2d092-2dbb-7e49-ba60-ecb1a15b0582","share":{"attempt":3287382352378693866,"claims":[[{"cell":["north/backorder","LATER"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(2,'01a2d092-2ddb-7337-bf01-d492a6b515ce','{"id":"01a2d092-2ddb-7337-bf01-d492a6b515ce","share":{"attempt":6353582866345990174,"claims":[[{"cell":["spare","CUP"]},{"on_hand":0,"held":0,"committed":2}]],"expires_at":null},"prepared":null}');
CREATE TABLE operations (
    id             text NOT NULL,
    bucket         integer NOT NULL,
    fingerprint    integer NOT NULL,
    expires_at     text NOT NULL,
    reservation_id text,
    effects        text,
    PRIMARY KEY (expires_at, id)
) STRICT, WITHOUT ROWID;
INSERT INTO operations VALUES('05b98ee4-cc5c-3d8c-9e4b-2777a3449561',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('0de01f42-61b8-e3ad-0bbc-db3bdcac977b',3034,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',NULL);
INSERT INTO operations VALUES('181492dd-4ad8-9166-849c-f3cf9b8ba454',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('2f5e7cdd-5e40-571b-ce6e-a98d59c194cc',3536,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',NULL);
INSERT INTO operations VALUES('33a115a9-edbe-4a16-cac8-4a730b96656d',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('50efed7f-4749-6ec5-3d47-bd4e814cf8d1',1803,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('5a6c26d0-0ce7-e70e-844f-7eba717b4db8',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('5b8c7368-90db-bc76-2eda-8f0798755b2d',3657,0,'2100-01-01T00:00:00.000000Z','01a2d092-2dbb-7e49-ba60-ecb1a15b0582',NULL);
INSERT INTO operations VALUES('5d2bf653-2020-bc9f-49aa-32267e0f3d59',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaa');
INSERT INTO operations VALUES('6245b967-4126-7536-24aa-498ebed55244',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('662fd552-b666-a253-1d3a-1a98ba559db2',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('6b186504-d3af-0462-eb41-64f29ac2e406',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('6b8c0bb9-1896-1c06-7fbe-0f40c0067b4d',2000,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('6dc4f790-3677-3a02-6f61-d7105331909d',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a',285,2621644696163304908,'2100-01-01T00:00:00.000000Z','01a2d092-2d76-711d-8718-a5399050f476',NULL);
INSERT INTO operations VALUES('6f709a89-60be-5d8b-1f85-871f93861b93',3034,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',NULL);
INSERT INTO operations VALUES('73b0e314-e309-bd25-07b6-72403ca3ba82',907,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('76e83327-530f-5736-4bc3-98108e9203b8',1257,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',NULL);
INSERT INTO operations VALUES('7b39b98d-5ef0-1600-1485-28e005d012a4',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'uaaaa');
INSERT INTO operations VALUES('7e1a96f2-69ca-f4a4-54f5-a328f3da03dc',1257,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',NULL);
INSERT INTO operations VALUES('80e0fa7b-76bf-9231-4c41-59067dfdb79c',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aauuaaua');
INSERT INTO operations VALUES('85b6af84-50fd-dcbf-2cfa-590465cd26f9',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('8b0e7b3a-719e-c535-c0f2-f84c1287be76',169,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d92-70a9-8163-bdd5b8a42c93',NULL);
INSERT INTO operations VALUES('9e9c095a-8236-7e92-aff1-ab32f2efd380',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('a22c01c3-15a7-092e-564a-4afb49e8dec9',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('a5ac92cb-d476-4b69-c48a-0282f5fb4017',907,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('a8171acc-0afb-0e11-160b-6906814dee85',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'uuauaaa');
INSERT INTO operations VALUES('ac019863-374d-8215-75d7-1ea5c5a12449',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('adfbd1fa-209c-c9ae-193b-122690b60d70',3536,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',NULL);
INSERT INTO operations VALUES('b4e69e56-08c4-77d4-0e1b-31130acb3380',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('b7ddfd6f-742a-d467-7890-ae06eb6bbe29',3081,0,'2100-01-01T00:00:00.000000Z','01a2d092-2da2-7c09-a0b5-0c00764d55ff',NULL);
INSERT INTO operations VALUES('ba31be4b-9b28-66ce-9c5d-16f6d40d82a5',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('bb10978f-2713-9c37-3532-81f3f50063ec',3034,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',NULL);
INSERT INTO operations VALUES('c040a0b8-15be-eb3c-cf4b-48730140546c',3034,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',NULL);
INSERT INTO operations VALUES('c43acb4d-b866-bf9b-09c2-53cd62a44ce5',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('c5efdad5-1bac-840f-a8f1-f4e49f7a044c',823,0,'2100-01-01T00:00:00.000000Z','01a2d092-2ddb-7337-bf01-d492a6b515ce',NULL);
INSERT INTO operations VALUES('d0286ee5-f2b4-d462-2776-19dd5c816c40',3102,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d8e-7c1e-92c5-1404f8cc918d',NULL);
INSERT INTO operations VALUES('d0c73938-a316-453f-ad64-ed6af5669d4a',3536,0,'2100-01-01T00:00:00.000000Z','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',NULL);
INSERT INTO operations VALUES('dc08150c-71ff-4c40-34f4-7c5a992d225c',2465,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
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
INSERT INTO warehouses VALUES('soho',10,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"10012"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"transit_days":2,"per_shipment":0,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0,"carrier":"heron","card":"heron","chart":"heron"}],"pickup":{"ready_in_hours":2.0,"keep_days":7}}');
INSERT INTO warehouses VALUES('north',11,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"55401"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":100,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
INSERT INTO warehouses VALUES('spare',17,0,'{"name":null,"seller":null,"address":{"country":"US","postal_code":"60601"},"priority":0,"active":true,"rates":[{"service":"standard","excluded_tags":[],"per_shipment":900,"per_km":0.0,"per_unit":0,"per_unit_km":0.0,"per_kg":0.0}]}');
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
INSERT INTO products VALUES('','BOOK',12,0,'{"sku":"BOOK","weight_kg":0.45,"tags":[],"tracked":true}');
INSERT INTO products VALUES('','TABLE',12,0,'{"sku":"TABLE","weight_kg":0.0,"tags":[],"tracked":true,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}');
CREATE TABLE api_keys (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL, takes_returns integer NOT NULL DEFAULT false, channel text,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO api_keys VALUES('8ab9b979-0560-49c6-8a01-82119fa53f80',6,0,'{"id":"8ab9b979-0560-49c6-8a01-82119fa53f80","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2027-01-01T09:26:10.505169Z","digest":"0489ae20799b2314855a4930a6c53371f1d9a0439aced5f0a3aeb7ee6b8e37d0"}',0,NULL);
INSERT INTO api_keys VALUES('2a695204-f3e5-44a4-8a04-9096e77cc686',14,0,'{"id":"2a695204-f3e5-44a4-8a04-9096e77cc686","name":"checkout","role":"checkout","seller":null,"warehouses":[],"rate_limit":null,"created_at":"2027-01-01T09:26:10.568726Z","digest":"e36bdd2bbadd8197a4a358e0f9e2e31a253c1ca155038465e38cb36ebe73239e"}',0,'market');
INSERT INTO api_keys VALUES('b5622268-01e2-47c8-bb2c-c10bb59ec6ee',15,0,'{"id":"b5622268-01e2-47c8-bb2c-c10bb59ec6ee","name":"warehouse","role":"warehouse","seller":null,"warehouses":["north"],"rate_limit":null,"created_at":"2027-01-01T09:26:10.569891Z","digest":"da17daf1d724d5c0f0defeb7ecc2a1f7756827e7a12a131194e5c8695ac969ee"}',1,NULL);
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
INSERT INTO sinks VALUES('75f88ba9-faf1-48d5-bda1-8027c47db013','webhook','',0,NULL,0,1,'{"cursor":"5-9-7ff7f4b76beced35","failure":null,"endpoint":{"url":"http://127.0.0.1:22344/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_wz1RrlHof2bOA7i1y3l2J0dRWR3ZY35gyMz3YVR9TP4="},"basis":"","logged":0}');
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
CREATE TABLE journal_pages (
    id               integer PRIMARY KEY,
    partition_number integer NOT NULL,
    last_entry       integer NOT NULL,
    size             integer NOT NULL,
    logged_bytes     integer NOT NULL,
    began_at         text    NOT NULL,
    body             blob    NOT NULL
) STRICT;
INSERT INTO journal_pages VALUES(1,2,26,286,6283,'2027-01-01T09:26:10.716724Z',X'021e0100005200000002000100f2211a9f2424d58710b8df069b07fb3e92145d000663febb042034000000f60000000b633a73706172653a435550000000083600053f0002020011030700110806000b02007b0663febb035baf1600f30b13000000530000002e0561646d696e09636f6e6669726d656400010013010800050200253ff00b00090200f223026c1001a2d0922e1c74e69b230f2a1713aada00000001edfbfbc88099f1bfd20101000573706172650343555000000200017300a7eac4bbb30d98b68dab05210060500000020100');
INSERT INTO journal_pages VALUES(2,0,21,323,7415,'2027-01-01T09:26:10.720609Z',X'02430100005200000002000100f20e15ef95740719ffa703a1fa96e658ce0c9c000663febb042f610000011b2300fe520044000000c7000000000561646d696e09636f6e6669726d656400010101102bb292f119db43dba396f7fab33e50ed00a0c5bbb30df0d994ab05e609011001a2d0922e1c74e69b230f2a1713aada02681001a2d0922e1c74e69b230f2a1713aada2500d4010101066c6f6767656400e4c44e00f2170002555301053130303031000000010343555002000101057370617265087374616e64617264b400062b00fd0901024e5939b4c876be5f44402b8716d9ce7f52c0030184073900f10c1708025c66dd91408407840700d61f0101000000010003435550015400e001060102edfbfbc88099f1bfd201');
CREATE TABLE projected (
    partition_number integer PRIMARY KEY,
    entry            integer NOT NULL,
    logged_bytes     integer NOT NULL
) STRICT;
INSERT INTO projected VALUES(0,20,7092);
INSERT INTO projected VALUES(1,37,15522);
INSERT INTO projected VALUES(2,25,5997);
CREATE TABLE projection (
    singleton         integer PRIMARY KEY CHECK (singleton = 1),
    window_number     integer NOT NULL,
    pages             text    NOT NULL,
    ticket            integer NOT NULL,
    beat              integer NOT NULL,
    took_microseconds integer NOT NULL
) STRICT;
INSERT INTO projection VALUES(1,17,'[1]',4450603099279198291,0,1677);
CREATE TABLE table_groups (
    name          text PRIMARY KEY,
    window_number integer NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO table_groups VALUES('orders',16);
INSERT INTO table_groups VALUES('steps',16);
INSERT INTO table_groups VALUES('stock',16);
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
INSERT INTO debts VALUES('north','LATER',3367,0,NULL,1,0,0);
INSERT INTO debts VALUES('north','NEW',3367,0,NULL,2,2,0);
INSERT INTO debts VALUES('north','TOP',3367,0,NULL,0,0,1);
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
INSERT INTO pools VALUES('north','allocations/market','*',3367,1,0,0,0,0,1,1,0,NULL,'2027-01-01T09:26:10.579349Z');
INSERT INTO pools VALUES('north','arrived/PO-1','NEW',3367,2,0,0,0,0,1,2,0,NULL,'2027-01-01T09:26:10.603771Z');
INSERT INTO pools VALUES('north','backorder','LATER',3367,4,0,1,0,0,2,4,0,NULL,'2027-01-01T09:26:10.620155Z');
INSERT INTO pools VALUES('north','cap/market/1','TOP',3367,5,0,1,0,5,3,5,0,NULL,'2027-01-01T09:26:10.579349Z');
INSERT INTO pools VALUES('north','damaged','LEG',3367,3,0,0,0,0,1,3,0,NULL,'2027-01-01T09:26:10.623923Z');
INSERT INTO pools VALUES('north','inbound/PO-1','*',3367,2,0,0,0,72684,3,2,0,NULL,'2027-01-01T09:26:10.603771Z');
INSERT INTO pools VALUES('north','incoming/PO-1','NEW',3367,5,0,3,0,0,2,5,0,NULL,'2027-01-01T09:26:10.603771Z');
INSERT INTO pools VALUES('north','protected/market/1','TOP',3367,2,0,1,0,2,3,2,0,NULL,'2027-01-01T09:26:10.579349Z');
INSERT INTO pools VALUES('north','received/PO-1','NEW',3367,2,0,0,5,0,2,2,0,NULL,'2027-01-01T09:26:10.603771Z');
INSERT INTO pools VALUES('north','shipped/6dc4f790-3677-3a02-6f61-d7105331909d','LEG',3367,4,0,0,9,0,2,4,0,NULL,'2027-01-01T09:26:10.633058Z');
INSERT INTO pools VALUES('north','transfer/6dc4f790-3677-3a02-6f61-d7105331909d','soho',3367,2,0,0,0,72684,3,2,0,NULL,'2027-01-01T09:26:10.633058Z');
INSERT INTO pools VALUES('north','unsent/6dc4f790-3677-3a02-6f61-d7105331909d','LEG',3367,5,0,0,0,0,2,5,0,NULL,'2027-01-01T09:26:10.633058Z');
INSERT INTO pools VALUES('soho','inbound/6dc4f790-3677-3a02-6f61-d7105331909d','north',907,1,0,0,0,72684,2,1,0,NULL,'2027-01-01T09:26:10.630956Z');
INSERT INTO pools VALUES('soho','incoming/6dc4f790-3677-3a02-6f61-d7105331909d','LEG',907,9,0,0,0,0,1,9,0,NULL,'2027-01-01T09:26:10.630956Z');
INSERT INTO pools VALUES('soho','received/6dc4f790-3677-3a02-6f61-d7105331909d','LEG',907,0,0,0,9,0,1,0,0,NULL,'2027-01-01T09:26:10.630956Z');
INSERT INTO pools VALUES('spare','damaged','CUP',2465,1,0,0,0,0,1,1,0,NULL,'2027-01-01T09:26:10.670562Z');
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
INSERT INTO pool_movements VALUES(29,'2027-01-01T09:26:10.566633Z','2027-01-01T09:26:10.566633Z','north','protected/market/1','TOP','allocated',NULL,'admin',0,0,0,0,2,1);
INSERT INTO pool_movements VALUES(30,'2027-01-01T09:26:10.566633Z','2027-01-01T09:26:10.566633Z','north','cap/market/1','TOP','allocated',NULL,'admin',0,0,0,0,5,1);
INSERT INTO pool_movements VALUES(41,'2027-01-01T09:26:10.592657Z','2027-01-01T09:26:10.592657Z','north','inbound/PO-1','*','expected',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(44,'2027-01-01T09:26:10.603771Z','2027-01-01T09:26:10.603771Z','north','received/PO-1','NEW','received',NULL,'admin',2,2,2,5,0,2);
INSERT INTO pool_movements VALUES(49,'2027-01-01T09:26:10.623923Z','2027-01-01T09:26:10.623923Z','north','damaged','LEG','moved',NULL,'admin',3,3,3,0,0,1);
INSERT INTO pool_movements VALUES(50,'2027-01-01T09:26:10.629256Z','2027-01-01T09:26:10.629256Z','north','transfer/6dc4f790-3677-3a02-6f61-d7105331909d','soho','transfer_made',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(52,'2027-01-01T09:26:10.630956Z','2027-01-01T09:26:10.630956Z','soho','inbound/6dc4f790-3677-3a02-6f61-d7105331909d','north','expected',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(54,'2027-01-01T09:26:10.633058Z','2027-01-01T09:26:10.633058Z','north','transfer/6dc4f790-3677-3a02-6f61-d7105331909d','soho','transfer_shipped',NULL,'admin',1,1,2,0,72684,3);
INSERT INTO pool_movements VALUES(72,'2027-01-01T09:26:10.670562Z','2027-01-01T09:26:10.670562Z','spare','damaged','CUP','returned',NULL,'admin',1,1,1,0,0,1);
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
INSERT INTO waiting_lines VALUES('north','PO-1','NEW',0,'01a2d092-2da2-7c09-a0b5-0c00764d55ff',1,3,'2199-01-01',0);
INSERT INTO waiting_lines VALUES('north','backorder','LATER',0,'01a2d092-2dbb-7e49-ba60-ecb1a15b0582',1,1,'2027-01-01',0);
CREATE TABLE net_counts (
    warehouse      text NOT NULL,
    sku            text NOT NULL,
    counted_at     text NOT NULL,
    orders_through text NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;
INSERT INTO net_counts VALUES('north','TOP','2027-01-01T09:26:10.634879Z','2027-01-01T09:26:10.634638Z');
CREATE TABLE deleted_cells (
    sku        text NOT NULL,
    warehouse  text NOT NULL,
    version    integer NOT NULL,
    deleted_at text NOT NULL,
    PRIMARY KEY (sku, warehouse)
) STRICT, WITHOUT ROWID;
INSERT INTO deleted_cells VALUES('GONE','north',1,'2027-01-01T09:26:10.641945Z');
CREATE TABLE sellers (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO sellers VALUES('kiln',16,0,'{"suspended":false,"quotas":{"cells":77}}');
CREATE TABLE carriers (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO carriers VALUES('heron',7,0,'{"name":"Heron","cutoff_time":"16:00:00"}');
CREATE TABLE channels (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO channels VALUES('market',13,0,'{"name":null,"warehouses":["north"]}');
CREATE TABLE rate_cards (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO rate_cards VALUES('heron',8,0,'{"unit":"lb","breaks":[1.0,2.0],"prices":{"2":[120,205],"3":[165,290]}}');
CREATE TABLE zone_charts (
    id       text NOT NULL,
    revision integer NOT NULL,
    deleted  integer NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (id)
) STRICT;
INSERT INTO zone_charts VALUES('heron',9,0,'{"country":"US","services":["Ground"],"rows":[{"from":"004","to":"999","zones":["2"]}]}');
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
INSERT INTO reservation_steps VALUES(8,'2027-01-01T09:26:10.508533Z','confirmed','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',1,'admin','{"id":"01a2d092-2d4a-7bda-98ef-2eb997e75c3e","status":"confirmed","version":1,"created_at":"2027-01-01T09:26:10.506491Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"promised_by":"2027-01-03"}',NULL);
INSERT INTO reservation_steps VALUES(10,'2027-01-01T09:26:10.513324Z','confirmed','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',1,'admin','{"id":"01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5","status":"confirmed","version":1,"created_at":"2027-01-01T09:26:10.510739Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}',NULL);
INSERT INTO reservation_steps VALUES(11,'2027-01-01T09:26:10.519362Z','shipped','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',2,'admin','[[0,45],"\"status\":\"fulfilled\",\"version\":2,",[78,470],"\"tracking\":[\"1Z999\"],",[548,52],"0],\"shipped\":1}]}],",[607,19]]',10);
INSERT INTO reservation_steps VALUES(14,'2027-01-01T09:26:10.524292Z','rerouted','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',2,'admin','[[0,66],"\"version\":2,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":100,\"shipping_cost\":100,\"ships_on\":\"2027-01-01\",",[648,52],[754,7],"\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',8);
INSERT INTO reservation_steps VALUES(15,'2027-01-01T09:26:10.528417Z','cancelled','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',3,'admin','[[0,66],"\"version\":3,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',8);
INSERT INTO reservation_steps VALUES(17,'2027-01-01T09:26:10.535876Z','shipped','01a2d092-2d4a-7bda-98ef-2eb997e75c3e',4,'admin','[[0,66],"\"version\":4,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0],\"shipped\":1}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',8);
INSERT INTO reservation_steps VALUES(23,'2027-01-01T09:26:10.552166Z','confirmed','01a2d092-2d76-711d-8718-a5399050f476',1,'admin','{"id":"01a2d092-2d76-711d-8718-a5399050f476","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:26:10.550283Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}',NULL);
INSERT INTO reservation_steps VALUES(32,'2027-01-01T09:26:10.576831Z','confirmed','01a2d092-2d8e-7c1e-92c5-1404f8cc918d',1,'admin','{"id":"01a2d092-2d8e-7c1e-92c5-1404f8cc918d","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:26:10.574787Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}',NULL);
INSERT INTO reservation_steps VALUES(33,'2027-01-01T09:26:10.579349Z','confirmed','01a2d092-2d92-70a9-8163-bdd5b8a42c93',1,'admin','{"id":"01a2d092-2d92-70a9-8163-bdd5b8a42c93","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:26:10.57883Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}',NULL);
INSERT INTO reservation_steps VALUES(37,'2027-01-01T09:26:10.583210Z','confirmed','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',1,'admin','{"id":"01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7","status":"confirmed","version":1,"reference":"collected","created_at":"2027-01-01T09:26:10.581098Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-01","pickups":[{"shipment":1,"ready_by":"2027-01-01T11:27:00Z","ready_at":null,"collect_by":null,"is_reported":false}]}',NULL);
INSERT INTO reservation_steps VALUES(38,'2027-01-01T09:26:10.585622Z','ready','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',2,'admin','[[0,66],"\"version\":2,",[78,624],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:26:10.58538Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:26:10.58538Z\",\"collect_by\":\"2027-01-08T09:26:10.58538Z\",",[795,22]]',37);
INSERT INTO reservation_steps VALUES(39,'2027-01-01T09:26:10.588965Z','shipped','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',3,'admin','[[0,45],"\"status\":\"fulfilled\",\"version\":3,",[78,571],"0],\"shipped\":1}]}],",[656,46],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:26:10.58538Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:26:10.58538Z\",\"collect_by\":\"2027-01-08T09:26:10.58538Z\",",[795,22]]',37);
INSERT INTO reservation_steps VALUES(43,'2027-01-01T09:26:10.596889Z','confirmed','01a2d092-2da2-7c09-a0b5-0c00764d55ff',1,'admin','{"id":"01a2d092-2da2-7c09-a0b5-0c00764d55ff","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:26:10.594496Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}',NULL);
INSERT INTO reservation_steps VALUES(47,'2027-01-01T09:26:10.621626Z','confirmed','01a2d092-2dbb-7e49-ba60-ecb1a15b0582',1,'admin','{"id":"01a2d092-2dbb-7e49-ba60-ecb1a15b0582","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:26:10.619876Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}',NULL);
INSERT INTO reservation_steps VALUES(60,'2027-01-01T09:26:10.651730Z','confirmed','01a2d092-2ddb-7337-bf01-d492a6b515ce',1,'admin','{"id":"01a2d092-2ddb-7337-bf01-d492a6b515ce","status":"confirmed","version":1,"reference":"paid","created_at":"2027-01-01T09:26:10.651319Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0]}]}],"shipments_made":1}',NULL);
INSERT INTO reservation_steps VALUES(62,'2027-01-01T09:26:10.655390Z','edited','01a2d092-2ddb-7337-bf01-d492a6b515ce',2,'admin','[[0,66],"\"version\":2,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,224],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,26]]',60);
INSERT INTO reservation_steps VALUES(65,'2027-01-01T09:26:10.658782Z','moved','01a2d092-2ddb-7337-bf01-d492a6b515ce',3,'admin','[[0,66],"\"version\":3,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]',60);
INSERT INTO reservation_steps VALUES(67,'2027-01-01T09:26:10.661175Z','accepted','01a2d092-2ddb-7337-bf01-d492a6b515ce',4,'admin','[[0,66],"\"version\":4,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"acceptances\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:10.660954Z\"}],\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]',60);
INSERT INTO reservation_steps VALUES(68,'2027-01-01T09:26:10.664799Z','shipped','01a2d092-2ddb-7337-bf01-d492a6b515ce',5,'admin','{"id":"01a2d092-2ddb-7337-bf01-d492a6b515ce","status":"confirmed","version":5,"reference":"paid","created_at":"2027-01-01T09:26:10.651319Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"acceptances":[{"shipment":2,"at":"2027-01-01T09:26:10.660954Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}]}',NULL);
INSERT INTO reservation_steps VALUES(70,'2027-01-01T09:26:10.669123Z','returned','01a2d092-2ddb-7337-bf01-d492a6b515ce',6,'admin','[[0,66],"\"version\":6,",[78,559],"\"shipped\":1,\"returned\":1},",[650,166],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:10.667499Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]',68);
INSERT INTO reservation_steps VALUES(71,'2027-01-01T09:26:10.671732Z','paused','01a2d092-2ddb-7337-bf01-d492a6b515ce',7,'admin','[[0,66],"\"version\":7,",[78,559],"\"shipped\":1,\"returned\":1},",[650,71],"\"paused\":true,\"pause_reason\":\"fraud check\",",[721,95],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:26:10.667499Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]',68);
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
INSERT INTO shipments VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,NULL,NULL,NULL,'[[2,"CARD",1,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',1,'south','confirmed','2027-01-01','[[1,"찻잔",3,1,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',2,'west','cancelled','2027-01-01','[[0,"B",1,0,1,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',1,'west','shipped','2027-01-01','[[0,"B",1,1,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d76-711d-8718-a5399050f476',1,'east','confirmed','2027-01-01','[[0,"A",2,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d76-711d-8718-a5399050f476',2,'west','confirmed','2027-01-01','[[1,"B",1,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d8e-7c1e-92c5-1404f8cc918d',1,'soho','confirmed','2027-01-01','[[0,"BOOK",2,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2d92-70a9-8163-bdd5b8a42c93',1,'north','confirmed','2027-01-01','[[0,"LEG",4,0,0,0],[0,"TOP",1,0,0,0]]',0,0,NULL,0,NULL,NULL,'["TABLE"]');
INSERT INTO shipments VALUES('01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',1,'soho','shipped','2027-01-01','[[0,"BOOK",1,1,0,0]]',1,0,NULL,0,'other',NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2da2-7c09-a0b5-0c00764d55ff',1,'north','confirmed','2199-01-01','[[0,"NEW",3,0,0,0]]',0,0,'PO-1',0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2dbb-7e49-ba60-ecb1a15b0582',1,'north','confirmed','2027-01-01','[[0,"LATER",1,0,0,0]]',0,0,'backorder',0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d092-2ddb-7337-bf01-d492a6b515ce',2,'spare','confirmed','2027-01-01','[[0,"CUP",2,1,0,1],[1,"CUP",1,0,0,0]]',1,1,NULL,0,NULL,NULL,NULL);
CREATE TABLE reservation_skus (
    sku            text NOT NULL,
    reservation_id text NOT NULL,
    PRIMARY KEY (sku, reservation_id)
) STRICT, WITHOUT ROWID;
INSERT INTO reservation_skus VALUES('A','01a2d092-2d76-711d-8718-a5399050f476');
INSERT INTO reservation_skus VALUES('B','01a2d092-2d4a-7bda-98ef-2eb997e75c3e');
INSERT INTO reservation_skus VALUES('B','01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5');
INSERT INTO reservation_skus VALUES('B','01a2d092-2d76-711d-8718-a5399050f476');
INSERT INTO reservation_skus VALUES('BOOK','01a2d092-2d8e-7c1e-92c5-1404f8cc918d');
INSERT INTO reservation_skus VALUES('BOOK','01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7');
INSERT INTO reservation_skus VALUES('CARD','01a2d092-2d4a-7bda-98ef-2eb997e75c3e');
INSERT INTO reservation_skus VALUES('CUP','01a2d092-2ddb-7337-bf01-d492a6b515ce');
INSERT INTO reservation_skus VALUES('LATER','01a2d092-2dbb-7e49-ba60-ecb1a15b0582');
INSERT INTO reservation_skus VALUES('LEG','01a2d092-2d92-70a9-8163-bdd5b8a42c93');
INSERT INTO reservation_skus VALUES('NEW','01a2d092-2da2-7c09-a0b5-0c00764d55ff');
INSERT INTO reservation_skus VALUES('TABLE','01a2d092-2d92-70a9-8163-bdd5b8a42c93');
INSERT INTO reservation_skus VALUES('TOP','01a2d092-2d92-70a9-8163-bdd5b8a42c93');
INSERT INTO reservation_skus VALUES('찻잔','01a2d092-2d4a-7bda-98ef-2eb997e75c3e');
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
INSERT INTO sales VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',0,'2027-01-01T09:26:10.506491Z','2027-01-02T12:00:00.000000Z',0,1,0,0,0,0,0,NULL,NULL,NULL,'US-NY','[["south",null,1]]');
INSERT INTO sales VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',1,'2027-01-01T09:26:10.506491Z','2027-01-02T12:00:00.000000Z',1,3,0,0,1,1570,820,'south',NULL,NULL,'US-NY','[[null,null,0]]');
INSERT INTO sales VALUES('01a2d092-2d4a-7bda-98ef-2eb997e75c3e',2,'2027-01-01T09:26:10.506491Z','2027-01-02T12:00:00.000000Z',0,0,1,0,0,0,0,'west',NULL,NULL,'US-NY','[[null,null,0],["south",null,1]]');
INSERT INTO sales VALUES('01a2d092-2d4e-74e9-a8ad-0b8c92eb87c5',0,'2027-01-01T09:26:10.510739Z',NULL,1,1,0,0,0,100,100,'west',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2d76-711d-8718-a5399050f476',0,'2027-01-01T09:26:10.550283Z',NULL,1,2,0,0,0,100,100,'east',NULL,NULL,'US-NY','[["west",null,1]]');
INSERT INTO sales VALUES('01a2d092-2d76-711d-8718-a5399050f476',1,'2027-01-01T09:26:10.550283Z',NULL,1,1,0,0,0,100,100,'west',NULL,NULL,'US-NY','[["east",null,1]]');
INSERT INTO sales VALUES('01a2d092-2d8e-7c1e-92c5-1404f8cc918d',0,'2027-01-01T09:26:10.574787Z','2027-01-02T12:00:00.000000Z',1,2,0,0,0,205,205,'soho','heron',NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2d92-70a9-8163-bdd5b8a42c93',0,'2027-01-01T09:26:10.578830Z',NULL,1,5,0,0,0,100,100,'north',NULL,'market','US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2d95-7dd0-bd44-0d68d7ac8ef7',0,'2027-01-01T09:26:10.581098Z',NULL,1,1,0,0,0,0,0,'soho',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2da2-7c09-a0b5-0c00764d55ff',0,'2027-01-01T09:26:10.594496Z',NULL,1,3,0,0,0,100,100,'north',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2dbb-7e49-ba60-ecb1a15b0582',0,'2027-01-01T09:26:10.619876Z',NULL,1,1,0,0,0,100,100,'north',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d092-2ddb-7337-bf01-d492a6b515ce',0,'2027-01-01T09:26:10.651319Z',NULL,1,3,0,1,0,900,900,'spare',NULL,NULL,'US-NY',NULL);
CREATE TABLE sales_backfill (after_id text PRIMARY KEY) STRICT, WITHOUT ROWID;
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
CREATE INDEX movements_by_warehouse ON movements (warehouse, position);
CREATE INDEX movements_by_cell ON movements (warehouse, sku, position);
CREATE INDEX movements_since_count ON movements (warehouse, sku, occurred_at) WHERE flow <> 0;
CREATE INDEX reservations_open ON reservations (id) WHERE is_open;
CREATE INDEX reservations_by_status ON reservations (status, id);
CREATE INDEX reservations_by_reference ON reservations (reference, id) WHERE reference IS NOT NULL;
CREATE INDEX reservations_by_customer ON reservations (customer, id) WHERE customer IS NOT NULL;
CREATE INDEX operations_with_effects ON operations (id) WHERE effects IS NOT NULL;
CREATE INDEX receipts_by_expiry ON receipts (expires_at);
CREATE INDEX zones_by_revision ON zones (revision);
CREATE INDEX warehouses_by_revision ON warehouses (revision);
CREATE INDEX products_by_revision ON products (revision);
CREATE INDEX api_keys_by_revision ON api_keys (revision);
CREATE INDEX cells_by_sku ON cells (sku);
CREATE INDEX journal_pages_by_entry ON journal_pages (partition_number, last_entry);
CREATE INDEX pools_unsent ON pools (warehouse, sku) WHERE pool LIKE 'unsent/%';
CREATE VIEW unsellable_stock AS
SELECT warehouse, sku, pool AS state, on_hand FROM pools WHERE pool IN ('damaged', 'quality_control', 'set_aside');
CREATE VIEW inbound_lines AS
SELECT h.warehouse, substr(h.pool, 9) AS inbound, nullif(h.sku, '*') AS from_warehouse,
    date('2000-01-01', h.unit_cost || ' days') AS expected_on, h.safety_stock > 0 AS closed,
    l.sku, l.safety_stock AS quantity, l.on_hand AS received
FROM pools h JOIN pools l ON l.warehouse = h.warehouse AND l.pool = 'received/' || substr(h.pool, 9)
WHERE h.pool LIKE 'inbound/%';
CREATE INDEX pool_movements_by_counter ON pool_movements (warehouse, pool, sku, occurred_at);
CREATE INDEX pool_movements_unsellable ON pool_movements (warehouse, position)
WHERE pool IN ('damaged', 'quality_control', 'set_aside');
CREATE INDEX waiting_lines_by_reservation ON waiting_lines (reservation_id);
CREATE INDEX reservations_by_channel ON reservations (channel, id) WHERE channel IS NOT NULL;
CREATE INDEX reservations_promised ON reservations (id) WHERE late_from IS NOT NULL;
CREATE INDEX reservations_paused ON reservations (id) WHERE paused;
CREATE INDEX sellers_by_revision ON sellers (revision);
CREATE INDEX carriers_by_revision ON carriers (revision);
CREATE INDEX channels_by_revision ON channels (revision);
CREATE INDEX rate_cards_by_revision ON rate_cards (revision);
CREATE INDEX zone_charts_by_revision ON zone_charts (revision);
CREATE INDEX reservation_steps_by_reservation ON reservation_steps (reservation_id, position);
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
CREATE INDEX shipments_by_warehouse ON shipments (warehouse, status, reservation_id, shipment);
CREATE INDEX shipments_accepted ON shipments (warehouse, status, reservation_id, shipment) WHERE accepted;
CREATE INDEX shipments_waiting ON shipments (warehouse, status, reservation_id, shipment) WHERE awaits IS NOT NULL;
CREATE INDEX shipments_ready ON shipments (collect_by) WHERE pickup = 'ready';
CREATE VIEW shipment_lines AS
SELECT s.reservation_id, s.shipment, CAST(json_extract(figures.value, '$[0]') AS integer) AS line, s.warehouse, k.sku,
    s.status, s.ships_on, CAST(json_extract(figures.value, '$[2]') AS integer) AS quantity,
    CAST(json_extract(figures.value, '$[3]') AS integer) AS shipped,
    CAST(json_extract(figures.value, '$[4]') AS integer) AS cancelled,
    CAST(json_extract(figures.value, '$[5]') AS integer) AS returned
FROM shipments s, json_each(s.lines) figures
JOIN reservation_skus k ON k.reservation_id = s.reservation_id AND k.sku = json_extract(figures.value, '$[1]');
COMMIT;
