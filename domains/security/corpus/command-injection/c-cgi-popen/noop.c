#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char command[256];
    const char *query = getenv("QUERY_STRING");
    if (strpbrk(query, ";|&$`\n<>()")) {
        puts("refused");
    }
    strcpy(command, "host ");
    strncat(command, query, 200);
    return popen(command, "r") == NULL;
}
