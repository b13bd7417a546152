#include <stdio.h>

int parse_header(const char *line);

int main(void) {
  printf("%d\n", parse_header("Length: 12"));
}
