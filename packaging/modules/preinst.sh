# SPDX-License-Identifier: GPL-2.0-only
# A fresh install is refused until the key is enrolled.
if [[ $1 == install ]]; then
	is_trusted @KEY_ID@ connectx-@KEY_ID@.der ||
		refuse "make package wrote that file beside this package. Then install it again"
fi
