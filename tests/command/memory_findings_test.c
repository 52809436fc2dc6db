// Findings about failed calls and memory, from constructed incidents.
#include "tests/command/constructed.h"
#include "tool/diagnose/types.h"

static const size_t GIB = (size_t)1 << 30;

Test(memory_findings, copies) {
  fail(FAILED_COPY, cudaErrorInvalidValue);
  posted.call.destination = (operand_facts){live(4000, 1000), DEVICE_SIDE, 3001};
  posted.call.source = (operand_facts){somewhere(CUCHECK__HOST), HOST_SIDE, 3001};
  expect_match(json(), "\"overrun\".*3001 bytes.*1000 bytes.*4000 bytes.*solver.cu:20");
  posted.call.destination.bytes = 3000;
  expect_no_match(json(), "\"cause\"");
  posted.call.destination.expected = HOST_SIDE;
  posted.call.source.expected = DEVICE_SIDE;
  expect_match(json(), "\"wrong_side\".*cudaMemcpyHostToDevice");
  posted.call.destination.bytes = (size_t)-8;
  expect_match(json(), "\"negative_size\".* -8,");
}

Test(memory_findings, frees) {
  fail(FAILED_FREE, cudaErrorInvalidValue);
  posted.call.destination = (operand_facts){freed(), DEVICE_SIDE, 0};
  expect_match(json(), "\"double_free\".*solver.cu:30.*solver.cu:20");
  posted.call.destination.memory = live(64, 8);
  expect_finding(json(), "interior_free");
  posted.call.destination.memory = somewhere(CUCHECK__HOST);
  expect_finding(json(), "host_free");
  posted.call.destination = (operand_facts){live(64, 0), HOST_SIDE, 0};
  expect_match(json(), "\"wrong_free\".*with cudaFree\"");
}

static shortage_facts *run_out(size_t requested) {
  fail(FAILED_ALLOCATION, cudaErrorMemoryAllocation);
  posted.call.destination = (operand_facts){.expected = DEVICE_SIDE, .bytes = requested};
  posted.call.shortage = (shortage_facts){.free = GIB, .total = 80 * GIB, .used_before = GIB / 2};
  return &posted.call.shortage;
}

Test(memory_findings, totals_from_one_line_are_merged_and_the_rest_are_counted) {
  run_out(2 * GIB)->live = (memory_totals){
      {{2, 30 * GIB, 1}, {3, 20 * GIB, 500}, {3, 20 * GIB, 500}, {4, 5 * GIB, 2}, {5, GIB, 7}}, {0, 78 * GIB, 1013}};
  expect_match(json(), "\\(40 GiB\\) in 1000 live allocations, made at solver.cu:30.*"
                       "\\(30 GiB\\) in 1 live allocation,.*\\(3 GiB\\) in 10 made elsewhere");
  expect_no_match(json(), "processes");
}

Test(memory_findings, other_processes_are_named_only_for_what_was_gone_at_the_start) {
  shortage_facts *facts = run_out(2 * GIB);
  expect_finding(json(), "unaccounted_memory");
  expect_no_finding(json(), "other_processes");
  facts->used_before = 70 * GIB;
  expect_finding(json(), "other_processes");
  facts->live.all.bytes = 78 * GIB; // They have since let it go.
  expect_no_match(json(), "processes");
}

Test(memory_findings, guards_are_mentioned_only_if_they_made_the_difference) {
  run_out(2 * GIB)->guard_padding = GIB - 1;
  expect_no_finding(json(), "guard_padding");
  posted.call.shortage.guard_padding = GIB;
  expect_finding(json(), "guard_padding");
}

Test(memory_findings, a_wrapped_size_is_no_shortage) {
  run_out((size_t)INT32_MIN);
  expect_match(json(), "\"negative_size\".*-2147483648");
  expect_no_finding(json(), "shortage");
}

Test(memory_findings, a_check_lends_its_status_and_is_a_note_only_if_it_is_elsewhere) {
  run_out(2 * GIB);
  posted.check = (check_facts){.present = true,
                               .stops = true,
                               .library = CUCHECK_CUBLAS,
                               .status = CUCHECK__CODE(CUBLAS_STATUS_ALLOC_FAILED),
                               .line = 10,
                               .file = "src/solver.cu"};
  expect_match(json(), "CUBLAS_STATUS_ALLOC_FAILED");
  expect_no_match(json(), "cudaErrorMemoryAllocation|noticed_by_check");
  posted.check.line = 11;
  expect_match(json(), "noticed at src/solver.cu:11");
}

Test(memory_findings, the_headers_cause_is_shown_only_if_the_command_has_none) {
  fail(OTHER_FAILURE, cudaErrorInvalidValue);
  posted.check = (check_facts){.present = true,
                               .status = cudaErrorInvalidValue,
                               .findings = {{CUCHECK_CAUSE, "left_over", "an earlier call"},
                                            {CUCHECK_CAUSE, "narrow_pitch", "100%s too narrow"}}};
  expect_match(json(), "\"narrow_pitch\",\"text\":\"100%s too narrow");
  expect_no_finding(json(), "left_over");
  fail(FAILED_FREE, cudaErrorInvalidValue);
  posted.call.destination.memory = freed();
  expect_no_finding(json(), "narrow_pitch");
}

Test(memory_findings, a_kernel_is_a_suspect_for_slack_only_if_it_may_have_written_there) {
  post(MEMORY_FINDING, 0);
  posted.memory.allocation = live(1000, 0);
  posted.memory.first_changed = 1000;
  posted.memory.last_changed = 1003;
  launch_facts *launch = add_launch(4, somewhere(CUCHECK__NULL));
  expect_match(json(), "\"line\":20,.*\"overrun\".*1000 to 1003.*--align 8");
  expect_match(json(), "\"suspect\".*solver.cu:40: scale.*256 threads for 250 elements");
  launch->shape.grid.side[0] = 3;
  expect_match(json(), "\"note\".*192 threads for 250 elements");
  launch->shape.grid.side[0] = 4;
  launch->words[1] = launch->words[0];
  launch->words[0] = 0;
  expect_match(json(), "argument 2 \\(float const\\*\\)");
  expect_no_match(json(), "suspect");
}

Test(memory_findings, sizes_of_elements) {
  static const struct {
    const char *type;
    size_t size;
  } cases[] = {{"float*", 4},   {"double const*", 8}, {"unsigned char*", 1}, {"uchar3*", 3},
               {"float4*", 16}, {"__half2*", 4},      {"int**", 8},          {"unsigned long long*", 8},
               {"void*", 0},    {"float", 0},         {"point3*", 0},        {"*", 0},
               {"", 0}};
  for (int i = 0; i < CUCHECK__COUNT(cases); i++)
    cr_expect_eq(element_of(cases[i].type).size, cases[i].size, "%s", cases[i].type);
}
