/* For tests under wine 8 only: it lacks bcryptprimitives.dll, from which Rust's standard library takes random bytes. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) { return RtlGenRandom(data, (ULONG)length); }
