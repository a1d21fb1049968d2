BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0006');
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
	PRIMARY KEY (chat, name)
);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','solver',1007614543698979963,'society','Carries out steps.','',600.0,'[]',1.79853924786315608023e+09,1.79853927830019450192e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','trader',1069573912103924394,'trader','Sells apples.','what do you sell?',600.0,'["inventory", "map"]',1.79853924817869210246e+09,1.79853927857559847832e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','admin',1023165054136472011,'controller','Answers questions.','what is 48213 times 977?',600.0,'["agents", "ask", "config", "forget", "memories", "reset", "stop", "usage"]',1.79853924827618074418e+09,1.79853927865966391566e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','instructor',1037328476433357556,'society','Works out a task.','work out a plan for a surprise party',3600.0,'["society"]',1.79853924865915727618e+09,1.79853927892580175399e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','town',1029461995580346832,'town','Runs a town.','start party',300.0,'["memories", "town"]',1.79853924879677867882e+09,1.79853927906877756118e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','louise',1008001766623044032,'louise','A farmer.','Moving means going from one place to another.',300.0,'["skills", "tasks"]',1.7985392489871044159e+09,1.79853927924935722351e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','wolfram',1057291551857070260,'wolfram','Exact maths.','solve x^2 - 5x + 6 = 0',45.0,'[]',1.79853924932442307471e+09,1.798539279531188488e+09);
INSERT INTO "bots" VALUES('http://127.0.0.1:8765/api/v10','grocer',1049386453473389803,'python','Keeps a shop. The first word of a request says what to do.','greet',300.0,'["memories", "shop"]',1.79853924945860695842e+09,1.79853927964951896666e+09);
CREATE TABLE calls (
	backend VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	caller_id BIGINT NOT NULL, 
	callee_id BIGINT NOT NULL, 
	depth INTEGER NOT NULL, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "calls" VALUES('playground','c1bdea9847d7','admin 1587413419447542208',1023165054136472011,1057291551857070260,1);
INSERT INTO "calls" VALUES('playground','b1882605a92b','admin 1587413519641076160',1023165054136472011,1057291551857070260,1);
INSERT INTO "calls" VALUES('playground','54bd67d8bc19','instructor 1587413519964037568',1037328476433357556,1007614543698979963,1);
INSERT INTO "calls" VALUES('playground','aec218a68cd0','instructor 1587413519964037568',1037328476433357556,1007614543698979963,1);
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
INSERT INTO "chains" VALUES('playground','admin 1587413409435738560',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,120,0,'the request is over',1.79853924965155291559e+09);
INSERT INTO "chains" VALUES('playground','admin 1587413419044889024',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,0,0,120,0,'the request is over',1.79853925183559918408e+09);
INSERT INTO "chains" VALUES('playground','admin 1587413419447542208',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,1,1,240,0,'the request is over',1.79853925192418193819e+09);
INSERT INTO "chains" VALUES('playground','grocer 1587413445041185216',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853925802605223659e+09);
INSERT INTO "chains" VALUES('playground','trader 1587413445288649152',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853925808391857145e+09);
INSERT INTO "chains" VALUES('playground','trader 1587413446035235264',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,120,0,'the request is over',1.79853925825790739059e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413458437792192',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,1,0,120,0,'the request is over',1.79853926121941399577e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413465807184320',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,1,0,120,0,'the request is over',1.79853926298630475998e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413466264363456',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,1,0,120,0,'the request is over',1798539263.09153);
INSERT INTO "chains" VALUES('playground','louise 1587413466650239424',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,1,0,120,0,'the request is over',1.79853926317867112154e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413467006755264',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853926326093983651e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413486761927104',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853926796613979334e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413487361712576',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853926813146209719e+09);
INSERT INTO "chains" VALUES('playground','louise 1587413487823086016',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853926822299480439e+09);
INSERT INTO "chains" VALUES('playground','town 1587413488313819584',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1798539268.35567);
INSERT INTO "chains" VALUES('playground','bbf6170e88e323e4',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927177570772173e+09);
INSERT INTO "chains" VALUES('playground','863b6f6c30734fe6',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927336311483382e+09);
INSERT INTO "chains" VALUES('playground','1db151cfcabc469b',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927338319897651e+09);
INSERT INTO "chains" VALUES('playground','2eb0dc5b6fcf15cb',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927339754676812e+09);
INSERT INTO "chains" VALUES('playground','2c65541200b28bcd',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927340879750254e+09);
INSERT INTO "chains" VALUES('playground','762fc5142d0d3433',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,120,0,NULL,1.79853927553924536697e+09);
INSERT INTO "chains" VALUES('playground','e710caae124eb026',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": []}',1025369023988068561,1587413409402184130,0,0,360,0,NULL,1.7985392755733029842e+09);
INSERT INTO "chains" VALUES('playground','town 1587413519100010944',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853927568232393259e+09);
INSERT INTO "chains" VALUES('playground','town 1587413519238422976',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,'the request is over',1.79853927571096801753e+09);
INSERT INTO "chains" VALUES('playground','grocer 1587413519393612224',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,0,0,0,NULL,1.79853927574990868571e+09);
INSERT INTO "chains" VALUES('playground','admin 1587413519641076160',1587413409402184129,'{"id": 1587413409402184129, "name": "alan", "agent": null, "is_moderator": true, "role_ids": [1025369023988068561, 1051933051313600823]}',1025369023988068561,1587413409402184130,1,1,3427,0,NULL,1.79853927580739760393e+09);
INSERT INTO "chains" VALUES('playground','instructor 1587413519964037568',1587413409402184128,'{"id": 1587413409402184128, "name": "grace", "agent": null, "is_moderator": false, "role_ids": [1025369023988068561]}',1025369023988068561,1587413409402184130,0,2,3770,0,NULL,1.79853927588650965691e+09);
CREATE TABLE choices (
	backend VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	chain_id VARCHAR NOT NULL, 
	chosen INTEGER, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "choices" VALUES('playground','79d029c29d06','grocer 1587413519393612224',NULL);
CREATE TABLE cursors (
	chat VARCHAR NOT NULL, 
	bot VARCHAR NOT NULL, 
	shards VARCHAR NOT NULL, 
	began_at DOUBLE NOT NULL, 
	read_until DOUBLE NOT NULL, 
	PRIMARY KEY (chat, bot, shards)
);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','solver','',1.79853924767593216895e+09,1.79853927830136799811e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','trader','',1.79853924804369044308e+09,1.79853927857680726053e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','admin','',1.79853924806818580629e+09,1.79853927866093492513e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','instructor','',1.79853924840115952489e+09,1.79853927893141794206e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','town','',1.79853924864247250552e+09,1.7985392790734672546e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','louise','',1.79853924885943722723e+09,1.79853927925054717061e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','wolfram','',1.79853924923512363434e+09,1.79853927953871440886e+09);
INSERT INTO "cursors" VALUES('http://127.0.0.1:8765/api/v10','grocer','',1.79853924934303784372e+09,1.79853927965290784837e+09);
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
INSERT INTO "farm_skills" VALUES('playground',1025369023988068561,'hop','A hop means go up 2, then left 1','move up 2; move left 1','{}',1587413409402184128);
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
INSERT INTO "farm_tasks" VALUES('playground',1025369023988068561,1,'louise',1587413409402184128,'done','{"farmer":"louise","goal":"harvest the wheat","plan":"harvest wheat","work":{"frames":[],"seed":1587413467006755264,"one_step":false,"ticks":8,"detours":0,"deeds":{"walked":5,"harvested wheat":3},"notes":[],"route":[],"lessons":{}},"asker":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1587413409402184130,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":1,"state":"done","reason":"","wakes_at":0.0,"request_id":1587413467006755264}');
INSERT INTO "farm_tasks" VALUES('playground',1025369023988068561,2,'louise',1587413409402184128,'done','{"farmer":"louise","goal":"go to the farm","plan":"go farm","work":{"frames":[],"seed":1587413486761927104,"one_step":false,"ticks":6,"detours":0,"deeds":{"walked":4},"notes":[],"route":[],"lessons":{}},"asker":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"person":{"id":1587413409402184128,"name":"grace","agent":null,"is_moderator":false,"role_ids":[1025369023988068561]},"place":{"server_id":1025369023988068561,"channel_id":1587413409402184130,"parent_id":null,"private_to":null},"priority":1,"replans_left":0,"number":2,"state":"done","reason":"","wakes_at":0.0,"request_id":1587413486761927104}');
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
INSERT INTO "instances" VALUES('df96f20c255c3e39','http://127.0.0.1:8765/api/v10','solver','release',11412,1798539220.66,'online',1.79853927829940152165e+09);
INSERT INTO "instances" VALUES('bc0f1beea7b9d9f4','http://127.0.0.1:8765/api/v10','trader','release',11404,1798539220.63,'online',1.79853927857504296305e+09);
INSERT INTO "instances" VALUES('bb1653018145f9a3','http://127.0.0.1:8765/api/v10','admin','release',11400,1798539220.6,'online',1.79853927865905356404e+09);
INSERT INTO "instances" VALUES('07bb2f29daeda399','http://127.0.0.1:8765/api/v10','instructor','release',11410,1798539220.65,'online',1.79853927892527151104e+09);
INSERT INTO "instances" VALUES('1852a1a65e5d52b5','http://127.0.0.1:8765/api/v10','town','release',11408,1798539220.64,'online',1.7985392790682058334e+09);
INSERT INTO "instances" VALUES('c3f3bfc368abd404','http://127.0.0.1:8765/api/v10','louise','release',11406,1798539220.63,'online',1.79853927924882054335e+09);
INSERT INTO "instances" VALUES('c9b292a7b1bb486b','http://127.0.0.1:8765/api/v10','wolfram','release',11402,1798539220.6,'online',1.79853927952377390863e+09);
INSERT INTO "instances" VALUES('4f929b85a88fece6','http://127.0.0.1:8765/api/v10','grocer','release',11414,1798539220.71,'online',1.79853927964888668056e+09);
CREATE TABLE journal (
	backend VARCHAR NOT NULL, 
	bot VARCHAR NOT NULL, 
	message_id BIGINT NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	written_at DOUBLE NOT NULL, 
	PRIMARY KEY (backend, bot, message_id, "key")
);
INSERT INTO "journal" VALUES('playground','grocer',1587413519393612224,'world 1','null',1.79853927576642441754e+09);
INSERT INTO "journal" VALUES('playground','grocer',1587413519393612224,'remember 1',14,1.79853927577221322058e+09);
INSERT INTO "journal" VALUES('playground','grocer',1587413519393612224,'receipt 1','"Receipt 1587413519393612224"',1.79853927577257943154e+09);
INSERT INTO "journal" VALUES('playground','grocer',1587413519393612224,'post 79d029c29d06-0 1',1587413519557190080,1.79853927578635764119e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'peers 1','[{"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1.79853927581591057781e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'any to recall 1','true',1.79853927581643581391e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'recall 1','[]',1.79853927582128858561e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'model 1','{"text": "{\"Actions\": [{\"Thoughts\": \"Ask.\", \"Action\": \"Wolfram\", \"ActionInput\": \"1234 * 5678\"}]}", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}',1.79853927582747459418e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'post b1882605a92b 1',1587413519834014144,1.79853927585194373127e+09);
INSERT INTO "journal" VALUES('playground','admin',1587413519641076160,'call b1882605a92b 1','{"text": "Input: 1234 \u00d7 5678\nResult: 7006652\n-# Built-in engine (SymPy and Pint)", "files": null}',1.7985392758719508648e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'note left 1','null',1.79853927589710044861e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'peers 1','[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "solver", "kind": "society", "description": "Carries out steps.", "absence": null, "example": ""}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1798539275.91607);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'tokens 1',0,1.79853927591940736772e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'session opened 1','null',1.79853927592724442477e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'model 1','{"text": "User: Tourist\nAssistant: Physicist", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}',1.7985392773076424598e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'model 2','{"text": "Plan a visit to Einstein.", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}',1.79853927731218695643e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'post 87d632a38164 1',1587413526037389760,1.79853927732677197452e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'notes taken 1','[]',1798539277.33541);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'model 3','{"text": "Instruction: Choose a year.\nInput: None", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}',1.79853927735153555872e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'record posted 1','null',1.79853927735998916619e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'post 54bd67d8bc19 1',1587413526242910656,1.79853927737638163561e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'call 54bd67d8bc19 1','{"text": "Solution: Go to 1905.\nNext request.", "files": null}',1.79853927876017928122e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'notes taken 2','[]',1.79853927876189756398e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'model 4','{"text": "Instruction: Design the machine.\nInput: None", "prompt_tokens": 100, "output_tokens": 20, "cut_off": false, "refusal": null}',1.79853927876965045927e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'record posted 2','null',1.79853927877052903179e+09);
INSERT INTO "journal" VALUES('playground','instructor',1587413519964037568,'post aec218a68cd0 1',1587413532110741952,1.79853927877401614191e+09);
INSERT INTO "journal" VALUES('playground','solver',1587413532110741952,'record 1','{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}',1.79853927878512144088e+09);
INSERT INTO "journal" VALUES('playground','solver',1587413532110741952,'peers 1','[{"name": "admin", "kind": "controller", "description": "Answers questions.", "absence": null, "example": "what is 48213 times 977?"}, {"name": "grocer", "kind": "python", "description": "Keeps a shop. The first word of a request says what to do.", "absence": null, "example": "greet"}, {"name": "instructor", "kind": "society", "description": "Works out a task.", "absence": null, "example": "work out a plan for a surprise party"}, {"name": "louise", "kind": "louise", "description": "A farmer.", "absence": null, "example": "Moving means going from one place to another."}, {"name": "town", "kind": "town", "description": "Runs a town.", "absence": null, "example": "start party"}, {"name": "trader", "kind": "trader", "description": "Sells apples.", "absence": null, "example": "what do you sell?"}, {"name": "wolfram", "kind": "wolfram", "description": "Exact maths.", "absence": null, "example": "solve x^2 - 5x + 6 = 0"}]',1.79853927878616738321e+09);
CREATE TABLE leases (
	backend VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	PRIMARY KEY (backend, name)
);
INSERT INTO "leases" VALUES('playground','town town 1025369023988068561','1852a1a65e5d52b5');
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
INSERT INTO "memories" VALUES(1,'playground',1025369023988068561,'admin',0,'My cat is called Biscuit.',1.79853924976412200926e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(2,'playground',1025369023988068561,'admin',0,'My bicycle is green.',1.79853925185383844379e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(3,'playground',1025369023988068561,'grocer',0,'Grace is allergic to peanuts',1.79853925803503775595e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(4,'playground',1025369023988068561,'trader',0,'We traded: grace gave 6 euros, and trader gave 3 apples.',1.79853925821976375577e+09,0.7,0,NULL,NULL);
INSERT INTO "memories" VALUES(5,'playground',1025369023988068561,'town/Isabella',0,'There is a lantern party at the cafe tonight at seven.',1.79861400061929607393e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(6,'playground',1025369023988068561,'town/Tom',0,'I have not danced since my wedding.',1.7986140006463110447e+09,0.6,0,NULL,NULL);
INSERT INTO "memories" VALUES(7,'playground',1025369023988068561,'town/Klaus',0,'My fiddle case has a broken hinge.',1.79861400065960669522e+09,0.6,0,NULL,NULL);
INSERT INTO "memories" VALUES(8,'playground',1025369023988068561,'town/Amara',0,'A white deer was seen in the forest.',1.79861400066959667204e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(9,'playground',1025369023988068561,'town/Isabella',0,'Isabella: Have you heard? There is a lantern party at the cafe tonight at seven.',1.79861580070392823214e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(10,'playground',1025369023988068561,'town/Tom',0,'Isabella: Have you heard? There is a lantern party at the cafe tonight at seven.',1.79861580070392823214e+09,0.5,0,NULL,NULL);
INSERT INTO "memories" VALUES(11,'playground',1025369023988068561,'town/Tom',0,'Tom: paint the gate',1.79861580070392823214e+09,0.5,1,NULL,NULL);
INSERT INTO "memories" VALUES(12,'playground',1025369023988068561,'town/Isabella',0,'Tom: paint the gate',1.79861580070392823214e+09,0.5,1,NULL,NULL);
INSERT INTO "memories" VALUES(13,'playground',1025369023988068561,'town/Tom',0,'The bridge is down',1.79861580085696649549e+09,0.9,0,NULL,NULL);
INSERT INTO "memories" VALUES(14,'playground',1025369023988068561,'grocer',0,'grace shops for apples',1.7985392757717075348e+09,0.5,0,NULL,NULL);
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
INSERT INTO "memory_people" VALUES(1,1587413409402184128);
INSERT INTO "memory_people" VALUES(2,1587413409402184129);
INSERT INTO "memory_people" VALUES(3,1587413409402184128);
INSERT INTO "memory_people" VALUES(4,1587413409402184128);
INSERT INTO "memory_people" VALUES(13,1587413409402184128);
INSERT INTO "memory_people" VALUES(14,1587413409402184128);
CREATE TABLE posts (
	backend VARCHAR NOT NULL, 
	message_id BIGINT NOT NULL, 
	run_id BIGINT NOT NULL, 
	PRIMARY KEY (backend, message_id)
);
INSERT INTO "posts" VALUES('playground',1587413418906476992,1587413409435738560);
INSERT INTO "posts" VALUES('playground',1587413419275575744,1587413419044889024);
INSERT INTO "posts" VALUES('playground',1587413444785332672,1587413433641066944);
INSERT INTO "posts" VALUES('playground',1587413444932133312,1587413419447542208);
INSERT INTO "posts" VALUES('playground',1587413445154431424,1587413445041185216);
INSERT INTO "posts" VALUES('playground',1587413445938766272,1587413445288649152);
INSERT INTO "posts" VALUES('playground',1587413458370683328,1587413446035235264);
INSERT INTO "posts" VALUES('playground',1587413465748464064,1587413458437792192);
INSERT INTO "posts" VALUES('playground',1587413466184671680,1587413465807184320);
INSERT INTO "posts" VALUES('playground',1587413466591519168,1587413466264363456);
INSERT INTO "posts" VALUES('playground',1587413466918674880,1587413466650239424);
INSERT INTO "posts" VALUES('playground',1587413468046942656,1587413467006755264);
INSERT INTO "posts" VALUES('playground',1587413487282020800,1587413486761927104);
INSERT INTO "posts" VALUES('playground',1587413487722422720,1587413487361712576);
INSERT INTO "posts" VALUES('playground',1587413488234127808,1587413487823086016);
INSERT INTO "posts" VALUES('playground',1587413489190429120,1587413488313819584);
INSERT INTO "posts" VALUES('playground',1587413519196479936,1587413519100010944);
INSERT INTO "posts" VALUES('playground',1587413519343280576,1587413519238422976);
INSERT INTO "posts" VALUES('playground',1587413519909511616,1587413519834014144);
INSERT INTO "posts" VALUES('playground',1587413532022661568,1587413526242910656);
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
	PRIMARY KEY (backend, bot, message_id)
);
INSERT INTO "runs" VALUES('playground','admin',1587413409435738560,'http://127.0.0.1:8765/api/v10','admin 1587413409435738560',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'My cat is called Biscuit.','answered','Noted.','{"Question": "My cat is called Biscuit.", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Noted."}',1.79853924959522652629e+09,1.79853925180505824091e+09);
INSERT INTO "runs" VALUES('playground','admin',1587413419044889024,'http://127.0.0.1:8765/api/v10','admin 1587413419044889024',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'My bicycle is green.','answered','Noted.','{"Question": "My bicycle is green.", "Actions": [], "FinalThought": "Done.", "FinalAnswer": "Noted."}',1.79853925182524609568e+09,1.79853925190314388278e+09);
INSERT INTO "runs" VALUES('playground','admin',1587413419447542208,'http://127.0.0.1:8765/api/v10','admin 1587413419447542208',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413409435738560,'what is 48213 times 977?','answered','The final answer is 47104101','{"Question": "what is 48213 times 977?", "Actions": [{"Thoughts": "Ask.", "Action": "Wolfram", "ActionInput": "48213 * 977", "ActionOutput": "Input: 48213 \u00d7 977\nResult: 47104101\n-# Built-in engine (SymPy and Pint)", "Observation": ""}], "FinalThought": "Done.", "FinalAnswer": "The final answer is 47104101"}',1.7985392519234926701e+09,1.79853925800470113753e+09);
INSERT INTO "runs" VALUES('playground','wolfram',1587413433641066944,'http://127.0.0.1:8765/api/v10','admin 1587413419447542208',1,'teammate',1023165054136472011,1025369023988068561,1587413419447542208,NULL,0,0,1,NULL,'48213 * 977','answered','Input: 48213 × 977
Result: 47104101
-# Built-in engine (SymPy and Pint)',NULL,1.79853925531880021095e+09,1.79853925795736670494e+09);
INSERT INTO "runs" VALUES('playground','grocer',1587413445041185216,'http://127.0.0.1:8765/api/v10','grocer 1587413445041185216',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'remember Grace is allergic to peanuts','answered','Kept.',NULL,1.79853925802309179307e+09,1.79853925804824185371e+09);
INSERT INTO "runs" VALUES('playground','trader',1587413445288649152,'http://127.0.0.1:8765/api/v10','trader 1587413445288649152',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'I offer 6 euros for 3 apples','answered','Deal: grace gave 6 euros, and trader gave 3 apples.
-# trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.',NULL,1.79853925808148765565e+09,1.79853925823460054399e+09);
INSERT INTO "runs" VALUES('playground','trader',1587413446035235264,'http://127.0.0.1:8765/api/v10','trader 1587413446035235264',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413445288649152,'how much are 4 apples?','answered','**trader offers grace 4 apples for 5 euros.** Offer 2 stands for up to 10 minutes. Accept, decline or name your price.
-# Nothing has changed hands. trader has 56 euros, 17 apples. grace has 14 euros, 3 apples.',NULL,1.79853925825719523435e+09,1.79853926119632387165e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413458437792192,'http://127.0.0.1:8765/api/v10','louise 1587413458437792192',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'Moving means going from one place to another.','answered','I see.
-# Stage 1 of 4: a first idea of movement. Tell me more about how moving is done.',NULL,1.79853926121697163583e+09,1.79853926296020102506e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413465807184320,'http://127.0.0.1:8765/api/v10','louise 1587413465807184320',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413458437792192,'You do it by putting one foot before the other, step by step.','answered','I see.
-# Stage 2 of 4: movement, but no directions. Teach me the directions.',NULL,1.79853926297991085049e+09,1.79853926306556320194e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413466264363456,'http://127.0.0.1:8765/api/v10','louise 1587413466264363456',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413465807184320,'There are four directions: up, down, left and right.','answered','I see.
-# Stage 3 of 4: directions, one step at a time. Teach me about distance.',NULL,1.79853926308706927304e+09,1.79853926316418576245e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413466650239424,'http://127.0.0.1:8765/api/v10','louise 1587413466650239424',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413466264363456,'Distance is how many steps you take.','answered','I see.
-# Stage 4 of 4: directions and distance. Now you can teach me skills, or give me work.',NULL,1.7985392631778974533e+09,1.79853926324147415155e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413467006755264,'http://127.0.0.1:8765/api/v10','louise 1587413467006755264',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'harvest the wheat','answered','Done: harvest the wheat
I walked 5 steps and harvested 3 wheat.
I am at (5, 10), in the farm.
-# `harvest wheat`',NULL,1.7985392632588086128e+09,1.79853926795744085316e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413486761927104,'http://127.0.0.1:8765/api/v10','louise 1587413486761927104',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413467006755264,'go to the farm','answered','Done: go to the farm
I walked 4 steps.
I am at (8, 9), in the farm.
-# `go farm`',NULL,1.79853926796541070936e+09,1.79853926809592795372e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413487361712576,'http://127.0.0.1:8765/api/v10','louise 1587413487361712576',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413486761927104,'A hop means go up 2, then left 1','answered','I have learnt **hop**: `move up 2; move left 1`',NULL,1.79853926811624574661e+09,1.7985392682007064819e+09);
INSERT INTO "runs" VALUES('playground','louise',1587413487823086016,'http://127.0.0.1:8765/api/v10','louise 1587413487823086016',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413487361712576,'hop','answered','I walked 3 steps. I am at (7, 7), in the farm.
-# `do hop`',NULL,1.79853926822223305704e+09,1.7985392683268148899e+09);
INSERT INTO "runs" VALUES('playground','town',1587413488313819584,'http://127.0.0.1:8765/api/v10','town 1587413488313819584',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,NULL,'start party','answered','**The lantern party.** Isabella plans a party for tonight, and only word of mouth will fill it.
Living here until 22:00 on day 1: Isabella, Tom, Yuki, Klaus, Amara.',NULL,1.79853926834292292594e+09,1.79853926857961106304e+09);
INSERT INTO "runs" VALUES('playground','town',1587413519100010944,'http://127.0.0.1:8765/api/v10','town 1587413519100010944',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413488313819584,'pause','answered','The town is paused. `/town start` or `/town step` lets it go on.',NULL,1.79853927568160390851e+09,1.79853927569563555718e+09);
INSERT INTO "runs" VALUES('playground','town',1587413519238422976,'http://127.0.0.1:8765/api/v10','town 1587413519238422976',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,NULL,0,0,1,1587413519100010944,'tell Tom that the bridge is down','answered','Tom has heard it, and may pass it on. The town is not running: try `/town step`.',NULL,1.79853927571027946471e+09,1.79853927573046636577e+09);
INSERT INTO "runs" VALUES('playground','grocer',1587413519393612224,'http://127.0.0.1:8765/api/v10','grocer 1587413519393612224',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,'4f929b85a88fece6',0,0,1,1587413445041185216,NULL,NULL,NULL,NULL,1.79853927574905967713e+09,NULL);
INSERT INTO "runs" VALUES('playground','admin',1587413519641076160,'http://127.0.0.1:8765/api/v10','admin 1587413519641076160',0,'person',1587413409402184129,1025369023988068561,1587413409402184130,'bb1653018145f9a3',0,0,1,1587413419044889024,NULL,NULL,NULL,NULL,1.79853927580491065982e+09,NULL);
INSERT INTO "runs" VALUES('playground','wolfram',1587413519834014144,'http://127.0.0.1:8765/api/v10','admin 1587413519641076160',1,'teammate',1023165054136472011,1025369023988068561,1587413519641076160,NULL,0,0,1,NULL,'1234 * 5678','answered','Input: 1234 × 5678
Result: 7006652
-# Built-in engine (SymPy and Pint)',NULL,1.7985392758538892269e+09,1.79853927586575627331e+09);
INSERT INTO "runs" VALUES('playground','instructor',1587413519964037568,'http://127.0.0.1:8765/api/v10','instructor 1587413519964037568',0,'person',1587413409402184128,1025369023988068561,1587413409402184130,'07bb2f29daeda399',0,0,1,NULL,NULL,NULL,NULL,NULL,1798539275.88393,NULL);
INSERT INTO "runs" VALUES('playground','solver',1587413526242910656,'http://127.0.0.1:8765/api/v10','instructor 1587413519964037568',1,'teammate',1037328476433357556,1025369023988068561,1587413519964037568,NULL,0,0,1,NULL,'Instruction: Choose a year.
Input: None
-# session 21ec41','answered','Solution: Go to 1905.
Next request.',NULL,1.79853927738304734222e+09,1.79853927875413537032e+09);
INSERT INTO "runs" VALUES('playground','solver',1587413532110741952,'http://127.0.0.1:8765/api/v10','instructor 1587413519964037568',1,'teammate',1037328476433357556,1025369023988068561,1587413519964037568,'df96f20c255c3e39',0,0,1,NULL,NULL,NULL,NULL,NULL,1.79853927878048968315e+09,NULL);
CREATE TABLE servers (
	backend VARCHAR NOT NULL, 
	id BIGINT NOT NULL, 
	config JSON NOT NULL, 
	PRIMARY KEY (backend, id)
);
INSERT INTO "servers" VALUES('playground',1025369023988068561,'{"channels": {}, "roles": {}, "tokens_per_person": null, "tokens_per_server": null, "quiet": false, "alert_channel": null}');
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
INSERT INTO "society_sessions" VALUES('playground',1587413519964037568,'instructor 1587413519964037568',1587413519964037568,1587413409402184128,'{"original_task": "Plan a trip to the past.", "task": "Plan a visit to Einstein.", "user_role": "Tourist", "assistant_role": "Physicist", "most_rounds": 10, "plan": "", "rounds": [{"user": "Instruction: Choose a year.\nInput: None", "assistant": "Solution: Go to 1905.\nNext request."}], "notes": [], "faults": [], "unanswered": "Instruction: Design the machine.\nInput: None", "ending": null, "detail": "", "tokens": 0}','[]');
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
','{"server_id": 1025369023988068561, "channel_id": 1587413409402184130, "parent_id": null, "private_to": null}',1587413409402184128,'grace','{"seed":766939231,"private_to":0,"tick":2,"agenda":[],"is_over":false,"residents":{"Isabella":{"name":"Isabella","place":"cafe","doing":{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":420,"last_talk":1,"calls_today":3,"facts":[{"people":[],"subject":"Tom","relation":"is","object":"my oldest friend"},{"people":[],"subject":"Tom","relation":"wants","object":"paint the gate"}],"schedule":[{"people":[],"at":420,"place":"cafe","activity":"serve breakfast"},{"people":[],"at":660,"place":"forest","activity":"mend the roof"},{"people":[],"at":1020,"place":"library","activity":"mend the roof"},{"people":[],"at":1140,"place":"cafe","activity":"host the party"}],"recent":[{"people":[],"text":"07:00 cafe: serve breakfast"}],"noticed":[],"notes":{}},"Tom":{"name":"Tom","place":"cafe","doing":{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},"is_asleep":false,"just_woke":false,"is_surprised":true,"acted_at":450,"last_talk":1,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":450,"place":"cafe","activity":"eat breakfast"},{"people":[],"at":480,"place":"trade centre","activity":"admire the roof"},{"people":[],"at":540,"place":"workshop","activity":"work on the chair"},{"people":[],"at":780,"place":"library","activity":"paint the gate"},{"people":[],"at":960,"place":"cottage","activity":"admire the gate"}],"recent":[{"people":[],"text":"07:30 cafe: eat breakfast"}],"noticed":[],"notes":{}},"Yuki":{"name":"Yuki","place":"library","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[{"people":[],"subject":"Klaus","relation":"borrows","object":"books on music"}],"schedule":[{"people":[],"at":480,"place":"library","activity":"open the library"},{"people":[],"at":720,"place":"cafe","activity":"have lunch"},{"people":[],"at":960,"place":"trade centre","activity":"admire the roof"},{"people":[],"at":1080,"place":"forest","activity":"paint the gate"}],"recent":[],"noticed":[],"notes":{}},"Klaus":{"name":"Klaus","place":"inn","doing":null,"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":-1,"last_talk":null,"calls_today":1,"facts":[],"schedule":[{"people":[],"at":540,"place":"workshop","activity":"get the fiddle case mended"},{"people":[],"at":630,"place":"library","activity":"look for songs"},{"people":[],"at":840,"place":"farm","activity":"paint the roof"},{"people":[],"at":900,"place":"farm","activity":"admire the gate"},{"people":[],"at":1140,"place":"inn","activity":"admire the roof"}],"recent":[],"noticed":[],"notes":{}},"Amara":{"name":"Amara","place":"workshop","doing":{"people":[],"at":450,"place":"workshop","activity":"paint the roof"},"is_asleep":false,"just_woke":false,"is_surprised":false,"acted_at":450,"last_talk":null,"calls_today":2,"facts":[],"schedule":[{"people":[],"at":510,"place":"library","activity":"deliver the post"},{"people":[],"at":600,"place":"cafe","activity":"deliver a parcel"},{"people":[],"at":960,"place":"trade centre","activity":"paint the roof"},{"people":[],"at":1020,"place":"cottage","activity":"admire the roof"},{"people":[],"at":1260,"place":"forest","activity":"admire the roof"}],"recent":[{"people":[],"text":"07:30 workshop: paint the roof"}],"noticed":[],"notes":{}}},"places":{"cafe":"village/cafe","workshop":"village/workshop","library":"village/library","cottage":"village/cottage","inn":"village/inn","trade centre":"trade centre","forest":"forest","farm":"farm","village":"village"},"facts":[{"people":[],"subject":"Isabella","relation":"runs","object":"the cafe"},{"people":[],"subject":"Tom","relation":"works at","object":"the workshop"},{"people":[],"subject":"Apples","relation":"grow in","object":"the forest"}],"objects":{},"notes":{},"news":[{"people":[],"text":"There is a lantern party at the cafe tonight at seven.","origin":"known to Isabella","place":null,"last_tick":-1,"heard":{"Isabella":{"people":[],"who":"Isabella","source":null,"when":"day 1, 07:00","place":"cafe","words":""},"Tom":{"people":[],"who":"Tom","source":"Isabella","when":"day 1, 07:30","place":"cafe","words":"Have you heard? There is a lantern party at the cafe tonight at seven."}}},{"people":[],"text":"A white deer was seen in the forest.","origin":"known to Amara","place":null,"last_tick":-1,"heard":{"Amara":{"people":[],"who":"Amara","source":null,"when":"day 1, 07:00","place":"cottage","words":""}}},{"people":[1587413409402184128],"text":"The bridge is down","origin":"told by grace","place":null,"last_tick":-1,"heard":{"Tom":{"people":[1587413409402184128],"who":"Tom","source":null,"when":"day 1, 08:00","place":"cafe","words":""}}}],"log":[{"people":[],"number":1,"day":1,"time":"07:00","kind":"action","who":"Isabella","place":"cafe","text":"serve breakfast","to":""},{"people":[],"number":2,"day":1,"time":"07:30","kind":"action","who":"Tom","place":"cafe","text":"eat breakfast","to":""},{"people":[],"number":3,"day":1,"time":"07:30","kind":"action","who":"Amara","place":"workshop","text":"paint the roof","to":""},{"people":[],"number":4,"day":1,"time":"07:30","kind":"speech","who":"Isabella","place":"cafe","text":"Have you heard? There is a lantern party at the cafe tonight at seven.","to":"Tom"},{"people":[],"number":5,"day":1,"time":"07:30","kind":"speech","who":"Tom","place":"cafe","text":"paint the gate","to":"Isabella"}],"visitors":[],"logged":5,"calls":9,"unread_answers":0,"narrator_calls_today":0}',2,0,5,5);
CREATE TABLE usage (
	backend VARCHAR NOT NULL, 
	period VARCHAR NOT NULL, 
	account VARCHAR NOT NULL, 
	count BIGINT NOT NULL, 
	cost BIGINT NOT NULL, 
	PRIMARY KEY (backend, period, account)
);
INSERT INTO "usage" VALUES('playground','2026-12-29','person 1587413409402184128',5330,0);
INSERT INTO "usage" VALUES('playground','2026-12-29','server 1025369023988068561',9357,0);
INSERT INTO "usage" VALUES('playground','2026-12-29','deployment',9357,0);
INSERT INTO "usage" VALUES('playground','2026-12-29','person 1587413409402184129',4027,0);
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
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'person:1587413409402184128','cents',1400);
INSERT INTO "world_holdings" VALUES('playground',1025369023988068561,'person:1587413409402184128','apples',3);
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
INSERT INTO "world_offers" VALUES('playground',1025369023988068561,2,'trader','trader','person:1587413409402184128','grace','apples',4,'cents',500,1.7985398611761314869e+09,1);
CREATE TABLE worlds (
	backend VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	land TEXT NOT NULL, 
	clock_offset DOUBLE NOT NULL, 
	PRIMARY KEY (backend, server_id)
);
INSERT INTO "worlds" VALUES('playground',1025369023988068561,'{"seed":1851745470,"rows":["################################################","#..............................................#","#..............................................#","#.....................,,,......................#","#....................,~~~,.....................#","#....................,~~~~,....................#","#....................~~~~,.....................#","#.....................,,.............:.........#","#....................................:.........#","#................:...................:.........#","#................:...................:.........#","#................:...................:.........#","#................:..=======..........:.........#","#................:..=======..........:.........#","#................:::=======:::::::::::.........#","#...................=======.....:..............#","#...................=======.....:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#...............................:..............#","#.........,.....................:..............#","#......,,,,,,,..................:..............#","#....,,~~~~~~,,.................:..............#","#..,,,~~~~~~~~,.................:..............#","#.,,~~~~~~~~~~,,...............................#","#.,~~~~~~~~~~~,,...............................#","#.,,~~~~~~~~~~~,...............................#","#.,,~~~~~~~~~~~,...............................#","#...,,,,~~~~~~,,...............................#","#......,,,,,,,.................................#","#..............................................#","################################################"],"places":{"trade centre":{"path":"trade centre","area":[20,12,7,5],"usage":"Meet others and trade","objects":{},"is_building":false},"forest":{"path":"forest","area":[28,2,18,11],"usage":"Pick apples and cut wood, which grow back","objects":{},"is_building":false},"farm":{"path":"farm","area":[2,2,15,15],"usage":"Grow crops","objects":{},"is_building":false},"village":{"path":"village","area":[20,19,25,13],"usage":"Where people live","objects":{},"is_building":false},"village/cafe":{"path":"village/cafe","area":[21,20,3,3],"usage":"Eat and meet","objects":{},"is_building":true},"village/workshop":{"path":"village/workshop","area":[25,20,3,3],"usage":"Build and mend","objects":{},"is_building":true},"village/library":{"path":"village/library","area":[29,20,3,3],"usage":"Read and study","objects":{},"is_building":true},"village/cottage":{"path":"village/cottage","area":[33,20,3,3],"usage":"A home","objects":{},"is_building":true},"village/inn":{"path":"village/inn","area":[37,20,3,3],"usage":"Rooms to let","objects":{},"is_building":true}},"things":[{"kind":"well","tile":[3,3],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[21,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"stall","tile":[25,12],"solid":true,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[40,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[34,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[35,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[39,6],"solid":true,"owner":null,"item":"apples","amount":0,"most":4,"batch":1,"period":600.0,"since":1798615800.8941092},{"kind":"apple tree","tile":[41,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[33,7],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[33,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[45,9],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[31,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[45,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,12],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[36,3],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[38,2],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[32,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,8],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[38,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,6],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[41,6],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[34,3],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[43,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[29,2],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[44,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[36,12],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[41,11],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"pine","tile":[30,10],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[28,9],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pine","tile":[37,5],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"apple tree","tile":[36,9],"solid":true,"owner":null,"item":"apples","amount":3,"most":4,"batch":1,"period":600.0,"since":1798615800.8941092},{"kind":"apple tree","tile":[45,7],"solid":true,"owner":null,"item":"apples","amount":4,"most":4,"batch":1,"period":600.0,"since":1798539258.1501606},{"kind":"rock","tile":[2,25],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[35,15],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[23,2],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,16],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[43,16],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[4,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[11,18],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[45,17],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[14,21],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[8,20],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[2,31],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[38,14],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"rock","tile":[5,23],"solid":true,"owner":null,"item":"stones","amount":6,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pine","tile":[14,19],"solid":true,"owner":null,"item":"wood","amount":4,"most":4,"batch":4,"period":1800.0,"since":1798539258.1501606},{"kind":"pile","tile":[4,4],"solid":false,"owner":"louise","item":"axe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[5,4],"solid":false,"owner":"louise","item":"hoe","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"pile","tile":[6,4],"solid":false,"owner":"louise","item":"watering can","amount":1,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[4,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"farmland","tile":[5,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[5,10],"solid":false,"owner":"louise","item":"carrots","amount":4,"most":4,"batch":4,"period":120.0,"since":null},{"kind":"farmland","tile":[6,10],"solid":false,"owner":null,"item":null,"amount":0,"most":0,"batch":1,"period":0.0,"since":null},{"kind":"crop","tile":[6,10],"solid":false,"owner":"louise","item":"apples","amount":6,"most":6,"batch":6,"period":300.0,"since":null}],"inhabitants":{"trader":{"name":"trader","tile":[23,14],"role":"trader","activity":"","inside":"trade centre"},"louise":{"name":"louise","tile":[7,7],"role":"farmer","activity":"","inside":"farm"},"Isabella":{"name":"Isabella","tile":[22,21],"role":"resident","activity":"serve breakfast","inside":"village/cafe"},"Tom":{"name":"Tom","tile":[21,21],"role":"resident","activity":"eat breakfast","inside":"village/cafe"},"Yuki":{"name":"Yuki","tile":[30,21],"role":"resident","activity":"","inside":"village/library"},"Klaus":{"name":"Klaus","tile":[38,21],"role":"resident","activity":"","inside":"village/inn"},"Amara":{"name":"Amara","tile":[26,21],"role":"resident","activity":"paint the roof","inside":"village/workshop"},"grocer":{"name":"grocer","tile":[37,7],"role":"grocer","activity":"","inside":"forest"}},"speech":[],"offers_made":2,"accepted":[1]}',7.65251349468231201189e+04);
CREATE INDEX chains_by_person ON chains (backend, person_id);
CREATE INDEX runs_by_channel ON runs (backend, bot, channel_id, message_id);
CREATE INDEX runs_by_owner ON runs (owner);
CREATE INDEX runs_by_author ON runs (backend, bot, author_id, message_id);
CREATE INDEX runs_by_chain ON runs (backend, chain_id);
CREATE INDEX posts_by_run ON posts (backend, run_id);
CREATE INDEX farm_tasks_in_hand ON farm_tasks (backend, farmer, state);
CREATE INDEX memories_by_shelf ON memories (backend, server_id, agent, id);
CREATE INDEX memory_people_by_person ON memory_people (person_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('memories',14);
COMMIT;
