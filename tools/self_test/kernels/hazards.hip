// Shows whether a compiler works around two faults of the hardware. It needs no header and no
// plugin, and is never run: cmake/Hazards.cmake and the doctor look for a wait in its code.

#if defined(__GFX12__)

// After a vector instruction has read a scalar register, a later read may miss a write to it. The
// workaround is an s_wait_alu.
extern "C" __attribute__((global)) void probe(volatile int* value, int count) {
#pragma nounroll
  for (int i = 0; i < count; ++i) *value = *value * i;
}

#else

using Image = int __attribute__((ext_vector_type(8)));
using Sampler = int __attribute__((ext_vector_type(4)));

__attribute__((device)) float sample(int channels, float x, Image, Sampler, bool, int,
                                     int) __asm__("llvm.amdgcn.image.sample.lz.1d.f32.f32");

// On gfx1150 to gfx1152, a nearest sample may return before an earlier sample to the same register.
// The workaround is an s_waitcnt between the two.
extern "C" __attribute__((global)) void probe(Image image, Sampler sampler, float* out) {
  const unsigned lane = __builtin_amdgcn_workitem_id_x();
  float texel = sample(1, float(lane), image, sampler, false, 0, 0);
  if (lane > 1) texel = sample(2, float(lane), image, sampler, false, 0, 0);
  out[lane] = texel;
}

#endif
