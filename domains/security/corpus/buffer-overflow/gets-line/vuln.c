#include <stdio.h>

int main(void) {
    char answer[16];
    gets(answer);
    return answer[0] == 'y';
}
