#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void open_port(const char *port) {
    char script[128];
    snprintf(script, sizeof script, "ufw allow %d", atoi(port));
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
}

int main(int argc, char *argv[]) {
    open_port(argv[argc - 1]);
    return 1;
}
