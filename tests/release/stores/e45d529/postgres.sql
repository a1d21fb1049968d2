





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
    seen_at double precision NOT NULL,
    offered_in json,
    declarations json,
    is_shared boolean
);
CREATE TABLE public.calls (
    backend character varying NOT NULL,
    id character varying NOT NULL,
    chain_id character varying NOT NULL,
    caller_id bigint NOT NULL,
    callee_id bigint NOT NULL,
    depth integer NOT NULL,
    caller character varying,
    callee character varying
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
CREATE TABLE public.charges (
    day character varying NOT NULL,
    id character varying NOT NULL,
    backend character varying NOT NULL,
    server_id bigint,
    person_id bigint NOT NULL,
    agent character varying NOT NULL,
    model text NOT NULL,
    tokens bigint NOT NULL,
    cost bigint NOT NULL,
    status character varying,
    seconds double precision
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
CREATE TABLE public.library_forgotten (
    backend character varying NOT NULL,
    person_id bigint NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.library_passages (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    author_id bigint NOT NULL,
    place text NOT NULL,
    link character varying NOT NULL,
    text text NOT NULL,
    embedded_by character varying,
    vector bytea
);
CREATE SEQUENCE public.library_passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.library_passages_id_seq OWNED BY public.library_passages.id;
CREATE TABLE public.library_sources (
    id bigint NOT NULL,
    backend character varying NOT NULL,
    agent character varying NOT NULL,
    server_id bigint NOT NULL,
    kind character varying NOT NULL,
    name text NOT NULL,
    channel_id bigint NOT NULL,
    stamp character varying NOT NULL,
    problem text NOT NULL
);
CREATE SEQUENCE public.library_sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.library_sources_id_seq OWNED BY public.library_sources.id;
CREATE TABLE public.logins (
    chat character varying NOT NULL,
    user_id bigint NOT NULL,
    at double precision NOT NULL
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
CREATE TABLE public.planner_people (
    backend character varying NOT NULL,
    person_id bigint NOT NULL,
    zone character varying NOT NULL,
    waiting text,
    asked_at double precision,
    asked_in bigint
);
CREATE TABLE public.planner_plans (
    id bigint NOT NULL,
    backend character varying NOT NULL,
    agent character varying NOT NULL,
    person_id bigint NOT NULL,
    server_id bigint,
    channel_id bigint NOT NULL,
    private_to bigint,
    text text NOT NULL,
    callee character varying NOT NULL,
    rule character varying NOT NULL,
    zone character varying NOT NULL,
    due_at bigint NOT NULL,
    tried_at double precision
);
CREATE SEQUENCE public.planner_plans_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.planner_plans_id_seq OWNED BY public.planner_plans.id;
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
    finished_at double precision,
    sources json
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
CREATE TABLE public.table_versions (
    name character varying NOT NULL,
    version integer NOT NULL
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
ALTER TABLE ONLY public.library_passages ALTER COLUMN id SET DEFAULT nextval('public.library_passages_id_seq'::regclass);
ALTER TABLE ONLY public.library_sources ALTER COLUMN id SET DEFAULT nextval('public.library_sources_id_seq'::regclass);
ALTER TABLE ONLY public.memories ALTER COLUMN id SET DEFAULT nextval('public.memories_id_seq'::regclass);
ALTER TABLE ONLY public.planner_plans ALTER COLUMN id SET DEFAULT nextval('public.planner_plans_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0012');
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'wolfram', 1057291551857070260, 'wolfram', 'Exact maths.', 'solve x^2 - 5x + 6 = 0', 180, '[]', 1798727486.738982, 1798727505.0103333, 'null', '[]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'solver', 1007614543698979963, 'society', 'Carries out steps.', '', 600, '[]', 1798727487.2756839, 1798727505.782825, 'null', '[]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'planner', 1005598292096411260, 'planner', 'Sets reminders.', 'remind me in 2 hours to stretch', 300, '["reminders"]', 1798727487.3627942, 1798727505.7032955, 'null', '[{"name": "reminders", "description": "List your reminders and jobs, or cancel one", "options": [{"name": "cancel", "description": "The number of one to cancel", "type": 4, "required": false}], "contexts": [0, 1], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'instructor', 1037328476433357556, 'society', 'Works out a task.', 'work out a plan for a surprise party', 3600, '["society"]', 1798727487.4470537, 1798727505.8215845, 'null', '[{"name": "society", "description": "Have two agents role-play a task to its end.", "options": [{"name": "task", "description": "What the two are to do.", "type": 3, "required": true}, {"name": "user_role", "description": "Who instructs.", "type": 3, "required": false}, {"name": "assistant_role", "description": "Who solves.", "type": 3, "required": false}, {"name": "rounds", "description": "The most rounds.", "type": 4, "required": false}, {"name": "specify", "description": "Make the task concrete first.", "type": 5, "required": false}, {"name": "planner", "description": "Make a plan first.", "type": 5, "required": false}, {"name": "critic", "description": "Who picks each step.", "type": 3, "required": false, "choices": [{"name": "me", "value": "me"}, {"name": "model", "value": "model"}, {"name": "none", "value": "none"}]}], "contexts": [0], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'librarian', 1034201916476278934, 'librarian', 'Looks things up.', 'what do the rules say about self-promotion?', 400, '["library"]', 1798727487.533531, 1798727505.8868537, 'null', '[{"name": "library", "description": "Library", "options": [{"name": "add", "description": "Add a document, or replace one", "options": [{"name": "file", "description": "A document that everyone in this server may read", "type": 11, "required": true}], "type": 1}, {"name": "channel", "description": "Add a channel", "options": [{"name": "channel", "description": "Its words reach only those who may read it", "type": 7, "required": true}, {"name": "what", "description": "By default, its pins", "type": 3, "required": false, "choices": [{"name": "pins", "value": "pins"}, {"name": "messages", "value": "messages"}]}], "type": 1}, {"name": "list", "description": "List the sources, and how far each is indexed", "options": [], "type": 1}, {"name": "remove", "description": "Remove a document or a channel", "options": [{"name": "name", "description": "Its name or its number in /library list", "type": 3, "required": true}], "type": 1}], "default_member_permissions": 8192, "contexts": [0], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'admin', 1023165054136472011, 'controller', 'Answers questions.', 'what is 48213 times 977?', 600, '["Ask Admin", "agents", "ask", "config", "forget", "help", "memories", "privacy", "reset", "stop", "usage"]', 1798727487.9293199, 1798727505.0832186, 'null', '[{"name": "ask", "description": "Ask the team a question", "options": [{"name": "question", "description": "What you want to know", "type": 3, "required": true}, {"name": "agent", "description": "Who is to answer", "type": 3, "required": false, "autocomplete": true}], "contexts": [0, 1], "type": 1}, {"name": "stop", "description": "Stop your requests", "options": [], "contexts": [0, 1], "type": 1}, {"name": "agents", "description": "List the agents, and who is online", "options": [], "contexts": [0, 1], "type": 1}, {"name": "usage", "description": "Show what has been spent today, or a report on any period", "options": [{"name": "period", "description": "Such as today, 7 days, last month or 2026-03-01 to 2026-03-14", "type": 3, "required": false}, {"name": "by", "description": "One longer table", "type": 3, "required": false, "choices": [{"name": "member", "value": "member"}, {"name": "agent", "value": "agent"}, {"name": "model", "value": "model"}, {"name": "day", "value": "day"}]}, {"name": "mine", "description": "For moderators: only your own figures", "type": 5, "required": false}], "contexts": [0, 1], "type": 1}, {"name": "reset", "description": "Start a fresh conversation here", "options": [], "contexts": [0, 1], "type": 1}, {"name": "forget", "description": "Delete what the bots keep about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "privacy", "description": "Show what is kept about you, and the privacy policy", "options": [], "contexts": [0, 1], "type": 1}, {"name": "help", "description": "Show how to ask the team", "options": [], "contexts": [0, 1], "type": 1}, {"name": "config", "description": "Config", "options": [{"name": "show", "description": "Show this server''s settings", "options": [], "type": 1}, {"name": "allow", "description": "Add to an allow-list", "options": [{"name": "channel", "description": "A channel, with its threads", "type": 7, "required": false}, {"name": "role", "description": "A role", "type": 8, "required": false}, {"name": "agent", "description": "One agent''s name. Leave it out for all of them", "type": 3, "required": false}], "type": 1}, {"name": "remove", "description": "Take off an allow-list", "options": [{"name": "channel", "description": "A channel, with its threads", "type": 7, "required": false}, {"name": "role", "description": "A role", "type": 8, "required": false}, {"name": "agent", "description": "One agent''s name. Leave it out for all of them", "type": 3, "required": false}], "type": 1}, {"name": "limit", "description": "Lower a daily limit", "options": [{"name": "per", "description": "Whose limit it is", "type": 3, "required": true, "choices": [{"name": "person", "value": "person"}, {"name": "server", "value": "server"}]}, {"name": "tokens", "description": "Leave it out for the owner''s limit", "type": 4, "required": false}], "type": 1}, {"name": "quiet", "description": "Leave out thoughts and transcripts", "options": [{"name": "on", "description": "Whether to be quiet", "type": 5, "required": true}], "type": 1}, {"name": "history", "description": "Let the bots read back in a channel", "options": [{"name": "on", "description": "Whether the bots may read earlier messages", "type": 5, "required": true}], "type": 1}, {"name": "alerts", "description": "Choose the channel for alerts", "options": [{"name": "channel", "description": "Leave it out for no alerts", "type": 7, "required": false}], "type": 1}, {"name": "persona", "description": "Choose this channel''s persona", "options": [{"name": "name", "description": "Leave it out for the usual one", "type": 3, "required": false, "autocomplete": true}], "type": 1}, {"name": "model", "description": "Choose this channel''s model", "options": [{"name": "name", "description": "Leave it out for the usual one", "type": 3, "required": false, "autocomplete": true}], "type": 1}, {"name": "listen", "description": "Answer in this channel without a mention", "options": [{"name": "on", "description": "Whether a message here needs no mention", "type": 5, "required": true}], "type": 1}], "default_member_permissions": 8192, "contexts": [0], "type": 1}, {"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "Ask Admin", "type": 3, "contexts": [0, 1]}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'trader', 1069573912103924394, 'trader', 'Sells apples.', 'what do you sell?', 600, '["inventory", "map"]', 1798727488.8751338, 1798727505.085574, 'null', '[{"name": "map", "description": "Show this server''s world.", "options": [], "contexts": [0], "type": 1}, {"name": "inventory", "description": "Show what you own.", "options": [{"name": "of", "description": "An inhabitant. Yourself, if left out.", "type": 3, "required": false}], "contexts": [0], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'town', 1029461995580346832, 'town', 'Runs a town.', 'start party', 300, '["memories", "town"]', 1798727488.9709647, 1798727505.1675818, 'null', '[{"name": "town", "description": "Town", "options": [{"name": "start", "description": "Found a town here, or let it go on", "options": [{"name": "name", "description": "Which town: market, mystery, party", "type": 3, "required": false}, {"name": "days", "description": "How many days, up to 3", "type": 4, "required": false}], "type": 1}, {"name": "pause", "description": "Pause the town", "options": [], "type": 1}, {"name": "step", "description": "Run the town for one tick", "options": [{"name": "ticks", "description": "How many ticks, up to 24", "type": 4, "required": false}], "type": 1}, {"name": "status", "description": "Show who is where", "options": [], "type": 1}, {"name": "stop", "description": "End the town for good", "options": [], "type": 1}, {"name": "interview", "description": "Ask a resident something", "options": [{"name": "resident", "description": "The resident''s name", "type": 3, "required": true}, {"name": "question", "description": "What to ask", "type": 3, "required": true}], "type": 1}, {"name": "tell", "description": "Tell a resident some news", "options": [{"name": "resident", "description": "The resident''s name", "type": 3, "required": true}, {"name": "news", "description": "What to tell them", "type": 3, "required": true}], "type": 1}, {"name": "event", "description": "Make something happen", "options": [{"name": "what", "description": "What happens", "type": 3, "required": true}, {"name": "place", "description": "Where; everywhere by default", "type": 3, "required": false}], "type": 1}], "contexts": [0], "type": 1}, {"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'grocer', 1049386453473389803, 'python', 'Keeps a shop. The first word of a request says what to do.', 'greet', 300, '["memories", "shop"]', 1798727489.2652223, 1798727505.3746498, 'null', '[{"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "shop", "description": "Shop", "options": [{"name": "order", "description": "Orders goods.", "options": [{"name": "item", "description": "What to order.", "type": 3, "required": true, "choices": [{"name": "bread", "value": "bread"}, {"name": "cheese", "value": "cheese"}]}, {"name": "count", "description": "How many.", "type": 4, "required": false}], "type": 1}, {"name": "greet", "description": "Says hello.", "options": [], "type": 1}], "contexts": [0], "type": 1}]', false);
INSERT INTO public.bots VALUES ('http://127.0.0.1:8765/api/v10', 'louise', 1008001766623044032, 'louise', 'A farmer.', 'Moving means going from one place to another.', 300, '["skills", "tasks"]', 1798727489.2996407, 1798727505.4363816, 'null', '[{"name": "skills", "description": "What the farmers have been taught", "options": [{"name": "forget", "description": "A skill for her to forget", "type": 3, "required": false}], "contexts": [0], "type": 1}, {"name": "tasks", "description": "The farmers'' queues and results", "options": [{"name": "action", "description": "What to do with them", "type": 3, "required": false, "choices": [{"name": "pause", "value": "pause"}, {"name": "resume", "value": "resume"}, {"name": "cancel", "value": "cancel"}]}, {"name": "number", "description": "Which task", "type": 4, "required": false}], "contexts": [0], "type": 1}]', false);
INSERT INTO public.calls VALUES ('playground', '63fd54c934a8', 'admin 1588202947654585152', 1023165054136472011, 1057291551857070260, 1, 'admin', 'wolfram');
INSERT INTO public.calls VALUES ('playground', '83f889a08e95', 'admin 1588203005594700608', 1023165054136472011, 1057291551857070260, 1, 'admin', 'wolfram');
INSERT INTO public.calls VALUES ('playground', '0548830d72ec', 'instructor 1588203006404201280', 1037328476433357556, 1007614543698979963, 1, 'instructor', 'solver');
INSERT INTO public.calls VALUES ('playground', '4bf9661aa517', 'instructor 1588203006404201280', 1037328476433357556, 1007614543698979963, 1, 'instructor', 'solver');
INSERT INTO public.chains VALUES ('playground', 'admin 1588202944567577408', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727489.4028485);
INSERT INTO public.chains VALUES ('playground', 'admin 1588202947415509824', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727490.052941);
INSERT INTO public.chains VALUES ('playground', 'admin 1588202947654585152', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 1, 1, 240, 0, 'the request is over', 1798727490.1107314);
INSERT INTO public.chains VALUES ('playground', 'grocer 1588202950947113792', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727490.8975832);
INSERT INTO public.chains VALUES ('playground', 'admin 1588202951211354944', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202951148440384, 0, 0, 120, 3000, 'the request is over', 1798727490.9587584);
INSERT INTO public.chains VALUES ('playground', 'planner 1588202951479790400', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, 'the request is over', 1798727491.026182);
INSERT INTO public.chains VALUES ('playground', 'planner 1588202953602108224', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727491.5289767);
INSERT INTO public.chains VALUES ('playground', 'planner 1588202953723743040', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, 'the request is over', 1798727491.5585885);
INSERT INTO public.chains VALUES ('playground', 'librarian 1588202955225303872', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, 'the request is over', 1798727491.9215531);
INSERT INTO public.chains VALUES ('playground', 'trader 1588202959176338240', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727492.8612022);
INSERT INTO public.chains VALUES ('playground', 'trader 1588202959427996480', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727492.9184864);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202959595768640', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727492.9611127);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202962007493440', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727493.539056);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202962246568768', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727493.5908349);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202962435312448', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727493.6372974);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202962749885248', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727493.711427);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202982924487488', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727498.520336);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202983243254592', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 1, 0, 240, 0, 'the request is over', 1798727498.5974567);
INSERT INTO public.chains VALUES ('playground', 'louise 1588202983729793856', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727498.717656);
INSERT INTO public.chains VALUES ('playground', 'town 1588202983922731840', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727498.7598207);
INSERT INTO public.chains VALUES ('playground', 'ac35fb3f97b6f3fd', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727499.4891484);
INSERT INTO public.chains VALUES ('playground', '9f94835829dc3847', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727500.0362399);
INSERT INTO public.chains VALUES ('playground', '2da63881a29280a3', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727500.0628242);
INSERT INTO public.chains VALUES ('playground', 'e0130aa9cd5e1e5d', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727500.074074);
INSERT INTO public.chains VALUES ('playground', '2f0da0eedbe405fb', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727500.0878);
INSERT INTO public.chains VALUES ('playground', '14172969c1b19ed4', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 120, 0, NULL, 1798727502.1617775);
INSERT INTO public.chains VALUES ('playground', '13b8746f38da87fc', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}', 1025369023988068561, 1588202944563383106, 0, 0, 360, 0, NULL, 1798727502.2690697);
INSERT INTO public.chains VALUES ('playground', 'town 1588202999353576256', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727502.4361582);
INSERT INTO public.chains VALUES ('playground', 'town 1588202999575874368', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, 'the request is over', 1798727502.4988406);
INSERT INTO public.chains VALUES ('playground', 'grocer 1588203005284322112', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 0, 0, 0, NULL, 1798727503.8580062);
INSERT INTO public.chains VALUES ('playground', 'admin 1588203005594700608', 1588202944563383105, '{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}', 1025369023988068561, 1588202944563383106, 1, 1, 8776, 0, NULL, 1798727503.9392884);
INSERT INTO public.chains VALUES ('playground', 'instructor 1588203006404201280', 1588202944563383104, '{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}', 1025369023988068561, 1588202944563383106, 0, 2, 3983, 0, NULL, 1798727504.1274436);
INSERT INTO public.charges VALUES ('2026-12-31', '2967aa014cd5a076', 'playground', 1025369023988068561, 1588202944563383104, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.02749273000017638);
INSERT INTO public.charges VALUES ('2026-12-31', 'be2b1053f2368f31', 'playground', 1025369023988068561, 1588202944563383104, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.010364605000177107);
INSERT INTO public.charges VALUES ('2026-12-31', '0e30a317eb4ddf9f', 'playground', 1025369023988068561, 1588202944563383105, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.010492596999938542);
INSERT INTO public.charges VALUES ('2026-12-31', 'b45a9b11f16fc523', 'playground', 1025369023988068561, 1588202944563383105, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.010795241000323585);
INSERT INTO public.charges VALUES ('2026-12-31', '75833ab303f9e846', 'playground', 1025369023988068561, 1588202944563383104, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.11654037900007097);
INSERT INTO public.charges VALUES ('2026-12-31', 'a8e265b3b640ce8d', 'playground', 1025369023988068561, 1588202944563383104, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.011115782000160834);
INSERT INTO public.charges VALUES ('2026-12-31', '9a332753f3b5ae30', 'playground', 1025369023988068561, 1588202944563383105, 'admin', 'big-model', 120, 3000, 'answered', 0.013007520999963162);
INSERT INTO public.charges VALUES ('2026-12-31', '016bf55ddbec0261', 'playground', 1025369023988068561, 1588202944563383104, 'planner', 'gpt-6-luna', 120, 0, 'answered', 0.03283976500006247);
INSERT INTO public.charges VALUES ('2026-12-31', '0d41be60265d3348', 'playground', 1025369023988068561, 1588202944563383105, 'planner', 'gpt-6-luna', 120, 0, 'answered', 0.01979116199981945);
INSERT INTO public.charges VALUES ('2026-12-31', '54157d35437d4e18', 'playground', 1025369023988068561, 1588202944563383105, 'librarian', 'gpt-6-luna', 120, 0, 'answered', 0.015730598000118334);
INSERT INTO public.charges VALUES ('2026-12-31', 'fe5fd0014338d5d5', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.017975166000269382);
INSERT INTO public.charges VALUES ('2026-12-31', '39619bdd3cbecb5c', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.002474032999998599);
INSERT INTO public.charges VALUES ('2026-12-31', '03534af8ec941863', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.0034285560000171245);
INSERT INTO public.charges VALUES ('2026-12-31', '64dc38876eea6ba4', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.0020612630000869103);
INSERT INTO public.charges VALUES ('2026-12-31', 'ec7cf8b2dc7c6a96', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.0038807939999969676);
INSERT INTO public.charges VALUES ('2026-12-31', '87301e2c62467ada', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.0026946140001200547);
INSERT INTO public.charges VALUES ('2026-12-31', 'b6412026bcfab452', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.003547884999989037);
INSERT INTO public.charges VALUES ('2026-12-31', 'cee56deecce78d1c', 'playground', 1025369023988068561, 1588202944563383105, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.00274271599982967);
INSERT INTO public.charges VALUES ('2026-12-31', '8e3ffe922cf4cfb0', 'playground', 1025369023988068561, 1588202944563383104, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.0034308889999010717);
INSERT INTO public.charges VALUES ('2026-12-31', '3c84a187929735b4', 'playground', 1025369023988068561, 1588202944563383104, 'louise', 'gpt-6-luna', 120, 0, 'answered', 0.04686922900009449);
INSERT INTO public.charges VALUES ('2026-12-31', '544f0ceb10158295', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.022103200999936234);
INSERT INTO public.charges VALUES ('2026-12-31', 'b185fed03e59e66c', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.004392031999941537);
INSERT INTO public.charges VALUES ('2026-12-31', '0f259af86a75a5b7', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.004549638000298728);
INSERT INTO public.charges VALUES ('2026-12-31', '0511f8e24070dec3', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.004364208999959374);
INSERT INTO public.charges VALUES ('2026-12-31', 'f87474b84142a222', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.005366885000057664);
INSERT INTO public.charges VALUES ('2026-12-31', '0328917b1a329dc4', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.008267457999863836);
INSERT INTO public.charges VALUES ('2026-12-31', 'f1e847fe3b1eb993', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.005657530000007682);
INSERT INTO public.charges VALUES ('2026-12-31', '1d9ba7fb418743a6', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.012802893999833032);
INSERT INTO public.charges VALUES ('2026-12-31', '671f73c3a976b653', 'playground', 1025369023988068561, 1588202944563383104, 'town', 'gpt-6-luna', 120, 0, 'answered', 0.0074892699999509205);
INSERT INTO public.charges VALUES ('2026-12-31', '4c190d211a31d347', 'playground', 1025369023988068561, 1588202944563383105, 'admin', 'gpt-6-luna', 120, 0, 'answered', 0.05355090700004439);
INSERT INTO public.charges VALUES ('2026-12-31', '9788eb3a9f571405', 'playground', 1025369023988068561, 1588202944563383105, 'admin', 'gpt-6-luna', 8656, 0, NULL, NULL);
INSERT INTO public.charges VALUES ('2026-12-31', '3164d3091228f57d', 'playground', 1025369023988068561, 1588202944563383104, 'instructor', 'gpt-6-luna', 120, 0, 'answered', 0.027970756999820878);
INSERT INTO public.charges VALUES ('2026-12-31', '4a0202c86f77db6e', 'playground', 1025369023988068561, 1588202944563383104, 'instructor', 'gpt-6-luna', 120, 0, 'answered', 0.003451069000220741);
INSERT INTO public.charges VALUES ('2026-12-31', 'd95e459f09f85f5e', 'playground', 1025369023988068561, 1588202944563383104, 'instructor', 'gpt-6-luna', 120, 0, 'answered', 0.007105572999989818);
INSERT INTO public.charges VALUES ('2026-12-31', '4728dd0e29867635', 'playground', 1025369023988068561, 1588202944563383104, 'solver', 'gpt-6-luna', 120, 0, 'answered', 0.04136518899986186);
INSERT INTO public.charges VALUES ('2026-12-31', 'aa99d4018fecce21', 'playground', 1025369023988068561, 1588202944563383104, 'instructor', 'gpt-6-luna', 120, 0, 'answered', 0.008047807999901124);
INSERT INTO public.charges VALUES ('2026-12-31', '0703dc02f38055c4', 'playground', 1025369023988068561, 1588202944563383104, 'instructor', 'gpt-6-luna', 120, 0, 'answered', 0.009102059999804624);
INSERT INTO public.charges VALUES ('2026-12-31', 'b4f5de29df8af6c2', 'playground', 1025369023988068561, 1588202944563383104, 'solver', 'gpt-6-luna', 3263, 0, NULL, NULL);
INSERT INTO public.choices VALUES ('playground', '25390c5f3bc3', 'grocer 1588203005284322112', NULL);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'wolfram', '', 1798727486.5896192, 1798727505.011051);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'solver', '', 1798727487.0695014, 1798727505.7841136);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'planner', '', 1798727487.1433802, 1798727505.7039778);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'instructor', '', 1798727487.204331, 1798727505.8222325);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'librarian', '', 1798727487.3046348, 1798727505.8875546);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'admin', '', 1798727487.6706877, 1798727505.083876);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'trader', '', 1798727488.7245452, 1798727505.086262);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'town', '', 1798727488.813563, 1798727505.168436);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'grocer', '', 1798727489.1112154, 1798727505.3764973);
INSERT INTO public.cursors VALUES ('http://127.0.0.1:8765/api/v10', 'louise', '', 1798727489.2210183, 1798727505.4374268);
INSERT INTO public.farm_skills VALUES ('playground', 1025369023988068561, 'hop', 'A hop means go up 2, then left 1', 'move up 2; move left 1', '{}', 1588202944563383104);
INSERT INTO public.farm_stages VALUES ('playground', 1025369023988068561, 4);
INSERT INTO public.farm_tasks VALUES ('playground', 1025369023988068561, 1, 'louise', 1588202944563383104, 'done', '{"farmer":"louise","goal":"harvest the wheat","plan":"harvest the wheat","work":{"frames":[],"seed":1588202962749885248,"one_step":false,"ticks":8,"detours":0,"deeds":{"walked":5,"harvested wheat":3},"notes":[],"route":[],"lessons":{},"sales":[],"sent_to":null},"asker":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1588202944563383106,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":1,"state":"done","reason":"","wakes_at":0.0,"request_id":1588202962749885248}');
INSERT INTO public.farm_tasks VALUES ('playground', 1025369023988068561, 2, 'louise', 1588202944563383104, 'done', '{"farmer":"louise","goal":"go to the farm","plan":"go the farm","work":{"frames":[],"seed":1588202982924487488,"one_step":false,"ticks":6,"detours":0,"deeds":{"walked":4},"notes":[],"route":[],"lessons":{},"sales":[],"sent_to":[8,9]},"asker":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1588202944563383106,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":2,"state":"done","reason":"","wakes_at":0.0,"request_id":1588202982924487488}');
INSERT INTO public.instances VALUES ('c9313bfc39b2f093', 'http://127.0.0.1:8765/api/v10', 'wolfram', 'release', 12119, 1798727477.37, 'online', 1798727505.0103333);
INSERT INTO public.instances VALUES ('3b81cf453547cbbd', 'http://127.0.0.1:8765/api/v10', 'solver', 'release', 12130, 1798727477.42, 'online', 1798727505.782825);
INSERT INTO public.instances VALUES ('2ac86f81b64c106a', 'http://127.0.0.1:8765/api/v10', 'planner', 'release', 12132, 1798727477.43, 'online', 1798727505.7032955);
INSERT INTO public.instances VALUES ('941fa23a18d6be0c', 'http://127.0.0.1:8765/api/v10', 'instructor', 'release', 12127, 1798727477.4, 'online', 1798727505.8215845);
INSERT INTO public.instances VALUES ('1fef45580aa4352b', 'http://127.0.0.1:8765/api/v10', 'librarian', 'release', 12134, 1798727477.44, 'online', 1798727505.8868537);
INSERT INTO public.instances VALUES ('756f9af5c0909bd2', 'http://127.0.0.1:8765/api/v10', 'admin', 'release', 12117, 1798727477.37, 'online', 1798727505.0832186);
INSERT INTO public.instances VALUES ('a6d12494c01a8aeb', 'http://127.0.0.1:8765/api/v10', 'trader', 'release', 12121, 1798727477.38, 'online', 1798727505.085574);
INSERT INTO public.instances VALUES ('e7930dbdccce50de', 'http://127.0.0.1:8765/api/v10', 'town', 'release', 12125, 1798727477.39, 'online', 1798727505.1675818);
INSERT INTO public.instances VALUES ('d830c7279100854a', 'http://127.0.0.1:8765/api/v10', 'grocer', 'release', 12136, 1798727477.46, 'online', 1798727505.3746498);
INSERT INTO public.instances VALUES ('fbc208c8735386a0', 'http://127.0.0.1:8765/api/v10', 'louise', 'release', 12123, 1798727477.39, 'online', 1798727505.4363816);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1588203005284322112, 'world 1', 'null', 1798727503.8780706);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1588203005284322112, 'remember 1', '14', 1798727503.884338);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1588203005284322112, 'receipt 1', '"Receipt 1588203005284322112"', 1798727503.8850827);
INSERT INTO public.journal VALUES ('playground', 'grocer', 1588203005284322112, 'post 25390c5f3bc3-0 1', '1588203005519203136', 1798727503.9087224);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'peers 1', '[{"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798727503.9513063);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'any to recall 1', 'true', 1798727503.9556043);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'recall 1', '[]', 1798727503.9630828);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'model 1', '{"text": "{\"Step\": {\"Kind\": \"agent\", \"Thoughts\": \"Ask.\", \"Actions\": [{\"Action\": \"Wolfram\", \"ActionInput\": \"1234 * 5678\"}]}}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727504.041113);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'post 83f889a08e95 1', '1588203006169320256', 1798727504.0652287);
INSERT INTO public.journal VALUES ('playground', 'admin', 1588203005594700608, 'call 83f889a08e95 1', '{"text": "Input: 1234 \u00d7 5678\nResult: 7006652\n-# Built-in engine (SymPy and Pint)", "files": null}', 1798727504.0995123);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'note left 1', 'null', 1798727504.1526754);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'peers 1', '[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798727504.3109062);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'tokens 1', '0', 1798727504.3114667);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'session opened 1', 'null', 1798727504.313552);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'model 1', '{"text": "{\"user\": \"Tourist\", \"assistant\": \"Physicist\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727504.8268566);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'model 2', '{"text": "{\"task\": \"Plan a visit to Einstein.\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727504.8430254);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'post 18a3b77399d7 1', '1588203009537346368', 1798727504.8648612);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'notes taken 1', '[]', 1798727504.8666797);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'model 3', '{"text": "{\"instruction\": \"Choose a year.\", \"input\": \"\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727504.8810556);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'record posted 1', 'null', 1798727504.8831286);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'post 0548830d72ec 1', '1588203009654786880', 1798727504.8897388);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'call 0548830d72ec 1', '{"text": "Solution: Go to 1905.\nNext request.", "files": null}', 1798727505.7263837);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'review 1', 'true', 1798727505.7321615);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'model 4', '{"text": "{\"kind\": \"answer\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727505.7489388);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'notes taken 2', '[]', 1798727505.7503526);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'model 5', '{"text": "{\"task_is_done\": false, \"instruction\": \"Design the machine.\", \"input\": \"\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}', 1798727505.7655156);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'record posted 2', 'null', 1798727505.7711382);
INSERT INTO public.journal VALUES ('playground', 'instructor', 1588203006404201280, 'post 4bf9661aa517 1', '1588203013438049088', 1798727505.79187);
INSERT INTO public.journal VALUES ('playground', 'solver', 1588203013438049088, 'record 1', '{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "overruled": [], "to_redo": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}', 1798727505.8108265);
INSERT INTO public.journal VALUES ('playground', 'solver', 1588203013438049088, 'peers 1', '[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]', 1798727505.8118513);
INSERT INTO public.leases VALUES ('playground', 'librarian folder None', '1fef45580aa4352b');
INSERT INTO public.leases VALUES ('playground', 'librarian channels 1025369023988068561', '1fef45580aa4352b');
INSERT INTO public.leases VALUES ('playground', 'town town 1025369023988068561', 'e7930dbdccce50de');
INSERT INTO public.library_passages VALUES (1, 1, 0, 'section "Adverts"', '', '# Adverts
No adverts, except on Sundays.', NULL, NULL);
INSERT INTO public.library_passages VALUES (2, 2, 0, 'lines 1-1', '', 'The vault password is tangerine.', NULL, NULL);
INSERT INTO public.library_passages VALUES (3, 3, 0, 'lines 1-1', '', 'The rota is on the fridge.', NULL, NULL);
INSERT INTO public.library_passages VALUES (4, 5, 0, 'lines 1-1', '', 'A ticket costs 12.50 euros.', NULL, NULL);
INSERT INTO public.library_passages VALUES (5, 4, 1588202944563383104, 'a message by grace on 2026-12-31', 'https://discord.com/channels/1025369023988068561/1588202953954429760/1588202953967012672', 'The picnic is in Ghent.', NULL, NULL);
INSERT INTO public.library_sources VALUES (1, 'playground', 'librarian', 0, 'folder', 'rules.md', 0, '1798727478290947881 40', '');
INSERT INTO public.library_sources VALUES (2, 'playground', 'librarian', 0, 'folder', '100000000000000000 staff/vault.txt', 0, '1798727478291047120 32', '');
INSERT INTO public.library_sources VALUES (3, 'playground', 'librarian', 1025369023988068561, 'folder', '1025369023988068561/rota.txt', 0, '1798727478290999358 26', '');
INSERT INTO public.library_sources VALUES (4, 'playground', 'librarian', 1025369023988068561, 'messages', '<#1588202953954429760>', 1588202953954429760, '1798727491.899571', '');
INSERT INTO public.library_sources VALUES (5, 'playground', 'librarian', 1025369023988068561, 'file', 'prices.txt', 0, 'added', '');
INSERT INTO public.memories VALUES (1, 'playground', 1025369023988068561, 'admin', 0, 'My cat is called Biscuit.', 1798727490.018278, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (2, 'playground', 1025369023988068561, 'admin', 0, 'My bicycle is green.', 1798727490.0699034, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (3, 'playground', 1025369023988068561, 'grocer', 0, 'Grace is allergic to peanuts', 1798727490.9043636, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (4, 'playground', 1025369023988068561, 'trader', 0, 'We traded: grace gave 6 euros, and trader gave 3 apples.', 1798727492.8854544, 0.7, false, NULL, NULL);
INSERT INTO public.memories VALUES (5, 'playground', 1025369023988068561, 'town/Isabella', 0, 'Isabella is giving a lantern party at the cafe tonight at seven.', 1798786800.601973, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (6, 'playground', 1025369023988068561, 'town/Tom', 0, 'I have not danced since my wedding.', 1798786800.60691, 0.6, false, NULL, NULL);
INSERT INTO public.memories VALUES (7, 'playground', 1025369023988068561, 'town/Klaus', 0, 'My fiddle case has a broken hinge.', 1798786800.6101213, 0.6, false, NULL, NULL);
INSERT INTO public.memories VALUES (8, 'playground', 1025369023988068561, 'town/Amara', 0, 'A white deer was seen in the forest.', 1798786800.6117349, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (9, 'playground', 1025369023988068561, 'town/Isabella', 0, 'Isabella: Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.', 1798788600.7313142, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (10, 'playground', 1025369023988068561, 'town/Tom', 0, 'Isabella: Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.', 1798788600.7313142, 0.5, false, NULL, NULL);
INSERT INTO public.memories VALUES (11, 'playground', 1025369023988068561, 'town/Tom', 0, 'Tom: admire the roof', 1798788600.7313142, 0.5, true, NULL, NULL);
INSERT INTO public.memories VALUES (12, 'playground', 1025369023988068561, 'town/Isabella', 0, 'Tom: admire the roof', 1798788600.7313142, 0.5, true, NULL, NULL);
INSERT INTO public.memories VALUES (13, 'playground', 1025369023988068561, 'town/Tom', 0, 'grace says: The bridge is down', 1798788600.9777236, 0.9, false, NULL, NULL);
INSERT INTO public.memories VALUES (14, 'playground', 1025369023988068561, 'grocer', 0, 'grace shops for apples', 1798727503.8789704, 0.5, false, NULL, NULL);
INSERT INTO public.memory_people VALUES (1, 1588202944563383104);
INSERT INTO public.memory_people VALUES (2, 1588202944563383105);
INSERT INTO public.memory_people VALUES (3, 1588202944563383104);
INSERT INTO public.memory_people VALUES (4, 1588202944563383104);
INSERT INTO public.memory_people VALUES (13, 1588202944563383104);
INSERT INTO public.memory_people VALUES (14, 1588202944563383104);
INSERT INTO public.planner_people VALUES ('playground', 1588202944563383105, 'Europe/Berlin', NULL, NULL, NULL);
INSERT INTO public.planner_plans VALUES (1, 'playground', 'planner', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 'water the ferns', '', '', '', 1798734691, NULL);
INSERT INTO public.planner_plans VALUES (2, 'playground', 'planner', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, '6 * 7', 'wolfram', '0 9 * * *', 'Europe/Berlin', 1798790400, NULL);
INSERT INTO public.posts VALUES ('playground', 1588202947373566784, 1588202944567577408);
INSERT INTO public.posts VALUES ('playground', 1588202947579087680, 1588202947415509824);
INSERT INTO public.posts VALUES ('playground', 1588202950695455552, 1588202950468963136);
INSERT INTO public.posts VALUES ('playground', 1588202950812896064, 1588202947654585152);
INSERT INTO public.posts VALUES ('playground', 1588202951026805568, 1588202950947113792);
INSERT INTO public.posts VALUES ('playground', 1588202951446235968, 1588202951211354944);
INSERT INTO public.posts VALUES ('playground', 1588202953522416448, 1588202951479790400);
INSERT INTO public.posts VALUES ('playground', 1588202953652439872, 1588202953602108224);
INSERT INTO public.posts VALUES ('playground', 1588202953920875328, 1588202953723743040);
INSERT INTO public.posts VALUES ('playground', 1588202959105035072, 1588202955225303872);
INSERT INTO public.posts VALUES ('playground', 1588202959344110400, 1588202959176338240);
INSERT INTO public.posts VALUES ('playground', 1588202959516076864, 1588202959427996480);
INSERT INTO public.posts VALUES ('playground', 1588202961919413056, 1588202959595768640);
INSERT INTO public.posts VALUES ('playground', 1588202962175265600, 1588202962007493440);
INSERT INTO public.posts VALUES ('playground', 1588202962401758016, 1588202962246568768);
INSERT INTO public.posts VALUES ('playground', 1588202962678582080, 1588202962435312448);
INSERT INTO public.posts VALUES ('playground', 1588202963064458048, 1588202962749885248);
INSERT INTO public.posts VALUES ('playground', 1588202983150979904, 1588202982924487488);
INSERT INTO public.posts VALUES ('playground', 1588202983641713472, 1588202983243254592);
INSERT INTO public.posts VALUES ('playground', 1588202983897566016, 1588202983729793856);
INSERT INTO public.posts VALUES ('playground', 1588202984249887552, 1588202983922731840);
INSERT INTO public.posts VALUES ('playground', 1588202999466822464, 1588202999353576256);
INSERT INTO public.posts VALUES ('playground', 1588202999710092096, 1588202999575874368);
INSERT INTO public.posts VALUES ('playground', 1588203006282566464, 1588203006169320256);
INSERT INTO public.posts VALUES ('playground', 1588203013119281984, 1588203009654786880);
INSERT INTO public.runs VALUES ('playground', 'admin', 1588202944567577408, 'http://127.0.0.1:8765/api/v10', 'admin 1588202944567577408', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'My cat is called Biscuit.', 'answered', 'Noted.
-# I will remember: My cat is called Biscuit.', '{"Question": "My cat is called Biscuit.", "Actions": [{"Thoughts": "Ask.", "Action": "Remember", "ActionInput": "My cat is called Biscuit.", "ActionOutput": "Kept.", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is: Noted.", "Models": ["gpt-6-luna"]}', 1798727489.3907816, 1798727490.0458145, NULL);
INSERT INTO public.runs VALUES ('playground', 'admin', 1588202947415509824, 'http://127.0.0.1:8765/api/v10', 'admin 1588202947415509824', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'My bicycle is green.', 'answered', 'Noted.
-# I will remember: My bicycle is green.', '{"Question": "My bicycle is green.", "Actions": [{"Thoughts": "Ask.", "Action": "Remember", "ActionInput": "My bicycle is green.", "ActionOutput": "Kept.", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is: Noted.", "Models": ["gpt-6-luna"]}', 1798727490.0524073, 1798727490.0943072, NULL);
INSERT INTO public.runs VALUES ('playground', 'admin', 1588202947654585152, 'http://127.0.0.1:8765/api/v10', 'admin 1588202947654585152', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202944567577408, 'what is 48213 times 977?', 'answered', 'The final answer is 47104101', '{"Question": "what is 48213 times 977?", "Actions": [{"Thoughts": "Ask.", "Action": "Wolfram", "ActionInput": "48213 * 977", "ActionOutput": "Input: 48213 \u00d7 977\nResult: 47104101\n-# Built-in engine (SymPy and Pint)", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is 47104101", "Models": ["gpt-6-luna"]}', 1798727490.1098971, 1798727490.8815393, NULL);
INSERT INTO public.runs VALUES ('playground', 'wolfram', 1588202950468963136, 'http://127.0.0.1:8765/api/v10', 'admin 1588202947654585152', 1, 'teammate', 1023165054136472011, 1025369023988068561, 1588202947654585152, NULL, 0, false, true, NULL, '48213 * 977', 'answered', 'Input: 48213 × 977
Result: 47104101
-# Built-in engine (SymPy and Pint)', NULL, 1798727490.7825024, 1798727490.8393474, NULL);
INSERT INTO public.runs VALUES ('playground', 'grocer', 1588202950947113792, 'http://127.0.0.1:8765/api/v10', 'grocer 1588202950947113792', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'remember Grace is allergic to peanuts', 'answered', 'Kept.', NULL, 1798727490.895669, 1798727490.9196687, NULL);
INSERT INTO public.runs VALUES ('playground', 'admin', 1588202951211354944, 'http://127.0.0.1:8765/api/v10', 'admin 1588202951211354944', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202951148440384, NULL, 0, false, true, NULL, 'what is for dinner?', 'answered', 'Hard tack.', '{"Question": "what is for dinner?", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Hard tack.", "Models": ["big-model"]}', 1798727490.957018, 1798727491.0134778, NULL);
INSERT INTO public.runs VALUES ('playground', 'planner', 1588202951479790400, 'http://127.0.0.1:8765/api/v10', 'planner 1588202951479790400', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'in 2 hours, water the ferns', 'answered', 'I will remind you in <#1588202944563383106> on <t:1798734691:F> (<t:1798734691:R>): water the ferns
-# Reminder 1', NULL, 1798727491.0241525, 1798727491.5128329, NULL);
INSERT INTO public.runs VALUES ('playground', 'planner', 1588202953602108224, 'http://127.0.0.1:8765/api/v10', 'planner 1588202953602108224', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'Europe/Berlin', 'answered', 'Your time zone is Europe/Berlin. Tell me if that changes.', NULL, 1798727491.5283947, 1798727491.5423183, NULL);
INSERT INTO public.runs VALUES ('playground', 'planner', 1588202953723743040, 'http://127.0.0.1:8765/api/v10', 'planner 1588202953723743040', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202953602108224, 'daily at 9 ask Wolfram 6 * 7', 'answered', 'I will ask Wolfram in <#1588202944563383106> at 09:00 every day (Europe/Berlin): 6 * 7
The next time is <t:1798790400:F> (<t:1798790400:R>).
-# Job 2', NULL, 1798727491.5579073, 1798727491.6021361, NULL);
INSERT INTO public.runs VALUES ('playground', 'librarian', 1588202955225303872, 'http://127.0.0.1:8765/api/v10', 'librarian 1588202955225303872', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'where is the picnic?', 'answered', 'It says so.
> The picnic is in Ghent.
-# Source: <#1588202953954429760>, a message by grace on 2026-12-31 <https://discord.com/channels/1025369023988068561/1588202953954429760/1588202953967012672>', NULL, 1798727491.918775, 1798727492.844455, NULL);
INSERT INTO public.runs VALUES ('playground', 'trader', 1588202959176338240, 'http://127.0.0.1:8765/api/v10', 'trader 1588202959176338240', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'offer give="6 euros" want="3 apples"', 'answered', 'Deal: grace gave 6 euros, and trader gave 3 apples.
-# trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.', NULL, 1798727492.858975, 1798727492.9011219, NULL);
INSERT INTO public.runs VALUES ('playground', 'trader', 1588202959427996480, 'http://127.0.0.1:8765/api/v10', 'trader 1588202959427996480', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202959176338240, 'buy goods="4 apples"', 'answered', '**trader offers grace 4 apples for 4.80 euros.** Offer 2 stands for up to 10 minutes. Accept, decline or name your price.
-# Nothing has changed hands. trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.', NULL, 1798727492.9178398, 1798727492.9417655, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202959595768640, 'http://127.0.0.1:8765/api/v10', 'louise 1588202959595768640', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'Moving means going from one place to another.', 'answered', 'I see.
-# Stage 1 of 4: a first idea of movement. Tell me more about how moving is done.', NULL, 1798727492.9574869, 1798727493.5167315, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202962007493440, 'http://127.0.0.1:8765/api/v10', 'louise 1588202962007493440', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202959595768640, 'You do it by putting one foot before the other, step by step.', 'answered', 'I see.
-# Stage 2 of 4: movement, but no directions. Teach me the directions.', NULL, 1798727493.5382845, 1798727493.5771656, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202962246568768, 'http://127.0.0.1:8765/api/v10', 'louise 1588202962246568768', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202962007493440, 'There are four directions: up, down, left and right.', 'answered', 'I see.
-# Stage 3 of 4: directions, one step at a time. Teach me about distance.', NULL, 1798727493.590077, 1798727493.6249065, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202962435312448, 'http://127.0.0.1:8765/api/v10', 'louise 1588202962435312448', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202962246568768, 'Distance is how many steps you take.', 'answered', 'I see.
-# Stage 4 of 4: directions and distance. Now you can teach me skills, or give me work.', NULL, 1798727493.6333525, 1798727493.697052, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202962749885248, 'http://127.0.0.1:8765/api/v10', 'louise 1588202962749885248', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'harvest the wheat', 'answered', 'Done: I walked 5 steps and harvested 3 wheat.
I am at (5, 10), in the farm.
-# Task 1: `harvest the wheat`', NULL, 1798727493.7107985, 1798727498.5115023, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202982924487488, 'http://127.0.0.1:8765/api/v10', 'louise 1588202982924487488', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202962749885248, 'go to the farm', 'answered', 'Done: I walked 4 steps.
I am at (8, 9), in the farm.
-# Task 2: `go the farm`', NULL, 1798727498.5198095, 1798727498.5833898, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202983243254592, 'http://127.0.0.1:8765/api/v10', 'louise 1588202983243254592', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202982924487488, 'A hop means go up 2, then left 1', 'answered', 'I have learnt **hop**: `move up 2; move left 1`', NULL, 1798727498.596911, 1798727498.6942983, NULL);
INSERT INTO public.runs VALUES ('playground', 'louise', 1588202983729793856, 'http://127.0.0.1:8765/api/v10', 'louise 1588202983729793856', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202983243254592, 'hop', 'answered', 'I walked 3 steps. I am at (7, 7), in the farm.
-# `do hop`', NULL, 1798727498.717022, 1798727498.7500374, NULL);
INSERT INTO public.runs VALUES ('playground', 'town', 1588202983922731840, 'http://127.0.0.1:8765/api/v10', 'town 1588202983922731840', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, NULL, 'start party', 'answered', '**The lantern party.** Isabella plans a party for tonight, and only word of mouth will fill it.
Living here until 22:00 on day 1: Isabella, Tom, Yuki, Klaus, Amara.', NULL, 1798727498.7567608, 1798727498.842047, NULL);
INSERT INTO public.runs VALUES ('playground', 'town', 1588202999353576256, 'http://127.0.0.1:8765/api/v10', 'town 1588202999353576256', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202983922731840, 'pause', 'answered', 'The town is paused. `/town start` or `/town step` lets it go on.', NULL, 1798727502.435515, 1798727502.4785712, NULL);
INSERT INTO public.runs VALUES ('playground', 'town', 1588202999575874368, 'http://127.0.0.1:8765/api/v10', 'town 1588202999575874368', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, NULL, 0, false, true, 1588202999353576256, 'tell resident=Tom news="The bridge is down"', 'answered', 'Tom has heard it, and may pass it on: “The bridge is down” The town is not running: try `/town step`.', NULL, 1798727502.4963925, 1798727503.833763, NULL);
INSERT INTO public.runs VALUES ('playground', 'grocer', 1588203005284322112, 'http://127.0.0.1:8765/api/v10', 'grocer 1588203005284322112', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, 'd830c7279100854a', 0, false, true, 1588202950947113792, NULL, NULL, NULL, NULL, 1798727503.855298, NULL, NULL);
INSERT INTO public.runs VALUES ('playground', 'admin', 1588203005594700608, 'http://127.0.0.1:8765/api/v10', 'admin 1588203005594700608', 0, 'person', 1588202944563383105, 1025369023988068561, 1588202944563383106, '756f9af5c0909bd2', 0, false, true, 1588202947415509824, NULL, NULL, NULL, NULL, 1798727503.9323225, NULL, NULL);
INSERT INTO public.runs VALUES ('playground', 'wolfram', 1588203006169320256, 'http://127.0.0.1:8765/api/v10', 'admin 1588203005594700608', 1, 'teammate', 1023165054136472011, 1025369023988068561, 1588203005594700608, NULL, 0, false, true, NULL, '1234 * 5678', 'answered', 'Input: 1234 × 5678
Result: 7006652
-# Built-in engine (SymPy and Pint)', NULL, 1798727504.0700696, 1798727504.0909715, NULL);
INSERT INTO public.runs VALUES ('playground', 'instructor', 1588203006404201280, 'http://127.0.0.1:8765/api/v10', 'instructor 1588203006404201280', 0, 'person', 1588202944563383104, 1025369023988068561, 1588202944563383106, '941fa23a18d6be0c', 0, false, true, NULL, NULL, NULL, NULL, NULL, 1798727504.1211994, NULL, NULL);
INSERT INTO public.runs VALUES ('playground', 'solver', 1588203009654786880, 'http://127.0.0.1:8765/api/v10', 'instructor 1588203006404201280', 1, 'teammate', 1037328476433357556, 1025369023988068561, 1588203006404201280, NULL, 0, false, true, NULL, 'Instruction: Choose a year.
Input: None
-# session dd957d', 'answered', 'Solution: Go to 1905.
Next request.', NULL, 1798727504.8963456, 1798727505.7206762, NULL);
INSERT INTO public.runs VALUES ('playground', 'solver', 1588203013438049088, 'http://127.0.0.1:8765/api/v10', 'instructor 1588203006404201280', 1, 'teammate', 1037328476433357556, 1025369023988068561, 1588203006404201280, '3b81cf453547cbbd', 0, false, true, NULL, NULL, NULL, NULL, NULL, 1798727505.8006403, NULL, NULL);
INSERT INTO public.servers VALUES ('playground', 1025369023988068561, '{"channels": {}, "roles": {}, "tokens_per_person": null, "tokens_per_server": null, "quiet": false, "history": true, "alert_channel": null, "by_channel": {"1588202951148440384": {"persona": "pirate", "model": "big", "listens_since": 1798727490.9505835}}}');
INSERT INTO public.society_sessions VALUES ('playground', 1588203006404201280, 'instructor 1588203006404201280', 1588203006404201280, 1588202944563383104, '{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "overruled": [], "to_redo": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}', '[]');
INSERT INTO public.table_versions VALUES ('society', 0);
INSERT INTO public.table_versions VALUES ('planner', 0);
INSERT INTO public.table_versions VALUES ('librarian', 0);
INSERT INTO public.table_versions VALUES ('world', 0);
INSERT INTO public.table_versions VALUES ('town', 0);
INSERT INTO public.table_versions VALUES ('louise', 0);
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
  - do: say
    by: partner
    prompt: speak
    answer: {text: text}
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
    motivations: [fill the cafe with guests for your own party tonight]
    news: ["Isabella is giving a lantern party at the cafe tonight at seven."]
    facts: [[Tom, is, my oldest friend], [The lantern party, is, my own party]]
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
', '{"server_id": 1025369023988068561, "channel_id": 1588202944563383106, "parent_id": null, "private_to": null}', 1588202944563383104, 'grace', '{"seed":921185275,"private_to":0,"tick":2,"agenda":[],"is_over":false,"residents":{"Isabella":{"name":"Isabella","place":"cafe","doing":{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":420,"last_talk":1,"calls_today":3,"facts":[{"people":[],"subject":"The lantern party","relation":"is","object":"my own party"},{"people":[],"subject":"Tom","relation":"is","object":"mend the gate"}],"schedule":[{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},{"people":[],"at":660,"place":"cottage","activity":"admire the gate"},{"people":[],"at":900,"place":"farm","activity":"paint the gate"},{"people":[],"at":1140,"place":"cafe","activity":"host the party"}],"recent":[{"people":[],"text":"07:00 cafe: serve breakfast"}],"noticed":[],"notes":{}},"Tom":{"name":"Tom","place":"cafe","doing":{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":true,"acted_at":450,"last_talk":1,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},{"people":[],"at":540,"place":"workshop","activity":"work on the chair"},{"people":[],"at":600,"place":"farm","activity":"admire the gate"},{"people":[],"at":660,"place":"workshop","activity":"paint the roof"},{"people":[],"at":1080,"place":"forest","activity":"admire the gate"}],"recent":[{"people":[],"text":"07:30 cafe: eat breakfast"}],"noticed":[],"notes":{}},"Yuki":{"name":"Yuki","place":"library","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[{"people":[],"subject":"Klaus","relation":"borrows","object":"books on music"}],"schedule":[{"people":[],"at":480,"place":"library","activity":"open the library"},{"people":[],"at":720,"place":"cafe","activity":"have lunch"},{"people":[],"at":1020,"place":"forest","activity":"mend the roof"}],"recent":[],"noticed":[],"notes":{}},"Klaus":{"name":"Klaus","place":"inn","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[],"schedule":[{"people":[],"at":540,"place":"workshop","activity":"get the fiddle case mended"},{"people":[],"at":600,"place":"library","activity":"mend the roof"},{"people":[],"at":630,"place":"library","activity":"look for songs"},{"people":[],"at":720,"place":"forest","activity":"mend the gate"},{"people":[],"at":1260,"place":"forest","activity":"admire the roof"}],"recent":[],"noticed":[],"notes":{}},"Amara":{"name":"Amara","place":"trade centre","doing":{"people":[],"at":450,"place":"trade centre","activity":"admire the gate"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":450,"last_talk":null,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":510,"place":"library","activity":"deliver the post"},{"people":[],"at":540,"place":"farm","activity":"paint the roof"},{"people":[],"at":600,"place":"cafe","activity":"deliver a parcel"},{"people":[],"at":660,"place":"workshop","activity":"admire the roof"},{"people":[],"at":1200,"place":"forest","activity":"paint the roof"}],"recent":[{"people":[],"text":"07:30 trade centre: admire the gate"}],"noticed":[],"notes":{}}},"places":{"cafe":"village/cafe","workshop":"village/workshop","library":"village/library","cottage":"village/cottage","inn":"village/inn","trade centre":"trade centre","forest":"forest","farm":"farm","village":"village"},"facts":[{"people":[],"subject":"Isabella","relation":"runs","object":"the cafe"},{"people":[],"subject":"Tom","relation":"works at","object":"the workshop"},{"people":[],"subject":"Apples","relation":"grow in","object":"the forest"}],"objects":{},"notes":{},"news":[{"people":[],"text":"Isabella is giving a lantern party at the cafe tonight at seven.","origin":"known to Isabella","place":null,"last_tick":-1,"heard":{"Isabella":{"people":[],"who":"Isabella","source":null,"when":"day 1, 07:00","place":"cafe","words":""},"Tom":{"people":[],"who":"Tom","source":"Isabella","when":"day 1, 07:30","place":"cafe","words":"Have you heard? Isabella is giving a lantern party at the cafe tonight at seven."}},"teller":""},{"people":[],"text":"A white deer was seen in the forest.","origin":"known to Amara","place":null,"last_tick":-1,"heard":{"Amara":{"people":[],"who":"Amara","source":null,"when":"day 1, 07:00","place":"cottage","words":""}},"teller":""},{"people":[1588202944563383104],"text":"The bridge is down","origin":"told by grace","place":null,"last_tick":-1,"heard":{"Tom":{"people":[1588202944563383104],"who":"Tom","source":null,"when":"day 1, 08:00","place":"cafe","words":""}},"teller":"grace"}],"log":[{"people":[],"number":1,"day":1,"time":"07:00","kind":"action","who":"Isabella","place":"cafe","text":"serve breakfast","to":""},{"people":[],"number":2,"day":1,"time":"07:30","kind":"action","who":"Amara","place":"trade centre","text":"admire the gate","to":""},{"people":[],"number":3,"day":1,"time":"07:30","kind":"action","who":"Tom","place":"cafe","text":"eat breakfast","to":""},{"people":[],"number":4,"day":1,"time":"07:30","kind":"speech","who":"Isabella","place":"cafe","text":"Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.","to":"Tom"},{"people":[],"number":5,"day":1,"time":"07:30","kind":"speech","who":"Tom","place":"cafe","text":"admire the roof","to":"Isabella"}],"visitors":[],"logged":5,"calls":9,"unread_answers":0,"narrator_calls_today":0}', 2, 0, 5, 5);
INSERT INTO public.usage VALUES ('playground', '2026-12-31', 'person 1588202944563383104', 5903, 0);
INSERT INTO public.usage VALUES ('playground', '2026-12-31', 'server 1025369023988068561', 16239, 3000);
INSERT INTO public.usage VALUES ('playground', '2026-12-31', 'deployment', 16239, 3000);
INSERT INTO public.usage VALUES ('playground', '2026-12-31', 'person 1588202944563383105', 10336, 3000);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'trader', 'cents', 5600);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'trader', 'apples', 17);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'person:1588202944563383104', 'cents', 1400);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'person:1588202944563383104', 'apples', 3);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'louise', 'seeds', 13);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'louise', 'wheat', 3);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'grocer', 'apples', 5);
INSERT INTO public.world_holdings VALUES ('playground', 1025369023988068561, 'grocer', 'cents', 100);
INSERT INTO public.world_offers VALUES ('playground', 1025369023988068561, 2, 'trader', 'trader', 'person:1588202944563383104', 'grace', 'apples', 4, 'cents', 480, 1798728092.9236116, 1);
INSERT INTO public.worlds VALUES ('playground', 1025369023988068561, '{"seed":1851745470,"rows":["################################################","#..............................................#","#..............................................#","#.....................,,,......................#","#....................,~~~,.....................#","#....................,~~~~,....................#","#....................~~~~,.....................#","#.....................,,.............:.........#","#....................................:.........#","#................:...................:.........#","#................:...................:.........#","#................:...................:.........#","#................:..=======..........:.........#","#................:..=======..........:.........#","#................:::=======:::::::::::.........#","#...................=======.....:..............#","#...................=======.....:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#.........,.....................:..............#","#......,,,,,,,..................:..............#","#....,,~~~~~~,,.................:..............#","#..,,,~~~~~~~~,.................:..............#","#.,,~~~~~~~~~~,,...............................#","#.,~~~~~~~~~~~,,...............................#","#.,,~~~~~~~~~~~,...............................#","#.,,~~~~~~~~~~~,...............................#","#...,,,,~~~~~~,,...............................#","#......,,,,,,,.................................#","#..............................................#","################################################"],"places":{"trade centre":{"path":"trade centre","area":[20,12,7,5],"usage":"Meet others and trade","objects":{},"is_building":false},"forest":{"path":"forest","area":[28,2,18,11],"usage":"Pick apples and cut wood, which grow back","objects":{},"is_building":false},"farm":{"path":"farm","area":[2,2,15,15],"usage":"Grow crops","objects":{},"is_building":false},"village":{"path":"village","area":[20,19,25,13],"usage":"Where people live","objects":{},"is_building":false},"village/cafe":{"path":"village/cafe","area":[21,20,3,3],"usage":"Eat and meet","objects":{},"is_building":true},"village/workshop":{"path":"village/workshop","area":[25,20,3,3],"usage":"Build and mend","objects":{},"is_building":true},"village/library":{"path":"village/library","area":[29,20,3,3],"usage":"Read and study","objects":{},"is_building":true},"village/cottage":{"path":"village/cottage","area":[33,20,3,3],"usage":"A home","objects":{},"is_building":true},"village/inn":{"path":"village/inn","area":[37,20,3,3],"usage":"Rooms to let","objects":{},"is_building":true}},"things":[{"kind":"well","tile":[3,3],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[21,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[25,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[40,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[34,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[35,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[39,6],"solid":true,"owner":null,"item":"apples","amount":0,"most":4,"batch":1,"period":600.0,"since":1798788602.3348408},{"kind":"apple tree","tile":[41,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[33,7],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[33,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[45,9],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[31,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[45,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[36,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[38,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[32,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,8],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[38,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,6],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[41,6],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[34,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[29,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[44,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[36,12],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[41,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[30,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[37,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[36,9],"solid":true,"owner":null,"item":"apples","amount":3,"most":4,"batch":1,"period":600.0,"since":1798788602.3348408},{"kind":"apple tree","tile":[45,7],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"rock","tile":[2,25],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[35,15],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[23,2],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,16],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[43,16],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[4,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[11,18],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[45,17],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[14,21],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[8,20],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[2,31],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,14],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[5,23],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[14,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pile","tile":[4,4],"solid":false,"owner":"louise","item":"axe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[5,4],"solid":false,"owner":"louise","item":"hoe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[6,4],"solid":false,"owner":"louise","item":"watering can","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[4,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[5,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[5,10],"solid":false,"owner":"louise","item":"carrots","amount":4,"most":4,"batch":4,"period":120.0,"since":null},{"kind":"farmland","tile":[6,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[6,10],"solid":false,"owner":"louise","item":"apples","amount":6,"most":6,"batch":6,"period":300.0,"since":null}],"inhabitants":{"trader":{"name":"trader","tile":[23,14],"role":"trader","activity":"","inside":"trade centre"},"louise":{"name":"louise","tile":[7,7],"role":"farmer","activity":"","inside":"farm"},"Isabella":{"name":"Isabella","tile":[22,21],"role":"resident","activity":"serve breakfast","inside":"village/cafe"},"Tom":{"name":"Tom","tile":[21,21],"role":"resident","activity":"eat breakfast","inside":"village/cafe"},"Yuki":{"name":"Yuki","tile":[30,21],"role":"resident","activity":"","inside":"village/library"},"Klaus":{"name":"Klaus","tile":[38,21],"role":"resident","activity":"","inside":"village/inn"},"Amara":{"name":"Amara","tile":[22,14],"role":"resident","activity":"admire the gate","inside":"trade centre"},"grocer":{"name":"grocer","tile":[37,7],"role":"grocer","activity":"","inside":"forest"}},"speech":[],"offers_made":2,"accepted":[1]}', 61098.46765232086);
SELECT pg_catalog.setval('public.library_passages_id_seq', 5, true);
SELECT pg_catalog.setval('public.library_sources_id_seq', 5, true);
SELECT pg_catalog.setval('public.memories_id_seq', 14, true);
SELECT pg_catalog.setval('public.planner_plans_id_seq', 2, true);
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
ALTER TABLE ONLY public.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (day, id);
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
ALTER TABLE ONLY public.library_forgotten
    ADD CONSTRAINT library_forgotten_pkey PRIMARY KEY (backend, person_id);
ALTER TABLE ONLY public.library_passages
    ADD CONSTRAINT library_passages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.library_sources
    ADD CONSTRAINT library_sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (chat, user_id, at);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.memory_erasures
    ADD CONSTRAINT memory_erasures_pkey PRIMARY KEY (backend, server_id, agent);
ALTER TABLE ONLY public.memory_people
    ADD CONSTRAINT memory_people_pkey PRIMARY KEY (memory_id, person_id);
ALTER TABLE ONLY public.planner_people
    ADD CONSTRAINT planner_people_pkey PRIMARY KEY (backend, person_id);
ALTER TABLE ONLY public.planner_plans
    ADD CONSTRAINT planner_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (backend, message_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (backend, bot, message_id);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.society_sessions
    ADD CONSTRAINT society_sessions_pkey PRIMARY KEY (backend, id);
ALTER TABLE ONLY public.table_versions
    ADD CONSTRAINT table_versions_pkey PRIMARY KEY (name);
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
CREATE INDEX ix_library_passages_author_id ON public.library_passages USING btree (author_id);
CREATE INDEX ix_library_passages_source_id ON public.library_passages USING btree (source_id);
CREATE INDEX ix_planner_plans_person_id ON public.planner_plans USING btree (person_id);
CREATE UNIQUE INDEX library_sources_by_name ON public.library_sources USING btree (backend, agent, server_id, kind, name);
CREATE INDEX memories_by_shelf ON public.memories USING btree (backend, server_id, agent, id);
CREATE INDEX memory_people_by_person ON public.memory_people USING btree (person_id);
CREATE INDEX planner_plans_by_time ON public.planner_plans USING btree (backend, agent, due_at);
CREATE INDEX posts_by_run ON public.posts USING btree (backend, run_id);
CREATE INDEX runs_by_author ON public.runs USING btree (backend, bot, author_id, message_id);
CREATE INDEX runs_by_chain ON public.runs USING btree (backend, chain_id);
CREATE INDEX runs_by_channel ON public.runs USING btree (backend, bot, channel_id, message_id);
CREATE INDEX runs_by_message ON public.runs USING btree (message_id);
CREATE INDEX runs_by_owner ON public.runs USING btree (owner);

