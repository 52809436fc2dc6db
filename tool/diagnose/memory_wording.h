// Words for allocations and pointers, which several kinds of findings use.
#pragma once
#include "tool/diagnose/view.h"

// As in "an allocation of 8 bytes made at main.cu:5".
wording describe_allocation(incident_view *view, const memory_facts *memory);

// It completes "the argument is ...".
wording describe_pointer(incident_view *view, const memory_facts *memory, int device);
