#!/usr/bin/env bash
# exports.sh LIBRARY_FOLDER: the libraries have versioned SONAMEs, and export only their interface.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
folder=$1

# exports_only LIBRARY PATTERN
exports_only() {
  nm --dynamic --defined-only --demangle "$1" | cut -d' ' -f3- >symbols
  [[ -s symbols ]] || fail "$1 exports nothing"
  if grep -vE "$2" symbols; then fail "$1 exports the above"; fi
}

for library in "$folder"/*/libhipimage.so "$folder"/libhipimage_{drop_in,hook,sim,vulkan}.so; do
  expect 0 "soname: [$(basename "$library").0]" readelf --dynamic "$library"
done

classes='Bindings|ExternalMemory|FrameReceiver|Image|ImageView|Kernel|Module|TextureObject'
for library in "$folder"/*/libhipimage.so; do
  exports_only "$library" "^hipimage::(($classes)::|(detail::checked::)?[a-z_]+\\()|^hipimage[A-Z]|^__hipimage_hip|for hipimage::Error$|^hip(Create|Destroy)SurfaceObject"
done
exports_only "$folder/libhipimage_vulkan.so" '^hipimage::vulkan::(FrameSender::|[a-z_]+\()|for hipimage::Error$'
exports_only "$folder/libhipimage_hook.so" '^(dlsym|amd_comgr_do_action|hipimage_hook_use_drop_in)$'
exports_only "$folder/libhipimage_drop_in.so" '^(dlsym|amd_comgr_do_action)$|^hipimage_hook_|^hip[A-Z]'
for library in "$folder"/llvm*/libhipimage_passes.so; do
  exports_only "$library" '^hipimage_run_passes$'
done
for library in "$folder"/llvm*/libhipimage_plugin.so; do
  exports_only "$library" '^(llvmGetPassPluginInfo|hipimage_llvm)$'
done
