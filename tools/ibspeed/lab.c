// SPDX-License-Identifier: GPL-2.0-only
#include <net/if.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>

#include "card.h"
#include "fingerprint.h"
#include "idle.h"
#include "lab.h"

#define MODIFY_VPORT_STATE	0x751
#define VF_VPORT		1
#define VPORT_UP		1
#define LINK_SECONDS		30
/* For firmware to do by itself what it may do */
#define REACTION_MS		2000
#define LAB_POLL_MS		100
/* A card has several modes of one speed. */
#define MAX_MODES_TRIED		6

/* They are blocked, so that each step can be undone. */
static const int ending_signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM };

static void block_signals(void)
{
	sigset_t blocked;
	size_t i;

	sigemptyset(&blocked);
	for (i = 0; i < ARRAY_SIZE(ending_signals); i++)
		sigaddset(&blocked, ending_signals[i]);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
}

static bool is_interrupted(void)
{
	sigset_t pending;

	sigpending(&pending);
	return !sigisemptyset(&pending);
}

/* What was seen after an error or a signal proves nothing. */
static bool can_go_on(const struct subject *lab)
{
	return !is_interrupted() && !lab->fw.err;
}

static void conclude(struct subject *lab, enum assumption which, bool holds, struct path seen)
{
	if (can_go_on(lab))
		settle(&lab->evidence, which, holds, seen);
}

static bool wait_until(struct subject *lab, bool (*is_so)(struct subject *lab))
{
	time_t start = time(NULL);

	while (!is_so(lab)) {
		if (!can_go_on(lab) || time(NULL) - start > LINK_SECONDS)
			return false;
		pause_ms(LAB_POLL_MS);
	}
	return true;
}

static bool port_is_up(struct subject *lab)
{
	struct box paos = read_paos(&lab->fw);

	return get(&paos, OPER_STATUS) == PORT_UP;
}

static bool port_is_down(struct subject *lab)
{
	return !port_is_up(lab);
}

static bool link_is_up(struct subject *lab)
{
	return port_is_up(lab) && (!lab->ethernet || link_speed(lab->netdev) > 0);
}

/* The carrier lags behind, and an old one must not be taken for the next link. */
static bool link_is_down(struct subject *lab)
{
	return port_is_down(lab) && (!lab->ethernet || link_speed(lab->netdev) <= 0);
}

/* Also after a command has failed, as it may be what puts the port back. */
static void write_register(struct subject *lab, unsigned int id, struct box *data, size_t size)
{
	struct firmware fw = { .address = lab->fw.address };

	access_register(&fw, REGISTER_WRITE, id, data, size);
	if (fw.err)
		lab->fw.err = fw.err;
}

static bool set_port(struct subject *lab, unsigned int status)
{
	struct box paos = {};

	set(&paos, ADMIN_STATUS_ENABLE, 1);
	set(&paos, ADMIN_STATUS, status);
	write_register(lab, PAOS, &paos, PAOS_SIZE);
	if (status == PORT_UP)
		return wait_until(lab, link_is_up);

	/* With KEEP_ETH_LINK_UP, which is the default, the link does not go down. */
	if (lab->evidence.standing[CLOSING_KEEPS_LINK] != CONFIRMED)
		return wait_until(lab, link_is_down);
	pause_ms(REACTION_MS);
	return link_is_down(lab);
}

static bool is_extended(const struct box *ptys)
{
	return get(ptys, EXT_ETH_ADMIN);
}

static uint32_t allowed_modes(const struct box *ptys)
{
	return get(ptys, is_extended(ptys) ? EXT_ETH_ADMIN : ETH_ADMIN);
}

/* As ethtool -s does. Returns whether a link came. */
static bool renegotiate(struct subject *lab, const struct box *before, uint32_t modes)
{
	struct box ptys = {};

	set(&ptys, PROTO_MASK, PROTO_ETHERNET);
	set(&ptys, AN_DISABLE_ADMIN, get(before, AN_DISABLE_ADMIN));
	set(&ptys, is_extended(before) ? EXT_ETH_ADMIN : ETH_ADMIN, modes);
	write_register(lab, PTYS, &ptys, PTYS_SIZE);
	set_port(lab, PORT_DOWN);
	return set_port(lab, PORT_UP);
}

