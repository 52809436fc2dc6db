#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

static outcome mistake_of(const char *story) {
  need_gpu();
  outcome result = run("CUCHECK_FORMAT=json $BUILD/examples/%s", story);
  cr_expect_eq(result.status, 1, "%s%s", result.out, result.err);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "not one report:\n%s", result.err);
  return result;
}

static const char *output_of(const char *command) {
  need_gpu();
  outcome result = run("$BUILD/examples/%s", command);
  cr_expect(!result.status && !*result.err, "exit %d\n%s%s", result.status, result.out, result.err);
  return result.out;
}

// The commands run as they are written, in a folder that has only what a user would have.
Test(examples, each_builds_by_the_command_on_its_first_line) {
  outcome result = run("cp -r cucheck.h examples kernels $SCRATCH && cd $SCRATCH && "
                       "head -q -n 1 examples/*.c examples/*.cu | sed \"s|^// nvcc|$NVCC|\" |"
                       "xargs --max-lines=1 --max-procs=$(nproc) env && ls");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_match(result.out, "failed_alloc\n.*stray_byte\n");
}

Test(examples, first_shows_what_it_can_without_a_gpu) {
  outcome result = run("CUDA_VISIBLE_DEVICES= CUCHECK_FORMAT=json $BUILD/examples/first");
  cr_expect_eq(result.status, 0);
  expect_finding(result.err, "(no_driver|old_driver|hidden_devices)");
  expect_match(result.err, "\"library\":\"cufft\"");
}

Test(examples, first_shows_each_kind_of_report) {
  need_gpu();
  outcome result = run("CUCHECK_FORMAT=json $BUILD/examples/first");
  cr_expect_eq(result.status, 0);
  cr_expect_eq(occurrences(result.err, "\n"), 5, "%s", result.err);
  expect_match(result.out, "998001");
  expect_finding(result.err, "too_many_threads");
  expect_finding(result.err, "overrun");
  expect_finding(result.err, "memory");
  expect_finding(result.err, "suspicious_launch");
}

Test(examples, innocent_malloc) {
  const char *report = mistake_of("innocent_malloc").err, *fixed = output_of("innocent_malloc --fixed");
  expect_finding(report, "earlier_kernel");
  expect_match(report, "\"suspicious_launch\"[^}]*scale_spectrum[^}]*argument 2[^}]*NULL");
  expect_match(fixed, "255 .* 255\n");
}

Test(examples, empty_kernel) {
  const char *report = mistake_of("empty_kernel").err, *fixed = output_of("empty_kernel --fixed");
  expect_match(report, "\"too_many_threads\"[^}]*54000[^}]*1024");
  expect_finding(report, "swapped");
  expect_match(fixed, "60x30x30 .* 8x8x8");
}

Test(examples, stray_byte) {
  outcome mistake = mistake_of("stray_byte");
  const char *fixed = output_of("stray_byte --fixed");
  expect_match(mistake.out, "stray_byte.cu:[0-9]+: .* 16 .*0, 16.*156, 0, 0.*15, 0, 0");
  expect_match(mistake.err, "mark_rows<<<157, 64>>>");
  expect_match(fixed, "16 of 16");
}

Test(examples, failed_alloc) {
  const char *report = mistake_of("failed_alloc").err, *fixed = output_of("failed_alloc --fixed");
  expect_finding(report, "memory");
  expect_finding(report, "usable");
  expect_match(fixed, "2 4 6\n");
}

Test(examples, second_gpu) {
  const char *report = mistake_of("second_gpu").err, *fixed = output_of("second_gpu --fixed");
  expect_match(report, "[(]b, bytes[)].*\"unreachable_pointer\"");
  expect_match(fixed, "11-2i\n");
}

Test(examples, cross_correlation_recovers_the_shift) {
  const char *out = output_of("cross_correlation");
  cr_expect_eq(occurrences(out, "(17, 42, 5)"), 2, "%s", out);
}

Test(examples, diffusion_matches_the_heat_equation) {
  const char *out = output_of("diffusion $SCRATCH/slice.ppm");
  expect_match(out, "100 of 1000\n.*1000 of 1000\n");
  // The exact solution on the surface of a ball of radius r, once the dye has spread by sigma.
  double r = 60, sigma = sqrt(2 * 0.16 * 1000), expected = 255 * (0.5 - sigma / r / sqrt(2 * M_PI));
  int header = sizeof "P6\n960 240\n255\n" - 1, green_on_surface = header + 3 * (120 * 960 + 480 + 240 + 60) + 1;
  long green = strtol(run("od -An -tu1 -N1 -j%d $SCRATCH/slice.ppm", green_on_surface).out, NULL, 10);
  cr_expect_float_eq((double)green, expected, 2, "%ld, not %g", green, expected);
  cr_expect_eq(strtol(run("wc -c <$SCRATCH/slice.ppm").out, NULL, 10), header + 3 * 960 * 240);
}

Test(examples, refuse_an_unknown_argument) {
  cr_expect_eq(run("$BUILD/examples/stray_byte --fix").status, 2);
  cr_expect_eq(run("$BUILD/examples/diffusion").status, 2);
}
