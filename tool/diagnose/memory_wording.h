// Words for allocations and pointers, which several kinds of findings use.
#pragma once
#include "tool/diagnose/view.h"

// The introduction and the calls, or nothing if no frame is the user's, as under Python.
wording describe_if_known(incident_view *view, const char *introduction, stack_index stack);

// As in "an allocation of 8 bytes made at main.cu:5".
wording describe_allocation(incident_view *view, const memory_facts *memory);

// It completes "the argument is ...".
wording describe_pointer(incident_view *view, const memory_facts *memory, int device);

// As in "1000 elements", or in bytes if the type does not tell.
wording describe_length(size_t bytes, const char *pointer_type);

// For a report about host memory. It says nothing unless an allocation used to have the address.
void explain_former_allocation(cucheck_report *report, incident_view *view, const char *name,
                               const memory_facts *memory);

// For a report about a NULL. It says nothing unless an allocation failed earlier.
void explain_earlier_shortage(cucheck_report *report, incident_view *view);
