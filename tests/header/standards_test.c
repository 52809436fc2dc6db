#include "tests/support/support.h"

#define INCLUDES " -I. -isystem $CUDA_INCLUDE "
#define STRICT " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wformat=2 -Werror" INCLUDES
#define REAL_CUDA " -L$CUDA_LIB -Xlinker -rpath=$CUDA_LIB -lcublas "

static void expect_standard(const char *compiler, const char *flags, const char *libraries) {
  const char *variants[] = {"-DHEADER_FIRST -DLEGACY_CUBLAS -DNDEBUG -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2", "-O0"};
  need_program(compiler);
  for (int i = 0; i < 2; i++)
    expect_quiet(run("%s %s %s tests/header/standards_program.c %s" REAL_CUDA "-o $SCRATCH/program && "
                     "CUDA_VISIBLE_DEVICES= $SCRATCH/program",
                     compiler, flags, variants[i], libraries));
}

#define HOST(name, compiler, flags) \
  Test(standards, name) { expect_standard(compiler, flags STRICT, "-lcudart"); }
HOST(gcc_c11, "gcc", "-std=c11")
HOST(clang_c11, "clang", "-std=c11")
HOST(gcc_cxx11, "g++", "-xc++ -std=c++11")
HOST(gcc_cxx17, "g++", "-xc++ -std=c++17")
HOST(gcc_cxx20, "g++", "-xc++ -std=c++20")
HOST(clang_cxx11, "clang++", "-xc++ -std=c++11")
HOST(clang_cxx17, "clang++", "-xc++ -std=c++17")
HOST(clang_cxx20, "clang++", "-xc++ -std=c++20")

#define NVCC(standard) \
  Test(standards, nvcc_cxx##standard) { \
    if (run("$NVCC --help | grep -q 'c++" #standard "'").status) cr_skip_test("nvcc lacks this standard"); \
    expect_standard("$NVCC", \
                    "-x cu -std=c++" #standard " -I. --extended-lambda -Werror all-warnings " \
                    "-Wno-deprecated-gpu-targets -Xcompiler -Wall,-Wextra,-Werror", \
                    ""); \
  }
NVCC(11)
NVCC(17)
NVCC(20)

// nvcc hands such files straight to the host's compiler.
#define THROUGH_NVCC(name, flags) \
  Test(standards, name) { \
    expect_standard("$NVCC", flags " -I. -Wno-deprecated-gpu-targets -Xcompiler -Wall,-Wextra,-Werror", ""); \
  }
THROUGH_NVCC(c_through_nvcc, "-x c")
THROUGH_NVCC(cxx_through_nvcc, "-x c++")
THROUGH_NVCC(c_through_nvcc_with_per_thread_streams, "-x c --default-stream per-thread")
THROUGH_NVCC(cxx_through_nvcc_with_per_thread_streams, "-x c++ --default-stream per-thread")

static const char *const languages[] = {"$CC -xc -std=c11", "$CXX -xc++"};

static outcome compile(int language, const char *before, const char *body) {
  return run("echo '%s\n#include \"cucheck.h\"\nvoid f(void) { %s; }' | %s" INCLUDES "-fsyntax-only -", before, body,
             languages[language]);
}

Test(standards, other_types_do_not_compile) {
  const char *bodies[] = {"CHECK(1)", "CHECK(\"text\")", "CHECK(cudaGetLastError() == cudaSuccess)", "SYNC_CHECK(1.0)",
                          "CUCHECK_WARN((enum cudaMemcpyKind)1)"};
  for (int language = 0; language < 2; language++) {
    expect_quiet(compile(language, "", "CHECK(cudaGetLastError())"));
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
      expect_match(compile(language, "", bodies[i]).err, "must return a CUDA library.*s status");
    // In C, an unsigned int matches every status type at once.
    expect_match(compile(language, "", "CHECK(1U)").err,
                 "must return a CUDA|multiple associations|compatible with [0-9]");
  }
}

static void expect_known_by_type(const char *header, const char *expression) {
  if (run("test -f $CUDA_INCLUDE/%s", header).status) cr_skip_test("no %s", header);
  for (int language = 0; language < 2; language++)
    expect_quiet(run("echo '#include \"cucheck.h\"\n#include <%s>\nvoid f(void) { CHECK(%s); }' | %s" INCLUDES
                     "-fsyntax-only -",
                     header, expression, languages[language]));
}

#define KNOWS(library, expression) \
  Test(standards, knows_the_status_of_##library) { expect_known_by_type(#library ".h", expression); }
KNOWS(curand, "(curandStatus_t)0")
KNOWS(cusparse, "(cusparseStatus_t)0")
KNOWS(cusolverDn, "(cusolverStatus_t)0")
KNOWS(nvrtc, "(nvrtcResult)0")
KNOWS(cublasLt, "cublasLtDestroy(0)")
KNOWS(nccl, "(ncclResult_t)0")
KNOWS(cudnn, "(cudnnStatus_t)0")

Test(standards, a_taken_name_stops_the_build) {
  expect_match(compile(0, "#define CHECK(x) x", "").err, "error.*CUCHECK_NO_SHORT_NAMES");
  expect_quiet(compile(0, "#define CHECK(x) (void)x\n#define CUCHECK_NO_SHORT_NAMES", "CHECK(1); CUCHECK_SYNC()"));
}

Test(standards, cxx_takes_the_header_inside_extern_c) {
  expect_quiet(compile(1, "extern \"C\" {\n#include \"cucheck.h\"\n}", "CHECK(cudaGetLastError())"));
}

Test(standards, another_librarys_status_cannot_be_allowed) {
  for (int language = 0; language < 2; language++)
    expect_match(compile(language, "#include <cufft.h>", "CUCHECK_ALLOW(cufftDestroy(0), (cudaError_t)600)").err,
                 "another library");
}

static void write_source(const char *file, const char *code) {
  expect_quiet(run("echo '#include \"cucheck.h\"\n%s' > $SCRATCH/%s", code, file));
}

Test(standards, guards_survive_a_redefined_printf) {
  write_source("a.cu", "__global__ void k(int *p) { CUCHECK_ASSERT(p); }\nvoid f() { printf(); }");
  expect_quiet(run("echo 'void host_only();\n#include <cstdio>\n#define printf host_only' > $SCRATCH/mex.h && "
                   "$NVCC -I. -include $SCRATCH/mex.h -Wno-deprecated-gpu-targets -c $SCRATCH/a.cu -o $SCRATCH/a.o"));
}

Test(standards, guards_work_in_constexpr_and_checks_are_known_not_to_return) {
  write_source("a.cu", "__host__ __device__ constexpr int at(int i) { return CUCHECK_INDEX(i, 4); }\n"
                       "static_assert(at(3) == 3, \"\"); __global__ void k() { at(threadIdx.x); }\n"
                       "void f() { int g, b; CHECK(cudaOccupancyMaxPotentialBlockSize(&g, &b, k)); k<<<g, b>>>(); }");
  expect_quiet(
      run("$NVCC -I. -O2 -Xcompiler -Wall,-Werror -Wno-deprecated-gpu-targets -c $SCRATCH/a.cu -o $SCRATCH/a.o"));
}
