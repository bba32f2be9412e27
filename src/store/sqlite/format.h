/* Recognising a gallery's file, and its older formats. */
#ifndef SPF_STORE_SQLITE_FORMAT_H
#define SPF_STORE_SQLITE_FORMAT_H

#include "store/sqlite/statement.h"

/* Reads the header before SQLite does, which would recover or checkpoint another program's
 * database. */
spf_status spf_sqlite_recognise(spf_sqlite *self, bool may_be_blank);

/* The operations of spf_backend. */
spf_status spf_sqlite_upgrade(spf_connection *connection);
spf_status spf_sqlite_old_settings(spf_settings *out, spf_connection *connection);
spf_status spf_sqlite_check(spf_connection *connection);

#endif
