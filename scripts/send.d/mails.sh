# SPDX-License-Identifier: GPL-2.0-only
# Puts the mails into OUT/SUBMISSION/. Only a file whose checksum is on record is ever
# replaced or removed. The records lie apart, as git send-email takes a whole folder.

# Prints the checksums and names of the mails in a folder.
mail_sums() (
	shopt -s nullglob
	[[ -d $1 ]] || return 0
	cd "$1" || exit
	for mail in *.eml; do
		if [[ -f $mail && ! -L $mail ]]; then
			sha256sum -- "$mail"
		else
			echo "none  $mail"
		fi
	done
)

refuse_foreign_mails() {
	local name folder record line

	for name in "${CHOSEN[@]}"; do
		folder=$OUT/$name record=$OUT_RECORDS/$name.sha256
		[[ -d $folder || (! -e $folder && ! -L $folder) ]] ||
			die "$folder is in the way of the mails: move it, or choose another OUT"
		while read -r line; do
			grep -qsxFe "$line" "$record" ||
				die "$folder/${line#*  } was edited, or not written by make send:" \
				    "move it, or choose another OUT"
		done < <(mail_sums "$folder")
	done
}

# remove_mails SUBMISSION: refuse_foreign_mails has seen to it that all are ours.
remove_mails() {
	rm -f -- "$OUT/$1"/*.eml "$OUT_RECORDS/$1.sha256"
}

# store_mails SUBMISSION
store_mails() {
	local new=$OUT_RECORDS/new-mails

	mkdir -p "$OUT/$1"
	rm -rf "$new"
	cp -r "$SCRATCH/out/$1" "$new"
	remove_mails "$1"
	mail_sums "$new" >"$OUT_RECORDS/$1.sha256"
	mv -- "$new"/*.eml "$OUT/$1/"
	rmdir "$new"
}