/* Returns what the VF's vport holds on a link of another speed, or -1. Sets @slow to that. */
static long speed_on_a_slower_link(struct subject *lab, long *slow)
{
	struct box before = read_ptys(&lab->fw, true), now = before;
	long fast = start_speed(lab), held = -1;
	uint32_t modes = allowed_modes(&before);
	unsigned int tried;

	if (!can_go_on(lab))
		return -1;

	for (tried = 0; held < 0 && tried < MAX_MODES_TRIED && can_go_on(lab); tried++) {
		modes &= ~get(&now, is_extended(&before) ? EXT_ETH_OPER : ETH_OPER);
		if (!modes || !renegotiate(lab, &before, modes))
			break;

		now = read_ptys(&lab->fw, true);
		*slow = start_speed(lab);
		if (*slow > 0 && *slow != fast) {
			pause_ms(REACTION_MS);
			held = vport_speed(&lab->fw, VF_VPORT);
		}
	}
	renegotiate(lab, &before, allowed_modes(&before));
	/* A driver that answers the new link must not write after us. */
	pause_ms(REACTION_MS);
	return held;
}

/* The driver counts the commands that it sends, and so ours too. */
static long commands_sent(struct word address, const char *name)
{
	return read_number(path(MLX5_DEBUGFS "/%s/commands/%s/n", address.text, name));
}

static void try_following(struct subject *lab, enum assumption which)
{
	long writes = commands_sent(lab->fw.address, "MODIFY_VPORT_STATE");
	long before = vport_speed(&lab->fw, VF_VPORT), slow = 0;
	long held = speed_on_a_slower_link(lab, &slow);

	if (held < 0)
		leave_open(&lab->evidence, which, path("the link came up at no other speed"));
	else if (commands_sent(lab->fw.address, "MODIFY_VPORT_STATE") != writes)
		leave_open(&lab->evidence, which, path("the driver wrote it: reload it first"));
	else
		conclude(lab, which, held == (which == WRITTEN_STAYS ? before : slow),
			 path("it went from %ld to %ld on a link of %ld", before, held, slow));
}

static void set_vport(struct subject *lab, long mbps)
{
	struct box in = vport_command(MODIFY_VPORT_STATE, VF_VPORT);

	set(&in, VPORT_ADMIN_STATE, VPORT_UP);
	set(&in, MAX_TX_SPEED, mbps / PORT_SPEED_UNIT_MBPS);
	execute(&lab->fw, &in, COMMAND_SIZE, COMMAND_SIZE);
}

/* Returns what the vport holds afterwards. */
static long write_vport(struct subject *lab, long mbps)
{
	if (can_go_on(lab))
		set_vport(lab, mbps);
	return vport_speed(&lab->fw, VF_VPORT);
}

static int set_netdev(struct word netdev, bool up)
{
	int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	struct ifreq request = {};
	int err;

	append(request.ifr_name, sizeof(request.ifr_name), "%s", netdev.text);
	err = ioctl(fd, SIOCGIFFLAGS, &request);
	request.ifr_flags = (short)((request.ifr_flags & ~IFF_UP) | (up ? IFF_UP : 0));
	if (!err)
		err = ioctl(fd, SIOCSIFFLAGS, &request);
	close(fd);
	return err;
}

static struct word vf_netdev(const struct subject *lab)
{
	return uplink_of(under(lab->function, "virtfn0"));
}

/* udev may be giving it another name. */
static bool vf_is_up(struct subject *lab)
{
	return !set_netdev(vf_netdev(lab), true) && has_carrier(vf_netdev(lab));
}

/* On any kernel, a VF whose netdev is up answers a port event by asking for its state. */
static void try_event(struct subject *lab, long mbps)
{
	struct word vf = link_target(under(lab->function, "virtfn0"));
	long queries;

	if (!exists(under(lab->function, "virtfn0/driver")) || !wait_until(lab, vf_is_up)) {
		leave_open(&lab->evidence, WRITE_RAISES_EVENT, path("no VF came up"));
		return;
	}
	pause_ms(REACTION_MS);
	queries = commands_sent(vf, "QUERY_VPORT_STATE");
	write_vport(lab, mbps);
	pause_ms(REACTION_MS);
	queries = commands_sent(vf, "QUERY_VPORT_STATE") - queries;
	conclude(lab, WRITE_RAISES_EVENT, queries > 0,
		 path("the VF then asked for its state %ld times", queries));
}

