# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The kernel's make htmldocs has nothing new to say about the touched folders of Documentation/.

TIER=slow
INPUT=files
USES_SOURCE=true
TOOLS='make perl python3 sphinx-build'

# A page may refer to what another patch adds.
identify() {
	sphinx-build --version
	diff_trees "$ROOT" "$TIP" -- Documentation
}

# sphinx_dir FILE: prints the smallest folder that Sphinx can build alone and that shows it.
# ABI files belong to admin-guide, which takes minutes, so its pages on them get a folder of their own.
sphinx_dir() {
	local folder=${1%/*} kind

	if [[ $1 =~ ^Documentation/ABI/(stable|testing|obsolete|removed)/ ]]; then
		kind=${BASH_REMATCH[1]} folder=Documentation/.abi-$kind
		mkdir -p "$folder"
		awk 'FNR == 1 { print "" } 1' Documentation/admin-guide/abi-"$kind"*.rst >"$folder/index.rst"
	fi
	until [[ -f $folder/index.rst || $folder == Documentation ]]; do
		folder=${folder%/*}
	done
	realpath --relative-to=Documentation "$folder"
}

# is_artefact WARNING: of a folder that is built alone. Its links to other folders look broken,
# and the first page that names an ABI file gets the warnings of them all.
is_artefact() {
	if [[ $1 =~ unknown\ document:\ \'?/([^\'\ ]+) ]]; then
		[[ -f Documentation/${BASH_REMATCH[1]}.rst ]]
	elif [[ $1 =~ undefined\ label:\ \'?([^\'\ ]+) ]]; then
		grep -rqixF --include='*.rst' ".. _${BASH_REMATCH[1]}:" Documentation
	else
		[[ $1 =~ Documentation/ABI/[^\ ]+:[0-9] ]] && ! grep -qFf "$WORK/files" <<<"$1"
	fi
}

# warnings COMMIT FOLDER...
warnings() {
	local folder out line

	use_source "$1"
	for folder in "${@:2}"; do
		[[ -f Documentation/$folder/index.rst ]] || continue
		out=$(mktemp -dp "$WORK")
		env -i PATH="$PATH" LC_ALL=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 make -s PYTHONPYCACHEPREFIX= \
			SPHINXDIRS="$folder" BUILDDIR="$out" SPHINXOPTS="-q -j$JOBS -w $out/warnings" htmldocs >&2
		sed -n "s|$(pwd -P)/||g; /WARNING\|ERROR\|CRITICAL/p" "$out/warnings" | sort -uV |
			while IFS= read -r line; do
				is_artefact "$line" || printf '%s\n' "$line"
			done
	done
}

judge() {
	local file folders

	change_diff --name-only Documentation >files
	[[ -s files ]] || not_applicable
	use_source "$AFTER"
	while read -r file; do
		sphinx_dir "$file"
	done <"$WORK/files" | sort -u >"$WORK/folders"
	mapfile -t folders <"$WORK/folders"
	warnings "$AFTER" "${folders[@]}" >"$WORK/after"
	[[ -s $WORK/after ]] || return 0
	warnings "$BEFORE" "${folders[@]}" >"$WORK/before"
	added_findings "$WORK/before" "$WORK/after"
}
