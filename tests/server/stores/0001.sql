BEGIN TRANSACTION;
CREATE TABLE account (
	id VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	admin BOOLEAN NOT NULL, 
	disabled BOOLEAN NOT NULL, 
	review BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_account PRIMARY KEY (id), 
	CONSTRAINT uq_account_email UNIQUE (email)
);
INSERT INTO "account" VALUES('d468d3bdc38b22766578790a','author@example.org','Author','$argon2id$v=19$m=65536,t=3,p=4$HKAfooYz4HM8cgCjA/xSNg$CzULM6Y6Q1fyTjkK98LSMj10FYeA6yL24jOXphQXqdE',1,0,0,'2026-12-31 09:19:40.081503');
INSERT INTO "account" VALUES('77af96e8c5a158a06590d290','colleague@example.org','Colleague','$argon2id$v=19$m=65536,t=3,p=4$ZKYqhwo6fZ9Ab53mlKn9sA$ijEwt5oIg9es8Ru4HJGa3i9RmTp0o8SyZIu6L8JwXSE',0,0,0,'2026-12-31 09:19:40.210040');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE asset (
	hash VARCHAR NOT NULL, 
	media_type VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_asset PRIMARY KEY (hash)
);
INSERT INTO "asset" VALUES('4e27e1f355325927f676ffdd5258b33f812edf7296b072e4d2a6075c0498fdf5','image/png',X'89504E470D0A1A0A0000000D4948445200000004000000040802000000269309290000001049444154789C63FCCF80004C0C44710033D101073A843EB80000000049454E44AE426082');
CREATE TABLE asset_link (
	document_id VARCHAR NOT NULL, 
	src VARCHAR NOT NULL, 
	asset_hash VARCHAR NOT NULL, 
	CONSTRAINT pk_asset_link PRIMARY KEY (document_id, src), 
	CONSTRAINT fk_asset_link_asset_hash FOREIGN KEY(asset_hash) REFERENCES asset (hash), 
	CONSTRAINT fk_asset_link_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "asset_link" VALUES('e7feda77ab69614b9ccadb2e','images/4e27e1f355325927.png','4e27e1f355325927f676ffdd5258b33f812edf7296b072e4d2a6075c0498fdf5');
CREATE TABLE conversation (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	document_id VARCHAR, 
	instructions JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_conversation PRIMARY KEY (id), 
	CONSTRAINT fk_conversation_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT fk_conversation_owner_id FOREIGN KEY(owner_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "conversation" VALUES('56fff77bd5125ce4c2d4c8c1','d468d3bdc38b22766578790a','e7feda77ab69614b9ccadb2e','{}','2026-12-31 09:19:41.040797');
CREATE TABLE credential (
	hash VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_credential PRIMARY KEY (hash), 
	CONSTRAINT fk_credential_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
CREATE TABLE document (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	schema_version INTEGER NOT NULL, 
	epoch VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	title_seq INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	edit_seq INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_document PRIMARY KEY (id), 
	CONSTRAINT fk_document_owner_id FOREIGN KEY(owner_id) REFERENCES account (id)
);
INSERT INTO "document" VALUES('e7feda77ab69614b9ccadb2e','d468d3bdc38b22766578790a',1,'c095ae790badde2b31e7d696','','Minutes',1,3,3,'2026-12-31 09:19:40.970497','2026-12-31 09:19:41.032957');
CREATE TABLE edit (
	id VARCHAR NOT NULL, 
	document_id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	changes JSON NOT NULL, 
	statuses JSON NOT NULL, 
	reason VARCHAR, 
	message_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_edit PRIMARY KEY (id), 
	CONSTRAINT fk_edit_author_id FOREIGN KEY(author_id) REFERENCES account (id), 
	CONSTRAINT fk_edit_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT fk_edit_message_id FOREIGN KEY(message_id) REFERENCES message (id) ON DELETE SET NULL
);
INSERT INTO "edit" VALUES('a4254ffb82cc1d475c1d750c','e7feda77ab69614b9ccadb2e','d468d3bdc38b22766578790a','api','[{"change": {"index": 2, "twinned": false, "leading": [{"type": "heading", "content": [{"type": "text", "text": "Minutes"}]}, {"type": "bulletList", "content": [{"type": "listItem", "content": [{"type": "paragraph", "content": [{"type": "text", "text": "The meeting is on Monday."}]}]}]}], "before": [], "after": [{"type": "paragraph", "content": [{"type": "image", "attrs": {"src": "images/4e27e1f355325927.png", "alt": "Plan"}}]}], "trailing": []}, "diff": [{"op": "added", "text": "![Plan](images/4e27e1f355325927.png)"}]}]','["applied"]',NULL,NULL,'2026-12-31 09:19:41.022484');
INSERT INTO "edit" VALUES('f4186b6a63a9af87f7569dd7','e7feda77ab69614b9ccadb2e','d468d3bdc38b22766578790a','api','[{"change": {"index": 1, "twinned": false, "leading": [{"type": "heading", "content": [{"type": "text", "text": "Minutes"}]}], "before": [{"type": "bulletList", "content": [{"type": "listItem", "content": [{"type": "paragraph", "content": [{"type": "text", "text": "The meeting is on Monday."}]}]}]}], "after": [{"type": "bulletList", "content": [{"type": "listItem", "content": [{"type": "paragraph", "content": [{"type": "text", "text": "The meeting is on Friday."}]}]}]}], "trailing": [{"type": "paragraph", "content": [{"type": "image", "attrs": {"src": "images/4e27e1f355325927.png", "alt": "Plan"}}]}]}, "diff": [{"op": "same", "text": "- The meeting is on "}, {"op": "removed", "text": "Monday"}, {"op": "added", "text": "Friday"}, {"op": "same", "text": "."}]}]','["applied"]',NULL,NULL,'2026-12-31 09:19:41.031296');
CREATE TABLE log_entry (
	document_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	authors JSON NOT NULL, 
	edit_id VARCHAR, 
	tab VARCHAR, 
	CONSTRAINT pk_log_entry PRIMARY KEY (document_id, seq), 
	CONSTRAINT fk_log_entry_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "log_entry" VALUES('e7feda77ab69614b9ccadb2e',1,'snapshot',X'010AB4E08FE8040007010764656661756C74030A62756C6C65744C6973742800B4E08FE8040005746967687401780700B4E08FE8040003086C6973744974656D0700B4E08FE8040203097061726167726170680700B4E08FE80403060400B4E08FE8040419546865206D656574696E67206973206F6E204D6F6E6461792E47B4E08FE80400030768656164696E672800B4E08FE8041E056C6576656C017C3F8000000700B4E08FE8041E060400B4E08FE80420074D696E7574657300','["d468d3bdc38b22766578790a"]',NULL,NULL);
INSERT INTO "log_entry" VALUES('e7feda77ab69614b9ccadb2e',2,'edit',X'0104A1C783120087B4E08FE8040003097061726167726170680700A1C78312000305696D6167652800A1C78312010373726301771B696D616765732F346532376531663335353332353932372E706E672800A1C783120103616C74017704506C616E00','["d468d3bdc38b22766578790a"]','a4254ffb82cc1d475c1d750c',NULL);
INSERT INTO "log_entry" VALUES('e7feda77ab69614b9ccadb2e',3,'edit',X'0101A1C7831204C4B4E08FE80416B4E08FE804170646726964617901B4E08FE804011706','["d468d3bdc38b22766578790a"]','f4186b6a63a9af87f7569dd7',NULL);
CREATE TABLE message (
	id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	role VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	quote VARCHAR, 
	selection JSON, 
	error JSON, 
	notices JSON NOT NULL, 
	manifest JSON, 
	document_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_message PRIMARY KEY (id), 
	CONSTRAINT fk_message_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_message_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE SET NULL
);
INSERT INTO "message" VALUES('d23f434738282186e45f917e','56fff77bd5125ce4c2d4c8c1',0,'user','When is it?','complete',NULL,'null','null','[]','null',NULL,'2026-12-31 09:19:41.044826');
INSERT INTO "message" VALUES('fb8ea519fe0806ed0aa64540','56fff77bd5125ce4c2d4c8c1',1,'assistant','On Friday.','complete',NULL,'null','null','[]','null',NULL,'2026-12-31 09:19:41.045263');
CREATE TABLE share (
	document_id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_share PRIMARY KEY (document_id, account_id), 
	CONSTRAINT fk_share_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE, 
	CONSTRAINT fk_share_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "share" VALUES('e7feda77ab69614b9ccadb2e','77af96e8c5a158a06590d290','viewer');
CREATE TABLE source (
	document_id VARCHAR NOT NULL, 
	markdown BLOB NOT NULL, 
	CONSTRAINT pk_source PRIMARY KEY (document_id), 
	CONSTRAINT fk_source_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "source" VALUES('e7feda77ab69614b9ccadb2e',X'4D696E757465730A3D3D3D3D3D3D3D0A0A2A20546865206D656574696E67206973206F6E204D6F6E6461792E0A');
CREATE TABLE version (
	id VARCHAR NOT NULL, 
	document_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	schema_version INTEGER NOT NULL, 
	tree BLOB NOT NULL, 
	authors JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_version PRIMARY KEY (id), 
	CONSTRAINT fk_version_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "version" VALUES('e09ee0ce2c1d8a73946ef215','e7feda77ab69614b9ccadb2e',1,1,X'789CAB562AA92C4855B2524AC94F56D2514ACECF2B49CD2B51B28AAE864964A426A664E6A563972C49AD2801CA80292B25DFCCBCD292D462A5DAD85A1DB892A4D29C9CD4129FCCE212EC46E400653C4B5273B1CB16241625A61725166410637F4846AA426E6A6A09D0B90A99C50AF9790ABEF9792989957A2017412000503B523B','["d468d3bdc38b22766578790a"]','2026-12-31 09:19:40.975612');
CREATE INDEX ix_credential_account_id ON credential (account_id);
CREATE INDEX ix_document_owner_id ON document (owner_id);
CREATE INDEX ix_asset_link_asset_hash ON asset_link (asset_hash);
CREATE INDEX ix_conversation_document_id ON conversation (document_id);
CREATE INDEX ix_conversation_owner_id ON conversation (owner_id);
CREATE INDEX ix_share_account_id ON share (account_id);
CREATE INDEX ix_version_document_id ON version (document_id);
CREATE INDEX ix_message_conversation_id ON message (conversation_id);
CREATE INDEX ix_edit_document_id ON edit (document_id);
CREATE INDEX ix_edit_message_id ON edit (message_id);
COMMIT;
