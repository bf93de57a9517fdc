-- A store of format 4, with what that format added. Every release must open it, so it never
-- changes. The conversation at the end is what tests/unit/test_store.c expects of it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT NULL, pruned_ms INTEGER);
INSERT INTO inarow VALUES(4,X'db053e6b38f902b61e4b37e9d362fd09',6891475239,NULL);
CREATE TABLE games (
  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,
  invitation INTEGER, room TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,
  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,
  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,
  x_token_digest BLOB, x_clock_ms INTEGER,
  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,
  o_token_digest BLOB, o_clock_ms INTEGER,
  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT, events BLOB, opening TEXT, x_nonce_digest BLOB, o_nonce_digest BLOB, rated INTEGER, changed_ratings INTEGER, tournament INTEGER, x_account INTEGER, x_rating INTEGER, x_provisional INTEGER, x_rating_change INTEGER, o_account INTEGER, o_rating INTEGER, o_provisional INTEGER, o_rating_change INTEGER, forfeit TEXT, network TEXT, ply INTEGER, worth INTEGER, x_opening_by_computer INTEGER, o_opening_by_computer INTEGER, turn_ms INTEGER, turn_began_ms INTEGER, offer TEXT, offer_by TEXT, wanted_seat TEXT, x_network TEXT, o_network TEXT, chat TEXT);
