#include <stdio.h>

int main(void) {
    long long n, number, sum = 0;
    scanf("%lld", &n);
    while (n-- && scanf("%lld", &number) == 1)
        printf("%lld\n", sum += number);
}
