# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The whole queue compiles with clang, for arm64, built in.

. "$TOP/scripts/check.d/lib/compile.sh"

TIER=slow
SCOPE=queue
CONFIGURATION=arm64-clang
OPTIONS=(CONFIG_ARM64=y CONFIG_CC_IS_CLANG=y '# CONFIG_MODULES is not set')

# Mainline needs clang 17, and Debian 12's default is 14.
LLVM_SUFFIX=-19
command -v "clang$LLVM_SUFFIX" >/dev/null || [[ -e /etc/debian_version ]] || LLVM_SUFFIX=
COMPILER=clang$LLVM_SUFFIX
TOOLCHAIN=(ARCH=arm64 "LD=ld.lld$LLVM_SUFFIX")
TOOLS+=" $COMPILER ld.lld$LLVM_SUFFIX"
