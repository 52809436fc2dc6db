// What the reporting code needs of the C library. On Windows that leaves out windows.h, whose
// macros would change the user's file.
#pragma once
#include <errno.h>
#include <time.h>

#ifdef _WIN32
#include <intrin.h>
#include <process.h>
#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) unsigned long __stdcall GetCurrentThreadId(void);
__declspec(dllimport) void __stdcall Sleep(unsigned long milliseconds);
#ifdef __cplusplus
}
#endif
#else
#include <execinfo.h>
#include <poll.h>
#include <pthread.h>
#include <sys/utsname.h>
#include <unistd.h>
#endif
