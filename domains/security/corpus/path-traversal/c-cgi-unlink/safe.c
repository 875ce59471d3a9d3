#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    char path[300];
    char *name = basename(getenv("QUERY_STRING"));
    snprintf(path, sizeof path, "/var/spool/jobs/%s", name);
    return unlink(path);
}
