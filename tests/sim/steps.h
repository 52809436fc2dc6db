// A program of named cases. With a name it runs that case, and with none it lists them.
#pragma once
#include <cstdio>
#include <cstring>
#include <map>
#include <string>

static std::map<std::string, void (*)()> cases;
static int failures;

#define CASE(name) \
  static void case_##name(); \
  static const bool listed_##name = cases.emplace(#name, case_##name).second; \
  static void case_##name()

#define EXPECT(expected, ...) expect((long)(expected), (long)(__VA_ARGS__), __LINE__, #__VA_ARGS__)
#define OK(...) EXPECT(0, __VA_ARGS__)

static void expect(long expected, long actual, int line, const char *text) {
  if (actual == expected) return;
  printf("line %d: %s is %ld, not %ld\n", line, text, actual, expected);
  failures++;
}

int main(int count, char **words) {
  if (count > 1) cases.at(words[1])();
  for (const auto &each : cases)
    if (count == 1) puts(each.first.c_str());
  return failures ? 1 : 0;
}
