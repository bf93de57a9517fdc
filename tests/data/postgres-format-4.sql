-- A PostgreSQL database of format 4. Every release must open it, so it never changes.
-- The token hh27w6av2b3f15e9528100ad92e8afafa21da9c3 leads to a correspondence game.
SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    serial bigint NOT NULL,
    name text,
    password_hash text,
    bot bigint,
    registered_ms bigint
);
CREATE TABLE public.entrants (
    tournament bigint NOT NULL,
    number bigint NOT NULL,
    name text,
    account bigint,
    token_digest bytea,
    presence text,
    missed bigint,
    network text,
    arrival bigint,
    stalled_ms bigint,
    renamed bigint,
    points double precision,
    tiebreak double precision
);
CREATE TABLE public.fixtures (
    tournament bigint NOT NULL,
    number bigint NOT NULL,
    round bigint,
    x bigint,
    o bigint,
    game bigint,
    outcome text,
    slot bigint,
    no_show bigint
);
CREATE TABLE public.games (
    serial bigint NOT NULL,
    id text,
    status text,
    series bigint,
    invitation bigint,
    room text,
    rows bigint,
    cols bigint,
    k bigint,
    variant text,
    base_ms bigint,
    increment_ms bigint,
    clock_started bigint,
    x_name text,
    x_computer text,
    x_replaced_at bigint,
    x_wish text,
    x_stand_in text,
    x_token_digest bytea,
    x_clock_ms bigint,
    o_name text,
    o_computer text,
    o_replaced_at bigint,
    o_wish text,
    o_stand_in text,
    o_token_digest bytea,
    o_clock_ms bigint,
    winner text,
    reason text,
    started_ms bigint,
    ended_ms bigint,
    moves text,
    events bytea,
    opening text,
    x_nonce_digest bytea,
    o_nonce_digest bytea,
    rated bigint,
    changed_ratings bigint,
    tournament bigint,
    x_account bigint,
    x_rating bigint,
    x_provisional bigint,
    x_rating_change bigint,
    o_account bigint,
    o_rating bigint,
    o_provisional bigint,
    o_rating_change bigint,
    forfeit text,
    network text,
    ply bigint,
    worth bigint,
    x_opening_by_computer bigint,
    o_opening_by_computer bigint,
    turn_ms bigint,
    turn_began_ms bigint,
    offer text,
    offer_by text,
    wanted_seat text,
    x_network text,
    o_network text,
    chat text
);
CREATE TABLE public.inarow (
    format bigint NOT NULL,
    id_key bytea NOT NULL,
    reserved bigint NOT NULL,
    pruned_ms bigint
);
ALTER TABLE ONLY public.inarow REPLICA IDENTITY FULL;
CREATE TABLE public.lease (
    epoch bigint NOT NULL,
    holder text,
    address text,
    expires timestamp with time zone NOT NULL,
    secret text NOT NULL
);
ALTER TABLE ONLY public.lease REPLICA IDENTITY FULL;
CREATE TABLE public.live_events (
    seq bigint NOT NULL,
    events bytea NOT NULL
);
CREATE TABLE public.login_keys (
    digest bytea NOT NULL,
    account bigint,
    used_ms bigint
);
CREATE TABLE public.ratings (
    account bigint NOT NULL,
    rows bigint NOT NULL,
    cols bigint NOT NULL,
    k bigint NOT NULL,
    variant text NOT NULL,
    opening text NOT NULL,
    rating double precision,
    deviation double precision,
    volatility double precision,
    played_ms bigint,
    wins bigint,
    draws bigint,
    losses bigint,
    trail bytea
);
CREATE TABLE public.reports (
    serial bigint NOT NULL,
    made_ms bigint,
    reporter text,
    network text,
    game text,
    name text,
    reason text,
    chat text
);
CREATE TABLE public.sanctions (
    kind text,
    target text,
    until_ms bigint,
    account bigint
);
ALTER TABLE ONLY public.sanctions REPLICA IDENTITY FULL;
CREATE TABLE public.tournaments (
    serial bigint NOT NULL,
    system text,
    status text,
    title text,
    rows bigint,
    cols bigint,
    k bigint,
    variant text,
    opening text,
    base_ms bigint,
    increment_ms bigint,
    rated bigint,
    listed bigint,
    accounts_only bigint,
    games bigint,
    round bigint,
    rounds bigint,
    rounds_asked bigint,
    length_ms bigint,
    break_ms bigint,
    opened_ms bigint,
    starts_ms bigint,
    ended_ms bigint,
    token_digest bytea,
    network text,
    setups text,
    pruning bigint
);
CREATE TABLE public.uptime (
    serial bigint NOT NULL,
    served_ms bigint
);
INSERT INTO public.accounts VALUES (6204560226, 'ada', '$argon2id$v=19$m=19456,t=2,p=1$PO5TmsTeDzuFCAJdzCT49Q$9VHJjmeRX+Nui7vGtpR4yrKa7rmRUcaKFduy5hOQIMo', 0, 1798216492987);
INSERT INTO public.accounts VALUES (6204560227, '阿棋', '$argon2id$v=19$m=19456,t=2,p=1$t2afri+/Qzy7K6ZxrPFNPQ$qKn2z68CRgZauiJaRpRxDnVegw02b6wDdYjmBoQoQwQ', 1, 1798216493013);
INSERT INTO public.entrants VALUES (6204560230, 0, 'a', NULL, '\xb5d322f0ded395b0f75b3990fe5eb2d8', 'in', 0, NULL, 0, NULL, NULL, 0, 2);
INSERT INTO public.entrants VALUES (6204560230, 1, 'b', NULL, '\x82421fc78889bf92c9b3fbfcbccf4684', 'in', 0, NULL, 1, NULL, NULL, 2, 0);
INSERT INTO public.entrants VALUES (6204560233, 0, 'a', NULL, '\xa1e01bd28280f844032075fa41bbf87a', 'in', 0, NULL, 0, NULL, NULL, 0, 1);
INSERT INTO public.entrants VALUES (6204560233, 1, 'b', NULL, '\x58b70fd6c8cbc3d37d13748cf6d66790', 'in', 0, NULL, 1, NULL, NULL, 1, 0);
INSERT INTO public.fixtures VALUES (6204560230, 0, 1, 0, 1, 6204560231, 'o', 0, NULL);
INSERT INTO public.fixtures VALUES (6204560230, 1, 1, 1, 0, 6204560232, 'x', 1, NULL);
INSERT INTO public.fixtures VALUES (6204560233, 0, 1, 0, 1, 6204560234, 'o', 0, NULL);
INSERT INTO public.fixtures VALUES (6204560233, 1, 1, 1, 0, 6204560235, NULL, 1, NULL);
INSERT INTO public.games VALUES (6204560222, '8bfe5req', 'playing', NULL, 1, NULL, 15, 15, 5, 'renju', 600000, 0, 1, 'guest', NULL, NULL, 'friend', 'random', '\xe1d14e5bf5eb3ee3ea02ca7488b6bc32', 600000, 'guest', NULL, NULL, 'friend', 'random', '\x695b7abe417660fd2e93d48a7a20aff5', 600000, NULL, NULL, 1798216492925, NULL, NULL, NULL, 'swap2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560224, '68ttmzqt', 'playing', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'guest', NULL, NULL, 'friend', 'random', '\xf79def387cbb57f32f561b138fd5bd80', 0, 'guest', NULL, NULL, 'friend', 'random', '\x583824e30240d1b28a796e5099c05a4f', 0, NULL, NULL, 1798216492929, NULL, NULL, NULL, 'free', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560225, 't7wa6d5d', 'waiting', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'guest', NULL, NULL, 'friend', 'random', '\x4656a17d5a330262372f7261a5f2b4e3', 0, NULL, NULL, NULL, 'any', 'random', '\x00000000000000000000000000000000', 0, NULL, NULL, NULL, NULL, NULL, NULL, 'free', '\xe34cc6134d47e5e3fbdcf84432328573', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560229, 'ytag2pf5', 'playing', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, '(account)', NULL, NULL, 'friend', 'random', '\x533c0161455f67860222630cb9da2268', 0, '(account)', NULL, NULL, 'friend', 'random', '\x839dd4239dd63b88741f16fccd4c99ab', 0, NULL, NULL, 1798216493016, NULL, NULL, NULL, 'free', NULL, NULL, 1, NULL, NULL, 6204560226, 1662, 1, NULL, 6204560227, 1338, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560235, '4tjbjegy', 'playing', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'b', NULL, NULL, 'human', 'random', '\x58b70fd6c8cbc3d37d13748cf6d66790', 0, 'a', NULL, NULL, 'human', 'random', '\xa1e01bd28280f844032075fa41bbf87a', 0, NULL, NULL, 1798216493022, NULL, NULL, NULL, 'free', NULL, NULL, NULL, NULL, 6204560233, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560223, 'wzdz582q', 'over', NULL, 1, 'club', 3, 3, 3, 'freestyle', 0, 0, 0, 'guest', NULL, NULL, 'friend', 'random', '\x9035b818ab7a08712d504aeb43b0f460', 0, 'guest', NULL, NULL, 'friend', 'random', '\x225ad53b1718e706f8c4aa6894ebabb5', 0, 'o', 'resign', 1798216492927, 1798216492928, '[[1,1],[3,3]]', '\x00010100000501000302010000090100', 'free', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560228, 'k34qb7nw', 'over', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, '(account)', NULL, NULL, 'friend', 'random', '\x3d291415f721fb35272eee4eb02f2b8a', 0, '(account)', NULL, NULL, 'friend', 'random', '\x62f6a34a888e39e4c618d236116ad5f7', 0, 'x', 'line', 1798216493014, 1798216493015, '[[1,1],[2,1],[1,2],[2,2],[1,3]]', '\x0001020000040100000201000005010000030200', 'free', NULL, NULL, 1, 1, NULL, 6204560226, 1500, 1, 162, 6204560227, 1500, 1, -162, NULL, NULL, 5, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560231, 'wp3jrhab', 'over', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'a', NULL, NULL, 'human', 'random', '\xb5d322f0ded395b0f75b3990fe5eb2d8', 0, 'b', NULL, NULL, 'human', 'random', '\x82421fc78889bf92c9b3fbfcbccf4684', 0, 'o', 'resign', 1798216493018, 1798216493019, '[[2,2]]', '\x01050100', 'free', NULL, NULL, NULL, NULL, 6204560230, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560232, 'uppkxq8q', 'over', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'b', NULL, NULL, 'human', 'random', '\x82421fc78889bf92c9b3fbfcbccf4684', 0, 'a', NULL, NULL, 'human', 'random', '\xb5d322f0ded395b0f75b3990fe5eb2d8', 0, 'x', 'resign', 1798216493019, 1798216493019, '[[2,2]]', '\x01050100', 'free', NULL, NULL, NULL, NULL, 6204560230, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (6204560234, '6xh7fa2s', 'over', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'a', NULL, NULL, 'human', 'random', '\xa1e01bd28280f844032075fa41bbf87a', 0, 'b', NULL, NULL, 'human', 'random', '\x58b70fd6c8cbc3d37d13748cf6d66790', 0, 'o', 'resign', 1798216493022, 1798216493022, '[[2,2]]', '\x01050100', 'free', NULL, NULL, NULL, NULL, 6204560233, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.games VALUES (7093427511, 'hh27w6av', 'playing', NULL, 1, NULL, 3, 3, 3, 'freestyle', 0, 0, 0, 'guest', NULL, NULL, 'friend', 'random', '\xd24e18a8065a90d90b6bd1a2e1dc3ae7', 0, 'guest', NULL, NULL, 'friend', 'random', '\x8f559515b64a001b6dc0798ba947d779', 0, NULL, NULL, 1798586424512, NULL, NULL, NULL, 'free', '\x763f741120e80cbdcdece57995b717b9', '\xc01d6e2de64599737c25ee1c42a12112', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 259200000, 13, 'draw', 'x', NULL, NULL, NULL, '[{"game":"","seat":"x","name":"guest","text":"see you","number":1798586424513}]');
INSERT INTO public.inarow VALUES (4, '\xb6bdb7e4a06716a80620c819b5555865', 7093428534, NULL);
INSERT INTO public.lease VALUES (2, NULL, NULL, 'epoch', '49facfb4ad7c12c92b8869f5f0a6d0c1');
INSERT INTO public.live_events VALUES (24, '\xb7bab4b61a0000050100');
INSERT INTO public.live_events VALUES (20, '\xdea6c88e1700007101c0cf24dea6c88e1701007201c0cf24dea6c88e170200810101c0cf24dea6c88e1703020101c0cf24dea6c88e1704006102bfcf24e0a6c88e170001050100e0a6c88e170101010100e0a6c88e170200030100e5a6c88e170000050100eba6c88e170001050100');
INSERT INTO public.login_keys VALUES ('\xa86f6742dd81dcf2aca9ff227a252e61', 6204560226, 1798216492987);
INSERT INTO public.login_keys VALUES ('\x38a309b4f89021160b759c51236d9585', 6204560227, 1798216493013);
INSERT INTO public.ratings VALUES (6204560226, 3, 3, 3, 'freestyle', 'free', 1662.310893906298, 290.31896371798047, 0.05999967537233814, 1798216493015, 1, 0, 0, '\x067e00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.ratings VALUES (6204560227, 3, 3, 3, 'freestyle', 'free', 1337.689106093702, 290.31896371798047, 0.05999967537233814, 1798216493015, 0, 0, 1, '\x053a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.reports VALUES (7093427512, 1798586424515, '"guest"', NULL, 'hh27w6av', NULL, 'an example', '[x "guest"] see you
');
INSERT INTO public.sanctions VALUES ('ban', '203.0.113.0/24', NULL, NULL);
INSERT INTO public.sanctions VALUES ('silence', '10.0.0.0/24', NULL, NULL);
INSERT INTO public.tournaments VALUES (6204560230, 'swiss', 'over', 'Club night', 3, 3, 3, 'freestyle', 'free', 0, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 1798216493017, 1798216493018, 1798216493019, '\xea298181e162e5f7607eefead20a0c7a', NULL, '[[[2,2]]]', NULL);
INSERT INTO public.tournaments VALUES (6204560233, 'swiss', 'running', 'Club night', 3, 3, 3, 'freestyle', 'free', 0, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 1798216493020, 1798216493022, NULL, '\x7523ebd2e9a30cf21078b3ac4019d6b1', NULL, '[[[2,2]]]', NULL);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY public.fixtures
    ADD CONSTRAINT fixtures_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.live_events
    ADD CONSTRAINT live_events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.login_keys
    ADD CONSTRAINT login_keys_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (account, rows, cols, k, variant, opening);
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (serial);
CREATE INDEX games_as_o ON public.games USING btree (o_account, ((invitation * (1 - COALESCE(rated, (0)::bigint)))), ended_ms, serial) WHERE ((o_account IS NOT NULL) AND (ended_ms IS NOT NULL));
CREATE INDEX games_as_x ON public.games USING btree (x_account, ((invitation * (1 - COALESCE(rated, (0)::bigint)))), ended_ms, serial) WHERE ((x_account IS NOT NULL) AND (ended_ms IS NOT NULL));
CREATE INDEX games_by_end ON public.games USING btree (ended_ms);
CREATE INDEX games_by_tournament ON public.games USING btree (tournament, ended_ms, serial) WHERE ((tournament IS NOT NULL) AND (ended_ms IS NOT NULL));
CREATE INDEX games_by_worth ON public.games USING btree (worth, ended_ms) WHERE (worth IS NOT NULL);
CREATE INDEX history ON public.games USING btree (COALESCE(room, ''::text), ended_ms, serial) WHERE ((ended_ms IS NOT NULL) AND ((room IS NOT NULL) OR (invitation = 0)));
CREATE INDEX rematches ON public.games USING btree (series) WHERE (series IS NOT NULL);
CREATE INDEX tournaments_by_end ON public.tournaments USING btree (ended_ms);
CREATE INDEX tournaments_by_worth ON public.tournaments USING btree (rated, ended_ms) WHERE (ended_ms IS NOT NULL);
CREATE INDEX tournaments_pruning ON public.tournaments USING btree (serial) WHERE (pruning = 1);
