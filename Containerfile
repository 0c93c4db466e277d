# SPDX-License-Identifier: GPL-2.0-only
# For hosts that are not Debian: see "Other hosts" in docs/vm.md.
FROM debian:12
RUN apt-get update && apt-get install --yes --no-install-recommends make
WORKDIR /project
