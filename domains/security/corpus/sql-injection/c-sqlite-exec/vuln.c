#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

int forget(sqlite3 *db) {
    char statement[256];
    snprintf(statement, sizeof statement, "DELETE FROM notes WHERE id = %s", getenv("QUERY_STRING"));
    return sqlite3_exec(db, statement, NULL, NULL, NULL);
}
