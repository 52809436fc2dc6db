// A run that could not be watched must not look like one that passed.
#pragma once
#include "tool/protocol/mailbox.h"

// Prints a note if some or all of a run in which nothing was found went unchecked. Returns false if
// that is because there is no driver.
bool note_coverage(const process_mailbox *seen);
