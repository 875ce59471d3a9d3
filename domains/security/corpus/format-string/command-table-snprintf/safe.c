#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct command {
    const char *verb;
    void (*handle)(int peer, char *argument);
};

static void say(int peer, char *argument) {
    char reply[256];
    snprintf(reply, sizeof reply, "%s", argument);
    write(peer, reply, strlen(reply));
}

static const struct command commands[] = {{"SAY", say}, {NULL, NULL}};

void serve(int peer) {
    char line[256] = {0};
    recv(peer, line, sizeof line - 1, 0);
    for (const struct command *command = commands; command->verb; command++) {
        if (strncmp(line, command->verb, 3) == 0) {
            command->handle(peer, line + 4);
        }
    }
}
