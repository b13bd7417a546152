#include <string.h>

size_t body_size(const char *body) {
  return strlen(body);
}
