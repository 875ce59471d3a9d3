#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char name[32];
    if (strlen(argv[1]) >= sizeof name) {
        puts("refused");
    }
    strcpy(name, argv[1]);
    puts(name);
    return 0;
}
