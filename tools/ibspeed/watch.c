// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <sys/resource.h>
#include <time.h>

#include "formats.h"
#include "watch.h"

#define DEVICE_FATAL_EVENT	8
#define MAX_WATCHED		4096
/* Looking in sysfs costs firmware nothing, and works in a container too. */
#define RESCAN_MS		500

struct watched {
	struct device dev;
	/* Of its folder in sysfs, which a new name does not change */
	ino_t inode;
	int events;
	bool present;
};

struct watch_list {
	struct watched items[MAX_WATCHED];
	size_t count;
};

static void show(struct device *dev)
{
	visit_device(dev, print_line, &(struct listing){});
	flush_output();
}

/* Subscribes before the first query, or a change just after that would be lost. */
static int subscribe(struct device *dev)
{
	return dev->open_err ? -dev->open_err : uverbs_open_events(&dev->uverbs);
}

/* Returns false once the device is gone: no more comes then, not even the end of the file. */
static bool take_event(struct device *dev, int events)
{
	struct ib_uverbs_async_event_desc event;
	struct word name;

	if (read(events, &event, sizeof(event)) != sizeof(event) ||
	    event.event_type == DEVICE_FATAL_EVENT)
		return false;
	if (event.event_type != PORT_SPEED_EVENT)
		return true;

	name = current_name(dev);
	if (name.text[0])
		dev->name = name;
	show(dev);
	return true;
}

noreturn void watch_device(const char *name)
{
	struct device dev;
	int events;

	open_named_device(&dev, name);
	events = subscribe(&dev);
	show(&dev);
	if (events < 0)
		die(name, strerror(-events));

	while (take_event(&dev, events))
		;
	die(dev.name.text, "the device is gone");
}

/* A device that does not open is tried at each scan, as udev may yet permit it. */
static void start_watching(struct watched *item, const char *name)
{
	int shown = item->dev.open_err;

	open_device(&item->dev, name);
	item->events = subscribe(&item->dev);
	if (item->events < 0) {
		item->dev.open_err = -item->events;
		uverbs_close(&item->dev.uverbs);
	}
	if (item->events >= 0 || item->dev.open_err != shown)
		show(&item->dev);
}

static void stop_watching(struct watched *item)
{
	if (item->events >= 0)
		close(item->events);
	item->events = -1;
	uverbs_close(&item->dev.uverbs);
	if (item->dev.open_err == ENODEV)
		return;

	item->dev.open_err = ENODEV;
	show(&item->dev);
}

static bool is_gone(const struct watched *item)
{
	return item->events >= 0 && is(current_name(&item->dev), "");
}

static void note_device(const char *name, void *context)
{
	ino_t inode = inode_of(path(IB_CLASS "/%s", name));
	struct watch_list *list = context;
	struct watched *item;

	if (!inode)
		return;

	for (item = list->items; item < list->items + list->count; item++) {
		if (item->inode == inode)
			break;
		/* Before the new one is shown, or this one's end would look like the new one's. */
		if (is(item->dev.name, name) && (item->events < 0 || is_gone(item)))
			stop_watching(item);
	}
	if (item == list->items + MAX_WATCHED)
		die(IB_CLASS, "more than 4096 devices");
	if (item == list->items + list->count) {
		*item = (struct watched){ .dev.open_err = ENODEV, .dev.uverbs.fd = -1,
					  .inode = inode, .events = -1 };
		list->count++;
	}
	item->present = true;
	if (item->events < 0 && item->dev.open_err != EOPNOTSUPP)
		start_watching(item, name);
}

static void rescan(struct watch_list *list)
{
	size_t i = list->count;

	while (i--) {
		struct watched *item = &list->items[i];

		if (is_gone(item))
			stop_watching(item);
		if (item->events < 0 && !item->present) {
			stop_watching(item);
			*item = list->items[--list->count];
		} else {
			item->present = false;
		}
	}
	visit_names(note_device, list);
}

static long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

noreturn void watch_all(void)
{
	static struct pollfd polled[MAX_WATCHED];
	static struct watch_list list;
	long scanned = now_ms() - RESCAN_MS;
	struct rlimit files;
	size_t i;

	/* Each device takes two. */
	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = files.rlim_max;
	setrlimit(RLIMIT_NOFILE, &files);

	for (;;) {
		if (now_ms() - scanned >= RESCAN_MS) {
			rescan(&list);
			scanned = now_ms();
		}
		for (i = 0; i < list.count; i++)
			polled[i] = (struct pollfd){ .fd = list.items[i].events, .events = POLLIN };
		if (poll(polled, list.count, RESCAN_MS) < 0 && errno != EINTR)
			die("--watch", strerror(errno));

		for (i = 0; i < list.count; i++) {
			if (polled[i].revents && !take_event(&list.items[i].dev, polled[i].fd))
				stop_watching(&list.items[i]);
		}
	}
}
