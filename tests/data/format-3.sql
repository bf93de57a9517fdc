-- A store of format 3, with what that format added. Every release must open it, so it never
-- changes. The conversation at the end is what tests/unit/test_store.c expects of it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT NULL);
INSERT INTO inarow VALUES(3,X'b6bdb7e4a06716a80620c819b5555865',6204561245);
CREATE TABLE games (
  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,
  invitation INTEGER, room TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,
  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,
  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,
  x_token_digest BLOB, x_clock_ms INTEGER,
  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,
  o_token_digest BLOB, o_clock_ms INTEGER,
  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT, events BLOB, opening TEXT, x_nonce_digest BLOB, o_nonce_digest BLOB, rated INTEGER, changed_ratings INTEGER, tournament INTEGER, x_account INTEGER, x_rating INTEGER, x_provisional INTEGER, x_rating_change INTEGER, o_account INTEGER, o_rating INTEGER, o_provisional INTEGER, o_rating_change INTEGER);
INSERT INTO games VALUES(6204560222,'8bfe5req','playing',NULL,1,NULL,15,15,5,'renju',600000,0,1,'guest',NULL,NULL,'friend','random',X'e1d14e5bf5eb3ee3ea02ca7488b6bc32',600000,'guest',NULL,NULL,'friend','random',X'695b7abe417660fd2e93d48a7a20aff5',600000,NULL,NULL,1798216492925,NULL,NULL,NULL,'swap2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560223,'wzdz582q','over',NULL,1,'club',3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'9035b818ab7a08712d504aeb43b0f460',0,'guest',NULL,NULL,'friend','random',X'225ad53b1718e706f8c4aa6894ebabb5',0,'o','resign',1798216492927,1798216492928,'[[1,1],[3,3]]',X'00010100000501000302010000090100','free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560224,'68ttmzqt','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'f79def387cbb57f32f561b138fd5bd80',0,'guest',NULL,NULL,'friend','random',X'583824e30240d1b28a796e5099c05a4f',0,NULL,NULL,1798216492929,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560225,'t7wa6d5d','waiting',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'4656a17d5a330262372f7261a5f2b4e3',0,NULL,NULL,NULL,'any','random',X'00000000000000000000000000000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'free',X'e34cc6134d47e5e3fbdcf84432328573',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560228,'k34qb7nw','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'(account)',NULL,NULL,'friend','random',X'3d291415f721fb35272eee4eb02f2b8a',0,'(account)',NULL,NULL,'friend','random',X'62f6a34a888e39e4c618d236116ad5f7',0,'x','line',1798216493014,1798216493015,'[[1,1],[2,1],[1,2],[2,2],[1,3]]',X'0001020000040100000201000005010000030200','free',NULL,NULL,1,1,NULL,6204560226,1500,1,162,6204560227,1500,1,-162);
INSERT INTO games VALUES(6204560229,'ytag2pf5','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'(account)',NULL,NULL,'friend','random',X'533c0161455f67860222630cb9da2268',0,'(account)',NULL,NULL,'friend','random',X'839dd4239dd63b88741f16fccd4c99ab',0,NULL,NULL,1798216493016,NULL,NULL,NULL,'free',NULL,NULL,1,NULL,NULL,6204560226,1662,1,NULL,6204560227,1338,1,NULL);
INSERT INTO games VALUES(6204560231,'wp3jrhab','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'a',NULL,NULL,'human','random',X'b5d322f0ded395b0f75b3990fe5eb2d8',0,'b',NULL,NULL,'human','random',X'82421fc78889bf92c9b3fbfcbccf4684',0,'o','resign',1798216493018,1798216493019,'[[2,2]]',X'01050100','free',NULL,NULL,NULL,NULL,6204560230,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560232,'uppkxq8q','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'b',NULL,NULL,'human','random',X'82421fc78889bf92c9b3fbfcbccf4684',0,'a',NULL,NULL,'human','random',X'b5d322f0ded395b0f75b3990fe5eb2d8',0,'x','resign',1798216493019,1798216493019,'[[2,2]]',X'01050100','free',NULL,NULL,NULL,NULL,6204560230,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560234,'6xh7fa2s','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'a',NULL,NULL,'human','random',X'a1e01bd28280f844032075fa41bbf87a',0,'b',NULL,NULL,'human','random',X'58b70fd6c8cbc3d37d13748cf6d66790',0,'o','resign',1798216493022,1798216493022,'[[2,2]]',X'01050100','free',NULL,NULL,NULL,NULL,6204560233,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6204560235,'4tjbjegy','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'b',NULL,NULL,'human','random',X'58b70fd6c8cbc3d37d13748cf6d66790',0,'a',NULL,NULL,'human','random',X'a1e01bd28280f844032075fa41bbf87a',0,NULL,NULL,1798216493022,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,6204560233,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE live_moves (seq INTEGER PRIMARY KEY, moves BLOB NOT NULL, events BLOB);
INSERT INTO live_moves VALUES(1,X'5e13d2710100000000000808c0270900',X'000000000000000000000000');
INSERT INTO live_moves VALUES(2,X'5e13d2710100000001000809c0270900',X'010000000000000000000000');
INSERT INTO live_moves VALUES(3,X'5e13d2710100000002000909c0270900',X'020000000000000000000000');
INSERT INTO live_moves VALUES(4,X'5e13d2710100000003000000c0270900',X'030000000000000002000000');
INSERT INTO live_moves VALUES(5,X'5e13d2710100000003000707bf270900',X'040000000100000000000000');
INSERT INTO live_moves VALUES(6,X'5f13d271010000000000010100000000',X'000000000000000000000000');
INSERT INTO live_moves VALUES(7,X'5f13d271010000000100020200000000',X'010000000000000000000000');
INSERT INTO live_moves VALUES(8,X'5f13d271010000000200000100000000',X'020000000000000003000000');
INSERT INTO live_moves VALUES(9,X'5f13d271010000000100030300000000',X'030000000000000000000000');
INSERT INTO live_moves VALUES(10,X'6013d2710100000000000202000000006013d271010000000100010100000000',X'000000000000000001000000010000000000000001000000');
INSERT INTO live_moves VALUES(11,X'6013d271010000000200010300000000',X'020000000000000000000000');
INSERT INTO live_moves VALUES(12,X'6413d271010000000000010100000000',X'000000000100000000000000');
INSERT INTO live_moves VALUES(13,X'6413d271010000000100020100000000',X'010000000000000000000000');
INSERT INTO live_moves VALUES(14,X'6413d271010000000200010200000000',X'020000000000000000000000');
INSERT INTO live_moves VALUES(15,X'6413d271010000000300020200000000',X'030000000000000000000000');
INSERT INTO live_moves VALUES(16,X'6513d271010000000000020200000000',X'000000000000000000000000');
INSERT INTO live_moves VALUES(17,X'6713d271010000000000020200000000',X'000000000000000001000000');
INSERT INTO live_moves VALUES(18,X'6813d271010000000000020200000000',X'000000000000000001000000');
INSERT INTO live_moves VALUES(19,X'6a13d271010000000000020200000000',X'000000000000000001000000');
INSERT INTO live_moves VALUES(20,X'6b13d271010000000000020200000000',X'000000000000000001000000');
CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms INTEGER, account INTEGER);
INSERT INTO sanctions VALUES('ban','203.0.113.0/24',NULL,NULL);
INSERT INTO sanctions VALUES('silence','10.0.0.0/24',NULL,NULL);
CREATE TABLE tournaments (
  serial INTEGER PRIMARY KEY, system TEXT, status TEXT, title TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,
  base_ms INTEGER, increment_ms INTEGER, rated INTEGER, listed INTEGER,
  accounts_only INTEGER, games INTEGER, round INTEGER, rounds INTEGER,
  rounds_asked INTEGER, length_ms INTEGER, break_ms INTEGER, opened_ms INTEGER,
  starts_ms INTEGER, ended_ms INTEGER, token_digest BLOB, network TEXT, setups TEXT);
INSERT INTO tournaments VALUES(6204560230,'swiss','over','Club night',3,3,3,'freestyle','free',0,0,0,0,0,2,1,1,1,0,0,1798216493017,1798216493018,1798216493019,X'ea298181e162e5f7607eefead20a0c7a',NULL,'[[[2,2]]]');
INSERT INTO tournaments VALUES(6204560233,'swiss','running','Club night',3,3,3,'freestyle','free',0,0,0,0,0,2,1,1,1,0,0,1798216493020,1798216493022,NULL,X'7523ebd2e9a30cf21078b3ac4019d6b1',NULL,'[[[2,2]]]');
CREATE TABLE entrants (
  tournament INTEGER, number INTEGER, name TEXT, account INTEGER, token_digest BLOB,
  presence TEXT, missed INTEGER, network TEXT, PRIMARY KEY (tournament, number));
INSERT INTO entrants VALUES(6204560230,0,'a',NULL,X'b5d322f0ded395b0f75b3990fe5eb2d8','in',0,NULL);
INSERT INTO entrants VALUES(6204560230,1,'b',NULL,X'82421fc78889bf92c9b3fbfcbccf4684','in',0,NULL);
INSERT INTO entrants VALUES(6204560233,0,'a',NULL,X'a1e01bd28280f844032075fa41bbf87a','in',0,NULL);
INSERT INTO entrants VALUES(6204560233,1,'b',NULL,X'58b70fd6c8cbc3d37d13748cf6d66790','in',0,NULL);
CREATE TABLE fixtures (
  tournament INTEGER, number INTEGER, round INTEGER, x INTEGER, o INTEGER,
  game INTEGER, outcome TEXT, PRIMARY KEY (tournament, number));
INSERT INTO fixtures VALUES(6204560230,0,1,0,1,6204560231,'o');
INSERT INTO fixtures VALUES(6204560230,1,1,1,0,6204560232,'x');
INSERT INTO fixtures VALUES(6204560233,0,1,0,1,6204560234,'o');
INSERT INTO fixtures VALUES(6204560233,1,1,1,0,6204560235,NULL);
CREATE TABLE accounts (
  serial INTEGER PRIMARY KEY, name TEXT, password_hash TEXT, bot INTEGER,
  registered_ms INTEGER);
INSERT INTO accounts VALUES(6204560226,'ada','$argon2id$v=19$m=19456,t=2,p=1$PO5TmsTeDzuFCAJdzCT49Q$9VHJjmeRX+Nui7vGtpR4yrKa7rmRUcaKFduy5hOQIMo',0,1798216492987);
INSERT INTO accounts VALUES(6204560227,'阿棋','$argon2id$v=19$m=19456,t=2,p=1$t2afri+/Qzy7K6ZxrPFNPQ$qKn2z68CRgZauiJaRpRxDnVegw02b6wDdYjmBoQoQwQ',1,1798216493013);
CREATE TABLE login_keys (digest BLOB PRIMARY KEY, account INTEGER, used_ms INTEGER);
INSERT INTO login_keys VALUES(X'a86f6742dd81dcf2aca9ff227a252e61',6204560226,1798216492987);
INSERT INTO login_keys VALUES(X'38a309b4f89021160b759c51236d9585',6204560227,1798216493013);
CREATE TABLE ratings (
  account INTEGER, rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,
  rating REAL, deviation REAL, volatility REAL, played_ms INTEGER,
  wins INTEGER, draws INTEGER, losses INTEGER, trail BLOB,
  PRIMARY KEY (account, rows, cols, k, variant, opening));
INSERT INTO ratings VALUES(6204560226,3,3,3,'freestyle','free',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1798216493015,1,0,0,X'067e00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO ratings VALUES(6204560227,3,3,3,'freestyle','free',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,1798216493015,0,0,1,X'053a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
CREATE INDEX games_by_end ON games (ended_ms);
CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;
CREATE INDEX unplayed_games ON games (ended_ms) WHERE (length(moves) < 13 OR (length(moves) < 31 AND reason IN ('resign', 'aborted') AND coalesce(x_computer, o_computer) IS NOT NULL));
CREATE INDEX history ON games (room, ended_ms) WHERE ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation);
CREATE INDEX games_by_tournament ON games (tournament, ended_ms, serial) WHERE tournament IS NOT NULL AND ended_ms IS NOT NULL;
CREATE INDEX tournaments_by_end ON tournaments (ended_ms);
CREATE INDEX games_as_x ON games (x_account, (invitation * (1 - coalesce(rated, 0))), ended_ms, serial) WHERE x_account IS NOT NULL AND ended_ms IS NOT NULL;
CREATE INDEX games_as_o ON games (o_account, (invitation * (1 - coalesce(rated, 0))), ended_ms, serial) WHERE o_account IS NOT NULL AND ended_ms IS NOT NULL;
COMMIT;
-- Renju after a swap.
-- > resume 8bfe5reqb6cde00e42ee1dd2a00e1d47c02ae3de
-- < 'you':'o' 'ply':4 'seq':5 'variant':'renju','opening':'swap2'
-- A finished game with a takeback, in a room.
-- > record wzdz582q
-- < 'moves':[[1,1],[3,3]] 'reason':'resign' !'times_ms':null
-- > history @club
-- < 'game':'wzdz582q'
-- A running game from a setup.
-- > record 68ttmzqt
-- < 'setup':2 'moves':[[2,2],[1,1],[1,3]]
-- An invitation, found again by its nonce.
-- > {'type':'play','opponent':'friend','nonce':'the-nonce-of-an-invitation'}
-- < 'game':'t7wa6d5d' 'token':'t7wa6d5d15355c066641bc14ab7d9f6ddf75d8f8'
-- A silenced address.
-- > play computer
-- < start
-- + say hello
-- < 'code':'not_allowed'
-- Accounts, with a rated game.
-- > profile ada
-- < 'rating':1662 'trail':[1500,1662]
-- > history of 阿棋
-- < 'name':'阿棋','account':true,'bot':true 'rating_change':{'x':162,'o':-162}
-- A key, and a rated game that runs.
-- > login e9f14d51f0b55d95acd3df560225ba27
-- < 'games':['ytag2pf5']
-- + resume ytag2pf5
-- < 'ply':1 'rated':true
-- A finished tournament.
-- > standings 9erwgaca
-- < 'status':'over','title':'Club night' 'name':'b','points':2
-- > history in 9erwgaca
-- < 'reason':'resign'
-- One that runs.
-- > standings je7685u6
-- < 'status':'running' 'name':'b','points':1
-- > resume je7685u6t69118fde51e7fc4c41fc953232b1bd6
-- < 'ply':1 'tournament':'je7685u6'
