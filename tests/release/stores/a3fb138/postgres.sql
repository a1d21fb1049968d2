





CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alerts (
    backend character varying NOT NULL,
    key character varying NOT NULL,
    raised_at double precision NOT NULL
);
CREATE TABLE public.bots (
    chat character varying NOT NULL,
    name character varying NOT NULL,
    user_id bigint NOT NULL,
    kind character varying NOT NULL,
    description text NOT NULL,
    example text NOT NULL,
    time_limit double precision NOT NULL,
    commands json NOT NULL,
    joined_at double precision NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.calls (
    backend character varying NOT NULL,
    id character varying NOT NULL,
    chain_id character varying NOT NULL,
    caller_id bigint NOT NULL,
    callee_id bigint NOT NULL,
    depth integer NOT NULL
);
CREATE TABLE public.chains (
    backend character varying NOT NULL,
    id character varying NOT NULL,
    person_id bigint NOT NULL,
    person json NOT NULL,
    server_id bigint,
    channel_id bigint NOT NULL,
    steps integer NOT NULL,
    calls integer NOT NULL,
    tokens bigint NOT NULL,
    cost bigint NOT NULL,
    ended text,
    started_at double precision NOT NULL
);
CREATE TABLE public.choices (
    backend character varying NOT NULL,
    id character varying NOT NULL,
    chain_id character varying NOT NULL,
    chosen integer
);
CREATE TABLE public.cursors (
    chat character varying NOT NULL,
    bot character varying NOT NULL,
    shards character varying NOT NULL,
    began_at double precision NOT NULL,
    read_until double precision NOT NULL
);
CREATE TABLE public.farm_skills (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    plan text NOT NULL,
    parameters text NOT NULL,
    teacher_id bigint
);
CREATE TABLE public.farm_stages (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    stage integer NOT NULL
);
CREATE TABLE public.farm_tasks (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    number bigint NOT NULL,
    farmer character varying NOT NULL,
    person_id bigint NOT NULL,
    state character varying NOT NULL,
    task text NOT NULL
);
CREATE TABLE public.instances (
    id character varying NOT NULL,
    chat character varying NOT NULL,
    name character varying NOT NULL,
    host character varying NOT NULL,
    pid integer NOT NULL,
    born_at double precision NOT NULL,
    state character varying NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.journal (
    backend character varying NOT NULL,
    bot character varying NOT NULL,
    message_id bigint NOT NULL,
    key character varying NOT NULL,
    value json NOT NULL,
    written_at double precision NOT NULL
);
CREATE TABLE public.leases (
    backend character varying NOT NULL,
    name character varying NOT NULL,
    owner character varying NOT NULL
);
CREATE TABLE public.memories (
    id bigint NOT NULL,
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    agent character varying NOT NULL,
    private_to bigint NOT NULL,
    text text NOT NULL,
    at double precision NOT NULL,
    importance double precision NOT NULL,
    continues boolean NOT NULL,
    embedded_by character varying,
    vector bytea
);
CREATE SEQUENCE public.memories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.memories_id_seq OWNED BY public.memories.id;
CREATE TABLE public.memory_erasures (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    agent character varying NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE public.memory_people (
    memory_id bigint NOT NULL,
    person_id bigint NOT NULL
);
CREATE TABLE public.posts (
    backend character varying NOT NULL,
    message_id bigint NOT NULL,
    run_id bigint NOT NULL
);
CREATE TABLE public.runs (
    backend character varying NOT NULL,
    bot character varying NOT NULL,
    message_id bigint NOT NULL,
    chat character varying NOT NULL,
    chain_id character varying NOT NULL,
    depth integer NOT NULL,
    sender character varying NOT NULL,
    author_id bigint NOT NULL,
    server_id bigint,
    channel_id bigint NOT NULL,
    owner character varying,
    attempts integer NOT NULL,
    paused boolean NOT NULL,
    remembered boolean NOT NULL,
    follows bigint,
    question text,
    status character varying,
    answer text,
    transcript json,
    started_at double precision NOT NULL,
    finished_at double precision
);
CREATE TABLE public.servers (
    backend character varying NOT NULL,
    id bigint NOT NULL,
    config json NOT NULL
);
CREATE TABLE public.society_sessions (
    backend character varying NOT NULL,
    id bigint NOT NULL,
    chain_id character varying NOT NULL,
    thread_id bigint NOT NULL,
    person_id bigint NOT NULL,
    record json NOT NULL,
    notes json NOT NULL
);
CREATE TABLE public.towns (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    agent character varying NOT NULL,
    file text NOT NULL,
    source text NOT NULL,
    place json NOT NULL,
    sponsor_id bigint NOT NULL,
    sponsor_name text NOT NULL,
    state text NOT NULL,
    tick integer NOT NULL,
    until integer NOT NULL,
    logged integer NOT NULL,
    posted integer NOT NULL
);
CREATE TABLE public.usage (
    backend character varying NOT NULL,
    period character varying NOT NULL,
    account character varying NOT NULL,
    count bigint NOT NULL,
    cost bigint NOT NULL
);
CREATE TABLE public.world_holdings (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    owner character varying NOT NULL,
    item character varying NOT NULL,
    amount bigint NOT NULL,
    CONSTRAINT no_debts CHECK ((amount >= 0))
);
CREATE TABLE public.world_offers (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    id bigint NOT NULL,
    maker character varying NOT NULL,
    maker_name text NOT NULL,
    taker character varying NOT NULL,
    taker_name text NOT NULL,
    give_item text NOT NULL,
    give_amount bigint NOT NULL,
    want_item text NOT NULL,
    want_amount bigint NOT NULL,
    expires double precision NOT NULL,
    round integer NOT NULL
);
CREATE TABLE public.worlds (
    backend character varying NOT NULL,
    server_id bigint NOT NULL,
    land text NOT NULL,
    clock_offset double precision NOT NULL
);
ALTER TABLE ONLY public.memories ALTER COLUMN id SET DEFAULT nextval('public.memories_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0006');
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'solver', 1007614543698979963, 'society', 'Carries out steps.', '', 600, '[]', 1798539247.863156, 1798539278.3001945);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'trader', 1069573912103924394, 'trader', 'Sells apples.', 'what do you sell?', 600, '["inventory", "map"]', 1798539248.178692, 1798539278.5755985);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'admin', 1023165054136472011, 'controller', 'Answers questions.', 'what is 48213 times 977?', 600, '["agents", "ask", "config", "forget", "memories", "reset", "stop", "usage"]', 1798539248.2761807, 1798539278.659664);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'instructor', 1037328476433357556, 'society', 'Works out a task.', 'work out a plan for a surprise party', 3600, '["society"]', 1798539248.6591573, 1798539278.9258018);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'town', 1029461995580346832, 'town', 'Runs a town.', 'start party', 300, '["memories", "town"]', 1798539248.7967787, 1798539279.0687776);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'louise', 1008001766623044032, 'louise', 'A farmer.', 'Moving means going from one place to another.', 300, '["skills", "tasks"]', 1798539248.9871044, 1798539279.2493572);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'wolfram', 1057291551857070260, 'wolfram', 'Exact maths.', 'solve x^2 - 5x + 6 = 0', 45, '[]', 1798539249.324423, 1798539279.5311885);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'grocer', 1049386453473389803, 'python', 'Keeps a shop. The first word of a request says what to do.', 'greet', 300, '["memories", "shop"]', 1798539249.458607, 1798539279.649519);
INSERT INTO public.calls VALUES ('playground', 'c1bdea9847d7', 'admin 1587413419447542208', 1023165054136472011, 1057291551857070260, 1);
INSERT INTO public.calls VALUES ('playground', 'b1882605a92b', 'admin 1587413519641076160', 1023165054136472011, 1057291551857070260, 1);
INSERT INTO public.calls VALUES ('playground', '54bd67d8bc19', 'instructor 1587413519964037568', 1037328476433357556, 1007614543698979963, 1);
INSERT INTO public.calls VALUES ('playground', 'aec218a68cd0', 'instructor 1587413519964037568', 1037328476433357556, 1007614543698979963, 1);
INSERT INTO public.chains VALUES ('playground', 'admin 1587413409435738560', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, 'the request is over', 1798539249.651553);
INSERT INTO public.chains VALUES ('playground', 'admin 1587413419044889024', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, 'the request is over', 1798539251.8355992);
INSERT INTO public.chains VALUES ('playground', 'admin 1587413419447542208', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 1, 1, 240, 0, 'the request is over', 1798539251.924182);
INSERT INTO public.chains VALUES ('playground', 'grocer 1587413445041185216', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539258.0260522);
INSERT INTO public.chains VALUES ('playground', 'trader 1587413445288649152', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539258.0839186);
INSERT INTO public.chains VALUES ('playground', 'trader 1587413446035235264', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, 'the request is over', 1798539258.2579074);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413458437792192', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 1, 0, 120, 0, 'the request is over', 1798539261.219414);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413465807184320', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 1, 0, 120, 0, 'the request is over', 1798539262.9863048);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413466264363456', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 1, 0, 120, 0, 'the request is over', 1798539263.09153);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413466650239424', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 1, 0, 120, 0, 'the request is over', 1798539263.1786711);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413467006755264', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539263.2609398);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413486761927104', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539267.9661398);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413487361712576', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539268.131462);
INSERT INTO public.chains VALUES ('playground', 'louise 1587413487823086016', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539268.2229948);
INSERT INTO public.chains VALUES ('playground', 'town 1587413488313819584', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539268.35567);
INSERT INTO public.chains VALUES ('playground', 'bbf6170e88e323e4', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539271.7757077);
INSERT INTO public.chains VALUES ('playground', '863b6f6c30734fe6', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539273.3631148);
INSERT INTO public.chains VALUES ('playground', '1db151cfcabc469b', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539273.383199);
INSERT INTO public.chains VALUES ('playground', '2eb0dc5b6fcf15cb', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539273.3975468);
INSERT INTO public.chains VALUES ('playground', '2c65541200b28bcd', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539273.4087975);
INSERT INTO public.chains VALUES ('playground', '762fc5142d0d3433', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 120, 0, NULL, 1798539275.5392454);
INSERT INTO public.chains VALUES ('playground', 'e710caae124eb026', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1587413409402184130, 0, 0, 360, 0, NULL, 1798539275.573303);
INSERT INTO public.chains VALUES ('playground', 'town 1587413519100010944', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539275.682324);
INSERT INTO public.chains VALUES ('playground', 'town 1587413519238422976', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, 'the request is over', 1798539275.710968);
INSERT INTO public.chains VALUES ('playground', 'grocer 1587413519393612224', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 0, 0, 0, NULL, 1798539275.7499087);
INSERT INTO public.chains VALUES ('playground', 'admin 1587413519641076160', 1587413409402184129, '{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1587413409402184130, 1, 1, 3427, 0, NULL, 1798539275.8073976);
INSERT INTO public.chains VALUES ('playground', 'instructor 1587413519964037568', 1587413409402184128, '{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1587413409402184130, 0, 2, 3770, 0, NULL, 1798539275.8865097);
INSERT INTO public.choices VALUES ('playground', '79d029c29d06', 'grocer 1587413519393612224', NULL);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'solver', '', 1798539247.6759322, 1798539278.301368);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'trader', '', 1798539248.0436904, 1798539278.5768073);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'admin', '', 1798539248.0681858, 1798539278.660935);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'instructor', '', 1798539248.4011595, 1798539278.931418);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'town', '', 1798539248.6424725, 1798539279.0734673);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'louise', '', 1798539248.8594372, 1798539279.2505472);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'wolfram', '', 1798539249.2351236, 1798539279.5387144);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'grocer', '', 1798539249.3430378, 1798539279.6529078);
INSERT INTO public.farm_skills VALUES ('playground', 1025369023988068561, 'hop', 'A hop means go up 2, then left 1', 'move up 2; move left 1', '{}', 1587413409402184128);
INSERT INTO public.farm_stages VALUES ('playground', 1025369023988068561, 4);
INSERT INTO public.farm_tasks VALUES ('playground', 1025369023988068561, 1, 'louise', 1587413409402184128, 'done', '{"farmer":"louise","goal":"harvest the wheat","plan":"harvest wheat","work":{"frames":[],"seed":1587413467006755264,"one_step":false,"ticks":8,"detours":0,"deeds":{"walked":5,"harvested wheat":3},"notes":[],"route":[],"lessons":{}},"asker":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1587413409402184130,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":1,"state":"done","reason":"","wakes_at":0.0,"request_id":1587413467006755264}');
INSERT INTO public.farm_tasks VALUES ('playground', 1025369023988068561, 2, 'louise', 1587413409402184128, 'done', '{"farmer":"louise","goal":"go to the farm","plan":"go farm","work":{"frames":[],"seed":1587413486761927104,"one_step":false,"ticks":6,"detours":0,"deeds":{"walked":4},"notes":[],"route":[],"lessons":{}},"asker":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1587413409402184130,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":2,"state":"done","reason":"","wakes_at":0.0,"request_id":1587413486761927104}');
INSERT INTO public.instances VALUES ('df96f20c255c3e39', 'http://127.0.0.1:8765/api/v10', 'solver', 'release', 11412, 1798539220.66, 'online', 1798539278.2994015);
INSERT INTO public.instances VALUES ('bc0f1beea7b9d9f4', 'http://127.0.0.1:8765/api/v10', 'trader', 'release', 11404, 1798539220.63, 'online', 1798539278.575043);
INSERT INTO public.instances VALUES ('bb1653018145f9a3', 'http://127.0.0.1:8765/api/v10', 'admin', 'release', 11400, 1798539220.6, 'online', 1798539278.6590536);
INSERT INTO public.instances VALUES ('07bb2f29daeda399', 'http://127.0.0.1:8765/api/v10', 'instructor', 'release', 11410, 1798539220.65, 'online', 1798539278.9252715);
INSERT INTO public.instances VALUES ('1852a1a65e5d52b5', 'http://127.0.0.1:8765/api/v10', 'town', 'release', 11408, 1798539220.64, 'online', 1798539279.0682058);
INSERT INTO public.instances VALUES ('c3f3bfc368abd404', 'http://127.0.0.1:8765/api/v10', 'louise', 'release', 11406, 1798539220.63, 'online', 1798539279.2488205);
INSERT INTO public.instances VALUES ('c9b292a7b1bb486b', 'http://127.0.0.1:8765/api/v10', 'wolfram', 'release', 11402, 1798539220.6, 'online', 1798539279.523774);
INSERT INTO public.instances VALUES ('4f929b85a88fece6', 'http://127.0.0.1:8765/api/v10', 'grocer', 'release', 11414, 1798539220.71, 'online', 1798539279.6488867);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1587413519393612224, 'world 1', 'null', 1798539275.7664244);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1587413519393612224, 'remember 1', '14', 1798539275.7722132);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1587413519393612224, 'receipt 1', '"Receipt 1587413519393612224"', 1798539275.7725794);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1587413519393612224, 'post 79d029c29d06-0 1', '1587413519557190080', 1798539275.7863576);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'peers 1', '[{"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798539275.8159106);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'any to recall 1', 'true', 1798539275.8164358);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'recall 1', '[]', 1798539275.8212886);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'model 1', '{"text": "{\"Actions\": [{\"Thoughts\": \"Ask.\", \"Action\": \"Wolfram\", \"ActionInput\": \"1234 * 5678\"}]}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}', 1798539275.8274746);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'post b1882605a92b 1', '1587413519834014144', 1798539275.8519437);
INSERT INTO public.journal VALUES ('playground', 'admin', 1587413519641076160, 'call b1882605a92b 1', '{"text": "Input: 1234 \u00d7 5678\nResult: 7006652\n-# Built-in engine (SymPy and Pint)", "files": null}', 1798539275.8719509);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'note left 1', 'null', 1798539275.8971004);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'peers 1', '[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798539275.91607);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'tokens 1', '0', 1798539275.9194074);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'session opened 1', 'null', 1798539275.9272444);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'model 1', '{"text": "User: Tourist\nAssistant: Physicist", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}', 1798539277.3076425);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'model 2', '{"text": "Plan a visit to Einstein.", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}', 1798539277.312187);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'post 87d632a38164 1', '1587413526037389760', 1798539277.326772);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'notes taken 1', '[]', 1798539277.33541);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'model 3', '{"text": "Instruction: Choose a year.\nInput: None", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}', 1798539277.3515356);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'record posted 1', 'null', 1798539277.3599892);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'post 54bd67d8bc19 1', '1587413526242910656', 1798539277.3763816);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'call 54bd67d8bc19 1', '{"text": "Solution: Go to 1905.\nNext request.", "files": null}', 1798539278.7601793);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'notes taken 2', '[]', 1798539278.7618976);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'model 4', '{"text": "Instruction: Design the machine.\nInput: None", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}', 1798539278.7696505);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'record posted 2', 'null', 1798539278.770529);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1587413519964037568, 'post aec218a68cd0 1', '1587413532110741952', 1798539278.7740161);
INSERT INTO public.journal VALUES ('playground', 'solver', 1587413532110741952, 'record 1', '{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}', 1798539278.7851214);
INSERT INTO public.journal VALUES ('playground', 'solver', 1587413532110741952, 'peers 1', '[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798539278.7861674);
INSERT INTO public.leases VALUES ('playground', 'town town 1025369023988068561', '1852a1a65e5d52b5');
INSERT INTO public.memories VALUES (1, 'playground', 1025369023988068561, 'admin', 0, 'My cat is called Biscuit.', 1798539249.764122, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (2, 'playground', 1025369023988068561, 'admin', 0, 'My bicycle is green.', 1798539251.8538384, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (3, 'playground', 1025369023988068561, 'grocer', 0, 'Grace is allergic to peanuts', 1798539258.0350378, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (4, 'playground', 1025369023988068561, 'trader', 0, 'We traded: grace gave 6 euros, and trader gave 3 apples.', 1798539258.2197638, 0.7, false, NULL, NULL);
INSERT INTO public.memories VALUES (5, 'playground', 1025369023988068561, 'town/Isabella', 0, 'There is a lantern party at the cafe tonight at seven.', 1798614000.619296, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (6, 'playground', 1025369023988068561, 'town/Tom', 0, 'I have not danced since my wedding.', 1798614000.646311, 0.6, false, NULL, NULL);
INSERT INTO public.memories VALUES (7, 'playground', 1025369023988068561, 'town/Klaus', 0, 'My fiddle case has a broken hinge.', 1798614000.6596067, 0.6, false, NULL, NULL);
INSERT INTO public.memories VALUES (8, 'playground', 1025369023988068561, 'town/Amara', 0, 'A white deer was seen in the forest.', 1798614000.6695967, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (9, 'playground', 1025369023988068561, 'town/Isabella', 0, 'Isabella: Have you heard? There is a lantern party at the cafe tonight at seven.', 1798615800.7039282, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (10, 'playground', 1025369023988068561, 'town/Tom', 0, 'Isabella: Have you heard? There is a lantern party at the cafe tonight at seven.', 1798615800.7039282, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (11, 'playground', 1025369023988068561, 'town/Tom', 0, 'Tom: paint the gate', 1798615800.7039282, 0.5, true, NULL, NULL);
INSERT INTO public.memories VALUES (12, 'playground', 1025369023988068561, 'town/Isabella', 0, 'Tom: paint the gate', 1798615800.7039282, 0.5, true, NULL, NULL);
INSERT INTO public.memories VALUES (13, 'playground', 1025369023988068561, 'town/Tom', 0, 'The bridge is down', 1798615800.8569665, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (14, 'playground', 1025369023988068561, 'grocer', 0, 'grace shops for apples', 1798539275.7717075, 0.5, false, NULL, NULL);
INSERT INTO public.memory_people VALUES (1, 1587413409402184128);
INSERT INTO public.memory_people VALUES (2, 1587413409402184129);
INSERT INTO public.memory_people VALUES (3, 1587413409402184128);
INSERT INTO public.memory_people VALUES (4, 1587413409402184128);
INSERT INTO public.memory_people VALUES (13, 1587413409402184128);
INSERT INTO public.memory_people VALUES (14, 1587413409402184128);
INSERT INTO public.posts VALUES ('playground', 1587413418906476992, 1587413409435738560);
INSERT INTO public.posts VALUES ('playground', 1587413419275575744, 1587413419044889024);
INSERT INTO public.posts VALUES ('playground', 1587413444785332672, 1587413433641066944);
INSERT INTO public.posts VALUES ('playground', 1587413444932133312, 1587413419447542208);
INSERT INTO public.posts VALUES ('playground', 1587413445154431424, 1587413445041185216);
INSERT INTO public.posts VALUES ('playground', 1587413445938766272, 1587413445288649152);
INSERT INTO public.posts VALUES ('playground', 1587413458370683328, 1587413446035235264);
INSERT INTO public.posts VALUES ('playground', 1587413465748464064, 1587413458437792192);
INSERT INTO public.posts VALUES ('playground', 1587413466184671680, 1587413465807184320);
INSERT INTO public.posts VALUES ('playground', 1587413466591519168, 1587413466264363456);
INSERT INTO public.posts VALUES ('playground', 1587413466918674880, 1587413466650239424);
INSERT INTO public.posts VALUES ('playground', 1587413468046942656, 1587413467006755264);
INSERT INTO public.posts VALUES ('playground', 1587413487282020800, 1587413486761927104);
INSERT INTO public.posts VALUES ('playground', 1587413487722422720, 1587413487361712576);
INSERT INTO public.posts VALUES ('playground', 1587413488234127808, 1587413487823086016);
INSERT INTO public.posts VALUES ('playground', 1587413489190429120, 1587413488313819584);
INSERT INTO public.posts VALUES ('playground', 1587413519196479936, 1587413519100010944);
INSERT INTO public.posts VALUES ('playground', 1587413519343280576, 1587413519238422976);
INSERT INTO public.posts VALUES ('playground', 1587413519909511616, 1587413519834014144);
INSERT INTO public.posts VALUES ('playground', 1587413532022661568, 1587413526242910656);
INSERT INTO public.runs VALUES ('playground', 'admin', 1587413409435738560, 'http://127.0.0.1:8765/api/v10', 'admin 1587413409435738560', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'My cat is called Biscuit.', 'answered', 'Noted.', '{"Question": "My cat is called Biscuit.", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Noted."}', 1798539249.5952265, 1798539251.8050582);
INSERT INTO public.runs VALUES ('playground', 'admin', 1587413419044889024, 'http://127.0.0.1:8765/api/v10', 'admin 1587413419044889024', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'My bicycle is green.', 'answered', 'Noted.', '{"Question": "My bicycle is green.", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Noted."}', 1798539251.825246, 1798539251.903144);
INSERT INTO public.runs VALUES ('playground', 'admin', 1587413419447542208, 'http://127.0.0.1:8765/api/v10', 'admin 1587413419447542208', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413409435738560, 'what is 48213 times 977?', 'answered', 'The final answer is 47104101', '{"Question": "what is 48213 times 977?", "Actions": [{"Thoughts": "Ask.", "Action": "Wolfram", "ActionInput": "48213 * 977", "ActionOutput": "Input: 48213 \u00d7 977\nResult: 47104101\n-# Built-in engine (SymPy and Pint)", "Observation": ""}], "FinalThought": "Done.", "FinalAnswer": "The final answer is 47104101"}', 1798539251.9234927, 1798539258.0047011);
INSERT INTO public.runs VALUES ('playground', 'wolfram', 1587413433641066944, 'http://127.0.0.1:8765/api/v10', 'admin 1587413419447542208', 1, 'teammate', 1023165054136472011, 1025369023988068561, 1587413419447542208, NULL, 0, false, true, NULL, '48213 * 977', 'answered', 'Input: 48213 × 977
Result: 47104101
-# Built-in engine (SymPy and Pint)', NULL, 1798539255.3188002, 1798539257.9573667);
INSERT INTO public.runs VALUES ('playground', 'grocer', 1587413445041185216, 'http://127.0.0.1:8765/api/v10', 'grocer 1587413445041185216', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'remember Grace is allergic to peanuts', 'answered', 'Kept.', NULL, 1798539258.0230918, 1798539258.0482419);
INSERT INTO public.runs VALUES ('playground', 'trader', 1587413445288649152, 'http://127.0.0.1:8765/api/v10', 'trader 1587413445288649152', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'I offer 6 euros for 3 apples', 'answered', 'Deal: grace gave 6 euros, and trader gave 3 apples.
-# trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.', NULL, 1798539258.0814877, 1798539258.2346005);
INSERT INTO public.runs VALUES ('playground', 'trader', 1587413446035235264, 'http://127.0.0.1:8765/api/v10', 'trader 1587413446035235264', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413445288649152, 'how much are 4 apples?', 'answered', '**trader offers grace 4 apples for 5 euros.** Offer 2 stands for up to 10 minutes. Accept, decline or name your price.
-# Nothing has changed hands. trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.', NULL, 1798539258.2571952, 1798539261.1963239);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413458437792192, 'http://127.0.0.1:8765/api/v10', 'louise 1587413458437792192', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'Moving means going from one place to another.', 'answered', 'I see.
-# Stage 1 of 4: a first idea of movement. Tell me more about how moving is done.', NULL, 1798539261.2169716, 1798539262.960201);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413465807184320, 'http://127.0.0.1:8765/api/v10', 'louise 1587413465807184320', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413458437792192, 'You do it by putting one foot before the other, step by step.', 'answered', 'I see.
-# Stage 2 of 4: movement, but no directions. Teach me the directions.', NULL, 1798539262.9799109, 1798539263.0655632);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413466264363456, 'http://127.0.0.1:8765/api/v10', 'louise 1587413466264363456', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413465807184320, 'There are four directions: up, down, left and right.', 'answered', 'I see.
-# Stage 3 of 4: directions, one step at a time. Teach me about distance.', NULL, 1798539263.0870693, 1798539263.1641858);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413466650239424, 'http://127.0.0.1:8765/api/v10', 'louise 1587413466650239424', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413466264363456, 'Distance is how many steps you take.', 'answered', 'I see.
-# Stage 4 of 4: directions and distance. Now you can teach me skills, or give me work.', NULL, 1798539263.1778975, 1798539263.2414742);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413467006755264, 'http://127.0.0.1:8765/api/v10', 'louise 1587413467006755264', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'harvest the wheat', 'answered', 'Done: harvest the wheat
I walked 5 steps and harvested 3 wheat.
I am at (5, 10), in the farm.
-# `harvest wheat`', NULL, 1798539263.2588086, 1798539267.9574409);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413486761927104, 'http://127.0.0.1:8765/api/v10', 'louise 1587413486761927104', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413467006755264, 'go to the farm', 'answered', 'Done: go to the farm
I walked 4 steps.
I am at (8, 9), in the farm.
-# `go farm`', NULL, 1798539267.9654107, 1798539268.095928);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413487361712576, 'http://127.0.0.1:8765/api/v10', 'louise 1587413487361712576', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413486761927104, 'A hop means go up 2, then left 1', 'answered', 'I have learnt **hop**: `move up 2; move left 1`', NULL, 1798539268.1162457, 1798539268.2007065);
INSERT INTO public.runs VALUES ('playground', 'louise', 1587413487823086016, 'http://127.0.0.1:8765/api/v10', 'louise 1587413487823086016', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413487361712576, 'hop', 'answered', 'I walked 3 steps. I am at (7, 7), in the farm.
-# `do hop`', NULL, 1798539268.222233, 1798539268.326815);
INSERT INTO public.runs VALUES ('playground', 'town', 1587413488313819584, 'http://127.0.0.1:8765/api/v10', 'town 1587413488313819584', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, NULL, 'start party', 'answered', '**The lantern party.** Isabella plans a party for tonight, and only word of mouth will fill it.
Living here until 22:00 on day 1: Isabella, Tom, Yuki, Klaus, Amara.', NULL, 1798539268.342923, 1798539268.579611);
INSERT INTO public.runs VALUES ('playground', 'town', 1587413519100010944, 'http://127.0.0.1:8765/api/v10', 'town 1587413519100010944', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413488313819584, 'pause', 'answered', 'The town is paused. `/town start` or `/town step` lets it go on.', NULL, 1798539275.681604, 1798539275.6956356);
INSERT INTO public.runs VALUES ('playground', 'town', 1587413519238422976, 'http://127.0.0.1:8765/api/v10', 'town 1587413519238422976', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, NULL, 0, false, true, 1587413519100010944, 'tell Tom that the bridge is down', 'answered', 'Tom has heard it, and may pass it on. The town is not running: try `/town step`.', NULL, 1798539275.7102795, 1798539275.7304664);
INSERT INTO public.runs VALUES ('playground', 'grocer', 1587413519393612224, 'http://127.0.0.1:8765/api/v10', 'grocer 1587413519393612224', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, '4f929b85a88fece6', 0, false, true, 1587413445041185216, NULL, NULL, NULL, NULL, 1798539275.7490597, NULL);
INSERT INTO public.runs VALUES ('playground', 'admin', 1587413519641076160, 'http://127.0.0.1:8765/api/v10', 'admin 1587413519641076160', 0, 'person', 1587413409402184129, 1025369023988068561, 1587413409402184130, 'bb1653018145f9a3', 0, false, true, 1587413419044889024, NULL, NULL, NULL, NULL, 1798539275.8049107, NULL);
INSERT INTO public.runs VALUES ('playground', 'wolfram', 1587413519834014144, 'http://127.0.0.1:8765/api/v10', 'admin 1587413519641076160', 1, 'teammate', 1023165054136472011, 1025369023988068561, 1587413519641076160, NULL, 0, false, true, NULL, '1234 * 5678', 'answered', 'Input: 1234 × 5678
Result: 7006652
-# Built-in engine (SymPy and Pint)', NULL, 1798539275.8538892, 1798539275.8657563);
INSERT INTO public.runs VALUES ('playground', 'instructor', 1587413519964037568, 'http://127.0.0.1:8765/api/v10', 'instructor 1587413519964037568', 0, 'person', 1587413409402184128, 1025369023988068561, 1587413409402184130, '07bb2f29daeda399', 0, false, true, NULL, NULL, NULL, NULL, NULL, 1798539275.88393, NULL);
INSERT INTO public.runs VALUES ('playground', 'solver', 1587413526242910656, 'http://127.0.0.1:8765/api/v10', 'instructor 1587413519964037568', 1, 'teammate', 1037328476433357556, 1025369023988068561, 1587413519964037568, NULL, 0, false, true, NULL, 'Instruction: Choose a year.
Input: None
-# session 21ec41', 'answered', 'Solution: Go to 1905.
Next request.', NULL, 1798539277.3830473, 1798539278.7541354);
INSERT INTO public.runs VALUES ('playground', 'solver', 1587413532110741952, 'http://127.0.0.1:8765/api/v10', 'instructor 1587413519964037568', 1, 'teammate', 1037328476433357556, 1025369023988068561, 1587413519964037568, 'df96f20c255c3e39', 0, false, true, NULL, NULL, NULL, NULL, NULL, 1798539278.7804897, NULL);
INSERT INTO public.servers VALUES ('playground', 1025369023988068561, '{"channels": {}, "roles": {}, "tokens_per_person": null, "tokens_per_server": null, "quiet": false, "alert_channel": null}');
INSERT INTO public.society_sessions VALUES ('playground', 1587413519964037568, 'instructor 1587413519964037568', 1587413519964037568, 1587413409402184128, '{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}', '[]');
INSERT INTO public.towns VALUES ('playground', 1025369023988068561, 'town', 'party.yaml', 'title: The lantern party
about: Isabella plans a party for tonight, and only word of mouth will fill it.

places:
  - {name: cafe, usage: Eat and meet, objects: {oven: cold, lanterns: in their box}}
  - {name: workshop, usage: Build and mend, objects: {bench: cluttered}}
  - {name: library, usage: Read and study}
  - {name: cottage, usage: A home}
  - {name: inn, usage: Rooms to let}

facts:
  - [Isabella, runs, the cafe]
  - [Tom, works at, the workshop]
  - [Apples, grow in, the forest]

events:
  - {at: "14:00", place: cafe, text: "The cafe''s long table has collapsed."}
  - {at: "19:00", text: "Lanterns are lit at the cafe, and music drifts over the village."}

types:
  villager:
    wakes: "07:00"
    turn:
      - do: perceive
      - do: plan
        when: just_woke
        prompt: plan_day
        answer: {hour: hour, place: place, activity: phrase}
        answers: 3
        form: At <hour> I go to the <place> to <activity>.
      # They keep to the plan until something comes up, and think again every three hours.
      - do: act
        when: not just_woke and (surprised or tick % 6 == 0)
        prompt: next_action
        answer: {place: place, activity: phrase}
        form: I go to the <place> to <activity>.
      - do: follow_schedule
      - do: use
        every: 12
        when: tick
        prompt: handiwork
        answer: {object: object, state: phrase}
        form: Now the <object> is <state>.
      - do: talk
        with: {rest: 3}
      - do: remember
        every: 9
        when: tick
        prompt: reflect
        answer: {text: text}
        form: ''I think: "<text>"''

conversation:
  - do: say
    prompt: speak
    answer: {text: text}
    form: ''{{ name }}: "<text>"''
  - do: say
    by: partner
    prompt: speak
    answer: {text: text}
    form: ''{{ name }}: "<text>"''
  - do: learn
    prompt: impression
    answer: {relation: [is, likes, wants, plans], object: phrase}
    form: "{{ partner }} <relation> <object>."
    with: {subject: "{{ partner }}"}

prompts:
  handiwork: |
    You are {{ name }}, {{ role }}. You just did: {{ recent | first }}.
    Around you: {{ surroundings | first }}.
    Which thing here have you used, and what state is it in now?

residents:
  - name: Isabella
    type: villager
    role: the warm and busy owner of the cafe
    home: cafe
    motivations: [fill the cafe with guests tonight]
    news: ["There is a lantern party at the cafe tonight at seven."]
    facts: [[Tom, is, my oldest friend]]
    schedule:
      - {at: "07:00", place: cafe, activity: serve breakfast}
      - {at: "19:00", place: cafe, activity: host the party}
  - name: Tom
    type: villager
    role: a gruff carpenter with a soft heart
    home: workshop
    motivations: [finish a rocking chair, be useful to friends]
    memories: ["I have not danced since my wedding."]
    schedule:
      - {at: "07:30", place: cafe, activity: eat breakfast}
      - {at: "09:00", place: workshop, activity: work on the chair}
  - name: Yuki
    type: villager
    role: a shy librarian who writes poems
    home: library
    motivations: [find the courage to read a poem aloud]
    facts: [[Klaus, borrows, books on music]]
    schedule:
      - {at: "08:00", place: library, activity: open the library}
      - {at: "12:00", place: cafe, activity: have lunch}
  - name: Klaus
    type: villager
    role: a travelling fiddler, new to the village
    home: inn
    motivations: [find an audience, make a friend]
    memories: ["My fiddle case has a broken hinge."]
    schedule:
      - {at: "09:00", place: workshop, activity: get the fiddle case mended}
      - {at: "10:30", place: library, activity: look for songs}
  - name: Amara
    type: villager
    role: the village postwoman, who loves gossip
    home: cottage
    motivations: [be first with every piece of news]
    news: ["A white deer was seen in the forest."]
    schedule:
      - {at: "08:30", place: library, activity: deliver the post}
      - {at: "10:00", place: cafe, activity: deliver a parcel}
', '{"server_id": 1025369023988068561, "channel_id": 1587413409402184130, "parent_id": null, "private_to": null}', 1587413409402184128, 'grace', '{"seed":766939231,"private_to":0,"tick":2,"agenda":[],"is_over":false,"residents":{"Isabella":{"name":"Isabella","place":"cafe","doing":{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":420,"last_talk":1,"calls_today":3,"facts":[{"people":[],"subject":"Tom","relation":"is","object":"my oldest friend"},{"people":[],"subject":"Tom","relation":"wants","object":"paint the gate"}],"schedule":[{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},{"people":[],"at":660,"place":"forest","activity":"mend the roof"},{"people":[],"at":1020,"place":"library","activity":"mend the roof"},{"people":[],"at":1140,"place":"cafe","activity":"host the party"}],"recent":[{"people":[],"text":"07:00 cafe: serve breakfast"}],"noticed":[],"notes":{}},"Tom":{"name":"Tom","place":"cafe","doing":{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":true,"acted_at":450,"last_talk":1,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},{"people":[],"at":480,"place":"trade centre","activity":"admire the roof"},{"people":[],"at":540,"place":"workshop","activity":"work on the chair"},{"people":[],"at":780,"place":"library","activity":"paint the gate"},{"people":[],"at":960,"place":"cottage","activity":"admire the gate"}],"recent":[{"people":[],"text":"07:30 cafe: eat breakfast"}],"noticed":[],"notes":{}},"Yuki":{"name":"Yuki","place":"library","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[{"people":[],"subject":"Klaus","relation":"borrows","object":"books on music"}],"schedule":[{"people":[],"at":480,"place":"library","activity":"open the library"},{"people":[],"at":720,"place":"cafe","activity":"have lunch"},{"people":[],"at":960,"place":"trade centre","activity":"admire the roof"},{"people":[],"at":1080,"place":"forest","activity":"paint the gate"}],"recent":[],"noticed":[],"notes":{}},"Klaus":{"name":"Klaus","place":"inn","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[],"schedule":[{"people":[],"at":540,"place":"workshop","activity":"get the fiddle case mended"},{"people":[],"at":630,"place":"library","activity":"look for songs"},{"people":[],"at":840,"place":"farm","activity":"paint the roof"},{"people":[],"at":900,"place":"farm","activity":"admire the gate"},{"people":[],"at":1140,"place":"inn","activity":"admire the roof"}],"recent":[],"noticed":[],"notes":{}},"Amara":{"name":"Amara","place":"workshop","doing":{"people":[],"at":450,"place":"workshop","activity":"paint the roof"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":450,"last_talk":null,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":510,"place":"library","activity":"deliver the post"},{"people":[],"at":600,"place":"cafe","activity":"deliver a parcel"},{"people":[],"at":960,"place":"trade centre","activity":"paint the roof"},{"people":[],"at":1020,"place":"cottage","activity":"admire the roof"},{"people":[],"at":1260,"place":"forest","activity":"admire the roof"}],"recent":[{"people":[],"text":"07:30 workshop: paint the roof"}],"noticed":[],"notes":{}}},"places":{"cafe":"village/cafe","workshop":"village/workshop","library":"village/library","cottage":"village/cottage","inn":"village/inn","trade centre":"trade centre","forest":"forest","farm":"farm","village":"village"},"facts":[{"people":[],"subject":"Isabella","relation":"runs","object":"the cafe"},{"people":[],"subject":"Tom","relation":"works at","object":"the workshop"},{"people":[],"subject":"Apples","relation":"grow in","object":"the forest"}],"objects":{},"notes":{},"news":[{"people":[],"text":"There is a lantern party at the cafe tonight at seven.","origin":"known to Isabella","place":null,"last_tick":-1,"heard":{"Isabella":{"people":[],"who":"Isabella","source":null,"when":"day 1, 07:00","place":"cafe","words":""},"Tom":{"people":[],"who":"Tom","source":"Isabella","when":"day 1, 07:30","place":"cafe","words":"Have you heard? There is a lantern party at the cafe tonight at seven."}}},{"people":[],"text":"A white deer was seen in the forest.","origin":"known to Amara","place":null,"last_tick":-1,"heard":{"Amara":{"people":[],"who":"Amara","source":null,"when":"day 1, 07:00","place":"cottage","words":""}}},{"people":[1587413409402184128],"text":"The bridge is down","origin":"told by grace","place":null,"last_tick":-1,"heard":{"Tom":{"people":[1587413409402184128],"who":"Tom","source":null,"when":"day 1, 08:00","place":"cafe","words":""}}}],"log":[{"people":[],"number":1,"day":1,"time":"07:00","kind":"action","who":"Isabella","place":"cafe","text":"serve breakfast","to":""},{"people":[],"number":2,"day":1,"time":"07:30","kind":"action","who":"Tom","place":"cafe","text":"eat breakfast","to":""},{"people":[],"number":3,"day":1,"time":"07:30","kind":"action","who":"Amara","place":"workshop","text":"paint the roof","to":""},{"people":[],"number":4,"day":1,"time":"07:30","kind":"speech","who":"Isabella","place":"cafe","text":"Have you heard? There is a lantern party at the cafe tonight at seven.","to":"Tom"},{"people":[],"number":5,"day":1,"time":"07:30","kind":"speech","who":"Tom","place":"cafe","text":"paint the gate","to":"Isabella"}],"visitors":[],"logged":5,"calls":9,"unread_answers":0,"narrator_calls_today":0}', 2, 0, 5, 5);
INSERT INTO public.usage VALUES ('playground', '2026-12-29', 'person 1587413409402184128', 5330, 0);
INSERT INTO public.usage VALUES ('playground', '2026-12-29', 'server 1025369023988068561', 9357, 0);
INSERT INTO public.usage VALUES ('playground', '2026-12-29', 'deployment', 9357, 0);
INSERT INTO public.usage VALUES ('playground', '2026-12-29', 'person 1587413409402184129', 4027, 0);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'trader', 'cents', 5600);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'trader', 'apples', 17);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'person:1587413409402184128', 'cents', 1400);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'person:1587413409402184128', 'apples', 3);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'louise', 'seeds', 13);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'louise', 'wheat', 3);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'grocer', 'apples', 5);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'grocer', 'cents', 100);
INSERT INTO public.world_offers VALUES ('playground', 1025369023988068561, 2, 'trader', 'trader', 'person:1587413409402184128', 'grace', 'apples', 4, 'cents', 500, 1798539861.1761315, 1);
INSERT INTO public.worlds VALUES ('playground', 1025369023988068561, '{"seed":1851745470,"rows":["################################################","#..............................................#","#..............................................#","#.....................,,,......................#","#....................,~~~,.....................#","#....................,~~~~,....................#","#....................~~~~,.....................#","#.....................,,.............:.........#","#....................................:.........#","#................:...................:.........#","#................:...................:.........#","#................:...................:.........#","#................:..=======..........:.........#","#................:..=======..........:.........#","#................:::=======:::::::::::.........#","#...................=======.....:..............#","#...................=======.....:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#.........,.....................:..............#","#......,,,,,,,..................:..............#","#....,,~~~~~~,,.................:..............#","#..,,,~~~~~~~~,.................:..............#","#.,,~~~~~~~~~~,,...............................#","#.,~~~~~~~~~~~,,...............................#","#.,,~~~~~~~~~~~,...............................#","#.,,~~~~~~~~~~~,...............................#","#...,,,,~~~~~~,,...............................#","#......,,,,,,,.................................#","#..............................................#","################################################"],"places":{"trade centre":{"path":"trade centre","area":[20,12,7,5],"usage":"Meet others and trade","objects":{},"is_building":false},"forest":{"path":"forest","area":[28,2,18,11],"usage":"Pick apples and cut wood, which grow back","objects":{},"is_building":false},"farm":{"path":"farm","area":[2,2,15,15],"usage":"Grow crops","objects":{},"is_building":false},"village":{"path":"village","area":[20,19,25,13],"usage":"Where people live","objects":{},"is_building":false},"village/cafe":{"path":"village/cafe","area":[21,20,3,3],"usage":"Eat and meet","objects":{},"is_building":true},"village/workshop":{"path":"village/workshop","area":[25,20,3,3],"usage":"Build and mend","objects":{},"is_building":true},"village/library":{"path":"village/library","area":[29,20,3,3],"usage":"Read and study","objects":{},"is_building":true},"village/cottage":{"path":"village/cottage","area":[33,20,3,3],"usage":"A home","objects":{},"is_building":true},"village/inn":{"path":"village/inn","area":[37,20,3,3],"usage":"Rooms to let","objects":{},"is_building":true}},"things":[{"kind":"well","tile":[3,3],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[21,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[25,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[40,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[34,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[35,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[39,6],"solid":true,"owner":null,"item":"apples","amount":0,"most":4,"batch":1,"period":600.0,"since":1798615800.8941092},{"kind":"apple tree","tile":[41,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[33,7],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[33,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[45,9],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[31,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[45,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[36,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[38,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[32,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,8],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[38,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,6],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[41,6],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[34,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[29,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[44,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[36,12],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[41,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[30,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[37,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[36,9],"solid":true,"owner":null,"item":"apples","amount":3,"most":4,"batch":1,"period":600.0,"since":1798615800.8941092},{"kind":"apple tree","tile":[45,7],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"rock","tile":[2,25],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[35,15],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[23,2],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,16],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[43,16],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[4,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[11,18],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[45,17],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[14,21],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[8,20],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[2,31],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,14],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[5,23],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[14,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pile","tile":[4,4],"solid":false,"owner":"louise","item":"axe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[5,4],"solid":false,"owner":"louise","item":"hoe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[6,4],"solid":false,"owner":"louise","item":"watering can","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[4,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[5,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[5,10],"solid":false,"owner":"louise","item":"carrots","amount":4,"most":4,"batch":4,"period":120.0,"since":null},{"kind":"farmland","tile":[6,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[6,10],"solid":false,"owner":"louise","item":"apples","amount":6,"most":6,"batch":6,"period":300.0,"since":null}],"inhabitants":{"trader":{"name":"trader","tile":[23,14],"role":"trader","activity":"","inside":"trade centre"},"louise":{"name":"louise","tile":[7,7],"role":"farmer","activity":"","inside":"farm"},"Isabella":{"name":"Isabella","tile":[22,21],"role":"resident","activity":"serve breakfast","inside":"village/cafe"},"Tom":{"name":"Tom","tile":[21,21],"role":"resident","activity":"eat breakfast","inside":"village/cafe"},"Yuki":{"name":"Yuki","tile":[30,21],"role":"resident","activity":"","inside":"village/library"},"Klaus":{"name":"Klaus","tile":[38,21],"role":"resident","activity":"","inside":"village/inn"},"Amara":{"name":"Amara","tile":[26,21],"role":"resident","activity":"paint the roof","inside":"village/workshop"},"grocer":{"name":"grocer","tile":[37,7],"role":"grocer","activity":"","inside":"forest"}},"speech":[],"offers_made":2,"accepted":[1]}', 76525.13494682312);
SELECT pg_catalog.setval('public.memories_id_seq', 14, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (backend, key);
ALTER TABLE ONLY public.bots
    ADD CONSTRAINT bots_pkey PRIMARY KEY (chat, name);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.chains
    ADD CONSTRAINT chains_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.choices
    ADD CONSTRAINT choices_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (chat, bot, shards);
ALTER TABLE ONLY public.farm_skills
    ADD CONSTRAINT farm_skills_pkey PRIMARY KEY (backend, server_id, name);
ALTER TABLE ONLY public.farm_stages
    ADD CONSTRAINT farm_stages_pkey PRIMARY KEY (backend, server_id);
ALTER TABLE ONLY public.farm_tasks
    ADD CONSTRAINT farm_tasks_pkey PRIMARY KEY (backend, server_id, number);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (backend, bot, message_id, key);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (backend, name);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.memory_erasures
    ADD CONSTRAINT memory_erasures_pkey PRIMARY KEY (backend, server_id, agent);
ALTER TABLE ONLY public.memory_people
    ADD CONSTRAINT memory_people_pkey PRIMARY KEY (memory_id, person_id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (backend, message_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (backend, bot, message_id);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.society_sessions
    ADD CONSTRAINT society_sessions_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.towns
    ADD CONSTRAINT towns_pkey PRIMARY KEY (backend, server_id, agent);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (backend, period, account);
ALTER TABLE ONLY public.world_holdings
    ADD CONSTRAINT world_holdings_pkey PRIMARY KEY (backend, server_id, owner, item);
ALTER TABLE ONLY public.world_offers
    ADD CONSTRAINT world_offers_pkey PRIMARY KEY (backend, server_id, id);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_pkey PRIMARY KEY (backend, server_id);
CREATE INDEX chains_by_person ON public.chains USING btree (backend, person_id);
CREATE INDEX farm_tasks_in_hand ON public.farm_tasks USING btree (backend, farmer, state);
CREATE INDEX memories_by_shelf ON public.memories USING btree (backend, server_id, agent, id);
CREATE INDEX memory_people_by_person ON public.memory_people USING btree (person_id);
CREATE INDEX posts_by_run ON public.posts USING btree (backend, run_id);
CREATE INDEX runs_by_author ON public.runs USING btree (backend, bot, author_id, message_id);
CREATE INDEX runs_by_chain ON public.runs USING btree (backend, chain_id);
CREATE INDEX runs_by_channel ON public.runs USING btree (backend, bot, channel_id, message_id);
CREATE INDEX runs_by_owner ON public.runs USING btree (owner);

