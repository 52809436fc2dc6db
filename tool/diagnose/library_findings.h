// What the findings about cuBLAS and cuFFT share.
#pragma once
#include "tool/diagnose/library_ids.h"
#include "tool/diagnose/memory_wording.h"
#include "tool/diagnose/operands.h"

void explain_blas_call(cucheck_report *report, incident_view *view);
void explain_fft_call(cucheck_report *report, incident_view *view);

// The function as the user wrote it, without the _v2 that cublas_v2.h adds.
wording name_function(const incident_view *view);

// Heads the report with the function's name and these words, unless it has a status to show.
void set_headline(cucheck_report *report, incident_view *view, const char *format, ...)
    CUCHECK__PRINTF(3, 4);

// Says what is wrong with an operand. `given` names the arguments that decide its span.
void explain_operand_problem(cucheck_report *report, incident_view *view,
                             const library_operand *operand, int index, const char *given);

// It is for an overrun that nothing about the call accounts for.
void suggest_element_size(cucheck_report *report, const library_operand *operand, uint64_t room);

void explain_overlap(cucheck_report *report, incident_view *view, overlap found);
