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
INSERT INTO _sqlx_migrations VALUES(1,'ledger','2027-01-01 09:08:42',1,X'b8e31fdba0797dab842f07143428ef50c025b04034ff9875d8be1c9d5d34db3ff147fe3fc7e98b2bf9174a8d009da2ff',3761264);
INSERT INTO _sqlx_migrations VALUES(2,'log','2027-01-01 09:08:42',1,X'bf13afb328b4c3d937b398bafab1fa509997d0dedad87206dbbe4ad7951d05b106881223898d08546fadb8a7241360bb',8288812);
CREATE TABLE installation (
    singleton  integer PRIMARY KEY CHECK (singleton = 1),
    id         text NOT NULL,
    partitions integer NOT NULL
) STRICT;
INSERT INTO installation VALUES(1,'cf94dca5-97ff-4f48-b7d9-1b348d6c6f5b',3);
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
INSERT INTO partitions VALUES(0,-4695348832157691811,14,1547573067546380815,0,6272);
INSERT INTO partitions VALUES(1,892414311511543999,33,-5552637916440349479,0,13106);
INSERT INTO partitions VALUES(2,3697172324348965134,28,-4132114299692255445,0,8419);
CREATE TABLE journal_links (
    partition_number integer NOT NULL,
    entry            integer NOT NULL,
    link             integer NOT NULL, earlier_links blob,
    PRIMARY KEY (partition_number, entry)
) STRICT, WITHOUT ROWID;
INSERT INTO journal_links VALUES(0,1,-6529928264594238090,X'');
INSERT INTO journal_links VALUES(0,2,-4027270997462577485,X'');
INSERT INTO journal_links VALUES(0,3,9218106639782617367,X'');
INSERT INTO journal_links VALUES(0,4,2001186865005294214,X'');
INSERT INTO journal_links VALUES(0,5,-3440007627268389778,X'');
INSERT INTO journal_links VALUES(0,6,-413830853219619333,X'');
INSERT INTO journal_links VALUES(0,7,-4849838601164094754,X'');
INSERT INTO journal_links VALUES(0,8,8480169750607989964,X'');
INSERT INTO journal_links VALUES(0,9,-6690940413542125437,X'');
INSERT INTO journal_links VALUES(0,10,5229653458759180493,X'');
INSERT INTO journal_links VALUES(0,11,-6607194338838983359,X'');
INSERT INTO journal_links VALUES(0,12,-5955040729113452324,X'');
INSERT INTO journal_links VALUES(0,13,-2287656929014047110,X'');
INSERT INTO journal_links VALUES(0,14,1547573067546380815,X'');
INSERT INTO journal_links VALUES(1,1,-4075959878085656216,X'');
INSERT INTO journal_links VALUES(1,2,6772927315428736793,X'');
INSERT INTO journal_links VALUES(1,3,1572874039706711666,X'');
INSERT INTO journal_links VALUES(1,4,3056395890762988999,X'');
INSERT INTO journal_links VALUES(1,5,3691440417677281181,X'');
INSERT INTO journal_links VALUES(1,6,-5750191396536346542,X'');
INSERT INTO journal_links VALUES(1,7,883530821948652082,X'');
INSERT INTO journal_links VALUES(1,8,2812829866580779678,X'');
INSERT INTO journal_links VALUES(1,9,9019951324994683318,X'');
INSERT INTO journal_links VALUES(1,11,2215060684752059343,X'e3aaaa6af09a6a39');
INSERT INTO journal_links VALUES(1,13,-8723860631790694720,X'bd1a06fa1debbf10');
INSERT INTO journal_links VALUES(1,14,-1582498219000598379,X'');
INSERT INTO journal_links VALUES(1,15,-7425721390410939202,X'');
INSERT INTO journal_links VALUES(1,16,-6672268397969843896,X'');
INSERT INTO journal_links VALUES(1,17,2417367119353780986,X'');
INSERT INTO journal_links VALUES(1,18,1378152958358320234,X'');
INSERT INTO journal_links VALUES(1,19,-7011225132001570295,X'');
INSERT INTO journal_links VALUES(1,20,606555705530098755,X'');
INSERT INTO journal_links VALUES(1,21,5153537425368995316,X'');
INSERT INTO journal_links VALUES(1,22,6632322398530182669,X'');
INSERT INTO journal_links VALUES(1,23,2018543853288446207,X'');
INSERT INTO journal_links VALUES(1,24,5817440656023870237,X'');
INSERT INTO journal_links VALUES(1,25,7445484462505496537,X'');
INSERT INTO journal_links VALUES(1,26,-1451980865819466498,X'');
INSERT INTO journal_links VALUES(1,27,-2783796288306355684,X'');
INSERT INTO journal_links VALUES(1,28,3713287758624742691,X'');
INSERT INTO journal_links VALUES(1,30,4458321504553477222,X'8e1462638191e91b');
INSERT INTO journal_links VALUES(1,32,-4136453243519059127,X'5ecff28975a3254c');
INSERT INTO journal_links VALUES(1,33,-5552637916440349479,X'');
INSERT INTO journal_links VALUES(2,1,7270017674998082726,X'');
INSERT INTO journal_links VALUES(2,2,2320815585686988402,X'');
INSERT INTO journal_links VALUES(2,3,548673084850302598,X'');
INSERT INTO journal_links VALUES(2,5,2348089636098874017,X'c0a70a318acb8d90');
INSERT INTO journal_links VALUES(2,7,-196220907173313089,X'ab7c88653c9285c8');
INSERT INTO journal_links VALUES(2,9,877351336384253472,X'9c1e76985052eabf');
INSERT INTO journal_links VALUES(2,11,-5940493165901693650,X'5df1d9b642bfa8c2');
INSERT INTO journal_links VALUES(2,13,5604222216132857202,X'a85de0fad6d31fd6');
INSERT INTO journal_links VALUES(2,14,-2995261798502446241,X'');
INSERT INTO journal_links VALUES(2,16,-207781547066764929,X'c97f116566d79efb');
INSERT INTO journal_links VALUES(2,17,5099453127982133239,X'');
INSERT INTO journal_links VALUES(2,18,5707585450066146842,X'');
INSERT INTO journal_links VALUES(2,19,-8995212862621352287,X'');
INSERT INTO journal_links VALUES(2,20,-5939792294054588533,X'');
INSERT INTO journal_links VALUES(2,21,-4996150234504206565,X'');
INSERT INTO journal_links VALUES(2,22,904179105530283867,X'');
INSERT INTO journal_links VALUES(2,23,-9109113196449284187,X'');
INSERT INTO journal_links VALUES(2,24,4838850496418646106,X'');
INSERT INTO journal_links VALUES(2,25,-6443394440630948354,X'');
INSERT INTO journal_links VALUES(2,26,-3626951807047404387,X'');
INSERT INTO journal_links VALUES(2,27,5420340897191189240,X'');
INSERT INTO journal_links VALUES(2,28,-4132114299692255445,X'');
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
INSERT INTO cells VALUES('east','A',1803,1000,0,2,0,0,2,1000,0,NULL,'2027-01-01T09:08:42.829695Z',0,0,4);
INSERT INTO cells VALUES('north','CUP',3367,9,0,0,0,0,4,9,0,NULL,'2027-01-01T09:08:42.942307Z',0,0,0);
INSERT INTO cells VALUES('north','LATER',3367,0,0,0,0,0,1,0,0,NULL,'2027-01-01T09:08:42.897257Z',0,0,0);
INSERT INTO cells VALUES('north','LEG',3367,83,0,9,0,0,5,83,0,NULL,'2027-01-01T09:08:42.910746Z',0,0,0);
INSERT INTO cells VALUES('north','NEW',3367,2,2,0,0,0,2,2,0,NULL,'2027-01-01T09:08:42.880246Z',0,0,0);
INSERT INTO cells VALUES('north','TOP',3367,19,0,1,0,0,3,20,0,'2027-01-01T09:08:42.913320Z','2027-01-01T09:08:42.918029Z',0,0,0);
INSERT INTO cells VALUES('soho','BOOK',907,8,0,2,0,0,4,8,0,NULL,'2027-01-01T09:08:42.868092Z',0,0,0);
INSERT INTO cells VALUES('soho','LEG',907,0,0,0,0,0,1,0,0,NULL,'2027-01-01T09:08:42.908337Z',0,0,0);
INSERT INTO cells VALUES('south','B',3846,0,0,0,0,0,3,-1,1,'2027-01-01T09:08:42.757154Z','2027-01-01T09:08:42.803552Z',0,0,0);
INSERT INTO cells VALUES('south','찻잔',3846,8,0,2,1,250,4,-1,0,'2027-01-01T09:08:42.757154Z','2027-01-01T09:08:42.811228Z',0,0,0);
INSERT INTO cells VALUES('spare','CUP',2465,8,0,2,0,0,3,8,0,NULL,'2027-01-01T09:08:42.947939Z',0,0,0);
INSERT INTO cells VALUES('west','B',2000,999,0,1,0,0,8,999,0,NULL,'2027-01-01T09:08:42.828316Z',0,0,0);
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
INSERT INTO movements VALUES(1,'2027-01-01T09:08:42.741473Z','2027-01-01T09:08:42.741473Z','east','A','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(2,'2027-01-01T09:08:42.748140Z','2027-01-01T09:08:42.748140Z','west','B','received',NULL,'admin',NULL,1000,0,0,1000,1000,0,0,0,0,1);
INSERT INTO movements VALUES(3,'2027-01-01T09:08:42.757774Z','2027-01-01T09:08:42.757154Z','south','B','counted',NULL,'admin',NULL,1,0,0,0,1,0,0,0,0,1);
INSERT INTO movements VALUES(4,'2027-01-01T09:08:42.757774Z','2027-01-01T09:08:42.757154Z','south','찻잔','counted',NULL,'admin',NULL,9,0,0,0,9,0,0,0,0,1);
INSERT INTO movements VALUES(5,'2027-01-01T09:08:42.760322Z','2027-01-01T09:08:42.760322Z','south','찻잔','settings',NULL,'admin',NULL,0,0,0,0,9,0,0,1,250,2);
INSERT INTO movements VALUES(7,'2027-01-01T09:08:42.787397Z','2027-01-01T09:08:42.787397Z','south','B','confirmed',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',0,0,1,0,1,0,1,0,0,2);
INSERT INTO movements VALUES(8,'2027-01-01T09:08:42.787397Z','2027-01-01T09:08:42.787397Z','south','찻잔','confirmed',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',0,0,3,0,9,0,3,1,250,3);
INSERT INTO movements VALUES(9,'2027-01-01T09:08:42.789761Z','2027-01-01T09:08:42.789761Z','west','B','confirmed',NULL,'admin','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',0,0,1,0,1000,0,1,0,0,2);
INSERT INTO movements VALUES(12,'2027-01-01T09:08:42.799818Z','2027-01-01T09:08:42.799818Z','west','B','shipped',NULL,'admin','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',-1,0,-1,-1,999,0,0,0,0,3);
INSERT INTO movements VALUES(13,'2027-01-01T09:08:42.801727Z','2027-01-01T09:08:42.801727Z','west','B','rerouted',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',0,0,1,0,999,0,1,0,0,4);
INSERT INTO movements VALUES(15,'2027-01-01T09:08:42.803552Z','2027-01-01T09:08:42.803552Z','south','B','rerouted',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',-1,0,-1,-1,0,0,0,0,0,3);
INSERT INTO movements VALUES(18,'2027-01-01T09:08:42.811228Z','2027-01-01T09:08:42.811228Z','south','찻잔','shipped',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',-1,0,-1,-1,8,0,2,1,250,4);
INSERT INTO movements VALUES(19,'2027-01-01T09:08:42.809795Z','2027-01-01T09:08:42.809795Z','west','B','cancelled',NULL,'admin','01a2d082-30a3-7dd7-ad5b-d98044de4617',0,0,-1,0,999,0,0,0,0,5);
INSERT INTO movements VALUES(20,'2027-01-01T09:08:42.814561Z','2027-01-01T09:08:42.814561Z','west','B','confirmed',NULL,'admin','01a2d082-30bd-711d-b886-517b5c3c9df9',0,0,1,0,999,0,1,0,0,6);
INSERT INTO movements VALUES(21,'2027-01-01T09:08:42.821817Z','2027-01-01T09:08:42.821817Z','west','B','rolled_back',NULL,'stockroute','01a2d082-30bd-711d-b886-517b5c3c9df9',0,0,-1,0,999,0,0,0,0,7);
INSERT INTO movements VALUES(22,'2027-01-01T09:08:42.828316Z','2027-01-01T09:08:42.828316Z','west','B','confirmed',NULL,'admin','01a2d082-30cb-711d-9fed-1012733871c4',0,0,1,0,999,0,1,0,0,8);
INSERT INTO movements VALUES(24,'2027-01-01T09:08:42.829695Z','2027-01-01T09:08:42.829695Z','east','A','confirmed',NULL,'admin','01a2d082-30cb-711d-9fed-1012733871c4',0,0,2,0,1000,0,2,0,0,2);
INSERT INTO movements VALUES(25,'2027-01-01T09:08:42.836987Z','2027-01-01T09:08:42.836987Z','soho','BOOK','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(26,'2027-01-01T09:08:42.839824Z','2027-01-01T09:08:42.839824Z','north','TOP','received',NULL,'admin',NULL,20,0,0,20,20,0,0,0,0,1);
INSERT INTO movements VALUES(27,'2027-01-01T09:08:42.839824Z','2027-01-01T09:08:42.839824Z','north','LEG','received',NULL,'admin',NULL,90,0,0,90,90,0,0,0,0,1);
INSERT INTO movements VALUES(28,'2027-01-01T09:08:42.839824Z','2027-01-01T09:08:42.839824Z','north','GONE','received',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(32,'2027-01-01T09:08:42.848825Z','2027-01-01T09:08:42.848825Z','soho','BOOK','confirmed',NULL,'admin','01a2d082-30e0-7ffd-8110-f496ad94225f',0,0,2,0,9,0,2,0,0,2);
INSERT INTO movements VALUES(33,'2027-01-01T09:08:42.850836Z','2027-01-01T09:08:42.850836Z','north','LEG','confirmed',NULL,'admin','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',0,0,4,0,90,0,4,0,0,2);
INSERT INTO movements VALUES(34,'2027-01-01T09:08:42.850836Z','2027-01-01T09:08:42.850836Z','north','TOP','confirmed',NULL,'admin','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',0,0,1,0,20,0,1,0,0,2);
INSERT INTO movements VALUES(36,'2027-01-01T09:08:42.859282Z','2027-01-01T09:08:42.859282Z','soho','BOOK','confirmed',NULL,'admin','01a2d082-30ea-703b-94d2-6ec5432b7c9d',0,0,1,0,9,0,3,0,0,3);
INSERT INTO movements VALUES(40,'2027-01-01T09:08:42.868092Z','2027-01-01T09:08:42.868092Z','soho','BOOK','shipped',NULL,'admin','01a2d082-30ea-703b-94d2-6ec5432b7c9d',-1,0,-1,-1,8,0,2,0,0,4);
INSERT INTO movements VALUES(42,'2027-01-01T09:08:42.870407Z','2027-01-01T09:08:42.870407Z','north','NEW','expected',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(45,'2027-01-01T09:08:42.880246Z','2027-01-01T09:08:42.880246Z','north','NEW','received',NULL,'admin',NULL,2,2,0,2,2,2,0,0,0,2);
INSERT INTO movements VALUES(46,'2027-01-01T09:08:42.890966Z','2027-01-01T09:08:42.890966Z','north','LATER','settings',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(48,'2027-01-01T09:08:42.899605Z','2027-01-01T09:08:42.899605Z','north','LEG','moved',NULL,'admin',NULL,-3,0,0,-3,87,0,4,0,0,3);
INSERT INTO movements VALUES(51,'2027-01-01T09:08:42.905903Z','2027-01-01T09:08:42.905903Z','north','LEG','transfer_made',NULL,'admin',NULL,0,0,9,0,87,0,13,0,0,4);
INSERT INTO movements VALUES(53,'2027-01-01T09:08:42.908337Z','2027-01-01T09:08:42.908337Z','soho','LEG','expected',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,1);
INSERT INTO movements VALUES(55,'2027-01-01T09:08:42.910746Z','2027-01-01T09:08:42.910746Z','north','LEG','transfer_shipped',NULL,'admin',NULL,-4,0,-4,-4,83,0,9,0,0,5);
INSERT INTO movements VALUES(56,'2027-01-01T09:08:42.918029Z','2027-01-01T09:08:42.913320Z','north','TOP','counted',NULL,'admin',NULL,-1,0,0,0,19,0,1,0,0,3);
INSERT INTO movements VALUES(57,'2027-01-01T09:08:42.920176Z','2027-01-01T09:08:42.920176Z','north','GONE','deleted',NULL,'admin',NULL,0,0,0,0,0,0,0,0,0,0);
INSERT INTO movements VALUES(58,'2027-01-01T09:08:42.925981Z','2027-01-01T09:08:42.925981Z','spare','CUP','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(59,'2027-01-01T09:08:42.927994Z','2027-01-01T09:08:42.927994Z','north','CUP','received',NULL,'admin',NULL,9,0,0,9,9,0,0,0,0,1);
INSERT INTO movements VALUES(60,'2027-01-01T09:08:42.930185Z','2027-01-01T09:08:42.930185Z','north','CUP','confirmed',NULL,'admin','01a2d082-3131-7248-8621-4767fa716c8e',0,0,2,0,9,0,2,0,0,2);
INSERT INTO movements VALUES(62,'2027-01-01T09:08:42.935818Z','2027-01-01T09:08:42.935818Z','north','CUP','amended',NULL,'admin','01a2d082-3131-7248-8621-4767fa716c8e',0,0,1,0,9,0,3,0,0,3);
INSERT INTO movements VALUES(65,'2027-01-01T09:08:42.940774Z','2027-01-01T09:08:42.940774Z','spare','CUP','rerouted',NULL,'admin','01a2d082-3131-7248-8621-4767fa716c8e',0,0,3,0,9,0,3,0,0,2);
INSERT INTO movements VALUES(68,'2027-01-01T09:08:42.945281Z','2027-01-01T09:08:42.945281Z','spare','CUP','shipped',NULL,'admin','01a2d082-3131-7248-8621-4767fa716c8e',-1,0,-1,-1,8,0,2,0,0,3);
INSERT INTO movements VALUES(72,'2027-01-01T09:08:42.942307Z','2027-01-01T09:08:42.942307Z','north','CUP','rerouted',NULL,'admin','01a2d082-3131-7248-8621-4767fa716c8e',0,0,-3,0,9,0,0,0,0,4);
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
INSERT INTO reservations VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',3543,'confirmed',1,4,NULL,NULL,'US',1570,'2027-01-01T09:08:42.787035Z','2027-01-01T09:08:42.811228Z',NULL,'{"id":"01a2d082-30a3-7dd7-ad5b-d98044de4617","status":"confirmed","version":4,"created_at":"2027-01-01T09:08:42.787035Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":1,"sku":"찻잔","quantity":3,"each":[250,0],"shipped":1}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"cancelled":1}]}],"shipments_made":2,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"rejections":[{"shipment":1,"warehouse":"south","reason":"broken","lines":[{"line":0,"sku":"B","quantity":1}]}],"promised_by":"2027-01-03"}','{"2":8256047578445791426}','2027-01-02T12:00:00.000000Z',0,NULL);
INSERT INTO reservations VALUES('01a2d082-30a5-7910-9d4c-7e0c50a8eedc',2320,'fulfilled',0,2,NULL,NULL,'US',100,'2027-01-01T09:08:42.789371Z','2027-01-01T09:08:42.798335Z',NULL,'{"id":"01a2d082-30a5-7910-9d4c-7e0c50a8eedc","status":"fulfilled","version":2,"created_at":"2027-01-01T09:08:42.789371Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","tracking":["1Z999"],"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1}','{"2":13549287292529073069}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d082-30cb-711d-9fed-1012733871c4',285,'confirmed',1,1,'order-1','ada','US',200,'2027-01-01T09:08:42.827732Z','2027-01-01T09:08:42.829695Z',NULL,'{"id":"01a2d082-30cb-711d-9fed-1012733871c4","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:08:42.827732Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}','{"2":8114640253420353977}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d082-30e0-7ffd-8110-f496ad94225f',4093,'confirmed',1,1,'weighed',NULL,'US',205,'2027-01-01T09:08:42.848541Z','2027-01-01T09:08:42.848825Z',NULL,'{"id":"01a2d082-30e0-7ffd-8110-f496ad94225f","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:08:42.848541Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}','{}','2027-01-02T12:00:00.000000Z',0,NULL);
INSERT INTO reservations VALUES('01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',3062,'confirmed',1,1,'kit',NULL,'US',100,'2027-01-01T09:08:42.850323Z','2027-01-01T09:08:42.853324Z',NULL,'{"id":"01a2d082-30e2-7bf6-b2eb-c8efc7a2e890","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:08:42.850323Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}','{"1":4261917961395178820}',NULL,0,'market');
INSERT INTO reservations VALUES('01a2d082-30ea-703b-94d2-6ec5432b7c9d',59,'fulfilled',0,3,'collected',NULL,'US',0,'2027-01-01T09:08:42.858838Z','2027-01-01T09:08:42.866687Z',NULL,'{"id":"01a2d082-30ea-703b-94d2-6ec5432b7c9d","status":"fulfilled","version":3,"reference":"collected","created_at":"2027-01-01T09:08:42.858838Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0],"shipped":1}]}],"shipments_made":1,"promised_by":"2027-01-01","acceptances":[{"shipment":1,"at":"2027-01-01T09:08:42.862923Z"}],"pickups":[{"shipment":1,"ready_by":"2027-01-01T11:09:00Z","ready_at":"2027-01-01T09:08:42.862923Z","collect_by":"2027-01-08T09:08:42.862923Z","is_reported":false}]}','{"1":11919706119167948529}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d082-30f8-783d-a597-4b09cbf506db',2109,'confirmed',1,1,'preordered',NULL,'US',100,'2027-01-01T09:08:42.872281Z','2027-01-01T09:08:42.874078Z',NULL,'{"id":"01a2d082-30f8-783d-a597-4b09cbf506db","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:08:42.872281Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}','{"1":2905355515038899308}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d082-3110-72f2-b43b-8b3b85f0e6a6',754,'confirmed',1,1,'backordered',NULL,'US',100,'2027-01-01T09:08:42.896932Z','2027-01-01T09:08:42.897257Z',NULL,'{"id":"01a2d082-3110-72f2-b43b-8b3b85f0e6a6","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:08:42.896932Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}','{}',NULL,0,NULL);
INSERT INTO reservations VALUES('01a2d082-3131-7248-8621-4767fa716c8e',584,'confirmed',1,7,'paid',NULL,'US',900,'2027-01-01T09:08:42.929727Z','2027-01-01T09:08:42.950225Z',NULL,'{"id":"01a2d082-3131-7248-8621-4767fa716c8e","status":"confirmed","version":7,"reference":"paid","created_at":"2027-01-01T09:08:42.929727Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1,"returned":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"paused":true,"pause_reason":"fraud check","acceptances":[{"shipment":2,"at":"2027-01-01T09:08:42.943136Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}],"returns":[{"shipment":2,"at":"2027-01-01T09:08:42.947672Z","restocked_in":"spare","state":"damaged","reason":"chipped","lines":[{"line":0,"sku":"CUP","quantity":1}]}]}','{"1":16234595278121059889}',NULL,1,NULL);
CREATE TABLE legs (
    partition_number integer NOT NULL,
    reservation_id   text NOT NULL,
    document         text NOT NULL,
    PRIMARY KEY (partition_number, reservation_id)
) STRICT;
INSERT INTO legs VALUES(2,'01a2d082-30cb-711d-9fed-1012733871c4','{"id":"01a2d082-30cb-711d-9fed-1012733871c4","share":{"attempt":8114640253420353977,"claims":[[{"cell":["west","B"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(1,'01a2d082-30e2-7bf6-b2eb-c8efc7a2e890','{"id":"01a2d082-30e2-7bf6-b2eb-c8efc7a2e890","share":{"attempt":4261917961395178820,"claims":[[{"cell":["north","LEG"]},{"on_hand":0,"held":0,"committed":4}],[{"cell":["north","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/cap/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}],[{"cell":["north/protected/market/1","TOP"]},{"on_hand":0,"held":0,"committed":1}]],"expires_at":null},"prepared":null}');
INSERT INTO legs VALUES(1,'01a2d082-30f8-783d-a597-4b09cbf506db','{"id":"01a2d082-30f8-783d-a597-4b09cbf506db","share":{"attempt":2905355515038899308,"claims":[[{"cell":["north/incoming/PO-1","NEW"]},{"on_hand":0,"held":0,"committed":3}]],"expires_at":null},"prepared":null}');
CREATE TABLE operations (
    id             text NOT NULL,
    bucket         integer NOT NULL,
    fingerprint    integer NOT NULL,
    expires_at     text NOT NULL,
    reservation_id text,
    effects        text,
    PRIMARY KEY (expires_at, id)
) STRICT, WITHOUT ROWID;
INSERT INTO operations VALUES('06fe8827-c6fb-31d0-ed95-02c5e0f6866f',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('10f67f18-137e-c7bc-4608-e431780c5ad7',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('1b62383d-93a8-28f3-8962-85100b820e82',2320,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',NULL);
INSERT INTO operations VALUES('20d5984d-e96e-2862-16ca-622f848c47b2',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('29deb850-ceca-63a7-4197-8c384b65015f',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('29fd077b-39ac-677e-124a-7b0379eb62c7',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('3494d211-0fc8-182c-616f-b703308d9148',907,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('37135600-635d-72fc-2b49-6a84e55633af',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'uuauaaa');
INSERT INTO operations VALUES('49a459a0-a65f-663c-822a-d66ea5b6f6e5',2109,0,'2100-01-01T00:00:00.000000Z','01a2d082-30f8-783d-a597-4b09cbf506db',NULL);
INSERT INTO operations VALUES('5847933d-b155-9ec8-7991-c629336660df',59,0,'2100-01-01T00:00:00.000000Z','01a2d082-30ea-703b-94d2-6ec5432b7c9d',NULL);
INSERT INTO operations VALUES('5860191a-ed78-057f-e8ed-6a89910f1ca6',2465,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('59a01652-84ad-4363-e5a6-3dc20dd257e1',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'uaaaa');
INSERT INTO operations VALUES('615c6663-c3ab-61e7-cfe2-98731745087d',3543,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a3-7dd7-ad5b-d98044de4617',NULL);
INSERT INTO operations VALUES('62067170-5447-e8c3-468d-17be4176c94c',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('6af2aa9e-9024-5ceb-c808-2bb433429157',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('6c1f7326-cbd8-69b9-c037-6a0c069dec65',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('6eee53bf-0ee6-159e-1b33-fbfb0df3a22a',285,2621644696163304908,'2100-01-01T00:00:00.000000Z','01a2d082-30cb-711d-9fed-1012733871c4',NULL);
INSERT INTO operations VALUES('73e9f46b-e17e-34c0-e659-8a70d79ee743',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('83253840-4644-e832-ebc4-88b5fa0cd892',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('8e787208-4987-830f-ca3d-0ddd52807d96',907,0,'2100-01-01T00:00:00.000000Z',NULL,'aaaaa');
INSERT INTO operations VALUES('8f414abc-b55d-3d0e-1d56-bf4592732b4a',3543,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a3-7dd7-ad5b-d98044de4617',NULL);
INSERT INTO operations VALUES('8fceb3b6-f768-f303-86d5-1a4ca2d41d46',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aauuaaua');
INSERT INTO operations VALUES('9bf81333-c391-5cba-b42a-a356029a9b12',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aa');
INSERT INTO operations VALUES('a149d947-0770-9c64-552e-950ab0003bc4',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('b0279dc6-d0a6-8632-6061-fc05e6e527f4',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('b3c77485-0217-bd8e-6d71-24a8d756fe64',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('bb74d9f5-5eb5-9018-9ad6-929c0bd84747',59,0,'2100-01-01T00:00:00.000000Z','01a2d082-30ea-703b-94d2-6ec5432b7c9d',NULL);
INSERT INTO operations VALUES('c19adf55-6711-a21b-20b0-93e5068041a6',59,0,'2100-01-01T00:00:00.000000Z','01a2d082-30ea-703b-94d2-6ec5432b7c9d',NULL);
INSERT INTO operations VALUES('d24a654a-b11b-5c0e-3395-b89a25d2f0f6',4093,0,'2100-01-01T00:00:00.000000Z','01a2d082-30e0-7ffd-8110-f496ad94225f',NULL);
INSERT INTO operations VALUES('d54ca680-d1e0-9d61-10fe-a8233c58a5ac',2000,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('d5e9cd79-e052-d8ca-ae2b-cef06d7480e9',3543,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a3-7dd7-ad5b-d98044de4617',NULL);
INSERT INTO operations VALUES('d950b137-c14a-57cf-0a77-caf203cd5219',1803,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('e7cd08ca-1311-61c1-3b84-d30be71c6534',2320,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',NULL);
INSERT INTO operations VALUES('e913a718-6f54-8f59-5dc4-59f34fbaacf6',3062,0,'2100-01-01T00:00:00.000000Z','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',NULL);
INSERT INTO operations VALUES('ef2ef063-84dc-19ad-1dd6-ceda6ce397fb',3846,0,'2100-01-01T00:00:00.000000Z',NULL,'a');
INSERT INTO operations VALUES('efb252e6-ecbb-5fd9-1363-e2f7ec161745',754,0,'2100-01-01T00:00:00.000000Z','01a2d082-3110-72f2-b43b-8b3b85f0e6a6',NULL);
INSERT INTO operations VALUES('f41da3de-444c-b340-3ddb-76be192786af',584,0,'2100-01-01T00:00:00.000000Z','01a2d082-3131-7248-8621-4767fa716c8e',NULL);
INSERT INTO operations VALUES('fa63dc93-15e2-b1aa-8c7a-8eb672073542',3543,0,'2100-01-01T00:00:00.000000Z','01a2d082-30a3-7dd7-ad5b-d98044de4617',NULL);
INSERT INTO operations VALUES('fdcc2085-1a52-6e93-530f-2c177a5babb3',3367,0,'2100-01-01T00:00:00.000000Z',NULL,'aaa');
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
INSERT INTO api_keys VALUES('af209dd1-2dd9-404c-80bd-3175e5109eef',6,0,'{"id":"af209dd1-2dd9-404c-80bd-3175e5109eef","name":"seller","role":"seller","seller":"kiln","warehouses":[],"rate_limit":500,"created_at":"2027-01-01T09:08:42.785753Z","digest":"e83c3c3f4a5c45a2f420cae70de808329bc39f806b9672bff52ed19c07856c96"}',0,NULL);
INSERT INTO api_keys VALUES('065ec538-a6ca-40c8-8dab-9e3b6b3974c7',14,0,'{"id":"065ec538-a6ca-40c8-8dab-9e3b6b3974c7","name":"checkout","role":"checkout","seller":null,"warehouses":[],"rate_limit":null,"created_at":"2027-01-01T09:08:42.845399Z","digest":"230579c98a22f26b74515b85c89982f6d3a91825014a1fb383808f1a0f7a1224"}',0,'market');
INSERT INTO api_keys VALUES('6ade0fbb-0ebc-4671-b022-adb86c1ccf8d',15,0,'{"id":"6ade0fbb-0ebc-4671-b022-adb86c1ccf8d","name":"warehouse","role":"warehouse","seller":null,"warehouses":["north"],"rate_limit":null,"created_at":"2027-01-01T09:08:42.846282Z","digest":"38a027d1b9488d6973e1cd71577c662eb3d9ef726e25d3c52e3191a2c2f76d26"}',1,NULL);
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
INSERT INTO sinks VALUES('57ff6aed-f085-4415-a22b-d79fe1af3c56','webhook','',0,NULL,0,1,'{"cursor":"5-9-2944fde9639f87ea","failure":null,"endpoint":{"url":"http://127.0.0.1:15232/","filter":{"types":["stock.short"],"warehouses":[]},"secret":"whsec_Lmei/Itnoqouspcw4ZCoz61N9brTxlEdjgD80QGY5xQ="},"basis":"","logged":0}');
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
INSERT INTO journal_pages VALUES(1,2,28,438,8419,'2027-01-01T09:08:42.989146Z',X'02b60100005200000002000100f2211cc6a7c7eff387f72b4b38eb53ea9a5af8000663fe7c91125a0000018e0000000b633a73706172653a435550000000083600053f0002020011030700110806000b02007b0663fe7c9067011600fc4344000000ba0000002e0561646d696e09636f6e6669726d6564000101011016e6853dacbb7ee24ebf843ed7273cce00f0b4bbb30df0d6f7ae07de0e011001a2d082316c775e84f7b7383959f006000000000062003b003ff074000302002d026841001e011200b50101066c6f6767656400b47c00f2170002555301053130303031000000010343555002000101057370617265087374616e646172646700062b00fd0901024e5939b4c876be5f44402b8716d9ce7f52c0030184073900f0121708025c66dd91408407840700d61f010100000001000343555001000000000001');
CREATE TABLE projected (
    partition_number integer PRIMARY KEY,
    entry            integer NOT NULL,
    logged_bytes     integer NOT NULL
) STRICT;
INSERT INTO projected VALUES(0,14,6272);
INSERT INTO projected VALUES(1,33,13106);
INSERT INTO projected VALUES(2,27,7981);
CREATE TABLE projection (
    singleton         integer PRIMARY KEY CHECK (singleton = 1),
    window_number     integer NOT NULL,
    pages             text    NOT NULL,
    ticket            integer NOT NULL,
    beat              integer NOT NULL,
    took_microseconds integer NOT NULL
) STRICT;
INSERT INTO projection VALUES(1,18,'[1]',5163514703481342740,0,1458);
CREATE TABLE table_groups (
    name          text PRIMARY KEY,
    window_number integer NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO table_groups VALUES('orders',17);
INSERT INTO table_groups VALUES('steps',17);
INSERT INTO table_groups VALUES('stock',17);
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
INSERT INTO pools VALUES('north','allocations/market','*',3367,1,0,0,0,0,1,1,0,NULL,'2027-01-01T09:08:42.850836Z');
INSERT INTO pools VALUES('north','arrived/PO-1','NEW',3367,2,0,0,0,0,1,2,0,NULL,'2027-01-01T09:08:42.880246Z');
INSERT INTO pools VALUES('north','backorder','LATER',3367,4,0,1,0,0,2,4,0,NULL,'2027-01-01T09:08:42.897257Z');
INSERT INTO pools VALUES('north','cap/market/1','TOP',3367,5,0,1,0,5,3,5,0,NULL,'2027-01-01T09:08:42.850836Z');
INSERT INTO pools VALUES('north','damaged','LEG',3367,3,0,0,0,0,1,3,0,NULL,'2027-01-01T09:08:42.899605Z');
INSERT INTO pools VALUES('north','inbound/PO-1','*',3367,2,0,0,0,72684,3,2,0,NULL,'2027-01-01T09:08:42.880246Z');
INSERT INTO pools VALUES('north','incoming/PO-1','NEW',3367,5,0,3,0,0,2,5,0,NULL,'2027-01-01T09:08:42.880246Z');
INSERT INTO pools VALUES('north','protected/market/1','TOP',3367,2,0,1,0,2,3,2,0,NULL,'2027-01-01T09:08:42.850836Z');
INSERT INTO pools VALUES('north','received/PO-1','NEW',3367,2,0,0,5,0,2,2,0,NULL,'2027-01-01T09:08:42.880246Z');
INSERT INTO pools VALUES('north','shipped/6c1f7326-cbd8-69b9-c037-6a0c069dec65','LEG',3367,4,0,0,9,0,2,4,0,NULL,'2027-01-01T09:08:42.910746Z');
INSERT INTO pools VALUES('north','transfer/6c1f7326-cbd8-69b9-c037-6a0c069dec65','soho',3367,2,0,0,0,72684,3,2,0,NULL,'2027-01-01T09:08:42.910746Z');
INSERT INTO pools VALUES('north','unsent/6c1f7326-cbd8-69b9-c037-6a0c069dec65','LEG',3367,5,0,0,0,0,2,5,0,NULL,'2027-01-01T09:08:42.910746Z');
INSERT INTO pools VALUES('soho','inbound/6c1f7326-cbd8-69b9-c037-6a0c069dec65','north',907,1,0,0,0,72684,2,1,0,NULL,'2027-01-01T09:08:42.908337Z');
INSERT INTO pools VALUES('soho','incoming/6c1f7326-cbd8-69b9-c037-6a0c069dec65','LEG',907,9,0,0,0,0,1,9,0,NULL,'2027-01-01T09:08:42.908337Z');
INSERT INTO pools VALUES('soho','received/6c1f7326-cbd8-69b9-c037-6a0c069dec65','LEG',907,0,0,0,9,0,1,0,0,NULL,'2027-01-01T09:08:42.908337Z');
INSERT INTO pools VALUES('spare','damaged','CUP',2465,1,0,0,0,0,1,1,0,NULL,'2027-01-01T09:08:42.947939Z');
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
INSERT INTO pool_movements VALUES(29,'2027-01-01T09:08:42.843932Z','2027-01-01T09:08:42.843932Z','north','protected/market/1','TOP','allocated',NULL,'admin',0,0,0,0,2,1);
INSERT INTO pool_movements VALUES(30,'2027-01-01T09:08:42.843932Z','2027-01-01T09:08:42.843932Z','north','cap/market/1','TOP','allocated',NULL,'admin',0,0,0,0,5,1);
INSERT INTO pool_movements VALUES(41,'2027-01-01T09:08:42.870407Z','2027-01-01T09:08:42.870407Z','north','inbound/PO-1','*','expected',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(44,'2027-01-01T09:08:42.880246Z','2027-01-01T09:08:42.880246Z','north','received/PO-1','NEW','received',NULL,'admin',2,2,2,5,0,2);
INSERT INTO pool_movements VALUES(49,'2027-01-01T09:08:42.899605Z','2027-01-01T09:08:42.899605Z','north','damaged','LEG','moved',NULL,'admin',3,3,3,0,0,1);
INSERT INTO pool_movements VALUES(50,'2027-01-01T09:08:42.905903Z','2027-01-01T09:08:42.905903Z','north','transfer/6c1f7326-cbd8-69b9-c037-6a0c069dec65','soho','transfer_made',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(52,'2027-01-01T09:08:42.908337Z','2027-01-01T09:08:42.908337Z','soho','inbound/6c1f7326-cbd8-69b9-c037-6a0c069dec65','north','expected',NULL,'admin',1,1,1,0,72684,2);
INSERT INTO pool_movements VALUES(54,'2027-01-01T09:08:42.910746Z','2027-01-01T09:08:42.910746Z','north','transfer/6c1f7326-cbd8-69b9-c037-6a0c069dec65','soho','transfer_shipped',NULL,'admin',1,1,2,0,72684,3);
INSERT INTO pool_movements VALUES(70,'2027-01-01T09:08:42.947939Z','2027-01-01T09:08:42.947939Z','spare','damaged','CUP','returned',NULL,'admin',1,1,1,0,0,1);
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
INSERT INTO waiting_lines VALUES('north','PO-1','NEW',0,'01a2d082-30f8-783d-a597-4b09cbf506db',1,3,'2199-01-01',0);
INSERT INTO waiting_lines VALUES('north','backorder','LATER',0,'01a2d082-3110-72f2-b43b-8b3b85f0e6a6',1,1,'2027-01-01',0);
CREATE TABLE net_counts (
    warehouse      text NOT NULL,
    sku            text NOT NULL,
    counted_at     text NOT NULL,
    orders_through text NOT NULL,
    PRIMARY KEY (warehouse, sku)
) STRICT, WITHOUT ROWID;
INSERT INTO net_counts VALUES('north','TOP','2027-01-01T09:08:42.913320Z','2027-01-01T09:08:42.912889Z');
CREATE TABLE deleted_cells (
    sku        text NOT NULL,
    warehouse  text NOT NULL,
    version    integer NOT NULL,
    deleted_at text NOT NULL,
    PRIMARY KEY (sku, warehouse)
) STRICT, WITHOUT ROWID;
INSERT INTO deleted_cells VALUES('GONE','north',1,'2027-01-01T09:08:42.920176Z');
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
INSERT INTO reservation_steps VALUES(6,'2027-01-01T09:08:42.787397Z','confirmed','01a2d082-30a3-7dd7-ad5b-d98044de4617',1,'admin','{"id":"01a2d082-30a3-7dd7-ad5b-d98044de4617","status":"confirmed","version":1,"created_at":"2027-01-01T09:08:42.787035Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1},{"sku":"찻잔","quantity":3},{"sku":"CARD","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":1570,"shipments":[{"number":1,"warehouse":"south","service":"standard","distance_km":1203.0385091122316,"cost":1570,"shipping_cost":820,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","capacity":5,"lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]},{"line":1,"sku":"찻잔","quantity":3,"each":[250,0]}]}],"shipments_made":1,"untracked":[{"line":2,"sku":"CARD","quantity":1,"each":[0,0]}],"promised_by":"2027-01-03"}',NULL);
INSERT INTO reservation_steps VALUES(10,'2027-01-01T09:08:42.791278Z','confirmed','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',1,'admin','{"id":"01a2d082-30a5-7910-9d4c-7e0c50a8eedc","status":"confirmed","version":1,"created_at":"2027-01-01T09:08:42.789371Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"B","quantity":1,"warehouse":"west"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":1}',NULL);
INSERT INTO reservation_steps VALUES(11,'2027-01-01T09:08:42.798335Z','shipped','01a2d082-30a5-7910-9d4c-7e0c50a8eedc',2,'admin','[[0,45],"\"status\":\"fulfilled\",\"version\":2,",[78,470],"\"tracking\":[\"1Z999\"],",[548,52],"0],\"shipped\":1}]}],",[607,19]]',10);
INSERT INTO reservation_steps VALUES(14,'2027-01-01T09:08:42.803552Z','rerouted','01a2d082-30a3-7dd7-ad5b-d98044de4617',2,'admin','[[0,66],"\"version\":2,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":100,\"shipping_cost\":100,\"ships_on\":\"2027-01-01\",",[648,52],[754,7],"\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',6);
INSERT INTO reservation_steps VALUES(16,'2027-01-01T09:08:42.808340Z','cancelled','01a2d082-30a3-7dd7-ad5b-d98044de4617',3,'admin','[[0,66],"\"version\":3,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0]}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',6);
INSERT INTO reservation_steps VALUES(17,'2027-01-01T09:08:42.811228Z','shipped','01a2d082-30a3-7dd7-ad5b-d98044de4617',4,'admin','[[0,66],"\"version\":4,",[78,324],"\"optimal\":false,",[417,231],"\"lines\":[{\"line\":1,\"sku\":\"찻잔\",\"quantity\":3,\"each\":[250,0],\"shipped\":1}]},{\"number\":2,\"warehouse\":\"west\",\"service\":\"standard\",\"distance_km\":3850.243380313595,\"cost\":0,\"shipping_cost\":0,\"ships_on\":\"2027-01-01\",",[648,52],"0],\"cancelled\":1}]}],\"shipments_made\":2,",[780,64],"\"rejections\":[{\"shipment\":1,\"warehouse\":\"south\",\"reason\":\"broken\",\"lines\":[{\"line\":0,\"sku\":\"B\",\"quantity\":1}]}],",[844,27]]',6);
INSERT INTO reservation_steps VALUES(23,'2027-01-01T09:08:42.829695Z','confirmed','01a2d082-30cb-711d-9fed-1012733871c4',1,'admin','{"id":"01a2d082-30cb-711d-9fed-1012733871c4","status":"confirmed","version":1,"reference":"order-1","customer":"ada","created_at":"2027-01-01T09:08:42.827732Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"A","quantity":2},{"sku":"B","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":200,"shipments":[{"number":1,"warehouse":"east","service":"standard","distance_km":42.41616623191249,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"A","quantity":2,"each":[0,0]}]},{"number":2,"warehouse":"west","service":"standard","distance_km":3850.243380313595,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":1,"sku":"B","quantity":1,"each":[0,0]}]}],"shipments_made":2,"quotas":[{"id":"719977a5-5b07-3caa-c374-155530ae1630","sku":"A","limit":2,"lines":[0]}]}',NULL);
INSERT INTO reservation_steps VALUES(31,'2027-01-01T09:08:42.848825Z','confirmed','01a2d082-30e0-7ffd-8110-f496ad94225f',1,'admin','{"id":"01a2d082-30e0-7ffd-8110-f496ad94225f","status":"confirmed","version":1,"reference":"weighed","created_at":"2027-01-01T09:08:42.848541Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":205,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":205,"shipping_cost":205,"transit_days":2,"ships_on":"2027-01-01","delivers_by":"2027-01-03","lines":[{"line":0,"sku":"BOOK","quantity":2,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-03","consignments":[{"shipment":1,"carrier":"heron","weighing":{"price":{"card":"heron","zone":"2","amount":205},"unit":"lb","hundredths":198,"parcels":1}}]}',NULL);
INSERT INTO reservation_steps VALUES(35,'2027-01-01T09:08:42.853324Z','confirmed','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',1,'admin','{"id":"01a2d082-30e2-7bf6-b2eb-c8efc7a2e890","status":"confirmed","version":1,"reference":"kit","created_at":"2027-01-01T09:08:42.850323Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"TABLE","quantity":1,"components":[{"sku":"TOP","quantity":1},{"sku":"LEG","quantity":4}]}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LEG","quantity":4,"each":[0,0]},{"line":0,"sku":"TOP","quantity":1,"each":[0,0]}]}],"shipments_made":1,"channel":"market","allotments":[{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"cap","revision":1},"units":1},{"warehouse":"north","sku":"TOP","allocation":{"channel":"market","limit":"protected","revision":1},"units":1}]}',NULL);
INSERT INTO reservation_steps VALUES(37,'2027-01-01T09:08:42.860788Z','confirmed','01a2d082-30ea-703b-94d2-6ec5432b7c9d',1,'admin','{"id":"01a2d082-30ea-703b-94d2-6ec5432b7c9d","status":"confirmed","version":1,"reference":"collected","created_at":"2027-01-01T09:08:42.858838Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"BOOK","quantity":1,"pickup":"soho"}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":0,"shipments":[{"number":1,"warehouse":"soho","service":"standard","distance_km":2.4477422516774676,"cost":0,"shipping_cost":0,"ships_on":"2027-01-01","delivers_by":"2027-01-01","lines":[{"line":0,"sku":"BOOK","quantity":1,"each":[0,0]}]}],"shipments_made":1,"promised_by":"2027-01-01","pickups":[{"shipment":1,"ready_by":"2027-01-01T11:09:00Z","ready_at":null,"collect_by":null,"is_reported":false}]}',NULL);
INSERT INTO reservation_steps VALUES(38,'2027-01-01T09:08:42.863163Z','ready','01a2d082-30ea-703b-94d2-6ec5432b7c9d',2,'admin','[[0,66],"\"version\":2,",[78,624],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:08:42.862923Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:08:42.862923Z\",\"collect_by\":\"2027-01-08T09:08:42.862923Z\",",[795,22]]',37);
INSERT INTO reservation_steps VALUES(39,'2027-01-01T09:08:42.866687Z','shipped','01a2d082-30ea-703b-94d2-6ec5432b7c9d',3,'admin','[[0,45],"\"status\":\"fulfilled\",\"version\":3,",[78,571],"0],\"shipped\":1}]}],",[656,46],"\"acceptances\":[{\"shipment\":1,\"at\":\"2027-01-01T09:08:42.862923Z\"}],",[702,59],"\"ready_at\":\"2027-01-01T09:08:42.862923Z\",\"collect_by\":\"2027-01-08T09:08:42.862923Z\",",[795,22]]',37);
INSERT INTO reservation_steps VALUES(43,'2027-01-01T09:08:42.874078Z','confirmed','01a2d082-30f8-783d-a597-4b09cbf506db',1,'admin','{"id":"01a2d082-30f8-783d-a597-4b09cbf506db","status":"confirmed","version":1,"reference":"preordered","created_at":"2027-01-01T09:08:42.872281Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"NEW","quantity":3,"split":false}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2199-01-01","lines":[{"line":0,"sku":"NEW","quantity":3,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"PO-1","expected_on":"2199-01-01","is_lost":false}]}',NULL);
INSERT INTO reservation_steps VALUES(47,'2027-01-01T09:08:42.897257Z','confirmed','01a2d082-3110-72f2-b43b-8b3b85f0e6a6',1,'admin','{"id":"01a2d082-3110-72f2-b43b-8b3b85f0e6a6","status":"confirmed","version":1,"reference":"backordered","created_at":"2027-01-01T09:08:42.896932Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"LATER","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"LATER","quantity":1,"each":[0,0]}]}],"shipments_made":1,"wait_until":"2199-01-01","waits":[{"shipment":1,"source":"backorder","expected_on":"2027-01-01","is_lost":false}]}',NULL);
INSERT INTO reservation_steps VALUES(61,'2027-01-01T09:08:42.931710Z','confirmed','01a2d082-3131-7248-8621-4767fa716c8e',1,'admin','{"id":"01a2d082-3131-7248-8621-4767fa716c8e","status":"confirmed","version":1,"reference":"paid","created_at":"2027-01-01T09:08:42.929727Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":true,"lower_bound":100,"shipments":[{"number":1,"warehouse":"north","service":"standard","distance_km":1635.16746593892,"cost":100,"shipping_cost":100,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0]}]}],"shipments_made":1}',NULL);
INSERT INTO reservation_steps VALUES(63,'2027-01-01T09:08:42.937115Z','edited','01a2d082-3131-7248-8621-4767fa716c8e',2,'admin','[[0,66],"\"version\":2,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,224],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,26]]',61);
INSERT INTO reservation_steps VALUES(64,'2027-01-01T09:08:42.940774Z','moved','01a2d082-3131-7248-8621-4767fa716c8e',3,'admin','[[0,66],"\"version\":3,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]',61);
INSERT INTO reservation_steps VALUES(66,'2027-01-01T09:08:42.943316Z','accepted','01a2d082-3131-7248-8621-4767fa716c8e',4,'admin','[[0,66],"\"version\":4,",[78,146],"\"quantity\":2},{\"sku\":\"CUP\",\"quantity\":1}]},",[240,125],"\"optimal\":false,",[380,18],"\"shipments\":[{\"number\":2,\"warehouse\":\"spare\",",[443,21],"\"distance_km\":1143.3499603574217,\"cost\":900,\"shipping_cost\":900,",[526,78],"0]},{\"line\":1,\"sku\":\"CUP\",\"quantity\":1,\"each\":[0,",[604,7],"\"shipments_made\":2,\"acceptances\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:42.943136Z\"}],\"withdrawals\":[{\"shipment\":1,\"warehouse\":\"north\"}]}"]',61);
INSERT INTO reservation_steps VALUES(67,'2027-01-01T09:08:42.945281Z','shipped','01a2d082-3131-7248-8621-4767fa716c8e',5,'admin','{"id":"01a2d082-3131-7248-8621-4767fa716c8e","status":"confirmed","version":5,"reference":"paid","created_at":"2027-01-01T09:08:42.929727Z","order":{"destination":{"country":"US","postal_code":"10001"},"lines":[{"sku":"CUP","quantity":2},{"sku":"CUP","quantity":1}]},"destination":{"country":"US","postal_code":"10001","subdivision":"NY","lat":40.748,"lon":-73.997,"precision":"postal_code"},"optimal":false,"lower_bound":100,"shipments":[{"number":2,"warehouse":"spare","service":"standard","distance_km":1143.3499603574217,"cost":900,"shipping_cost":900,"ships_on":"2027-01-01","lines":[{"line":0,"sku":"CUP","quantity":2,"each":[0,0],"shipped":1},{"line":1,"sku":"CUP","quantity":1,"each":[0,0]}]}],"shipments_made":2,"acceptances":[{"shipment":2,"at":"2027-01-01T09:08:42.943136Z"}],"withdrawals":[{"shipment":1,"warehouse":"north"}]}',NULL);
INSERT INTO reservation_steps VALUES(69,'2027-01-01T09:08:42.947939Z','returned','01a2d082-3131-7248-8621-4767fa716c8e',6,'admin','[[0,66],"\"version\":6,",[78,559],"\"shipped\":1,\"returned\":1},",[650,166],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:42.947672Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]',67);
INSERT INTO reservation_steps VALUES(71,'2027-01-01T09:08:42.950225Z','paused','01a2d082-3131-7248-8621-4767fa716c8e',7,'admin','[[0,66],"\"version\":7,",[78,559],"\"shipped\":1,\"returned\":1},",[650,71],"\"paused\":true,\"pause_reason\":\"fraud check\",",[721,95],"\"warehouse\":\"north\"}],\"returns\":[{\"shipment\":2,\"at\":\"2027-01-01T09:08:42.947672Z\",\"restocked_in\":\"spare\",\"state\":\"damaged\",\"reason\":\"chipped\",\"lines\":[{\"line\":0,\"sku\":\"CUP\",\"quantity\":1}]}]}"]',67);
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
INSERT INTO shipments VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',0,NULL,NULL,NULL,'[[2,"CARD",1,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',1,'south','confirmed','2027-01-01','[[1,"찻잔",3,1,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',2,'west','cancelled','2027-01-01','[[0,"B",1,0,1,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30a5-7910-9d4c-7e0c50a8eedc',1,'west','shipped','2027-01-01','[[0,"B",1,1,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30cb-711d-9fed-1012733871c4',1,'east','confirmed','2027-01-01','[[0,"A",2,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30cb-711d-9fed-1012733871c4',2,'west','confirmed','2027-01-01','[[1,"B",1,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30e0-7ffd-8110-f496ad94225f',1,'soho','confirmed','2027-01-01','[[0,"BOOK",2,0,0,0]]',0,0,NULL,0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',1,'north','confirmed','2027-01-01','[[0,"LEG",4,0,0,0],[0,"TOP",1,0,0,0]]',0,0,NULL,0,NULL,NULL,'["TABLE"]');
INSERT INTO shipments VALUES('01a2d082-30ea-703b-94d2-6ec5432b7c9d',1,'soho','shipped','2027-01-01','[[0,"BOOK",1,1,0,0]]',1,0,NULL,0,'other',NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-30f8-783d-a597-4b09cbf506db',1,'north','confirmed','2199-01-01','[[0,"NEW",3,0,0,0]]',0,0,'PO-1',0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-3110-72f2-b43b-8b3b85f0e6a6',1,'north','confirmed','2027-01-01','[[0,"LATER",1,0,0,0]]',0,0,'backorder',0,NULL,NULL,NULL);
INSERT INTO shipments VALUES('01a2d082-3131-7248-8621-4767fa716c8e',2,'spare','confirmed','2027-01-01','[[0,"CUP",2,1,0,1],[1,"CUP",1,0,0,0]]',1,1,NULL,0,NULL,NULL,NULL);
CREATE TABLE reservation_skus (
    sku            text NOT NULL,
    reservation_id text NOT NULL,
    PRIMARY KEY (sku, reservation_id)
) STRICT, WITHOUT ROWID;
INSERT INTO reservation_skus VALUES('A','01a2d082-30cb-711d-9fed-1012733871c4');
INSERT INTO reservation_skus VALUES('B','01a2d082-30a3-7dd7-ad5b-d98044de4617');
INSERT INTO reservation_skus VALUES('B','01a2d082-30a5-7910-9d4c-7e0c50a8eedc');
INSERT INTO reservation_skus VALUES('B','01a2d082-30cb-711d-9fed-1012733871c4');
INSERT INTO reservation_skus VALUES('BOOK','01a2d082-30e0-7ffd-8110-f496ad94225f');
INSERT INTO reservation_skus VALUES('BOOK','01a2d082-30ea-703b-94d2-6ec5432b7c9d');
INSERT INTO reservation_skus VALUES('CARD','01a2d082-30a3-7dd7-ad5b-d98044de4617');
INSERT INTO reservation_skus VALUES('CUP','01a2d082-3131-7248-8621-4767fa716c8e');
INSERT INTO reservation_skus VALUES('LATER','01a2d082-3110-72f2-b43b-8b3b85f0e6a6');
INSERT INTO reservation_skus VALUES('LEG','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890');
INSERT INTO reservation_skus VALUES('NEW','01a2d082-30f8-783d-a597-4b09cbf506db');
INSERT INTO reservation_skus VALUES('TABLE','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890');
INSERT INTO reservation_skus VALUES('TOP','01a2d082-30e2-7bf6-b2eb-c8efc7a2e890');
INSERT INTO reservation_skus VALUES('찻잔','01a2d082-30a3-7dd7-ad5b-d98044de4617');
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
INSERT INTO sales VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',0,'2027-01-01T09:08:42.787035Z','2027-01-02T12:00:00.000000Z',0,1,0,0,0,0,0,NULL,NULL,NULL,'US-NY','[["south",null,1]]');
INSERT INTO sales VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',1,'2027-01-01T09:08:42.787035Z','2027-01-02T12:00:00.000000Z',1,3,0,0,1,1570,820,'south',NULL,NULL,'US-NY','[[null,null,0]]');
INSERT INTO sales VALUES('01a2d082-30a3-7dd7-ad5b-d98044de4617',2,'2027-01-01T09:08:42.787035Z','2027-01-02T12:00:00.000000Z',0,0,1,0,0,0,0,'west',NULL,NULL,'US-NY','[[null,null,0],["south",null,1]]');
INSERT INTO sales VALUES('01a2d082-30a5-7910-9d4c-7e0c50a8eedc',0,'2027-01-01T09:08:42.789371Z',NULL,1,1,0,0,0,100,100,'west',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-30cb-711d-9fed-1012733871c4',0,'2027-01-01T09:08:42.827732Z',NULL,1,2,0,0,0,100,100,'east',NULL,NULL,'US-NY','[["west",null,1]]');
INSERT INTO sales VALUES('01a2d082-30cb-711d-9fed-1012733871c4',1,'2027-01-01T09:08:42.827732Z',NULL,1,1,0,0,0,100,100,'west',NULL,NULL,'US-NY','[["east",null,1]]');
INSERT INTO sales VALUES('01a2d082-30e0-7ffd-8110-f496ad94225f',0,'2027-01-01T09:08:42.848541Z','2027-01-02T12:00:00.000000Z',1,2,0,0,0,205,205,'soho','heron',NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-30e2-7bf6-b2eb-c8efc7a2e890',0,'2027-01-01T09:08:42.850323Z',NULL,1,5,0,0,0,100,100,'north',NULL,'market','US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-30ea-703b-94d2-6ec5432b7c9d',0,'2027-01-01T09:08:42.858838Z',NULL,1,1,0,0,0,0,0,'soho',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-30f8-783d-a597-4b09cbf506db',0,'2027-01-01T09:08:42.872281Z',NULL,1,3,0,0,0,100,100,'north',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-3110-72f2-b43b-8b3b85f0e6a6',0,'2027-01-01T09:08:42.896932Z',NULL,1,1,0,0,0,100,100,'north',NULL,NULL,'US-NY',NULL);
INSERT INTO sales VALUES('01a2d082-3131-7248-8621-4767fa716c8e',0,'2027-01-01T09:08:42.929727Z',NULL,1,3,0,1,0,900,900,'spare',NULL,NULL,'US-NY',NULL);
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
