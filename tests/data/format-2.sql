-- A store of format 2, with what that format added. Every release must open it, so it never
-- changes. The conversation at the end is what tests/unit/test_store.c expects of it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT NULL);
INSERT INTO inarow VALUES(2,X'4dd4b2c0129442faea2dacd763e91013',6199029610);
CREATE TABLE games (
  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,
  invitation INTEGER, room TEXT,
  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,
  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,
  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,
  x_token_digest BLOB, x_clock_ms INTEGER,
  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,
  o_token_digest BLOB, o_clock_ms INTEGER,
  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT, events BLOB, opening TEXT, x_nonce_digest BLOB, o_nonce_digest BLOB);
INSERT INTO games VALUES(6199028587,'z3qhjzzs','playing',NULL,1,NULL,15,15,5,'renju',600000,0,1,'guest',NULL,NULL,'friend','random',X'f2b871bbf766651ef688ddeebcbe4adc',600000,'guest',NULL,NULL,'friend','random',X'a466f6cb199b7e627c796866dc39218d',599999,NULL,NULL,1798216492561,NULL,NULL,NULL,'swap2',NULL,NULL);
INSERT INTO games VALUES(6199028588,'hxsxaj6v','over',NULL,1,'club',3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'15f85bfd2b311073803305b3814884e2',0,'guest',NULL,NULL,'friend','random',X'323d3881643797d9d22bc49f191ef337',0,'o','resign',1798216492564,1798216492564,'[[1,1],[3,3]]',X'00010100000501000302020000090100','free',NULL,NULL);
INSERT INTO games VALUES(6199028589,'kcvdjnfy','playing',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'6b5274e0cae303a8fcbf9d6cb62dbed4',0,'guest',NULL,NULL,'friend','random',X'1a153296f9603054ee387575fdbc037f',0,NULL,NULL,1798216492566,NULL,NULL,NULL,'free',NULL,NULL);
INSERT INTO games VALUES(6199028590,'5smpjarq','waiting',NULL,1,NULL,3,3,3,'freestyle',0,0,0,'guest',NULL,NULL,'friend','random',X'5491e691e5c23b0ef22816ad9b808347',0,NULL,NULL,NULL,'any','random',X'00000000000000000000000000000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'free',X'e34cc6134d47e5e3fbdcf84432328573',NULL);
CREATE TABLE live_moves (seq INTEGER PRIMARY KEY, moves BLOB NOT NULL, events BLOB);
INSERT INTO live_moves VALUES(1,X'6bab7d710100000000000808c0270900',X'000000000000000000000000');
INSERT INTO live_moves VALUES(2,X'6bab7d710100000001000809c0270900',X'010000000000000000000000');
INSERT INTO live_moves VALUES(3,X'6bab7d710100000002000909bf270900',X'020000000100000000000000');
INSERT INTO live_moves VALUES(4,X'6bab7d710100000003000000c0270900',X'030000000000000002000000');
INSERT INTO live_moves VALUES(5,X'6bab7d710100000003000707bf270900',X'040000000000000000000000');
INSERT INTO live_moves VALUES(6,X'6cab7d71010000000000010100000000',X'000000000000000000000000');
INSERT INTO live_moves VALUES(7,X'6cab7d71010000000100020200000000',X'010000000000000000000000');
INSERT INTO live_moves VALUES(8,X'6cab7d71010000000200000100000000',X'020000000100000003000000');
INSERT INTO live_moves VALUES(9,X'6cab7d71010000000100030300000000',X'030000000000000000000000');
INSERT INTO live_moves VALUES(10,X'6dab7d710100000000000202000000006dab7d71010000000100010100000000',X'000000000000000001000000010000000000000001000000');
INSERT INTO live_moves VALUES(11,X'6dab7d71010000000200010300000000',X'020000000000000000000000');
CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms INTEGER);
INSERT INTO sanctions VALUES('ban','203.0.113.0/24',NULL);
INSERT INTO sanctions VALUES('silence','10.0.0.0/24',NULL);
CREATE INDEX games_by_end ON games (ended_ms);
CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;
CREATE INDEX unplayed_games ON games (ended_ms) WHERE (length(moves) < 13 OR (length(moves) < 31 AND reason IN ('resign', 'aborted') AND coalesce(x_computer, o_computer) IS NOT NULL));
CREATE INDEX history ON games (room, ended_ms) WHERE ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation);
COMMIT;
-- Renju after a swap.
-- > resume z3qhjzzs2bf1d9ddf95f63d3cf18deec6b2cd388
-- < 'you':'o' 'ply':4 'seq':5 'variant':'renju','opening':'swap2'
-- A finished game with a takeback, in a room.
-- > record hxsxaj6v
-- < 'moves':[[1,1],[3,3]] 'reason':'resign' !'times_ms':null
-- > history @club
-- < 'game':'hxsxaj6v'
-- A running game from a setup.
-- > record kcvdjnfy
-- < 'setup':2 'moves':[[2,2],[1,1],[1,3]]
-- An invitation, found again by its nonce.
-- > {'type':'play','opponent':'friend','nonce':'the-nonce-of-an-invitation'}
-- < 'game':'5smpjarq' 'token':'5smpjarq15355c066641bc14ab7d9f6ddf75d8f8'
-- A silenced address.
-- > play computer
-- < start
-- + say hello
-- < 'code':'not_allowed'
