# SPDX-License-Identifier: GPL-2.0-only
if [[ $1 == install ]]; then
	for folder in /lib/modules/@SERIES@.*; do
		has_no_rival "${folder##*/}" || refuse "Then install this package again"
	done
fi
