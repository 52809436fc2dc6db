#include "tool/cli/explain.h"
#include "tool/cli/supervise.h"

#include <strings.h>

int main(int count, char **words) {
  if (count > 1 && !strcasecmp(words[1], "explain")) return explain(count - 2, words + 2);
  options chosen = parse_options(count, words);
  return supervise(&chosen);
}
