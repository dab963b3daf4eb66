"""Tests of the passes, the assembly, the errors and the hook, for one ROCm stack.

tests/compiler/CMakeLists.txt runs this once for each stack and passes the parameters.
"""

import os
import re
import subprocess

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = "hipimage"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".hip", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = params["work"]
config.environment["PATH"] = params["llvm_bin"] + os.pathsep + config.environment["PATH"]
config.environment["HIPIMAGE_HIP"] = params["hip_major"]

config.available_features.update(params["gpus"].split(","))
config.available_features.add("hip" + params["hip_major"])
config.available_features.add("comgr" + params["comgr"].split(".")[-1])
# llvm21+ and the like.
version = subprocess.check_output([params["clang"], "-dumpversion"], text=True)
llvm = int(re.split(r"\D", version)[0])
config.available_features.update(f"llvm{major}+" for major in range(15, llvm + 1))
for optional in ("other_plugin", "comgr_compile"):
    if params.get(optional):
        config.available_features.add(optional)

stock = "{clang} -x hip -std=c++17 -Wall -Wextra -Werror {flags} -I{include}".format(**params)
with_plugin = stock + " -fpass-plugin=" + params["plugin"]
assembly = " --cuda-device-only -S -o -"
code_object = " --cuda-device-only --no-gpu-bundle-output -c"

# A name comes before any that is a prefix of it.
config.substitutions = [
    ("%opt", "opt -S -load-pass-plugin=" + params["plugin"]),
    ("%stock_assembly", stock + assembly),
    ("%stock", stock),
    ("%assembly", with_plugin + assembly),
    ("%code_object", with_plugin + code_object),
    ("%hipimage", params["command"]),
    ("%hiprtc", params["hiprtc_compile"]),
    ("%comgr_compile", params.get("comgr_compile", "")),
    ("%hooked", params["command"] + " run --"),
    ("%hook", params["hook"]),
    ("%dlsym_probe", params["dlsym_probe"]),
    ("%other_plugin", params.get("other_plugin", "")),
    ("%gpu", "gfx1201" if "gfx1201" in config.available_features else "gfx1030"),
    ("%wave64", params["wave64"]),
    ("%instinct", params.get("instinct", "gfx90a")),
    ("%include", params["include"]),
    ("%host_cxx", "{host_cxx} -std=c++17 -Wall -Wextra -Werror -D__HIP_PLATFORM_AMD__ "
                  "-idirafter {hip_include} -I{include}".format(**params)),
]
