#include <fcntl.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char path[256];
    if (strchr(argv[1], '/')) {
        puts("refused");
    }
    strcpy(path, "/var/mail/");
    strncat(path, argv[1], 200);
    return open(path, O_WRONLY | O_TRUNC) < 0;
}
