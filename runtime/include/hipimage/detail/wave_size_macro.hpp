// HIP's headers before version 7 need a macro that clang 22 has dropped. The build includes this
// file ahead of every source for such a pair.
#pragma once

#if !defined(__AMDGCN_WAVEFRONT_SIZE)
// The compiler offers this builtin for waves of 32 lanes alone.
#if defined(__AMDGCN__) && __has_builtin(__builtin_amdgcn_ballot_w32)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#define __AMDGCN_WAVEFRONT_SIZE__ __AMDGCN_WAVEFRONT_SIZE
#endif
