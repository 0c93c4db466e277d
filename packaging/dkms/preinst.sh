# SPDX-License-Identifier: GPL-2.0-only
if [[ $1 == install ]]; then
	find_key
	is_trusted "$(key_id)" "$CERTIFICATE" || refuse "Then install this package again"
fi
