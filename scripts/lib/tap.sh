# SPDX-License-Identifier: GPL-2.0-only
# Prints a suite's results as TAP, with the plan at the end.

tap_count=0
tap_failures=0

# tap ok|"not ok" TEXT
tap() {
	echo "$1 $((++tap_count)) $2"
	[[ $1 == ok ]] || ((++tap_failures))
}

tap_end() {
	echo "1..$tap_count"
	((tap_failures == 0))
}
