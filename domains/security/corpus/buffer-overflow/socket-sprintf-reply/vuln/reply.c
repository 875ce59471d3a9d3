#include <stdio.h>
#include <string.h>
#include <unistd.h>

void refuse(int peer, const char *verb) {
    char reply[128];
    sprintf(reply, "500 unknown: %s\r\n", verb);
    write(peer, reply, strlen(reply));
}
