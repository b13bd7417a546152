#include <stdlib.h>
#include <string.h>

int parse_header(const char *line) {
  return atoi(strchr(line, ':') + 1);
}
