# SPDX-License-Identifier: GPL-2.0-only
# What a benchmark may edit and empty, in place of the user's checkout and cache.

# Sets PROJECT, and PROJECT_SERIES to its copy of the series.
copy_checkout() {
	PROJECT=$WORK/project
	# shellcheck disable=SC2034 # for the benchmarks
	PROJECT_SERIES=$(TOP=$PROJECT series_of "$BASE")
	mkdir "$PROJECT"
	cp -a "$TOP"/{Makefile,scripts,selftests,tools,patches,series,MAINTAINERS.snippet} "$PROJECT"
}

# use_empty_cache [DOWNLOAD...]: for the scripts that run from now on. It has only the downloads.
use_empty_cache() {
	local name

	XDG_CACHE_HOME=${CACHE%/*} source_of "$BASE" >/dev/null
	for name; do
		XDG_CACHE_HOME=${CACHE%/*} "$TOP/scripts/fetch" "$name" >/dev/null
	done
	export XDG_CACHE_HOME=$WORK/cache XDG_DATA_HOME=$WORK/data
	rm -rf "$XDG_CACHE_HOME" "$XDG_DATA_HOME"
	mkdir -p "$XDG_CACHE_HOME/connectx-series"
	ln -s "$CACHE/src" "$XDG_CACHE_HOME/connectx-series/"
}
