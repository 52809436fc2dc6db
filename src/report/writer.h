// Renders a report as text or as one line of JSON. Users' text is escaped in both.
#pragma once
#include "src/report/report.h"

typedef enum { CUCHECK__PLAIN, CUCHECK__COLOUR, CUCHECK__JSON } cucheck__format;

typedef struct {
  cucheck__format format;
  char text[16384];
} cucheck__page;

// Returns the length of the printable UTF-8 character at `text`, or 0 if there is none.
CUCHECK__COLD int cucheck__printable_length(const unsigned char *text) {
  // By length: the least value that is neither a control character nor an overlong form.
  static const unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
  if (*text < 0x80) return *text >= ' ' && *text != 0x7f;

  int length = 0;
  while (*text & (0x80 >> length))
    length++;
  if (length < 2 || length > 4) return 0;

  unsigned value = *text & (0x7fU >> length);
  for (int i = 1; i < length; i++) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (text[i] & 0x3fU);
  }
  int is_surrogate = value >= 0xd800 && value <= 0xdfff;
  return value < least[length] || value > 0x10ffff || is_surrogate ? 0 : length;
}

// Writes one character, escaped if need be, and returns how many bytes of `text` that took.
CUCHECK__COLD int cucheck__put_character(cucheck__page *page, const char *text) {
  enum { REPLACEMENT_CHARACTER = 0xfffd };
  unsigned byte = (unsigned char)*text;
  int length = cucheck__printable_length((const unsigned char *)text);
  int is_json = page->format == CUCHECK__JSON;
  if (!length && is_json)
    CUCHECK__APPEND(page->text, "\\u%04x", byte < 0x80 ? byte : (unsigned)REPLACEMENT_CHARACTER);
  else if (!length)
    CUCHECK__APPEND(page->text, "\\x%02x", byte);
  else if (is_json && (byte == '"' || byte == '\\'))
    CUCHECK__APPEND(page->text, "\\%c", *text);
  else
    CUCHECK__APPEND(page->text, "%.*s", length, text);
  return length ? length : 1;
}

// Writes `before` as it is, and then `text` escaped and, in JSON, quoted.
CUCHECK__COLD void cucheck__put(cucheck__page *page, const char *before, const char *text) {
  const char *quote = page->format == CUCHECK__JSON ? "\"" : "";
  CUCHECK__APPEND(page->text, "%s%s", before, quote);
  while (*text)
    text += cucheck__put_character(page, text);
  CUCHECK__APPEND(page->text, "%s", quote);
}

CUCHECK__COLD const char *cucheck__style(const cucheck__page *page, const char *escape) {
  return page->format == CUCHECK__COLOUR ? escape : "";
}

CUCHECK__COLD void cucheck__put_finding(cucheck__page *page, const cucheck_report *report, int i) {
  static const char *const kinds[] = {"cause", "suspect", "note", "state", "next"};
  const cucheck_finding *finding = &report->findings[i];
  const char *kind = kinds[finding->kind];
  if (page->format == CUCHECK__JSON) {
    CUCHECK__APPEND(page->text, "%s{\"kind\":\"%s\",\"id\":\"%s\"", i ? "," : "", kind,
                    finding->id);
    cucheck__put(page, ",\"text\":", finding->text);
    CUCHECK__APPEND(page->text, "}");
    return;
  }
  cucheck__words label = {{0}};
  if (i == 0 || report->findings[i - 1].kind != finding->kind)
    CUCHECK__APPEND(label.text, "%s:", kind);
  CUCHECK__APPEND(page->text, "\n  %s%-9s", cucheck__style(page, "\33[1m"), label.text);
  cucheck__put(page, cucheck__style(page, "\33[0m"), finding->text);
}

// Returns how many were left out. One is begun only if it would fit with every byte escaped.
CUCHECK__COLD int cucheck__put_findings(cucheck__page *page, const cucheck_report *report) {
  enum { LONGEST_ESCAPE = 7 };
  const size_t longest = LONGEST_ESCAPE * sizeof(cucheck_finding);
  int count = 0;
  while (count < report->finding_count && strlen(page->text) + longest < sizeof page->text)
    cucheck__put_finding(page, report, count++);
  return report->finding_count - count + report->findings_omitted;
}

CUCHECK__COLD void cucheck__write_json(cucheck__page *page, const cucheck_report *report) {
  static const char *const states[] = {"unknown", "usable", "unavailable", "lost"};
  cucheck__put(page, "{\"version\":1,\"severity\":", report->stops ? "error" : "warning");
  cucheck__put(page, ",\"file\":", report->file);
  CUCHECK__APPEND(page->text, ",\"line\":%d", report->line);
  cucheck__put(page, ",\"expression\":", report->expression);
  cucheck__put(page, ",\"library\":", cucheck__describe_library(report->library)->key);
  CUCHECK__APPEND(page->text, ",\"code\":%d", report->code);
  cucheck__put(page, ",\"name\":", report->name);
  cucheck__put(page, ",\"message\":", report->message);
  cucheck__put(page, ",\"state\":", states[report->state]);
  CUCHECK__APPEND(page->text, ",\"device\":%d,\"rank\":%d,\"process\":%d", report->device,
                  report->rank, report->process);
  cucheck__put(page, ",\"host\":", report->host);
  CUCHECK__APPEND(page->text, ",\"findings\":[");
  int omitted = cucheck__put_findings(page, report);
  CUCHECK__APPEND(page->text, "],\"findings_omitted\":%d}\n", omitted);
}

CUCHECK__COLD void cucheck__write_text(cucheck__page *page, const cucheck_report *report) {
  const char *severity = report->stops ? "error" : "warning";
  const char *colour = report->stops ? "\33[31m" : "\33[35m";
  cucheck__put(page, cucheck__style(page, "\33[1m"), report->file);
  if (report->line) CUCHECK__APPEND(page->text, ":%d", report->line);
  CUCHECK__APPEND(page->text, ": %s%s:%s", cucheck__style(page, colour), severity,
                  cucheck__style(page, "\33[0m"));
  cucheck__put(page, " ", report->name);
  if (report->code) CUCHECK__APPEND(page->text, " (%d)", report->code);
  if (*report->message) cucheck__put(page, ": ", report->message);
  if (*report->expression) cucheck__put(page, "\n    ", report->expression);

  int omitted = cucheck__put_findings(page, report);
  if (omitted) CUCHECK__APPEND(page->text, "\n           ... and %d more", omitted);
  if (report->rank >= 0) {
    CUCHECK__APPEND(page->text, "\n  from:    rank %d, process %d", report->rank, report->process);
    cucheck__put(page, " on ", report->host);
  }
  CUCHECK__APPEND(page->text, "\n");
}

CUCHECK__COLD void cucheck__write(cucheck__page *page, const cucheck_report *report,
                                  cucheck__format format) {
  page->format = format;
  page->text[0] = 0;
  if (format == CUCHECK__JSON)
    cucheck__write_json(page, report);
  else
    cucheck__write_text(page, report);
}