static void try_speeds(struct subject *lab)
{
	long start = start_speed(lab), first = vport_speed(&lab->fw, VF_VPORT), held;

	if (first != start)
		conclude(lab, STARTS_AT_LINK, false, path("a VF has %ld, not %ld", first, start));
	try_following(lab, FOLLOWS_UNTIL_WRITTEN);

	held = write_vport(lab, 2 * start);
	conclude(lab, NOT_CLAMPED, held == 2 * start, path("%ld became %ld", 2 * start, held));
	conclude(lab, ZERO_KEEPS_SPEED, write_vport(lab, 0) == held, path("it had %ld", held));
	/* No link has this speed. */
	try_event(lab, start - PORT_SPEED_UNIT_MBPS);
	write_vport(lab, start - PORT_SPEED_UNIT_MBPS);
	try_following(lab, WRITTEN_STAYS);
	/* The vport may keep it for the next VF. */
	if (first > 0)
		set_vport(lab, first);
}

static void try_dead_port(struct subject *lab, bool has_vf)
{
	struct box ptys, vport;

	if (has_vf)
		write_vport(lab, 0);
	if (can_go_on(lab) && set_port(lab, PORT_DOWN)) {
		pause_ms(REACTION_MS);
		ptys = read_ptys(&lab->fw, lab->ethernet);
		if (can_go_on(lab)) {
			print_ptys(lab, "ptys while down", &ptys);
			judge_dead_port(lab, &ptys, true, "this host took it down");
		}
		if (has_vf) {
			vport = query_vport(&lab->fw, VF_VPORT);
			conclude(lab, FORCED_VPORT_IGNORES_LINK,
				 get(&vport, VPORT_STATE) == VPORT_UP,
				 path("forced up, its state is %u", get(&vport, VPORT_STATE)));
		}
	} else if (can_go_on(lab)) {
		leave_open(&lab->evidence, FORCED_VPORT_IGNORES_LINK,
			   path("the link stayed up: set KEEP_ETH_LINK_UP to 0"));
	}
	set_port(lab, PORT_UP);
}

static void try_closing(struct subject *lab)
{
	bool up;

	if (!can_go_on(lab) || set_netdev(lab->netdev, false))
		return;

	pause_ms(REACTION_MS);
	up = port_is_up(lab);
	conclude(lab, CLOSING_KEEPS_LINK, up, path("the link is %s", up ? "up" : "down"));
	set_netdev(lab->netdev, true);
	wait_until(lab, link_is_up);
}

static void experiment(struct subject *lab)
{
	struct path vfs = under(lab->function, "sriov_numvfs");
	bool has_vf;

	if (lab->ethernet)
		try_closing(lab);
	has_vf = lab->ethernet && lab->manager && can_go_on(lab) && !write_word(vfs, "1");
	if (has_vf && lab->sets_speed)
		try_speeds(lab);
	else if (lab->ethernet)
		printf("  no speed is tried: %s\n", has_vf ? "firmware lacks max_tx_speed" :
							     "the PF gives no VF");
	try_dead_port(lab, has_vf);
	if (has_vf && write_word(vfs, "0"))
		complain("%s: its VF is still there", lab->fw.address.text);
}

int run_lab(const char *address)
{
	struct path function = named_function(address);
	struct use use = use_of_card(function);
	static struct subject lab;

	if (!is_driven_by(function, "mlx5") || is_mlx5_vf(function))
		die(address, "not a PF that is bound to mlx5_core");
	if (use.text[0]) {
		complain("%s", use.text);
		return EXIT_FAILURE;
	}

	print_kernel();
	printf("\nlab: ");
	record_function(&lab, function);
	if (!lab.fw.err && !link_is_up(&lab))
		die(address, "it has no link: cable it, and set its netdev up");

	block_signals();
	if (!lab.fw.err)
		experiment(&lab);
	if (is_interrupted())
		die(address, "interrupted; the port is set as it was");
	if (!finish_record(&lab))
		return EXIT_FAILURE;
	if (!link_is_up(&lab))
		die(address, "its link has not come back");
	return EXIT_SUCCESS;
}
