// HIP's older headers count on the compiler to declare these, which clang 23 no longer does.
#if defined(__HIP__)
extern "C" __attribute__((device)) double __ocml_ceil_f64(double);
extern "C" __attribute__((device)) double __ocml_floor_f64(double);
extern "C" __attribute__((device)) double __ocml_rint_f64(double);
#endif
