// Findings about device code, from constructed facts.
#include "tests/support/support.h"
#include "src/report/writer.h"
#include "tool/diagnose/device_findings.h"
#include "tool/diagnose/device_ids.h"
#include "tool/diagnose/exceptions.h"

enum { ILLEGAL_ADDRESS = 14 };

static incident posted;
static device_fault fault = {.dump = {.exception = ILLEGAL_ADDRESS,
                                      .major = 9,
                                      .kernel = "_Z5scalePf",
                                      .has_thread = true,
                                      .block = {3},
                                      .has_shared_bytes = true,
                                      .shared_bytes = 256,
                                      .thread_count = 32,
                                      .threads = {{.index = {64}}}},
                             .stack = {1, {{"scale.cu", 7, {"scale"}}}},
                             .has_instruction = true,
                             .access = {.kind = READ_ACCESS, .space = GLOBAL_SPACE, .bytes = 4}};

static const char *json_for(const thread_address *culprit, const char *library) {
  static incident_view view = {.incident = &posted, .device_fault = &fault};
  static cucheck__page page;
  cucheck_report report;
  cucheck__begin_report(&report, "main.cu", 1, "", CUCHECK_CUDA, 0);
  explain_device_code(&report, &view, culprit, library);
  cucheck__write(&page, &report, CUCHECK__JSON);
  return page.text;
}

static const char *json(void) { return json_for(NULL, NULL); }

// Threads 64 and 65 have these addresses.
static void prove(uint64_t first, uint64_t second) {
  fault.access.count = 2;
  fault.access.threads[0] = (thread_address){{64}, first};
  fault.access.threads[1] = (thread_address){{65}, second};
}

Test(device_findings, give_the_line_its_callers_and_the_warp) {
  fault.stack = (device_stack){
      3, {{"scale.cu", 2, {"ns::load"}, true}, {"scale.cu", 5, {"row"}, false}, {"scale.cu", 9, {"scale"}, false}}};
  expect_match(json(), "\"scale.cu\",\"line\":2,.*\"code\":700.*scale met an illegal address, in a "
                       "read of global memory.*in load, inlined at scale.cu:5.*in row, called from "
                       "scale.cu:9.*block \\(3, 0, 0\\), in the warp of thread \\(64, 0, 0\\)");
}

Test(device_findings, say_null_only_of_an_address_near_it) {
  prove(0x7f0000000000, 0);
  expect_match(json(), "the address was NULL\".*\\), thread \\(65,");
  prove(0x7f0000000000, 35);
  expect_match(json(), "NULL plus 35 bytes");
  prove(0x7f0000000000, 0x7f0000000004);
  expect_no_match(json(), "NULL");
  expect_match(json(), "in the warp of");
  expect_match(json_for(&fault.access.threads[1], NULL), "\\), thread \\(65,");
}

Test(device_findings, find_the_misaligned_thread) {
  fault.dump.exception = MISALIGNED;
  prove(0x10, 0x7f0000000002);
  expect_match(json(), "\"code\":716.*0x7f0000000002, which is not a multiple of 4.*thread \\(65,");
}

Test(device_findings, count_shared_memory_from_the_programs_first_byte) {
  fault.dump.exception = OUT_OF_RANGE;
  fault.access.space = SHARED_SPACE;
  prove(1024 + 252, 1024 + 256);
  expect_match(json(), "at byte 256 of shared.*thread \\(65,");
  prove(1024, (uint32_t)-1024);
  expect_match(json(), "at byte -2048 of shared");
  fault.dump.major = 8;
  prove(252, 256);
  expect_match(json(), "at byte 256 of shared");
  fault.dump.has_clusters = true;
  expect_no_finding(json(), "shared_offset");
}

Test(device_findings, tell_a_stack_overflow_from_a_bad_index) {
  fault.dump.exception = OUT_OF_RANGE;
  fault.access.space = LOCAL_SPACE;
  expect_no_finding(json(), "stack_overflow");
  fault.access.in_stack = true;
  expect_match(json(), "\"stack_overflow\".*\"raise_stack\"");
}

Test(device_findings, point_to_the_heap_unless_the_address_clears_it) {
  expect_no_finding(json(), "device_heap");
  fault.dump.uses_heap = true;
  expect_finding(json(), "device_heap");
  prove(0x7f0000000000, 8);
  expect_finding(json(), "device_heap");
  prove(0x7f0000000000, 0x7f0000000008);
  expect_no_finding(json(), "device_heap");
}

Test(device_findings, correct_only_the_status_of_an_assert) {
  cr_expect_eq(status_of_fault(&fault, cudaErrorLaunchFailure), cudaErrorLaunchFailure);
  cr_expect_eq(status_of_fault(&fault, 0), cudaErrorIllegalAddress);
  fault.dump.exception = FAILED_ASSERT;
  cr_expect_eq(status_of_fault(&fault, cudaErrorLaunchFailure), cudaErrorAssert);
}

#define ID_IN_BRACKETS(id, meaning) "<" #id ">"

Test(device_findings, have_words_and_a_declared_id_for_every_exception) {
  for (unsigned number = 0; number <= USER_STACK_OVERFLOW; number++) {
    char id[64];
    const gpu_exception *known = find_exception(number);
    cr_assert(known && known->status, "exception %u", number);
    snprintf(id, sizeof id, "<%s>", known->id);
    cr_expect(strstr(DEVICE_FINDINGS(ID_IN_BRACKETS), id), "%s", id);
  }
  fault.dump.exception = 99;
  expect_match(json(), "\"code\":719.*exception 99");
}

Test(device_findings, keep_a_librarys_kernel_private) {
  fault.stack.frames[0].line = 0;
  expect_match(json(), "\"main.cu\".*-lineinfo");
  expect_match(json_for(NULL, "cuFFT"), "a kernel of cuFFT met an illegal address");
  expect_no_match(json_for(NULL, "cuFFT"), "scale|thread|lineinfo");
}

Test(device_findings, name_the_function_where_there_is_no_line_or_no_kernel) {
  fault.stack = (device_stack){1, {{.function = {"put"}}}};
  expect_match(json(), "scale, in put, met");
  *fault.dump.kernel = 0;
  expect_match(json(), "\"put met");
}

Test(device_findings, name_the_users_function_in_a_kernel_of_thrust) {
  cucheck__copy(fault.dump.kernel, sizeof fault.dump.kernel, "_ZN3cub6detail16transform_kernelEv");
  fault.stack = (device_stack){1, {{"scale.cu", 7, {"lookup::operator()"}, true}}};
  expect_match(json(), "\"lookup::operator\\(\\) met");
}

Test(device_findings, are_not_headed_by_a_line_of_a_library) {
  fault.stack = (device_stack){1, {{"/usr/include/cub/sort.cuh", 390, {"cub::sort"}, false}}};
  expect_match(json(), "\"file\":\"main.cu\".*\"library_line\".*sort.cuh:390");
  expect_no_finding(json(), "no_line_information");
}

Test(device_findings, say_what_launched_a_child_and_when_nvdisasm_is_missing) {
  expect_no_match(json(), "device_launch|no_disassembly");
  fault.dump.launched_by_device = true;
  fault.has_instruction = false;
  expect_match(json(), "\"device_launch\".*\"no_disassembly\".*sm_90");
}