INSERT INTO games VALUES(6271397213,'cgt4jga7','playing',NULL,1,NULL,15,15,5,'renju',600000,0,1,'guest',NULL,NULL,'friend','random',X'cf45a46ffc86a5fc86736486f1d433c7',600000,'guest',NULL,NULL,'friend','random',X'5d216e9893545ec1a0820b531f2ae465',599998,NULL,NULL,1798559654789,NULL,NULL,NULL,'swap2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397214,'bjqjzhjn','over',NULL,1,'club',3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'6718253f9c2dcc12947366fd92d4b6e3',0,'guest',NULL,NULL,'friend','random',X'2f56e44814f7af1c328c703b06eff0ed',0,'o','resign',1798559654794,1798559654797,'[[1,1],[3,3]]',X'00010200000501000302020000090100','free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'illegal',NULL,2,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397215,'yey4b2mj','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'8209fd1c5e973b7ae6232af2973db652',0,'guest',NULL,NULL,'friend','random',X'3c6c42a88800bfd3d04a3d97e08d092d',0,NULL,NULL,1798559654799,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397216,'9r4wm6yn','waiting',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'1de4437012dcc422fdb927e02842b8b7',0,NULL,NULL,NULL,'any','random',X'00000000000000000000000000000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397219,'6tr5x6dv','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'(account)',NULL,NULL,'friend','random',X'a03fe5d088e4f0141aa27dab764f4549',0,'(account)',NULL,NULL,'friend','random',X'76abb451a29d29beed16e47dc75f6603',0,'x','line',1798559654868,1798559654872,'[[1,1],[2,1],[1,2],[2,2],[1,3]]',X'0001020000040100000202000005010000030200','free',NULL,NULL,1,1,NULL,6271397217,1500,1,162,6271397218,1500,1,-162,NULL,NULL,5,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397220,'6frt6huf','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'(account)',NULL,NULL,'friend','random',X'3ae9f96efa27dea3651e5ea3219f4a80',0,'(account)',NULL,NULL,'friend','random',X'6d5797f70bcbfdf1511e6f8a5d9e6c18',0,NULL,NULL,1798559654873,NULL,NULL,NULL,'free',NULL,NULL,1,NULL,NULL,6271397217,1662,1,NULL,6271397218,1338,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397222,'x3755jnd','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'a',NULL,NULL,'human','random',X'daf9527842ed68404bb8113afe1aa37e',0,'b',NULL,NULL,'human','random',X'669ff255f95cac2cd2c186c0f1a3d326',0,'o','resign',1798559654880,1798559654881,'[]',X'','free',NULL,NULL,NULL,NULL,6271397221,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397224,'h685dpu9','over',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'a',NULL,NULL,'human','random',X'732ea3a8d3a1b5eba737a1586ed474a9',0,'b',NULL,NULL,'human','random',X'089192ec32212670aff72f5ea327aa37',0,'o','resign',1798559654887,1798559654888,'[]',X'','free',NULL,NULL,NULL,NULL,6271397223,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6271397225,'rw3ept4h','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'b',NULL,NULL,'human','random',X'089192ec32212670aff72f5ea327aa37',0,'c',NULL,NULL,'human','random',X'c2fe30bffba7cece51a8a71b85c8fbbe',0,NULL,NULL,1798559654888,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,6271397223,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(6891474216,'58wtcfvj','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'2565a373811f4403e00dc39dc37c9e74',0,'guest',NULL,NULL,'friend','random',X'ef2574769cebbb03588982e77d1820d1',0,NULL,NULL,1798586425023,NULL,NULL,NULL,'free',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,259200000,4,'draw','x',NULL,NULL,NULL,'[{"game":"","seat":"x","name":"guest","text":"see you","number":1798586425024}]');
CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms INTEGER, account INTEGER);
INSERT INTO sanctions VALUES('ban','203.0.113.0/24',NULL,NULL);
CREATE TABLE tournaments (
  serial INTEGER PRIMARY KEY, system TEXT, status TEXT, title TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,
  base_ms INTEGER, increment_ms INTEGER, rated INTEGER, listed INTEGER,
  accounts_only INTEGER, games INTEGER, round INTEGER, rounds INTEGER,
  rounds_asked INTEGER, length_ms INTEGER, break_ms INTEGER, opened_ms INTEGER,
  starts_ms INTEGER, ended_ms INTEGER, token_digest BLOB, network TEXT, setups TEXT, pruning INTEGER);
INSERT INTO tournaments VALUES(6271397221,'swiss','over','Club night',3,3,3,'freestyle','free',0,0,0,0,0,1,1,1,1,0,0,1798559654875,1798559654880,1798559654882,X'063eadfd426915858546af5883cc4565',NULL,NULL,NULL);
INSERT INTO tournaments VALUES(6271397223,'swiss','running','Club night',3,3,3,'freestyle','free',0,0,0,0,0,1,2,2,2,0,0,1798559654883,1798559654886,NULL,X'0e250bb5218a6d75a1457919db4b137c',NULL,NULL,NULL);
CREATE TABLE entrants (
  tournament INTEGER, number INTEGER, name TEXT, account INTEGER, token_digest BLOB,
  presence TEXT, missed INTEGER, network TEXT, arrival INTEGER, stalled_ms INTEGER, renamed INTEGER, points REAL, tiebreak REAL, PRIMARY KEY (tournament, number));
INSERT INTO entrants VALUES(6271397221,0,'a',NULL,X'daf9527842ed68404bb8113afe1aa37e','in',0,NULL,0,0,0,0.0,1.0);
INSERT INTO entrants VALUES(6271397221,1,'b',NULL,X'669ff255f95cac2cd2c186c0f1a3d326','in',0,NULL,1,0,0,1.0,0.0);
INSERT INTO entrants VALUES(6271397221,2,'c',NULL,X'15490ba864c5076656e548fc6b8d6126','in',0,NULL,2,0,0,1.0,1.0);
INSERT INTO entrants VALUES(6271397223,0,'a',NULL,X'732ea3a8d3a1b5eba737a1586ed474a9','in',0,NULL,0,0,0,0.0,0.0);
INSERT INTO entrants VALUES(6271397223,1,'b',NULL,X'089192ec32212670aff72f5ea327aa37','in',0,NULL,1,0,0,0.0,0.0);
INSERT INTO entrants VALUES(6271397223,2,'c',NULL,X'8ce4cd8b1c7e1411d96512c0bd3d8174','out',0,NULL,2,0,0,1.0,1.0);
CREATE TABLE fixtures (
  tournament INTEGER, number INTEGER, round INTEGER, x INTEGER, o INTEGER,
  game INTEGER, outcome TEXT, slot INTEGER, no_show INTEGER, PRIMARY KEY (tournament, number));
INSERT INTO fixtures VALUES(6271397221,1,1,2,NULL,NULL,'x',1,0);
INSERT INTO fixtures VALUES(6271397221,0,1,0,1,6271397222,'o',0,0);
INSERT INTO fixtures VALUES(6271397223,1,1,2,NULL,NULL,'x',1,0);
INSERT INTO fixtures VALUES(6271397223,0,1,0,1,6271397224,'o',0,0);
INSERT INTO fixtures VALUES(6271397223,3,2,0,NULL,NULL,'x',3,0);
INSERT INTO fixtures VALUES(6271397223,2,2,1,2,6271397225,NULL,2,0);
CREATE TABLE accounts (
  serial INTEGER PRIMARY KEY, name TEXT, password_hash TEXT, bot INTEGER,
  registered_ms INTEGER);
INSERT INTO accounts VALUES(6271397217,'ada','$argon2id$v=19$m=19456,t=2,p=1$oETYm4roOG0xdnNHrnbmSw$S2ifMwVzkhFnzbQ6DR+UJaLqWF36alzZnJoZDzuq6Tk',0,1798559654833);
INSERT INTO accounts VALUES(6271397218,'阿棋','$argon2id$v=19$m=19456,t=2,p=1$VVaSNiTuRypXZDxFvnSCVg$pJLy7hAiPrbHw+pB1/Jk9dQvUIwwoyIv7PFPa3tY13c',1,1798559654866);
CREATE TABLE login_keys (digest BLOB PRIMARY KEY, account INTEGER, used_ms INTEGER);
INSERT INTO login_keys VALUES(X'827911c4c45feaeae06dd5d4405f5aa1',6271397217,1798559654833);
INSERT INTO login_keys VALUES(X'0ea01bbf22a1ae594e5481d539159a8e',6271397218,1798559654866);
CREATE TABLE ratings (
  account INTEGER, rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,
  rating REAL, deviation REAL, volatility REAL, played_ms INTEGER,
  wins INTEGER, draws INTEGER, losses INTEGER, trail BLOB,
  PRIMARY KEY (account, rows, cols, k, variant, opening));
INSERT INTO ratings VALUES(6271397217,3,3,3,'freestyle','free',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1798559654872,1,0,0,X'067e00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO ratings VALUES(6271397218,3,3,3,'freestyle','free',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,1798559654872,0,0,1,X'053a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE live_events (seq INTEGER PRIMARY KEY, events BLOB NOT NULL);
INSERT INTO live_events VALUES(16,X'dddab7ae1700007102bfcf24dddab7ae1701007201bfcf24dddab7ae170200810102becf24dddab7ae1703020101c0cf24dddab7ae1704006102bdcf24dfdab7ae170001050100dfdab7ae170101010100dfdab7ae170200030100e4dab7ae170000050100');
INSERT INTO live_events VALUES(17,X'a89a8ed6190000050300');
CREATE TABLE uptime (serial INTEGER PRIMARY KEY, served_ms INTEGER);
INSERT INTO uptime VALUES(0,5);
CREATE TABLE reports (
  serial INTEGER PRIMARY KEY, made_ms INTEGER, reporter TEXT, network TEXT, game TEXT,
  name TEXT, reason TEXT, chat TEXT);
INSERT INTO reports VALUES(6891474217,1798586425025,'"guest"',NULL,'58wtcfvj',NULL,'an example',replace('[x "guest"] see you\n','\n',char(10)));
CREATE INDEX games_by_end ON games (ended_ms);
CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;
CREATE INDEX history ON games (room, ended_ms) WHERE ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation);
CREATE INDEX games_by_tournament ON games (tournament, ended_ms, serial) WHERE tournament IS NOT NULL AND ended_ms IS NOT NULL;
CREATE INDEX tournaments_by_end ON tournaments (ended_ms);
CREATE INDEX games_as_x ON games (x_account, (invitation * (1 - coalesce(rated, 0))), ended_ms, serial) WHERE x_account IS NOT NULL AND ended_ms IS NOT NULL;
CREATE INDEX games_as_o ON games (o_account, (invitation * (1 - coalesce(rated, 0))), ended_ms, serial) WHERE o_account IS NOT NULL AND ended_ms IS NOT NULL;
CREATE INDEX games_by_worth ON games (worth, ended_ms) WHERE worth IS NOT NULL;
CREATE INDEX tournaments_by_worth ON tournaments (rated, ended_ms) WHERE ended_ms IS NOT NULL;
CREATE INDEX tournaments_pruning ON tournaments (serial) WHERE pruning = 1;
COMMIT;
-- Renju after a swap.
-- > resume cgt4jga7e0b4e1abb769c109e404ad50880b3683
-- < 'you':'o' 'ply':4 'seq':5 'variant':'renju','opening':'swap2'
-- A forfeit after a takeback, in a room.
-- > record bjqjzhjn
-- < 'moves':[[1,1],[3,3]] 'reason':'resign','forfeit':'illegal' 'seq':4
-- > history @club
-- < 'game':'bjqjzhjn' 'ply':2
-- A running game from a setup.
-- > record yey4b2mj
-- < 'setup':2 'moves':[[2,2],[1,1],[1,3]]
-- An invitation, by the id for its watchers.
-- > peek wb72rupvn
-- < 'status':'waiting' 'watch_only':true
-- Accounts, with a rated game that is over and one that runs.
-- > profile ada
-- < 'rating':1662 'trail':[1500,1662]
-- > login 51f5d9bd8118b3e741df8f00f9a7a094
-- < 'games':['6frt6huf']
-- + resume 6frt6huf
-- < 'ply':1 'rated':true
-- A finished tournament with a bye.
-- > standings v98tpntj
-- < 'status':'over','title':'Club night' 'rank':1,'name':'c','points':1,'tiebreak':1
-- > history in v98tpntj
-- < 'reason':'resign'
-- One that runs, with an entrant who has withdrawn.
-- > standings hgj8q4h4
-- < 'status':'running' 'name':'c','withdrawn':true
-- > resume hgj8q4h4tcfb99ec4859d24594eb0c1bbf760481
-- < 'status':'playing' 'tournament':'hgj8q4h4'
-- > resume 58wtcfvjed3e99248f281b5a1e35bcc4a00f55fe
-- < 'turn_ms':259200000 'offer':{'kind':'draw','by':'x'}
