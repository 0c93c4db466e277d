# SPDX-License-Identifier: GPL-2.0-only
# What must hold before the patched modules replace a kernel's own. Each preinst has a copy.

# tell PRIORITY MESSAGE: in apt's output and in the journal.
tell() {
	echo "connectx-@SERIES@: $2" >&2
	logger -t connectx-@SERIES@ -p "$1" -- "$2" 2>/dev/null || true
}

# because CAUSE CURE: how a check fails.
because() {
	CAUSE=$1 CURE=$2
	return 1
}

# has_no_rival RELEASE: a mixture of two RDMA stacks does not load.
has_no_rival() {
	local file name owner=''

	file=$(find "/lib/modules/$1/" \( -path "*/$1/kernel" -o -path '*/updates/connectx' \) -prune -o \
		-regextype egrep -regex '.*/(@MODULE_NAMES@)\.ko(\.[a-z]+)?' -print -quit 2>/dev/null) || true
	[[ -n $file ]] || return 0
	name=$(compgen -G "/var/lib/dkms/[!.]*/kernel-$1-*/module/${file##*/}" | cut -d / -f 5 | head -n 1) || true
	[[ -z $name ]] || owner=$(readlink -f "/var/lib/dkms/$name"/*/source | head -n 1)
	owner=$(dpkg-query -S "${owner:-$file}" "/usr$file" 2>/dev/null | sed -n '1s/: .*//p') || true
	if [[ -n $owner ]]; then
		because "the package $owner has its own $file" "Remove $owner"
	else
		because "$file is not Debian's" "Remove what installed that file${name:+, the DKMS module $name}"
	fi
}

needs_signatures() {
	grep -qsx Y /sys/module/module/parameters/sig_enforce ||
		grep -qsE '\[(integrity|confidentiality)\]' /sys/kernel/security/lockdown ||
		[[ $(od -An -j 4 -t u1 /sys/firmware/efi/efivars/SecureBoot-* 2>/dev/null) == *1 ]]
}

# is_trusted KEY_ID CERTIFICATE: a key that only waits to be enrolled is not in the kernel's keyrings.
is_trusted() {
	needs_signatures || return 0
	[[ $1 != none ]] || because "Secure Boot needs signed modules, and DKMS could not sign these" \
		"Correct mok_signing_key and mok_certificate in /etc/dkms/framework.conf, remove the package, and install it again" || return
	grep -qsE " asymmetri .*: (00)?$1: X509" /proc/keys ||
		because "Secure Boot would reject the modules, whose key is not enrolled" \
			"Run \"mokutil --import $2\", reboot, and confirm the key at the console"
}

# refuse NEXT_STEP: for a preinst.
refuse() {
	tell err "refusing to install, because $CAUSE. $CURE. $1."
	exit 1
}
