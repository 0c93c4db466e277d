# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/vm reads the results
# The command line of scripts/vm.

DEFAULT_TIMEOUT=600
MAX_SHARES=8

usage() {
	cat <<-EOT
		usage: scripts/vm [OPTION]... [-- COMMAND...]

		Boots the kernel, and runs COMMAND (or a shell) in it as root.

		  --base BASE                  the kernel and its queue
		  --unpatched                  without the queue
		  --submission NAME            mainline with only that one, and what it depends on; with
		                               --unpatched, only the latter
		  --debug                      with KASAN, UBSAN, lockdep and kmemleak
		  --debian                     Debian's own kernel, and the modules of "make package"
		  --root DIR                   the kernel that is installed in that root folder
		  --nic MODEL[,KEY=VALUE]...   add a card, such as mlx5,ports=2,speed=100000
		  --copy HOST_PATH:GUEST_PATH  put a file or folder into the guest
		  --share DIR                  show a folder to the guest, read-only, at the same path
		  --refusals FILE              write what the model refuses there, and do not fail for it
		  --timeout SECONDS            fail after this long; 0 is never ($DEFAULT_TIMEOUT, or 0 for
		                               a shell on a terminal)
		  --cpus N                     1 to 4 (2); one is much faster on a busy host
		  --kvm                        use KVM instead of emulation

		docs/vm.md has the rest.
	EOT
}

# The guest's path is the absolute one at the end, so the host's may hold colons.
add_copy() {
	local source=${1%:/*} target=/${1##*:/}

	[[ $1 == ?*:/* ]] || die "--copy takes HOST_PATH:GUEST_PATH, the second absolute, not '$1'"
	[[ -r $source && (-f $source || -d $source) ]] || die "--copy: no file or folder to read at '$source'"
	[[ $target != */ || -d $source ]] || target+=${source##*/}
	copy_sources+=("$source")
	copy_targets+=("$target")
}

check_shares() {
	local share target

	((${#shares[@]} <= MAX_SHARES)) || die "--share: at most $MAX_SHARES folders"
	for share in "${shares[@]}"; do
		for target in "${copy_targets[@]}"; do
			[[ $target/ != "$share"* ]] || die "--copy: '$target' is in the read-only share '$share'"
		done
	done
}

# set_option NAME VALUE
set_option() {
	[[ -n $2 ]] || die "$1 needs a value"
	case $1 in
	--base) BASE=$2 ;;
	--submission) build_options+=("$1=$2") ;;
	--root) root=$2 ;;
	--nic) nics+=("$2") ;;
	--copy) add_copy "$2" ;;
	--share) shares+=("$(share_path "$2")") ;;
	--refusals)
		{ : >"$2"; } 2>/dev/null || die "--refusals: cannot write to '$2'"
		refusals=$(realpath -s -- "$2")
		;;
	--cpus)
		[[ $2 == [1-4] ]] || die "--cpus takes 1 to 4, not '$2'"
		cpus=$2
		;;
	--timeout)
		[[ $2 =~ ^(0|[1-9][0-9]{0,8})$ ]] || die "--timeout takes whole seconds, not '$2'"
		timeout=$2
		;;
	esac
}

parse_options() {
	build_options=() nics=() copy_sources=() copy_targets=() shares=() command=()
	accel=tcg cpus=2 timeout='' root='' refusals='' debian=false
	while (($# > 0)); do
		case $1 in
		--base | --submission | --root | --nic | --copy | --share | --refusals | --cpus | --timeout)
			set_option "$1" "${2-}"
			shift
			;;
		--base=* | --submission=* | --root=* | --nic=* | --copy=* | --share=* | --refusals=* | --cpus=* | --timeout=*)
			set_option "${1%%=*}" "${1#*=}"
			;;
		--unpatched | --debug) build_options+=("$1") ;;
		--debian) debian=true ;;
		--kvm) accel=kvm ;;
		-h | --help) usage && exit ;;
		--) command=("${@:2}") && break ;;
		-*) die "unknown option '$1': see scripts/vm --help" ;;
		*) die "put -- before the command '$1'" ;;
		esac
		shift
	done
	check_shares
	[[ -z $root || $debian${build_options[*]} == false ]] || die "--root takes no other choice of kernel"
	[[ $debian == false || ${build_options[*]} == ?(--unpatched) ]] || die "--debian goes with neither --debug nor --submission"
	[[ -z $root || -d $root ]] || die "--root: no folder at '$root'"
	[[ $accel != kvm || (-r /dev/kvm && -w /dev/kvm) ]] || die "--kvm needs access to /dev/kvm"
}
