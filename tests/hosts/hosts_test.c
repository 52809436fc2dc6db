#include "tests/support/support.h"

// CUDA then fails to start, whether or not the machine has a GPU.
#define NO_DEVICE "CUDA_VISIBLE_DEVICES=-1 "
#define NO_DEVICE_CODE "\"code\":(34|35|100),"
#define JSON "CUCHECK_FORMAT=json "

Test(exception, unwinds_to_the_catch) {
  outcome result = run(NO_DEVICE JSON "$BUILD/examples/hosts/exception");
  cr_expect_eq(result.status, 2);
  cr_expect_str_empty(result.err);
  expect_match(result.out, "^caught: .*" NO_DEVICE_CODE);
}

Test(exception, goes_on_after_a_failed_allocation) {
  need_gpu();
  outcome result = run(JSON "$BUILD/examples/hosts/exception");
  cr_expect_eq(result.status, 0, "%s%s", result.out, result.err);
  expect_match(result.out, "^caught: .*\"code\":2,.*\"state\":\"usable\".*working with 1048576 bytes");
  cr_expect_eq(occurrences(result.out, "caught:"), 1);
}

static outcome octave(const char *environment, const char *script) {
  need_program("mkoctfile");
  need_program("octave-cli");
  return run("%s octave-cli --norc --no-history --path $BUILD/examples/hosts --eval '%s'", environment, script);
}

Test(mex, raises_errors_and_survives_being_unloaded) {
  outcome result = octave(NO_DEVICE JSON, "for i = 1:4\n"
                                          "  try gpu_norm([3 4]); catch e; disp([e.identifier e.message]); end\n"
                                          "  if i == 2; clear gpu_norm; end\n"
                                          "end\n"
                                          "disp(6 * 7)");
  cr_expect_eq(result.status, 0, "%s", result.err);
  cr_expect_eq(occurrences(result.out, "gpu_norm:cuda"), 4, "%s", result.out);
  cr_expect_eq(occurrences(result.out, "CHECK(cudaMalloc("), 4);
  expect_match(result.out, NO_DEVICE_CODE ".*\n42\n$");
  expect_no_match(result.err, "\"findings\"");
}

Test(mex, refuses_other_arguments) {
  outcome result = octave("", "for x = {{}, {1, 2}, {single(1)}, {1i}, {sparse(1)}}\n"
                              "  try gpu_norm(x{1}{:}); catch e; disp(e.identifier); end\n"
                              "end");
  cr_expect_eq(occurrences(result.out, "gpu_norm:usage"), 5, "%s%s", result.out, result.err);
}

Test(mex, computes_on_a_gpu) {
  need_gpu();
  outcome result = octave("", "printf(\"%g %g\", gpu_norm([3 4]), gpu_norm([5; 12]))");
  cr_expect_str_eq(result.out, "5 13", "%s%s", result.out, result.err);
}

// Two ranks on the loopback interface. These settings are Open MPI's, and other launchers ignore them.
static outcome mpirun(const char *environment, const char *program) {
  need_program("mpicc");
  need_program("mpirun");
  return run("%s " JSON "TMPDIR=$SCRATCH OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
             "OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe "
             "OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_btl=self,tcp OMPI_MCA_pml=ob1 "
             "OMPI_MCA_coll=basic,libnbc,self mpirun -n 2 %s",
             environment, program);
}

#define MPI_JOB "$BUILD/examples/hosts/mpi_job "
#define TRACE "$BUILD/cucheck trace -- "

static void need_trace(void) {
  need_gpu();
  need_program("$BUILD/cucheck");
}

Test(mpi, one_failing_rank_ends_the_job) {
  outcome result = mpirun(NO_DEVICE, MPI_JOB "16");
  cr_expect_eq(result.status, 3, "exit %d\n%s", result.status, result.err);
  cr_expect_eq(occurrences(result.err, "\"findings\""), 1, "%s", result.err);
  expect_match(result.err, NO_DEVICE_CODE ".*\"rank\":1,\"process\":[1-9][0-9]*,\"host\":\"[^\"]");
  expect_no_match(result.out, "workers used");
}

Test(mpi, a_correct_job_under_trace_reports_nothing) {
  need_trace();
  outcome result = mpirun("", TRACE MPI_JOB "16");
  cr_expect_eq(result.status, 0, "exit %d\n%s", result.status, result.err);
  expect_match(result.out, "used 16 MiB");
  // Rank 0 makes no CUDA call, which its command notes.
  cr_expect_eq(occurrences(result.err, "\"findings\""), occurrences(result.err, "no_cuda_call"), "%s", result.err);
}

Test(mpi, a_failing_rank_under_trace_ends_the_job) {
  need_trace();
  outcome result = mpirun("", TRACE MPI_JOB "1000000000");
  cr_expect_eq(result.status, 3, "exit %d\n%s", result.status, result.err);
  expect_match(result.err, "\"code\":2,[^\n]*\"rank\":1,");
}

Test(mpi, trace_names_each_rank) {
  need_trace();
  // The shell's success keeps mpirun from ending the slower rank before it has reported.
  outcome result = mpirun("", "sh -c '" TRACE "$BUILD/tests/hosts/unchecked; true'");
  expect_match(result.err, "unchecked\\.c[^\n]*\"rank\":0,");
  expect_match(result.err, "unchecked\\.c[^\n]*\"rank\":1,");
}
