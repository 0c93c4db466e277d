# SPDX-License-Identifier: GPL-2.0-only
# The key with which DKMS signs.

# Sets KEY and CERTIFICATE. DKMS would make them only at its first build, too late to enrol them first.
find_key() {
	local file mok_signing_key='' mok_certificate=''

	set +u
	for file in /etc/dkms/framework.conf /etc/dkms/framework.conf.d/*.conf; do
		# shellcheck source=/dev/null
		[[ ! -f $file ]] || . "$file"
	done
	set -u
	KEY=${mok_signing_key:-/var/lib/dkms/mok.key} CERTIFICATE=${mok_certificate:-/var/lib/dkms/mok.pub}
	[[ $KEY != pkcs11:* && ! -e $KEY && ! -e $CERTIFICATE ]] || return 0
	mkdir -p "${KEY%/*}" "${CERTIFICATE%/*}"
	openssl req -new -x509 -nodes -days 36500 -newkey rsa:2048 -subj '/CN=DKMS module signing key' \
		-addext extendedKeyUsage=codeSigning -keyout "$KEY" -outform DER -out "$CERTIFICATE" 2>/dev/null
}

# What /proc/keys calls it: its subject key identifier, or else its serial number.
key_id() {
	{ openssl x509 -in "$CERTIFICATE" -noout -ext subjectKeyIdentifier 2>/dev/null | sed 1d && key_serial; } |
		sed -n '1{s/[ :]//g; s/.*/\L&/p}'
}

key_serial() {
	openssl x509 -in "$CERTIFICATE" -noout -serial | cut -d = -f 2
}
