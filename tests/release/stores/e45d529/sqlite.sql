BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE alerts (
	backend VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	raised_at DOUBLE NOT NULL, 
	PRIMARY KEY (backend, "key")
);
CREATE TABLE bots (
	chat VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	description TEXT NOT NULL, 
	example TEXT NOT NULL, 
	time_limit DOUBLE NOT NULL, 
	commands JSON NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	offered_in JSON, 
	declarations JSON, 
	is_shared BOOLEAN, 
	PRIMARY KEY (chat, name)
);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','wolfram',1057291551857070260,'wolfram','Exact maths.','solve x^2 - 5x + 6 = 0',180.0,'[]',1.79872748673898196218e+09,1.79872750501033329961e+09,'null','[]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','solver',1007614543698979963,'society','Carries out steps.','',600.0,'[]',1.7987274872756838799e+09,1.79872750578282499314e+09,'null','[]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','planner',1005598292096411260,'planner','Sets reminders.','remind me in 2 hours to stretch',300.0,'["reminders"]',1.79872748736279416082e+09,1.7987275057032954692e+09,'null','[{"name": "reminders", "description": "List your reminders and jobs, or cancel one", "options": [{"name": "cancel", "description": "The number of one to cancel", "type": 4, "required": false}], "contexts": [0, 1], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','instructor',1037328476433357556,'society','Works out a task.','work out a plan for a surprise party',3600.0,'["society"]',1.79872748744705367087e+09,1.79872750582158446317e+09,'null','[{"name": "society", "description": "Have two agents role-play a task to its end.", "options": [{"name": "task", "description": "What the two are to do.", "type": 3, "required": true}, {"name": "user_role", "description": "Who instructs.", "type": 3, "required": false}, {"name": "assistant_role", "description": "Who solves.", "type": 3, "required": false}, {"name": "rounds", "description": "The most rounds.", "type": 4, "required": false}, {"name": "specify", "description": "Make the task concrete first.", "type": 5, "required": false}, {"name": "planner", "description": "Make a plan first.", "type": 5, "required": false}, {"name": "critic", "description": "Who picks each step.", "type": 3, "required": false, "choices": [{"name": "me", "value": "me"}, {"name": "model", "value": "model"}, {"name": "none", "value": "none"}]}], "contexts": [0], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','librarian',1034201916476278934,'librarian','Looks things up.','what do the rules say about self-promotion?',400.0,'["library"]',1.79872748753353095055e+09,1.79872750588685369494e+09,'null','[{"name": "library", "description": "Library", "options": [{"name": "add", "description": "Add a document, or replace one", "options": [{"name": "file", "description": "A document that everyone in this server may read", "type": 11, "required": true}], "type": 1}, {"name": "channel", "description": "Add a channel", "options": [{"name": "channel", "description": "Its words reach only those who may read it", "type": 7, "required": true}, {"name": "what", "description": "By default, its pins", "type": 3, "required": false, "choices": [{"name": "pins", "value": "pins"}, {"name": "messages", "value": "messages"}]}], "type": 1}, {"name": "list", "description": "List the sources, and how far each is indexed", "options": [], "type": 1}, {"name": "remove", "description": "Remove a document or a channel", "options": [{"name": "name", "description": "Its name or its number in /library list", "type": 3, "required": true}], "type": 1}], "default_member_permissions": 8192, "contexts": [0], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','admin',1023165054136472011,'controller','Answers questions.','what is 48213 times 977?',600.0,'["Ask Admin", "agents", "ask", "config", "forget", "help", "memories", "privacy", "reset", "stop", "usage"]',1.79872748792931985858e+09,1.79872750508321857455e+09,'null','[{"name": "ask", "description": "Ask the team a question", "options": [{"name": "question", "description": "What you want to know", "type": 3, "required": true}, {"name": "agent", "description": "Who is to answer", "type": 3, "required": false, "autocomplete": true}], "contexts": [0, 1], "type": 1}, {"name": "stop", "description": "Stop your requests", "options": [], "contexts": [0, 1], "type": 1}, {"name": "agents", "description": "List the agents, and who is online", "options": [], "contexts": [0, 1], "type": 1}, {"name": "usage", "description": "Show what has been spent today, or a report on any period", "options": [{"name": "period", "description": "Such as today, 7 days, last month or 2026-03-01 to 2026-03-14", "type": 3, "required": false}, {"name": "by", "description": "One longer table", "type": 3, "required": false, "choices": [{"name": "member", "value": "member"}, {"name": "agent", "value": "agent"}, {"name": "model", "value": "model"}, {"name": "day", "value": "day"}]}, {"name": "mine", "description": "For moderators: only your own figures", "type": 5, "required": false}], "contexts": [0, 1], "type": 1}, {"name": "reset", "description": "Start a fresh conversation here", "options": [], "contexts": [0, 1], "type": 1}, {"name": "forget", "description": "Delete what the bots keep about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "privacy", "description": "Show what is kept about you, and the privacy policy", "options": [], "contexts": [0, 1], "type": 1}, {"name": "help", "description": "Show how to ask the team", "options": [], "contexts": [0, 1], "type": 1}, {"name": "config", "description": "Config", "options": [{"name": "show", "description": "Show this server''s settings", "options": [], "type": 1}, {"name": "allow", "description": "Add to an allow-list", "options": [{"name": "channel", "description": "A channel, with its threads", "type": 7, "required": false}, {"name": "role", "description": "A role", "type": 8, "required": false}, {"name": "agent", "description": "One agent''s name. Leave it out for all of them", "type": 3, "required": false}], "type": 1}, {"name": "remove", "description": "Take off an allow-list", "options": [{"name": "channel", "description": "A channel, with its threads", "type": 7, "required": false}, {"name": "role", "description": "A role", "type": 8, "required": false}, {"name": "agent", "description": "One agent''s name. Leave it out for all of them", "type": 3, "required": false}], "type": 1}, {"name": "limit", "description": "Lower a daily limit", "options": [{"name": "per", "description": "Whose limit it is", "type": 3, "required": true, "choices": [{"name": "person", "value": "person"}, {"name": "server", "value": "server"}]}, {"name": "tokens", "description": "Leave it out for the owner''s limit", "type": 4, "required": false}], "type": 1}, {"name": "quiet", "description": "Leave out thoughts and transcripts", "options": [{"name": "on", "description": "Whether to be quiet", "type": 5, "required": true}], "type": 1}, {"name": "history", "description": "Let the bots read back in a channel", "options": [{"name": "on", "description": "Whether the bots may read earlier messages", "type": 5, "required": true}], "type": 1}, {"name": "alerts", "description": "Choose the channel for alerts", "options": [{"name": "channel", "description": "Leave it out for no alerts", "type": 7, "required": false}], "type": 1}, {"name": "persona", "description": "Choose this channel''s persona", "options": [{"name": "name", "description": "Leave it out for the usual one", "type": 3, "required": false, "autocomplete": true}], "type": 1}, {"name": "model", "description": "Choose this channel''s model", "options": [{"name": "name", "description": "Leave it out for the usual one", "type": 3, "required": false, "autocomplete": true}], "type": 1}, {"name": "listen", "description": "Answer in this channel without a mention", "options": [{"name": "on", "description": "Whether a message here needs no mention", "type": 5, "required": true}], "type": 1}], "default_member_permissions": 8192, "contexts": [0], "type": 1}, {"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "Ask Admin", "type": 3, "contexts": [0, 1]}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','trader',1069573912103924394,'trader','Sells apples.','what do you sell?',600.0,'["inventory", "map"]',1.79872748887513375279e+09,1.79872750508557391162e+09,'null','[{"name": "map", "description": "Show this server''s world.", "options": [], "contexts": [0], "type": 1}, {"name": "inventory", "description": "Show what you own.", "options": [{"name": "of", "description": "An inhabitant. Yourself, if left out.", "type": 3, "required": false}], "contexts": [0], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','town',1029461995580346832,'town','Runs a town.','start party',300.0,'["memories", "town"]',1.79872748897096467021e+09,1.79872750516758179669e+09,'null','[{"name": "town", "description": "Town", "options": [{"name": "start", "description": "Found a town here, or let it go on", "options": [{"name": "name", "description": "Which town: market, mystery, party", "type": 3, "required": false}, {"name": "days", "description": "How many days, up to 3", "type": 4, "required": false}], "type": 1}, {"name": "pause", "description": "Pause the town", "options": [], "type": 1}, {"name": "step", "description": "Run the town for one tick", "options": [{"name": "ticks", "description": "How many ticks, up to 24", "type": 4, "required": false}], "type": 1}, {"name": "status", "description": "Show who is where", "options": [], "type": 1}, {"name": "stop", "description": "End the town for good", "options": [], "type": 1}, {"name": "interview", "description": "Ask a resident something", "options": [{"name": "resident", "description": "The resident''s name", "type": 3, "required": true}, {"name": "question", "description": "What to ask", "type": 3, "required": true}], "type": 1}, {"name": "tell", "description": "Tell a resident some news", "options": [{"name": "resident", "description": "The resident''s name", "type": 3, "required": true}, {"name": "news", "description": "What to tell them", "type": 3, "required": true}], "type": 1}, {"name": "event", "description": "Make something happen", "options": [{"name": "what", "description": "What happens", "type": 3, "required": true}, {"name": "place", "description": "Where; everywhere by default", "type": 3, "required": false}], "type": 1}], "contexts": [0], "type": 1}, {"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','grocer',1049386453473389803,'python','Keeps a shop. The first word of a request says what to do.','greet',300.0,'["memories", "shop"]',1.79872748926522231104e+09,1.79872750537464976307e+09,'null','[{"name": "memories", "description": "Show what the agents remember about you", "options": [], "contexts": [0, 1], "type": 1}, {"name": "shop", "description": "Shop", "options": [{"name": "order", "description": "Orders goods.", "options": [{"name": "item", "description": "What to order.", "type": 3, "required": true, "choices": [{"name": "bread", "value": "bread"}, {"name": "cheese", "value": "cheese"}]}, {"name": "count", "description": "How many.", "type": 4, "required": false}], "type": 1}, {"name": "greet", "description": "Says hello.", "options": [], "type": 1}], "contexts": [0], "type": 1}]',0);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','louise',1008001766623044032,'louise','A farmer.','Moving means going from one place to another.',300.0,'["skills", "tasks"]',1.79872748929964065551e+09,1.79872750543638157839e+09,'null','[{"name": "skills", "description": "What the farmers have been taught", "options": [{"name": "forget", "description": "A skill for her to forget", "type": 3, "required": false}], "contexts": [0], "type": 1}, {"name": "tasks", "description": "The farmers'' queues and results", "options": [{"name": "action", "description": "What to do with them", "type": 3, "required": false, "choices": [{"name": "pause", "value": "pause"}, {"name": "resume", "value": "resume"}, {"name": "cancel", "value": "cancel"}]}, {"name": "number", "description": "Which task", "type": 4, "required": false}], "contexts": [0], "type": 1}]',0);
CREATE TABLE calls (
	backend VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	caller_id BIGINT NOT NULL, 
	callee_id BIGINT NOT NULL, 
	depth INTEGER NOT NULL, 
	caller VARCHAR, 
	callee VARCHAR, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "calls" VALUES('playground','63fd54c934a8','admin 1588202947654585152',1023165054136472011,1057291551857070260,1,'admin','wolfram');
INSERT INTO "calls" VALUES('playground','83f889a08e95','admin 1588203005594700608',1023165054136472011,1057291551857070260,1,'admin','wolfram');
INSERT INTO "calls" VALUES('playground','0548830d72ec','instructor 1588203006404201280',1037328476433357556,1007614543698979963,1,'instructor','solver');
INSERT INTO "calls" VALUES('playground','4bf9661aa517','instructor 1588203006404201280',1037328476433357556,1007614543698979963,1,'instructor','solver');
CREATE TABLE chains (
	backend VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	person_id BIGINT NOT NULL, 
	person JSON NOT NULL, 
	server_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	steps INTEGER NOT NULL, 
	calls INTEGER NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost BIGINT NOT NULL, 
	ended TEXT, 
	started_at DOUBLE NOT NULL, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "chains" VALUES('playground','admin 1588202944567577408',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872748940284848213e+09);
INSERT INTO "chains" VALUES('playground','admin 1588202947415509824',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749005294108393e+09);
INSERT INTO "chains" VALUES('playground','admin 1588202947654585152',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,1,1,240,0,'the request is over',1.79872749011073136326e+09);
INSERT INTO "chains" VALUES('playground','grocer 1588202950947113792',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749089758324626e+09);
INSERT INTO "chains" VALUES('playground','admin 1588202951211354944',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202951148440384,0,0,120,3000,'the request is over',1.79872749095875835421e+09);
INSERT INTO "chains" VALUES('playground','planner 1588202951479790400',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,120,0,'the request is over',1.79872749102618193625e+09);
INSERT INTO "chains" VALUES('playground','planner 1588202953602108224',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749152897667881e+09);
INSERT INTO "chains" VALUES('playground','planner 1588202953723743040',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,0,0,120,0,'the request is over',1.79872749155858850482e+09);
INSERT INTO "chains" VALUES('playground','librarian 1588202955225303872',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,0,0,120,0,'the request is over',1.79872749192155313496e+09);
INSERT INTO "chains" VALUES('playground','trader 1588202959176338240',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749286120224001e+09);
INSERT INTO "chains" VALUES('playground','trader 1588202959427996480',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.7987274929184863567e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202959595768640',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749296111273764e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202962007493440',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749353905606265e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202962246568768',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749359083485606e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202962435312448',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749363729739192e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202962749885248',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749371142697329e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202982924487488',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749852033591263e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202983243254592',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,1,0,240,0,'the request is over',1.79872749859745669365e+09);
INSERT INTO "chains" VALUES('playground','louise 1588202983729793856',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749871765589711e+09);
INSERT INTO "chains" VALUES('playground','town 1588202983922731840',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872749875982069966e+09);
INSERT INTO "chains" VALUES('playground','ac35fb3f97b6f3fd',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1.79872749948914837834e+09);
INSERT INTO "chains" VALUES('playground','9f94835829dc3847',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1.79872750003623986243e+09);
INSERT INTO "chains" VALUES('playground','2da63881a29280a3',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1.79872750006282424925e+09);
INSERT INTO "chains" VALUES('playground','e0130aa9cd5e1e5d',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1.79872750007407402987e+09);
INSERT INTO "chains" VALUES('playground','2f0da0eedbe405fb',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1798727500.0878);
INSERT INTO "chains" VALUES('playground','14172969c1b19ed4',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,120,0,NULL,1.79872750216177749635e+09);
INSERT INTO "chains" VALUES('playground','13b8746f38da87fc',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1588202944563383106,0,0,360,0,NULL,1.79872750226906967163e+09);
INSERT INTO "chains" VALUES('playground','town 1588202999353576256',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.7987275024361581802e+09);
INSERT INTO "chains" VALUES('playground','town 1588202999575874368',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,'the request is over',1.79872750249884057042e+09);
INSERT INTO "chains" VALUES('playground','grocer 1588203005284322112',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,0,0,0,NULL,1.79872750385800623889e+09);
INSERT INTO "chains" VALUES('playground','admin 1588203005594700608',1588202944563383105,'{"id": 1588202944563383105, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1588202944563383106,1,1,8776,0,NULL,1.79872750393928837776e+09);
INSERT INTO "chains" VALUES('playground','instructor 1588203006404201280',1588202944563383104,'{"id": 1588202944563383104, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1588202944563383106,0,2,3983,0,NULL,1.79872750412744355206e+09);
CREATE TABLE charges (
	day VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	backend VARCHAR NOT NULL, 
	server_id BIGINT, 
	person_id BIGINT NOT NULL, 
	agent VARCHAR NOT NULL, 
	model TEXT NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost BIGINT NOT NULL, 
	status VARCHAR, 
	seconds DOUBLE, 
	PRIMARY KEY (day, id)
);
INSERT INTO "charges" VALUES('2026-12-31','2967aa014cd5a076','playground',1025369023988068561,1588202944563383104,'admin','gpt-6-luna',120,0,'answered',2.74927300001763796899e-02);
INSERT INTO "charges" VALUES('2026-12-31','be2b1053f2368f31','playground',1025369023988068561,1588202944563383104,'admin','gpt-6-luna',120,0,'answered',1.03646050001771072857e-02);
INSERT INTO "charges" VALUES('2026-12-31','0e30a317eb4ddf9f','playground',1025369023988068561,1588202944563383105,'admin','gpt-6-luna',120,0,'answered',1.04925969999385415576e-02);
INSERT INTO "charges" VALUES('2026-12-31','b45a9b11f16fc523','playground',1025369023988068561,1588202944563383105,'admin','gpt-6-luna',120,0,'answered',1.07952410003235854674e-02);
INSERT INTO "charges" VALUES('2026-12-31','75833ab303f9e846','playground',1025369023988068561,1588202944563383104,'admin','gpt-6-luna',120,0,'answered',1.16540379000070970505e-01);
INSERT INTO "charges" VALUES('2026-12-31','a8e265b3b640ce8d','playground',1025369023988068561,1588202944563383104,'admin','gpt-6-luna',120,0,'answered',1.11157820001608342863e-02);
INSERT INTO "charges" VALUES('2026-12-31','9a332753f3b5ae30','playground',1025369023988068561,1588202944563383105,'admin','big-model',120,3000,'answered',1.30075209999631624668e-02);
INSERT INTO "charges" VALUES('2026-12-31','016bf55ddbec0261','playground',1025369023988068561,1588202944563383104,'planner','gpt-6-luna',120,0,'answered',3.28397650000624707899e-02);
INSERT INTO "charges" VALUES('2026-12-31','0d41be60265d3348','playground',1025369023988068561,1588202944563383105,'planner','gpt-6-luna',120,0,'answered',1.97911619998194510117e-02);
INSERT INTO "charges" VALUES('2026-12-31','54157d35437d4e18','playground',1025369023988068561,1588202944563383105,'librarian','gpt-6-luna',120,0,'answered',1.57305980001183343119e-02);
INSERT INTO "charges" VALUES('2026-12-31','fe5fd0014338d5d5','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',1.79751660002693824935e-02);
INSERT INTO "charges" VALUES('2026-12-31','39619bdd3cbecb5c','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',2.47403299999859882518e-03);
INSERT INTO "charges" VALUES('2026-12-31','03534af8ec941863','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',3.42855600001712446101e-03);
INSERT INTO "charges" VALUES('2026-12-31','64dc38876eea6ba4','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',2.06126300008691032417e-03);
INSERT INTO "charges" VALUES('2026-12-31','ec7cf8b2dc7c6a96','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',3.88079399999696761369e-03);
INSERT INTO "charges" VALUES('2026-12-31','87301e2c62467ada','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',2.69461400012005469761e-03);
INSERT INTO "charges" VALUES('2026-12-31','b6412026bcfab452','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',3.54788499998903716914e-03);
INSERT INTO "charges" VALUES('2026-12-31','cee56deecce78d1c','playground',1025369023988068561,1588202944563383105,'louise','gpt-6-luna',120,0,'answered',0.00274271599982967);
INSERT INTO "charges" VALUES('2026-12-31','8e3ffe922cf4cfb0','playground',1025369023988068561,1588202944563383104,'louise','gpt-6-luna',120,0,'answered',3.43088899990107165649e-03);
INSERT INTO "charges" VALUES('2026-12-31','3c84a187929735b4','playground',1025369023988068561,1588202944563383104,'louise','gpt-6-luna',120,0,'answered',4.68692290000944922212e-02);
INSERT INTO "charges" VALUES('2026-12-31','544f0ceb10158295','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',2.21032009999362344387e-02);
INSERT INTO "charges" VALUES('2026-12-31','b185fed03e59e66c','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',4.39203199994153692387e-03);
INSERT INTO "charges" VALUES('2026-12-31','0f259af86a75a5b7','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',4.54963800029872800223e-03);
INSERT INTO "charges" VALUES('2026-12-31','0511f8e24070dec3','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',4.36420899995937361381e-03);
INSERT INTO "charges" VALUES('2026-12-31','f87474b84142a222','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',5.36688500005766400136e-03);
INSERT INTO "charges" VALUES('2026-12-31','0328917b1a329dc4','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',8.26745799986383644863e-03);
INSERT INTO "charges" VALUES('2026-12-31','f1e847fe3b1eb993','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',5.65753000000768224708e-03);
INSERT INTO "charges" VALUES('2026-12-31','1d9ba7fb418743a6','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',1.28028939998330315575e-02);
INSERT INTO "charges" VALUES('2026-12-31','671f73c3a976b653','playground',1025369023988068561,1588202944563383104,'town','gpt-6-luna',120,0,'answered',7.48926999995092046447e-03);
INSERT INTO "charges" VALUES('2026-12-31','4c190d211a31d347','playground',1025369023988068561,1588202944563383105,'admin','gpt-6-luna',120,0,'answered',5.35509070000443898607e-02);
INSERT INTO "charges" VALUES('2026-12-31','9788eb3a9f571405','playground',1025369023988068561,1588202944563383105,'admin','gpt-6-luna',8656,0,NULL,NULL);
INSERT INTO "charges" VALUES('2026-12-31','3164d3091228f57d','playground',1025369023988068561,1588202944563383104,'instructor','gpt-6-luna',120,0,'answered',2.79707569998208782635e-02);
INSERT INTO "charges" VALUES('2026-12-31','4a0202c86f77db6e','playground',1025369023988068561,1588202944563383104,'instructor','gpt-6-luna',120,0,'answered',3.45106900022074114531e-03);
INSERT INTO "charges" VALUES('2026-12-31','d95e459f09f85f5e','playground',1025369023988068561,1588202944563383104,'instructor','gpt-6-luna',120,0,'answered',7.10557299998981761746e-03);
INSERT INTO "charges" VALUES('2026-12-31','4728dd0e29867635','playground',1025369023988068561,1588202944563383104,'solver','gpt-6-luna',120,0,'answered',4.13651889998618571553e-02);
INSERT INTO "charges" VALUES('2026-12-31','aa99d4018fecce21','playground',1025369023988068561,1588202944563383104,'instructor','gpt-6-luna',120,0,'answered',8.04780799990112427622e-03);
INSERT INTO "charges" VALUES('2026-12-31','0703dc02f38055c4','playground',1025369023988068561,1588202944563383104,'instructor','gpt-6-luna',120,0,'answered',9.10205999980462365783e-03);
INSERT INTO "charges" VALUES('2026-12-31','b4f5de29df8af6c2','playground',1025369023988068561,1588202944563383104,'solver','gpt-6-luna',3263,0,NULL,NULL);
CREATE TABLE choices (
	backend VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	chosen INTEGER, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "choices" VALUES('playground','25390c5f3bc3','grocer 1588203005284322112',NULL);
CREATE TABLE cursors (
	chat VARCHAR NOT NULL, 
	bot VARCHAR NOT NULL, 
	shards VARCHAR NOT NULL, 
	began_at DOUBLE NOT NULL, 
	read_until DOUBLE NOT NULL, 
	PRIMARY KEY (chat, bot, shards)
);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','wolfram','',1.79872748658961915967e+09,1.79872750501105093954e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','solver','',1.79872748706950139996e+09,1.79872750578411364557e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','planner','',1.79872748714338016504e+09,1.79872750570397782325e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','instructor','',1.7987274872043309212e+09,1.79872750582223248482e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','librarian','',1.79872748730463480944e+09,1.79872750588755464552e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','admin','',1.7987274876706876755e+09,1.79872750508387589454e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','trader','',1.79872748872454524043e+09,1.79872750508626198773e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','town','',1.79872748881356310851e+09,1.79872750516843605043e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','grocer','',1.79872748911121535303e+09,1.79872750537649726864e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','louise','',1.79872748922101831437e+09,1.79872750543742680544e+09);
CREATE TABLE farm_skills (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	description TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	parameters TEXT NOT NULL, 
	teacher_id BIGINT, 
	PRIMARY KEY (backend, server_id, name)
);
INSERT INTO "farm_skills" VALUES('playground',1025369023988068561,'hop','A hop means go up 2, then left 1','move up 2; move left 1','{}',1588202944563383104);
CREATE TABLE farm_stages (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	stage INTEGER NOT NULL, 
	PRIMARY KEY (backend, server_id)
);
INSERT INTO "farm_stages" VALUES('playground',1025369023988068561,4);
CREATE TABLE farm_tasks (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	farmer VARCHAR NOT NULL, 
	person_id BIGINT NOT NULL, 
	state VARCHAR NOT NULL, 
	task TEXT NOT NULL, 
	PRIMARY KEY (backend, server_id, number)
);
INSERT INTO "farm_tasks" VALUES('playground',1025369023988068561,1,'louise',1588202944563383104,'done','{"farmer":"louise","goal":"harvest the wheat","plan":"harvest the wheat","work":{"frames":[],"seed":1588202962749885248,"one_step":false,"ticks":8,"detours":0,"deeds":{"walked":5,"harvested wheat":3},"notes":[],"route":[],"lessons":{},"sales":[],"sent_to":null},"asker":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1588202944563383106,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":1,"state":"done","reason":"","wakes_at":0.0,"request_id":1588202962749885248}');
INSERT INTO "farm_tasks" VALUES('playground',1025369023988068561,2,'louise',1588202944563383104,'done','{"farmer":"louise","goal":"go to the farm","plan":"go the farm","work":{"frames":[],"seed":1588202982924487488,"one_step":false,"ticks":6,"detours":0,"deeds":{"walked":4},"notes":[],"route":[],"lessons":{},"sales":[],"sent_to":[8,9]},"asker":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1588202944563383104,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1588202944563383106,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":2,"state":"done","reason":"","wakes_at":0.0,"request_id":1588202982924487488}');
CREATE TABLE instances (
	id VARCHAR NOT NULL, 
	chat VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	host VARCHAR NOT NULL, 
	pid INTEGER NOT NULL, 
	born_at DOUBLE NOT NULL, 
	state VARCHAR NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "instances" VALUES('c9313bfc39b2f093','http://127.0.0.1:8765/api/v10','wolfram','release',12119,1798727477.37,'online',1.79872750501033329961e+09);
INSERT INTO "instances" VALUES('3b81cf453547cbbd','http://127.0.0.1:8765/api/v10','solver','release',12130,1798727477.42,'online',1.79872750578282499314e+09);
INSERT INTO "instances" VALUES('2ac86f81b64c106a','http://127.0.0.1:8765/api/v10','planner','release',12132,1798727477.43,'online',1.7987275057032954692e+09);
INSERT INTO "instances" VALUES('941fa23a18d6be0c','http://127.0.0.1:8765/api/v10','instructor','release',12127,1798727477.4,'online',1.79872750582158446317e+09);
INSERT INTO "instances" VALUES('1fef45580aa4352b','http://127.0.0.1:8765/api/v10','librarian','release',12134,1798727477.44,'online',1.79872750588685369494e+09);
INSERT INTO "instances" VALUES('756f9af5c0909bd2','http://127.0.0.1:8765/api/v10','admin','release',12117,1798727477.37,'online',1.79872750508321857455e+09);
INSERT INTO "instances" VALUES('a6d12494c01a8aeb','http://127.0.0.1:8765/api/v10','trader','release',12121,1798727477.38,'online',1.79872750508557391162e+09);
INSERT INTO "instances" VALUES('e7930dbdccce50de','http://127.0.0.1:8765/api/v10','town','release',12125,1798727477.39,'online',1.79872750516758179669e+09);
INSERT INTO "instances" VALUES('d830c7279100854a','http://127.0.0.1:8765/api/v10','grocer','release',12136,1798727477.46,'online',1.79872750537464976307e+09);
INSERT INTO "instances" VALUES('fbc208c8735386a0','http://127.0.0.1:8765/api/v10','louise','release',12123,1798727477.39,'online',1.79872750543638157839e+09);
CREATE TABLE journal (
	backend VARCHAR NOT NULL, 
	bot VARCHAR NOT NULL, 
	message_id BIGINT NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	written_at DOUBLE NOT NULL, 
	PRIMARY KEY (backend, bot, message_id, "key")
);
INSERT INTO "journal" VALUES('playground','grocer',1588203005284322112,'world 1','null',1.79872750387807059293e+09);
INSERT INTO "journal" VALUES('playground','grocer',1588203005284322112,'remember 1',14,1.79872750388433790208e+09);
INSERT INTO "journal" VALUES('playground','grocer',1588203005284322112,'receipt 1','"Receipt 1588203005284322112"',1.79872750388508272165e+09);
INSERT INTO "journal" VALUES('playground','grocer',1588203005284322112,'post 25390c5f3bc3-0 1',1588203005519203136,1.79872750390872240063e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'peers 1','[{"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1.79872750395130634308e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'any to recall 1','true',1.79872750395560431478e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'recall 1','[]',1.79872750396308279038e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'model 1','{"text": "{\"Step\": {\"Kind\": \"agent\", \"Thoughts\": \"Ask.\", \"Actions\": [{\"Action\": \"Wolfram\", \"ActionInput\": \"1234 * 5678\"}]}}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.7987275040411128998e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'post 83f889a08e95 1',1588203006169320256,1.7987275040652287006e+09);
INSERT INTO "journal" VALUES('playground','admin',1588203005594700608,'call 83f889a08e95 1','{"text": "Input: 1234 \u00d7 5678\nResult: 7006652\n-# Built-in engine (SymPy and Pint)", "files": null}',1.7987275040995123386e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'note left 1','null',1.79872750415267539025e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'peers 1','[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1.79872750431090617185e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'tokens 1',0,1.79872750431146669384e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'session opened 1','null',1.7987275043135519028e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'model 1','{"text": "{\"user\": \"Tourist\", \"assistant\": \"Physicist\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.79872750482685661316e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'model 2','{"text": "{\"task\": \"Plan a visit to Einstein.\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.79872750484302544593e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'post 18a3b77399d7 1',1588203009537346368,1.79872750486486124993e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'notes taken 1','[]',1.79872750486667966839e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'model 3','{"text": "{\"instruction\": \"Choose a year.\", \"input\": \"\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.79872750488105559354e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'record posted 1','null',1.79872750488312864308e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'post 0548830d72ec 1',1588203009654786880,1.79872750488973879808e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'call 0548830d72ec 1','{"text": "Solution: Go to 1905.\nNext request.", "files": null}',1.79872750572638368613e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'review 1','true',1.79872750573216152189e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'model 4','{"text": "{\"kind\": \"answer\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.79872750574893879894e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'notes taken 2','[]',1.79872750575035262104e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'model 5','{"text": "{\"task_is_done\": false, \"instruction\": \"Design the machine.\", \"input\": \"\"}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null, "tool_calls": [], "model": "gpt-6-luna", "had_tools": false}',1.7987275057655155659e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'record posted 2','null',1.79872750577113819123e+09);
INSERT INTO "journal" VALUES('playground','instructor',1588203006404201280,'post 4bf9661aa517 1',1588203013438049088,1798727505.79187);
INSERT INTO "journal" VALUES('playground','solver',1588203013438049088,'record 1','{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "overruled": [], "to_redo": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}',1.79872750581082653997e+09);
INSERT INTO "journal" VALUES('playground','solver',1588203013438049088,'peers 1','[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "librarian", "kind": "librarian", "description": "Looks things up.", "absence": null, "example": "what do the rules say about self-promotion?"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "planner", "kind": "planner", "description": "Sets reminders.", "absence": null, "example": "remind me in 2 hours to stretch"}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1.79872750581185126303e+09);
CREATE TABLE leases (
	backend VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	PRIMARY KEY (backend, name)
);
INSERT INTO "leases" VALUES('playground','librarian folder None','1fef45580aa4352b');
INSERT INTO "leases" VALUES('playground','librarian channels 1025369023988068561','1fef45580aa4352b');
INSERT INTO "leases" VALUES('playground','town town 1025369023988068561','e7930dbdccce50de');
CREATE TABLE library_forgotten (
	backend VARCHAR NOT NULL, 
	person_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (backend, person_id)
);
CREATE TABLE library_passages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source_id BIGINT NOT NULL, 
	author_id BIGINT NOT NULL, 
	place TEXT NOT NULL, 
	link VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	embedded_by VARCHAR, 
	vector BLOB
);
INSERT INTO "library_passages" VALUES(1,1,0,'section "Adverts"','','# Adverts
No adverts, except on Sundays.',NULL,NULL);
INSERT INTO "library_passages" VALUES(2,2,0,'lines 1-1','','The vault password is tangerine.',NULL,NULL);
INSERT INTO "library_passages" VALUES(3,3,0,'lines 1-1','','The rota is on the fridge.',NULL,NULL);
INSERT INTO "library_passages" VALUES(4,5,0,'lines 1-1','','A ticket costs 12.50 euros.',NULL,NULL);
INSERT INTO "library_passages" VALUES(5,4,1588202944563383104,'a message by grace on 2026-12-31','https://discord.com/channels/1025369023988068561/1588202953954429760/1588202953967012672','The picnic is in Ghent.',NULL,NULL);
CREATE TABLE library_sources (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	backend VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	name TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	stamp VARCHAR NOT NULL, 
	problem TEXT NOT NULL
);
INSERT INTO "library_sources" VALUES(1,'playground','librarian',0,'folder','rules.md',0,'1798727478290947881 40','');
INSERT INTO "library_sources" VALUES(2,'playground','librarian',0,'folder','100000000000000000 staff/vault.txt',0,'1798727478291047120 32','');
INSERT INTO "library_sources" VALUES(3,'playground','librarian',1025369023988068561,'folder','1025369023988068561/rota.txt',0,'1798727478290999358 26','');
INSERT INTO "library_sources" VALUES(4,'playground','librarian',1025369023988068561,'messages','<#1588202953954429760>',1588202953954429760,'1798727491.899571','');
INSERT INTO "library_sources" VALUES(5,'playground','librarian',1025369023988068561,'file','prices.txt',0,'added','');
CREATE TABLE logins (
	chat VARCHAR NOT NULL, 
	user_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (chat, user_id, at)
);
CREATE TABLE memories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	agent VARCHAR NOT NULL, 
	private_to BIGINT NOT NULL, 
	text TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	importance DOUBLE NOT NULL, 
	continues BOOLEAN NOT NULL, 
	embedded_by VARCHAR, 
	vector BLOB
);
INSERT INTO "memories" VALUES(1,'playground',1025369023988068561,'admin',0,'My cat is called Biscuit.',1.79872749001827788349e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(2,'playground',1025369023988068561,'admin',0,'My bicycle is green.',1.79872749006990337371e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(3,'playground',1025369023988068561,'grocer',0,'Grace is allergic to peanuts',1.79872749090436363219e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(4,'playground',1025369023988068561,'trader',0,'We traded: grace gave 6 euros, and trader gave 3 apples.',1.79872749288545441623e+09,0.7,0,NULL,NULL);
INSERT INTO "memories" VALUES(5,'playground',1025369023988068561,'town/Isabella',0,'Isabella is giving a lantern party at the cafe tonight at seven.',1.79878680060197305677e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(6,'playground',1025369023988068561,'town/Tom',0,'I have not danced since my wedding.',1798786800.60691,0.6,0,NULL,NULL);
INSERT INTO "memories" VALUES(7,'playground',1025369023988068561,'town/Klaus',0,'My fiddle case has a broken hinge.',1.79878680061012125013e+09,0.6,0,NULL,NULL);
INSERT INTO "memories" VALUES(8,'playground',1025369023988068561,'town/Amara',0,'A white deer was seen in the forest.',1.79878680061173486714e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(9,'playground',1025369023988068561,'town/Isabella',0,'Isabella: Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.',1.79878860073131418228e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(10,'playground',1025369023988068561,'town/Tom',0,'Isabella: Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.',1.79878860073131418228e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(11,'playground',1025369023988068561,'town/Tom',0,'Tom: admire the roof',1.79878860073131418228e+09,0.5,1,NULL,NULL);
INSERT INTO "memories" VALUES(12,'playground',1025369023988068561,'town/Isabella',0,'Tom: admire the roof',1.79878860073131418228e+09,0.5,1,NULL,NULL);
INSERT INTO "memories" VALUES(13,'playground',1025369023988068561,'town/Tom',0,'grace says: The bridge is down',1.79878860097772359846e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(14,'playground',1025369023988068561,'grocer',0,'grace shops for apples',1.79872750387897038454e+09,0.5,0,NULL,NULL);
CREATE TABLE memory_erasures (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	agent VARCHAR NOT NULL, 
	count BIGINT NOT NULL, 
	PRIMARY KEY (backend, server_id, agent)
);
CREATE TABLE memory_people (
	memory_id BIGINT NOT NULL, 
	person_id BIGINT NOT NULL, 
	PRIMARY KEY (memory_id, person_id)
);
INSERT INTO "memory_people" VALUES(1,1588202944563383104);
INSERT INTO "memory_people" VALUES(2,1588202944563383105);
INSERT INTO "memory_people" VALUES(3,1588202944563383104);
INSERT INTO "memory_people" VALUES(4,1588202944563383104);
INSERT INTO "memory_people" VALUES(13,1588202944563383104);
INSERT INTO "memory_people" VALUES(14,1588202944563383104);
CREATE TABLE planner_people (
	backend VARCHAR NOT NULL, 
	person_id BIGINT NOT NULL, 
	zone VARCHAR NOT NULL, 
	waiting TEXT, 
	asked_at DOUBLE, 
	asked_in BIGINT, 
	PRIMARY KEY (backend, person_id)
);
INSERT INTO "planner_people" VALUES('playground',1588202944563383105,'Europe/Berlin',NULL,NULL,NULL);
CREATE TABLE planner_plans (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	backend VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	person_id BIGINT NOT NULL, 
	server_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	private_to BIGINT, 
	text TEXT NOT NULL, 
	callee VARCHAR NOT NULL, 
	rule VARCHAR NOT NULL, 
	zone VARCHAR NOT NULL, 
	due_at BIGINT NOT NULL, 
	tried_at DOUBLE
);
INSERT INTO "planner_plans" VALUES(1,'playground','planner',1588202944563383104,1025369023988068561,1588202944563383106,NULL,'water the ferns','','','',1798734691,NULL);
INSERT INTO "planner_plans" VALUES(2,'playground','planner',1588202944563383105,1025369023988068561,1588202944563383106,NULL,'6 * 7','wolfram','0 9 * * *','Europe/Berlin',1798790400,NULL);
CREATE TABLE posts (
	backend VARCHAR NOT NULL, 
	message_id BIGINT NOT NULL, 
	run_id BIGINT NOT NULL, 
	PRIMARY KEY (backend, message_id)
);
INSERT INTO "posts" VALUES('playground',1588202947373566784,1588202944567577408);
INSERT INTO "posts" VALUES('playground',1588202947579087680,1588202947415509824);
INSERT INTO "posts" VALUES('playground',1588202950695455552,1588202950468963136);
INSERT INTO "posts" VALUES('playground',1588202950812896064,1588202947654585152);
INSERT INTO "posts" VALUES('playground',1588202951026805568,1588202950947113792);
INSERT INTO "posts" VALUES('playground',1588202951446235968,1588202951211354944);
INSERT INTO "posts" VALUES('playground',1588202953522416448,1588202951479790400);
INSERT INTO "posts" VALUES('playground',1588202953652439872,1588202953602108224);
INSERT INTO "posts" VALUES('playground',1588202953920875328,1588202953723743040);
INSERT INTO "posts" VALUES('playground',1588202959105035072,1588202955225303872);
INSERT INTO "posts" VALUES('playground',1588202959344110400,1588202959176338240);
INSERT INTO "posts" VALUES('playground',1588202959516076864,1588202959427996480);
INSERT INTO "posts" VALUES('playground',1588202961919413056,1588202959595768640);
INSERT INTO "posts" VALUES('playground',1588202962175265600,1588202962007493440);
INSERT INTO "posts" VALUES('playground',1588202962401758016,1588202962246568768);
INSERT INTO "posts" VALUES('playground',1588202962678582080,1588202962435312448);
INSERT INTO "posts" VALUES('playground',1588202963064458048,1588202962749885248);
INSERT INTO "posts" VALUES('playground',1588202983150979904,1588202982924487488);
INSERT INTO "posts" VALUES('playground',1588202983641713472,1588202983243254592);
INSERT INTO "posts" VALUES('playground',1588202983897566016,1588202983729793856);
INSERT INTO "posts" VALUES('playground',1588202984249887552,1588202983922731840);
INSERT INTO "posts" VALUES('playground',1588202999466822464,1588202999353576256);
INSERT INTO "posts" VALUES('playground',1588202999710092096,1588202999575874368);
INSERT INTO "posts" VALUES('playground',1588203006282566464,1588203006169320256);
INSERT INTO "posts" VALUES('playground',1588203013119281984,1588203009654786880);
CREATE TABLE runs (
	backend VARCHAR NOT NULL, 
	bot VARCHAR NOT NULL, 
	message_id BIGINT NOT NULL, 
	chat VARCHAR NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	depth INTEGER NOT NULL, 
	sender VARCHAR NOT NULL, 
	author_id BIGINT NOT NULL, 
	server_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	owner VARCHAR, 
	attempts INTEGER NOT NULL, 
	paused BOOLEAN NOT NULL, 
	remembered BOOLEAN NOT NULL, 
	follows BIGINT, 
	question TEXT, 
	status VARCHAR, 
	answer TEXT, 
	transcript JSON, 
	started_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	sources JSON, 
	PRIMARY KEY (backend, bot, message_id)
);
INSERT INTO "runs" VALUES('playground','admin',1588202944567577408,'http://127.0.0.1:8765/api/v10','admin 1588202944567577408',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'My cat is called Biscuit.','answered','Noted.
-# I will remember: My cat is called Biscuit.','{"Question": "My cat is called Biscuit.", "Actions": [{"Thoughts": "Ask.", "Action": "Remember", "ActionInput": "My cat is called Biscuit.", "ActionOutput": "Kept.", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is: Noted.", "Models": ["gpt-6-luna"]}',1.79872748939078164103e+09,1.79872749004581451411e+09,NULL);
INSERT INTO "runs" VALUES('playground','admin',1588202947415509824,'http://127.0.0.1:8765/api/v10','admin 1588202947415509824',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'My bicycle is green.','answered','Noted.
-# I will remember: My bicycle is green.','{"Question": "My bicycle is green.", "Actions": [{"Thoughts": "Ask.", "Action": "Remember", "ActionInput": "My bicycle is green.", "ActionOutput": "Kept.", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is: Noted.", "Models": ["gpt-6-luna"]}',1.79872749005240726467e+09,1.79872749009430718414e+09,NULL);
INSERT INTO "runs" VALUES('playground','admin',1588202947654585152,'http://127.0.0.1:8765/api/v10','admin 1588202947654585152',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202944567577408,'what is 48213 times 977?','answered','The final answer is 47104101','{"Question": "what is 48213 times 977?", "Actions": [{"Thoughts": "Ask.", "Action": "Wolfram", "ActionInput": "48213 * 977", "ActionOutput": "Input: 48213 \u00d7 977\nResult: 47104101\n-# Built-in engine (SymPy and Pint)", "Observation": "Done."}], "FinalThought": "Done.", "FinalAnswer": "The final answer is 47104101", "Models": ["gpt-6-luna"]}',1.79872749010989713665e+09,1.79872749088153934481e+09,NULL);
INSERT INTO "runs" VALUES('playground','wolfram',1588202950468963136,'http://127.0.0.1:8765/api/v10','admin 1588202947654585152',1,'teammate',1023165054136472011,1025369023988068561,1588202947654585152,NULL,0,0,1,NULL,'48213 * 977','answered','Input: 48213 × 977
Result: 47104101
-# Built-in engine (SymPy and Pint)',NULL,1.79872749078250241281e+09,1.79872749083934736248e+09,NULL);
INSERT INTO "runs" VALUES('playground','grocer',1588202950947113792,'http://127.0.0.1:8765/api/v10','grocer 1588202950947113792',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'remember Grace is allergic to peanuts','answered','Kept.',NULL,1.79872749089566898346e+09,1.7987274909196686745e+09,NULL);
INSERT INTO "runs" VALUES('playground','admin',1588202951211354944,'http://127.0.0.1:8765/api/v10','admin 1588202951211354944',0,'person',1588202944563383105,1025369023988068561,1588202951148440384,NULL,0,0,1,NULL,'what is for dinner?','answered','Hard tack.','{"Question": "what is for dinner?", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Hard tack.", "Models": ["big-model"]}',1.79872749095701789856e+09,1.79872749101347780224e+09,NULL);
INSERT INTO "runs" VALUES('playground','planner',1588202951479790400,'http://127.0.0.1:8765/api/v10','planner 1588202951479790400',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'in 2 hours, water the ferns','answered','I will remind you in <#1588202944563383106> on <t:1798734691:F> (<t:1798734691:R>): water the ferns
-# Reminder 1',NULL,1.79872749102415251725e+09,1.79872749151283288005e+09,NULL);
INSERT INTO "runs" VALUES('playground','planner',1588202953602108224,'http://127.0.0.1:8765/api/v10','planner 1588202953602108224',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'Europe/Berlin','answered','Your time zone is Europe/Berlin. Tell me if that changes.',NULL,1.79872749152839469912e+09,1.79872749154231834417e+09,NULL);
INSERT INTO "runs" VALUES('playground','planner',1588202953723743040,'http://127.0.0.1:8765/api/v10','planner 1588202953723743040',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202953602108224,'daily at 9 ask Wolfram 6 * 7','answered','I will ask Wolfram in <#1588202944563383106> at 09:00 every day (Europe/Berlin): 6 * 7
The next time is <t:1798790400:F> (<t:1798790400:R>).
-# Job 2',NULL,1.79872749155790734288e+09,1.79872749160213613508e+09,NULL);
INSERT INTO "runs" VALUES('playground','librarian',1588202955225303872,'http://127.0.0.1:8765/api/v10','librarian 1588202955225303872',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'where is the picnic?','answered','It says so.
> The picnic is in Ghent.
-# Source: <#1588202953954429760>, a message by grace on 2026-12-31 <https://discord.com/channels/1025369023988068561/1588202953954429760/1588202953967012672>',NULL,1.79872749191877508165e+09,1.79872749284445500369e+09,NULL);
INSERT INTO "runs" VALUES('playground','trader',1588202959176338240,'http://127.0.0.1:8765/api/v10','trader 1588202959176338240',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'offer give="6 euros" want="3 apples"','answered','Deal: grace gave 6 euros, and trader gave 3 apples.
-# trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.',NULL,1.79872749285897493357e+09,1.79872749290112185485e+09,NULL);
INSERT INTO "runs" VALUES('playground','trader',1588202959427996480,'http://127.0.0.1:8765/api/v10','trader 1588202959427996480',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202959176338240,'buy goods="4 apples"','answered','**trader offers grace 4 apples for 4.80 euros.** Offer 2 stands for up to 10 minutes. Accept, decline or name your price.
-# Nothing has changed hands. trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.',NULL,1.7987274929178397655e+09,1.79872749294176554682e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202959595768640,'http://127.0.0.1:8765/api/v10','louise 1588202959595768640',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'Moving means going from one place to another.','answered','I see.
-# Stage 1 of 4: a first idea of movement. Tell me more about how moving is done.',NULL,1.79872749295748686785e+09,1.79872749351673150066e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202962007493440,'http://127.0.0.1:8765/api/v10','louise 1588202962007493440',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202959595768640,'You do it by putting one foot before the other, step by step.','answered','I see.
-# Stage 2 of 4: movement, but no directions. Teach me the directions.',NULL,1.79872749353828454018e+09,1.79872749357716560361e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202962246568768,'http://127.0.0.1:8765/api/v10','louise 1588202962246568768',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202962007493440,'There are four directions: up, down, left and right.','answered','I see.
-# Stage 3 of 4: directions, one step at a time. Teach me about distance.',NULL,1.79872749359007692336e+09,1.7987274936249065399e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202962435312448,'http://127.0.0.1:8765/api/v10','louise 1588202962435312448',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202962246568768,'Distance is how many steps you take.','answered','I see.
-# Stage 4 of 4: directions and distance. Now you can teach me skills, or give me work.',NULL,1.7987274936333525181e+09,1.7987274936970520019e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202962749885248,'http://127.0.0.1:8765/api/v10','louise 1588202962749885248',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'harvest the wheat','answered','Done: I walked 5 steps and harvested 3 wheat.
I am at (5, 10), in the farm.
-# Task 1: `harvest the wheat`',NULL,1.79872749371079850193e+09,1.79872749851150226596e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202982924487488,'http://127.0.0.1:8765/api/v10','louise 1588202982924487488',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202962749885248,'go to the farm','answered','Done: I walked 4 steps.
I am at (8, 9), in the farm.
-# Task 2: `go the farm`',NULL,1.79872749851980948446e+09,1.79872749858338975906e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202983243254592,'http://127.0.0.1:8765/api/v10','louise 1588202983243254592',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202982924487488,'A hop means go up 2, then left 1','answered','I have learnt **hop**: `move up 2; move left 1`',NULL,1.79872749859691095355e+09,1.79872749869429826739e+09,NULL);
INSERT INTO "runs" VALUES('playground','louise',1588202983729793856,'http://127.0.0.1:8765/api/v10','louise 1588202983729793856',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202983243254592,'hop','answered','I walked 3 steps. I am at (7, 7), in the farm.
-# `do hop`',NULL,1.79872749871702194207e+09,1.79872749875003743172e+09,NULL);
INSERT INTO "runs" VALUES('playground','town',1588202983922731840,'http://127.0.0.1:8765/api/v10','town 1588202983922731840',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,NULL,'start party','answered','**The lantern party.** Isabella plans a party for tonight, and only word of mouth will fill it.
Living here until 22:00 on day 1: Isabella, Tom, Yuki, Klaus, Amara.',NULL,1.79872749875676083567e+09,1.79872749884204697606e+09,NULL);
INSERT INTO "runs" VALUES('playground','town',1588202999353576256,'http://127.0.0.1:8765/api/v10','town 1588202999353576256',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202983922731840,'pause','answered','The town is paused. `/town start` or `/town step` lets it go on.',NULL,1.79872750243551492686e+09,1.79872750247857117649e+09,NULL);
INSERT INTO "runs" VALUES('playground','town',1588202999575874368,'http://127.0.0.1:8765/api/v10','town 1588202999575874368',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,NULL,0,0,1,1588202999353576256,'tell resident=Tom news="The bridge is down"','answered','Tom has heard it, and may pass it on: “The bridge is down” The town is not running: try `/town step`.',NULL,1.79872750249639248845e+09,1.79872750383376288417e+09,NULL);
INSERT INTO "runs" VALUES('playground','grocer',1588203005284322112,'http://127.0.0.1:8765/api/v10','grocer 1588203005284322112',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,'d830c7279100854a',0,0,1,1588202950947113792,NULL,NULL,NULL,NULL,1.79872750385529804224e+09,NULL,NULL);
INSERT INTO "runs" VALUES('playground','admin',1588203005594700608,'http://127.0.0.1:8765/api/v10','admin 1588203005594700608',0,'person',1588202944563383105,1025369023988068561,1588202944563383106,'756f9af5c0909bd2',0,0,1,1588202947415509824,NULL,NULL,NULL,NULL,1.7987275039323225021e+09,NULL,NULL);
INSERT INTO "runs" VALUES('playground','wolfram',1588203006169320256,'http://127.0.0.1:8765/api/v10','admin 1588203005594700608',1,'teammate',1023165054136472011,1025369023988068561,1588203005594700608,NULL,0,0,1,NULL,'1234 * 5678','answered','Input: 1234 × 5678
Result: 7006652
-# Built-in engine (SymPy and Pint)',NULL,1.79872750407006955141e+09,1.79872750409097146989e+09,NULL);
INSERT INTO "runs" VALUES('playground','instructor',1588203006404201280,'http://127.0.0.1:8765/api/v10','instructor 1588203006404201280',0,'person',1588202944563383104,1025369023988068561,1588202944563383106,'941fa23a18d6be0c',0,0,1,NULL,NULL,NULL,NULL,NULL,1.79872750412119936937e+09,NULL,NULL);
INSERT INTO "runs" VALUES('playground','solver',1588203009654786880,'http://127.0.0.1:8765/api/v10','instructor 1588203006404201280',1,'teammate',1037328476433357556,1025369023988068561,1588203006404201280,NULL,0,0,1,NULL,'Instruction: Choose a year.
Input: None
-# session dd957d','answered','Solution: Go to 1905.
Next request.',NULL,1.79872750489634561539e+09,1.79872750572067618369e+09,NULL);
INSERT INTO "runs" VALUES('playground','solver',1588203013438049088,'http://127.0.0.1:8765/api/v10','instructor 1588203006404201280',1,'teammate',1037328476433357556,1025369023988068561,1588203006404201280,'3b81cf453547cbbd',0,0,1,NULL,NULL,NULL,NULL,NULL,1.79872750580064034468e+09,NULL,NULL);
CREATE TABLE servers (
	backend VARCHAR NOT NULL, 
	id BIGINT NOT NULL, 
	config JSON NOT NULL, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "servers" VALUES('playground',1025369023988068561,'{"channels": {}, "roles": {}, "tokens_per_person": null, "tokens_per_server": null, "quiet": false, "history": true, "alert_channel": null, "by_channel": {"1588202951148440384": {"persona": "pirate", "model": "big", "listens_since": 1798727490.9505835}}}');
CREATE TABLE society_sessions (
	backend VARCHAR NOT NULL, 
	id BIGINT NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	thread_id BIGINT NOT NULL, 
	person_id BIGINT NOT NULL, 
	record JSON NOT NULL, 
	notes JSON NOT NULL, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "society_sessions" VALUES('playground',1588203006404201280,'instructor 1588203006404201280',1588203006404201280,1588202944563383104,'{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "overruled": [], "to_redo": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}','[]');
CREATE TABLE table_versions (
	name VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "table_versions" VALUES('society',0);
INSERT INTO "table_versions" VALUES('planner',0);
INSERT INTO "table_versions" VALUES('librarian',0);
INSERT INTO "table_versions" VALUES('world',0);
INSERT INTO "table_versions" VALUES('town',0);
INSERT INTO "table_versions" VALUES('louise',0);
CREATE TABLE towns (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	agent VARCHAR NOT NULL, 
	file TEXT NOT NULL, 
	source TEXT NOT NULL, 
	place JSON NOT NULL, 
	sponsor_id BIGINT NOT NULL, 
	sponsor_name TEXT NOT NULL, 
	state TEXT NOT NULL, 
	tick INTEGER NOT NULL, 
	until INTEGER NOT NULL, 
	logged INTEGER NOT NULL, 
	posted INTEGER NOT NULL, 
	PRIMARY KEY (backend, server_id, agent)
);
INSERT INTO "towns" VALUES('playground',1025369023988068561,'town','party.yaml','title: The lantern party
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
','{"server_id": 1025369023988068561, "channel_id": 1588202944563383106, "parent_id": null, "private_to": null}',1588202944563383104,'grace','{"seed":921185275,"private_to":0,"tick":2,"agenda":[],"is_over":false,"residents":{"Isabella":{"name":"Isabella","place":"cafe","doing":{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":420,"last_talk":1,"calls_today":3,"facts":[{"people":[],"subject":"The lantern party","relation":"is","object":"my own party"},{"people":[],"subject":"Tom","relation":"is","object":"mend the gate"}],"schedule":[{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},{"people":[],"at":660,"place":"cottage","activity":"admire the gate"},{"people":[],"at":900,"place":"farm","activity":"paint the gate"},{"people":[],"at":1140,"place":"cafe","activity":"host the party"}],"recent":[{"people":[],"text":"07:00 cafe: serve breakfast"}],"noticed":[],"notes":{}},"Tom":{"name":"Tom","place":"cafe","doing":{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":true,"acted_at":450,"last_talk":1,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},{"people":[],"at":540,"place":"workshop","activity":"work on the chair"},{"people":[],"at":600,"place":"farm","activity":"admire the gate"},{"people":[],"at":660,"place":"workshop","activity":"paint the roof"},{"people":[],"at":1080,"place":"forest","activity":"admire the gate"}],"recent":[{"people":[],"text":"07:30 cafe: eat breakfast"}],"noticed":[],"notes":{}},"Yuki":{"name":"Yuki","place":"library","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[{"people":[],"subject":"Klaus","relation":"borrows","object":"books on music"}],"schedule":[{"people":[],"at":480,"place":"library","activity":"open the library"},{"people":[],"at":720,"place":"cafe","activity":"have lunch"},{"people":[],"at":1020,"place":"forest","activity":"mend the roof"}],"recent":[],"noticed":[],"notes":{}},"Klaus":{"name":"Klaus","place":"inn","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[],"schedule":[{"people":[],"at":540,"place":"workshop","activity":"get the fiddle case mended"},{"people":[],"at":600,"place":"library","activity":"mend the roof"},{"people":[],"at":630,"place":"library","activity":"look for songs"},{"people":[],"at":720,"place":"forest","activity":"mend the gate"},{"people":[],"at":1260,"place":"forest","activity":"admire the roof"}],"recent":[],"noticed":[],"notes":{}},"Amara":{"name":"Amara","place":"trade centre","doing":{"people":[],"at":450,"place":"trade centre","activity":"admire the gate"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":450,"last_talk":null,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":510,"place":"library","activity":"deliver the post"},{"people":[],"at":540,"place":"farm","activity":"paint the roof"},{"people":[],"at":600,"place":"cafe","activity":"deliver a parcel"},{"people":[],"at":660,"place":"workshop","activity":"admire the roof"},{"people":[],"at":1200,"place":"forest","activity":"paint the roof"}],"recent":[{"people":[],"text":"07:30 trade centre: admire the gate"}],"noticed":[],"notes":{}}},"places":{"cafe":"village/cafe","workshop":"village/workshop","library":"village/library","cottage":"village/cottage","inn":"village/inn","trade centre":"trade centre","forest":"forest","farm":"farm","village":"village"},"facts":[{"people":[],"subject":"Isabella","relation":"runs","object":"the cafe"},{"people":[],"subject":"Tom","relation":"works at","object":"the workshop"},{"people":[],"subject":"Apples","relation":"grow in","object":"the forest"}],"objects":{},"notes":{},"news":[{"people":[],"text":"Isabella is giving a lantern party at the cafe tonight at seven.","origin":"known to Isabella","place":null,"last_tick":-1,"heard":{"Isabella":{"people":[],"who":"Isabella","source":null,"when":"day 1, 07:00","place":"cafe","words":""},"Tom":{"people":[],"who":"Tom","source":"Isabella","when":"day 1, 07:30","place":"cafe","words":"Have you heard? Isabella is giving a lantern party at the cafe tonight at seven."}},"teller":""},{"people":[],"text":"A white deer was seen in the forest.","origin":"known to Amara","place":null,"last_tick":-1,"heard":{"Amara":{"people":[],"who":"Amara","source":null,"when":"day 1, 07:00","place":"cottage","words":""}},"teller":""},{"people":[1588202944563383104],"text":"The bridge is down","origin":"told by grace","place":null,"last_tick":-1,"heard":{"Tom":{"people":[1588202944563383104],"who":"Tom","source":null,"when":"day 1, 08:00","place":"cafe","words":""}},"teller":"grace"}],"log":[{"people":[],"number":1,"day":1,"time":"07:00","kind":"action","who":"Isabella","place":"cafe","text":"serve breakfast","to":""},{"people":[],"number":2,"day":1,"time":"07:30","kind":"action","who":"Amara","place":"trade centre","text":"admire the gate","to":""},{"people":[],"number":3,"day":1,"time":"07:30","kind":"action","who":"Tom","place":"cafe","text":"eat breakfast","to":""},{"people":[],"number":4,"day":1,"time":"07:30","kind":"speech","who":"Isabella","place":"cafe","text":"Have you heard? Isabella is giving a lantern party at the cafe tonight at seven.","to":"Tom"},{"people":[],"number":5,"day":1,"time":"07:30","kind":"speech","who":"Tom","place":"cafe","text":"admire the roof","to":"Isabella"}],"visitors":[],"logged":5,"calls":9,"unread_answers":0,"narrator_calls_today":0}',2,0,5,5);
CREATE TABLE usage (
	backend VARCHAR NOT NULL, 
	period VARCHAR NOT NULL, 
	account VARCHAR NOT NULL, 
	count BIGINT NOT NULL, 
	cost BIGINT NOT NULL, 
	PRIMARY KEY (backend, period, account)
);
INSERT INTO "usage" VALUES('playground','2026-12-31','person 1588202944563383104',5903,0);
INSERT INTO "usage" VALUES('playground','2026-12-31','server 1025369023988068561',16239,3000);
INSERT INTO "usage" VALUES('playground','2026-12-31','deployment',16239,3000);
INSERT INTO "usage" VALUES('playground','2026-12-31','person 1588202944563383105',10336,3000);
CREATE TABLE world_holdings (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	owner VARCHAR NOT NULL, 
	item VARCHAR NOT NULL, 
	amount BIGINT NOT NULL, 
	PRIMARY KEY (backend, server_id, owner, item), 
	CONSTRAINT no_debts CHECK (amount >= 0)
);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'trader','cents',5600);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'trader','apples',17);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'person:1588202944563383104','cents',1400);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'person:1588202944563383104','apples',3);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'louise','seeds',13);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'louise','wheat',3);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'grocer','apples',5);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'grocer','cents',100);
CREATE TABLE world_offers (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	id BIGINT NOT NULL, 
	maker VARCHAR NOT NULL, 
	maker_name TEXT NOT NULL, 
	taker VARCHAR NOT NULL, 
	taker_name TEXT NOT NULL, 
	give_item TEXT NOT NULL, 
	give_amount BIGINT NOT NULL, 
	want_item TEXT NOT NULL, 
	want_amount BIGINT NOT NULL, 
	expires DOUBLE NOT NULL, 
	round INTEGER NOT NULL, 
	PRIMARY KEY (backend, server_id, id)
);
INSERT INTO "world_offers" VALUES('playground',1025369023988068561,2,'trader','trader','person:1588202944563383104','grace','apples',4,'cents',480,1.79872809292361164092e+09,1);
CREATE TABLE worlds (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	land TEXT NOT NULL, 
	clock_offset DOUBLE NOT NULL, 
	PRIMARY KEY (backend, server_id)
);
INSERT INTO "worlds" VALUES('playground',1025369023988068561,'{"seed":1851745470,"rows":["################################################","#..............................................#","#..............................................#","#.....................,,,......................#","#....................,~~~,.....................#","#....................,~~~~,....................#","#....................~~~~,.....................#","#.....................,,.............:.........#","#....................................:.........#","#................:...................:.........#","#................:...................:.........#","#................:...................:.........#","#................:..=======..........:.........#","#................:..=======..........:.........#","#................:::=======:::::::::::.........#","#...................=======.....:..............#","#...................=======.....:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#.........,.....................:..............#","#......,,,,,,,..................:..............#","#....,,~~~~~~,,.................:..............#","#..,,,~~~~~~~~,.................:..............#","#.,,~~~~~~~~~~,,...............................#","#.,~~~~~~~~~~~,,...............................#","#.,,~~~~~~~~~~~,...............................#","#.,,~~~~~~~~~~~,...............................#","#...,,,,~~~~~~,,...............................#","#......,,,,,,,.................................#","#..............................................#","################################################"],"places":{"trade centre":{"path":"trade centre","area":[20,12,7,5],"usage":"Meet others and trade","objects":{},"is_building":false},"forest":{"path":"forest","area":[28,2,18,11],"usage":"Pick apples and cut wood, which grow back","objects":{},"is_building":false},"farm":{"path":"farm","area":[2,2,15,15],"usage":"Grow crops","objects":{},"is_building":false},"village":{"path":"village","area":[20,19,25,13],"usage":"Where people live","objects":{},"is_building":false},"village/cafe":{"path":"village/cafe","area":[21,20,3,3],"usage":"Eat and meet","objects":{},"is_building":true},"village/workshop":{"path":"village/workshop","area":[25,20,3,3],"usage":"Build and mend","objects":{},"is_building":true},"village/library":{"path":"village/library","area":[29,20,3,3],"usage":"Read and study","objects":{},"is_building":true},"village/cottage":{"path":"village/cottage","area":[33,20,3,3],"usage":"A home","objects":{},"is_building":true},"village/inn":{"path":"village/inn","area":[37,20,3,3],"usage":"Rooms to let","objects":{},"is_building":true}},"things":[{"kind":"well","tile":[3,3],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[21,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[25,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[40,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[34,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[35,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[39,6],"solid":true,"owner":null,"item":"apples","amount":0,"most":4,"batch":1,"period":600.0,"since":1798788602.3348408},{"kind":"apple tree","tile":[41,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[33,7],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[33,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[45,9],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[31,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[45,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[36,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[38,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[32,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,8],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[38,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,6],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[41,6],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[34,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[43,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[29,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[44,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[36,12],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[41,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"pine","tile":[30,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[28,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pine","tile":[37,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"apple tree","tile":[36,9],"solid":true,"owner":null,"item":"apples","amount":3,"most":4,"batch":1,"period":600.0,"since":1798788602.3348408},{"kind":"apple tree","tile":[45,7],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798727492.8681507},{"kind":"rock","tile":[2,25],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[35,15],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[23,2],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,16],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[43,16],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[4,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[11,18],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[45,17],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[14,21],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[8,20],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[2,31],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,14],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"rock","tile":[5,23],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[14,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798727492.8681507},{"kind":"pile","tile":[4,4],"solid":false,"owner":"louise","item":"axe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[5,4],"solid":false,"owner":"louise","item":"hoe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[6,4],"solid":false,"owner":"louise","item":"watering can","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[4,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[5,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[5,10],"solid":false,"owner":"louise","item":"carrots","amount":4,"most":4,"batch":4,"period":120.0,"since":null},{"kind":"farmland","tile":[6,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[6,10],"solid":false,"owner":"louise","item":"apples","amount":6,"most":6,"batch":6,"period":300.0,"since":null}],"inhabitants":{"trader":{"name":"trader","tile":[23,14],"role":"trader","activity":"","inside":"trade centre"},"louise":{"name":"louise","tile":[7,7],"role":"farmer","activity":"","inside":"farm"},"Isabella":{"name":"Isabella","tile":[22,21],"role":"resident","activity":"serve breakfast","inside":"village/cafe"},"Tom":{"name":"Tom","tile":[21,21],"role":"resident","activity":"eat breakfast","inside":"village/cafe"},"Yuki":{"name":"Yuki","tile":[30,21],"role":"resident","activity":"","inside":"village/library"},"Klaus":{"name":"Klaus","tile":[38,21],"role":"resident","activity":"","inside":"village/inn"},"Amara":{"name":"Amara","tile":[22,14],"role":"resident","activity":"admire the gate","inside":"trade centre"},"grocer":{"name":"grocer","tile":[37,7],"role":"grocer","activity":"","inside":"forest"}},"speech":[],"offers_made":2,"accepted":[1]}',6.10984676523208618172e+04);
CREATE INDEX chains_by_person ON chains (backend, person_id);
CREATE INDEX runs_by_message ON runs (message_id);
CREATE INDEX runs_by_author ON runs (backend, bot, author_id, message_id);
CREATE INDEX runs_by_channel ON runs (backend, bot, channel_id, message_id);
CREATE INDEX runs_by_chain ON runs (backend, chain_id);
CREATE INDEX runs_by_owner ON runs (owner);
CREATE INDEX posts_by_run ON posts (backend, run_id);
CREATE INDEX memories_by_shelf ON memories (backend, server_id, agent, id);
CREATE INDEX memory_people_by_person ON memory_people (person_id);
CREATE INDEX planner_plans_by_time ON planner_plans (backend, agent, due_at);
CREATE INDEX ix_planner_plans_person_id ON planner_plans (person_id);
CREATE UNIQUE INDEX library_sources_by_name ON library_sources (backend, agent, server_id, kind, name);
CREATE INDEX ix_library_passages_source_id ON library_passages (source_id);
CREATE INDEX ix_library_passages_author_id ON library_passages (author_id);
CREATE INDEX farm_tasks_in_hand ON farm_tasks (backend, farmer, state);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('library_sources',5);
INSERT INTO "sqlite_sequence" VALUES('library_passages',5);
INSERT INTO "sqlite_sequence" VALUES('memories',14);
INSERT INTO "sqlite_sequence" VALUES('planner_plans',2);
COMMIT;
