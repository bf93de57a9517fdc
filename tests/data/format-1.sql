-- A store of format 1, with every kind of stored game. Every release must open it, so it never
-- changes. The conversation at the end is what tests/unit/test_store.c expects of it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT NULL);
INSERT INTO inarow VALUES(1,X'48b59195e0f22d2de4bde6a9aa310d7b',1024);
CREATE TABLE games (
  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,
  invitation INTEGER, room TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,
  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,
  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,
  x_token_digest BLOB, x_clock_ms INTEGER,
  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,
  o_token_digest BLOB, o_clock_ms INTEGER,
  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT);
INSERT INTO games VALUES(1,'pqfhzgj8','over',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'human','random',X'224a0d5abcb90411a72eb69cbed8c8df',0,'阿棋',NULL,NULL,'human','random',X'1a086ebc1b0488a039284e8ea44ef135',0,'x','line',1798169675399,1798169675400,'[[1,1],[2,1],[1,2],[2,2],[1,3]]');
INSERT INTO games VALUES(2,'rashkhyw','over',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'human','random',X'72be36d87f66878de4fdaaef42d4e680',0,'阿棋',NULL,NULL,'human','random',X'af938ec857fe6bf0fb2c8b9b9bdc6c5e',0,NULL,'full',1798169675401,1798169675402,'[[1,1],[1,2],[1,3],[2,2],[2,1],[2,3],[3,2],[3,1],[3,3]]');
INSERT INTO games VALUES(3,'hwp5hbwn','over',NULL,0,'club',3,3,3,'misere',0,0,0,'ada',NULL,NULL,'human','random',X'45c978c0eb84959479a1064bdd9e4d2c',0,'阿棋',NULL,NULL,'human','random',X'9d44679ccadc98e3f563f04e061e4442',0,'o','line',1798169675402,1798169675403,'[[1,1],[2,1],[1,2],[2,2],[1,3]]');
INSERT INTO games VALUES(4,'hqsv6c8w','over',NULL,0,NULL,6,7,4,'exact',0,0,0,'ada',NULL,NULL,'human','random',X'eaae51580d869a382d3be9112c696f30',0,'阿棋',NULL,NULL,'human','random',X'56d47f57db6d694c51d31130c0ce6170',0,NULL,'agreed',1798169675404,1798169675404,'[[3,3],[4,4]]');
INSERT INTO games VALUES(5,'px6qj59j','over',NULL,0,NULL,3,3,3,'freestyle',200,50,1,'ada',NULL,NULL,'human','random',X'faf1e83b9cea3a55a79dc219a5b72074',250,'阿棋',NULL,NULL,'human','random',X'66229c88a5511aa65c5dc1bcbc3eeab9',0,'x','timeout',1798169675404,1798169675605,'[[2,2]]');
INSERT INTO games VALUES(6,'fmhkdtdp','over',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'human','random',X'f53e2f09d806a1e234f6061b20e557a9',0,'阿棋',NULL,NULL,'human','random',X'6afdd81adbb6a50e728044f8932e1444',0,'x','abandoned',1798169675606,1798169675807,'[[2,2]]');
INSERT INTO games VALUES(7,'6e78jz9q','over',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'human','random',X'ee8671de7a66f3c3a994c2718a99abde',0,'阿棋',NULL,NULL,'human','random',X'd6c078c3076a8cddf23ccbe625c077b3',0,NULL,'aborted',1798169675809,1798169676409,'[]');
INSERT INTO games VALUES(8,'t5z6c8s5','over',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'computer','easy',X'9dbb992dee54b067935c01be9f11679c',0,'computer','easy',NULL,'any','random',X'00000000000000000000000000000000',0,'o','resign',1798169676811,1798169676811,'[[2,2],[2,3]]');
INSERT INTO games VALUES(9,'upvakfau','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'friend','random',X'2a619d8ebce53ca8587e3786418f4981',0,'阿棋',NULL,NULL,'friend','random',X'3108a934feaba7e53ce91aae15e5d321',0,'o','resign',1798169676812,1798169676812,'[]');
INSERT INTO games VALUES(10,'ubyk22hj','over',9,1,NULL,3,3,3,'freestyle',0,0,0,'阿棋',NULL,NULL,'friend','random',X'3108a934feaba7e53ce91aae15e5d321',0,'ada',NULL,NULL,'friend','random',X'2a619d8ebce53ca8587e3786418f4981',0,'o','resign',1798169676812,1798169676812,'[]');
INSERT INTO games VALUES(11,'s25nsg76','playing',9,1,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'friend','random',X'2a619d8ebce53ca8587e3786418f4981',0,'阿棋',NULL,NULL,'friend','random',X'3108a934feaba7e53ce91aae15e5d321',0,NULL,NULL,1798169676813,NULL,NULL);
INSERT INTO games VALUES(12,'cpg2knxs','playing',NULL,0,'club',15,15,5,'freestyle',180000,2000,1,'ada',NULL,NULL,'human','random',X'd50a396af48f2d1e3c20d38f2198edd1',180000,'阿棋',NULL,NULL,'human','random',X'3f6d1dd16cb91f37a9b9a001a46ea5da',180000,NULL,NULL,1798169676814,NULL,NULL);
INSERT INTO games VALUES(13,'r84swnt2','playing',NULL,0,NULL,3,3,3,'freestyle',0,0,0,'ada',NULL,NULL,'any','easy',X'eda623eddbd89e5512ad398dd2b8dc14',0,'阿棋','easy',1,'any','easy',X'9d6dafd727e9eb3c08b4c3d145ba0b99',0,NULL,NULL,1798169677117,NULL,NULL);
INSERT INTO games VALUES(14,'hr7rr3qz','playing',NULL,0,NULL,19,19,5,'freestyle',0,0,0,'guest',NULL,NULL,'computer','hard',X'9d4c8bf76f493d2c8b3c9c2c134ea671',0,'computer','hard',NULL,'any','random',X'00000000000000000000000000000000',0,NULL,NULL,1798169677319,NULL,NULL);
INSERT INTO games VALUES(15,'ejhkmfcf','waiting',NULL,1,NULL,4,4,4,'freestyle',0,0,0,NULL,NULL,NULL,'any','random',X'00000000000000000000000000000000',0,'guest',NULL,NULL,'friend','random',X'852980b5e3c56eaf67954e96c265d8d6',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(16,'hf7prq8k','playing',NULL,1,NULL,3,3,3,'freestyle',60000,0,0,'guest',NULL,NULL,'friend','random',X'20ab3712e0721577e8a45c182be5135e',60000,'guest',NULL,NULL,'friend','random',X'9799ce59c57da1016b3953c269d263fd',60000,NULL,NULL,1798169677424,NULL,NULL);
CREATE TABLE live_moves (seq INTEGER PRIMARY KEY, moves BLOB NOT NULL);
INSERT INTO live_moves VALUES(4,X'01000000000000000000010100000000010000000000000001000201000000000100000000000000020001020000000001000000000000000300020200000000');
INSERT INTO live_moves VALUES(20,X'0200000000000000000001010000000002000000000000000100010200000000020000000000000002000103000000000200000000000000030002020000000002000000000000000400020100000000020000000000000005000203000000000200000000000000060003020000000002000000000000000700030100000000030000000000000000000101000000000300000000000000010002010000000003000000000000000200010200000000030000000000000003000202000000000400000000000000000003030000000004000000000000000100040400000000050000000000000000000202fa00000006000000000000000000020200000000');
INSERT INTO live_moves VALUES(21,X'08000000000000000000020200000000');
INSERT INTO live_moves VALUES(22,X'08000000000000000100020300000000');
INSERT INTO live_moves VALUES(23,X'0b000000000000000000010100000000');
INSERT INTO live_moves VALUES(24,X'0c0000000000000000000808c3c50200');
INSERT INTO live_moves VALUES(25,X'0c0000000000000001000809f0c60200');
INSERT INTO live_moves VALUES(26,X'0c000000000000000200090992cd0200');
INSERT INTO live_moves VALUES(27,X'0d000000000000000000020200000000');
INSERT INTO live_moves VALUES(28,X'0d000000000000000100030100000000');
INSERT INTO live_moves VALUES(29,X'0e000000000000000000090900000000');
CREATE INDEX games_by_end ON games (ended_ms);
CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;
COMMIT;

-- Won by a line.
-- > record pqfhzgj8
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':'x','reason':'line','line':[[1,1],[1,2],[1,3]]} 'moves':[[1,1],[2,1],[1,2],[2,2],[1,3]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- A finished game's token.
-- > resume pqfhzgj8fd244480335723fbf20c646b2fbfa4c3
-- < 'you':'o' 'status':'over'
-- A full board.
-- > record rashkhyw
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':null,'reason':'full'} 'moves':[[1,1],[1,2],[1,3],[2,2],[2,1],[2,3],[3,2],[3,1],[3,3]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Misere, in a room.
-- > record hwp5hbwn
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'misere'} 'clock':null 'result':{'winner':'o','reason':'line','line':[[1,1],[1,2],[1,3]]} 'moves':[[1,1],[2,1],[1,2],[2,2],[1,3]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- An agreed draw.
-- > record hqsv6c8w
-- < 'rules':{'rows':6,'cols':7,'k':4,'variant':'exact'} 'clock':null 'result':{'winner':null,'reason':'agreed'} 'moves':[[3,3],[4,4]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Lost on time.
-- > record px6qj59j
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':{'base_ms':200,'increment_ms':50} 'result':{'winner':'x','reason':'timeout'} 'moves':[[2,2]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Abandoned.
-- > record fmhkdtdp
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':'x','reason':'abandoned'} 'moves':[[2,2]] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:35Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Aborted.
-- > record 6e78jz9q
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':null,'reason':'aborted'} 'moves':[] 'started':'2026-12-25T03:34:35Z' 'ended':'2026-12-25T03:34:36Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Resigned against the computer.
-- > record t5z6c8s5
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':'o','reason':'resign'} 'moves':[[2,2],[2,3]] 'started':'2026-12-25T03:34:36Z' 'ended':'2026-12-25T03:34:36Z' 'name':'guest','computer':null 'name':'computer','computer':'easy'
-- The first of a series.
-- > record upvakfau
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':'o','reason':'resign'} 'moves':[] 'started':'2026-12-25T03:34:36Z' 'ended':'2026-12-25T03:34:36Z' 'name':'ada','computer':null 'name':'阿棋','computer':null
-- Its rematch.
-- > record ubyk22hj
-- < 'rules':{'rows':3,'cols':3,'k':3,'variant':'freestyle'} 'clock':null 'result':{'winner':'o','reason':'resign'} 'moves':[] 'started':'2026-12-25T03:34:36Z' 'ended':'2026-12-25T03:34:36Z' 'name':'阿棋','computer':null 'name':'ada','computer':null
-- The same token leads to the running second rematch.
-- > resume upvakfaua2b90ad0b866ea5cae782f710840e5be
-- < 'game':'s25nsg76' 'you':'o' 'board':['x..','...','...']
-- Running, with a clock, in a room.
-- > resume cpg2knxs149cb481f6e20a411214f7fcbdbe8fca
-- < 'ply':3 'last':[9,9] 'x':183698, !clock_stopped
-- The room's list.
-- > list @club
-- < 'game':'cpg2knxs'
-- The computer has taken a seat.
-- > resume r84swnt2a3650acf712e1cb5ffe07edd79f28db3
-- < 'ply':2 'name':'阿棋','computer':'easy','connected':true,'replaced_at':1
-- That seat is lost.
-- > resume r84swnt25b05ded1ff8556f7c97af6f2f37901aa
-- < seat_lost
-- The hard computer is to move.
-- > resume hr7rr3qzdfe823ca26b3f51da6b343d8b9ae9390
-- < 'ply':1 'turn':'o' 'computer':'hard'
-- An open invitation.
-- > resume ejhkmfcfcb98b355b9a7e00b03c37bf0f3822018
-- < 'type':'waiting' 'invitation':true
-- Its guest.
-- > join ejhkmfcf
-- < 'you':'x' 'rows':4
-- A clock that has not started.
-- > resume hf7prq8ke4e0698c1031b16214e7ddfae0e6a2d0
-- < 'clock_stopped':true
