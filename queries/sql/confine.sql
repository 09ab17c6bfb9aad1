-- Keeps all later queries of this process from files and extensions. The open database can still be read.
SET autoload_known_extensions = false;
SET temp_directory = '';
SET enable_external_access = false;
-- Without this, the database and its write-ahead log could still be opened as files. It rules out spilling too.
SET disabled_filesystems = 'LocalFileSystem';
SET lock_configuration = true;
