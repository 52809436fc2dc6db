#include "tool/symbols/inlined_calls.h"

#include <dwarf.h>
#include <string.h>

// Code that the linker dropped keeps its debug information, at address 0, where it can overlap
// real code. dwarf_haspc would count it.
bool covers(Dwarf_Die *entry, Dwarf_Addr address) {
  Dwarf_Addr base = 0, start = 0, end = 0;
  for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
    if (start && start <= address && address < end) return true;
  return false;
}

static const char *text_of(Dwarf_Die *entry, unsigned name, const char *otherwise) {
  Dwarf_Attribute attribute;
  const char *text = dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
  return text ? text : otherwise;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
  return number;
}

static void set_line(code_frame *frame, const char *file, int line) {
  frame->file = file ? file : "";
  frame->line = file && line > 0 ? line : 0;
}

void take_line(code_frame *frame, Dwarf_Line *row) {
  int line = 0;
  dwarf_lineno(row, &line);
  set_line(frame, dwarf_linesrc(row, NULL, NULL), line);
}

const char *folder_of(Dwarf_Die *root) { return text_of(root, DW_AT_comp_dir, ""); }

// Moves from a function or block to the block or inlined call within it that holds the address.
static bool enter_scope(Dwarf_Die *scope, Dwarf_Addr address) {
  Dwarf_Die child;
  for (int ended = dwarf_child(scope, &child); !ended; ended = dwarf_siblingof(&child, &child)) {
    if (!covers(&child, address)) continue;
    *scope = child;
    return true;
  }
  return false;
}

int add_inlined_calls(Dwarf_Die function, Dwarf_Addr address, code_frame *frames, int most) {
  Dwarf_Files *files = NULL;
  int count = 1;
  Dwarf_Die root;
  dwarf_getsrcfiles(dwarf_diecu(&function, &root, NULL, NULL), &files, NULL);
  for (Dwarf_Die scope = function; enter_scope(&scope, address);) {
    if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
    code_frame callee = frames[0];
    callee.function = text_of(&scope, DW_AT_linkage_name, text_of(&scope, DW_AT_name, ""));
    set_line(&frames[0], dwarf_filesrc(files, number_of(&scope, DW_AT_call_file), NULL, NULL),
             (int)number_of(&scope, DW_AT_call_line));
    if (count == most) break;
    memmove(frames + 1, frames, (size_t)count++ * sizeof *frames);
    frames[0] = callee;
  }
  return count;
}
