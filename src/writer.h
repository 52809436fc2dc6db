// Renders a report as text or as one line of JSON. Users' text is escaped in both.
#pragma once
#include "report.h"

typedef enum { CUCHECK_PLAIN, CUCHECK_COLOUR, CUCHECK_JSON } cucheck_format;

typedef struct {
  cucheck_format format;
  char text[16384];
} cucheck_page;

// The length of the printable UTF-8 character at `s`, or 0.
CUCHECK_COLD int cucheck_printable(const unsigned char *s) {
  if (*s < 0x80) return *s >= ' ' && *s != 0x7f;
  int length = *s >= 0xf8 || *s < 0xc0 ? 0 : *s >= 0xf0 ? 4 : *s >= 0xe0 ? 3 : 2;
  unsigned value = *s & (0x7fU >> length);
  for (int i = 1; i < length; i++) {
    if ((s[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (s[i] & 0x3fU);
  }
  unsigned least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  return value < least || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff) ? 0 : length;
}

// `before` is the writer's own; `text` is escaped, and in JSON quoted.
CUCHECK_COLD void cucheck_put(cucheck_page *page, const char *before, const char *text) {
  int json = page->format == CUCHECK_JSON;
  CUCHECK_APPEND(page->text, "%s%s", before, json ? "\"" : "");
  for (const unsigned char *s = (const unsigned char *)text; *s;) {
    int length = cucheck_printable(s);
    while (length && s[length] >= ' ' && s[length] < 0x7f && s[length] != '"' && s[length] != '\\')
      length++;
    if (length)
      CUCHECK_APPEND(page->text, "%s%.*s", json && strchr("\"\\", *s) ? "\\" : "", length,
                     (const char *)s);
    else if (json)
      CUCHECK_APPEND(page->text, "\\u%04x", *s < 0x80 ? *s : 0xfffdU);
    else
      CUCHECK_APPEND(page->text, "\\x%02x", *s);
    s += length ? length : 1;
  }
  if (json) CUCHECK_APPEND(page->text, "\"");
}

// Returns how many were left out. A finding is begun only if it would fit with every byte escaped.
CUCHECK_COLD int cucheck_put_findings(cucheck_page *page, const cucheck_report *report) {
  static const char kinds[][8] = {"cause", "suspect", "note", "state", "next"};
  int i = 0;
  for (; i < report->finding_count &&
         strlen(page->text) + 7 * sizeof *report->findings < sizeof page->text;
       i++) {
    const cucheck_finding *finding = &report->findings[i];
    const char *kind = kinds[finding->kind];
    if (page->format == CUCHECK_JSON) {
      CUCHECK_APPEND(page->text, "%s{\"kind\":\"%s\",\"id\":\"%s\"", i ? "," : "", kind,
                     finding->id);
      cucheck_put(page, ",\"text\":", finding->text);
      CUCHECK_APPEND(page->text, "}");
    } else {
      cucheck_words label = {{0}};
      if (!i || finding[-1].kind != finding->kind) CUCHECK_APPEND(label.text, "%s:", kind);
      CUCHECK_APPEND(page->text,
                     page->format == CUCHECK_COLOUR ? "\n  \33[1m%-9s\33[0m" : "\n  %-9s",
                     label.text);
      cucheck_put(page, "", finding->text);
    }
  }
  return report->finding_count - i + report->findings_omitted;
}

CUCHECK_COLD void cucheck_write_json(cucheck_page *page, const cucheck_report *report) {
  static const char states[][12] = {"unknown", "usable", "unavailable", "lost"};
  cucheck_put(page, "{\"version\":1,\"severity\":", report->stops ? "error" : "warning");
  cucheck_put(page, ",\"file\":", report->file);
  CUCHECK_APPEND(page->text, ",\"line\":%d", report->line);
  cucheck_put(page, ",\"expression\":", report->expression);
  CUCHECK_APPEND(page->text, ",\"library\":\"%s\",\"code\":%d,\"name\":\"%s\"",
                 cucheck_library_row(report->library) + 1, report->code, report->name);
  cucheck_put(page, ",\"message\":", report->message);
  CUCHECK_APPEND(page->text, ",\"state\":\"%s\",\"device\":%d,\"rank\":%d,\"process\":%d",
                 states[report->state], report->device, report->rank, report->process);
  cucheck_put(page, ",\"host\":", report->host);
  CUCHECK_APPEND(page->text, ",\"findings\":[");
  int omitted = cucheck_put_findings(page, report);
  CUCHECK_APPEND(page->text, "],\"findings_omitted\":%d}\n", omitted);
}

CUCHECK_COLD void cucheck_write_text(cucheck_page *page, const cucheck_report *report) {
  int colour = page->format == CUCHECK_COLOUR;
  cucheck_put(page, colour ? "\33[1m" : "", report->file);
  if (report->line) CUCHECK_APPEND(page->text, ":%d", report->line);
  CUCHECK_APPEND(page->text, ": %s%s:%s %s", colour ? (report->stops ? "\33[31m" : "\33[35m") : "",
                 report->stops ? "error" : "warning", colour ? "\33[0m" : "", report->name);
  if (report->code) CUCHECK_APPEND(page->text, " (%d)", report->code);
  cucheck_put(page, ": ", report->message);
  if (*report->expression) cucheck_put(page, "\n    ", report->expression);
  int omitted = cucheck_put_findings(page, report);
  if (omitted) CUCHECK_APPEND(page->text, "\n           ... and %d more", omitted);
  if (report->rank >= 0) {
    CUCHECK_APPEND(page->text, "\n  from:    rank %d, process %d", report->rank, report->process);
    cucheck_put(page, " on ", report->host);
  }
  CUCHECK_APPEND(page->text, "\n");
}

CUCHECK_COLD void cucheck_write(cucheck_page *page, const cucheck_report *report,
                                cucheck_format format) {
  page->format = format;
  page->text[0] = 0;
  if (format == CUCHECK_JSON)
    cucheck_write_json(page, report);
  else
    cucheck_write_text(page, report);
}
